//! The players' font, and text that it can show.

use bytecell_compiler::Compiled;

/// Eight rows from the top, the highest bit on the left.
pub type Glyph = [u8; 8];

/// The font has it after the tilde.
const POUND: &str = "\x7f";

/// The printable ASCII that reads most like `text`.
pub fn ascii(text: &str) -> String {
    let spaced: String = text
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    let plain = deunicode::deunicode_with_tofu(&spaced.replace('£', "GBP"), "?");
    plain
        .replace(|c: char| c.is_ascii_control(), " ")
        .trim()
        .to_owned()
}

/// The same for the players' own font, which also has a pound sign, as the C64's keyboard does.
pub fn in_font(text: &str) -> String {
    // Between bars, each part keeps the spaces at its ends.
    let part = |part| {
        let barred = ascii(&format!("|{part}|"));
        barred[1..barred.len() - 1].to_owned()
    };
    let parts: Vec<_> = text.split('£').map(part).collect();
    parts.join(POUND).trim().to_owned()
}

/// The same game, with all its texts spelt by [`ascii`] or [`in_font`].
pub fn respelt(compiled: &Compiled, spell: fn(&str) -> String) -> Compiled {
    let mut compiled = compiled.clone();
    for text in &mut compiled.texts {
        *text = spell(&String::from_utf8_lossy(text)).into();
    }
    compiled
}

/// The glyph of an ASCII character; blank if it is not printable.
pub(crate) fn glyph(character: u8) -> Glyph {
    let mut glyph = [0; 8];
    let mut lines = include_str!("font.txt").lines();
    let name = match char::from(character) {
        '\x7f' => '£',
        other => other,
    };
    if let Some(rows) = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')) {
        for (bits, row) in glyph.iter_mut().zip(rows.split(' ')) {
            *bits = row
                .bytes()
                .fold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'))
                << 1;
        }
    }
    glyph
}

/// The glyphs from the space to the tilde, and the pound sign.
pub fn font() -> Vec<Glyph> {
    (b' '..=0x7f).map(glyph).collect()
}

/// The glyphs of printable ASCII and the pound sign. The default is the players' own.
#[derive(Clone, Debug)]
pub struct Font(Vec<Glyph>);

impl Font {
    /// A character that gets no glyph keeps its usual one.
    pub(crate) fn from_fn(own: impl Fn(u8) -> Option<Glyph>) -> Self {
        let glyphs = (b' '..=0x7f).map(|it| own(it).unwrap_or_else(|| glyph(it)));
        Self(glyphs.collect())
    }

    /// In the order of [`font`].
    pub(crate) fn glyphs(&self) -> &[Glyph] {
        &self.0
    }

    /// Blank if the character is not printable.
    pub(crate) fn glyph(&self, character: u8) -> Glyph {
        let index = usize::from(character.wrapping_sub(b' '));
        self.0.get(index).copied().unwrap_or_default()
    }
}

impl Default for Font {
    fn default() -> Self {
        Self(font())
    }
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

    #[test]
    fn a_pound_sign_shows_where_the_font_has_one() {
        assert_eq!(in_font(" £5 é £ \x7f|"), "\x7f5 e \x7f  |");
        assert_eq!(ascii("£5"), "GBP5");
        assert_ne!(glyph(0x7f), glyph(b' '));
    }
}
