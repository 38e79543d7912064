//! Saves on a disk and in an EasyFlash.

use crate::media::{build, start, tool};
use crate::{build_in_banks, pusher};
use anyhow::Result;
use bytecell::Input;
use bytecell_emulators::{Emulator, Mega65, Xemu, frame_address};
use bytecell_pack::Commodore::{self, C64};
use bytecell_pack::{Medium, Release};
use std::ops::Range;

const LEVELS: &str = "P*o\n\nP*...o\n......\n\nP*.o";
/// Longer than a checkpoint waits for a pause.
const PAUSE: usize = 300;

/// Each push sets a checkpoint.
fn game(levels: &str) -> String {
    pusher("", "[ > Crate ] -> checkpoint", levels)
}

/// Wins the first level, and pushes the crate twice in the second.
fn play(release: &Release, vice: &mut impl Emulator) -> Result<()> {
    vice.reach_level()?;
    vice.tap("R")?;
    vice.wait_for_shot(release, 1, "")?;
    vice.tap("RRD")?;
    vice.frames(PAUSE)
}

fn played(release: &Release, image: &[u8], options: &[&str]) -> Result<Vec<u8>> {
    let mut vice = start(release, image, options)?;
    play(release, &mut vice)?;
    vice.eject()
}

/// Goes on with the game, and gives the medium as it is after a pause.
fn resumed(release: &Release, image: &[u8], level: u16, moves: &str) -> Result<Vec<u8>> {
    let mut vice = start(release, image, &[])?;
    vice.wait_for("- Continue -")?;
    // The arrows show that a level has been reached.
    vice.tap("D")?;
    vice.wait_for(&format!("< Level {} >", level + 1))?;
    vice.tap("U")?;
    vice.reach_level()?;
    vice.wait_for_shot(release, level, moves)?;
    vice.frames(PAUSE)?;
    vice.eject()
}

#[test]
fn the_level_and_the_checkpoint_outlast_the_power_and_are_not_written_again() -> Result<()> {
    for medium in [Medium::Disk, Medium::EasyFlash] {
        let release = build(C64, medium, &game(LEVELS))?;
        let saved = played(&release, &release.file, &[])?;
        assert!(resumed(&release, &saved, 1, "RR")? == saved);
    }
    Ok(())
}

#[test]
fn a_checkpoint_is_saved_from_a_board_whose_columns_change_their_height() -> Result<()> {
    let (wide, tall) = (".".repeat(200), "P*o\n".to_owned() + &"...\n".repeat(200));
    let levels = format!("{LEVELS}\n\nP*o{wide}\n\n{tall}");
    let release = build(C64, Medium::EasyFlash, &game(&levels))?;
    assert_eq!(release.warnings, [""; 0]);
    resumed(&release, &played(&release, &release.file, &[])?, 1, "RR").map(drop)
}

#[test]
fn saving_shares_the_flash_with_rules_and_art() -> Result<()> {
    let release = build_in_banks(&game(LEVELS), "c64.mode = 'bitmap'")?;
    resumed(&release, &played(&release, &release.file, &[])?, 1, "RR").map(drop)
}

#[test]
fn the_cartridges_own_flash_driver_saves_too() -> Result<()> {
    let release = build(C64, Medium::EasyFlash, &game(LEVELS))?;
    // Without the signature, VICE does not put its driver in the place of ours.
    let mut image = release.file.clone();
    let signature = image.windows(4).position(|it| it == b"eapi").unwrap();
    image[signature] = 0;
    resumed(&release, &played(&release, &image, &[])?, 1, "RR").map(drop)
}

#[test]
fn saves_are_carried_into_an_update() -> Result<()> {
    for medium in [Medium::Disk, Medium::EasyFlash] {
        let old = build(C64, medium, &game(LEVELS))?;
        let saved = played(&old, &old.file, &[])?;
        for (levels, level, moves) in [
            (
                format!("o*P\n\n{LEVELS}\n\n{}", "P*o.....\n".repeat(9)),
                2,
                "RR",
            ),
            (LEVELS.replace("P*...o", "P*..o."), 1, ""),
        ] {
            let update = build(C64, medium, &game(&levels))?;
            resumed(&update, &update.with_saves_from(&saved)?, level, moves)?;
        }
    }
    Ok(())
}

#[test]
fn a_damaged_file_gives_way_to_the_save_before_it() -> Result<()> {
    let release = build(C64, Medium::Disk, &game(LEVELS))?;
    let mut saved = played(&release, &release.file, &[])?;
    let has_checkpoint = |record: &[u8]| record.starts_with(b"BCSV") && record[24] == 1;
    let newest = saved.windows(32).position(has_checkpoint).unwrap();
    saved[newest + 46] ^= 1;
    resumed(&release, &saved, 1, "").map(drop)
}

