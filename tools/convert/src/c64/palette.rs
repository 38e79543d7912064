//! Gives each of a game's colours one of the C64's.
//!
//! The nearest colour is not always the best: two that meet must stay two, a faint
//! texture must stay faint, and what alone tells two things apart must survive.

use crate::cast::{Cast, Stack};
use crate::color::{C64, Rgb, cheapest};
use crate::picture::Picture;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// The C64's colours by their number, as Colodore measured them.
#[rustfmt::skip]
pub const PALETTE: [Rgb; 16] = [
    [0x00, 0x00, 0x00], [0xff, 0xff, 0xff], [0x81, 0x33, 0x38], [0x75, 0xce, 0xc8],
    [0x8e, 0x3c, 0x97], [0x56, 0xac, 0x4d], [0x2e, 0x2c, 0x9b], [0xed, 0xf1, 0x71],
    [0x8e, 0x50, 0x29], [0x55, 0x38, 0x00], [0xc4, 0x6c, 0x71], [0x4a, 0x4a, 0x4a],
    [0x7b, 0x7b, 0x7b], [0xa9, 0xff, 0x9f], [0x70, 0x6d, 0xeb], [0xb2, 0xb2, 0xb2],
];

/// Colours further apart than this make an edge; nearer ones only a texture.
const STRONG: f32 = 15.0;
/// An edge counts in full only from here on, since a floor's pattern is better lost than loud.
const BOLD: f32 = 25.0;
/// The cost of a pixel's length of edge that is lost, against a pixel that is one unit off.
const LOST_EDGE: f32 = 30.0;
/// The cost of each unit by which a faint edge grows, for a pixel's length.
const LOUD_TEXTURE: f32 = 0.5;
/// The cost of each unit by which the lighter of two colours that meet becomes the darker.
const INVERSION: f32 = 0.5;
/// The cost of each degree by which a strong colour's hue is off, and the degrees that grey counts as.
const WRONG_HUE: f32 = 0.9;
const GREY_DEGREES: f32 = 45.0;
/// Hues further apart than this have different names, and cost more.
const NEIGHBOURS: f32 = 35.0;
/// Colours nearer than this look alike in the original too.
pub const FAINTEST: f32 = 6.0;
/// The cost of showing two tiles alike.
const MISTAKABLE: f32 = 1500.0;
/// How often each colour may choose again.
const ROUNDS: usize = 10;
/// How many stacks are compared with each other.
const COMPARED: usize = 96;

/// A colour in CIELAB, where distance is how unlike two colours look.
#[derive(Clone, Copy, Debug)]
pub struct Lab([f32; 3]);

impl Lab {
    pub fn of(rgb: Rgb) -> Self {
        let linear = rgb.map(|level| match f32::from(level) / 255.0 {
            level if level > 0.04045 => libm::powf((level + 0.055) / 1.055, 2.4),
            level => level / 12.92,
        });
        let rows = [
            [0.4339, 0.3762, 0.1899],
            [0.2126, 0.7152, 0.0722],
            [0.0177, 0.1095, 0.8728],
        ];
        let [x, y, z] = rows.map(|row: [f32; 3]| {
            match row.iter().zip(linear).map(|(a, b)| a * b).sum::<f32>() {
                part if part > 0.008856 => libm::cbrtf(part),
                part => 7.787 * part + 16.0 / 116.0,
            }
        });
        Self([116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)])
    }

    pub fn distance(self, other: Self) -> f32 {
        let squares = self.0.iter().zip(other.0).map(|(a, b)| (a - b) * (a - b));
        squares.sum::<f32>().sqrt()
    }

    fn lightness(self) -> f32 {
        self.0[0]
    }
}

/// What players name a colour by. CIELAB's hues would make blue a neighbour of purple.
#[derive(Clone, Copy)]
struct Hue {
    degrees: f32,
    /// From 0 for a grey, to 1 for what is plainly coloured.
    strength: f32,
}

