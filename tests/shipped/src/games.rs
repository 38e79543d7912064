//! The project's own games, with their skins.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bytecell_compiler::{Tuning, compile_tuned};
use bytecell_pack::Commodore;
use bytecell_pipeline::{Errors, Project, Source};
use bytecell_puzzlescript::Severity;
use bytecell_replay::{C64, Script};

use crate::inputs;

/// The example game.
pub const EXAMPLE: &str = "examples/harbour-hands/game.txt";
/// The three levels that `bytecell new` writes.
pub const SMALL: &str = "tools/cli/src/template/game.txt";

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// Compiles a game's text, despite its errors. An error gives the first thing that is wrong.
pub fn compile(name: &str, text: &[u8]) -> Result<Project> {
    let mut source = Source::read(name, text, Errors::PlayOn)?;
    let project = source.take_project();
    project.with_context(|| {
        let mut all = source.reading.diagnostics.iter();
        let fatal = all.find(|it| it.severity == Severity::Error && it.remedy.is_none());
        fatal
            .map(|it| format!("line {}: {}", it.line, it.message))
            .unwrap_or_default()
    })
}

/// Compiles a game's file, with the skin beside it if there is one.
pub fn open(path: &Path) -> Result<Project> {
    let text = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut project = compile(&path.to_string_lossy(), &text)?;
    let skin = path.with_extension("skin.toml");
    if skin.exists() {
        let fetch =
            |name: &str| fs::read(skin.with_file_name("").join(name)).map_err(|it| it.to_string());
        project.dress(&fs::read(&skin)?, &fetch)?;
    }
    Ok(project)
}

/// Compiles a game again, so that its machine code has room only in banks.
pub fn keep_rules_out_of_ram(project: &mut Project) -> Result<()> {
    let tuning = Tuning {
        code_bytes: Some(0),
        ..Tuning::default()
    };
    project.compiled = compile_tuned(&project.game, tuning)?;
    Ok(())
}

/// The cycles of steps that each scroll a 20x12 view of walls and floor, five in each direction.
pub fn scrolling_steps() -> Result<Vec<u64>> {
    const SIDE: usize = 48;
    const MOVES: &str = "RRRRRDDDDDLLLLLUUUUU";
    let (mut random, path) = (fastrand::Rng::with_seed(1), SIDE / 2..=SIDE / 2 + 5);
    let mut level = String::new();
    for (y, x) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (y, x))) {
        let is_open = path.contains(&x) && path.contains(&y) || random.u8(..3) != 0;
        level.push(match is_open {
            _ if [x, y] == [SIDE / 2; 2] => 'p',
            true => '.',
            false => '#',
        });
        level.extend((x + 1 == SIDE).then_some('\n'));
    }
    let text = include_str!("scrolling.txt").to_owned() + &level;
    let project = compile("scrolling.txt", text.as_bytes())?;
    let release = project.release(Commodore::C64)?;
    let script = Script {
        entry: 0,
        seed: "1",
        inputs: &inputs(MOVES),
    };
    let trace = C64::start(&release, &project.compiled)?.replay(&script)?;
    Ok(trace.steps.iter().filter_map(|step| step.cycles).collect())
}
