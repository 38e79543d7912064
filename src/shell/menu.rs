//! The title page: start, choose a level, enter a code, open a leaflet.

use super::setup::Word;
use super::{Code, Ink, Key, Machine, Shell, Stage};
use crate::{Cue, Game, Rules, Storage};

const START: u8 = 0;
const LEVEL: u8 = 1;
/// The third takes a code, and leaflets come after it.
pub const ITEMS: u8 = 3;
const HELP_ROWS: u8 = 3;

#[derive(Debug)]
pub struct Menu {
    top: u8,
    pub item: u8,
    /// The level that the menu offers.
    level: u16,
    code: Code,
    /// The letter being entered.
    letter: u8,
    was_wrong: bool,
    /// How many items there are, and the rows between them.
    pub items: u8,
    pub gap: u8,
}

impl Menu {
    pub const fn new() -> Self {
        Self {
            top: 0,
            item: START,
            level: 0,
            code: [0; 4],
            letter: 0,
            was_wrong: false,
            items: 0,
            gap: 0,
        }
    }
}

impl<M: Machine> Shell<'_, M> {
    #[inline(never)]
    pub(super) fn show_title<S: Storage, R: Rules>(&mut self, game: &Game<S, R>) {
        self.set_stage(Stage::Title);
        self.scene.machine.play(Cue::TITLE_SCREEN);
        self.scene.machine.begin_page();
        let (rows, gap) = (self.scene.machine.page_size().y, self.gap());
        let help_rows = HELP_ROWS * gap;
        self.page.row = rows - help_rows;
        for line in 0..help_rows {
            self.line
                .extend(self.scene.setup.word(Word::Help as u8 + line));
            self.write_line(Ink::Faint);
        }
        let last_top = rows.saturating_sub(ITEMS + help_rows + ITEMS * gap);
        self.page.row = self.scene.machine.title_picture();
        if self.page.row == 0 {
            self.page.row = 3 * gap;
            self.write_wrapped(
                game.rules().text(R::TITLE),
                last_top.saturating_sub(1),
                Ink::Strong,
            );
        }
        let author = game.rules().text(R::AUTHOR);
        if !author.is_empty() {
            self.add_word(Word::By);
            self.line.push(b' ');
            if self
                .line
                .try_extend(author, self.scene.machine.page_size().x)
            {
                self.write_line(Ink::Plain);
            } else {
                self.write_line(Ink::Faint);
                self.write_wrapped(author, last_top, Ink::Plain);
            }
        }
        let top = self.page.row.saturating_add(2 * gap).min(last_top);
        self.menu = Menu {
            top,
            level: self.progress.level,
            items: ITEMS - u8::from(self.scene.setup.codes.is_empty()),
            gap,
            ..Menu::new()
        };
        self.offer_leaflets();
        self.write_menu();
    }

    #[cfg(feature = "handheld")]
    pub(super) fn redraw_title<S: Storage, R: Rules>(&mut self, game: &Game<S, R>) {
        let (stage, menu) = (self.stage, core::mem::replace(&mut self.menu, Menu::new()));
        self.show_title(game);
        if matches!(stage, Stage::Title | Stage::Code) {
            (self.stage, self.menu) = (stage, menu);
            self.write_menu();
        }
    }

    #[inline(never)]
    pub(super) fn choose<S: Storage, R: Rules>(&mut self, game: &mut Game<S, R>, key: Key) {
        let menu = &mut self.menu;
        menu.was_wrong = false;
        match (key, menu.item) {
            (Key::UP, item) if item != START => menu.item -= 1,
            (Key::DOWN, item) if item.wrapping_add(1) != menu.items => menu.item += 1,
            (Key::LEFT, LEVEL) if menu.level != 0 => menu.level -= 1,
            (Key::RIGHT, LEVEL) if menu.level < self.progress.reached => menu.level += 1,
            (Key::ACTION, START) => return self.go_on(game),
            (Key::ACTION, LEVEL) => return self.go_to(game, self.menu.level),
            (Key::ACTION, ITEMS..) => return self.show_leaflet_page(),
            (Key::ACTION, _) => {
                (menu.code, menu.letter) = ([b'A'; 4], 0);
                self.set_stage(Stage::Code);
            }
            _ => {}
        }
        self.write_menu();
    }

    #[inline(never)]
    pub(super) fn spell<S: Storage, R: Rules>(&mut self, game: &mut Game<S, R>, key: Key) {
        let menu = &mut self.menu;
        let letter = &mut menu.code[usize::from(menu.letter % 4)];
        match key {
            Key::UP => {
                *letter = if *letter == b'A' {
                    b'Z'
                } else {
                    letter.wrapping_sub(1)
                }
            }
            Key::DOWN => {
                *letter = if *letter == b'Z' {
                    b'A'
                } else {
                    letter.wrapping_add(1)
                }
            }
            Key::LEFT | Key::UNDO if menu.letter == 0 => self.stage = Stage::Title,
            Key::LEFT | Key::UNDO => menu.letter -= 1,
            Key::RIGHT if menu.letter < 3 => menu.letter += 1,
            Key::ACTION => menu.letter += 1,
            Key(b'A'..=b'Z') => (*letter, menu.letter) = (key.0, menu.letter + 1),
            _ => {}
        }
        if self.menu.letter == 4 {
            let mut codes = self.scene.setup.codes.iter();
            if let Some(level) = codes.position(|code| code.iter().eq(&self.menu.code)) {
                return self.go_to(game, level as u16);
            }
            self.menu.was_wrong = true;
            self.set_stage(Stage::Title);
        }
        self.write_menu();
    }

    #[inline(never)]
    fn go_to<S: Storage, R: Rules>(&mut self, game: &mut Game<S, R>, level: u16) {
        self.seek(game, level);
        // Choosing a level starts it afresh, whatever checkpoint was saved.
        self.save_progress();
        self.go_on(game);
    }

    #[inline(never)]
    fn go_on<S: Storage, R: Rules>(&mut self, game: &mut Game<S, R>) {
        self.scene.machine.play(Cue::START_GAME);
        if self.is_under_way {
            self.show_level(game)
        } else {
            self.enter(game)
        }
    }

    #[inline(never)]
    fn write_menu(&mut self) {
        self.page.row = self.menu.top;
        for item in 0..self.menu.items {
            let is_chosen = item == self.menu.item;
            let marks = match item {
                _ if !is_chosen || self.stage == Stage::Code => *b"  ",
                LEVEL if self.progress.reached != 0 => *b"<>",
                _ => *b"--",
            };
            self.line.push(marks[0]);
            self.line.push(b' ');
            match item {
                START if self.entry != 0 || self.is_under_way => self.add_word(Word::Continue),
                START => self.add_word(Word::Start),
                LEVEL => self.add_level_name(self.menu.level),
                ITEMS.. => self.add_leaflet_name(item - ITEMS),
                _ if self.stage == Stage::Code => self.add_code(),
                _ if self.menu.was_wrong => self.add_word(Word::WrongCode),
                _ => self.add_word(Word::EnterCode),
            }
            self.line.push(b' ');
            self.line.push(marks[1]);
            self.write_line(if is_chosen { Ink::Strong } else { Ink::Plain });
            self.page.row = self.page.row.wrapping_add(self.menu.gap);
        }
    }

    #[inline(never)]
    pub(super) fn add_level_name(&mut self, level: u16) {
        if let Some(name) = self.scene.machine.level_name(level) {
            return self.line.extend(name);
        }
        self.add_word(Word::Level);
        self.line.push(b' ');
        self.line.number(level.wrapping_add(1));
    }

    #[inline(never)]
    fn add_code(&mut self) {
        for place in 0..=4 {
            self.line.push(match place {
                _ if place == self.menu.letter => b'[',
                _ if place == self.menu.letter + 1 => b']',
                _ => b' ',
            });
            if let Some(&letter) = self.menu.code.get(usize::from(place)) {
                self.line.push(letter);
            }
        }
    }
}
