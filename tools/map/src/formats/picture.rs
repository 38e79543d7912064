//! A map as a PNG: a square for each cell, darker where it is blocked.

use crate::map::TERRAINS;
use crate::{Error, Map};
use bytecell_editor::Square;

const MAX_CELL_PIXELS: usize = 16;
/// Larger maps get smaller squares, down to one pixel.
const WANTED_SIDE: usize = 2048;

pub fn write(map: &Map) -> Result<Vec<u8>, Error> {
    let (width, height) = (
        usize::from(map.size().width),
        usize::from(map.size().height),
    );
    let scale = (WANTED_SIDE / width.max(height)).clamp(1, MAX_CELL_PIXELS);
    let index = |square: &Square| 2 * square.terrain() + u8::from(square.is_blocked());
    let mut pixels = Vec::new();
    for row in map.rows() {
        let line: Vec<_> = row
            .iter()
            .flat_map(|square| std::iter::repeat_n(index(square), scale))
            .collect();
        pixels.extend(line.repeat(scale));
    }
    let palette: Vec<_> = TERRAINS
        .into_iter()
        .flat_map(|(_, colour)| [colour, colour.map(|part| part / 2)])
        .flatten()
        .collect();

    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, (width * scale) as u32, (height * scale) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer
        .write_image_data(&pixels)
        .and_then(|()| writer.finish())
        .map_err(Error::new)?;
    Ok(bytes)
}
