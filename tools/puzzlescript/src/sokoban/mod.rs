//! Reads a collection of Sokoban levels in XSB, as a game on rules and art of our own.
//!
//! ```
//! use bytecell_puzzlescript::sokoban;
//!
//! let collection = sokoban::read(b"; Corridor\n6#|#@-$.#|6#\n");
//! let game = collection.reading.game.unwrap();
//! assert_eq!(sokoban::lurd(&game, 1, "RR").unwrap(), "rR");
//! ```

mod board;
mod notes;
mod runs;

use std::collections::HashSet;

use crate::cursor::Word;
use crate::diagnostic::{Log, error};
use crate::model::{Entry, Game, ObjectId};
use crate::{Reading, decode, limits};
use board::Board;
use notes::Notes;
pub use runs::{RunError, expand_runs};

/// The PuzzleScript that a collection is played on. The lines of its game's
/// rules and objects count in this text.
pub const RULES: &str = include_str!("rules.txt");

/// What came of reading a collection.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collection {
    /// The game and the diagnostics.
    pub reading: Reading,
    /// The solutions in its notes.
    pub solutions: Vec<Solution>,
}

/// A solution as a collection has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Counting from 1.
    pub level: usize,
    /// Where it begins, counting from 1.
    pub line: usize,
    /// LURD letters, perhaps in [runs](expand_runs).
    pub moves: String,
}

/// Reads a `.xsb` or `.sok` file.
pub fn read(source: &[u8]) -> Collection {
    let (text, fault) = decode::plain_text(source);
    let mut log = Log::new(&text);
    let (mut game, mut solutions) = (None, Vec::new());
    match fault {
        Some(fault) => log.add(fault),
        None => game = assemble(&text, &mut solutions, &mut log),
    }
    let reading = Reading {
        game: game.filter(|_| !log.has_errors()),
        diagnostics: log.finish(),
        text,
    };
    Collection { reading, solutions }
}

fn assemble(text: &str, solutions: &mut Vec<Solution>, log: &mut Log) -> Option<Game> {
    let (boards, gaps) = split(text, log)?;
    if boards.is_empty() && !log.has_errors() {
        let help = "draw one with `#` for walls, `@` the player, `$` boxes and `.` goals";
        log.add(error("the collection has no levels").help(help));
    }
    let mut game = crate::read(RULES.as_bytes()).game?;
    let notes = Notes::new(&gaps);
    (game.prelude.title, game.prelude.author) = (notes.title(), notes.author());
    game.entries.clear();
    for (index, board) in boards.iter().enumerate() {
        let map = board.map(&game, log);
        game.entries
            .extend(notes.level_title(index).map(Entry::Message));
        game.entries.push(Entry::Map(map));
        solutions.extend(notes.solutions(index).map(|(span, moves)| Solution {
            level: index + 1,
            line: log.line(&span),
            moves,
        }));
    }
    Some(game)
}

/// The boards, and the lines before, between and after them.
fn split<'a>(text: &'a str, log: &mut Log) -> Option<(Vec<Board>, Vec<Vec<Word<'a>>>)> {
    let (mut boards, mut gaps) = (Vec::new(), vec![Vec::new()]);
    let (mut open, mut cells, mut is_comment) = (None::<Board>, 0, false);
    let mut start = 0;
    // The empty line at the end closes the last board.
    for line in text.split('\n').chain([""]) {
        let text = line.trim_end();
        let span = start..start + text.len();
        let word = Word { text, span };
        start += line.len() + 1;
        is_comment |= notes::opens_comment(text);
        if !is_comment && board::is_row(text, open.is_some()) {
            open.get_or_insert_with(|| Board::new(&word))
                .add(&word, log);
        } else {
            if let Some(board) = &open {
                cells += board.cells();
                log.within(
                    cells,
                    limits::LEVEL_CELLS,
                    "cells in all levels",
                    &board.span,
                );
            }
            if let Some(board) = open.take().filter(|board| !board.is_ornament()) {
                log.within(boards.len() + 1, limits::ENTRIES / 2, "levels", &board.span);
                boards.push(board);
                gaps.push(Vec::new());
            }
            let gap: &mut Vec<Word> = gaps.last_mut()?;
            let repeats_blank = text.is_empty() && gap.last().is_some_and(|it| it.text.is_empty());
            if !is_comment && !repeats_blank {
                gap.push(word);
            }
            if is_comment && notes::closes_comment(text) {
                is_comment = false;
            }
        }
        (!log.stopped()).then_some(())?;
    }
    if is_comment {
        let help = "end it with the line `Comment-End:`";
        log.add(error("a `Comment:` is never closed, and hides the rest of the file").help(help));
    }
    Some((boards, gaps))
}

fn object(game: &Game, name: &str) -> Option<ObjectId> {
    game.objects.iter().position(|object| object.name == name)
}

/// Writes moves as LURD: a step in lower case and a push in upper case, without
/// the moves that are blocked. `None` if a letter is no direction, or the entry
/// is no level of a collection.
pub fn lurd(game: &Game, entry: usize, moves: &str) -> Option<String> {
    let Entry::Map(map) = game.entries.get(entry)? else {
        return None;
    };
    let places = |names: &[&str]| -> HashSet<(usize, usize)> {
        let ids: Vec<_> = names.iter().filter_map(|name| object(game, name)).collect();
        let has = |&at: &usize| {
            let stack = &map.stacks[map.cells[at] as usize];
            ids.iter().any(|id| stack.contains(id))
        };
        let cells = (0..map.cells.len()).filter(has);
        cells.map(|at| (at / map.height, at % map.height)).collect()
    };
    let (walls, mut boxes) = (places(&["wall"]), places(&["box", "stored"]));
    let mut player = places(&["player"]).into_iter().next()?;
    let mut result = String::new();
    for letter in moves.chars().map(|letter| letter.to_ascii_lowercase()) {
        let (dx, dy) = [(-1, 0), (0, -1), (1, 0), (0, 1)]["lurd".find(letter)?];
        let step = |(x, y): (usize, usize)| {
            let (x, y) = (x.checked_add_signed(dx)?, y.checked_add_signed(dy)?);
            (x < map.width && y < map.height && !walls.contains(&(x, y))).then_some((x, y))
        };
        let Some(next) = step(player) else { continue };
        if !boxes.contains(&next) {
            result.push(letter);
        } else if let Some(beyond) = step(next).filter(|it| !boxes.contains(it)) {
            boxes.remove(&next);
            boxes.insert(beyond);
            result.push(letter.to_ascii_uppercase());
        } else {
            continue;
        }
        player = next;
    }
    Some(result)
}
