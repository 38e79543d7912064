//! A skin's PSID file, by what the C64 writes to its SID.

use crate::psid::{FIRST_PITCH, NOTE_CALLS, psid};
use crate::{build_with, pusher};
use anyhow::Result;
use bytecell_emulators::{Boot, Emulator, SidWrite, Vice, frame_address};
use bytecell_pack::{Commodore::C64, Release};

const PAL: f64 = 985_248.0;
const NTSC: f64 = 1_022_727.0;
const PAL_FRAME: f64 = 19_656.0;

const SKIN: &str = r#"
sounds.sfx0.notes = [{ frequency = 1000, frames = 60 }]
music = { sid = "tune.sid", title = 3, levels = 1, ending = 2 }
"#;
const EFFECT_PITCH: u8 = 0x42;

// The first voice's registers. The third's are 14 later.
const PITCH: u8 = 1;
const CALL_NUMBER: u8 = 2;
const CONTROL: u8 = 4;
const FILTERED: u8 = 23;

fn listen(
    clock: f64,
    tune: &[u8],
    play: impl FnOnce(&mut Vice, &Release) -> Result<()>,
) -> Result<Vec<SidWrite>> {
    let game = pusher("", "[ > Crate ] -> sfx0", "P*..o").replace("SOUNDS", "SOUNDS\nsfx0 1");
    let build = build_with(C64, &game, SKIN, &[("tune.sid", tune)])?;
    assert_eq!(build.warnings, [""; 0]);
    let boot = match clock == PAL {
        true => Boot::Program(&build.program),
        false => Boot::NtscProgram(&build.program),
    };
    let mut vice = Vice::start(boot, frame_address(&build)?)?;
    play(&mut vice, &build)?;
    vice.quit()
}

fn to(writes: &[SidWrite], register: u8) -> Vec<SidWrite> {
    let all = writes.iter().filter(|it| it.register == register);
    all.filter(|it| it.value != 0).copied().collect()
}

#[test]
fn a_tune_keeps_its_tempo_on_pal_and_ntsc() -> Result<()> {
    // By the frame, at twice that, and at 60 Hz.
    for (page, timer) in [(0x10, None), (0x10, Some(0x2663)), (0xc0, Some(0x4025))] {
        for clock in [PAL, NTSC] {
            let writes = listen(clock, &psid(page, timer), |vice, _| vice.frames(170))?;
            let notes = to(&writes, PITCH);
            let call = timer.map_or(PAL_FRAME, f64::from) / PAL;
            let wanted = 5.0 * f64::from(NOTE_CALLS) * call;
            let heard = (notes[5].cycle - notes[0].cycle) as f64 / clock;
            assert!(
                (heard - wanted).abs() < 0.021,
                "{heard} s for {wanted} s, at {clock} Hz with {timer:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn the_title_the_levels_and_the_ending_each_have_their_tune() -> Result<()> {
    let writes = listen(PAL, &psid(0x10, None), |vice, build| {
        vice.frames(60)?;
        vice.reach_level()?;
        vice.tap("R")?;
        // The tune's zero page is the game's too, and its border stays as it was.
        let border = vice.peek(0xd020, 1)?;
        vice.wait_for_shot(build, 0, "R")?;
        vice.frames(3)?;
        assert_eq!(vice.peek(0xd020, 1)?, border);
        vice.tap("RR")?;
        vice.wait_for("The end.")?;
        vice.tap("A")?;
        vice.wait_for("Enter code").map(drop)
    })?;
    let mut songs = Vec::new();
    let mut next = 0;
    for note in to(&writes, PITCH) {
        let (song, step) = ((note.value - FIRST_PITCH) / 4, note.value % 4);
        if songs.last() != Some(&song) {
            songs.push(song);
            next = 0;
        }
        assert_eq!(step, next, "in song {song}");
        next = (next + 1) % 4;
    }
    assert_eq!(songs, [2, 0, 1, 2]);
    // Both writes of each note reach the gate, though they come in one call.
    let gates: Vec<u8> = to(&writes, CONTROL).iter().map(|it| it.value).collect();
    assert_eq!(gates, [0x10, 0x11].repeat(to(&writes, PITCH).len()));
    Ok(())
}

#[test]
fn an_effect_borrows_a_voice_and_the_tune_plays_on() -> Result<()> {
    let writes = listen(PAL, &psid(0x10, None), |vice, _| {
        vice.reach_level()?;
        vice.tap("R")?;
        vice.frames(120)
    })?;
    let third = to(&writes, 14 + PITCH);
    let mut effect = third.iter().filter(|it| it.value == EFFECT_PITCH);
    let during = effect.next().unwrap().cycle..effect.next_back().unwrap().cycle;
    let meanwhile = |register| -> Vec<u8> {
        let all = to(&writes, register).into_iter();
        all.filter(|it| during.contains(&it.cycle))
            .map(|it| it.value)
            .collect()
    };
    assert!(meanwhile(14 + PITCH).iter().all(|&it| it == EFFECT_PITCH));
    assert!(meanwhile(CALL_NUMBER).len() >= 60 && meanwhile(PITCH).len() >= 2);
    assert!(
        meanwhile(CALL_NUMBER)
            .windows(2)
            .all(|it| it[1] == it[0] + 1)
    );
    assert_eq!(meanwhile(FILTERED).last(), Some(&0xf1));

    // The voice comes back at once, with the note that it would have had.
    let back = third.iter().find(|it| it.cycle > during.end).unwrap();
    assert!((back.cycle - during.end) as f64 <= 2.0 * PAL_FRAME);
    let melody = to(&writes, PITCH)
        .into_iter()
        .rfind(|it| it.cycle < back.cycle);
    assert_eq!(back.value, melody.unwrap().value);
    assert_eq!(to(&writes, FILTERED).last().unwrap().value, 0xf5);
    Ok(())
}

#[test]
fn the_tune_can_be_switched_off_and_on_and_effects_stay() -> Result<()> {
    let writes = listen(PAL, &psid(0x10, None), |vice, _| {
        vice.reach_level()?;
        vice.chord("AR")?;
        vice.tap("R")?;
        vice.frames(100)?;
        vice.chord("AR")
    })?;
    let effect = to(&writes, 14 + PITCH)
        .into_iter()
        .find(|it| it.value == EFFECT_PITCH);
    let effect = effect.unwrap().cycle;
    let calls = to(&writes, CALL_NUMBER);
    let resumed = calls.iter().find(|it| it.cycle > effect).unwrap();
    assert!((resumed.cycle - effect) as f64 > 100.0 * PAL_FRAME && resumed.value == 1);
    let last_before = |register| {
        writes
            .iter()
            .rfind(|it| it.register == register && it.cycle < effect)
    };
    assert_eq!(
        [CONTROL, 24].map(|it| last_before(it).unwrap().value),
        [0, 15]
    );
    Ok(())
}
