//! The examples as `cargo xtask players` built them.
#![allow(missing_docs)]

use bytecell_players::Player;

macro_rules! image {
    ($name:literal) => {
        Player::new(
            include_bytes!(concat!("../../../targets/players/images/", $name, ".bin")),
            include_str!(concat!("../../../targets/players/images/", $name, ".sym")),
        )
    };
}

pub const MAP_PROBE: Player = image!("map-probe");
pub const ISLES_C64: Player = image!("isles-c64");
pub const ISLES_PICOSYSTEM: Player = image!("isles-picosystem");
pub const WORM_C64: Player = image!("worm-c64");
pub const WORM_MEGA65: Player = image!("worm-mega65");
pub const WORM_PICOSYSTEM: Player = image!("worm-picosystem");
pub const WORM_MINIMAL: Player = image!("worm-minimal");
pub const WORM_REPLAY_6502: Player = image!("worm-replay-6502");
pub const WORM_REPLAY_THUMB: Player = image!("worm-replay-thumb");

/// The address of a symbol in a 6502 image.
pub fn address(image: &Player, name: &str) -> u16 {
    let symbol = image.symbol(name);
    symbol
        .unwrap_or_else(|| panic!("the image has no {name}"))
        .address as u16
}
