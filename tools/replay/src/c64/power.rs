//! An EasyFlash's saves, with the power cut at every write.

use std::sync::Arc;

use bytecell_pack::{Commodore, Medium, Release};

use super::cartridge::Cartridge;
use super::console::Console;
use super::hardware::{FRAME, Press, stick};
use super::landmarks::Landmarks;

const SECTOR: usize = 0x1_0000;
const SAVES: usize = 6 * SECTOR;

struct Game {
    release: Release,
    layout: bytecell::Layout,
}

impl Game {
    /// One level, in which each push sets a checkpoint.
    fn new(rows: usize) -> Self {
        let level = "P*.........o\n".to_owned() + &"............\n".repeat(rows - 1);
        let source = include_str!("../../../../tests/fixtures/pusher.txt")
            .replace("(rules)", "[ > Crate ] -> checkpoint")
            .replace("(levels)", &level);
        let game = bytecell_puzzlescript::read(source.as_bytes()).game.unwrap();
        let compiled = bytecell_compiler::compile(&game).unwrap();
        let (machine, medium, skin) = (Commodore::C64, Medium::EasyFlash, Default::default());
        let release = bytecell_pack::build_on(machine, medium, &game, &compiled, &skin, "");
        Self {
            release: release.unwrap(),
            layout: compiled.layout(),
        }
    }

    /// Switches on, and goes into the level.
    fn start(&self, chip: Option<&Arc<Vec<u8>>>, power: usize) -> Console {
        let mut cartridge = Cartridge::new(&self.release.file).unwrap();
        cartridge.chips[0] = chip.unwrap_or(&cartridge.chips[0]).clone();
        cartridge.power = Some(power);
        let landmarks = Landmarks::of(&self.release, self.layout).unwrap();
        let mut console = Console::insert(cartridge, landmarks);
        steps(&mut console, 2);
        tap(&mut console, stick::FIRE, 8);
        console
    }
}

fn steps(console: &mut Console, count: usize) {
    for _ in 0..count {
        console.run(None).unwrap();
    }
}

fn tap(console: &mut Console, switch: u8, then: usize) {
    console.hold(Press::Stick(switch), 3);
    steps(console, then);
}

fn cartridge(console: &Console) -> &Cartridge {
    console.hardware().cartridge.as_ref().unwrap()
}

fn board(console: &Console) -> Vec<u8> {
    let mut board = Vec::new();
    (console.landmarks).write_board(&console.hardware().ram[..], &mut board);
    board
}

/// Cuts the power at each write that saves one more push, and gives the flash after all of them.
fn cut_everywhere(game: &Game, chip: &Arc<Vec<u8>>, erasures: usize) -> Arc<Vec<u8>> {
    let old = board(&game.start(Some(chip), usize::MAX));
    for power in 0.. {
        let mut console = game.start(Some(chip), power);
        tap(&mut console, stick::RIGHT, 50);
        let (new, left) = (board(&console), cartridge(&console));
        let mut after = game.start(Some(&left.chips[0]), usize::MAX);
        assert_ne!(new, old);
        if left.power.is_some() {
            assert_eq!((board(&after), left.erasures), (new, erasures));
            assert!(power > 40);
            return left.chips[0].clone();
        }
        assert!([&old, &new].contains(&&board(&after)), "after {power}");
        if power % 16 == 0 {
            tap(&mut after, stick::RIGHT, 50);
            let again = game.start(Some(&cartridge(&after).chips[0]), usize::MAX);
            assert_eq!(board(&again), board(&after), "saving again after {power}");
        }
    }
    unreachable!()
}

#[test]
fn a_power_cut_at_any_write_leaves_the_old_save_or_the_new() {
    let game = Game::new(1);
    let mut console = game.start(None, usize::MAX);
    tap(&mut console, stick::RIGHT, 50);
    let mut chip = cut_everywhere(&game, &cartridge(&console).chips[0], 0);

    // With the newest at the end of its sector, the other must be erased, and holds older ones.
    let flash = &mut Arc::make_mut(&mut chip)[SAVES..];
    flash.copy_within(64..128, 2 * SECTOR - 64);
    flash.copy_within(0..64, 64);
    cut_everywhere(&game, &chip, 1);
}

#[test]
fn a_large_checkpoint_is_written_between_frames() {
    let game = Game::new(80);
    let mut console = game.start(None, usize::MAX);
    tap(&mut console, stick::RIGHT, 20);
    let mut longest = 0;
    for _ in 0..100 {
        let before = console.hardware().now;
        steps(&mut console, 1);
        longest = longest.max(console.hardware().now - before);
    }
    // That step copies the 960 cells.
    assert!(longest < 6 * FRAME, "{longest}");
    let after = game.start(Some(&cartridge(&console).chips[0]), usize::MAX);
    assert!(board(&after) == board(&console));
}
