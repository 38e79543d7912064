//! The rules of a generated game. A right side is a left side, disturbed.

use super::Dice;
use super::cast::{Cast, Kind, Name};

const PLAIN_MOTIONS: &str = "> > > < ^ v up down left right action stationary";
const OPEN_MOTIONS: &str = "moving moving orthogonal horizontal vertical parallel perpendicular";
const DIRECTIONS: &str = "up down left right horizontal vertical orthogonal";
const COMMANDS: &str =
    "again again again again sfx0 sfx1 sfx10 sfx5 checkpoint checkpoint cancel restart win";

type Term<'a> = (&'static str, &'a Name);
type Cell<'a> = Vec<Term<'a>>;

pub(super) fn section(cast: &Cast, dice: &mut Dice) -> String {
    let rigidity = if dice.percent(25) { 60 } else { 0 };
    let mut writer = Writer {
        cast,
        dice,
        rigidity,
        late: false,
    };
    let mut text = String::new();
    for _ in 0..writer.dice.between(2, 6) {
        text += &match writer.dice.percent(15) {
            true => format!("startloop\n{}{}endloop\n", writer.group(), writer.group()),
            false => writer.group(),
        };
    }
    text
}

struct Writer<'a> {
    cast: &'a Cast,
    dice: &'a mut Dice,
    /// The chance that an ordinary rule is rigid.
    rigidity: u8,
    late: bool,
}

impl<'a> Writer<'a> {
    fn group(&mut self) -> String {
        self.late = self.dice.percent(25);
        let mut text = if self.dice.percent(12) { "random " } else { "" }.to_owned() + &self.rule();
        while self.dice.percent(25) {
            self.late ^= self.dice.percent(4);
            text += &format!("+ {}", self.rule());
        }
        text
    }

    fn rule(&mut self) -> String {
        let mut words = Vec::new();
        if self.late {
            words.push("late");
        } else if self.dice.percent(self.rigidity) {
            words.push("rigid");
        }
        while self.dice.percent(30) {
            words.push(self.dice.word(DIRECTIONS));
        }
        let (sides, rewrites) = match !self.late && self.dice.percent(30) {
            true => (self.idiom(), true),
            false => self.invention(),
        };
        words.push(&sides);
        let mut commands = !rewrites || self.dice.percent(30);
        while commands {
            let message = self.dice.percent(12);
            words.push(if message {
                *self.dice.pick(&["message Hello", "message (Café) 2"])
            } else {
                self.dice.word(COMMANDS)
            });
            commands = !message && self.dice.percent(35);
        }
        words.join(" ") + "\n"
    }

    /// What real games are made of, and what sets other things moving.
    fn idiom(&mut self) -> String {
        let [a, b] = [(); 2].map(|()| &self.cast.any_name(self.dice, true).text);
        let a = if self.dice.percent(60) { "Player" } else { a };
        let open = self.dice.word(OPEN_MOTIONS);
        match self.dice.between(0, 9) {
            0..=2 => format!("[ > {a} | {b} ] -> [ > {a} | > {b} ]"),
            3 => format!("[ < {a} | {b} ] -> [ < {a} | < {b} ]"),
            4 => format!("[ > {a} | ... | {b} ] -> [ > {a} | ... | > {b} ]"),
            5 => format!("[ {open} {a} | {b} ] -> [ {open} {a} | {open} {b} ]"),
            6 => format!("[ {open} {a} ] [ stationary {b} ] -> [ {open} {a} ] [ {open} {b} ]"),
            7 => format!("[ stationary {b} ] -> [ > {b} ] again"),
            8 => format!(
                "[ > {a} | {b} ] -> [ {a} | {} {b} ] again",
                self.dice.word("> ^ v")
            ),
            _ => format!(
                "[ stationary {b} ] -> [ {} {b} ]",
                self.dice.word("down > randomdir action")
            ),
        }
    }

