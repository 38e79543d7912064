//! A board of pictures that are blitted over one another: rims, tiles, stones, marks and the cursor.

use bytecell::shell::Pair;
use bytecell_hex::{Colour, Face, Painter, Pointer, SIDE};

// The palette's colours of the table, and of strong and faint text.
const TABLE: u8 = 1;
const STRONG: u8 = 3;
const FAINT: u8 = 4;

/// A screen of a machine `M`.
pub trait Canvas<M> {
    /// The width of a hexagon. It is two pixels taller.
    const WIDTH: u8;
    /// The top left pixel of the first hexagon.
    const CORNER: (u8, u8);
    /// The pictures, one after another.
    const LAYERS: &[u8];

    /// Draws pixels that are given column by column. Zero is transparent.
    fn blit(machine: &mut M, pixels: &[u8], height: u8, left: u16, top: u8);

    /// As [`Painter::pointer`].
    fn pointer(&mut self) -> Option<Pointer> {
        None
    }
}

#[derive(Clone, Copy)]
enum Layer {
    WhiteRim,
    BlackRim,
    Tile,
    WhiteStone,
    BlackStone,
    Mark,
    Cursor,
}

/// Paints on a canvas.
pub struct Layers<C>(pub C);

/// Rows overlap by a quarter of a hexagon.
const fn row_height(width: u8) -> u8 {
    (width + 2) / 4 * 3
}

/// The cell whose middle band holds a pixel.
pub fn cell_at<M, C: Canvas<M>>(x: u16, y: u8) -> Option<Pair> {
    let y = y.checked_sub(C::CORNER.1 + (C::WIDTH + 2) / 8)? / row_height(C::WIDTH);
    let left = u16::from(C::CORNER.0) + u16::from(y) * u16::from(C::WIDTH / 2);
    let x = (x.checked_sub(left)? / u16::from(C::WIDTH)) as u8;
    (x < SIDE && y < SIDE).then_some(Pair { x, y })
}

#[inline(never)]
fn put<M, C: Canvas<M>>(machine: &mut M, layer: Layer, at: Pair, shift: (i8, i8)) {
    let (width, height) = (C::WIDTH, C::WIDTH + 2);
    let area = usize::from(width) * usize::from(height);
    let left = u16::from(C::CORNER.0) + u16::from(2 * at.x + at.y) * u16::from(width / 2);
    let top = C::CORNER.1 + at.y * row_height(width);
    if let Some(pixels) = C::LAYERS
        .get(layer as usize * area..)
        .and_then(|rest| rest.get(..area))
    {
        C::blit(
            machine,
            pixels,
            height,
            left.wrapping_add_signed(shift.0.into()),
            top.wrapping_add_signed(shift.1),
        );
    }
}

impl<M, C: Canvas<M>> Painter<M> for Layers<C> {
    const BAR: u8 = 3 * (C::WIDTH - 1);

    /// A rim is a whole hexagon, most of which its cell will cover.
    fn edges(&mut self, machine: &mut M) {
        let (out, last) = (C::WIDTH as i8 / 5, SIDE - 1);
        for y in 0..SIDE {
            put::<M, C>(machine, Layer::WhiteRim, Pair { x: 0, y }, (-out, 0));
            put::<M, C>(machine, Layer::WhiteRim, Pair { x: last, y }, (out, 0));
        }
        for x in 0..SIDE {
            put::<M, C>(machine, Layer::BlackRim, Pair { x, y: 0 }, (0, -out));
            put::<M, C>(machine, Layer::BlackRim, Pair { x, y: last }, (0, out));
        }
    }

    #[inline(never)]
    fn cell(&mut self, machine: &mut M, at: Pair, face: Face) {
        let mut put = |layer| put::<M, C>(machine, layer, at, (0, 0));
        put(Layer::Tile);
        match face.stone {
            Some(Colour::White) => put(Layer::WhiteStone),
            Some(Colour::Black) => put(Layer::BlackStone),
            None => {}
        }
        if face.is_marked {
            put(Layer::Mark);
        }
        if face.has_cursor {
            put(Layer::Cursor);
        }
    }

    /// In the corner below the board's left side.
    fn bar(&mut self, machine: &mut M, shown: u8, length: u8) {
        let top = C::CORNER.1 + SIDE * row_height(C::WIDTH) - 4;
        let has_grown = shown != 0 && shown < length;
        let changed = if has_grown {
            shown..length
        } else {
            0..<Self as Painter<M>>::BAR
        };
        for x in changed {
            let colour = match length {
                0 => TABLE,
                _ if x < length => STRONG,
                _ => FAINT,
            };
            C::blit(machine, &[colour; 5], 5, (C::CORNER.0 + x).into(), top);
        }
    }

    fn pointer(&mut self, _machine: &mut M) -> Option<Pointer> {
        self.0.pointer()
    }
}
