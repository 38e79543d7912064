//! Pictures that a skin draws as text or names as PNG files.

use super::fault::{Fault, Fetch, fault, open};
use super::file::{Drawing, Table, Text};
use crate::color::{C64, Rgb};
use crate::picture::Picture;
use crate::shot::SCREEN;
use std::collections::BTreeMap;
use std::ops::Range;

const TRANSPARENT: char = '.';

/// A colour's name without the ways in which it may be spelt.
pub fn plain_name(name: &Text) -> String {
    let lower = name.get_ref().to_lowercase();
    lower.replace(' ', "").replace("gray", "grey")
}

pub fn hex_color(text: &str) -> Option<Rgb> {
    let digits = text.strip_prefix('#');
    let digits = digits.filter(|it| it.len() == 6 && !it.starts_with('+'))?;
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(rgb)
}

/// `#rrggbb`, or the name of one of the C64's colours.
pub fn color(name: &Text) -> Result<Rgb, Fault> {
    let plain = plain_name(name);
    let named = C64
        .iter()
        .find(|(name, _)| *name == plain)
        .map(|&(_, rgb)| rgb);
    hex_color(&plain).or(named).ok_or_else(|| {
        let names = C64.map(|(name, _)| name).join(", ");
        Fault(
            name.span().start,
            format!("`{name}` is not #rrggbb or one of {names}"),
        )
    })
}

/// The words of a string, each with its place in the file.
pub fn words<'a>(
    source: &'a str,
    string: &'a Text,
) -> impl Iterator<Item = (&'a str, Range<usize>)> {
    let mut rest = string.span();
    string.get_ref().split_whitespace().map(move |word| {
        // A word written with escapes is not found, and takes the place of the last.
        rest.start += source[rest.clone()]
            .find(word)
            .map_or(0, |at| at + word.len());
        (word, rest.clone())
    })
}

pub struct ArtReader<'a> {
    pub source: &'a str,
    pub fetch: Fetch<'a>,
    palette: BTreeMap<char, Rgb>,
}

impl<'a> ArtReader<'a> {
    pub fn new(source: &'a str, fetch: Fetch<'a>, palette: &Table<Text>) -> Result<Self, Fault> {
        let entry = |(key, name): (&Text, &Text)| match key.get_ref().parse::<char>() {
            Ok(letter) if letter != TRANSPARENT && !letter.is_whitespace() => {
                Ok((letter, color(name)?))
            }
            _ => fault(
                key.span(),
                "a palette key is one character, other than a dot or a space",
            ),
        };
        Ok(Self {
            source,
            fetch,
            palette: palette.iter().map(entry).collect::<Result<_, _>>()?,
        })
    }

    pub fn picture(&self, drawing: &Drawing) -> Result<Option<Picture>, Fault> {
        let picture = match (&drawing.art, &drawing.png) {
            (Some(_), Some(png)) => {
                return fault(png.span(), "give either `art` or `png`, not both");
            }
            (Some(art), None) => self.text(art)?,
            (None, Some(name)) => open(self.fetch, name, |it| Picture::from_png(it, SCREEN))?,
            (None, None) => return Ok(None),
        };
        let scale = match &drawing.scale {
            Some(scale) if !(1..=8).contains(scale.get_ref()) => {
                return fault(scale.span(), "`scale` is from 1 to 8");
            }
            scale => scale.as_ref().map_or(1, |scale| *scale.get_ref()),
        };
        let (width, height) = (picture.width() * scale, picture.height() * scale);
        Ok(Some(Picture::from_fn(width, height, |x, y| {
            picture.at(x / scale, y / scale)
        })))
    }

    pub fn text(&self, art: &Text) -> Result<Picture, Fault> {
        let mut rows: Vec<Vec<Option<Rgb>>> = Vec::new();
        for (row, here) in words(self.source, art) {
            let pixel = |letter| match self.palette.get(&letter) {
                None if letter != TRANSPARENT => {
                    fault(here.clone(), format!("`{letter}` is not in [palette]"))
                }
                color => Ok(color.copied()),
            };
            let pixels = row.chars().map(pixel).collect::<Result<Vec<_>, _>>()?;
            if let Some(first) = rows.first().filter(|first| first.len() != pixels.len()) {
                return fault(
                    here,
                    format!(
                        "this row has {} pixels, and the first has {}",
                        pixels.len(),
                        first.len()
                    ),
                );
            }
            rows.push(pixels);
        }
        Ok(Picture::from_fn(
            rows.first().map_or(0, Vec::len),
            rows.len(),
            |x, y| rows[y][x],
        ))
    }
}