    /// Both sides of a rule, and whether the right one has brackets.
    fn invention(&mut self) -> (String, bool) {
        let brackets = *self.dice.pick(&[1, 1, 1, 1, 1, 1, 2, 2, 2, 3]);
        let mut left: Vec<Vec<Cell>> = Vec::new();
        for _ in 0..brackets {
            let length = *self.dice.pick(if brackets > 1 {
                &[1, 1, 1, 2, 2, 3]
            } else {
                &[1, 2, 2, 2, 3, 4]
            });
            left.push(
                (0..length)
                    .map(|index| self.left_cell(index == 0))
                    .collect(),
            );
        }
        let rewrites = self.dice.percent(88);
        let seen: Vec<Term> = left
            .iter()
            .flatten()
            .flatten()
            .copied()
            .filter(|term| term.0 != "no")
            .collect();
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for cells in &left {
            let gaps = self.dice.percent(22);
            let joints: Vec<_> = (1..cells.len())
                .map(|index| {
                    if gaps && index < 3 && self.dice.percent(75) {
                        "| ... | "
                    } else {
                        "| "
                    }
                })
                .collect();
            let changed: Vec<_> = cells
                .iter()
                .map(|cell| self.right_cell(cell, &seen))
                .collect();
            before.push(bracket(cells, &joints));
            after.extend(rewrites.then(|| bracket(&changed, &joints)));
        }
        before.push("->".to_owned());
        before.append(&mut after);
        (before.join(" "), rewrites)
    }

    fn left_cell(&mut self, first: bool) -> Cell<'a> {
        let mut cell = Cell::new();
        for _ in 0..*self.dice.pick(if first {
            &[0, 1, 1, 1, 1, 1, 2, 2]
        } else {
            &[0, 0, 1, 1, 1, 1, 2, 3]
        }) {
            let name = if self.dice.percent(15) {
                &self.cast.player
            } else {
                self.cast.any_name(self.dice, true)
            };
            let prefix = match self.dice.between(0, 19) {
                0..=3 if name.kind != Kind::Aggregate => "no",
                4..=7 if !self.late => self.dice.word(PLAIN_MOTIONS),
                8 | 9 if !self.late => self.dice.word(OPEN_MOTIONS),
                _ => "",
            };
            // A few clashes stay, since only some variants may suffer from them.
            let clash_is_fine = name.kind == Kind::Property && self.dice.percent(40);
            add(&mut cell, (prefix, name), clash_is_fine);
        }
        cell
    }

    fn right_cell(&mut self, left: &Cell<'a>, seen: &[Term<'a>]) -> Cell<'a> {
        let mut cell = Cell::new();
        for &(prefix, name) in left {
            let term = match self.dice.between(0, 9) {
                0 | 1 => continue,
                2 | 3 if prefix == "no" && name.kind != Kind::Property => ("", name),
                2..=4 if prefix != "no" => (self.motion(name, seen), name),
                _ => (prefix, name),
            };
            cell.push(term);
        }
        while self.dice.percent(35) {
            let name = self.cast.any_name(self.dice, true);
            let term = match self.dice.between(0, 5) {
                0 | 1 if !seen.is_empty() => {
                    let name = self.dice.pick(seen).1;
                    (self.motion(name, seen), name)
                }
                2 if name.kind != Kind::Aggregate => ("no", name),
                _ if name.kind == Kind::Property => ("random", name),
                3 => ("random", self.cast.any_object(self.dice)),
                _ => (self.motion(name, seen), name),
            };
            add(&mut cell, term, false);
        }
        cell
    }

    fn motion(&mut self, name: &Name, seen: &[Term]) -> &'static str {
        if self.late {
            // This motion lasts into the next turn. The official engine mixes
            // it with the input, and with many layers forgets to undo it.
            let is_safe = self.cast.layers <= 5 && !name.shares_layer(&self.cast.player);
            return if is_safe && self.dice.percent(20) {
                "randomdir"
            } else {
                ""
            };
        }
        match self.dice.between(0, 9) {
            0..=2 => "",
            3 => "randomdir",
            4..=6 if !seen.is_empty() => self.dice.pick(seen).0,
            _ => self.dice.word(PLAIN_MOTIONS),
        }
    }
}

/// Adds a term, unless it would fight another for a slot.
fn add<'a>(cell: &mut Cell<'a>, term: Term<'a>, clash_is_fine: bool) {
    let fights = |other: &Term| {
        let coexist =
            other.0 == "no" || term.0 == "no" || other.0 == "random" && term.0 == "random";
        other.1.text == term.1.text || !coexist && !clash_is_fine && other.1.shares_layer(term.1)
    };
    if !cell.iter().any(fights) {
        cell.push(term);
    }
}

fn bracket(cells: &[Cell], joints: &[&str]) -> String {
    let mut text = "[ ".to_owned();
    for (cell, joint) in cells.iter().zip(joints.iter().chain(&["]"])) {
        for (prefix, name) in cell {
            text += format!("{prefix} {} ", name.text).trim_start();
        }
        text += joint;
    }
    text
}
