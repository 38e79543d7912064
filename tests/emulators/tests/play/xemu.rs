//! The MEGA65.

use crate::{build_text, corpus, example, play_the_example, pusher};
use anyhow::Result;
use bytecell_emulators::{Emulator, Xemu, frame_address, start};
use bytecell_pack::Commodore::Mega65;
use bytecell_pack::{Medium, Release};

/// The keyboard matrix, a row in each line.
const MATRIX: &str = "........\
                      .WA.ZSE.\
                      .RD.CFTX\
                      .YG.BHUV\
                      .IJ.MKON";

fn type_letters(xemu: &mut Xemu, letters: &str) -> Result<()> {
    letters
        .chars()
        .try_for_each(|letter| xemu.press(MATRIX.find(letter).unwrap() as u8))
}

fn start_example() -> Result<(Xemu, Release)> {
    let build = example(Mega65)?;
    let mut xemu = Xemu::start(&build.program, frame_address(&build)?)?;
    xemu.wait_for("Enter code")?;
    Ok((xemu, build))
}

#[test]
#[ignore = "needs Xemu"]
fn the_example_plays_with_the_joystick() -> Result<()> {
    let (mut xemu, build) = start_example()?;
    play_the_example(&mut xemu, &build, 32)?;
    // Until now the picture was worked out from memory. This one is the VIC-IV's own.
    xemu.frames(2)?;
    let screen = xemu.screen()?;
    assert_eq!(xemu.quit()?.difference(&screen), None);
    Ok(())
}

#[test]
#[ignore = "needs Xemu"]
fn the_keyboard_types_a_code_plays_and_leaves_for_basic() -> Result<()> {
    let (mut xemu, build) = start_example()?;
    type_letters(&mut xemu, "SSXTOSS")?;
    assert_eq!(xemu.reach_level()?.caption(), "Level 5 TOSS");
    type_letters(&mut xemu, "DWWZ")?;
    xemu.wait_for_shot(&build, 4, "RU")?;
    type_letters(&mut xemu, "R")?;
    xemu.wait_for_shot(&build, 4, "")?;

    xemu.press(Xemu::ESCAPE)?;
    xemu.wait_for("Back to work")?;
    xemu.hold(&[Xemu::ESCAPE])?;
    xemu.wait_for_text(&b"READY".map(|letter| letter - b'@'))?;
    const FULL_COLOUR_MODE: u32 = 0xffd_3054;
    assert_eq!(xemu.peek(FULL_COLOUR_MODE, 1)?[0] & 7, 0);
    Ok(())
}

#[test]
#[ignore = "needs Xemu"]
fn the_rules_may_lie_under_the_io_area() -> Result<()> {
    let with_notes = |count: u32| {
        let notes = "c4 ".repeat(count as usize);
        let skin = format!("music = {{ frames = 9, voices = [{{ notes = '{notes}' }}] }}");
        build_text(Mega65, &pusher("", "", "P*.o"), &skin)
    };
    let place = |build: &Release, name| {
        build
            .parts
            .iter()
            .find(|it| it.0 == name)
            .unwrap()
            .1
            .clone()
    };
    let most = 100 + (0xd000 - place(&with_notes(100)?, "sound").end) / 6;
    assert!(with_notes(most + 1).is_err());
    let build = with_notes(most)?;
    assert!((0xd000..0xdf00).contains(&place(&build, "translated rules").start));
    let mut xemu = start(Mega65, &build)?;
    xemu.reach_level()?;
    xemu.tap("R")?;
    xemu.wait_for_shot(&build, 0, "R").map(drop)
}

#[test]
#[ignore = "needs Xemu and the corpus"]
fn demo_games_reach_their_first_level() -> Result<()> {
    corpus::reach_first_levels(Mega65, 95)
}

#[test]
#[ignore = "needs Xemu and the corpus"]
fn published_games_with_many_rules_look_as_their_shots() -> Result<()> {
    corpus::play_published(Mega65, Medium::Program, 150, 8)
}
