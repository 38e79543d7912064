use bytecell_worlds::blockers::{MASK_BYTES, probe, worst_cycles};

#[test]
fn the_6502_reads_every_bit_of_a_mask() {
    let masks = [37, 101].map(|step| {
        std::array::from_fn::<_, MASK_BYTES, _>(|at| (at * at + step * at) as u8 ^ step as u8)
    });
    for (routine, stopped_by) in [
        ("is_blocked", &[0][..]),
        ("stops_arrow", &[1]),
        ("stops_walker", &[0, 1]),
    ] {
        for call in probe(routine, &masks) {
            let (x, y) = (usize::from(call.x), usize::from(call.y));
            let has_bit = |&mask: &usize| masks[mask][5 * y + x / 8] >> (x % 8) & 1 == 1;
            let is_stopped = x >= 39 || y >= 21 || stopped_by.iter().any(has_bit);
            assert_eq!(call.answer, is_stopped, "{routine}: {call:?}");
        }
    }
}

#[test]
fn a_blocker_test_takes_at_most_60_cycles() {
    for routine in ["is_blocked", "stops_arrow"] {
        let cycles = worst_cycles(routine);
        assert!(cycles <= 60, "{routine} takes {cycles}");
    }
}
