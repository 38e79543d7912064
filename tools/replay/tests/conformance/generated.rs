//! Seeded random games, on which the tuned engine must equal the reference engine.

use bytecell::program::Op;
use bytecell_compiler::code::Item;
use bytecell_compiler::{Compiled, Tuning, compile_tuned};
use bytecell_replay::{Cpu, Error, Script, Trace, replay};

use crate::{difference, inputs, read};

/// `BYTECELL_GAMES` multiplies the number of games, for a longer search.
fn seeds(first: u64, count: u64) -> std::ops::Range<u64> {
    let times = std::env::var("BYTECELL_GAMES").map_or(1, |times| times.parse().unwrap());
    first..first + count * times
}

/// Lists and a journal that overflow at once, or soon.
fn cramped_tuning(seed: u64) -> Tuning {
    Tuning {
        list_nodes: Some((seed % 12) as u8),
        journal: Some((seed % 5) as u8),
        ..Tuning::default()
    }
}

fn agree(
    seeds: std::ops::Range<u64>,
    tuning: fn(u64) -> Tuning,
    play: impl Fn(&Compiled, &Script<'_>) -> Result<Trace, Error>,
) {
    let mut failures = Vec::new();
    for seed in seeds {
        let case = bytecell_reference::generate(seed);
        let game = read(&case.source);
        let expected =
            bytecell_reference::replay(&game, case.entry, &case.seed, &case.inputs).unwrap();
        let script = Script {
            entry: case.entry as u16,
            seed: &case.seed,
            inputs: &inputs(&case.inputs),
        };
        let outcome = play(&compile_tuned(&game, tuning(seed)).unwrap(), &script);
        let fault = outcome.map_or_else(
            |error| Some(error.to_string()),
            |trace| difference(&expected, &trace),
        );
        failures.extend(fault.map(|fault| format!("game {seed}: {fault}")));
    }
    assert!(
        failures.is_empty(),
        "{} differ:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

#[test]
fn the_host_equals_the_reference() {
    agree(
        seeds(5_000_000, 300),
        |_| Tuning::default(),
        |game, script| replay(game, Cpu::Host, script),
    );
}

#[test]
fn the_interpreter_equals_the_reference() {
    agree(
        seeds(0, 300),
        |_| Tuning::default(),
        |game, script| replay(game, Cpu::Interpreter, script),
    );
}

#[test]
fn overflowing_lists_change_nothing() {
    agree(seeds(1_000_000, 300), cramped_tuning, |game, script| {
        replay(game, Cpu::Interpreter, script)
    });
}

#[test]
fn translated_rules_equal_the_reference() {
    agree(
        seeds(2_000_000, 60),
        |_| Tuning::default(),
        |game, script| replay(game, Cpu::Mos6502, script),
    );
}

#[test]
fn translated_rules_bear_overflowing_lists() {
    agree(seeds(3_000_000, 60), cramped_tuning, |game, script| {
        replay(game, Cpu::Mos6502, script)
    });
}

#[test]
fn rules_that_share_their_code_equal_the_reference() {
    let tuning = |seed| Tuning {
        thrift: 1 + seed as usize % 3,
        ..if seed % 2 == 0 {
            cramped_tuning(seed)
        } else {
            Tuning::default()
        }
    };
    agree(seeds(6_000_000, 60), tuning, |game, script| {
        replay(game, Cpu::Mos6502, script)
    });
}

#[test]
fn rules_for_columns_of_any_height_equal_the_reference() {
    let tuning = |seed| Tuning {
        own_columns: true,
        thrift: seed as usize % 4,
        ..if seed % 3 == 0 {
            cramped_tuning(seed)
        } else {
            Tuning::default()
        }
    };
    agree(seeds(7_000_000, 120), tuning, |game, script| {
        replay(game, Cpu::Mos6502, script)
    });
}

#[test]
fn translated_and_interpreted_groups_mix() {
    let mixed = std::cell::Cell::new(0);
    let tuning = |seed| Tuning {
        code_bytes: Some(seed as usize % 7 * 200),
        ..Tuning::default()
    };
    agree(seeds(4_000_000, 40), tuning, |game, script| {
        let trace = replay(game, Cpu::Mos6502, script)?;
        mixed.set(
            mixed.get() + usize::from(trace.profile.as_ref().unwrap().interpreted_groups != 0),
        );
        Ok(trace)
    });
    assert!(mixed.get() >= 20);
}

#[test]
fn a_level_of_4096_cells_plays_on_every_cpu() {
    let rules = include_str!("../../../../tests/cases/large-level.txt");
    let (rules, _) = rules.split_once("LEVELS").unwrap();
    let edge = format!("P.C{}C.\n", ".".repeat(59));
    let source = format!(
        "{rules}LEVELS\n\n{edge}{}{edge}",
        format!("{:.<64}\n", "").repeat(62)
    );
    let (game, moves) = (read(&source), "RRDDAULAZZZXZ");
    let expected = bytecell_reference::replay(&game, 0, "1", moves).unwrap();
    let compiled = bytecell_compiler::compile(&game).unwrap();
    for cpu in [Cpu::Host, Cpu::Mos6502, Cpu::Thumb] {
        let inputs = &inputs(moves);
        let trace = replay(
            &compiled,
            cpu,
            &Script {
                entry: 0,
                seed: "1",
                inputs,
            },
        )
        .unwrap();
        assert!(trace.board.starts_with("64 64\n"));
        assert_eq!(difference(&expected, &trace), None);
    }
}

#[test]
fn a_crowd_that_outgrows_its_lists_plays_on_the_6502() {
    let rules = "[ > Player ] [ Crate ] -> [ > Player ] [ > Crate ]\n\
        [ > Crate | Wall ] -> [ action Crate | Wall ]\n\
        random right [ Crate | no Crate no Wall no Player | Crate ] -> [ Crate | Wall | Crate ]";
    let row = |y: usize| -> String {
        let cell = |x| ['*', '*', '.', '*', '.'][(x + 2 * y) % 5];
        (0..31).map(cell).chain(['\n']).collect()
    };
    let level = format!("P{}", &(0..23).map(row).collect::<String>()[1..]);
    let source = include_str!("../../../../tests/fixtures/pusher.txt");
    let game = read(&source.replace("(rules)", rules).replace("(levels)", &level));
    let moves = "DRRDLUZZRXD";
    let expected = bytecell_reference::replay(&game, 0, "1", moves).unwrap();
    let script = Script {
        entry: 0,
        seed: "1",
        inputs: &inputs(moves),
    };
    let compiled = bytecell_compiler::compile(&game).unwrap();
    let trace = replay(&compiled, Cpu::Mos6502, &script).unwrap();
    assert_eq!(difference(&expected, &trace), None);
    let cycles = trace.profile.unwrap().functions;
    assert!(cycles.contains_key("Lists::evict_longest"));
    assert!(
        cycles["bytecell_follow_link"] < cycles["(translated rules)"] / 10,
        "busy loops scan by themselves: {cycles:#?}"
    );
}

/// A random game around one sliding rule, which the general generator seldom writes.
fn sliding_game(seed: u64) -> (String, String) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut pick =
        |choices: &[&'static str]| choices[usize::from(random.u8(..choices.len() as u8))];
    let way = pick(&["", "", "horizontal", "up"]);
    let (ground, ahead) = (
        pick(&["", "", "Ice", "no Ice"]),
        pick(&["no Wall", "no Wall no Crate", "Ice", ""]),
    );
    let kept = |test: &'static str| if test.starts_with("no") { "" } else { test };
    let (ground_kept, ahead_kept) = (kept(ground), kept(ahead));
    let layers = pick(&[
        "Player, Wall, Crate\nBall",
        "Player\nBall, Wall, Crate",
        "Player, Wall\nBall, Crate",
    ]);
    let before = pick(&[
        "",
        "[ > Player ] [ Crate ] -> [ > Player ] [ > Crate ]",
        "[ > Player | Crate ] -> [ > Player | Ball ]",
    ]);
    let after = pick(&[
        "",
        "[ > Ball | Wall ] [ Player ] -> [ Ball | ] [ Player ] sfx1",
        "late [ Ball Ice ] -> [ Ball ]",
    ]);
    let open = pick(&["", "startloop"]);
    let close = open.replace("start", "end");
    let mut cells: Vec<&str> = (0..48)
        .map(|_| pick(&[".", ".", ".", "I", "I", "I", "#", "C"]))
        .collect();
    let moves: String = (0..24)
        .map(|_| pick(&["U", "D", "L", "R", "U", "D", "L", "R", "Z"]))
        .collect();
    (cells[11], cells[28]) = ("P", "B");
    let level: Vec<String> = cells.chunks(8).map(<[_]>::concat).collect();
    let source = format!(
        "OBJECTS\nBackground .\nblack\nIce I\nwhite\nPlayer P\nblue\nWall #\ngray\nCrate C\nred\n\
         Ball B\ngreen\nLEGEND\nSOUNDS\nsfx1 1\nCOLLISIONLAYERS\nBackground\nIce\n{layers}\nRULES\n\
         [ > Player ] [ Ball ] -> [ > Player ] [ > Ball ]\n{open}\n{before}\n\
         {way} [ > Ball {ground} | {ahead} ] -> [ {ground_kept} | > Ball {ahead_kept} ]\n{close}\n{after}\n\
         WINCONDITIONS\nLEVELS\n{}\n",
        level.join("\n")
    );
    (source, moves)
}

#[test]
fn a_lone_object_slides_as_it_would_cell_by_cell() {
    let mut shortened = 0;
    for seed in seeds(0, 60) {
        let (source, moves) = sliding_game(seed);
        let game = read(&source);
        let expected = bytecell_reference::replay(&game, 0, "1", &moves).unwrap();
        let compiled = bytecell_compiler::compile(&game).unwrap();
        let mut rules = Vec::new();
        let program = compiled.program();
        program.write_out(&program.routines[0], &|_| true, &mut rules);
        shortened += usize::from(
            rules
                .iter()
                .filter_map(Item::step)
                .any(|step| step.op == Op::Carry),
        );
        for cpu in [Cpu::Host, Cpu::Interpreter, Cpu::Mos6502] {
            let (entry, inputs) = (0, &inputs(&moves));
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
            assert_eq!(
                difference(&expected, &trace),
                None,
                "game {seed} on {cpu:?}"
            );
        }
    }
    assert!(shortened >= 30, "{shortened}");
}
