//! What cells look like, and what cues sound like.

use crate::format::Section;
use crate::{Cartridge, Cue, Look, Object, Sprite};
use embedded_graphics::pixelcolor::raw::RawData;
use embedded_graphics::pixelcolor::{PixelColor, Rgb888, RgbColor};

pub const SIDE: usize = Sprite::SIZE as usize;

/// A stretch of a sound, whose pitch slides evenly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Beep {
    /// The pitch at its start; zero for a rest.
    pub hertz: u16,
    /// How much higher it is at its end.
    pub change: i16,
    /// How long it lasts.
    pub milliseconds: u8,
}

/// Rows of pixels, each `None` where it is transparent.
pub type Tile<C> = [[Option<C>; SIDE]; SIDE];

/// Five rows of five pixels: red, green and blue, or `None` where transparent.
pub type Picture = Tile<[u8; 3]>;

/// A game's pictures and sounds. Things are numbered in the order they are drawn.
pub trait Art {
    /// How to find each thing in a cell. A monochrome display leaves the first dark.
    fn things(&self) -> impl Iterator<Item = Object>;

    /// A thing's picture.
    fn picture(&self, thing: u16) -> Picture;

    /// For a thing that moves, a number that all its forms share; otherwise zero.
    fn figure(&self, thing: u16) -> u8;

    /// A step of a cue's sound, from 0; `None` once it is over.
    fn beep(&self, cue: Cue, step: u8) -> Option<Beep>;
}

impl Art for Cartridge<'_> {
    fn things(&self) -> impl Iterator<Item = Object> {
        self.objects()
    }

    fn picture(&self, thing: u16) -> Picture {
        let sprite = self.sprite(thing);
        core::array::from_fn(|y| core::array::from_fn(|x| sprite?.pixel(x as u8, y as u8)))
    }

    fn figure(&self, thing: u16) -> u8 {
        self.section(Section::Figures)
            .get(usize::from(thing))
            .copied()
            .unwrap_or(0)
    }

    fn beep(&self, cue: Cue, step: u8) -> Option<Beep> {
        let (beeps, _) = self.section(Section::Beeps).as_chunks::<6>();
        let mut own = beeps.iter().filter(|beep| beep[0] == cue.0);
        let &[
            _,
            hertz_low,
            hertz_high,
            slide_low,
            slide_high,
            milliseconds,
        ] = own.nth(step.into())?;
        Some(Beep {
            hertz: u16::from_le_bytes([hertz_low, hertz_high]),
            change: i16::from_le_bytes([slide_low, slide_high]),
            milliseconds,
        })
    }
}

/// Each cue gets a chirp of its own.
impl Art for &[Look] {
    fn things(&self) -> impl Iterator<Item = Object> {
        self.iter().map(|look| look.object)
    }

    fn picture(&self, thing: u16) -> Picture {
        let look = self.get(usize::from(thing));
        core::array::from_fn(|y| core::array::from_fn(|x| look?.pixel(x as u8, y as u8)))
    }

    fn figure(&self, thing: u16) -> u8 {
        let moves = self.get(usize::from(thing)).is_some_and(|look| look.moves);
        if moves { thing as u8 | 0x80 } else { 0 }
    }

    fn beep(&self, cue: Cue, step: u8) -> Option<Beep> {
        let (hertz, change, steps) = match cue {
            Cue::END_LEVEL | Cue::END_GAME => (523 + 131 * u16::from(step), 0, 5),
            Cue::UNDO | Cue::RESTART => (600, -300, 1),
            Cue(sfx) if cue.is_sfx() => (220 + 110 * u16::from(sfx), 110, 1),
            _ => return None,
        };
        (step < steps).then_some(Beep {
            hertz,
            change,
            milliseconds: 70,
        })
    }
}

#[derive(Clone, Copy)]
pub enum Part {
    Whole,
    /// All but the top figure.
    Ground,
    Figure,
}

fn things_in(art: &impl Art, cell: &[u8]) -> impl Iterator<Item = u16> {
    let is_there = |object: Object| {
        let plane = cell.get(usize::from(object.field.plane));
        plane.copied().unwrap_or(0) & object.field.mask == object.value
    };
    (0..=u16::MAX)
        .zip(art.things())
        .filter_map(move |(thing, object)| is_there(object).then_some(thing))
}

/// The highest thing in a cell that moves, and its figure.
pub fn top_figure(art: &impl Art, cell: &[u8]) -> Option<(u16, u8)> {
    things_in(art, cell)
        .map(|thing| (thing, art.figure(thing)))
        .filter(|&(_, figure)| figure != 0)
        .last()
}

pub fn is_monochrome<C: PixelColor>() -> bool {
    C::Raw::BITS_PER_PIXEL == 1
}

pub fn paint<C: PixelColor + From<Rgb888>>(art: &impl Art, cell: &[u8], part: Part) -> Tile<C> {
    let figure = top_figure(art, cell).map(|(thing, _)| thing);
    let mut tile = [[None; SIDE]; SIDE];
    for thing in things_in(art, cell) {
        let is_wanted = match part {
            Part::Whole => true,
            Part::Ground => Some(thing) != figure,
            Part::Figure => Some(thing) == figure,
        };
        if !is_wanted || is_monochrome::<C>() && thing == 0 {
            continue;
        }
        let picture = art.picture(thing);
        let lit_from = is_monochrome::<C>().then(|| threshold(&picture));
        for (pixel, colour) in tile
            .as_flattened_mut()
            .iter_mut()
            .zip(picture.as_flattened())
        {
            let Some([red, green, blue]) = *colour else {
                continue;
            };
            *pixel = Some(C::from(match lit_from {
                Some(least) if brightness([red, green, blue]) >= least => Rgb888::WHITE,
                Some(_) => Rgb888::BLACK,
                None => Rgb888::new(red, green, blue),
            }));
        }
    }
    tile
}

/// One threshold for a whole game would lose every dark thing, so each picture
/// has its own. A picture with holes shows as its outline, however it is shaded.
fn threshold(picture: &Picture) -> u32 {
    let pixels = picture.as_flattened();
    if pixels.contains(&None) {
        return 0;
    }
    pixels
        .iter()
        .flatten()
        .copied()
        .map(brightness)
        .sum::<u32>()
        / (SIDE * SIDE) as u32
}

fn brightness([red, green, blue]: [u8; 3]) -> u32 {
    3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)
}
