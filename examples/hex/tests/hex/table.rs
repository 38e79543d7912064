//! The finished game, on a machine that only takes notes.

use crate::at;
use bytecell::shell::{Audio, Controls, Display, Ink, Key, Pair, Saves, Stroke};
use bytecell::{Cue, Lent};
use bytecell_hex::grid::Content;
use bytecell_hex::{
    CLICK, Face, LAYOUT, Painter, Place, Pointer, REFUSAL, Table, Thinker, UNDO_BYTES, WIN, words,
};
use std::collections::{BTreeMap, VecDeque};

#[derive(Default)]
struct Notes {
    rows: BTreeMap<u8, String>,
    faces: BTreeMap<Place, Face>,
    bar: u8,
    cues: Vec<Cue>,
    is_music_off: bool,
    strokes: VecDeque<Stroke>,
    pointer: Option<Pointer>,
}

impl Display for Notes {
    fn page_size(&self) -> Pair {
        Pair { x: 40, y: 25 }
    }

    fn begin_page(&mut self) {
        (self.rows, self.faces) = Default::default();
    }

    fn write(&mut self, row: u8, text: &[u8], _: Ink) {
        self.rows
            .insert(row, String::from_utf8(text.into()).unwrap());
    }

    fn begin_level(&mut self, _: Pair) -> Pair {
        unreachable!("the painter has the board")
    }

    fn draw(&mut self, _: Pair, _: &[u8]) {
        unreachable!("the painter has the board")
    }
}

impl Controls for Notes {
    fn poll(&mut self) -> Option<Stroke> {
        self.strokes.pop_front()
    }
}

impl Audio for Notes {
    fn play(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    fn toggle_music(&mut self) {
        self.is_music_off ^= true;
    }
}

impl Saves for Notes {}

struct Pen;

impl Painter<Notes> for Pen {
    const BAR: u8 = 50;

    fn edges(&mut self, _: &mut Notes) {}

    fn cell(&mut self, notes: &mut Notes, at: Pair, face: Face) {
        notes.faces.insert(Place::new(at.x, at.y).unwrap(), face);
    }

    fn bar(&mut self, notes: &mut Notes, _shown: u8, length: u8) {
        notes.bar = length;
    }

    fn pointer(&mut self, notes: &mut Notes) -> Option<Pointer> {
        notes.pointer.take()
    }
}

struct Rig(Table<Notes, Pen, Lent<'static>>, Thinker);

impl Rig {
    /// After these keys on the title page.
    fn new(keys: &str) -> Self {
        let storage = Lent::new(
            vec![0; LAYOUT.bytes() as usize + UNDO_BYTES].leak(),
            &LAYOUT,
        );
        let table = Table::new(Notes::default(), Pen, words!(""), storage.unwrap());
        let mut rig = Self(table, Thinker::new());
        rig.wait(1);
        rig.press(keys);
        rig
    }

    fn notes(&mut self) -> &mut Notes {
        self.0.parts().0
    }

    fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| assert!(self.0.step(&mut self.1, 20).is_continue()));
    }

    /// WASD, X to play, Z, R, Q for the menu, M and L.
    fn press(&mut self, letters: &str) {
        for key in letters.bytes().map(Key) {
            self.notes()
                .strokes
                .extend([true, false].map(|is_down| Stroke { key, is_down }));
            self.wait(1);
        }
    }

    fn click(&mut self, name: &str, key: Key) {
        let (x, y) = at(name).position();
        self.notes().pointer = Some(Pointer {
            cell: Some(Pair { x, y }),
            key: Some(key),
        });
        self.wait(1);
    }

    fn status(&mut self) -> String {
        let rows = &self.notes().rows;
        format!("{} / {}", rows[&23], rows[&24])
    }

    /// How many there are, once the screen is seen to show them.
    fn stones(&mut self) -> usize {
        let (position, faces) = (self.0.position().clone(), &self.notes().faces);
        for place in Place::all() {
            assert_eq!(
                faces[&place].stone.map_or(Content::Empty, |it| it.stone()),
                position.cells()[place]
            );
        }
        assert_eq!(faces.values().filter(|face| face.has_cursor).count(), 1);
        81 - position.empty_cells().count()
    }
}

