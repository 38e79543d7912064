//! The shell, on a machine that shows each cell as a letter.

use crate::{pusher, read};
use bytecell::shell::{
    Audio, Controls, Display, Ink, Key, Pair, Saves, Setup, Shell, Stage, Stroke,
};
use bytecell::{Cartridge, Engine, Game, Lent, Object};
use std::collections::VecDeque;

const VIEW: u8 = 8;

#[derive(Default)]
struct Letters {
    /// Each object with its letter, from the top layer down.
    objects: Vec<(Object, char)>,
    rows: Vec<Vec<char>>,
    cells_drawn: usize,
    strokes: VecDeque<Stroke>,
}

impl Display for Letters {
    fn page_size(&self) -> Pair {
        Pair { x: 20, y: 8 }
    }

    fn begin_page(&mut self) {
        self.rows = vec![Vec::new(); 8];
    }

    fn write(&mut self, row: u8, text: &[u8], _ink: Ink) {
        assert!(text.len() <= 20);
        self.rows[usize::from(row)] = str::from_utf8(text).unwrap().trim().chars().collect();
    }

    fn begin_level(&mut self, wanted: Pair) -> Pair {
        let [x, y] = [wanted.x.min(VIEW), wanted.y.min(VIEW)];
        self.rows = vec![vec!['?'; x.into()]; y.into()];
        Pair { x, y }
    }

    fn draw(&mut self, at: Pair, cell: &[u8]) {
        let is_there = |(it, _): &&(Object, char)| {
            cell[usize::from(it.field.plane)] & it.field.mask == it.value
        };
        self.rows[usize::from(at.y)][usize::from(at.x)] =
            self.objects.iter().find(is_there).unwrap().1;
        self.cells_drawn += 1;
    }
}

impl Controls for Letters {
    fn poll(&mut self) -> Option<Stroke> {
        self.strokes.pop_front()
    }
}

impl Audio for Letters {}
impl Saves for Letters {}

struct Session {
    shell: Shell<'static, Letters>,
    game: Game<Lent<'static>, Engine<'static>>,
}

impl Session {
    fn new(prelude: &str, rules: &str, levels: &str) -> Self {
        let game = read(&pusher(prelude, rules, levels));
        let compiled = bytecell_compiler::compile(&game).unwrap();
        let cartridge = Cartridge::open(compiled.cartridge().leak()).unwrap();
        let objects = compiled.objects().iter().copied().zip(".o#*P".chars());
        let mut objects: Vec<_> = objects.collect();
        objects.reverse();
        let mut setup = Setup::of(cartridge);
        setup.codes = const { &[*b"AAAA", *b"BAZA", *b"WASD"] };
        let mut session = Self {
            shell: Shell::new(
                Letters {
                    objects,
                    ..Letters::default()
                },
                setup,
            ),
            game: Game::new(Engine::new(cartridge), vec![0; 0x8000].leak()).unwrap(),
        };
        session.wait(20);
        session
    }

    fn in_level(prelude: &str, rules: &str, level: &str) -> Self {
        let mut session = Self::new(prelude, rules, level);
        session.tap("X");
        session
    }

