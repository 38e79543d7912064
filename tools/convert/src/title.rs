//! The title picture of a game whose skin has none: its name, large, over a row
//! of its objects.

use crate::cast::Cast;
use crate::color::{Rgb, Shade};
use crate::picture::Picture;
use crate::text::Glyph;
use bytecell_formats::TITLE_ROWS;

/// The largest title picture.
pub const MAX_SIZE: [usize; 2] = [320, 8 * TITLE_ROWS as usize];
const LETTER: usize = 16;
/// Letters left free across the screen, if the name allows.
const MARGIN: usize = 2;
const MAX_LINES: usize = 3;
const MAX_OBJECTS: usize = 7;

/// Empty if the name is too long for large letters.
pub fn picture(name: &str, cast: &Cast) -> Picture {
    picture_within(name, cast, MAX_SIZE[0], MAX_LINES)
}

/// The same, in at most so many pixels across and so many lines.
pub fn picture_within(name: &str, cast: &Cast, widest: usize, most_lines: usize) -> Picture {
    let mut lines = wrap(name, widest / LETTER - MARGIN);
    if lines.len() > most_lines {
        lines = wrap(name, widest / LETTER);
    }
    let longest = lines.iter().map(String::len).max().unwrap_or(0);
    if lines.len() > most_lines || longest * LETTER > widest {
        return Picture::default();
    }
    let parade = parade(cast);
    let width = (longest * LETTER).max(parade.len() * 2 * LETTER);
    let line_height = LETTER + 8;
    let parade_top = lines.len() * line_height;
    let mut picture = Picture::from_fn(width, parade_top + LETTER, |_, _| None);
    for (row, line) in lines.iter().enumerate() {
        let left = (width - line.len() * LETTER) / 2;
        for (column, character) in line.bytes().enumerate() {
            let letter = large_letter(cast.font.glyph(character), cast.colors.accent);
            picture.draw(left + column * LETTER, row * line_height, &letter);
        }
    }
    let left = (width - parade.len() * 2 * LETTER + LETTER) / 2;
    for (index, &id) in parade.iter().enumerate() {
        picture.draw(
            left + index * 2 * LETTER,
            parade_top,
            &cast.picture(id, LETTER),
        );
    }
    picture
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Doubles a glyph, filling in its stair steps.
fn large_letter(glyph: Glyph, color: Rgb) -> Picture {
    let dot = |x: usize, y: usize| x < 8 && y < 8 && glyph[y] & 0x80 >> x != 0;
    Picture::from_fn(LETTER, LETTER, |x, y| {
        let towards = |at: usize| (at / 2 + 2 * (at % 2)).wrapping_sub(1);
        let (near_x, near_y, x, y) = (towards(x), towards(y), x / 2, y / 2);
        let step = dot(near_x, y) && dot(x, near_y) && !dot(near_x, near_y);
        (dot(x, y) || step).then_some(color)
    })
}

/// Objects that play a part, differ in shape or colour and show against the page.
fn parade(cast: &Cast) -> Vec<usize> {
    let page = Shade::of(cast.colors.background);
    let shows = |&id: &usize| {
        let pixels = cast.pieces[id].picture.pixels();
        let clear = pixels
            .iter()
            .flatten()
            .filter(|&&rgb| Shade::of(rgb).distance(page) > 0.25);
        let seen = cast
            .stacks
            .iter()
            .any(|(stack, count)| *count > 0 && stack.contains(&id));
        cast.pieces[id].role.is_some() && seen && clear.count() * 4 >= pixels.len()
    };
    let mut ids: Vec<usize> = (0..cast.pieces.len()).filter(shows).collect();
    ids.sort_by_key(|&id| {
        let piece = &cast.pieces[id];
        (piece.figure == 0, piece.figure, piece.picture.is_opaque())
    });
    let mut palettes = std::collections::HashSet::new();
    ids.retain(|&id| {
        let colors = cast.pieces[id].picture.pixels().iter().flatten();
        palettes.insert(colors.collect::<std::collections::BTreeSet<_>>())
    });
    ids.truncate(MAX_OBJECTS);
    ids
}
