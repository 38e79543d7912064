//! The installed game as [`Rules`].
//!
//! The sections of its cartridge lie wherever there was room. For a game whose entries and
//! texts are out of the CPU's reach, the build puts its own routine in the place of [`item`].
//! What that finds lasts until it is next called, and the shell holds a text no longer.

use core::ptr::with_exposed_provenance;

use bytecell::format::{self, FEATURES_AT};
use bytecell::{
    Board, Commands, Effects, Entry, Input, Layout, Options, Processor, Rewrite, Rules, Storage,
};

use crate::installed;

/// The rules of a [`PlayerGame`](crate::PlayerGame).
#[derive(Debug)]
#[repr(transparent)]
pub struct InstalledRules(pub(crate) Processor<'static>);

/// # Safety
/// That many bytes of the installed game must lie there.
#[inline(always)]
unsafe fn read<const N: usize>(address: usize) -> [u8; N] {
    // SAFETY: The caller vouches for it.
    unsafe { *with_exposed_provenance(address) }
}

/// Stands for what begins at an address, of which unchecked storage asks no more.
#[inline(always)]
fn starting_at(address: usize) -> &'static [u8] {
    // SAFETY: The slice is empty, and no part of a game lies at zero.
    unsafe { core::slice::from_raw_parts(with_exposed_provenance(address), 0) }
}

/// Where an item of a list begins, which is after its length.
///
/// # Safety
/// The list must have that item.
#[inline(never)]
unsafe fn item(mut list: usize, mut index: u16) -> usize {
    while index != 0 {
        // SAFETY: This item comes before one that the list has.
        list = list.wrapping_add(usize::from_le_bytes(unsafe { read(list) }) + 2);
        index -= 1;
    }
    list.wrapping_add(2)
}

/// Where an entry begins. A game begins and lays out only those that it has found.
#[inline(never)]
fn entry_at(index: u16) -> usize {
    // SAFETY: As above.
    unsafe { item(installed::entries(), index) }
}

impl InstalledRules {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self(Processor::new(starting_at(installed::program())))
    }
}

impl Rules for InstalledRules {
    const EXPECTS_TRADES: bool = true;

    #[inline(always)]
    fn layout(&self) -> Layout {
        installed::shape().layout()
    }

    #[inline(always)]
    fn options(&self) -> Options {
        installed::shape().options()
    }

    fn entry(&self, index: u16) -> Option<Entry> {
        if usize::from(index) >= installed::entry_count() {
            return None;
        }
        // SAFETY: Every entry has these bytes, even one that is paged out.
        format::entry(&unsafe { read::<FEATURES_AT>(entry_at(index)) })
    }

    #[inline(never)]
    fn text(&self, number: u16) -> &[u8] {
        if usize::from(number) >= installed::text_count() {
            return &[];
        }
        // SAFETY: The list has the text, and nothing writes it while it is held.
        unsafe {
            let start = item(installed::texts(), number);
            let length = usize::from_le_bytes(read(start.wrapping_sub(2)));
            core::slice::from_raw_parts(with_exposed_provenance(start), length)
        }
    }

    fn begin<S: Storage>(&mut self, entry: u16, seed: &[u8], board: &mut Board<S>) {
        // SAFETY: The entry is a level, which has these bytes.
        let features = unsafe { read(entry_at(entry) + FEATURES_AT) };
        self.0.begin(&features, installed::shape().lists(), board);
        self.reseed(seed, board);
    }

    #[inline(always)]
    fn reseed<S: Storage>(&mut self, seed: &[u8], board: &mut Board<S>) {
        if self.layout().region_bytes(bytecell::Region::Random) != 0 {
            self.0.seed_chance(seed, board);
        }
    }

    fn lay_out<S: Storage>(&mut self, entry: u16, board: &mut Board<S>) {
        let level = starting_at(entry_at(entry));
        bytecell::lay_out(level, starting_at(installed::stacks()), board);
    }

    #[inline(always)]
    fn play<S: Storage>(
        &mut self,
        input: Input,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) -> Commands {
        self.0.play(input, board, effects)
    }

    #[inline(always)]
    fn is_won<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) -> bool {
        self.0.is_won(board, effects)
    }

    #[inline(always)]
    fn rewritten<S: Storage>(&mut self, why: Rewrite, board: &mut Board<S>, effects: &mut Effects) {
        self.0.rewritten(why, board, effects);
    }
}
