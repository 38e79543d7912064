//! The rows of one level.

use super::{RunError, expand_runs, object};
use crate::cursor::Word;
use crate::diagnostic::{Log, Span, error, quote, warning};
use crate::limits;
use crate::model::{Game, Map};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Outside,
    Floor,
    Wall,
    Goal,
    Box,
    BoxOnGoal,
    Player,
    PlayerOnGoal,
}

/// The objects of each [`Tile`], ascending.
const STACKS: [&[&str]; 8] = [
    &["outside"],
    &["floor"],
    &["floor", "wall"],
    &["floor", "goal"],
    &["floor", "box"],
    &["floor", "goal", "stored"],
    &["floor", "player"],
    &["floor", "goal", "player"],
];

fn tile(c: char) -> Option<Tile> {
    Some(match c {
        // Web pages draw the floor with no-break spaces.
        ' ' | '\u{a0}' | '-' | '_' => Tile::Outside,
        '#' | 'W' => Tile::Wall,
        '.' => Tile::Goal,
        '$' | 'b' => Tile::Box,
        '*' | 'B' => Tile::BoxOnGoal,
        '@' | 'p' => Tile::Player,
        '+' | 'P' => Tile::PlayerOnGoal,
        _ => return None,
    })
}

fn is_player(tile: &Tile) -> bool {
    matches!(tile, Tile::Player | Tile::PlayerOnGoal)
}

pub fn is_row_char(c: char) -> bool {
    tile(c).is_some() || c.is_ascii_digit() || "()|".contains(c)
}

pub struct Board {
    /// Its first line.
    pub span: Span,
    /// The first row's white space up to its last tab. Its width is no matter if all rows have it.
    indent: String,
    rows: Vec<Vec<Tile>>,
    is_broken: bool,
}

impl Board {
    pub fn new(line: &Word) -> Self {
        let space = &line.text[..line.text.len() - line.text.trim_start().len()];
        Self {
            span: line.span.clone(),
            indent: space[..space.rfind('\t').map_or(0, |at| at + 1)].to_owned(),
            rows: Vec::new(),
            is_broken: false,
        }
    }

    pub fn add(&mut self, line: &Word, log: &mut Log) {
        let Some(text) = line.text.strip_prefix(&self.indent) else {
            self.is_broken = true;
            let fault = error("this row is not indented with the same tabs as the first");
            return log.add(fault.at(&line.span).help("use spaces"));
        };
        let line = &Word {
            text,
            span: line.span.start + self.indent.len()..line.span.end,
        };
        if let Some((at, c)) = line.text.char_indices().find(|&(_, c)| !is_row_char(c)) {
            // A row from XML may be spelt otherwise in the file.
            let span = match line.text.len() == line.span.len() {
                true => line.span.start + at..line.span.start + at + c.len_utf8(),
                false => line.span.clone(),
            };
            let fault = match c {
                '\t' => error("a tab could stand for any number of cells").help("use spaces"),
                _ => error(format!("{} is not a Sokoban cell", quote(&c.to_string())))
                    .help("the cells are `#`, `@`, `+`, `$`, `*`, `.` and a space"),
            };
            self.is_broken = true;
            return log.add(fault.at(&span));
        }
        let most = 2 * (limits::LEVEL_SIDE + 1) * limits::LEVEL_SIDE;
        match expand_runs(line.text, most) {
            Ok(rows) if rows.is_empty() => self.add_row("", &line.span, log),
            Ok(rows) => rows
                .split_terminator('|')
                .for_each(|row| self.add_row(row, &line.span, log)),
            Err(RunError::TooLong(_)) => {
                log.within(
                    usize::MAX,
                    limits::LEVEL_SIDE,
                    "cells on a side",
                    &line.span,
                );
            }
            Err(fault) => {
                self.is_broken = true;
                log.add(error(format!("in {}, {fault}", quote(line.text))).at(&line.span));
            }
        }
    }

    fn add_row(&mut self, row: &str, span: &Span, log: &mut Log) {
        let row: Vec<_> = row.chars().filter_map(tile).collect();
        if !log.stopped()
            && log.within(row.len(), limits::LEVEL_SIDE, "columns in a level", span)
            && log.within(
                self.rows.len() + 1,
                limits::LEVEL_SIDE,
                "rows in a level",
                span,
            )
        {
            self.rows.push(row);
        }
    }

