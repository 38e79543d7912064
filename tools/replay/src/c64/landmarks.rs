//! All that a replay knows of the program's insides. Every address comes from the release.

use std::ops::Range;

use bytecell::program::{FIRST_PLANE, FLAGS, FRAME};
use bytecell::{Layout, trace};
use bytecell_pack::Release;

use crate::Error;

/// The labels in the interrupt under which notes are played.
const SOUND_LABELS: [&str; 4] = [
    "commodore_sound",
    "step_channel",
    "feed_voices",
    "feed_pitch",
];

pub struct Landmarks {
    /// The function that the program calls between its steps.
    pub frame: u16,
    /// The game's entry, and the events of its last turn.
    pub entry: u16,
    pub events: u16,
    /// The function that keys the random generator, if the game has one.
    pub reseed: Option<u32>,
    /// The code that plays notes.
    pub sound: Vec<Range<u32>>,
    board: Range<usize>,
    layout: Layout,
}

impl Landmarks {
    pub fn of(release: &Release, layout: Layout) -> Result<Self, Error> {
        let lacks = |what: &str| Error::Emulator(format!("the program has no {what}"));
        let symbols: Vec<_> = release.player.symbols().collect();
        let find = |is_it: fn(&str) -> bool| symbols.iter().find(|symbol| is_it(symbol.name));
        let frame = find(|name| name.ends_with("wait_for_frame")).ok_or(lacks("frame clock"))?;
        let game = find(|name| name == "BYTECELL_GAME").ok_or(lacks("game"))?;
        let [entry, events] =
            trace::FROM_GAMES_END.map(|back| game.address + game.size - back as u32);
        let has_random = layout.region_bytes(bytecell::Region::Random) != 0;
        let reseed = find(|name| name.contains("::seed_chance")).ok_or(lacks("random generator"));
        let up_to_next = |start: u32| {
            let later = symbols
                .iter()
                .map(|symbol| symbol.address)
                .filter(|&at| at > start);
            start..later.min().unwrap_or(start)
        };
        let sound = symbols
            .iter()
            .filter(|symbol| SOUND_LABELS.contains(&symbol.name));
        let mut parts = release.parts.iter();
        let (_, board) = parts
            .find(|(name, _)| *name == "board")
            .ok_or(lacks("board"))?;
        Ok(Self {
            frame: frame.address as u16,
            entry: entry as u16,
            events: events as u16,
            reseed: has_random
                .then_some(reseed)
                .transpose()?
                .map(|symbol| symbol.address),
            sound: sound.map(|symbol| up_to_next(symbol.address)).collect(),
            board: board.start as usize..board.end as usize,
            layout,
        })
    }

    /// Adds the board in memory to a stream of [`trace`]. Its frame gives its size.
    pub fn write_board(&self, ram: &[u8], stream: &mut Vec<u8>) {
        let cells: Vec<_> = ram[self.board.clone()]
            .chunks_exact(self.layout.cell_size().into())
            .collect();
        let is_level = |cell: &&[u8]| cell[usize::from(FLAGS)] & FRAME == 0;
        // A column of frame comes first, and each further one has a cell of frame on top.
        let first = cells.iter().position(is_level).unwrap_or(cells.len());
        let columns = cells[first..].chunks(first.max(2) - 1);
        let columns: Vec<_> = columns.take_while(|column| is_level(&column[0])).collect();
        let height = cells[first..]
            .iter()
            .take_while(|cell| is_level(cell))
            .count();
        stream.extend([columns.len() as u8, height as u8]);
        for cell in columns.iter().flat_map(|column| column.iter().take(height)) {
            stream.extend(&cell[FIRST_PLANE.into()..][..self.layout.planes().into()]);
        }
    }
}

/// Puts the random generator in the state that `key` gives it. The program has just keyed it by
/// its clock, with these writes, among which the state is the one shuffled page.
pub fn rekey(ram: &mut [u8], mut written: Vec<u16>, key: &[u8]) -> Result<(), Error> {
    let in_order: [u8; 256] = std::array::from_fn(|index| index as u8);
    written.sort_unstable();
    written.dedup();
    let pages = written.windows(256).filter(|run| run[255] - run[0] == 255);
    let mut pages = pages.map(|run| usize::from(run[0])..usize::from(run[0]) + 256);
    let page = pages.find(|page| in_order.iter().all(|byte| ram[page.clone()].contains(byte)));
    let page = page.ok_or_else(|| Error::Emulator("the random generator was not keyed".into()))?;
    let (mut state, mut other) = (in_order, 0u8);
    for (index, byte) in (0..256).zip(key.iter().cycle()) {
        other = other.wrapping_add(state[index]).wrapping_add(*byte);
        state.swap(index, other.into());
    }
    ram[page].copy_from_slice(&state);
    Ok(())
}
