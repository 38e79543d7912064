//! The programs that ship for the C64: Heroes of Sokoban, a scrolling view and a small game.

use std::path::Path;

use anyhow::{Result, ensure};
use bytecell_pack::Commodore;
use bytecell_replay::{C64, Cpu, Script, replay};
use bytecell_shipped::games::{self, SMALL, repository};

use crate::corpus;
use crate::profiles::Profiles;
use crate::table::{mean, row};

fn mean_and_worst(label: &str, cycles: &[u64]) {
    let worst = cycles.iter().max().unwrap_or(&0);
    row(
        &format!("{label}, mean"),
        format!("{:.0}", mean(cycles)),
        &format!("of {}", cycles.len()),
    );
    row(&format!("{label}, worst"), worst, "");
}

pub fn measure(corpus: &Path, profiles: &mut Profiles) -> Result<()> {
    let heroes = corpus::heroes(corpus)?;
    let project = games::compile("heroes.txt", heroes.source.as_bytes())?;
    let release = project.release(Commodore::C64)?;
    let c64 = C64::start(&release, &project.compiled)?.with_profile();
    let (mut shipped, mut engine) = (Vec::new(), Vec::new());
    for solution in &heroes.recordings {
        let alone = replay(&project.compiled, Cpu::Mos6502, &solution.script())?;
        engine.extend(alone.steps.iter().filter_map(|step| step.cycles));
        let inputs = &solution.moves[..solution.moves.len() - 1];
        let trace = c64.replay(&Script {
            inputs,
            ..solution.script()
        })?;
        let mut pairs = trace.steps.iter().zip(&alone.steps);
        ensure!(
            pairs.all(|(a, b)| a.hash == b.hash),
            "{} plays differently",
            solution.file
        );
        shipped.extend(trace.steps.iter().filter_map(|step| step.cycles));
        profiles.add(&trace);
    }
    println!("What ships for the C64, in cycles");
    mean_and_worst("Heroes, a press that does not win", &shipped);
    profiles.show();
    mean_and_worst("Heroes, the engine alone", &engine);
    mean_and_worst(
        "a step that scrolls 20x12 cells",
        &games::scrolling_steps()?,
    );

    let small = games::open(&repository(SMALL))?;
    let release = small.release(Commodore::C64)?;
    row("a small game's PRG, in bytes", release.program.len(), "");
    row(
        "from RUN to its title page",
        C64::start(&release, &small.compiled)?.cycles_to_title(),
        "",
    );
    Ok(())
}
