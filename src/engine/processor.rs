//! The state of a running rule program.
#![allow(missing_docs)]

use core::mem::offset_of;

use super::lists::Lists;
use super::matches::Matches;
use super::random::{Choice, Random};
use crate::IS_EIGHT_BIT;
use crate::grid::Cell;
use crate::program::{register, variable};
use crate::rules::Commands;

const STEP_LIMIT: u32 = 1 << 27;

/// All of an [`Engine`](crate::Engine) but its cartridge, for a player that finds
/// the parts of a game by itself.
#[derive(Debug, Default)]
#[repr(C)] // Translated rules find the registers at the start.
pub struct Processor<'a> {
    pub(super) anchor: Cell,
    pub(super) saved: [Cell; register::SAVED_COUNT],
    pub(super) variables: [u8; variable::COUNT],
    pub(super) lists: Lists,
    pub(super) matches: Matches,
    pub(super) random: Random,
    pub(super) choice: Choice,
    pub(super) awake_before_turn: [u8; variable::AWAKE_BYTES],
    pub(super) program: &'a [u8],
    pub(super) step_limit: u32,
}

const _: () = {
    assert!(offset_of!(Processor, anchor) == register::ANCHOR);
    assert!(offset_of!(Processor, saved) == register::SAVED);
    assert!(offset_of!(Processor, variables) == register::VARIABLES);
    assert!(offset_of!(Processor, lists) + offset_of!(Lists, ahead) == register::AHEAD);
    assert!(!IS_EIGHT_BIT || offset_of!(Processor, matches.record) == register::RECORD);
};

impl<'a> Processor<'a> {
    /// Where the runtime routines of translated rules find the first free node
    /// and the state of the matches.
    pub const OFFSETS: [usize; 2] = [offset_of!(Self, lists.free), offset_of!(Self, matches)];

    #[inline(always)]
    pub fn new(program: &'a [u8]) -> Self {
        Self {
            program,
            step_limit: STEP_LIMIT,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub(super) fn variable(&mut self, number: u8) -> &mut u8 {
        &mut self.variables[usize::from(number) % variable::COUNT]
    }

    #[inline(always)]
    pub(super) fn awake(&mut self) -> &mut [u8] {
        &mut self.variables[variable::AWAKE.into()..][..variable::AWAKE_BYTES]
    }

    pub(super) fn fault(&mut self) {
        *self.variable(variable::COMMANDS) |= Commands::FAULT.bits();
    }
}
