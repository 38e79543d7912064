//! Builds for the C64 and the MEGA65.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use bytecell_convert::Skin;
use bytecell_pack::{Commodore, Release, program};

use crate::source::{Loaded, read_at_most};
use crate::target::Image;

pub fn build(machine: Commodore, loaded: &Loaded, output: Option<&Path>) -> Result<Image> {
    let extension = output.and_then(Path::extension).unwrap_or_default();
    let is_disk = extension.eq_ignore_ascii_case("d64");
    match machine {
        Commodore::Mega65 if is_disk => bail!("a MEGA65 game is one program; name the output .prg"),
        _ if extension.eq_ignore_ascii_case("crt")
            || extension.eq_ignore_ascii_case("uf2")
            || extension.eq_ignore_ascii_case("d81") =>
        {
            bail!("this machine takes a .prg file, or on the C64 a .d64")
        }
        _ => {}
    }
    let build = pack(machine, loaded)?;
    Ok(Image {
        usage: usage(&build)?,
        bytes: if is_disk {
            program::disk(&build.title, &build.program)
        } else {
            build.program
        },
        warnings: build.warnings,
    })
}

/// Joins a game and its skin to a machine's player.
pub fn pack(machine: Commodore, loaded: &Loaded) -> Result<Release> {
    let name = loaded.path.file_stem().unwrap_or_default();
    let (game, compiled, skin) = (&loaded.game, &loaded.compiled, &skin(loaded)?);
    Ok(bytecell_pack::build(
        machine,
        game,
        compiled,
        skin,
        &name.to_string_lossy(),
    )?)
}

/// The skin that was named, or else the one beside the game, if there is one.
fn skin(loaded: &Loaded) -> Result<Skin> {
    let beside = || Some(loaded.path.with_extension("skin.toml")).filter(|path| path.exists());
    let Some(path): Option<PathBuf> = loaded.skin.clone().or_else(beside) else {
        return Ok(Skin::default());
    };
    let source = read_at_most(&path, Skin::MAX_BYTES)?;
    let folder = path.parent().context("the skin has no folder")?;
    Skin::read(&source, folder, &loaded.game)
        .map_err(|error| anyhow!("{}:{}: {error}", path.display(), error.line))
}

fn usage(build: &Release) -> Result<String> {
    let mut text = String::new();
    for (what, range) in &build.parts {
        let place = format!("${:04X}-${:04X}", range.start, range.end - 1);
        writeln!(text, "{what:<19}{:>6} bytes  {place}", range.len())?;
    }
    writeln!(text, "{:<19}{:>6} bytes", "free", build.spare)?;
    let (length, limit) = (build.program.len(), build.program_limit);
    writeln!(
        text,
        "{:<19}{length:>6} bytes  of {limit}",
        "compressed program"
    )?;
    for (row, codes) in build.codes.chunks(10).enumerate() {
        writeln!(
            text,
            "codes from level {:<3} {}",
            row * 10 + 1,
            codes.join(" ")
        )?;
    }
    Ok(text)
}
