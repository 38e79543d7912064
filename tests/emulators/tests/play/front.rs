//! What a skin puts before the levels, in VICE and in `shot`.

use crate::psid::psid;
use crate::{build_with, pusher};
use anyhow::Result;
use bytecell_convert::Page;
use bytecell_emulators::{Boot, Emulator, Vice, build_on, frame_address};
use bytecell_pack::{Commodore::C64, Medium, Release};

fn start(build: &Release) -> Result<Vice> {
    Vice::start(Boot::Program(&build.program), frame_address(build)?)
}

/// Runs until the screen is, pixel for pixel, one of a page's.
fn wait_for_page(vice: &mut Vice, build: &Release, page: Page, index: usize) -> Result<()> {
    let wanted = vice.tinted(&build.pages(page).unwrap()[index]);
    for _ in 0..40 {
        if vice.screen()? != wanted {
            vice.frames(3)?;
        }
    }
    assert_eq!(vice.screen()?.difference(&wanted), None, "{page:?} {index}");
    Ok(())
}

/// Every byte of it matters, and so shows if it is out of place.
fn koala() -> Vec<u8> {
    let bytes = (0..10_001u32).map(|at| (at * at / 7 + at / 251) as u8);
    [0, 0x60].into_iter().chain(bytes).collect()
}

fn hires() -> Result<Vec<u8>> {
    let pixel = |at: usize| {
        let (x, y) = (at % 320, at / 320);
        bytecell_convert::c64::PALETTE[(x / 8 + y / 8 + (x + y) % 2 * 5) % 16]
    };
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 320, 200);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<u8> = (0..320 * 200).flat_map(pixel).collect();
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}

#[test]
fn a_picture_fills_the_screen_until_a_press_and_the_game_is_then_whole() -> Result<()> {
    let cases = [
        (koala(), "mode = 'hires'\nmusic.sid = 'tune.sid'"),
        (koala(), "mode = 'bitmap'"),
        (
            hires()?,
            "music = { frames = 8, voices = [{ notes = 'a4 a3' }] }",
        ),
    ];
    for (picture, more) in cases {
        let skin = format!("[c64]\ntitle.screen = 'picture'\n{more}");
        let files = [("picture", &picture[..]), ("tune.sid", &psid(0x10, None))];
        let build = build_with(C64, &pusher("", "", "P*..o"), &skin, &files)?;
        let mut vice = start(&build)?;
        wait_for_page(&mut vice, &build, Page::Title, 0)?;
        vice.frames(60)?;
        wait_for_page(&mut vice, &build, Page::Title, 0)?;
        vice.tap("A")?;
        wait_for_page(&mut vice, &build, Page::Menu, 0)?;
        vice.tap("ARR")?;
        vice.chord("AL")?;
        vice.wait_for_shot(&build, 0, "RRZ")?;
        let gates = vice
            .quit()?
            .into_iter()
            .filter(|it| it.register == 4 && it.value & 1 == 1);
        assert_eq!(gates.count() > 3, more.contains("music"));
    }
    Ok(())
}

#[test]
fn a_font_shows_on_the_menu_and_in_the_caption() -> Result<()> {
    let mut charset: Vec<u8> = (0..512).map(|at| (at * 37 / 8) as u8 | 1).collect();
    charset[8 * 32..][..8].fill(0);
    let skin = "font.charset = 'font.bin'";
    let build = build_with(
        C64,
        &pusher("", "", "P*..o"),
        skin,
        &[("font.bin", &charset)],
    )?;
    let mut vice = start(&build)?;
    wait_for_page(&mut vice, &build, Page::Menu, 0)?;
    assert_eq!(vice.screen()?.text().trim(), "");
    vice.tap("A")?;
    vice.wait_for_shot(&build, 0, "").map(drop)
}

#[test]
fn instructions_and_credits_are_read_from_the_menu() -> Result<()> {
    let skin = r#"pages = { instructions = "Push.\n\nNever pull.\n---\nWin £5.", credits = "Us" }"#;
    let build = build_with(C64, &pusher("", "", "P*..o"), skin, &[])?;
    let mut vice = start(&build)?;
    wait_for_page(&mut vice, &build, Page::Menu, 0)?;
    for (taps, page, index) in [
        ("DDDA", Page::Instructions, 0),
        ("A", Page::Instructions, 1),
        ("A", Page::Menu, 0),
        ("DDDDDA", Page::Credits, 0),
        ("A", Page::Menu, 0),
    ] {
        vice.tap(taps)?;
        wait_for_page(&mut vice, &build, page, index)?;
    }
    vice.tap("AR")?;
    vice.wait_for_shot(&build, 0, "R").map(drop)
}

#[test]
fn a_picture_and_a_tune_go_with_saves_on_a_disk_and_a_cartridge() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let files = [
        ("game", pusher("", "", "P*o\n\nP*.o").into_bytes()),
        (
            "skin",
            b"title.screen = 'picture'\nmusic.sid = 'tune'".into(),
        ),
        ("picture", koala()),
        ("tune", psid(0x10, None)),
    ];
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes)?;
    }
    let [game, skin] = ["game", "skin"].map(|name| folder.path().join(name));
    for medium in [Medium::Disk, Medium::EasyFlash] {
        let build = build_on(C64, medium, &game, Some(&skin))?;
        let image = &build.file;
        let boot = match medium {
            Medium::Disk => Boot::Disk { image, drive: 8 },
            _ => Boot::Cartridge(image),
        };
        let mut vice = Vice::start(boot, frame_address(&build)?)?;
        wait_for_page(&mut vice, &build, Page::Title, 0)?;
        vice.tap("A")?;
        vice.reach_level()?;
        vice.tap("R")?;
        vice.wait_for("Level 2")?;
        vice.wait_for_shot(&build, 1, "")?;
        vice.frames(5)?;
        // The tune plays on after the save, with its own volume and filter.
        let writes = vice.quit()?;
        let last = |register| writes.iter().rfind(|it| it.register == register).unwrap();
        assert!(last(2).cycle > last(24).cycle, "{medium:?}");
        assert_eq!(last(24).value, 0x1c, "{medium:?}");
    }
    Ok(())
}
