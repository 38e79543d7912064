//! The example game: its solutions on every CPU, and what they cost on the 6502.

use bytecell_puzzlescript::model::Entry;
use bytecell_replay::{Cpu, Script, Trace, engine_bytes_on_6502, replay};

use crate::{EXAMPLE, inputs, read};

const SOLUTIONS: &str = include_str!("../../../../examples/harbour-hands/game.solutions");

/// Plays every level's solution, and checks that its last move wins.
fn solve_all(cpu: Cpu) -> Vec<Trace> {
    let game = read(EXAMPLE);
    let compiled = bytecell_compiler::compile(&game).unwrap();
    let entries = (0..).zip(&game.entries);
    let levels: Vec<u16> = entries
        .filter_map(|(number, entry)| matches!(entry, Entry::Map(_)).then_some(number))
        .collect();
    let solutions = SOLUTIONS.lines().filter(|line| !line.starts_with('#'));
    assert_eq!(solutions.clone().count(), levels.len());
    let play = |(entry, solution): (u16, &str)| {
        let (level, moves) = solution.split_once(' ').unwrap();
        let inputs = &inputs(moves);
        let trace = replay(
            &compiled,
            cpu,
            &Script {
                entry,
                seed: "1",
                inputs,
            },
        )
        .unwrap();
        let win = trace.steps.iter().position(|step| step.won.is_some());
        assert_eq!(win, Some(moves.len() - 1), "level {level}");
        trace
    };
    levels.into_iter().zip(solutions).map(play).collect()
}

#[test]
fn every_solution_wins_alike_on_every_cpu() {
    let hashes = |cpu| -> Vec<String> {
        let steps = solve_all(cpu).into_iter().flat_map(|trace| trace.steps);
        steps.map(|step| step.hash).collect()
    };
    let expected = hashes(Cpu::Host);
    assert_eq!(hashes(Cpu::Mos6502), expected);
    assert_eq!(hashes(Cpu::Thumb), expected);
}

/// The figures are exact. When one falls, lower it here.
#[test]
fn the_6502_takes_no_more_cycles_or_bytes_than_before() {
    let traces = solve_all(Cpu::Mos6502);
    let steps = || traces.iter().flat_map(|trace| &trace.steps);
    let turn = |step: &bytecell_replay::Step| step.cycles.unwrap() / u64::from(1 + step.again);
    let cartridge = bytecell_compiler::compile(&read(EXAMPLE))
        .unwrap()
        .cartridge();
    let translated = traces[0].profile.as_ref().unwrap().translated_bytes;
    let figures = [
        (
            "cycles of all moves",
            steps().filter_map(|step| step.cycles).sum(),
            1_370_464,
        ),
        (
            "cycles of the slowest turn",
            steps().map(turn).max().unwrap(),
            6_036,
        ),
        ("bytes of the cartridge", cartridge.len() as u64, 6_271),
        ("bytes of translated rules", translated as u64, 7_021),
        ("bytes of the engine", engine_bytes_on_6502() as u64, 9_905),
    ];
    assert!(
        figures.iter().all(|(_, now, before)| now <= before),
        "{figures:#?}"
    );
}
