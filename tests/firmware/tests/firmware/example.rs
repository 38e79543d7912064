//! The example game's solutions.

use bytecell::Input;
use bytecell_firmware_tests::{example, levels, solutions};
use bytecell_replay::{Cpu, Script, replay};

#[test]
fn every_level_is_won_by_its_last_move_on_every_cpu() {
    let (game, compiled) = example();
    assert!(levels(&game).len() >= 12);
    assert_eq!(levels(&game).len(), solutions().len());
    for (entry, moves) in levels(&game).into_iter().zip(solutions()) {
        let inputs: Vec<_> = moves
            .bytes()
            .map(|letter| Input::from_letter(letter).unwrap())
            .collect();
        for cpu in [Cpu::Host, Cpu::Mos6502, Cpu::Thumb] {
            let trace = replay(
                &compiled,
                cpu,
                &Script {
                    entry,
                    seed: "1",
                    inputs: &inputs,
                },
            )
            .unwrap();
            let won = trace.steps.iter().position(|step| step.won.is_some());
            assert_eq!(won, Some(moves.len() - 1), "entry {entry} on {cpu:?}");
        }
    }
}