impl Hue {
    fn of(rgb: Rgb) -> Self {
        let [red, green, blue] = rgb.map(f32::from);
        let (warm, cool) = (red - (green + blue) / 2.0, 0.866 * (green - blue));
        Self {
            degrees: libm::atan2f(cool, warm).to_degrees(),
            strength: (libm::hypotf(warm, cool) / 70.0).min(1.0),
        }
    }

    /// A C64 colour stands for the hue of its name, which is not quite what it measures.
    fn c64(number: usize) -> Self {
        const DEGREES: [i16; 16] = [
            0, 0, 0, -175, -72, 120, -130, 55, 32, 35, -10, 0, 0, 105, -138, 0,
        ];
        Self {
            degrees: DEGREES[number].into(),
            ..Self::of(PALETTE[number])
        }
    }

    /// In degrees between strong colours.
    fn distance(self, other: Self) -> f32 {
        let angle = (self.degrees - other.degrees).abs();
        let angle = angle.min(360.0 - angle);
        let turn = angle * (angle / NEIGHBOURS).clamp(1.0, 2.0) * self.strength.min(other.strength);
        turn + GREY_DEGREES * (self.strength - other.strength).abs()
    }
}

static SHADES: LazyLock<[Lab; 16]> = LazyLock::new(|| PALETTE.map(Lab::of));
static APART: LazyLock<[[f32; 16]; 16]> =
    LazyLock::new(|| SHADES.map(|one| SHADES.map(|other| one.distance(other))));

/// How unlike two of the C64's colours look.
pub fn apart(one: u8, other: u8) -> f32 {
    APART[usize::from(one)][usize::from(other)]
}

/// The cost of losing a pixel's length of an edge between colours so far apart.
pub fn edge_worth(distance: f32) -> f32 {
    match distance > STRONG {
        true => (LOST_EDGE + 0.3 * distance.min(60.0)) * (distance / BOLD).min(1.0),
        false => 0.1 * distance,
    }
}

/// The C64's colour for each of a game's.
#[derive(Clone, Debug, Default)]
pub struct Palette(BTreeMap<Rgb, (u8, Lab)>);

/// What is at stake between two colours.
#[derive(Clone, Copy, Default)]
struct Bond {
    if_alike: f32,
    /// The length of their edge, as far as it is mere texture.
    texture: f32,
}

impl Bond {
    fn cost(self, [one, other]: [Lab; 2], numbers: [u8; 2]) -> f32 {
        if numbers[0] == numbers[1] {
            return self.if_alike;
        }
        let growth = apart(numbers[0], numbers[1]) - 1.5 * one.distance(other);
        let [first, second] = numbers.map(|it| SHADES[usize::from(it)].lightness());
        let lead = ((one.lightness() - other.lightness()) / 8.0).clamp(-1.0, 1.0);
        let inversion = (second - first) * lead;
        self.texture * (LOUD_TEXTURE * growth.max(0.0) + INVERSION * inversion.max(0.0))
    }
}

fn best(cost: impl Fn(u8) -> f32) -> u8 {
    cheapest(0..16, |&number| cost(number)).unwrap_or(0)
}

