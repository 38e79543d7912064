//! What the C64 writes to its SID.

use crate::{build_text, pusher};
use anyhow::Result;
use bytecell_emulators::{Boot, Emulator, SidWrite, Vice, frame_address};
use bytecell_pack::Commodore::C64;

const PAL: f64 = 985_248.0;
const NTSC: f64 = 1_022_727.0;

const SKIN: &str = r#"
sounds.sfx0.notes = [{ frequency = 1000, frames = 20 }]
sounds.sfx1.notes = [{ frequency = 1500, frames = 20 }]
sounds.sfx2.notes = [{ frequency = 2000, frames = 20 }]
music = { frames = 25, voices = [{ notes = "a4 a3" }] }
"#;

/// A gate opening.
#[derive(Debug)]
struct Strike {
    voice: usize,
    seconds: f64,
    hertz: f64,
}

fn strikes(writes: &[SidWrite], clock: f64) -> Vec<Strike> {
    let (mut registers, mut strikes) = ([0; 32], Vec::new());
    for write in writes {
        let (at, voice) = (usize::from(write.register), usize::from(write.register / 7));
        if at % 7 == 4 && write.value & !registers[at] & 1 != 0 {
            let steps = u16::from_le_bytes([registers[7 * voice], registers[7 * voice + 1]]);
            strikes.push(Strike {
                voice,
                seconds: write.cycle as f64 / clock,
                hertz: f64::from(steps) * clock / f64::from(1 << 24),
            });
        }
        registers[at] = write.value;
    }
    strikes
}

/// To within four cents.
fn is_at(strike: &Strike, hertz: f64) -> bool {
    (strike.hertz / hertz - 1.0).abs() < 0.002
}

fn listen(clock: f64, play: impl FnOnce(&mut Vice) -> Result<()>) -> Result<Vec<Strike>> {
    let game = pusher("", "[ > Crate ] -> sfx0 sfx1 sfx2", "P*..o")
        .replace("SOUNDS", "SOUNDS\nsfx0 1\nsfx1 2\nsfx2 3");
    let build = build_text(C64, &game, SKIN)?;
    let program = &build.program;
    let boot = if clock == PAL {
        Boot::Program(program)
    } else {
        Boot::NtscProgram(program)
    };
    let mut vice = Vice::start(boot, frame_address(&build)?)?;
    play(&mut vice)?;
    Ok(strikes(&vice.quit()?, clock))
}

#[test]
fn pitch_and_tempo_are_the_same_on_pal_and_ntsc() -> Result<()> {
    for clock in [PAL, NTSC] {
        let strikes = listen(clock, |vice| vice.frames(160))?;
        for (strike, hertz) in strikes.iter().zip([440.0, 220.0].iter().cycle()) {
            assert!(is_at(strike, *hertz), "{strike:?} at {clock} Hz");
        }
        let four_notes = strikes[4].seconds - strikes[0].seconds;
        assert!(
            (four_notes - 2.0).abs() < 0.02,
            "{four_notes} s at {clock} Hz"
        );
    }
    Ok(())
}

#[test]
fn a_turns_sounds_play_together_and_give_the_tune_its_voice_back() -> Result<()> {
    let strikes = listen(PAL, |vice| {
        vice.reach_level()?;
        vice.tap("R")?;
        vice.frames(80)
    })?;
    let effects = [1000.0, 1500.0, 2000.0].map(|hertz| {
        strikes
            .iter()
            .find(|it| is_at(it, hertz))
            .expect("it sounds")
    });
    let mut voices = effects.map(|strike| strike.voice);
    voices.sort_unstable();
    assert_eq!(voices, [0, 1, 2]);
    assert!(
        effects
            .iter()
            .all(|it| (it.seconds - effects[0].seconds).abs() < 0.03)
    );
    let last = strikes.last().unwrap();
    assert!(last.voice == 0 && (is_at(last, 440.0) || is_at(last, 220.0)));
    Ok(())
}

#[test]
fn the_tune_can_be_switched_off() -> Result<()> {
    let strikes = listen(PAL, |vice| {
        vice.reach_level()?;
        vice.chord("AR")?;
        vice.frames(100)?;
        vice.tap("R")?;
        vice.frames(60)
    })?;
    let [.., tune, first, _, _] = &strikes[..] else {
        panic!("too few notes: {strikes:?}");
    };
    assert!(tune.hertz < 500.0 && first.hertz > 500.0);
    assert!(first.seconds - tune.seconds > 2.0);
    Ok(())
}
