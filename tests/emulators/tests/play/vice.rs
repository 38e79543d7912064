//! The C64.

use crate::{build_text, example, play_the_example, pusher};
use anyhow::Result;
use bytecell_emulators::start;
use bytecell_pack::Commodore::C64;

#[test]
fn the_example_plays_with_the_joystick() -> Result<()> {
    let build = example(C64)?;
    assert_eq!(build.program[..2], [0x01, 0x08]);
    play_the_example(&mut *start(C64, &build)?, &build, 16)
}

#[test]
fn a_move_shows_half_way_for_three_frames_at_every_size() -> Result<()> {
    for (level, side) in [
        ("P*..o".to_owned(), 32),
        (format!("P*{}o", ".".repeat(9)), 24),
        (format!("P*{}o", ".".repeat(15)), 16),
        (format!("P*{}o", ".".repeat(27)), 8),
    ] {
        let build = build_text(C64, &pusher("", "", &level), "")?;
        let mut vice = start(C64, &build)?;
        vice.reach_level()?;
        let before = vice.wait_for_shot(&build, 0, "")?;
        vice.joystick("R")?;
        let mut screens = Vec::new();
        for _ in 0..9 {
            vice.frame()?;
            screens.push(vice.screen()?);
        }
        vice.joystick("")?;
        let after = vice.wait_for_shot(&build, 0, "R")?;
        screens.retain(|screen| ![&before, &after].contains(&screen));
        assert_eq!(screens.len(), 3, "at {side}x{side}");
        // The crate has reached the middle of the third cell.
        let [left, _, right, _] = screens[1].difference(&before).unwrap();
        assert_eq!(right + 1 - left, 2 * side + side / 2);
    }
    Ok(())
}

#[test]
fn moves_made_during_a_long_turn_are_kept() -> Result<()> {
    let flicker = "[ > Player ] [ Wall ] -> [ > Player ] [ Crate ]\n\
                   [ > Player ] [ Crate ] -> [ > Player ] [ Wall ]\n";
    let level = format!("P{}\n", ".".repeat(19)) + &format!("{}\n", "#".repeat(20)).repeat(11);
    let build = build_text(C64, &pusher("", &flicker.repeat(4), &level), "")?;
    let mut vice = start(C64, &build)?;
    vice.reach_level()?;
    let before = vice.wait_for_shot(&build, 0, "")?;
    for held in ["R", "", "R", "", "R", "", "L", ""] {
        vice.joystick(held)?;
        vice.frame()?;
    }
    assert_eq!(
        vice.screen()?,
        before,
        "the first turn should still be running"
    );
    vice.frames(600)?;
    vice.wait_for_shot(&build, 0, "RRRL").map(drop)
}

#[test]
fn objects_that_no_level_has_change_nothing() -> Result<()> {
    let game = pusher("", "[ > Player | Ghost ] -> [ > Player | > Ghost ]", "P*.o")
        .replace("OBJECTS\n", "OBJECTS\n\nGhost1\nred\n\nGhost2\nblue\n")
        .replace("LEGEND\n", "LEGEND\nGhost = Ghost1 or Ghost2\n")
        .replace("Crate, Player\n", "Crate, Player\nGhost\n");
    let build = build_text(C64, &game, "")?;
    let mut vice = start(C64, &build)?;
    vice.reach_level()?;
    vice.wait_for_shot(&build, 0, "").map(drop)
}

#[test]
fn heroes_beyond_the_sprites_are_drawn_in_characters() -> Result<()> {
    let build = build_text(C64, &pusher("", "", "PPPPPP*o\n........"), "")?;
    let mut vice = start(C64, &build)?;
    vice.reach_level()?;
    vice.wait_for_shot(&build, 0, "")?;
    vice.tap("D")?;
    vice.frames(10)?;
    let screen = vice.screen()?;
    for hero in 0..6 {
        let waist = |row: usize| screen.pixel(96 + 16 * hero + 8, 80 + 16 * row + 8);
        assert_eq!(waist(0), screen.pixel(0, 0));
        assert_ne!(waist(1), screen.pixel(0, 0));
    }
    Ok(())
}

#[test]
#[ignore = "needs the corpus, and takes minutes"]
fn demo_games_reach_their_first_level() -> Result<()> {
    crate::corpus::reach_first_levels(C64, 85)
}
