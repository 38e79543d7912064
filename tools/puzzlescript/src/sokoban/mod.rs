//! Reads a collection of Sokoban levels in XSB or SLC, as a game on rules and art of our own.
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
mod rows;
mod runs;
mod slc;

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::cursor::Word;
use crate::diagnostic::{Log, error, warning};
use crate::model::{Entry, Game, Map, ObjectId};
use crate::{Reading, decode, limits};
use board::Board;
use notes::Notes;
pub use runs::{RunError, expand_runs};

/// The PuzzleScript that a collection is played on. The lines of its game's
/// rules and objects count in this text.
pub const RULES: &str = include_str!("rules.txt");

static GAME: LazyLock<Option<Game>> = LazyLock::new(|| crate::read(RULES.as_bytes()).game);

/// Moves without a heading are tried only up to this length.
const MAX_MOVES: usize = 100_000;

/// What came of reading a collection.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collection {
    /// The game and the diagnostics.
    pub reading: Reading,
    /// The solutions in its notes.
    pub solutions: Vec<Solution>,
    /// How many boards it has, with or without errors.
    pub boards: usize,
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

/// Reads a `.xsb`, `.sok` or `.slc` file.
pub fn read(source: &[u8]) -> Collection {
    let (text, fault) = decode::collection(source);
    let mut log = Log::new(&text);
    let mut draft = Draft::default();
    let game = GAME.clone().and_then(|game| {
        match fault {
            Some(fault) => log.add(fault),
            None if text.trim_start().starts_with('<') && text.contains("<SokobanLevels") => {
                slc::read(&text, &game, &mut draft, &mut log);
            }
            None => read_plain(&text, &game, &mut draft, &mut log)?,
        }
        Some(game)
    });
    if draft.boards == 0 && !log.has_errors() {
        let help = "draw one with `#` for walls, `@` the player, `$` boxes and `.` goals";
        log.add(error("the collection has no levels").help(help));
    }
    let game = game.filter(|_| !log.has_errors()).map(|mut game| {
        (game.prelude.title, game.prelude.author) = (draft.title, draft.author);
        Game {
            entries: draft.entries,
            ..game
        }
    });
    let reading = Reading {
        game,
        diagnostics: log.finish(),
        text,
    };
    Collection {
        reading,
        solutions: draft.solutions,
        boards: draft.boards,
    }
}

/// What has been read of a collection so far.
#[derive(Default)]
struct Draft {
    title: Option<String>,
    author: Option<String>,
    entries: Vec<Entry>,
    solutions: Vec<Solution>,
    boards: usize,
    cells: usize,
}

impl Draft {
    /// Counts a board against the limits.
    fn count(&mut self, board: &Board, is_level: bool, log: &mut Log) {
        self.cells += board.cells();
        self.boards += usize::from(is_level);
        log.within(
            self.cells,
            limits::LEVEL_CELLS,
            "cells in all levels",
            &board.span,
        );
        log.within(self.boards, limits::ENTRIES / 2, "levels", &board.span);
    }

    fn add_level(&mut self, title: Option<&str>, map: Map) {
        let title = title.filter(|title| !notes::is_only_a_number(title));
        self.entries
            .extend(title.map(|title| Entry::Message(title.to_owned())));
        self.entries.push(Entry::Map(map));
    }
}

fn read_plain(text: &str, game: &Game, draft: &mut Draft, log: &mut Log) -> Option<()> {
    let (boards, mut gaps) = split(text, draft, log)?;
    for line in gaps.iter().flatten() {
        if let Some(variant) = notes::variant(line.text) {
            let fault = error(format!("{variant} is another game than Sokoban")).at(&line.span);
            log.add(fault.help("remove its levels, which need other rules"));
        }
    }
    let maps: Vec<_> = boards.iter().map(|board| board.map(game, log)).collect();
    for (index, map) in maps.iter().enumerate() {
        let solves = |moves: &str| {
            let moves = expand_runs(&moves.replace(' ', ""), MAX_MOVES).ok();
            moves
                .and_then(|moves| play(game, map, &moves))
                .is_some_and(|(_, is_won)| is_won)
        };
        for (span, moves) in notes::take_solutions(&mut gaps[index + 1], solves, log) {
            draft.solutions.push(Solution {
                level: index + 1,
                line: log.line(&span),
                moves,
            });
        }
    }
    let notes = Notes::new(&gaps);
    (draft.title, draft.author) = (notes.title(), notes.author());
    for (index, map) in maps.into_iter().enumerate() {
        draft.add_level(notes.level_title(index), map);
    }
    Some(())
}

/// The boards, and the lines before, between and after them.
fn split<'a>(
    text: &'a str,
    draft: &mut Draft,
    log: &mut Log,
) -> Option<(Vec<Board>, Vec<Vec<Word<'a>>>)> {
    let (mut boards, mut gaps) = (Vec::new(), vec![Vec::new()]);
    let (mut open, mut comment, mut start) = (None::<Board>, None, 0);
    // The empty line at the end closes the last board.
    let mut lines = text.split('\n').chain([""]);
    while let Some(line) = lines.next() {
        let text = line.trim_end();
        let word = |text: &'a str| Word {
            text,
            span: start..start + text.len(),
        };
        let next = lines.clone().next().unwrap_or_default();
        let row = rows::row(text, open.is_some(), next).or_else(|| {
            rows::is_inner_floor(text, open.as_ref()?.has_player(), lines.clone()).then_some(text)
        });
        let row = row.map(word);
        let word = word(text);
        start += line.len() + 1;
        if comment == Some(Comment::Open) && (text.is_empty() || row.is_some()) {
            comment = None;
        }
        if notes::opens_comment(text) {
            comment = Some(Comment::of(lines.clone()));
            if comment == Some(Comment::Open)
                && lines.clone().next().is_some_and(|it| !it.trim().is_empty())
            {
                let fault =
                    warning("this comment is never closed, so it ends at a blank line or a level");
                log.add(
                    fault
                        .at(&word.span)
                        .help("end it with the line `Comment-End:`"),
                );
            }
        }
        if let Some(row) = row.filter(|_| comment.is_none()) {
            open.get_or_insert_with(|| Board::new(&row)).add(&row, log);
        } else {
            if let Some(board) = open.take() {
                draft.count(&board, !board.is_ornament(), log);
                if !board.is_ornament() {
                    boards.push(board);
                    gaps.push(Vec::new());
                }
            }
            let gap: &mut Vec<Word> = gaps.last_mut()?;
            let repeats_blank = text.is_empty() && gap.last().is_some_and(|it| it.text.is_empty());
            if comment.is_none() && !repeats_blank {
                gap.push(word);
            }
            comment = comment.filter(|_| !notes::closes_comment(text));
        }
        (!log.stopped()).then_some(())?;
    }
    Some((boards, gaps))
}

/// A `Comment:` of several lines.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Comment {
    Closed,
    /// No `Comment-End:` comes before the next comment.
    Open,
}

impl Comment {
    fn of<'a>(mut later: impl Iterator<Item = &'a str>) -> Self {
        match later.find(|line| notes::opens_comment(line) || notes::closes_comment(line)) {
            Some(line) if notes::closes_comment(line) => Self::Closed,
            _ => Self::Open,
        }
    }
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
    play(game, map, moves).map(|(lurd, _)| lurd)
}

/// The moves as [`lurd`] writes them, and whether they leave every box on a goal.
fn play(game: &Game, map: &Map, moves: &str) -> Option<(String, bool)> {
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
    Some((result, boxes == places(&["goal"])))
}
