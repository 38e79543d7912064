//! The examples as `cargo xtask players` built them.
#![allow(missing_docs)]

use bytecell_players::{Player, image};

pub const MAP_PROBE: Player = image!("../probes/images/map-probe");
pub const ISLES_C64: Player = image!("../../examples/isles/images/isles-c64");
pub const ISLES_PICOSYSTEM: Player = image!("../../examples/isles/images/isles-picosystem");
pub const WORM_C64: Player = image!("../../examples/worm/images/worm-c64");
pub const WORM_MEGA65: Player = image!("../../examples/worm/images/worm-mega65");
pub const WORM_PICOSYSTEM: Player = image!("../../examples/worm/images/worm-picosystem");
pub const WORM_MINIMAL: Player = image!("../../examples/worm/images/worm-minimal");
pub const WORM_REPLAY_6502: Player = image!("../../examples/worm/images/worm-replay-6502");
pub const WORM_REPLAY_THUMB: Player = image!("../../examples/worm/images/worm-replay-thumb");

/// The address of a symbol in a 6502 image.
pub fn address(image: &Player, name: &str) -> u16 {
    let symbol = image.symbol(name);
    symbol
        .unwrap_or_else(|| panic!("the image has no {name}"))
        .address as u16
}
