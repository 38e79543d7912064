use bytecell_worlds::traces::{levels, on_6502, on_host, on_thumb, solutions};
use worm_host::{pack, text};

#[track_caller]
fn agreed(levels: &[u8], entry: u16, moves: &str) -> Vec<u8> {
    let host = on_host(levels, entry, moves);
    let (mos, cycles) = on_6502(levels, entry, moves);
    assert_eq!(cycles.len(), moves.len());
    assert!(host == mos, "the 6502 differs on {moves}");
    assert!(
        host == on_thumb(levels, entry, moves),
        "thumb differs on {moves}"
    );
    host
}

#[test]
fn the_cases_give_the_same_trace_on_three_cpus() {
    let lines = include_str!("../../../../examples/worm/cases.txt").lines();
    let cases = lines.filter(|line| !line.is_empty() && !line.starts_with(';'));
    for case in cases.chain(["10..~/2W..~/3o.B./45... RDLLDDRRRRULLLU"]) {
        let words: Vec<_> = case.split_whitespace().collect();
        agreed(&pack(&text::read(words[0]).unwrap()), 0, words[1]);
    }
}

#[test]
fn the_whole_game_gives_the_same_trace_on_three_cpus() {
    let detour = |moves: &str| {
        let (first, rest) = moves.split_at(moves.len() / 2);
        format!("{first}XZ{}{first}A{rest}", "Z".repeat(first.len()))
    };
    let moves: String = solutions().into_iter().map(detour).collect();
    let trace = agreed(&levels(), 0, &moves);
    let past_the_last_level = [bytecell::trace::STEP, solutions().len() as u8, 0];
    assert!(trace.windows(3).any(|bytes| bytes == past_the_last_level));
}

#[test]
fn three_cpus_undo_a_thousand_moves() {
    let levels = pack(&text::read("76543210/8~~~~~~./........").unwrap());
    let moves: String = "DDLLLLLLLUURRRRRRR".chars().cycle().take(1000).collect();
    let trace = agreed(&levels, 0, &(moves + &"Z".repeat(1000)));
    assert!(trace.ends_with(&levels));
}
