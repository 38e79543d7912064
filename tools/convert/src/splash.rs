//! A picture that fills the C64's screen, from a Koala or a PNG file.

use crate::c64::{Lab, PALETTE};
use crate::color::{C64, Rgb, cheapest};
use crate::picture::Picture;
use crate::shot::SCREEN;
use std::collections::HashMap;

const COLUMNS: usize = 40;
const CELLS: usize = 1000;
/// A bitmap, a screen, colour RAM and the background.
const KOALA_BYTES: usize = 10 * CELLS + 1;
/// Some painters pad the file to the end of its last block.
const KOALA_PADDING: usize = 254;
/// A cell's rarer colours are not worth trying.
const CONSIDERED: usize = 6;

/// The C64's colours as Pepto measured them, in which many painting programs save.
#[rustfmt::skip]
const PEPTO: [u32; 16] = [
    0x000000, 0xffffff, 0x68372b, 0x70a4b2, 0x6f3d86, 0x588d43, 0x352879, 0xb8c76f,
    0x6f4f25, 0x433900, 0x9a6759, 0x444444, 0x6c6c6c, 0x9ad284, 0x6c5eb5, 0x959595,
];

/// A bitmap as the VIC-II reads it.
#[derive(Clone, Debug, Default)]
pub struct Splash {
    /// Eight bytes for each cell.
    pub bitmap: Vec<u8>,
    /// Two colours for each cell.
    pub screen: Vec<u8>,
    /// A third for each; none if the bitmap is hires.
    pub inks: Vec<u8>,
    /// The colour that all cells of a multicolour bitmap share.
    pub background: u8,
    /// How many cells had to give up a colour.
    pub(crate) crowded_cells: usize,
}

/// The C64's colour for each pixel of a cell.
type Cell = [u8; 64];

impl Splash {
    pub(crate) fn read(file: &[u8]) -> Result<Self, String> {
        if file.starts_with(b"\x89PNG") {
            return Self::of_picture(&Picture::from_png(file, SCREEN.map(|side| 4 * side))?);
        }
        let koala = match file.len().checked_sub(KOALA_BYTES) {
            Some(0) => file,
            Some(2..KOALA_PADDING)
                if !file.starts_with(b"GIF8") && !file.starts_with(b"\xff\xd8") =>
            {
                &file[2..]
            }
            _ => {
                return Err(format!(
                    "it has {} bytes, and is neither a PNG file nor an unpacked Koala file of 10003",
                    file.len()
                ));
            }
        };
        let (bitmap, colors) = koala.split_at(8 * CELLS);
        Ok(Self {
            bitmap: bitmap.to_vec(),
            screen: colors[..CELLS].to_vec(),
            inks: colors[CELLS..2 * CELLS].iter().map(|it| it & 15).collect(),
            background: colors[2 * CELLS] & 15,
            crowded_cells: 0,
        })
    }

    /// In hires or in multicolour, whichever is nearer.
    fn of_picture(picture: &Picture) -> Result<Self, String> {
        let (width, height) = (picture.width(), picture.height());
        let scale = height / SCREEN[1];
        if [width, height] != SCREEN.map(|side| side * scale) && [width, height] != [160, 200] {
            return Err(format!(
                "it is {width}x{height}, and a whole screen is 320x200, a multiple of that, or 160x200"
            ));
        }
        let (picture, mut numbers) = (picture.stretched(SCREEN), HashMap::new());
        let mut cell = |index: usize| -> Cell {
            std::array::from_fn(|at| {
                let (x, y) = (index % COLUMNS * 8 + at % 8, index / COLUMNS * 8 + at / 8);
                let rgb = picture.at(x, y).unwrap_or_default();
                *numbers.entry(rgb).or_insert_with(|| number(rgb))
            })
        };
        let cells: Vec<Cell> = (0..CELLS).map(&mut cell).collect();
        let shades = PALETTE.map(Lab::of);
        let apart = shades.map(|one| shades.map(|other| one.distance(other)));
        let papers = (0..16).filter(|paper| cells.as_flattened().contains(paper));
        let tries = [None].into_iter().chain(papers.map(Some));
        let tries = tries.map(|paper| Self::of_cells(&cells, paper, &apart));
        Ok(cheapest(tries, |it| it.1).unwrap_or_default().0)
    }

