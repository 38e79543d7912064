//! The MEGA65's programs, from the state that its own ROM leaves.

use crate::{build_text, example, play_the_example, pusher};
use anyhow::Result;
use bytecell_emulators::{Boot, Emulator, Mega65, SidWrite, Vice, frame_address};
use bytecell_pack::Commodore;

#[test]
fn the_example_plays_from_far_memory() -> Result<()> {
    let build = example(Commodore::Mega65)?;
    let mut mega65 = Mega65::start(&build.program)?;
    mega65.wait_for("Enter code")?;
    play_the_example(&mut mega65, &build, 32)
}

#[test]
fn its_sid_is_told_what_a_pal_c64s_is() -> Result<()> {
    let game = pusher("", "", "P*..o").replace("SOUNDS\n", "SOUNDS\nCrate move 36772507\n");
    let push = |emulator: &mut dyn Emulator| {
        emulator.reach_level()?;
        emulator.tap("R")?;
        emulator.frames(100)
    };
    let told = |writes: &[SidWrite]| -> Vec<_> {
        let volume = writes.iter().rposition(|it| it.register == 0x18);
        let since = &writes[volume.expect("the volume is set")..];
        since.iter().map(|it| (it.register, it.value)).collect()
    };
    let mut mega65 = Mega65::start(&build_text(Commodore::Mega65, &game, "")?.program)?;
    push(&mut mega65)?;
    let build = build_text(Commodore::C64, &game, "")?;
    let mut vice = Vice::start(Boot::Program(&build.program), frame_address(&build)?)?;
    push(&mut vice)?;
    let writes = told(mega65.sid_writes());
    assert!(writes.len() > 20 && writes[0] == (0x18, 15));
    assert_eq!(writes, told(&vice.quit()?));
    Ok(())
}
