//! The fast measures against slow ones that follow the definitions.

use bytecell_hex::Random;
use bytecell_hex::distance::{Chain, Shortest, TwoDistance};
use bytecell_hex::grid::{Axis, Content, Map, Place};
use std::collections::{BTreeMap, BTreeSet, HashMap};

const OWN: Content = Content::Black;

/// Boards from nearly empty to nearly full, each with an axis.
fn boards<const N: u8>(count: u16) -> impl Iterator<Item = (Map<Content, N>, Axis)> {
    let mut random = Random::new(77);
    (0..count).map(move |number| {
        let (mut cells, rarity) = (Map::empty(), 3 + random.below(9));
        for place in Place::all() {
            cells[place] = *[OWN, Content::White]
                .get(usize::from(random.below(rarity)))
                .unwrap_or(&Content::Empty);
        }
        (cells, [Axis::Across, Axis::Down][usize::from(number % 2)])
    })
}

/// Some places, with all that touch them or touch a group that does.
fn beyond<const N: u8>(
    cells: &Map<Content, N>,
    start: impl Iterator<Item = Place<N>>,
) -> BTreeSet<Place<N>> {
    let (mut waiting, mut found): (Vec<_>, _) = (start.collect(), BTreeSet::new());
    while let Some(place) = waiting.pop() {
        if found.insert(place) && cells[place] == OWN {
            waiting.extend(place.neighbours());
        }
    }
    found.retain(|&place| cells[place] == Content::Empty);
    found
}

/// Each empty cell's distance, as one more than its neighbour of this rank.
fn distances<const N: u8>(
    cells: &Map<Content, N>,
    axis: Axis,
    is_last: bool,
    rank: usize,
) -> BTreeMap<Place<N>, u8> {
    let mut known: BTreeMap<_, _> = beyond(cells, Place::edge(axis, is_last))
        .into_iter()
        .map(|place| (place, 1))
        .collect();
    let empty = Place::all().filter(|&place| cells[place] == Content::Empty);
    let neighbours: Vec<_> = empty
        .map(|place| (place, beyond(cells, place.neighbours())))
        .collect();
    for distance in 2.. {
        let is_next = |(place, around): &&(_, BTreeSet<_>)| {
            !known.contains_key(place)
                && around
                    .iter()
                    .filter(|&other| known.contains_key(other))
                    .count()
                    >= rank
        };
        let wave: Vec<_> = neighbours
            .iter()
            .filter(is_next)
            .map(|(place, _)| (*place, distance))
            .collect();
        if wave.is_empty() {
            break;
        }
        known.extend(wave);
    }
    known
}

fn check_fields<const N: u8>() {
    let (mut shortest, mut two, mut potentials) =
        (Shortest::<N>::new(), TwoDistance::new(), Map::new(0));
    for (cells, axis) in boards::<N>(150) {
        shortest.measure(&cells, OWN, axis);
        let potential = two.measure(&cells, OWN, axis, &mut potentials);
        let [first, second] =
            [1, 2].map(|rank| [false, true].map(|is_last| distances(&cells, axis, is_last, rank)));
        let mut all = Vec::new();
        for place in Place::all().filter(|&place| cells[place] == Content::Empty) {
            let through = first[0]
                .get(&place)
                .zip(first[1].get(&place))
                .map(|(a, b)| a + b - 1);
            assert_eq!(shortest.through(place), through);
            all.push(
                second
                    .iter()
                    .map(|field| field.get(&place).map_or(30, |&it| it.min(30)))
                    .sum::<u8>(),
            );
            assert_eq!(Some(&potentials[place]), all.last());
        }
        assert_eq!(potential.lowest, all.iter().copied().min().unwrap_or(60));
        assert_eq!(
            usize::from(potential.mobility),
            all.iter().filter(|&&it| it == potential.lowest).count()
        );
    }
}

#[test]
fn both_fields_follow_their_definitions() {
    check_fields::<2>();
    check_fields::<9>();
    check_fields::<11>();
}

/// Whether the stones span the axis after the best play. `known` is keyed by who holds what.
fn can_span(
    cells: &mut Map<Content, 5>,
    axis: Axis,
    mover: Content,
    key: u64,
    known: &mut HashMap<u64, bool>,
) -> bool {
    let mut chain = Chain::new();
    let cross = if axis == Axis::Down {
        Axis::Across
    } else {
        Axis::Down
    };
    if chain.spans(cells, OWN, axis) || chain.spans(cells, Content::White, cross) {
        return chain.spans(cells, OWN, axis);
    } else if let Some(&outcome) = known.get(&key) {
        return outcome;
    }
    let (wish, other) = (
        mover == OWN,
        if mover == OWN { Content::White } else { OWN },
    );
    let gets_wish = (0..).zip(Place::all()).any(|(number, place)| {
        cells[place] == Content::Empty && {
            cells[place] = mover;
            let outcome = can_span(
                cells,
                axis,
                other,
                key | 1 << (2 * number + u32::from(wish)),
                known,
            );
            cells[place] = Content::Empty;
            outcome == wish
        }
    });
    *known.entry(key).or_insert(gets_wish == wish)
}

#[test]
fn a_chain_of_bridges_cannot_be_cut() {
    let (mut chain, mut checked) = (Chain::new(), 0);
    for (mut cells, axis) in boards::<5>(6000) {
        let empty = Place::all()
            .filter(|&place| cells[place] == Content::Empty)
            .count();
        if empty <= 11
            && !chain.spans(&cells, OWN, axis)
            && chain.spans_by_bridges(&cells, OWN, axis)
        {
            assert!(
                can_span(&mut cells, axis, Content::White, 0, &mut HashMap::new()),
                "{cells:?}"
            );
            checked += 1;
        }
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn bridges_and_ziggurats_count_only_while_they_are_whole() {
    let spans = |white, black| {
        Chain::new().spans_by_bridges(crate::position(white, black).cells(), OWN, Axis::Down)
    };
    assert!(spans("", "f3 e5 d7"));
    assert!(!spans("e4", "f3 e5 d7"));
    assert!(
        spans("i1", "f3 e5 d7"),
        "the ziggurat on the other side is whole"
    );
    assert!(!spans("i1 e3", "f3 e5 d7"));
    assert!(!spans("a9 e7", "f3 e5 d7"));
}