impl Palette {
    /// Suits the stacks, each with how many cells hold it.
    pub fn new(cast: &Cast, stacks: &[(Stack, usize)]) -> Self {
        let all = cast
            .pieces
            .iter()
            .flat_map(|it| [Some(&it.picture), it.small.as_ref()]);
        let all = all
            .flatten()
            .flat_map(|it| it.pixels().iter().flatten().copied());
        let colors: BTreeSet<Rgb> = all.chain([cast.colors.background]).collect();
        let colors: Vec<Rgb> = colors.into_iter().collect();
        let labs: Vec<Lab> = colors.iter().copied().map(Lab::of).collect();
        let mut survey = Survey::new(cast, stacks, &colors, &labs);

        let pinned = |color: usize| {
            let named = C64
                .iter()
                .position(|it| it.1 == colors[color])
                .map(|it| it as u8);
            cast.c64.colors.get(&colors[color]).copied().or(named)
        };
        let pinned: Vec<Option<u8>> = (0..colors.len()).map(pinned).collect();
        let own = |color: usize| -> [f32; 16] {
            let (area, hue) = (survey.areas[color], Hue::of(colors[color]));
            let weight = WRONG_HUE * (area + survey.watched[color]) / 2.0;
            std::array::from_fn(|number| {
                area * labs[color].distance(SHADES[number])
                    + weight * hue.distance(Hue::c64(number))
            })
        };
        let own: Vec<_> = (0..colors.len()).map(own).collect();
        let start =
            |color: usize| pinned[color].unwrap_or_else(|| best(|it| own[color][usize::from(it)]));
        let mut numbers: Vec<u8> = (0..colors.len()).map(start).collect();

        // The rarest colours give way first.
        let mut free: Vec<usize> = (0..colors.len())
            .filter(|&it| pinned[it].is_none())
            .collect();
        free.sort_by(|&a, &b| survey.areas[a].total_cmp(&survey.areas[b]));
        for round in 0..ROUNDS {
            for &color in &free {
                numbers[color] = best(|number| {
                    let bonds = survey.bonds[color].iter();
                    let cost = |(&other, bond): (&usize, &Bond)| {
                        bond.cost([labs[color], labs[other]], [number, numbers[other]])
                    };
                    own[color][usize::from(number)] + bonds.map(cost).sum::<f32>()
                });
            }
            if round % 2 == 1 {
                survey.part_lookalikes(&numbers, &labs);
            }
        }
        Self(
            colors
                .into_iter()
                .zip(numbers.into_iter().zip(labs))
                .collect(),
        )
    }

    /// The palettes for a picture that show one of its colours otherwise, the least wrong first.
    pub fn variants(&self, picture: &Picture) -> impl Iterator<Item = Self> + use<> {
        const MOST: usize = 12;
        /// Beyond this, it would pass for something else.
        const FURTHEST: f32 = 45.0;
        let mut areas = BTreeMap::new();
        for &rgb in picture.pixels().iter().flatten() {
            *areas.entry(rgb).or_insert(0.0) += 1.0;
        }
        let mut changes = Vec::new();
        for (&rgb, area) in &areas {
            let (own, lab) = self.0[&rgb];
            let wrong = |number: u8| {
                let number = usize::from(number);
                lab.distance(SHADES[number]) + WRONG_HUE * Hue::of(rgb).distance(Hue::c64(number))
            };
            let others = (0..16).filter(|&it| it != own && wrong(it) < wrong(own) + FURTHEST);
            changes.extend(
                others.map(|it| ((wrong(it) - wrong(own)) * f32::sqrt(*area), rgb, (it, lab))),
            );
        }
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let whole = self.clone();
        changes.into_iter().take(MOST).map(move |(_, rgb, shown)| {
            let mut variant = whole.clone();
            variant.0.insert(rgb, shown);
            variant
        })
    }

    pub fn number(&self, rgb: Rgb) -> u8 {
        self.0[&rgb].0
    }

    /// How unlike two of the game's colours look in the original.
    pub fn distance(&self, one: Rgb, other: Rgb) -> f32 {
        self.0[&one].1.distance(self.0[&other].1)
    }
}

/// How much of each colour there is, and which meet. Areas are in pixels of a 5x5 sprite.
struct Survey {
    areas: Vec<f32>,
    /// The part of that which belongs to things that play a part.
    watched: Vec<f32>,
    bonds: Vec<BTreeMap<usize, Bond>>,
    /// For each two tiles that should look different, how much that matters, and the pairs of
    /// colours that tell them apart.
    rivals: Vec<(f32, BTreeSet<(usize, usize)>)>,
}

