//! The bytes of the prebuilt 6502 images.

use bytecell_players::{C64, MEGA65, REPLAY_6502};

use crate::row;

pub fn measure() {
    println!("6502 code, unpacked, in bytes");
    row("rule engine", bytecell_replay::engine_bytes_on_6502(), "");
    for (label, player) in [
        ("with the loop that replays", REPLAY_6502),
        ("whole C64 player", C64),
        ("whole MEGA65 player", MEGA65),
    ] {
        row(label, player.bytes().len(), "");
    }
}
