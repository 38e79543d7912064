//! Levels as text: a letter for each cell, and a blank line between levels.

use crate::level::Place;
use crate::{Error, Level, MAX_SIDE};
use std::fmt::{self, Write};
use worm::cell::{BLOCK, FILLED, FLOOR, HOLE, VOID, WORMHOLE};

const LETTERS: [(char, u8); 6] = [
    ('~', VOID),
    ('.', FLOOR),
    ('o', HOLE),
    ('=', FILLED),
    ('W', WORMHOLE),
    ('B', FLOOR | BLOCK),
];
/// The worm from its head, in letters that mean nothing else.
const SEGMENTS: &str = "0123456789acdefghijklmnpqrstuvxyz";
const COMMENT: char = ';';
const ROW_END: char = '/';

/// A row's letters, and where the first is in the file.
struct Row<'a> {
    letters: &'a str,
    line: usize,
    column: usize,
}

impl Row<'_> {
    fn fault(&self, x: usize, message: impl fmt::Display) -> Error {
        let (line, column) = (self.line, self.column + x);
        Error(format!("line {line}, column {column}: {message}"))
    }
}

/// Reads one level or more.
pub fn read(text: &str) -> Result<Vec<Level>, Error> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let (mut levels, mut rows) = (Vec::new(), Vec::new());
    for (line, content) in (1..).zip(text.split(['\n', '\r']).chain([""])) {
        if content.trim().is_empty() && !rows.is_empty() {
            levels.push(level(&std::mem::take(&mut rows))?);
        }
        let mut column = 1;
        for part in content.split(COMMENT).next().unwrap_or("").split(ROW_END) {
            let indent = part.chars().take_while(|c| c.is_whitespace()).count();
            let row = Row {
                letters: part.trim(),
                line,
                column: column + indent,
            };
            column += part.chars().count() + 1;
            if row.letters.is_empty() {
                continue;
            } else if rows.len() == usize::from(MAX_SIDE) {
                return Err(row.fault(0, format!("a level has at most {MAX_SIDE} rows")));
            }
            rows.push(row);
        }
    }
    match levels.is_empty() {
        true => Err(Error("there is no level".into())),
        false => Ok(levels),
    }
}

fn level(rows: &[Row<'_>]) -> Result<Level, Error> {
    let width = rows[0].letters.chars().count();
    let mut level = Level::void(width.min(MAX_SIDE.into()), rows.len());
    let mut segments: [Option<Place>; SEGMENTS.len()] = [None; _];
    for (y, row) in rows.iter().enumerate() {
        for (x, letter) in row.letters.chars().enumerate() {
            let known = LETTERS
                .iter()
                .find(|(own, _)| own.eq_ignore_ascii_case(&letter));
            let bits = match (known, SEGMENTS.find(letter.to_ascii_lowercase())) {
                (Some(&(_, bits)), _) => bits,
                (_, Some(number)) if segments[number].replace((x, y)).is_none() => FLOOR,
                (_, Some(_)) => return Err(row.fault(x, format!("segment {letter} comes twice"))),
                _ => {
                    let hint = "a cell is one of ~ . o = W B, or a segment from 0";
                    return Err(row.fault(x, format!("unknown letter {letter:?}: {hint}")));
                }
            };
            if x < level.width {
                level.add((x, y), bits);
            } else if y == 0 {
                return Err(row.fault(x, format!("a level has at most {MAX_SIDE} columns")));
            }
        }
        let length = row.letters.chars().count();
        if length != width {
            let message = format!("this row has {length} cells, but the level's first has {width}");
            return Err(row.fault(length.min(width), message));
        }
    }

    let name = |number: usize| &SEGMENTS[number..=number];
    let worm: Vec<Place> = segments.iter().map_while(|&place| place).collect();
    if worm.is_empty() {
        return Err(rows[0].fault(0, "this level has no head, which is written 0"));
    }
    if let Some(&(x, y)) = segments[worm.len()..].iter().flatten().next() {
        let (letter, missing) = (&rows[y].letters[x..=x], name(worm.len()));
        let message = format!("the worm is in pieces: it has a segment {letter}, but no {missing}");
        return Err(rows[y].fault(x, message));
    }
    level.add_worm(&worm).map_err(|number| {
        let ((x, y), own, ahead) = (worm[number], name(number), name(number - 1));
        let message = format!("the worm is in pieces: segment {own} is not next to {ahead}");
        rows[y].fault(x, message)
    })?;
    Ok(level)
}

/// A piece hides its ground. With `{:#}`, the rows share one line.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let worm = self.worm();
        for y in 0..self.height {
            if y != 0 {
                f.write_char(if f.alternate() { ROW_END } else { '\n' })?;
            }
            for x in 0..self.width {
                let bits = self.get((x, y));
                let letter = match worm.iter().position(|&place| place == (x, y)) {
                    Some(number) => SEGMENTS.chars().nth(number).unwrap_or('+'),
                    None => LETTERS
                        .iter()
                        .find(|it| it.1 == bits)
                        .map_or('B', |it| it.0),
                };
                f.write_char(letter)?;
            }
        }
        Ok(())
    }
}
