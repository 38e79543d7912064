//! Saves in flash.

use crate::mocks::{Chip, Flash, Paged, SECTOR};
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
            chip.borrow().erased_sectors.len() >= 4,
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
    // The first round finds the flash blank.
    assert_eq!(chip.borrow().erased_sectors, [1, 2, 3, 4].repeat(4));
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

/// Changes the first record, which must have no body, and keeps its checksum right.
fn forge_header(chip: &RefCell<Chip>, change: impl FnOnce(&mut [u8])) {
    let header = &mut chip.borrow_mut().bytes[AREA.start as usize..][..32];
    change(header);
    let checksum = bytecell::format::checksum(&header[..28]);
    header[28..].copy_from_slice(&checksum.to_le_bytes());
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

    forge_header(&chip, |header| header[8] = 2);
    assert_eq!(
        FlashSaves::open(Flash(&chip), AREA, GAME, &LAYOUT).err(),
        Some(SaveError::Newer)
    );
}

#[test]
fn after_the_last_serial_number_a_save_fails_until_the_area_is_erased() {
    let chip = Chip::new(6);
    write(&mut open(&chip), &nth_save(3)).unwrap();
    forge_header(&chip, |header| header[16..20].fill(0xff));
    let mut saves = open(&chip);
    assert_eq!(write(&mut saves, &nth_save(4)), Err(SaveError::NotWritten));
    assert_eq!(read(&mut open(&chip)), nth_save(3));
    saves.erase().unwrap();
    write(&mut saves, &nth_save(4)).unwrap();
    assert_eq!(read(&mut open(&chip)), nth_save(4));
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

#[test]
fn a_checkpoint_is_written_only_if_some_byte_differs() {
    for length in [0, 1, 31, 32, 33, 64, 90] {
        let chip = Chip::new(6);
        let save = (Progress::default(), Some((0..length).collect::<Vec<u8>>()));
        write(&mut open(&chip), &save).unwrap();
        let before = chip.borrow().bytes.clone();
        write(&mut open(&chip), &save).unwrap();
        assert!(chip.borrow().bytes == before, "{length} bytes");

        let edited = (0..length).map(|at| (0..length).map(|it| it ^ u8::from(it == at)).collect());
        let resized = [length.saturating_sub(1), (length + 1).min(90)].map(|it| (0..it).collect());
        for checkpoint in edited.chain(resized) {
            let (chip, new) = (chip.clone(), (save.0, Some(checkpoint)));
            write(&mut open(&chip), &new).unwrap();
            assert_eq!(read(&mut open(&chip)), new);
        }
    }
}

#[test]
fn a_new_checkpoint_on_every_tick_is_written_once_in_ten_seconds() {
    let chip = Chip::new(6);
    let mut saves = open(&chip);
    let (mut writes, mut last) = (0, [0; 4]);
    let (hour, frames) = (180_000u32, 180_500);
    for frame in 0..frames {
        let power = chip.borrow().power;
        if saves.is_due(20) {
            saves.save(Progress::default(), Some(last.into_iter()));
        }
        if frame < hour {
            last = frame.to_le_bytes();
            saves.save(Progress::default(), Some(last.into_iter()));
        }
        writes += u32::from(chip.borrow().power != power);
    }
    assert_eq!(writes, 16 + 360);
    assert_eq!(read(&mut open(&chip)).1, Some(last.to_vec()));
}

#[test]
fn a_flash_with_large_pages_keeps_saves_through_power_cuts() {
    let open = |chip| FlashSaves::open(Paged(Flash(chip)), 0..8 * SECTOR, GAME, &LAYOUT).unwrap();
    let (chip, mut old) = (Chip::new(8), Save::default());
    let cuts: Vec<_> = (0..12 * 30).map(|_| Chip::new(0)).collect();
    for (new, cuts) in (1..).map(nth_save).zip(cuts.chunks(30)) {
        let checkpoint = || new.1.clone().map(Vec::into_iter);
        for (power, cut) in (0..).step_by(37).zip(cuts) {
            cut.replace(Chip {
                power,
                ..chip.borrow().clone()
            });
            let is_done = open(cut).write(new.0, checkpoint()).is_ok();
            let found = read(&mut open(cut));
            assert!(found == new || found == old && !is_done);
        }
        open(&chip).write(new.0, checkpoint()).unwrap();
        assert_eq!(read(&mut open(&chip)), new);
        old = new;
    }
}

#[test]
fn an_area_can_be_taken_over_or_erased_and_the_flash_given_back() {
    let chip = Chip::new(6);
    write(&mut open(&chip), &nth_save(3)).unwrap();
    let take_over = |game| FlashSaves::take_over(Flash(&chip), AREA, game, &LAYOUT).unwrap();
    assert_eq!(read(&mut take_over(GAME)), nth_save(3));

    let mut saves = take_over(7);
    assert_eq!(read(&mut saves), Save::default());
    assert_eq!(chip.borrow().erased_sectors, [1], "the rest was blank");
    write(&mut saves, &nth_save(4)).unwrap();
    let mut flash = saves.into_flash();
    let refusal = FlashSaves::open(&mut flash, AREA, GAME, &LAYOUT).err();
    let refusal: Box<dyn std::error::Error> = refusal.unwrap().into();
    assert_eq!(refusal.to_string(), "the area holds another game's saves");

    let mut saves = FlashSaves::open(flash, AREA, 7, &LAYOUT).unwrap();
    assert_eq!(read(&mut saves), nth_save(4));
    saves.erase().unwrap();
    assert!(chip.borrow().bytes.iter().all(|&byte| byte == 0xff));
}