    fn wait(&mut self, milliseconds: u16) -> String {
        for _ in 0..milliseconds / 20 {
            assert!(self.shell.step(&mut self.game, 20).is_continue());
        }
        let rows = self
            .shell
            .machine()
            .rows
            .iter()
            .filter(|row| !row.is_empty());
        rows.map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    fn stroke(&mut self, key: Key, is_down: bool) {
        self.shell
            .machine()
            .strokes
            .push_back(Stroke { key, is_down });
    }

    /// Capitals are letter keys, and `^v<>!` the joystick.
    fn tap(&mut self, keys: &str) -> String {
        for letter in keys.chars() {
            let key = "^v<>"
                .find(letter)
                .map_or(Key(letter as u8), |way| Key(1 + way as u8));
            for is_down in [true, false] {
                self.stroke(if letter == '!' { Key::FIRE } else { key }, is_down);
            }
            self.wait(20);
        }
        self.wait(0)
    }
}

const LEVELS: &str = "P*o\n\nmessage Second\n\nP.*o\n\nP..*o";

#[test]
fn a_game_runs_from_its_title_to_its_ending() {
    let mut session = Session::new(
        "author Ada",
        "",
        "P*o\n\nmessage Mind the gap between two words\n\no*P",
    );
    assert_eq!(
        session.wait(0),
        "Pusher/by Ada/- Start -/Level 1/Enter code"
    );
    assert_eq!(session.tap("!>"), ".P*");
    assert_eq!(
        session.wait(600),
        "Mind the gap between/two words/Action to go on"
    );
    assert_eq!(session.tap("!<"), "*P.");
    assert!(session.wait(600).starts_with("The end."));
    assert!(session.tap("!").contains("- Start -"));
}

#[test]
fn a_long_message_turns_pages() {
    let mut session = Session::in_level(
        "",
        "",
        &format!("message {}end\n\nP*o", "twelve-chars ".repeat(8)),
    );
    assert_eq!(session.wait(0).matches("twelve").count(), 7);
    assert_eq!(session.tap("X"), "twelve-chars end/Action to go on");
    assert_eq!(session.tap("X"), "P*o");
}

#[test]
fn codes_are_typed_or_spelt_with_the_joystick() {
    assert_eq!(Session::new("", "", LEVELS).tap("vv!WASD"), "P..*o");
    assert!(
        Session::new("", "", LEVELS)
            .tap("vv!v!!^!!")
            .starts_with("Second")
    );
    assert!(
        Session::new("", "", LEVELS)
            .tap("vv!ZZZZ")
            .contains("No such code")
    );
}

#[test]
fn the_menu_offers_only_levels_that_were_reached() {
    let mut session = Session::new("", "", LEVELS);
    assert!(session.tap("v>>").contains("- Level 1 -"));
    session.tap("!>");
    session.wait(600);
    assert_eq!(session.tap("!>"), ".P*o");
    assert!(session.tap("Qv>>").contains("< Level 2 >"));
    assert_eq!(session.tap("^!"), ".P*o", "continuing keeps the board");
    assert_eq!(session.tap("Qv<!"), "P*o");
}

#[test]
fn fire_and_a_direction_undo_restart_and_open_the_menu() {
    let mut session = Session::in_level("", "[ action Player ] -> [ Wall ]", "P...o");
    session.tap(">>>");
    session.stroke(Key::FIRE, true);
    assert_eq!(session.tap("<"), "..P.o");
    assert_eq!(session.tap("^"), "P...o");
    session.stroke(Key::FIRE, false);
    assert_eq!(session.wait(100), "P...o", "a chord is no action");
    assert_eq!(session.tap("!"), "#...o");
    session.stroke(Key::FIRE, true);
    session.tap("v");
    assert_eq!(session.shell.stage(), Stage::Title);
}

#[test]
fn a_held_key_repeats_and_only_changed_cells_are_drawn() {
    let mut session = Session::in_level("key_repeat_interval 0.2", "", "P......o");
    session.stroke(Key::RIGHT, true);
    assert_eq!(session.wait(280), ".P.....o");
    assert_eq!(session.wait(460), "....P..o");
    session.stroke(Key::RIGHT, false);
    assert_eq!(session.wait(1000), "....P..o");
    assert_eq!(session.shell.machine().cells_drawn, 8 + 4 * 2);
}

const DRIFT: &str = "right [ Crate | no Wall ] -> [ > Crate | ]";

#[test]
fn real_time_keeps_its_pace() {
    let mut session = Session::in_level("realtime_interval 0.25", DRIFT, "P*.....#");
    assert_eq!(session.wait(240), "P*.....#");
    assert_eq!(session.wait(780), "P....*.#");
}

#[test]
fn again_keeps_its_pace_and_keys_wait_for_it() {
    let mut session = Session::in_level("again_interval 0.2", &format!("{DRIFT} again"), "P*...#");
    assert_eq!(session.tap("X>>"), "P.*..#");
    assert_eq!(session.wait(200), "P..*.#");
    assert_eq!(session.wait(300), "..P.*#");
}

#[test]
fn an_endless_again_can_be_undone_or_restarted() {
    let rules = "[ action Player | | | ] -> [ Player | | | Wall ]\n\
                 [ Wall ] -> [ action Crate ] again\n[ stationary Crate ] -> [ Wall ] again";
    for key in ["Z", "R"] {
        let mut session = Session::in_level("", rules, "P.o.");
        session.tap("X");
        assert_ne!(session.wait(2000), session.wait(160));
        session.tap(key);
        assert_eq!(session.wait(1000), "P.o.");
    }
}

#[test]
fn the_view_follows_the_player() {
    let level = "P.o..o...o....o.....o";
    let mut loose = Session::in_level("", "", level);
    assert_eq!(loose.tap(">>>>>"), "..o..P..");
    assert_eq!(loose.tap(">"), "o..oP..o");
    assert_eq!(loose.tap("R"), "P.o..o..");
    let mut flick = Session::in_level("flickscreen 4x1", "", level);
    assert_eq!(flick.tap(">>>"), "..oP");
    assert_eq!(flick.tap(">"), "Po..");
    assert_eq!(flick.tap("Z"), "..oP");
    let mut zoom = Session::in_level("zoomscreen 5x1", "", level);
    assert_eq!(zoom.tap(">>>"), ".oP.o");
    assert_eq!(zoom.tap(">"), "o.Po.");
}
