//! Bytecell's engine, prebuilt for each machine, so that authors need no cross compiler.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! `cargo xtask players` writes the images. Each comes with its symbols, through which a host
//! finds the places to patch and names the functions in a profile.
//!
//! ```
//! let player = bytecell_players::C64;
//! assert!(player.symbol("_start").unwrap().address >= player.load_address());
//! ```

/// The [`Player`] whose two files begin with this path, counted from the calling crate's folder.
#[macro_export]
macro_rules! image {
    ($path:literal) => {
        $crate::Player::new(
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path, ".bin")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path, ".sym")),
        )
    };
}

mod links;
mod uf2;

use links::hex;
pub use links::{Links, Owner, Part, Reference};
pub use uf2::uf2;

/// The player for Pimoroni's PicoSystem.
pub const PICOSYSTEM: Player = image!("images/picosystem");
/// The player for the Game Boy Advance.
pub const GBA: Player = image!("images/gba");
/// The engine for `thumbv6m`, replaying inputs under QEMU.
pub const THUMB_REPLAY: Player = image!("images/thumb-replay");

/// Replays inputs on an emulated 6502 with nothing but RAM.
pub const REPLAY_6502: Player = image!("images/replay-6502");

/// The shell and the engine for the Commodore 64.
pub const C64: Player = image!("images/c64");
/// The shell and the engine for the MEGA65.
pub const MEGA65: Player = image!("images/mega65");

/// The map editor for the Commodore 64.
pub const C64_EDITOR: Player = image!("images/c64-editor");

/// Parts of the names of the functions in those two that a build's routines for paging, saving,
/// music and the title picture call, wrap or replace. They must stay functions, and keep to llvm-mos's calling convention.
pub const HOOKED: [&str; 17] = [
    "commodore_after_frame",
    "Sid>::play",
    "Sid>::toggle_music",
    "C64>::start_placed",
    "Display>::begin_level",
    "Display>::title_picture",
    "rules::item",
    "rules::entry_at",
    ">>::seek::<",
    ">>::start_level::<",
    ">>::show_level::<",
    ">>::show_title::<",
    ">>::add_level_name",
    ">>::add_word",
    ">>::set_checkpoint",
    ">>::load_restart_point",
    "Clock>::wait_for_frame",
];

/// What it takes to link [`C64`] again for one game.
pub fn c64_links() -> Links {
    Links::parse(include_str!("../images/c64.links")).expect("the file is generated")
}

/// The same for [`MEGA65`].
pub fn mega65_links() -> Links {
    Links::parse(include_str!("../images/mega65.links")).expect("the file is generated")
}

/// A program for one machine, without a game.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    bytes: &'static [u8],
    /// Comments, `load ADDRESS`, then `ADDRESS SIZE NAME` for each symbol, in hexadecimal.
    table: &'static str,
}

/// A function, variable or address in a [`Player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// A Rust path, or the bare name of something exported or set by the memory map.
    pub name: &'static str,
    /// Its address while the player runs.
    pub address: u32,
    /// Its size in bytes; 0 for a mere address.
    pub size: u32,
}

impl Player {
    /// An image from the contents of its two files.
    #[doc(hidden)]
    pub const fn new(bytes: &'static [u8], table: &'static str) -> Self {
        Self { bytes, table }
    }

    /// What to put in memory at the [load address](Self::load_address).
    pub fn bytes(&self) -> &'static [u8] {
        self.bytes
    }

    /// How many of those are in use. Polishing leaves gaps between a 6502 player's functions.
    pub fn size(&self) -> usize {
        self.bytes.len()
            - self
                .symbol("__gap_size")
                .map_or(0, |it| it.address as usize)
    }

    /// Where the first byte belongs.
    pub fn load_address(&self) -> u32 {
        let address = self
            .table
            .lines()
            .find_map(|line| hex(line.strip_prefix("load ")?));
        address.expect("every table has a load address")
    }

    /// As a Commodore program file: the load address, then the bytes.
    pub fn to_prg(&self) -> Vec<u8> {
        [&self.load_address().to_le_bytes()[..2], self.bytes].concat()
    }

    /// All symbols, in order of address. Instances of a generic function share a name.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + use<> {
        self.table.lines().filter_map(|line| {
            let mut fields = line.splitn(3, ' ');
            Some(Symbol {
                address: hex(fields.next()?)?,
                size: hex(fields.next()?)?,
                name: fields.next()?,
            })
        })
    }

    /// The symbol with this name.
    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.symbols().find(|symbol| symbol.name == name)
    }
}
