//! What a finished game runs on, and what it is kept on.

/// A machine with a prebuilt player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Commodore {
    C64,
    Mega65,
}

/// What a finished game is kept on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// One program, which needs nothing once it is loaded.
    Program,
    /// A disk that starts by itself: a 1541's for the C64, and a 1581's for the MEGA65.
    Disk,
    /// The C64's EasyFlash cartridge. The MEGA65 has none.
    EasyFlash,
    /// The C64's plain cartridge of 16 KB.
    Rom,
}
