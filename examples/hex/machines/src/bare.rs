//! The opponent alone, for a host that counts the cycles of one move.

use bytecell_hex::{Colour, Level, Place, Position, Thinker};
use bytecell_mos_rt as _;

/// The host patches in the level, a seed, and then the column and row of each stone from White's
/// first, ending with one off the board. The answer replaces the first two.
#[unsafe(no_mangle)]
#[unsafe(link_section = ".data.job")]
static mut JOB: [[u8; 2]; 83] = [[0; 2]; _];

static mut THINKER: Thinker = Thinker::new();

#[unsafe(no_mangle)]
extern "C" fn main() {
    let (job, thinker) = (&raw mut JOB, &raw mut THINKER);
    // SAFETY: nothing else runs, so these are the only uses of the two statics.
    let ([head, stones @ ..], thinker) = unsafe { (&mut *job, &mut *thinker) };
    let (mut position, mut colour, [level, seed]) = (Position::new(), Colour::White, *head);
    for place in stones.iter().map_while(|&[x, y]| Place::new(x, y)) {
        let _ = position.play(colour, place);
        colour = colour.other();
    }
    thinker.seed(seed.into());
    *head = thinker
        .choose(&position, colour, Level::ALL[usize::from(level % 4)])
        .position()
        .into();
}
