//! Lines of text: building one, and wrapping many.

/// The longest line that the shell puts together itself.
const CAPACITY: u8 = 40;

/// A short line. What does not fit is dropped.
#[derive(Debug)]
pub struct Line {
    bytes: [u8; CAPACITY as usize],
    len: u8,
}

impl Line {
    pub const fn new() -> Self {
        Self {
            bytes: [0; CAPACITY as usize],
            len: 0,
        }
    }

    #[inline(never)]
    pub fn push(&mut self, byte: u8) {
        if self.len < CAPACITY {
            self.bytes[usize::from(self.len)] = byte;
            self.len += 1;
        }
    }

    #[inline(never)]
    pub fn extend(&mut self, text: &[u8]) {
        for &byte in text {
            self.push(byte);
        }
    }

    /// Adds `text` only if the line is then no longer than `width`.
    pub fn try_extend(&mut self, text: &[u8], width: u8) -> bool {
        let fits = text.len() <= usize::from(width.min(CAPACITY).saturating_sub(self.len));
        if fits {
            self.extend(text);
        }
        fits
    }

    #[inline(never)]
    pub fn number(&mut self, number: u16) {
        const POWERS: [u16; 5] = [1, 10, 100, 1_000, 10_000];
        let mut rest = number;
        for place in (0..POWERS.len() as u8).rev() {
            // Subtracting spares a small program its only division.
            let (power, mut digit) = (POWERS[usize::from(place)], b'0');
            while rest >= power {
                (rest, digit) = (rest - power, digit + 1);
            }
            if rest != number || place == 0 {
                self.push(digit);
            }
        }
    }

    /// The line so far, up to `width` characters; the next push begins another.
    #[inline(never)]
    pub fn take(&mut self, width: u8) -> &[u8] {
        let len = core::mem::take(&mut self.len);
        &self.bytes[..usize::from(len.min(width).min(CAPACITY))]
    }
}

/// Takes from `text` as many words as fit in `width`, or as much of one.
#[inline(always)]
pub fn take_line<'a>(text: &mut &'a [u8], width: u8) -> &'a [u8] {
    let length = line_length(text, width).into();
    let (line, mut rest) = text.split_at_checked(length).unwrap_or_default();
    while let [b' ', after @ ..] = rest {
        rest = after;
    }
    *text = rest;
    line
}

#[inline(never)]
fn line_length(text: &[u8], width: u8) -> u8 {
    if text.len() <= usize::from(width) {
        return text.len() as u8;
    }
    let mut end = width;
    while end != 0 && text.get(usize::from(end)) != Some(&b' ') {
        end -= 1;
    }
    if end == 0 { width.max(1) } else { end }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_inside_those_too_long() {
        let mut text = &b"one two  three abcdefghi"[..];
        for line in ["one two", "three", "abcdefg", "hi"] {
            assert_eq!(take_line(&mut text, 7), line.as_bytes());
        }
        assert!(text.is_empty());
    }

    #[test]
    fn numbers_have_no_leading_zeros() {
        let mut line = Line::new();
        for number in [0, 7, 105, u16::MAX] {
            line.number(number);
            line.push(b' ');
        }
        assert_eq!(line.take(40), b"0 7 105 65535 ");
    }
}
