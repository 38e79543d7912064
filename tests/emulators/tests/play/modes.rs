//! The C64's modes and sizes of tile, and its scrolling, on PAL and NTSC.

use crate::{build_in_banks, build_text, pusher};
use anyhow::{Context, Result};
use bytecell_emulators::{Boot, Emulator, Vice, frame_address};
use bytecell_pack::Commodore::C64;
use bytecell_pack::{Medium, Release};

const CONTROL: u16 = 0xd011;
const MODE: u16 = 0xd016;
/// More colours than two, in a pattern that loses nothing by pixels two wide.
const COLORFUL: &str = "palette = { r = 'red', g = 'green', w = 'white' }\nobjects.Wall.art = \"\"\"\nrgwr\ngwrg\nwrgw\nrgwr\n\"\"\"\n";

fn both_standards(build: &Release, test: impl Fn(&mut Vice) -> Result<()>) -> Result<()> {
    let boot = match build.medium {
        Medium::EasyFlash => Boot::Cartridge(&build.file),
        _ => Boot::Program(&build.program),
    };
    for standard in ["-pal", "-ntsc"] {
        let mut vice = Vice::start_with(boot, &[standard], frame_address(build)?)?;
        vice.reach_level().context(standard)?;
        test(&mut vice).context(standard)?;
    }
    Ok(())
}

#[test]
fn every_mode_equals_its_shot_at_every_size() -> Result<()> {
    play_every_mode(|game, skin| build_text(C64, game, skin))
}

#[test]
fn so_it_does_with_its_art_in_banks() -> Result<()> {
    play_every_mode(build_in_banks)
}

fn play_every_mode(build: fn(&str, &str) -> Result<Release>) -> Result<()> {
    let level = |width: usize| {
        format!(
            "P*.o{}\n#.{}\n\n",
            "#".repeat(width - 4),
            ".".repeat(width - 2)
        )
    };
    for (mode, art, widths, bits) in [
        ("hires", COLORFUL, &[8, 18, 30][..], [0, 0]),
        ("multicolor", COLORFUL, &[12, 18, 30], [0, 0x10]),
        ("bitmap", COLORFUL, &[8, 12, 18], [0x20, 0x10]),
        ("bitmap", "", &[30], [0x20, 0]),
    ] {
        let levels: String = widths.iter().copied().map(level).collect();
        let build = build(
            &pusher("", "", &levels),
            &format!("c64.mode = '{mode}'\n{art}"),
        )?;
        both_standards(&build, |vice| {
            for level in 0..widths.len() as u16 {
                vice.wait_for(&format!("Level {}", level + 1))?;
                vice.wait_for_shot(&build, level, "")?;
                let shown = [
                    vice.peek(CONTROL, 1)?[0] & 0x20,
                    vice.peek(MODE, 1)?[0] & 0x10,
                ];
                assert_eq!(shown, bits, "{mode}, level {level}");
                vice.tap("R")?;
                vice.wait_for_shot(&build, level, "R")?;
                vice.tap("R")?;
            }
            Ok(())
        })
        .context(mode)?;
    }
    Ok(())
}

#[test]
fn no_frame_of_a_scroll_is_torn_or_half_drawn() -> Result<()> {
    let cell = |x: usize, y: usize| match (x, y) {
        (15, 10) => 'P',
        (14..=17, 9..=12) => '.',
        _ if (x * 7 + y * 11 + x * y).is_multiple_of(3) => '#',
        _ => '.',
    };
    let row = |y| (0..32).map(|x| cell(x, y)).collect::<String>() + "\n";
    let level = (0..22).map(row).collect::<String>().replacen("..", "*o", 1);
    let game = pusher("zoomscreen 20x12", "", &level);
    scroll(&build_text(C64, &game, "")?)?;
    scroll(&build_in_banks(&game, "")?).context("from banks")
}

fn scroll(build: &Release) -> Result<()> {
    both_standards(build, |vice| {
        const MOVES: &str = "RDLU";
        let mut before = vice.wait_for_shot(build, 0, "")?;
        for step in 0..MOVES.len() {
            let mut screens = Vec::new();
            for frame in 0..10 {
                vice.joystick(if frame < 2 { &MOVES[step..=step] } else { "" })?;
                vice.frame()?;
                screens.push(vice.screen()?);
            }
            let after = vice.wait_for_shot(build, 0, &MOVES[..=step])?;
            screens.dedup();
            let boxes: Vec<_> = screens
                .iter()
                .map(|it| [it.difference(&before), it.difference(&after)])
                .collect();
            anyhow::ensure!(screens == [before, after.clone()], "step {step}: {boxes:?}");
            before = after;
        }
        Ok(())
    })
}
