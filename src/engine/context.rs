//! Everything that a step of a program can touch.
#![allow(missing_docs)]

use super::processor::Processor;
use crate::board::Board;
use crate::effects::Effects;

pub struct Context<'a, 'c, S> {
    pub(super) processor: &'a mut Processor<'c>,
    pub(super) board: &'a mut Board<S>,
    pub(super) effects: &'a mut Effects,
}

impl<'a, 'c, S> Context<'a, 'c, S> {
    #[inline(always)]
    pub fn new(
        processor: &'a mut Processor<'c>,
        board: &'a mut Board<S>,
        effects: &'a mut Effects,
    ) -> Self {
        Self {
            processor,
            board,
            effects,
        }
    }
}