impl Survey {
    fn new(cast: &Cast, stacks: &[(Stack, usize)], colors: &[Rgb], labs: &[Lab]) -> Self {
        let mut survey = Self {
            areas: vec![0.01; colors.len()],
            watched: vec![0.0; colors.len()],
            bonds: vec![BTreeMap::new(); colors.len()],
            rivals: Vec::new(),
        };
        let index = |rgb: &Option<Rgb>| colors.partition_point(|it| Some(*it) < *rgb);
        let side = cast
            .pieces
            .iter()
            .map(|it| it.picture.width())
            .max()
            .unwrap_or(1);
        let scale = 5.0 / side as f32;
        let dots = |picture: &Picture| picture.pixels().iter().map(index).collect::<Vec<_>>();
        let tiles: Vec<_> = stacks
            .iter()
            .map(|it| dots(&cast.flat(&it.0, side)))
            .collect();
        let cells = stacks.iter().map(|it| it.1).sum::<usize>().max(1) as f32;

        for ((stack, count), tile) in stacks.iter().zip(&tiles) {
            let share = *count as f32 / cells;
            let weight = if *count == 0 { 0.1 } else { 1.0 + 2.0 * share };
            let top = stack.last().filter(|&&id| cast.pieces[id].role.is_some());
            let top = top.map(|&id| cast.picture(id, side)).unwrap_or_default();
            for (at, &color) in tile.iter().enumerate() {
                let (x, y) = (at % side, at / side);
                survey.areas[color] += weight * scale * scale;
                survey.watched[color] += top.at(x, y).map_or(0.0, |_| weight * scale * scale);
                let right = tile.get(at + 1).filter(|_| x + 1 < side);
                for &other in right.into_iter().chain(tile.get(at + side)) {
                    let (distance, length) = (labs[color].distance(labs[other]), weight * scale);
                    survey.bind(
                        color,
                        other,
                        length * edge_worth(distance),
                        length * (1.0 + 12.0 * share),
                    );
                }
            }
        }

        let compared = &tiles[..tiles.len().min(COMPARED)];
        for (one, tile) in compared.iter().enumerate() {
            for (other, rival) in compared[..one].iter().enumerate() {
                let plays_apart = cast.meaning(&stacks[one].0) != cast.meaning(&stacks[other].0);
                let least = if plays_apart { FAINTEST } else { STRONG };
                let pairs = tile.iter().copied().zip(rival.iter().copied());
                let pairs: BTreeSet<_> = pairs.filter(|(a, b)| a != b).collect();
                if pairs
                    .iter()
                    .any(|&(a, b)| labs[a].distance(labs[b]) > least)
                {
                    let is_seen = stacks[one].1 != 0 && stacks[other].1 != 0;
                    survey.rivals.push((if is_seen { 1.0 } else { 0.1 }, pairs));
                }
            }
        }
        survey
    }

    /// Where two tiles have come to look alike, puts a price on the colours that differ most.
    fn part_lookalikes(&mut self, numbers: &[u8], labs: &[Lab]) {
        let is_alike = |&(a, b): &(usize, usize)| numbers[a] == numbers[b];
        let alike = self.rivals.iter().filter(|it| it.1.iter().all(is_alike));
        let widest = |(weight, pairs): &(f32, BTreeSet<(usize, usize)>)| {
            let pair = cheapest(pairs, |&&(a, b)| -labs[a].distance(labs[b]))?;
            Some((*pair, *weight))
        };
        for ((one, other), weight) in alike.filter_map(widest).collect::<Vec<_>>() {
            self.bind(one, other, weight * MISTAKABLE, 0.0);
        }
    }

    fn bind(&mut self, one: usize, other: usize, if_alike: f32, texture: f32) {
        for (from, to) in [(one, other), (other, one)]
            .into_iter()
            .filter(|_| one != other)
        {
            let bond = self.bonds[from].entry(to).or_default();
            bond.if_alike += if_alike;
            bond.texture += texture;
        }
    }
}