    /// With a `paper` it is multicolour. Also gives the error.
    fn of_cells(cells: &[Cell], paper: Option<u8>, apart: &[[f32; 16]; 16]) -> (Self, f32) {
        let (mut splash, mut total) = (Self::default(), 0.0);
        let step = 1 + usize::from(paper.is_some());
        for cell in cells {
            // The best of the colours on offer for a pixel, or for a pair of them.
            let place = |dots: &[u8], offer: &[u8]| {
                let error = |color: u8| -> f32 {
                    let errors = &apart[usize::from(color)];
                    dots.iter().map(|&dot| errors[usize::from(dot)]).sum()
                };
                let errors = offer.iter().copied().map(error).zip(0u8..);
                cheapest(errors, |it| it.0).unwrap_or_default()
            };
            let error = |offer: &[u8]| cell.chunks(step).map(|it| place(it, offer).0).sum::<f32>();
            let offer = cheapest(offers(cell, paper), |it| error(it)).unwrap_or_default();
            let row = |row: &[u8]| {
                let places = row.chunks(step).map(|dots| place(dots, &offer).1);
                places.fold(0, |bits, place| bits << step | place)
            };
            splash.bitmap.extend(cell.chunks(8).map(row));
            splash.screen.push(offer[1] << 4 | offer[2 * (step - 1)]);
            splash.inks.extend(offer.get(3));
            splash.crowded_cells += usize::from(error(&offer) != 0.0);
            total += error(&offer);
        }
        splash.background = paper.unwrap_or(0);
        // Pixels two wide blur an edge, which shows less than a block of the wrong colour.
        (splash, total / step as f32)
    }

    /// Whether its pixels are two wide.
    pub fn is_multicolor(&self) -> bool {
        !self.inks.is_empty()
    }

    /// The colour of most of the picture's rim.
    pub fn border(&self) -> u8 {
        let [width, height] = SCREEN;
        let rows = (0..width).flat_map(|x| [[x, 0], [x, height - 1]]);
        let columns = (0..height).flat_map(|y| [[0, y], [width - 1, y]]);
        let rim: Vec<u8> = rows.chain(columns).map(|[x, y]| self.at(x, y)).collect();
        let count = |color: &u8| rim.iter().filter(|&it| it == color).count();
        (0..16).max_by_key(count).unwrap_or(0)
    }

    fn at(&self, x: usize, y: usize) -> u8 {
        let cell = y / 8 * COLUMNS + x / 8;
        let (row, pair) = (self.bitmap[8 * cell + y % 8], self.screen[cell]);
        match self.inks.get(cell) {
            Some(&ink) => {
                [self.background, pair >> 4, pair & 15, ink][usize::from(row >> (6 - (x & 6)) & 3)]
            }
            None => [pair & 15, pair >> 4][usize::from(row >> (7 - x % 8) & 1)],
        }
    }

    pub(crate) fn picture(&self) -> Picture {
        Picture::from_fn(SCREEN[0], SCREEN[1], |x, y| {
            Some(PALETTE[usize::from(self.at(x, y))])
        })
    }
}

fn number(rgb: Rgb) -> u8 {
    let is_exactly =
        |&number: &usize| C64[number].1 == rgb || PEPTO[number].to_be_bytes()[1..] == rgb;
    let shade = Lab::of(rgb);
    let nearest = || cheapest(0..16, |&number| shade.distance(Lab::of(PALETTE[number])));
    (0..16).find(is_exactly).or_else(nearest).unwrap_or(0) as u8
}

/// The sets of colours that a cell might have, in the order of its bits' values.
fn offers(cell: &Cell, paper: Option<u8>) -> impl Iterator<Item = Vec<u8>> {
    let wanted = if paper.is_some() { 3 } else { 2 };
    let count = |color: u8| cell.iter().filter(|&&dot| dot == color).count();
    let mut own: Vec<u8> = (0..16)
        .filter(|&color| Some(color) != paper && count(color) != 0)
        .collect();
    own.sort_by_cached_key(|&color| std::cmp::Reverse(count(color)));
    own.truncate(CONSIDERED);
    // One order throughout packs better.
    own.sort_unstable();
    let size = wanted.min(own.len());
    let sets = (0..1u32 << own.len()).filter(move |set| set.count_ones() as usize == size);
    sets.map(move |set| {
        let chosen = (0..own.len()).filter(|index| set >> index & 1 == 1);
        let colors = chosen.map(|index| own[index]).chain([0; 3]).take(wanted);
        paper.into_iter().chain(colors).collect()
    })
}
