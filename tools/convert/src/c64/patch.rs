//! Shows a patch of pixels in fewer colours than it would like.

use super::palette::{Palette, apart, edge_worth};
use crate::color::{Rgb, cheapest};

/// A pixel of the original, and how much it matters.
pub type Dot = Option<(Rgb, f32)>;

/// The pixels of one character or one sprite, in the colours that the palette gives them.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub pixels: Vec<Option<u8>>,
    /// Its colours, each with its area, the largest first.
    pub colors: Vec<(u8, f32)>,
    /// Pairs of indices into those, with the cost of showing them alike.
    edges: Vec<(usize, usize, f32)>,
}

/// Which of the colours on offer each of the C64's is shown in.
#[derive(Clone, Copy)]
pub struct Deal {
    pub cost: f32,
    pub places: [u8; 16],
}

impl Patch {
    /// `grain` is the pixels along one pixel of a 5x5 sprite.
    pub fn new(dots: &[Dot], width: usize, grain: f32, palette: &Palette) -> Self {
        let pixels: Vec<_> = dots
            .iter()
            .map(|dot| dot.map(|it| palette.number(it.0)))
            .collect();
        let (mut areas, mut edges) = ([0.0; 16], [[0.0; 16]; 16]);
        for (at, (dot, pixel)) in dots.iter().zip(&pixels).enumerate() {
            let (Some((rgb, weight)), Some(color)) = (*dot, *pixel) else {
                continue;
            };
            areas[usize::from(color)] += weight;
            let right = Some(at + 1).filter(|right| right % width != 0);
            for next in right.into_iter().chain([at + width]) {
                if let (Some(Some((other, more))), Some(&Some(number))) =
                    (dots.get(next), pixels.get(next))
                    && number != color
                {
                    let worth =
                        edge_worth(palette.distance(rgb, *other)) * grain * weight.max(*more);
                    edges[usize::from(color.min(number))][usize::from(color.max(number))] += worth;
                }
            }
        }
        let mut colors: Vec<_> = (0..).zip(areas).filter(|it| it.1 > 0.0).collect();
        colors.sort_by(|a, b| b.1.total_cmp(&a.1));
        let pairs = (0..colors.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let edges = pairs.filter_map(|(a, b)| {
            let [one, other] = [a, b].map(|it| usize::from(colors[it].0));
            let worth = edges[one.min(other)][one.max(other)];
            (worth > 0.0).then_some((a, b, worth))
        });
        Self {
            pixels,
            edges: edges.collect(),
            colors,
        }
    }

    /// Deals its colours to those on offer. One that is on offer keeps itself.
    pub fn deal(&self, offer: &[u8]) -> Deal {
        let wrong = |index: usize, place: usize| {
            let (color, area) = self.colors[index];
            area * apart(color, offer[place])
        };
        let mut places = [0; 16];
        for (index, place) in places.iter_mut().enumerate().take(self.colors.len()) {
            *place = cheapest(0..offer.len(), |&place| wrong(index, place)).unwrap_or(0);
        }
        for index in (0..self.colors.len()).rev() {
            if wrong(index, places[index]) == 0.0 {
                continue;
            }
            let cost = |&place: &usize| {
                let meets = |other: usize| offer[places[other]] == offer[place];
                let lost = self
                    .edges
                    .iter()
                    .filter(|&&(a, b, _)| a == index && meets(b) || b == index && meets(a));
                wrong(index, place) + lost.map(|edge| edge.2).sum::<f32>()
            };
            places[index] = cheapest(0..offer.len(), cost).unwrap_or(0);
        }
        let lost = self
            .edges
            .iter()
            .filter(|it| offer[places[it.0]] == offer[places[it.1]]);
        let mut deal = Deal {
            cost: lost.map(|edge| edge.2).sum(),
            places: [0; 16],
        };
        for (index, &(color, _)) in self.colors.iter().enumerate() {
            deal.cost += wrong(index, places[index]);
            deal.places[usize::from(color)] = places[index] as u8;
        }
        deal
    }

    /// The best way to add `count` of its own colours to those that are `given`, and its deal.
    pub fn choose(&self, given: &[u8], count: usize) -> (Vec<u8>, Deal) {
        const CONSIDERED: usize = 7;
        let own = self
            .colors
            .iter()
            .map(|it| it.0)
            .filter(|it| !given.contains(it));
        let own: Vec<u8> = own.take(CONSIDERED).collect();
        let sets =
            (0..1u32 << own.len()).filter(|set| set.count_ones() as usize == count.min(own.len()));
        let offers = sets.map(|set| {
            let chosen = (0..own.len()).filter(|index| set >> index & 1 == 1);
            let mut offer: Vec<u8> = given
                .iter()
                .copied()
                .chain(chosen.map(|it| own[it]))
                .collect();
            offer.resize(given.len() + count, offer.first().copied().unwrap_or(0));
            let deal = self.deal(&offer);
            (offer, deal)
        });
        cheapest(offers, |it| it.1.cost).expect("the empty set is always there")
    }

    /// Its pixels as bits, eight to a byte: a bit each, or two for each pair.
    pub fn bits(&self, is_multicolor: bool, value: impl Fn(u8) -> u8) -> Vec<u8> {
        let step = 1 + usize::from(is_multicolor);
        let byte = |pixels: &[Option<u8>]| {
            let pixels = pixels.iter().step_by(step);
            pixels.fold(0, |bits, pixel| bits << step | pixel.map_or(0, &value))
        };
        self.pixels.chunks(8).map(byte).collect()
    }
}
