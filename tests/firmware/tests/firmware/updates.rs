//! Saves that outlive an update of their game.

use crate::mocks::{Chip, Flash, SECTOR};
use bytecell::Cartridge;
use bytecell::saves::{CartridgeSaves, FlashSaves, SaveError};
use bytecell::shell::{Progress, Saves};
use std::cell::RefCell;

const AREA: std::ops::Range<u32> = 0..4 * SECTOR;
const LEVELS: &str = "P*o\n\nP*.o\n\nP*..o\n\nP*...o";
const PROGRESS: Progress = Progress {
    level: 1,
    reached: 2,
};
/// The four cells of the second level.
const CHECKPOINT: [u8; 4] = [1, 2, 3, 4];

/// The game, with one piece of its text replaced.
fn edited(old: &str, new: &str) -> Vec<u8> {
    let source = include_str!("../../../fixtures/pusher.txt")
        .replace("(rules)", "[ > Player | Goal ] -> checkpoint")
        .replace("(levels)", LEVELS);
    assert!(source.contains(old));
    let game = bytecell_puzzlescript::read(source.replace(old, new).as_bytes()).game;
    let game = game.unwrap();
    bytecell_convert::handheld::cartridge(&game, &bytecell_compiler::compile(&game).unwrap())
}

fn open<'a>(chip: &'a RefCell<Chip>, game: &'a [u8]) -> CartridgeSaves<'a, Flash<'a>> {
    CartridgeSaves::open(Flash(chip), AREA, Cartridge::open(game).unwrap()).unwrap()
}

fn saved() -> RefCell<Chip> {
    let chip = Chip::new(4);
    let checkpoint = Some(CHECKPOINT.into_iter());
    (open(&chip, &edited("", "")).write(PROGRESS, checkpoint)).unwrap();
    chip
}

/// The two levels, and whether the checkpoint came back.
fn found(chip: &RefCell<Chip>, game: &[u8]) -> (u16, u16, bool) {
    let mut saves = open(chip, game);
    let Progress { level, reached } = saves.load();
    let checkpoint = saves.checkpoint(level).map(Vec::from_iter);
    assert!(checkpoint.as_ref().is_none_or(|it| *it == CHECKPOINT));
    (level, reached, checkpoint.is_some())
}

#[test]
fn an_update_loses_no_more_than_a_checkpoint_that_no_longer_fits() {
    let chip = saved();
    for (old, new, expected) in [
        ("", "", (1, 2, true)),
        ("orange", "red", (1, 2, true)),
        ("title Pusher", "title PUSHER!", (1, 2, true)),
        ("P*o\n", "message Hello\n\nP*o\n", (1, 2, true)),
        ("P*o\n", "P*o\n\no*P\n...\n", (2, 3, true)),
        ("P*o\n", "", (0, 1, true)),
        (LEVELS, "P*..o\n\nP*o\n\nP*.o", (2, 2, true)),
        ("P*.o", "P.*o", (1, 2, false)),
        (LEVELS, "P*o", (0, 0, false)),
        ("Wall, Crate, Player", "Player, Wall, Crate", (1, 2, false)),
    ] {
        assert_eq!(found(&chip, &edited(old, new)), expected, "{old} as {new}");
    }
}

#[test]
fn another_title_is_another_game() {
    let (chip, other) = (saved(), edited("title Pusher", "title Puller"));
    let other = Cartridge::open(&other).unwrap();
    let refusal = CartridgeSaves::open(Flash(&chip), AREA, other).err();
    assert!(matches!(refusal, Some(SaveError::OtherGame(_))));
    let mut saves = CartridgeSaves::take_over(Flash(&chip), AREA, other).unwrap();
    assert_eq!(saves.load(), Progress::default());
}

#[test]
fn a_save_of_version_1_loads_with_the_cartridge_that_wrote_it() {
    let (chip, game) = (Chip::new(4), edited("", ""));
    let cartridge = Cartridge::open(&game).unwrap();
    let old = FlashSaves::open(
        Flash(&chip),
        AREA,
        cartridge.checksum(),
        &cartridge.layout(),
    );
    (old.unwrap().write(PROGRESS, Some(CHECKPOINT.into_iter()))).unwrap();
    assert_eq!(found(&chip, &game), (1, 2, true));

    // Once it has saved again, an update finds that save beside the old one.
    (open(&chip, &game).write(PROGRESS, Some(CHECKPOINT.into_iter()))).unwrap();
    assert_eq!(found(&chip, &edited("orange", "red")), (1, 2, true));
}

#[test]
fn saves_of_version_2_open_and_are_still_written_so() {
    let fixture = include_bytes!("../../fixtures/saves-v2.bin");
    let chip = Chip::new(4);
    chip.borrow_mut().bytes[..fixture.len()].copy_from_slice(fixture);
    assert_eq!(found(&chip, &edited("", "")), (1, 2, true));
    assert_eq!(saved().borrow().bytes, chip.borrow().bytes);
}
