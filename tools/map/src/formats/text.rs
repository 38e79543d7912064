//! A letter for each cell, in upper case where it is blocked.

use crate::map::terrain_of;
use crate::{Error, Map};
use bytecell_editor::{LETTERS, Square};
use std::fmt::{self, Write};
use std::str::FromStr;

impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lines = (1..).zip(text.trim_end().lines());
        let rows = lines.skip_while(|(_, line)| line.trim().is_empty());
        let (mut squares, mut width, mut height) = (Vec::new(), 0, 0);
        for (number, line) in rows {
            let (start, indent) = (
                squares.len(),
                line.chars().take_while(|c| c.is_whitespace()).count(),
            );
            for (column, letter) in (indent + 1..).zip(line.trim().chars()) {
                let terrain =
                    terrain_of(letter).ok_or_else(|| unknown(letter, [number, column]))?;
                squares.push(Square::new(terrain, letter.is_ascii_uppercase()));
            }
            let length = squares.len() - start;
            if height == 0 {
                width = length;
            } else if length != width {
                let message = format!("this row has {length} cells, but the first has {width}");
                return Err(Error::at(
                    &[number, indent + length.min(width) + 1],
                    message,
                ));
            }
            height += 1;
            Self::checked_size(width, height).map_err(|error| Error::at(&[number], error))?;
        }
        let mut map = Self::new(width, height)?;
        map.squares = squares;
        Ok(map)
    }
}

fn unknown(letter: char, place: [usize; 2]) -> Error {
    let letters = LETTERS.map(|it| char::from(it).to_string()).join(" ");
    Error::at(
        &place,
        format!(
            "unknown letter {letter:?}: a map has at most eight terrain types, written {letters}"
        ),
    )
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| {
            row.iter()
                .try_for_each(|square| f.write_char(square.letter().into()))?;
            f.write_char('\n')
        })
    }
}
