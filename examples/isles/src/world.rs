//! The map, its screens, and what stops whom.

use crate::cell::{FORD, GATE, WATER};
use bytecell::Direction;
use bytecell::map::{Fixed, Mask, Mover, Runs, Size};
use bytecell::shell::Pair;

include!(concat!(env!("OUT_DIR"), "/world.rs"));

/// The cells that show at once.
pub const SCREEN: Pair = Pair { x: 12, y: 10 };
pub const SCREEN_SIZE: Size = Size {
    width: SCREEN.x as u16,
    height: SCREEN.y as u16,
};
const SCREENS_ACROSS: u8 = WIDTH as u8 / SCREEN.x;
pub const SCREENS: usize = (SCREENS_ACROSS * (HEIGHT as u8 / SCREEN.y)) as usize;

pub const START: Pair = Pair { x: 3, y: 5 };
/// At most one for each screen.
pub const NESTS: [Pair; 4] = [
    Pair { x: 20, y: 3 },
    Pair { x: 34, y: 19 },
    Pair { x: 12, y: 11 },
    Pair { x: 0, y: 10 },
];

pub const TERRAIN: Runs<'_> = match Runs::open(
    &RUNS,
    Size {
        width: WIDTH,
        height: HEIGHT,
    },
) {
    Ok(runs) => runs,
    Err(_) => panic!("the runs do not fill the map"),
};

/// The map's own blockers. Rock that lacks them is a secret passage.
const WALLS: usize = 0;
const DEPTHS: usize = 1;
const GATES: usize = 2;

pub const WALKER: Mover = Mover::stopped_by(&[WALLS, DEPTHS, GATES]);
pub const MISSILE: Mover = Mover::stopped_by(&[WALLS, GATES]);
pub const FLIER: Mover = Mover::stopped_by(&[GATES]);

/// The three masks.
#[derive(Clone, Debug)]
pub struct Blockers(
    [Mask<[u8; BLOCKERS.len()], Fixed<{ WIDTH as usize }, { HEIGHT as usize }>>; 3],
);

impl Blockers {
    pub const fn new() -> Self {
        let open = Mask::fixed([0; _]);
        Self([Mask::fixed(BLOCKERS), open, open])
    }

    pub fn is_wall(&self, at: Pair) -> bool {
        self.0[WALLS].is_blocked(at.x.into(), at.y.into())
    }

    /// Makes the masks agree with a cell's ground.
    #[inline(never)]
    pub fn follow(&mut self, at: Pair, ground: u8) {
        let (x, y) = (at.x.into(), at.y.into());
        self.0[DEPTHS].set(x, y, matches!(ground, WATER | FORD));
        self.0[GATES].set(x, y, ground == GATE);
    }

    #[inline(never)]
    pub fn stop(&self, mover: Mover, at: Pair) -> bool {
        mover.is_stopped(&self.0, at.x.into(), at.y.into())
    }
}

pub fn step(Pair { x, y }: Pair, way: Direction) -> Pair {
    match way {
        Direction::Up => Pair {
            x,
            y: y.wrapping_sub(1),
        },
        Direction::Down => Pair {
            x,
            y: y.wrapping_add(1),
        },
        Direction::Left => Pair {
            x: x.wrapping_sub(1),
            y,
        },
        Direction::Right => Pair {
            x: x.wrapping_add(1),
            y,
        },
    }
}

/// The number of the screen that a cell of the map is on.
#[inline(never)]
pub fn screen_of(at: Pair) -> usize {
    usize::from(at.y / SCREEN.y * SCREENS_ACROSS + at.x / SCREEN.x).min(SCREENS - 1)
}
