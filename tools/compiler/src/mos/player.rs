//! What translated code needs to know of a prebuilt player.

use std::collections::HashMap;

use bytecell::program::{Op, Routine, register};

use super::Error;

/// The steps that translated code hands back to the engine, and their symbols.
const SERVICES: [(Op, &str); 19] = [
    (Op::Put, "bytecell_touch"),
    (Op::Carry, "bytecell_touch_both"),
    (Op::Relist, "bytecell_relist"),
    (Op::Enlist, "bytecell_enlist"),
    (Op::Delist, "bytecell_delist"),
    (Op::EmptyList, "bytecell_empty_list"),
    (Op::NextListed, "bytecell_next_listed"),
    (Op::OpenCells, "bytecell_open_cells"),
    (Op::NextCell, "bytecell_next_column"),
    (Op::NextTouched, "bytecell_next_touched"),
    (Op::BeginMatches, "bytecell_begin_matches"),
    (Op::Push, "bytecell_push"),
    (Op::Fetch, "bytecell_fetch"),
    (Op::Seal, "bytecell_seal"),
    (Op::NextCombination, "bytecell_next_combination"),
    (Op::Repeat, "bytecell_repeat"),
    (Op::Sound, "bytecell_sound"),
    (Op::Candidate, "bytecell_candidate"),
    (Op::Call, "bytecell_interpret"),
];

pub struct Player {
    /// The zero-page address of the game.
    game: u8,
    /// Two zero-page bytes that calls do not keep.
    pub scratch: u8,
    pub node_low: u16,
    pub node_high: u16,
    pub node_next: u16,
    pub descriptor: u16,
    /// A jump for each routine.
    routines: u16,
    /// Does any step that has no service of its own.
    pub perform: u16,
    services: HashMap<Op, u16>,
}

impl Player {
    pub fn new(symbol: &dyn Fn(&str) -> Option<u32>) -> Result<Self, Error> {
        let address = |name: &'static str| {
            let address = symbol(name).and_then(|address| u16::try_from(address).ok());
            address.ok_or(Error::MissingSymbol(name))
        };
        let zero_page = |name| u8::try_from(address(name)?).or(Err(Error::MissingSymbol(name)));
        let service = |&(op, name): &(Op, &'static str)| Ok((op, address(name)?));
        Ok(Self {
            game: zero_page("BYTECELL_GAME")?,
            scratch: zero_page("__rc0")? + 2,
            node_low: address("BYTECELL_TABLES")?,
            node_high: address("BYTECELL_TABLES")? + 0x100,
            node_next: address("BYTECELL_TABLES")? + 0x200,
            descriptor: address("BYTECELL_DESCRIPTOR")?,
            routines: address("bytecell_routines")?,
            perform: address("bytecell_perform")?,
            services: SERVICES.iter().map(service).collect::<Result<_, Error>>()?,
        })
    }

    pub fn service(&self, op: Op) -> Option<u16> {
        self.services.get(&op).copied()
    }

    /// The operand of a routine's jump.
    pub fn vector(&self, routine: Routine) -> u16 {
        self.routines + 3 * routine as u16 + 1
    }

    pub fn anchor(&self) -> u8 {
        self.game + register::ANCHOR as u8
    }

    pub fn saved(&self, number: u8) -> u8 {
        self.game + register::SAVED as u8 + 2 * number
    }

    pub fn variable(&self, number: u8) -> u8 {
        self.game + register::VARIABLES as u8 + number
    }

    pub fn ahead(&self) -> u8 {
        self.game + register::AHEAD as u8
    }
}
