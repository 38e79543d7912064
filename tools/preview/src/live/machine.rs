//! What it takes to be played live.

use bytecell::shell::{Key, Stroke};
use bytecell_convert::Picture;
use bytecell_convert::sound::Tone;
use bytecell_replay::{Error, Happening};

/// Keys the random numbers as the command's usual seed does, so that moves can be made again.
pub const SEED: &[u8] = b"1";

pub trait Machine {
    /// Goes back to power-on.
    fn reset(&mut self);

    /// Lets a fiftieth of a second pass.
    fn frame(&mut self, stroke: Option<Stroke>) -> Result<[Tone; 3], Error>;

    /// Has the shell take a tap of a key in one step, a tenth of a second or more after the last.
    fn hurry(&mut self, key: Key) -> Result<(), Error>;

    /// All that the shell has done since the last call.
    fn take_happenings(&mut self) -> Vec<Happening>;

    /// The screen, if it may have changed since the last call.
    fn take_picture(&mut self) -> Option<Picture>;
}
