//! The players' font, and text that it can show.

use bytecell_compiler::Compiled;

/// Eight rows from the top, the highest bit on the left.
pub type Glyph = [u8; 8];

/// The printable ASCII that reads most like `text`.
pub fn ascii(text: &str) -> String {
    let spaced: String = text
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    let plain = deunicode::deunicode_with_tofu(&spaced, "?");
    plain
        .replace(|c: char| c.is_ascii_control(), " ")
        .trim()
        .to_owned()
}

/// The same game, with all its texts in such ASCII.
pub fn in_ascii(compiled: &Compiled) -> Compiled {
    let mut compiled = compiled.clone();
    for text in &mut compiled.texts {
        *text = ascii(&String::from_utf8_lossy(text)).into();
    }
    compiled
}

/// The glyph of an ASCII character; blank if it is not printable.
pub(crate) fn glyph(character: u8) -> Glyph {
    let mut glyph = [0; 8];
    let mut lines = include_str!("font.txt").lines();
    if let Some(line) = lines.find(|line| line.as_bytes()[0] == character) {
        for (bits, row) in glyph.iter_mut().zip(line[2..].split(' ')) {
            *bits = row
                .bytes()
                .fold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'))
                << 1;
        }
    }
    glyph
}

/// The glyphs from the space to the tilde, and one blank more.
pub fn font() -> Vec<Glyph> {
    (b' '..=0x7f).map(glyph).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn every_printable_character_has_a_glyph_of_its_own() {
        assert_eq!((b' '..=b'~').map(glyph).collect::<BTreeSet<_>>().len(), 95);
    }

    #[test]
    fn accents_quotes_and_controls_become_readable() {
        assert_eq!(ascii("“Déjà\tvu” — Ærø\u{1b}"), "\"Deja vu\" -- AEro");
    }
}
