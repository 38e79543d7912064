//! The official engine's traces of the project's own cases.

use std::fs;
use std::path::Path;

use anyhow::Result;
use bytecell_pack::{Commodore, Medium};
use bytecell_replay::{C64, Error, Mega65, Script};
use bytecell_shipped::games::{self, SMALL, repository};
use bytecell_shipped::records::Walk;
use bytecell_shipped::{inputs, on_all_cores};

fn play(trace: &Path, machine: Commodore, medium: Medium, is_banked: bool) -> Result<usize> {
    let mut project = games::open(&trace.with_extension("txt"))?;
    if is_banked {
        games::keep_rules_out_of_ram(&mut project)?;
    }
    let mut walk: Walk = serde_json::from_slice(&fs::read(trace)?)?;
    // No key makes a tick.
    if project.game.prelude.realtime_interval.is_none() {
        walk.truncate(walk.inputs.find('T').unwrap_or(usize::MAX));
    }
    let release = project.release_on(machine, medium)?;
    if machine == Commodore::Mega65 {
        let mega65 = Mega65::start(&release, &project.compiled)?;
        return Ok(walk.play(|script| mega65.replay(script))?.steps.len());
    }
    let c64 = C64::start(&release, &project.compiled)?;
    Ok(walk.play(|script| c64.replay(script))?.steps.len())
}

#[test]
fn every_case_plays_as_in_the_official_engine() {
    play_cases(Commodore::C64, Medium::Program, false, 1);
}

#[test]
fn a_fifth_of_them_do_from_an_easyflash() {
    play_cases(Commodore::C64, Medium::EasyFlash, false, 5);
}

#[test]
fn all_do_with_their_rules_and_art_in_its_banks() {
    play_cases(Commodore::C64, Medium::EasyFlash, true, 1);
}

#[test]
fn half_do_on_the_mega65() {
    play_cases(Commodore::Mega65, Medium::Program, false, 2);
}

fn play_cases(machine: Commodore, medium: Medium, is_banked: bool, every: usize) {
    let files = fs::read_dir(repository("tests/cases"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut traces: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|it| it == "json"))
        .collect();
    traces.sort();
    let traces: Vec<_> = traces.into_iter().step_by(every).collect();
    let mut steps = 0;
    for (trace, played) in traces.iter().zip(on_all_cores(&traces, |it| {
        play(it, machine, medium, is_banked)
    })) {
        steps += played.unwrap_or_else(|error| panic!("{}: {error:#}", trace.display()));
    }
    assert!(steps > 10 * traces.len(), "only {steps} steps were played");
}

#[test]
fn a_profile_has_the_cycles_of_the_presses_and_a_tick_needs_a_clock() {
    let project = games::open(&repository(SMALL)).unwrap();
    let release = project.release(Commodore::C64).unwrap();
    let c64 = C64::start(&release, &project.compiled)
        .unwrap()
        .with_profile();
    let (_, entry) = project.levels().last().unwrap();
    let play = |moves| {
        c64.replay(&Script {
            entry,
            seed: "1",
            inputs: &inputs(moves),
        })
    };
    let trace = play("RDLUZ").unwrap();
    let cycles: u64 = trace.steps.iter().filter_map(|step| step.cycles).sum();
    let profile = trace.profile.unwrap();
    let by_function: u64 = profile.functions.values().sum();
    assert_eq!(by_function, profile.lines.values().sum::<u64>());
    // The profile also has what the frames of the presses would have cost anyway.
    assert!(
        (cycles..2 * cycles).contains(&by_function),
        "{cycles} {by_function}"
    );
    assert!(profile.lines.keys().any(|&line| line != 0));
    assert!(matches!(play("RT"), Err(Error::NoClock(2))));
}
