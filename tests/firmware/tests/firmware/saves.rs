//! Saves in flash.

use crate::mocks::{Chip, Flash, SECTOR};
use bytecell::Layout;
use bytecell::handheld::{FlashSaves, Keeper, SaveError};
use bytecell::shell::{Progress, Saves};
use embedded_storage::nor_flash::NorFlashErrorKind;
use std::cell::RefCell;

const GAME: u32 = 0x1234_5678;
const LAYOUT: Layout = Layout::new(10, 9, 1).with_checkpoints();
const AREA: std::ops::Range<u32> = SECTOR..5 * SECTOR;

type Save = (Progress, Option<Vec<u8>>);

fn open(chip: &RefCell<Chip>) -> FlashSaves<Flash<'_>> {
    FlashSaves::open(Flash(chip), AREA, GAME, &LAYOUT).unwrap()
}

fn read(saves: &mut impl Saves) -> Save {
    let progress = saves.load();
    (
        progress,
        saves.checkpoint(progress.level).map(Iterator::collect),
    )
}

fn write(saves: &mut FlashSaves<Flash>, save: &Save) -> Result<(), SaveError<NorFlashErrorKind>> {
    saves.write(save.0, save.1.clone().map(Vec::into_iter))
}

/// Some have no checkpoint, and some one that looks like erased flash.
fn nth_save(n: u16) -> Save {
    let byte = |index: u16| {
        if n.is_multiple_of(5) {
            0xff
        } else {
            (index * 7 + n) as u8
        }
    };
    let checkpoint = (!n.is_multiple_of(3)).then(|| (0..n * 29 % 91).map(byte).collect());
    (
        Progress {
            level: n,
            reached: n + 1,
        },
        checkpoint,
    )
}

#[test]
fn a_power_cut_at_any_byte_leaves_the_old_save_or_the_new() {
    for erases_downwards in [false, true] {
        let chip = Chip::new(6);
        chip.borrow_mut().erases_downwards = erases_downwards;
        let mut old = Save::default();
        for new in (1..30).map(nth_save) {
            for power in 0.. {
                let cut = RefCell::new(Chip {
                    power,
                    ..chip.borrow().clone()
                });
                let is_done = write(&mut open(&cut), &new).is_ok();
                cut.borrow_mut().power = usize::MAX;
                let found = read(&mut open(&cut));
                assert!(
                    found == new || found == old && !is_done,
                    "{found:?} after {power} bytes of {new:?}"
                );

                write(&mut open(&cut), &nth_save(100)).unwrap();
                assert_eq!(
                    read(&mut open(&cut)),
                    nth_save(100),
                    "saving again after {power} bytes"
                );
                if is_done {
                    break;
                }
            }
            write(&mut open(&chip), &new).unwrap();
            old = new;
        }
        assert!(
            chip.borrow().erased_sectors.len() >= 8,
            "both banks were erased with saves in them"
        );
    }
}

#[test]
fn saves_are_spread_over_the_area_and_stay_inside_it() {
    let chip = Chip::new(6);
    let mut saves = open(&chip);
    for level in 0..160 {
        // The second of each pair changes nothing, and so costs nothing.
        for _ in 0..2 {
            write(
                &mut saves,
                &(
                    Progress {
                        level,
                        reached: level,
                    },
                    None,
                ),
            )
            .unwrap();
        }
    }
    assert_eq!(chip.borrow().erased_sectors, [1, 2, 3, 4].repeat(5));
}

#[test]
fn a_damaged_save_gives_way_to_the_one_before() {
    let chip = Chip::new(6);
    write(&mut open(&chip), &nth_save(3)).unwrap();
    write(&mut open(&chip), &nth_save(4)).unwrap();
    for at in AREA.start + 32..AREA.start + 96 {
        let damaged = chip.clone();
        damaged.borrow_mut().bytes[at as usize] ^= 0x10;
        assert_eq!(read(&mut open(&damaged)), nth_save(3));
    }
}

#[test]
fn another_games_saves_and_newer_ones_are_refused_and_kept() {
    let chip = Chip::new(6);
    write(&mut open(&chip), &nth_save(3)).unwrap();
    assert_eq!(
        FlashSaves::open(Flash(&chip), AREA, 7, &LAYOUT).err(),
        Some(SaveError::OtherGame(GAME))
    );
    assert_eq!(read(&mut open(&chip)), nth_save(3));

    {
        let header = &mut chip.borrow_mut().bytes[AREA.start as usize..][..32];
        header[8] = 2;
        let checksum = bytecell::format::checksum(&header[..28]);
        header[28..].copy_from_slice(&checksum.to_le_bytes());
    }
    assert_eq!(
        FlashSaves::open(Flash(&chip), AREA, GAME, &LAYOUT).err(),
        Some(SaveError::Newer)
    );
}

#[test]
fn an_unfit_area_is_refused() {
    let chip = Chip::new(6);
    let error = |area, layout| FlashSaves::open(Flash(&chip), area, GAME, layout).err();
    for area in [1..2 * SECTOR + 1, 0..3 * SECTOR, 0..8 * SECTOR] {
        assert_eq!(error(area, &LAYOUT), Some(SaveError::Misaligned));
    }
    assert_eq!(error(0..0, &LAYOUT), Some(SaveError::TooSmall));
    let large = Layout::new(30, 30, 1).with_checkpoints();
    assert_eq!(error(AREA, &large), Some(SaveError::TooSmall));
}

#[test]
fn a_failure_is_an_error_and_loses_nothing() {
    let chip = Chip::new(6);
    let mut saves = open(&chip);
    write(&mut saves, &nth_save(4)).unwrap();
    assert_eq!(
        saves.write(Progress::default(), Some(std::iter::repeat(1))),
        Err(SaveError::TooSmall)
    );

    chip.borrow_mut().power = 0;
    saves.save(Progress::default(), None::<std::iter::Empty<u8>>);
    assert_eq!(
        saves.take_error(),
        Some(SaveError::Flash(NorFlashErrorKind::Other))
    );
    assert_eq!(read(&mut saves), nth_save(4));

    chip.borrow_mut().fails_to_read = true;
    assert!(
        saves.checkpoint(4).is_none(),
        "half a checkpoint would be a wrong board"
    );
    assert!(saves.take_error().is_some());
    assert!(FlashSaves::open(Flash(&chip), AREA, GAME, &LAYOUT).is_err());

    chip.borrow_mut().fails_to_read = false;
    write(&mut saves, &(nth_save(4).0, None)).unwrap();
    assert_eq!(read(&mut open(&chip)), nth_save(4));
}

#[test]
fn saves_of_version_1_open_and_are_still_written_so() {
    let fixture = include_bytes!("../../fixtures/saves-v1.bin");
    let place = AREA.start as usize..AREA.start as usize + fixture.len();
    let save = |level, reached, checkpoint| (Progress { level, reached }, checkpoint);
    let newest = save(3, 5, Some((0..40).collect()));

    let chip = Chip::new(6);
    chip.borrow_mut().bytes[place.clone()].copy_from_slice(fixture);
    assert_eq!(read(&mut open(&chip)), newest);

    let chip = Chip::new(6);
    write(&mut open(&chip), &save(2, 2, None)).unwrap();
    write(&mut open(&chip), &newest).unwrap();
    assert_eq!(&chip.borrow().bytes[place], fixture);
}
