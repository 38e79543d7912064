//! Pictures in full colour, before they are fitted to a machine.

use crate::color::Rgb;
use crate::text::Glyph;

/// A rectangle of pixels; `None` is transparent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<Option<Rgb>>,
}

impl Picture {
    /// The picture whose pixel at each `x` and `y` is what `pixel` gives.
    pub fn from_fn(
        width: usize,
        height: usize,
        pixel: impl Fn(usize, usize) -> Option<Rgb>,
    ) -> Self {
        let pixels = (0..width * height)
            .map(|at| pixel(at % width, at / width))
            .collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    /// Pixels that are less than half opaque are transparent.
    pub(crate) fn from_png(file: &[u8], [widest, tallest]: [usize; 2]) -> Result<Self, String> {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(|error| error.to_string())?;
        let [width, height] = <[u32; 2]>::from(reader.info().size()).map(|side| side as usize);
        if width > widest || height > tallest {
            return Err(format!(
                "it is {width}x{height}, and the limit is {widest}x{tallest}"
            ));
        }
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes);
        let samples = frame
            .map_err(|error| error.to_string())?
            .color_type
            .samples();
        Ok(Self::from_fn(width, height, |x, y| {
            match bytes[(y * width + x) * samples..][..samples] {
                [grey, 128..=255] => Some([grey; 3]),
                [red, green, blue, 128..=255] => Some([red, green, blue]),
                _ => None,
            }
        }))
    }

    pub(crate) fn recolored(&self, color: impl Fn(Rgb) -> Rgb) -> Self {
        Self::from_fn(self.width, self.height, |x, y| self.at(x, y).map(&color))
    }

    pub(crate) fn clear([width, height]: [usize; 2]) -> Self {
        Self::from_fn(width, height, |_, _| None)
    }

    pub(crate) fn filled([width, height]: [usize; 2], color: Rgb) -> Self {
        Self::from_fn(width, height, |_, _| Some(color))
    }

    pub(crate) fn of_glyph(glyph: &Glyph, ink: Rgb, paper: Rgb) -> Self {
        Self::from_fn(8, 8, |x, y| {
            Some(if glyph[y] << x >= 0x80 { ink } else { paper })
        })
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// A pixel; transparent outside the picture.
    pub fn at(&self, x: usize, y: usize) -> Option<Rgb> {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x]
        } else {
            None
        }
    }

    pub(crate) fn pixels(&self) -> &[Option<Rgb>] {
        &self.pixels
    }

    pub(crate) fn is_visible(&self) -> bool {
        self.pixels.iter().any(Option::is_some)
    }

    pub(crate) fn is_opaque(&self) -> bool {
        self.pixels.iter().all(Option::is_some)
    }

    /// Samples the middle of each new pixel, which keeps symmetric art symmetric.
    pub(crate) fn stretched(&self, [width, height]: [usize; 2]) -> Self {
        let source = |at: usize, old: usize, new: usize| (2 * at + 1) * old / (2 * new);
        Self::from_fn(width, height, |x, y| {
            self.at(source(x, self.width, width), source(y, self.height, height))
        })
    }

    /// The colour of most of its pixels.
    pub(crate) fn commonest(&self) -> Option<Rgb> {
        let count = |rgb: &&Option<Rgb>| self.pixels.iter().filter(|other| other == rgb).count();
        *self
            .pixels
            .iter()
            .filter(|it| it.is_some())
            .max_by_key(count)?
    }

    pub(crate) fn draw(&mut self, left: usize, top: usize, other: &Self) {
        for y in 0..other.height.min(self.height.saturating_sub(top)) {
            for x in 0..other.width.min(self.width.saturating_sub(left)) {
                let below = &mut self.pixels[(top + y) * self.width + left + x];
                *below = other.at(x, y).or(*below);
            }
        }
    }

    /// Centred in a whole, even number of characters across.
    pub(crate) fn padded_to_characters(&self) -> Self {
        let (width, height) = (
            self.width.next_multiple_of(16),
            self.height.next_multiple_of(8),
        );
        let mut padded = Self::from_fn(width, height, |_, _| None);
        padded.draw((width - self.width) / 2, 0, self);
        padded
    }
}
