//! Games whose rules have no room in RAM.

use crate::media::{build, start};
use crate::sprawl;
use anyhow::Result;
use bytecell_emulators::{Emulator, Mega65, Xemu, frame_address};
use bytecell_pack::{Commodore, Medium, Release};

fn sprawling(machine: Commodore, medium: Medium) -> Result<Release> {
    let release = build(machine, medium, &sprawl::game(sprawl::KINDS))?;
    let is_far = |it: &(_, std::ops::Range<u32>)| it.0 == "translated rules" && it.1.start > 0xffff;
    assert!(release.parts.iter().any(is_far), "{:?}", release.parts);
    Ok(release)
}

/// The presses come faster than a C64 takes its turns, so its interrupt must queue them from a bank.
fn play(emulator: &mut dyn Emulator, release: &Release) -> Result<()> {
    emulator.reach_level()?;
    emulator.wait_for_shot(release, 0, "")?;
    for letter in sprawl::MOVES.chars() {
        emulator.joystick(&letter.to_string())?;
        emulator.frames(2)?;
        emulator.joystick("")?;
        emulator.frames(2)?;
    }
    emulator.frames(200)?;
    emulator.wait_for_shot(release, 0, sprawl::MOVES)?;
    emulator.chord("AL")?;
    let undone = format!("{}Z", sprawl::MOVES);
    emulator.wait_for_shot(release, 0, &undone).map(drop)
}

#[test]
fn rules_run_in_an_easyflashs_banks() -> Result<()> {
    let release = sprawling(Commodore::C64, Medium::EasyFlash)?;
    play(&mut start(&release, &release.file, &[])?, &release)
}

#[test]
fn rules_come_from_the_mega65s_far_memory() -> Result<()> {
    let release = sprawling(Commodore::Mega65, Medium::Program)?;
    play(&mut Mega65::start(&release.program)?, &release)
}

#[test]
#[ignore = "needs Xemu"]
fn rules_come_from_far_memory_in_xemu() -> Result<()> {
    let release = sprawling(Commodore::Mega65, Medium::Program)?;
    let mut xemu = Xemu::start(&release.program, frame_address(&release)?)?;
    play(&mut xemu, &release)
}
