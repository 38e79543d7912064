//! The cycles a turn of every demo game.

use std::path::Path;

use anyhow::Result;
use bytecell::Input;
use bytecell_replay::{Cpu, Error, replay};

use crate::corpus::{self, RecordedGame};
use crate::profiles::Profiles;
use crate::table::row;

const FRAME: f64 = 19_656.0;
/// A game that draws more in a turn measures the generator, not the engine.
const MAX_DRAWS: u32 = 100;

pub fn measure(corpus: &Path, only: &str, profiles: &mut Profiles) -> Result<()> {
    let mut figures = Vec::new();
    for game in corpus::read(corpus, "games", |file| file.starts_with(only))? {
        let mut steps = game
            .recordings
            .iter()
            .flat_map(|recording| &recording.steps);
        if !steps.any(|step| step.draws > MAX_DRAWS * (1 + step.again)) {
            let name = game.recordings[0]
                .file
                .rsplitn(3, '-')
                .last()
                .unwrap_or_default()
                .to_owned();
            figures.extend(cycles_a_turn(&game, profiles)?.map(|cycles| (cycles, name)));
        }
    }
    figures.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!(
        "Cycles a turn in {} games; a PAL frame is {FRAME}",
        figures.len()
    );
    for (cycles, name) in figures
        .iter()
        .filter(|(cycles, _)| profiles.is_on || *cycles > 5.0 * FRAME)
    {
        row(
            name,
            if cycles.is_finite() {
                format!("{cycles:.0}")
            } else {
                "too large".into()
            },
            "",
        );
    }
    if let Some((median, _)) = figures.get(figures.len() / 2) {
        row(
            "median game",
            format!("{median:.0}"),
            &format!("{:.2} frames", median / FRAME),
        );
    }
    for (label, frames) in [
        ("games within one frame", 1.0),
        ("games within five frames", 5.0),
    ] {
        let within = figures
            .iter()
            .filter(|(cycles, _)| *cycles <= frames * FRAME)
            .count();
        row(
            label,
            within,
            &format!("{:.1}%", 100.0 * within as f64 / figures.len() as f64),
        );
    }
    profiles.show();
    Ok(())
}

/// The mean over steps that neither undo, restart nor win; infinite for a game that
/// does not fit, and `None` if there are no such steps.
fn cycles_a_turn(game: &RecordedGame, profiles: &mut Profiles) -> Result<Option<f64>> {
    let (compiled, mut turns) = (bytecell_compiler::compile(&game.game)?, Vec::new());
    for recording in &game.recordings {
        let trace = match replay(&compiled, Cpu::Mos6502, &recording.script()) {
            Err(Error::TooLarge(_)) => return Ok(Some(f64::INFINITY)),
            trace => trace?,
        };
        for (step, input) in trace.steps.iter().zip(&recording.moves) {
            if step.won.is_none() && !matches!(input, Input::Undo | Input::Restart) {
                turns.extend(
                    step.cycles
                        .map(|cycles| cycles as f64 / f64::from(1 + step.again)),
                );
            }
        }
        profiles.add(&trace);
    }
    Ok((!turns.is_empty()).then(|| turns.iter().sum::<f64>() / turns.len() as f64))
}
