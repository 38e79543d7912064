//! Sound for the SID: a [`Bank`], the offset of each cue's list as a [`Word`]
//! (zero for silence), and then the lists. A list is an [`Envelope`], some
//! [`Note`]s and a zero byte.

use crate::Word;

/// Notes are timed in fiftieths of a second, on NTSC machines too.
pub const FRAMES_A_SECOND: u32 = 50;
/// The clock for which frequencies are given, in Hz.
pub const PAL_CLOCK: u32 = 985_248;

/// In [`Note::control`]: the note sounds, rather than dies away.
pub const GATE: u8 = 0x01;
/// In [`Note::control`]: the gate closes for the last two frames, so that the
/// next note is struck afresh.
pub const DETACHED: u8 = 0x02;
/// In [`Note::control`]: a pulse is a square wave.
pub const WIDE: u8 = 0x08;
/// In [`Note::control`]: a pulse is high for a quarter of its period.
pub const NARROW: u8 = 0x04;

record! {
    /// The start of the sound.
    pub struct Bank {
        /// How many cues there are.
        pub cues: Word,
        /// The list that each voice repeats as music, or zero.
        pub tune: [Word; 3],
    }
}

record! {
    /// A voice's two envelope registers.
    #[allow(missing_docs)]
    pub struct Envelope {
        pub attack_decay: u8,
        pub sustain_release: u8,
    }
}

record! {
    /// A stretch of one waveform.
    pub struct Note {
        /// How long it lasts; never zero.
        pub frames: u8,
        /// The SID's waveform bits, and the flags above.
        pub control: u8,
        /// The frequency register at its start.
        pub frequency: Word,
        /// Added to that every frame.
        pub slide: Word,
    }
}
