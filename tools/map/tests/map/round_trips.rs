use bytecell::map::{EncodeError, FillError, Fixed, Mask, Mover, Run, Runs, Size, encode};
use bytecell_map::Map;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn encoded(cells: &[u8]) -> Vec<u8> {
    encode(cells.iter().copied(), &mut vec![0; cells.len()])
        .unwrap()
        .to_vec()
}

/// Whole rows of cells, in stretches that favour the lengths around a run's limit.
fn terrain() -> impl Strategy<Value = (Size, Vec<u8>)> {
    let length = prop_oneof![1..4usize, 31..=33usize, 63..=65usize, 1..200usize];
    (1..80u16, prop::collection::vec((0..8u8, length), 1..30)).prop_map(|(width, stretches)| {
        let mut cells: Vec<_> = stretches
            .into_iter()
            .flat_map(|(terrain, length)| vec![terrain; length])
            .collect();
        cells.resize(cells.len().next_multiple_of(width.into()), 0);
        (
            Size {
                width,
                height: (cells.len() / usize::from(width)) as u16,
            },
            cells,
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn runs_give_back_their_cells_and_are_fewest((size, cells) in terrain()) {
        let bytes = encoded(&cells);
        prop_assert!(Runs::open(&bytes, size).unwrap().cells().eq(cells.iter().copied()));
        let fewest: usize = cells.chunk_by(u8::eq).map(|like| like.len().div_ceil(32)).sum();
        prop_assert_eq!(bytes.len(), fewest);
        prop_assert_eq!(encode(cells, &mut vec![0; fewest - 1]).err(), Some(EncodeError::Full));
    }

    #[test]
    fn rows_windows_and_single_cells_agree_with_the_stream(
        (size, cells) in terrain(),
        (x, y, width, height) in (0..90u16, 0..40u16, 0..90u16, 0..40u16),
    ) {
        let bytes = encoded(&cells);
        let (runs, rows) = (Runs::open(&bytes, size).unwrap(), || cells.chunks(size.width.into()));
        let row = rows().nth(y.into()).unwrap_or_default();
        prop_assert_eq!(runs.row(y).collect::<Vec<_>>(), row);
        prop_assert_eq!(runs.get(x, y), row.get(usize::from(x)).copied());
        let cut = |row: &[u8]| row.iter().copied().skip(x.into()).take(width.into()).collect();
        let expected: Vec<Vec<u8>> = rows().skip(y.into()).take(height.into()).map(cut).collect();
        let window: Vec<Vec<u8>> = runs.window(x, y, Size { width, height }).map(Iterator::collect).collect();
        prop_assert_eq!(window, expected);
    }

    #[test]
    fn text_survives_runs_and_a_mask((size, cells) in terrain(), blocked in prop::collection::vec(any::<bool>(), 1..50)) {
        let letter = |(&terrain, &is_blocked): (&u8, &bool)| [b"wbgrszuv", b"WBGRSZUV"][usize::from(is_blocked)][usize::from(terrain)];
        let letters: Vec<_> = cells.iter().zip(blocked.iter().cycle()).map(letter).collect();
        let text: String = letters.chunks(size.width.into()).map(|row| format!("{}\n", row.escape_ascii())).collect();
        let map: Map = text.parse().unwrap();
        let mut decoded = Map::from_runs(&map.runs(), size.width, None).unwrap();
        decoded.set_mask(&map.mask()).unwrap();
        prop_assert_eq!(decoded.to_string(), text);
    }
}

#[test]
fn a_run_holds_32_cells_and_no_more() {
    assert_eq!(encoded(&[2; 32]), [95]);
    assert_eq!(encoded(&[2; 33]), [95, 64]);
    assert_eq!(encoded(&[7; 39]), [255, 230]);
    assert_eq!([Run::new(0, 33), Run::new(0, 0), Run::new(8, 1)], [None; 3]);
    assert_eq!(
        encode([0, 8], &mut [0; 2]),
        Err(EncodeError::NoSuchTerrain { cell: 1 })
    );
}

#[test]
fn runs_cross_row_ends() {
    assert_eq!("wwg\nggg\ngww".parse::<Map>().unwrap().runs(), [1, 68, 1]);
}

#[test]
fn runs_must_fill_the_map_exactly() {
    let size = Size {
        width: 3,
        height: 2,
    };
    assert_eq!(Runs::open(&[3, 34], size), Err(FillError::Over { run: 1 }));
    assert_eq!(Runs::open(&[3], size), Err(FillError::Under { x: 1, y: 1 }));
}

#[test]
fn blockers_are_least_significant_bit_first() {
    let mask = Mask::<_, Fixed<39, 2>>::fixed([0, 2, 0, 24, 0, 255, 0, 0, 128, 113]);
    let blocked = |y| {
        (0..39)
            .filter(|&x| mask.is_blocked(x, y))
            .collect::<Vec<_>>()
    };
    assert_eq!(blocked(0), [9, 27, 28]);
    assert_eq!(blocked(1), [0, 1, 2, 3, 4, 5, 6, 7, 31, 32, 36, 37, 38]);
}

#[test]
fn each_mover_has_its_own_masks_and_they_can_change() {
    let size = Size {
        width: 300,
        height: 300,
    };
    let mut masks =
        [(); 2].map(|()| Mask::open(vec![0; size.mask_bytes() as usize], size).unwrap());
    masks[0].set(299, 298, true);
    masks[1].set(8, 0, true);
    let movers = [&[0, 1][..], &[1], &[]].map(Mover::stopped_by);
    let stopped = |masks: &[_], x, y| movers.map(|mover| mover.is_stopped(masks, x, y));
    assert_eq!(stopped(&masks, 299, 298), [true, false, false]);
    assert_eq!(stopped(&masks, 8, 0), [true, true, false]);
    assert_eq!(stopped(&masks, 300, 0), [true; 3]);
    masks[1].set(8, 0, false);
    assert_eq!(stopped(&masks, 8, 0), [false; 3]);
}

#[test]
fn a_fixed_size_finds_the_same_bits_with_tables_and_without() {
    fn check<const WIDTH: usize, const HEIGHT: usize>() {
        let (width, height) = (WIDTH as u16, HEIGHT as u16);
        let size = Size { width, height };
        let bytes: Vec<_> = (0..size.mask_bytes())
            .map(|at| (at * 37 + at / 7) as u8)
            .collect();
        let fixed = Mask::open(&bytes, Fixed::<WIDTH, HEIGHT>).unwrap();
        let plain = Mask::open(&bytes, size).unwrap();
        for (x, y) in (0..=width).flat_map(|x| (0..=height).map(move |y| (x, y))) {
            assert_eq!(fixed.is_blocked(x, y), plain.is_blocked(x, y), "{x}, {y}");
        }
    }
    check::<39, 21>();
    check::<64, 32>();
    check::<2048, 1>();
    check::<65, 32>();
}
