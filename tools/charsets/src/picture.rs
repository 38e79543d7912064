//! A picture of a plan.

use crate::Plan;
use bytecell::charset::Glyph;

const WIDTH: usize = 256 * 8;
/// A row of characters, and a gap.
const ROW: usize = 10;
/// Index 0 is the empty slots, and the colours of the segments follow.
const INK: u8 = 255;

impl Plan {
    /// A PNG file with a row for each room and a column for each slot. Each
    /// segment's characters lie on a colour of its own.
    pub fn picture(&self, glyphs: &[Glyph]) -> Vec<u8> {
        let height = ROW * self.rooms.len().max(1);
        let mut pixels = vec![0; WIDTH * height];
        for (room, row) in self.rooms.iter().zip(pixels.chunks_mut(WIDTH * ROW)) {
            for &index in room {
                let (segment, paper) = (&self.segments[index], 1 + (index % 254) as u8);
                for (slot, &id) in (segment.at..).zip(&segment.chars) {
                    for (x, y) in (0..64).map(|at| (at % 8, at / 8)) {
                        let is_ink = glyphs[id][y] << x >= 0x80;
                        row[(1 + y) * WIDTH + 8 * slot + x] = if is_ink { INK } else { paper };
                    }
                }
            }
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette((0..=u8::MAX).flat_map(colour).collect::<Vec<_>>());
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&pixels));
        written.expect("the pixels suit the header, and memory takes any write");
        file
    }
}

fn colour(index: u8) -> [u8; 3] {
    match index {
        0 => [0x28; 3],
        INK => [0; 3],
        // Steps of the golden angle keep neighbours' hues apart.
        _ => [0.0, 2.1, 4.2]
            .map(|phase| (180.0 + 70.0 * (2.4 * f32::from(index) + phase).cos()) as u8),
    }
}
