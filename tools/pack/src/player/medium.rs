//! What a finished game is kept on.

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
