//! The worm's moves on three CPUs. Each gives the stream of `bytecell::trace`.

use crate::images::{WORM_REPLAY_6502, WORM_REPLAY_THUMB, address};
use crate::mos;
use bytecell::trace::{self, Port};
use bytecell::{Game, Input};
use worm::Worm;

/// The moves that win each of the game's levels.
pub fn solutions() -> Vec<&'static str> {
    let lines = include_str!("../../../examples/worm/solutions.txt").lines();
    lines.filter_map(|line| line.split(' ').nth(1)).collect()
}

/// The game's levels, packed.
pub fn levels() -> Vec<u8> {
    worm_host::pack(&worm_host::text::read(worm_host::LEVELS).expect("the levels are sound"))
}

struct Recorder<'a>(std::str::Bytes<'a>, Vec<u8>);

impl Port for Recorder<'_> {
    fn read(&mut self) -> Option<Input> {
        Input::from_letter(self.0.next()?)
    }

    fn write(&mut self, byte: u8) {
        self.1.push(byte);
    }
}

/// In lent memory, with the 8 KB of undo that the others have.
pub fn on_host(levels: &[u8], entry: u16, moves: &str) -> Vec<u8> {
    let mut memory = [0; <Worm>::LAYOUT.bytes() as usize + 8192];
    let mut game = Game::new(<Worm>::new(levels), &mut memory).expect("the layout gave the size");
    let mut recorder = Recorder(moves.bytes(), Vec::new());
    trace::record(&mut game, entry, &[], &mut recorder);
    recorder.1
}

/// Also gives the cycles of each move.
pub fn on_6502(levels: &[u8], entry: u16, moves: &str) -> (Vec<u8>, Vec<u64>) {
    let mut cpu = mos::boot(&WORM_REPLAY_6502);
    let length = (levels.len() as u16).to_le_bytes();
    cpu.memory.input = [&length, levels, &entry.to_le_bytes(), moves.as_bytes()]
        .concat()
        .into();
    let cycles = mos::run_to(&mut cpu, address(&WORM_REPLAY_6502, "exit"));
    (cpu.memory.output, cycles)
}

/// Under QEMU.
pub fn on_thumb(levels: &[u8], entry: u16, moves: &str) -> Vec<u8> {
    let job = [levels, &u32::from(entry).to_le_bytes(), moves.as_bytes()];
    bytecell_replay::thumb::run_job(&WORM_REPLAY_THUMB, &job, &[]).expect("QEMU runs")
}