    /// Whether it is only a ruler or a banner of `#`.
    pub fn is_ornament(&self) -> bool {
        let mut tiles = self.rows.iter().flatten();
        !self.is_broken && tiles.all(|tile| matches!(tile, Tile::Outside | Tile::Wall))
    }

    pub fn cells(&self) -> usize {
        self.rows.len() * self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn has_player(&self) -> bool {
        self.rows.iter().flatten().any(is_player)
    }

    /// The level, without the empty rows and columns around it.
    pub fn map(&self, game: &Game, log: &mut Log) -> Map {
        let is_drawn = |tile: &Tile| *tile != Tile::Outside;
        let is_filled = |row: &Vec<Tile>| row.iter().any(is_drawn);
        let top = self.rows.iter().position(is_filled).unwrap_or(0);
        let height = self.rows[top..].iter().rposition(is_filled);
        let height = height.map_or(0, |last| last + 1);
        let rows = || self.rows[top..][..height].iter();
        let left = rows().filter_map(|row| row.iter().position(is_drawn)).min();
        let right = rows()
            .filter_map(|row| row.iter().rposition(is_drawn))
            .max();
        let Some((left, right)) = left.zip(right).filter(|_| !self.is_broken) else {
            return Map::default();
        };
        let column = |x| rows().map(move |row| row.get(x).copied().unwrap_or(Tile::Outside));
        let mut tiles: Vec<Tile> = (left..=right).flat_map(column).collect();
        self.check(&tiles, log);
        if !lay_floor(&mut tiles, height) {
            let fault = warning("the walls of this level have a gap").at(&self.span);
            log.add(fault.help("the edge of the level acts as a wall"));
        }
        let mut kinds = Vec::new();
        let mut number = |tile: Tile| {
            kinds.extend((!kinds.contains(&tile)).then_some(tile));
            kinds.iter().position(|&kind| kind == tile).unwrap_or(0) as u32
        };
        let cells = tiles.into_iter().map(&mut number).collect();
        let stack = |tile: Tile| {
            STACKS[tile as usize]
                .iter()
                .filter_map(|it| object(game, it))
        };
        Map {
            line: log.line(&self.span),
            width: right - left + 1,
            height,
            stacks: kinds.into_iter().map(|it| stack(it).collect()).collect(),
            cells,
        }
    }

    fn check(&self, tiles: &[Tile], log: &mut Log) {
        let count = |kinds: &[Tile]| tiles.iter().filter(|tile| kinds.contains(tile)).count();
        let players = count(&[Tile::Player, Tile::PlayerOnGoal]);
        let boxes = count(&[Tile::Box, Tile::BoxOnGoal]);
        let goals = count(&[Tile::Goal, Tile::BoxOnGoal, Tile::PlayerOnGoal]);
        let fault = if players != 1 {
            error(format!("a level needs one player, and this has {players}"))
                .help("`@` is the player, and a line that is not a row ends a level")
        } else if boxes != goals {
            error(format!(
                "a level needs as many boxes as goals, and this has {boxes} and {goals}"
            ))
            .help("`*` is a box on a goal, and `+` the player on one")
        } else if count(&[Tile::Box]) == 0 {
            warning("this level starts with no box off its goal").help("the first step wins it")
        } else {
            return;
        };
        log.add(fault.at(&self.span));
    }
}

/// Turns all that the player can reach into floor, and says whether walls enclose it.
fn lay_floor(tiles: &mut [Tile], height: usize) -> bool {
    let mut pending = Vec::from_iter(tiles.iter().position(is_player));
    let (mut seen, mut is_closed) = (vec![false; tiles.len()], true);
    while let Some(at) = pending.pop() {
        if tiles[at] == Tile::Wall || std::mem::replace(&mut seen[at], true) {
            continue;
        }
        if tiles[at] == Tile::Outside {
            tiles[at] = Tile::Floor;
        }
        let neighbours = [
            at.checked_sub(height),
            Some(at + height).filter(|&next| next < tiles.len()),
            (at % height != 0).then(|| at - 1),
            Some(at + 1).filter(|next| next % height != 0),
        ];
        is_closed &= !neighbours.contains(&None);
        pending.extend(neighbours.into_iter().flatten());
    }
    is_closed
}
