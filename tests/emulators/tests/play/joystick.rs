//! The C64's other joystick port.

use crate::{build_text, pusher};
use anyhow::Result;
use bytecell_emulators::{Boot, Emulator, Vice, frame_address};
use bytecell_pack::Commodore::C64;

#[test]
fn a_joystick_in_port_1_plays_and_types_nothing() -> Result<()> {
    let build = build_text(C64, &pusher("", "", ".....\n.P*.o\n....."), "")?;
    let mut vice = Vice::start(
        Boot::FirstPortProgram(&build.program),
        frame_address(&build)?,
    )?;
    vice.wait_for("Enter code")?;
    let mut moves = String::new();
    // Read as keys, down would be R, which restarts, and up would be DEL, which undoes.
    for (held, input) in [
        ("A", ""),
        ("R", "R"),
        ("D", "D"),
        ("L", "L"),
        ("U", "U"),
        ("AL", "Z"),
    ] {
        vice.chord(held)?;
        moves += input;
        vice.wait_for_shot(&build, 0, &moves)?;
    }
    Ok(())
}
