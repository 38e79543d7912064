//! The bytes of the rule engine on the 6502.

use crate::table::row;

pub fn measure() {
    println!("6502 code, unpacked, in bytes");
    let bytes = bytecell_replay::engine_bytes_on_6502();
    row("rule engine", bytes, "12 KB is 12288");
}
