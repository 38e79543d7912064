//! The engine's flash, RAM and instructions on thumbv6m.

use bytecell_firmware_tests::{compile, example, footprint, levels, solutions};
use std::{env, fs, path::PathBuf};

#[test]
fn the_engine_with_undo_takes_at_most_10_kb_of_flash() {
    let (whole, harness) = footprint::flash(&footprint::SMALL);
    assert!(
        harness < 1500,
        "{harness} bytes are put down to the harness"
    );
    assert!(whole - harness <= 10 * 1024, "{} bytes", whole - harness);
}

#[test]
fn the_example_plays_in_2_kb_of_ram() {
    let (game, compiled) = example();
    let run = footprint::run(
        &footprint::SMALL,
        &compiled,
        levels(&game)[1],
        &format!("DDZXZZZ{}", solutions()[1]),
    )
    .unwrap();
    assert!(run.is_won);
    let lent = compiled.layout().bytes();
    assert!(
        run.stack > 100 && lent + run.stack <= 2048,
        "{lent} lent, {} of stack",
        run.stack
    );
}

#[test]
fn the_fast_engine_plays_the_example_in_about_a_third_of_the_instructions() {
    let (game, compiled) = example();
    let total = |firmware| -> u32 {
        let run = footprint::run(firmware, &compiled, levels(&game)[1], solutions()[1]).unwrap();
        assert!(run.is_won);
        run.instructions.iter().sum()
    };
    let (small, fast) = (total(&footprint::SMALL), total(&footprint::FAST));
    assert!(100 * fast <= 38 * small, "{fast} against {small}");
}

#[test]
#[ignore = "needs the corpus"]
fn heroes_of_the_corpus_plays_in_2_kb_of_ram_or_8000_instructions() {
    let folder =
        PathBuf::from(env::var_os("BYTECELL_CORPUS").expect("set BYTECELL_CORPUS")).join("heroes");
    let (game, compiled) = compile(&fs::read(folder.join("heroes1.txt")).unwrap());
    let (lent, mut wins, mut turns) = (compiled.layout().bytes(), 0, Vec::new());
    for line in fs::read_to_string(folder.join("heroes1-moves.txt"))
        .unwrap()
        .lines()
    {
        let (level, moves) = line.split_once('\t').unwrap();
        let entry = levels(&game)[level.parse::<usize>().unwrap() - 1];
        let run =
            footprint::run(&footprint::SMALL, &compiled, entry, &format!("RDZX{moves}")).unwrap();
        assert!(
            lent + run.stack <= 2048,
            "level {level}: {lent} lent, {} of stack",
            run.stack
        );
        wins += usize::from(run.is_won);
        turns.extend(
            footprint::run(&footprint::FAST, &compiled, entry, moves)
                .unwrap()
                .instructions,
        );
    }
    assert!(wins >= 20);
    let mean = turns.iter().sum::<u32>() as usize / turns.len();
    assert!(mean <= 8000, "{mean} instructions a turn");
}
