//! The LEVELS section.

use std::collections::HashMap;

use crate::cursor::{Cursor, Word, is_name_char, is_space};
use crate::diagnostic::{Diagnostic, Log, Span, error, quote, remedy, warning};
use crate::forks::{self, Place};
use crate::limits;
use crate::names::{Kind, NameId, Names};

/// The text that PuzzleScript's own message screen holds.
const MESSAGE_COLUMNS: usize = 34;
const MESSAGE_ROWS: usize = 12;

pub(crate) enum Entry {
    Message(String),
    Map(Grid),
}

/// A map as written, with its rows cut or padded to one width.
pub(crate) struct Grid {
    /// The first row.
    pub span: Span,
    pub width: usize,
    /// The distinct names in it.
    pub glyphs: Vec<NameId>,
    /// Indices into `glyphs`, row by row.
    pub cells: Vec<u32>,
}

#[derive(Default)]
pub(crate) struct Levels {
    pub entries: Vec<Entry>,
    /// While the last entry takes more rows: the index of each of its glyphs.
    open: Option<HashMap<char, u32>>,
    /// What closed the last map, if that is easy to overlook.
    closed_by: Option<Span>,
    cells: usize,
}

impl Levels {
    pub fn blank_line(&mut self) {
        (self.open, self.closed_by) = (None, None);
    }

    /// PuzzleScript takes a comment line that ends in spaces for a blank line.
    pub fn spaces_after_comment(&mut self, spaces: Span) {
        if self.open.take().is_some() {
            self.closed_by = Some(spaces);
        }
    }

    pub fn line(&mut self, cursor: &mut Cursor, names: &Names, log: &mut Log) {
        let span = match cursor.eat("message") {
            Some(keyword) => {
                self.message(&keyword, cursor, log);
                keyword
            }
            None => {
                let row = cursor.until_comment();
                if let Some(fault) = fork_command(&row) {
                    return log.add(fault);
                }
                self.row(&row, names, log);
                if cursor.more(log) {
                    let extra = cursor.until_comment();
                    let unknown = extra
                        .text
                        .chars()
                        .any(|c| !is_space(c) && names.find(&c.to_string()).is_none());
                    let report = if unknown { error } else { warning };
                    log.add(
                        report("a comment ends a row, so this is not part of the map")
                            .at(&extra.span)
                            .remedy(remedy::REST_OF_LINE),
                    );
                }
                row.span
            }
        };
        log.within(
            self.entries.len(),
            limits::ENTRIES,
            "levels and messages",
            &span,
        );
    }

    fn message(&mut self, keyword: &Span, cursor: &mut Cursor, log: &mut Log) {
        if cursor
            .rest()
            .starts_with(|c: char| c.is_ascii() && is_name_char(c))
        {
            log.add(warning("`message` should be followed by a space").at(keyword));
        }
        let text = cursor.until_end();
        log.within(
            text.text.len(),
            limits::TEXT_BYTES,
            "bytes in a message",
            keyword,
        );
        if wrapped_rows(text.text) > MESSAGE_ROWS {
            let fault = warning("this message is too long for one screen").at(&text.span);
            log.add(fault.help("split it into several messages"));
        }
        self.entries.push(Entry::Message(text.text.to_owned()));
        self.blank_line();
    }

    fn row(&mut self, row: &Word, names: &Names, log: &mut Log) {
        let length = row.text.chars().count();
        if let Some(spaces) = self.closed_by.take() {
            let fault = warning("the space after this comment ends the level above it").at(&spaces);
            log.add(
                fault.help("remove the space to join the rows, or add a blank line to part them"),
            );
        }
        if self.open.is_none() {
            let (span, glyphs, cells) = (row.span.clone(), Vec::new(), Vec::new());
            self.entries.push(Entry::Map(Grid {
                span,
                width: length,
                glyphs,
                cells,
            }));
        }
        let known = self.open.get_or_insert_default();
        let Some(Entry::Map(grid)) = self.entries.last_mut() else {
            return;
        };
        let start = grid.cells.len();
        self.cells += grid.width;
        if !(log.within(length, limits::LEVEL_SIDE, "columns in a level", &row.span)
            && log.within(
                start / grid.width + 1,
                limits::LEVEL_SIDE,
                "rows in a level",
                &row.span,
            )
            && log.within(
                self.cells,
                limits::LEVEL_CELLS,
                "cells in all levels",
                &row.span,
            ))
        {
            return;
        }
        if length != grid.width {
            let message = format!(
                "this row has {length} cells, but the level's first has {}",
                grid.width
            );
            let effect = if length < grid.width {
                "its last cell is repeated"
            } else {
                "the extra cells are dropped"
            };
            log.add(warning(message).at(&row.span).help(effect));
        }
        let mut index = 0;
        let glyphs = row.text.char_indices().enumerate();
        let width = grid.width;
        for (x, (at, c)) in glyphs.filter(|&(x, (_, c))| x < width || !is_space(c) && c != ')') {
            let (text, at) = (&row.text[at..at + c.len_utf8()], row.span.start + at);
            let word = Word {
                text,
                span: at..at + text.len(),
            };
            if x >= width && log.is_lenient {
                if let Err(fault) = glyph(&word, names) {
                    log.add(fault.remedy("the level has no such cell"));
                }
                continue;
            }
            index = *known.entry(c).or_insert_with(|| {
                match glyph(&word, names) {
                    Ok(id) => grid.glyphs.extend(names.admit(id, &word, log)),
                    Err(fault) => log.add(fault),
                }
                grid.glyphs.len().saturating_sub(1) as u32
            });
            grid.cells.push(index);
        }
        grid.cells.resize(start + grid.width, index);
    }
}

fn glyph(word: &Word, names: &Names) -> Result<NameId, Diagnostic> {
    let glyph = quote(word.text);
    let fault = match names.find(word.text) {
        Some(id) if names[id].meaning.kind != Kind::Property => return Ok(id),
        Some(_) => error(format!(
            "{glyph} is defined with `or`, so it cannot stand in a level"
        ))
        .help("a cell must say exactly what it holds; did you mean `and`?"),
        None if word.text.starts_with(is_space) => {
            error("a row of a level cannot have spaces in it")
        }
        None => error(format!("{glyph} is not in the legend")).help(format!(
            "add a line such as `{} = Wall` to LEGEND",
            word.text
        )),
    };
    Err(fault.at(&word.span))
}

/// The error for a line such as `section Caves`.
fn fork_command(row: &Word) -> Option<Diagnostic> {
    let (text, _) = row.text.split_once(is_space)?;
    let word = Word {
        text,
        span: row.span.start..row.span.start + text.len(),
    };
    forks::recognise(Place::Level, &word)
}

/// The rows that a message fills when it is wrapped at its spaces.
pub(super) fn wrapped_rows(text: &str) -> usize {
    let text: Vec<char> = text.chars().collect();
    let (mut rest, mut rows) = (&text[..], 1);
    while rest.len() > MESSAGE_COLUMNS {
        let space = rest[..=MESSAGE_COLUMNS].iter().rposition(|&c| is_space(c));
        rest = &rest[space.map_or(MESSAGE_COLUMNS, |at| at + 1)..];
        rows += 1;
    }
    rows
}
