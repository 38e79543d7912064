//! Runs the engine's thumb code under QEMU.

use std::io::ErrorKind;
use std::process::{Command, Stdio};

use bytecell::Cartridge;
use bytecell_players::{Player, THUMB_REPLAY};

use crate::{Error, Script, UNDO_BYTES};

const QEMU: &str = "qemu-system-arm";
/// What the player adds to a game's memory for the matches of one rule.
const MATCH_BYTES: u64 = 64 * 1024;

pub(crate) fn run(cartridge: &[u8], script: &Script<'_>) -> Result<Vec<u8>, Error> {
    let needed =
        u64::from(Cartridge::trusted(cartridge).layout().bytes()) + MATCH_BYTES + UNDO_BYTES as u64;
    let memory = THUMB_REPLAY
        .symbol("MEMORY")
        .map_or(0, |memory| memory.size);
    within("RAM", needed, memory)?;
    let letters: Vec<u8> = script.inputs.iter().map(|input| input.letter()).collect();
    let entry = u32::from(script.entry).to_le_bytes();
    run_job(
        &THUMB_REPLAY,
        &[cartridge, &entry, script.key(), &letters],
        &[],
    )
}

/// Starts one of the programs in `targets/replay/thumb` with the fields of its job and further options
/// for QEMU, and gives its answer.
pub fn run_job(player: &Player, fields: &[&[u8]], options: &[&str]) -> Result<Vec<u8>, Error> {
    let address = |name| player.symbol(name).map_or(0, |symbol| symbol.address);
    let with_length = |field: &&[u8]| [&(field.len() as u32).to_le_bytes(), *field].concat();
    let job: Vec<u8> = fields.iter().flat_map(with_length).collect();
    within(
        "its cartridge and moves",
        job.len() as u64,
        address("__job_end") - address("__job_start"),
    )?;

    let start = || {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("player"), player.bytes())?;
        std::fs::write(folder.path().join("job"), &job)?;
        Ok(folder)
    };
    let folder = start().map_err(|error: std::io::Error| {
        Error::Emulator(format!("cannot write temporary files for QEMU: {error}"))
    })?;
    let output = Command::new(QEMU)
        .current_dir(&folder)
        .args([
            "-machine",
            "mps2-an385",
            "-display",
            "none",
            "-monitor",
            "none",
            "-serial",
            "none",
        ])
        .args([
            "-nic",
            "none",
            "-semihosting-config",
            "enable=on,target=native",
            "-kernel",
            "player",
        ])
        .args([
            "-device",
            &format!(
                "loader,file=job,force-raw=on,addr={:#x}",
                address("__job_start")
            ),
        ])
        .args(options)
        .stdin(Stdio::null())
        .output()
        .map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::Emulator(format!(
                "{QEMU} is not on PATH: install QEMU (`apt install {QEMU}`, or `brew install qemu`)"
            )),
            _ => Error::Emulator(format!("cannot start {QEMU}: {error}")),
        })?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(Error::Emulator(format!(
            "{QEMU} failed ({}): {}",
            output.status,
            said.trim()
        )));
    }
    Ok(output.stdout)
}

fn within(what: &str, needed: u64, limit: u32) -> Result<(), Error> {
    if needed <= u64::from(limit) {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "on thumb the game needs {needed} bytes for {what}, and the limit is {limit}; use smaller levels or fewer layers"
    )))
}
