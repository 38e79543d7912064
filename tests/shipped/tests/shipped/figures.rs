//! The exact cycles and bytes of what ships.

use bytecell_pack::Commodore;
use bytecell_replay::{C64, Script};
use bytecell_shipped::games::{self, EXAMPLE, SMALL, repository};
use bytecell_shipped::inputs;

/// Each figure, and the most that it may be. When one falls, lower it here.
const FIGURES: [(&str, u64); 8] = [
    (
        "the example: cycles of all presses that do not win",
        3_471_971,
    ),
    ("the example: cycles of the slowest turn", 17_319),
    ("the example: bytes of the PRG", 17_696),
    ("the example: bytes of the player in it", 16_464),
    ("the small game: bytes of the PRG", 13_320),
    (
        "the small game: cycles from RUN to the title page",
        1_591_807,
    ),
    ("cycles of the slowest step that scrolls", 45_834),
    ("bytes of the whole C64 player", 23_956),
];

fn measure() -> anyhow::Result<[u64; FIGURES.len()]> {
    let example = games::open(&repository(EXAMPLE))?;
    let release = example.release(Commodore::C64)?;
    let c64 = C64::start(&release, &example.compiled)?;
    let solutions = std::fs::read_to_string(repository(EXAMPLE).with_extension("solutions"))?;
    let solutions = solutions.lines().filter(|line| !line.starts_with('#'));
    let (mut all, mut slowest) = (0, 0);
    for ((level, entry), solution) in example.levels().zip(solutions) {
        let inputs = &inputs(solution.split_once(' ').unwrap().1);
        let mut steps = c64
            .replay(&Script {
                entry,
                seed: "1",
                inputs,
            })?
            .steps;
        assert_eq!(steps.len(), inputs.len(), "level {level}");
        assert!(steps.pop().unwrap().won.is_some(), "level {level}");
        for step in steps {
            all += step.cycles.unwrap();
            slowest = slowest.max(step.cycles.unwrap() / u64::from(1 + step.again));
        }
    }
    let player = release.parts.iter().filter(|(name, _)| *name == "player");
    let small = games::open(&repository(SMALL))?;
    let small_release = small.release(Commodore::C64)?;
    Ok([
        all,
        slowest,
        release.program.len() as u64,
        player.map(|(_, range)| range.len() as u64).sum(),
        small_release.program.len() as u64,
        C64::start(&small_release, &small.compiled)?.cycles_to_title(),
        games::scrolling_steps()?.into_iter().max().unwrap(),
        bytecell_players::C64.size() as u64,
    ])
}

#[test]
fn what_ships_takes_no_more_cycles_or_bytes_than_before() {
    let figures: Vec<_> = FIGURES.into_iter().zip(measure().unwrap()).collect();
    let table: String = (figures.iter())
        .map(|((what, _), now)| format!("    ({what:?}, {now}),\n"))
        .collect();
    let holds = figures
        .iter()
        .all(|&((_, most), now)| (1..=most).contains(&now));
    assert!(holds, "a figure has risen; they are now\n{table}");
}
