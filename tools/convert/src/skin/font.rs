//! A font from a PNG file, or from a C64's character set.

use super::fault::{Fault, Fetch, fault, open};
use super::file;
use crate::picture::Picture;
use crate::text::{Font, Glyph};
use toml::Spanned;

/// From the space to the underscore.
const FEWEST: usize = 64;
/// A picture with this many begins at code zero, not at the space.
const WHOLE_ASCII: usize = 128;

pub fn read(font: &Spanned<file::Font>, fetch: Fetch<'_>) -> Result<Font, Fault> {
    let keys = font.get_ref();
    match (&keys.png, &keys.charset) {
        (Some(name), None) => open(fetch, name, from_png),
        (None, Some(name)) => open(fetch, name, |bytes| from_charset(bytes, keys.lowercase)),
        _ => fault(font.span(), "a font has either `png` or `charset`"),
    }
}

fn from_png(bytes: &[u8]) -> Result<Font, String> {
    let picture = Picture::from_png(bytes, [2048; 2])?;
    let (width, height) = (picture.width(), picture.height());
    let count = width * height / 64;
    if width % 8 != 0 || height % 8 != 0 || !(FEWEST..=256).contains(&count) {
        return Err(format!(
            "it is {width}x{height}, and a font is {FEWEST} to 256 cells of 8x8 pixels, such as 128x48"
        ));
    }
    let space = if count >= WHOLE_ASCII { 32 } else { 0 };
    let pixel =
        |cell: usize, x, y| picture.at(cell % (width / 8) * 8 + x, cell / (width / 8) * 8 + y);
    let paper = pixel(space, 0, 0);
    let glyph = |cell: usize| -> Glyph {
        std::array::from_fn(|y| {
            (0..8).fold(0, |bits, x| {
                bits << 1 | u8::from(pixel(cell, x, y) != paper)
            })
        })
    };
    if glyph(space) != [0; 8] {
        return Err(format!(
            "its cell {} is not blank, and must be the space: the cells are in the order of ASCII",
            space + 1
        ));
    }
    let cell = |character: u8| Some(space + usize::from(character - b' ')).filter(|&it| it < count);
    checked(|character| cell(character).map(glyph))
}

/// The characters are in the order of the C64's screen codes.
fn from_charset(bytes: &[u8], has_lowercase: bool) -> Result<Font, String> {
    if bytes.starts_with(b"\x89PNG") {
        return Err("it is a PNG file; name it with `png`".into());
    }
    // Two odd bytes are a load address.
    let odd = bytes.len() % 8;
    let glyphs: &[Glyph] = bytes[odd..].as_chunks().0;
    let fewest = if has_lowercase { 91 } else { 59 };
    if odd & !2 != 0 || !(fewest..=512).contains(&glyphs.len()) {
        return Err(format!(
            "it has {} bytes, and a character set is {fewest} to 512 characters of 8 bytes, with or without a load address",
            bytes.len()
        ));
    }
    if glyphs[usize::from(b' ')] != [0; 8] {
        return Err("its character 32 is not blank, and must be the space".into());
    }
    checked(|character| {
        let code = match character {
            b' '..=b'?' => character,
            b'A'..=b'Z' if has_lowercase => character,
            b'a'..=b'z' | b'@'..=b'[' | b']' => character & 0x1f,
            // The pound sign.
            0x7f => 0x1c,
            _ => return None,
        };
        glyphs.get(usize::from(code)).copied()
    })
}

fn checked(glyph: impl Fn(u8) -> Option<Glyph>) -> Result<Font, String> {
    let drawn = |character| glyph(character).filter(|it| *it != [0; 8]);
    if !(b'A'..=b'z').any(|it| it.is_ascii_alphabetic() && drawn(it).is_some()) {
        return Err("it has no letters".into());
    }
    Ok(Font::from_fn(|character| {
        drawn(character)
            .or_else(|| drawn(character.to_ascii_uppercase()))
            .or_else(|| drawn(character.to_ascii_lowercase()))
    }))
}
