//! The engine as translated rules see it.
#![allow(missing_docs)]

use core::mem::offset_of;

use super::lists::Lists;
use super::{Engine, Machine};
use crate::board::Board;
use crate::effects::Effects;
use crate::game::Game;
use crate::grid::Cell;
use crate::program::register;
use crate::storage::Storage;

/// Everything that a step of a program can touch.
pub struct Context<'a, 'c, S> {
    pub(super) machine: &'a mut Machine<'c>,
    pub(super) board: &'a mut Board<S>,
    pub(super) effects: &'a mut Effects,
}

impl<S> Context<'_, '_, S> {
    /// The addresses of its parts, for a call to machine code that uses them.
    #[inline(always)]
    pub fn pointers(&mut self) -> [*mut (); 3] {
        use core::ptr::from_mut;
        [
            from_mut(self.machine).cast(),
            from_mut(self.board).cast(),
            from_mut(self.effects).cast(),
        ]
    }

    #[inline(always)]
    pub fn anchor(&mut self) -> &mut Cell {
        &mut self.machine.anchor
    }

    #[inline(always)]
    pub fn saved(&mut self, register: u8) -> &mut Cell {
        &mut self.machine.saved[usize::from(register) % register::SAVED_COUNT]
    }

    #[inline(always)]
    pub fn variable(&mut self, number: u8) -> &mut u8 {
        self.machine.variable(number)
    }

    #[inline(always)]
    pub fn storage(&mut self) -> &mut S {
        &mut self.board.storage
    }

    /// The frame cell below the level's bottom right corner.
    #[inline(always)]
    pub fn after_last(&self) -> Cell {
        self.board.grid.after_last
    }

    #[inline(always)]
    pub fn step_limit(&self) -> u32 {
        self.machine.step_limit
    }

    #[inline(always)]
    pub fn fault(&mut self) {
        self.machine.fault();
    }
}

impl<'c, S: Storage> Game<S, Engine<'c>> {
    /// Where the runtime routines of translated rules find the first free node,
    /// the state of the matches and the length of the journal.
    #[doc(hidden)]
    pub const OFFSETS: [usize; 3] = [
        offset_of!(Machine, lists) + offset_of!(Lists, free),
        offset_of!(Machine, matches),
        offset_of!(Self, board) + offset_of!(Board<S>, journal),
    ];

    /// For translated rules, which hand their larger steps back to the engine.
    #[doc(hidden)]
    #[inline(always)]
    pub fn context(&mut self) -> Context<'_, 'c, S> {
        self.rules.context(&mut self.board, &mut self.effects)
    }
}
