//! Hexagons and stones, worked out from their geometry.

type Rgb = [u8; 3];

pub const TABLE: Rgb = [0x24, 0x52, 0x6a];
pub const TEXT: Rgb = [0xff; 3];
const GOLD: Rgb = [0xff, 0xd8, 0x40];
const FAINT: Rgb = [0x9c, 0xb8, 0xc4];

/// A point from the middle of a hexagon that stands on a corner.
#[derive(Clone, Copy)]
struct Point {
    x: f32,
    y: f32,
    /// How many pixels inside the hexagon's outline it is.
    depth: f32,
}

impl Point {
    fn of_pixel(x: usize, y: usize, width: usize, height: usize) -> Self {
        let (right, bottom) = (width as f32 / 2.0, height as f32 / 2.0);
        let (x, y) = (x as f32 + 0.5 - right, y as f32 + 0.5 - bottom);
        let below_slope = bottom - bottom / 2.0 * x.abs() / right - y.abs();
        Self {
            x,
            y,
            depth: (right - x.abs()).min(0.87 * below_slope),
        }
    }

    fn radius(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

/// One of 24 steps from one colour to another.
fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let share = (share.clamp(0.0, 1.0) * 23.0).round() / 23.0;
    std::array::from_fn(|part| {
        (f32::from(from[part]) * (1.0 - share) + f32::from(to[part]) * share) as u8
    })
}

/// Bevelled wood, lit from the top left.
fn tile(at: Point) -> Rgb {
    let light = -(at.x + 1.5 * at.y) / 16.0;
    let share = match at.depth {
        ..0.9 => 0.0,
        ..2.0 => 0.62 + 0.38 * light,
        _ => 0.68 - 0.08 * light,
    };
    mix([0x58, 0x34, 0x14], [0xff, 0xcc, 0x80], share)
}

fn stone(at: Point, radius: f32, dark: Rgb, bright: Rgb, gloss: i32) -> Option<Rgb> {
    let from_light = Point {
        x: at.x + 0.35 * radius,
        y: at.y + 0.4 * radius,
        ..at
    }
    .radius();
    let shadow = Point {
        x: at.x - 1.0,
        y: at.y - 1.0,
        ..at
    };
    if at.radius() < radius {
        Some(mix(
            dark,
            bright,
            (1.1 - from_light / (1.6 * radius)).powi(gloss),
        ))
    } else {
        (shadow.radius() < radius).then_some([0x78, 0x50, 0x28])
    }
}

/// The pictures of `Layer`, each column by column, and their palette. Zero is transparent, and the
/// next four colours are those of pages.
pub fn layers(width: usize) -> (Vec<u8>, Vec<Rgb>) {
    let (height, radius) = (width + 2, 0.375 * width as f32);
    let pictures: [&dyn Fn(Point) -> Option<Rgb>; 7] = [
        &|_| Some([0xf0, 0xf0, 0xe8]),
        &|_| Some([0x08, 0x08, 0x10]),
        &|at| Some(tile(at)),
        &|at| stone(at, radius, [0x90, 0x94, 0xa0], [0xff; 3], 1),
        &|at| stone(at, radius, [0x08, 0x08, 0x10], [0xa0, 0xa8, 0xc0], 4),
        &|at| (at.radius() < 2.4).then_some([0xe8, 0x38, 0x30]),
        &|at| (at.depth < 2.3).then_some([0x20, 0xe0, 0x60]),
    ];
    let (mut pixels, mut palette) = (Vec::new(), vec![TABLE, TABLE, TEXT, GOLD, FAINT]);
    for picture in pictures {
        for index in 0..width * height {
            let at = Point::of_pixel(index / height, index % height, width, height);
            pixels.push(picture(at).filter(|_| at.depth >= 0.0).map_or(0, |colour| {
                if !palette.contains(&colour) {
                    palette.push(colour);
                }
                palette
                    .iter()
                    .rposition(|&known| known == colour)
                    .expect("it was added") as u8
            }));
        }
    }
    (pixels, palette)
}

/// For the C64, squares of four characters: an empty cell, a stone and a marked stone, each also
/// under the cursor. Then come single ones: an upright band and a level one.
pub fn glyphs() -> Vec<u8> {
    let is_cursor = |at: Point| at.depth < 2.0 || at.depth > 3.6;
    let pictures: [&dyn Fn(Point) -> bool; 6] = [
        &|at| at.depth < 1.3,
        &is_cursor,
        &|at| at.depth > 0.8,
        &is_cursor,
        &|at| at.depth > 0.8 && at.radius() > 2.0,
        &|at| is_cursor(at) && at.radius() > 2.0,
    ];
    let mut bytes = Vec::new();
    for picture in pictures {
        for (left, top) in [(0, 0), (8, 0), (0, 8), (8, 8)] {
            bytes.extend((top..top + 8).map(|y| {
                let points = (left..left + 8).map(|x| Point::of_pixel(x, y, 16, 16));
                points.fold(0, |bits, at| {
                    bits << 1 | u8::from(at.depth > 0.3 && picture(at))
                })
            }));
        }
    }
    bytes.extend([0x3c; 8]);
    bytes.extend([0, 0, 0xff, 0xff, 0xff, 0xff, 0, 0]);
    bytes
}