/// Each state of a disk between two, in the order of a 1541's writes: the file's entry marked as
/// open, its blocks, its entry closed, and last the map of free blocks, which is left out.
fn cut_short(before: &[u8], after: &[u8]) -> Vec<Vec<u8>> {
    const MAP: usize = 357 * 256;
    const DIRECTORY: Range<usize> = MAP + 256..MAP + 19 * 256;
    const CLOSED: u8 = 0x80;
    const REPLACING: u8 = 0x20;
    let parts = |bytes: Range<usize>, size| bytes.step_by(size).map(move |at| at..at + size);
    let differs = |part: &Range<usize>| before[part.clone()] != after[part.clone()];
    let entry = parts(DIRECTORY, 32).rfind(differs).unwrap();
    let (mut disk, kind) = (before.to_vec(), entry.start + 2);
    if before[kind] == 0 {
        disk[entry.clone()].copy_from_slice(&after[entry.clone()]);
    }
    disk[kind] ^= if before[kind] == 0 { CLOSED } else { REPLACING };
    let mut disks = vec![disk.clone()];
    let blocks = parts(0..MAP, 256).chain(parts(DIRECTORY.end..after.len(), 256));
    for part in blocks.filter(differs).chain([DIRECTORY]) {
        disk[part.clone()].copy_from_slice(&after[part]);
        disks.push(disk.clone());
    }
    disks
}

#[test]
fn a_power_cut_while_a_1541_writes_leaves_the_old_save_or_the_new() -> Result<()> {
    let level = format!("P*....o.....\n{}", "............\n".repeat(23));
    let release = build(C64, Medium::Disk, &game(&level))?;
    let mut vice = start(&release, &release.file, &[])?;
    let mut disks = Vec::new();
    for _ in 0..3 {
        vice.reach_level()?;
        vice.tap("R")?;
        vice.chord("AD")?;
        vice.wait_for("Enter code")?;
        disks.push(vice.disk()?);
    }
    // The second checkpoint makes a file, and the third replaces the first's.
    for (old, pair) in (1..).zip(disks.windows(2)) {
        let mut found = Vec::new();
        for disk in cut_short(&pair[0], &pair[1]) {
            let mut later = start(&release, &disk, &[])?;
            later.reach_level()?;
            later.frames(20)?;
            let screen = later.screen()?;
            let shows = |&pushes: &usize| {
                let shot = release.shot(0, &vec![Input::Right; pushes]);
                shot.is_some_and(|it| later.tinted(&it) == screen)
            };
            found.push((old..=old + 1).find(shows));
        }
        let ends = (found[0], found[found.len() - 1]);
        assert!(found.len() > 3 && found.is_sorted(), "{found:?}");
        assert_eq!(ends, (Some(old), Some(old + 1)), "{found:?}");
    }
    Ok(())
}

#[test]
fn a_protected_full_or_foreign_disk_gets_a_notice_and_play_goes_on() -> Result<()> {
    let release = build(C64, Medium::Disk, &game(LEVELS))?;
    let (_, foreign) = tool("c1541 FILE -delete ?????????disk", "d64", &release.file)?;
    let mut full = release.file.clone();
    full[357 * 256 + 4..][..35 * 4].fill(0);
    for (image, options) in [
        (&release.file, &["-attach8ro"][..]),
        (&full, &[]),
        (&foreign, &[]),
    ] {
        let mut vice = start(&release, image, options)?;
        vice.reach_level()?;
        vice.tap("R")?;
        vice.wait_for("Not saved")?;
        vice.tap("RRRR")?;
        vice.frames(40)?;
        let caption = format!("Not saved {}", release.codes[2]);
        assert_eq!(vice.screen()?.caption(), caption);
        assert!(vice.eject()? == *image || *image == full);
    }
    Ok(())
}

#[test]
fn the_mega65_saves_on_its_own_disk_and_on_no_other() -> Result<()> {
    let wide = format!("P*...o\n{}", "......\n".repeat(79));
    let source = game(&format!("P*o\n\n{wide}"));
    let release = build(Commodore::Mega65, Medium::Disk, &source)?;
    let start = |image: &[u8], writes| {
        let mut mega65 = Mega65::start(&release.program)?;
        mega65.insert(image, writes);
        mega65.wait_for("Enter code").map(|_| mega65)
    };
    // The level takes one sector, and its checkpoint two more.
    for (writes, level, moves) in [(0, 0, ""), (1, 1, ""), (2, 1, ""), (3, 1, "RR")] {
        let mut mega65 = start(&release.file, writes)?;
        mega65.reach_level()?;
        mega65.tap("R")?;
        mega65.frames(40)?;
        mega65.tap("RRD")?;
        mega65.frames(PAUSE)?;
        let mut later = start(mega65.disk(), usize::MAX)?;
        later.reach_level()?;
        later.wait_for_shot(&release, level, moves)?;
        assert!(later.disk() == mega65.disk());
        assert!(tool("c1541 FILE -validate", "d81", later.disk())?.1 == later.disk());
    }
    let other = build(
        Commodore::Mega65,
        Medium::Disk,
        &source.replace("Pusher", "Other"),
    )?;
    for image in [&other.file[..], &[]] {
        let mut mega65 = start(image, usize::MAX)?;
        mega65.reach_level()?;
        mega65.tap("R")?;
        mega65.wait_for("Not saved")?;
        assert!(mega65.disk() == image);
    }
    Ok(())
}

#[test]
#[ignore = "needs Xemu"]
fn the_mega65_saves_in_xemu() -> Result<()> {
    let release = build(Commodore::Mega65, Medium::Disk, &game(LEVELS))?;
    let start = |disk| Xemu::start_with_disk(&release.program, disk, frame_address(&release)?);
    let mut xemu = start(&release.file)?;
    play(&release, &mut xemu)?;
    let saved = xemu.eject()?;
    let mut xemu = start(&saved)?;
    xemu.reach_level()?;
    xemu.wait_for_shot(&release, 1, "RR").map(drop)
}
