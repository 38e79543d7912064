//! How unlike two colours look, and the C64's sixteen.

pub use bytecell_puzzlescript::model::Rgb;

/// The C64's colours by their number, with the names that skins may use.
pub const C64: [(&str, Rgb); 16] = [
    ("black", [0x00, 0x00, 0x00]),
    ("white", [0xff, 0xff, 0xff]),
    ("red", [0xa0, 0x30, 0x30]),
    ("cyan", [0x70, 0xe0, 0xe0]),
    ("purple", [0xa0, 0x38, 0xb8]),
    ("green", [0x48, 0xb0, 0x40]),
    ("blue", [0x30, 0x30, 0xc0]),
    ("yellow", [0xf4, 0xf0, 0x58]),
    ("orange", [0xb8, 0x68, 0x28]),
    ("brown", [0x68, 0x44, 0x10]),
    ("lightred", [0xe8, 0x78, 0x78]),
    ("darkgrey", [0x4c, 0x4c, 0x4c]),
    ("grey", [0x80, 0x80, 0x80]),
    ("lightgreen", [0xa8, 0xf8, 0x90]),
    ("lightblue", [0x70, 0x80, 0xf8]),
    ("lightgrey", [0xb4, 0xb4, 0xb4]),
];

/// A colour in a space where distance is how unlike two colours look.
#[derive(Clone, Copy, Debug)]
pub struct Shade([f32; 3]);

impl Shade {
    /// Luma and two colour differences. Hue is weighted up and strong colours
    /// are drawn in, or the C64's dull palette would turn most art grey.
    pub fn of(rgb: Rgb) -> Self {
        let [red, green, blue] = rgb.map(|channel| f32::from(channel) / 255.0);
        let luma = 0.3 * red + 0.55 * green + 0.15 * blue;
        let (warm, yellow) = (0.7 * (red - green), 0.55 * ((red + green) / 2.0 - blue));
        let gain = 2.1 / (1.0 + 2.6 * warm.hypot(yellow));
        Self([luma, warm * gain, yellow * gain])
    }

    /// About 1 from black to white.
    pub fn distance(self, other: Self) -> f32 {
        self.0
            .iter()
            .zip(other.0)
            .map(|(a, b)| (a - b) * (a - b))
            .sum::<f32>()
            .sqrt()
    }

    /// The same, and more where `shown` is duller: players tell things by their hue.
    pub fn mismatch(self, shown: Self) -> f32 {
        let strength = |Self([_, warm, yellow]): Self| warm.hypot(yellow);
        self.distance(shown) + 0.6 * (strength(self) - strength(shown)).max(0.0)
    }

    /// The difference in brightness alone, which is what makes text legible.
    pub fn contrast(self, other: Self) -> f32 {
        (self.0[0] - other.0[0]).abs()
    }

    /// The shade of a C64 colour.
    pub fn c64(number: u8) -> Self {
        Self::of(C64[usize::from(number)].1)
    }
}

/// The least contrast at which text is easy to read.
pub const LEGIBLE: f32 = 0.24;

/// The item with the lowest cost, the first if several have it.
pub fn cheapest<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    let costed = items.into_iter().map(|item| (cost(&item), item));
    costed
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, item)| item)
}

/// The C64 colour most like `rgb` among those allowed; black if none is.
pub fn nearest_c64(rgb: Rgb, allowed: impl Fn(u8) -> bool) -> u8 {
    let shade = Shade::of(rgb);
    cheapest((0..16).filter(|&number| allowed(number)), |&n| {
        shade.distance(Shade::c64(n))
    })
    .unwrap_or(0)
}

/// The C64 colour most like `rgb` in which text can be read on `behind`.
pub fn legible_c64(rgb: Rgb, behind: u8) -> u8 {
    nearest_c64(rgb, |number| {
        Shade::c64(number).contrast(Shade::c64(behind)) >= LEGIBLE
    })
}

/// The colour `share` of the way from one to the other.
pub fn blend(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|at| {
        (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share).round() as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_colours_keep_their_name() {
        let cases = [
            (0xbe2633, "red"),
            (0x44891a, "green"),
            (0x1d57f7, "blue"),
            (0xf7e26b, "yellow"),
            (0xeb8931, "orange"),
            (0x6611cc, "purple"),
            (0xaaaaaa, "lightgrey"),
        ];
        for (hex, name) in cases {
            let [_, rgb @ ..] = u32::to_be_bytes(hex);
            assert_eq!(
                C64[usize::from(nearest_c64(rgb, |_| true))].0,
                name,
                "{hex:06x}"
            );
        }
    }
}
