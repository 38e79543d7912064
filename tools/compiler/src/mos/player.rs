//! What translated code needs to know of a prebuilt player.

use bytecell::program::{Routine, register};

use super::Error;

macro_rules! services {
    ($($name:ident),* $(,)?) => {
        /// The addresses of the routines that translated code calls. Each has the
        /// symbol `bytecell_` and its name.
        pub struct Services {
            $(pub $name: u16,)*
        }

        impl Services {
            fn new(address: impl Fn(&'static str) -> Result<u16, Error>) -> Result<Self, Error> {
                Ok(Self {
                    $($name: address(concat!("bytecell_", stringify!($name)))?,)*
                })
            }
        }
    };
}

services! {
    touch, touch_both, enlist, enlist_anchor, delist, delist_anchor, relist, follow_link, empty_list, open_cells, next_column,
    next_touched, begin_matches, push, if_sole, next_pushed, seal, seal_by_rows, fetch, next_combination, repeat, sound,
    candidate, perform, interpret, routines,
}

pub struct Player {
    /// The zero-page address of the game.
    game: u8,
    /// Two zero-page bytes that calls do not keep; the first takes a third argument.
    pub scratch: u8,
    pub node_low: u16,
    pub node_high: u16,
    pub node_next: u16,
    pub descriptor: u16,
    pub services: Services,
}

impl Player {
    pub fn new(symbol: &dyn Fn(&str) -> Option<u32>) -> Result<Self, Error> {
        let address = |name: &'static str| {
            let address = symbol(name).and_then(|address| u16::try_from(address).ok());
            address.ok_or(Error::MissingSymbol(name))
        };
        let zero_page = |name| u8::try_from(address(name)?).or(Err(Error::MissingSymbol(name)));
        let tables = address("BYTECELL_TABLES")?;
        Ok(Self {
            game: zero_page("BYTECELL_GAME")?,
            scratch: zero_page("__rc0")? + 2,
            node_low: tables,
            node_high: tables + 0x100,
            node_next: tables + 0x200,
            descriptor: address("BYTECELL_DESCRIPTOR")?,
            services: Services::new(address)?,
        })
    }

    /// The operand of a routine's jump.
    pub fn vector(&self, routine: Routine) -> u16 {
        self.services.routines + 3 * routine as u16 + 1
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
