//! Pictures that a skin draws as text or names as PNG files.

use super::file::{Drawing, Table, Text};
use super::{Fault, Fetch, fault};
use crate::color::{C64, Rgb};
use crate::picture::Picture;
use crate::title;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Range;

const TRANSPARENT: char = '.';

/// `#rrggbb`, or the name of one of the C64's colours.
pub fn color(name: &Text) -> Result<Rgb, Fault> {
    let plain = name
        .get_ref()
        .to_lowercase()
        .replace(' ', "")
        .replace("gray", "grey");
    let digits = plain
        .strip_prefix('#')
        .filter(|it| it.len() == 6 && !it.starts_with('+'));
    let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let written = number.map(u32::to_be_bytes).map(|[_, rgb @ ..]| rgb);
    let named = C64
        .iter()
        .find(|(name, _)| *name == plain)
        .map(|&(_, rgb)| rgb);
    written.or(named).ok_or_else(|| {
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
    fetch: Fetch<'a>,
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
            (None, Some(name)) => read_png(self.fetch, name.get_ref())
                .or_else(|error| fault(name.span(), format!("cannot read {name}: {error}")))?,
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

fn read_png(fetch: Fetch<'_>, name: &str) -> Result<Picture, Box<dyn std::error::Error>> {
    let mut decoder = png::Decoder::new(Cursor::new(fetch(name)?));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let [width, height] = <[u32; 2]>::from(reader.info().size()).map(|side| side as usize);
    let [widest, tallest] = title::MAX_SIZE;
    if width > widest || height > tallest {
        return Err(format!("it is {width}x{height}, and the limit is {widest}x{tallest}").into());
    }
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut bytes)?;
    let pixels: Vec<&[u8]> = bytes.chunks(frame.color_type.samples()).collect();
    Ok(Picture::from_fn(width, height, |x, y| {
        match *pixels[y * width + x] {
            [grey, 128..=255] => Some([grey; 3]),
            [red, green, blue, 128..=255] => Some([red, green, blue]),
            _ => None,
        }
    }))
}
