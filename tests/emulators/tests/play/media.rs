//! Disks and cartridges.

use crate::{path, play_the_example, pusher};
use anyhow::{Context, Result, ensure};
use bytecell_emulators::{Boot, Emulator, Vice, build_on, frame_address};
use bytecell_pack::Commodore::{self, C64, Mega65};
use bytecell_pack::{Medium, Release};
use std::process::Command;

pub fn build(machine: Commodore, medium: Medium, game: &str) -> Result<Release> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, game)?;
    build_on(machine, medium, file.path(), None)
}

/// Starts a release from `image`, which is its file or what has become of that.
pub fn start(release: &Release, image: &[u8], options: &[&str]) -> Result<Vice> {
    let boot = match release.medium {
        Medium::Disk => Boot::Disk { image, drive: 8 },
        _ => Boot::Cartridge(image),
    };
    let mut vice = Vice::start_with(boot, options, frame_address(release)?)?;
    vice.wait_for("Enter code")?;
    Ok(vice)
}

/// Runs one of VICE's tools, for which `FILE` is the image. Gives what it prints, and the file.
pub fn tool(command: &str, extension: &str, image: &[u8]) -> Result<(String, Vec<u8>)> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("game").with_extension(extension);
    std::fs::write(&file, image)?;
    let command = command.replace("FILE", &format!("game.{extension}"));
    let mut words = command.split(' ');
    let mut program = Command::new(words.next().context("no command")?);
    let output = program.args(words).current_dir(&folder).output()?;
    ensure!(output.status.success(), "`{command}` failed: {output:?}");
    let written = std::fs::read(folder.path().join("out")).or_else(|_| std::fs::read(file))?;
    Ok((String::from_utf8_lossy(&output.stdout).into(), written))
}

/// Levels of 12 by 10 cells that all differ, each of which has a title and is won by a step to the right.
fn many_levels(count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut level = |number| {
        let mut row = || (0..12).map(|_| ['#', '.'][random.usize(..2)]).collect();
        let rows: [String; 9] = std::array::from_fn(|_| row());
        format!(
            "message Warehouse number {number}\n\nP*o#########\n{}\n\n",
            rows.join("\n")
        )
    };
    pusher("", "", &(1..=count).map(&mut level).collect::<String>())
}

#[test]
fn a_disk_starts_by_itself_from_any_drive() -> Result<()> {
    let game = pusher("", "", "P*.o").replace("Pusher", "\"Zoë, 1*\"");
    let release = build(C64, Medium::Disk, &game)?;
    for drive in [8, 9] {
        let image = &release.file;
        let mut vice = Vice::start(Boot::Disk { image, drive }, frame_address(&release)?)?;
        vice.reach_level()?;
        vice.wait_for_shot(&release, 0, "")?;
    }
    Ok(())
}

#[test]
fn a_disk_loads_its_game_through_a_cartridges_hook() -> Result<()> {
    const LOAD_VECTOR: u16 = 0x0330;
    const KERNAL_LOAD: u16 = 0xffd5;
    const HOOK: u16 = 0xcf00;
    const GAME: u16 = 0x080d;
    let release = build(C64, Medium::Disk, &pusher("", "", "P*.o"))?;
    let image = &release.file;
    let mut vice = Vice::start(Boot::Disk { image, drive: 8 }, KERNAL_LOAD)?;
    // The hook counts its calls, and goes on to the KERNAL.
    let [low, high] = vice.peek(LOAD_VECTOR, 2)?[..] else {
        unreachable!()
    };
    vice.poke(HOOK, &[0xee, 6, 0xcf, 0x4c, low, high, 0])?;
    vice.poke(LOAD_VECTOR, &HOOK.to_le_bytes())?;
    vice.stop_at(GAME)?;
    vice.frames(2)?;
    assert_eq!(vice.peek(HOOK + 6, 1)?, [2]);
    assert_eq!(vice.peek(LOAD_VECTOR, 2)?, HOOK.to_le_bytes());
    Ok(())
}

#[test]
fn the_example_plays_from_an_easyflash() -> Result<()> {
    let game = path("../../examples/harbour-hands/game.txt");
    let skin = game.with_extension("skin.toml");
    let release = build_on(C64, Medium::EasyFlash, &game, Some(&skin))?;
    let (listing, _) = tool("cartconv -f FILE", "crt", &release.file)?;
    assert!(listing.contains("32 (EasyFlash)") && listing.contains("HARBOUR HANDS"));
    assert!(!listing.contains("rror") && !listing.contains("arning"));
    play_the_example(&mut start(&release, &release.file, &[])?, &release, 16)
}

#[test]
fn a_small_game_plays_from_a_plain_cartridge() -> Result<()> {
    let release = build(C64, Medium::Rom, &pusher("", "", "P*.o"))?;
    let (_, rom) = tool("cartconv -i FILE -o out", "crt", &release.file)?;
    assert_eq!((rom.len(), &rom[7..9]), (0x4000, &b"80"[..]));
    let mut vice = start(&release, &release.file, &[])?;
    vice.reach_level()?;
    vice.tap("R")?;
    vice.wait_for_shot(&release, 0, "R").map(drop)
}

#[test]
fn a_thousand_levels_come_from_the_disk_or_the_banks_as_they_are_needed() -> Result<()> {
    let game = many_levels(1000);
    for medium in [Medium::Disk, Medium::EasyFlash] {
        let release = build(C64, medium, &game)?;
        let mut vice = start(&release, &release.file, &[])?;
        vice.reach_level()?;
        vice.wait_for_shot(&release, 0, "")?;
        vice.chord("AD")?;
        vice.wait_for("Enter code")?;
        vice.enter_code(&release.codes[998])?;
        vice.reach_level()?;
        vice.wait_for_shot(&release, 998, "")?;
        vice.tap("R")?;
        vice.wait_for("Warehouse number 1000")?;
        vice.reach_level()?;
        vice.wait_for_shot(&release, 999, "")?;
        if medium == Medium::Disk {
            let (_, validated) = tool("c1541 FILE -validate", "d64", &release.file)?;
            assert!(validated == release.file);
        }
    }
    Ok(())
}

#[test]
fn the_mega65s_disk_has_the_program_under_the_name_that_starts_it() -> Result<()> {
    let release = build(Mega65, Medium::Disk, &pusher("", "", "P*.o"))?;
    let run = |command| tool(command, "d81", &release.file);
    assert_eq!(release.file.len(), 819_200);
    assert!(run("c1541 FILE -read autoboot.c65 out")?.1 == release.program);
    assert!(run("c1541 FILE -validate")?.1 == release.file);
    let free = 3160 - release.program.len().div_ceil(254) - 4;
    let (listing, _) = run("c1541 FILE -dir")?;
    assert!(listing.contains("\"pusher ") && listing.contains(&format!("{free} blocks free")));
    Ok(())
}