#[test]
fn one_take_back_undoes_a_move_and_its_reply_but_not_the_cursor() {
    let mut rig = Rig::new("XDSX");
    rig.wait(3);
    assert_eq!(
        (rig.stones(), &*rig.status()),
        (2, "White to move / Against normal")
    );
    rig.press("X");
    assert_eq!(rig.notes().cues.last(), Some(&REFUSAL));
    rig.press("WZ");
    assert!(rig.stones() == 0 && rig.notes().faces[&at("f5")].has_cursor);
}

#[test]
fn keys_work_while_it_thinks() {
    let mut rig = Rig::new("SDDXX");
    rig.wait(5);
    assert_eq!(rig.status(), "Black is thinking / Against expert");
    let bar = rig.notes().bar;
    rig.press("MDX");
    assert!(rig.notes().is_music_off && bar > 0 && rig.notes().bar > bar);
    assert!(rig.stones() == 1 && rig.notes().faces[&at("f5")].has_cursor);
    rig.press("Z");
    rig.wait(100);
    assert_eq!((rig.stones(), rig.notes().bar), (0, 0));

    rig.press("XL");
    rig.wait(100);
    assert_eq!(
        (rig.stones(), &*rig.status()),
        (1, "Black to move / Two players")
    );
    rig.press("L");
    rig.wait(2);
    assert_eq!(
        (rig.stones(), &*rig.status()),
        (2, "White to move / Against easy")
    );
}

#[test]
fn two_people_play_to_the_end_with_a_mouse_and_take_it_all_back() {
    let mut rig = Rig::new("SDDDX");
    for column in 'a'..='i' {
        rig.click(&format!("{column}2"), Key::ACTION);
        if column != 'i' {
            assert_eq!(rig.notes().cues.last(), Some(&CLICK));
            rig.click(&format!("{column}7"), Key::ACTION);
        }
    }
    rig.wait(100);
    assert_eq!(
        (rig.stones(), &*rig.status()),
        (17, "White wins! / Two players")
    );
    assert_eq!(rig.notes().cues.last(), Some(&WIN));
    assert_eq!(
        rig.notes()
            .faces
            .values()
            .filter(|face| face.is_marked)
            .count(),
        9
    );

    rig.press("X");
    assert_eq!(rig.stones(), 0);
    for left in (0..=17).rev() {
        rig.click("e5", Key::UNDO);
        assert_eq!(rig.stones(), left);
    }
}

#[test]
fn the_menu_keeps_the_game_and_then_quits() {
    let mut rig = Rig::new("SDDXXQ");
    assert!(
        rig.notes()
            .rows
            .values()
            .any(|row| row.contains("Against expert"))
    );
    rig.press("X");
    rig.wait(100);
    assert_eq!(rig.stones(), 2);
    rig.press("Q");
    rig.notes().strokes.push_back(Stroke {
        key: Key::MENU,
        is_down: true,
    });
    assert!(rig.0.step(&mut rig.1, 20).is_break());
}

#[test]
fn a_game_that_fills_the_board_can_be_taken_back() {
    let mut rig = Rig::new("SDDDX");
    let cells = |rows: &str, columns: &str| -> Vec<String> {
        let pairs = rows
            .chars()
            .flat_map(|row| columns.chars().map(move |column| format!("{column}{row}")));
        pairs.collect()
    };
    let white = [cells("12345", "abcdefgh"), cells("1", "i")].concat();
    let black = [cells("6789", "abcdefghi"), cells("2345", "i")].concat();
    for name in white
        .iter()
        .zip(&black)
        .flat_map(<[_; 2]>::from)
        .chain(white.last())
    {
        rig.click(name, Key::ACTION);
    }
    assert_eq!(
        (rig.stones(), &*rig.status()),
        (81, "White wins! / Two players")
    );
    rig.press(&"Z".repeat(81));
    assert_eq!(rig.stones(), 0);
}
