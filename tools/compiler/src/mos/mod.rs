//! Puts a compiled game into a prebuilt 6502 player.
//!
//! As much of the rule program as there is room for becomes machine code, the
//! busiest groups first. The player's interpreter runs the rest.

mod asm;
mod build;
mod player;
mod room;
mod translate;

use std::fmt;
use std::ops::{Range, RangeInclusive};

use bytecell::Region;
use bytecell::format::Section;
use bytecell::program::{Routine, UNDO_PAGE};

use crate::Compiled;
use build::Build;
pub(crate) use build::Ranking;
use player::Player;
use room::Room;

/// A cell's number is this much below its address.
const BIAS: i32 = 0x80;

/// How many times the search for what to translate passes over a body too large.
const MAX_MISFITS: usize = 4;

/// A player, and the memory that it leaves to the game.
pub struct Target<'a> {
    /// The address of one of the player's symbols.
    pub symbol: &'a dyn Fn(&str) -> Option<u32>,
    /// Free memory that the program's file can fill.
    pub loaded: &'a [Range<u32>],
    /// Free memory that it cannot.
    pub working: &'a [Range<u32>],
    /// The undo ring gets the most of these sizes before any rule is translated,
    /// and less only if the game would not fit otherwise.
    pub undo: RangeInclusive<usize>,
    /// The sections that the player reads, besides those that the engine does.
    pub sections: &'a [Section],
}

/// A game placed in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Installation {
    /// Bytes to write at addresses, some of them inside the player.
    pub segments: Vec<(u32, Vec<u8>)>,
    /// What lies where.
    pub parts: Vec<(&'static str, Range<u32>)>,
    /// How many groups of rules are left to the interpreter.
    pub interpreted_groups: usize,
    /// Where each stretch of machine code begins, and its source line or zero.
    pub lines: Vec<(u16, usize)>,
}

/// Why a game cannot be installed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The game needs more bytes than there are.
    TooLarge {
        /// What the bytes are for.
        what: String,
        /// How many it needs.
        needed: usize,
        /// How many it can have.
        limit: usize,
    },
    /// The player was not built with the engine.
    MissingSymbol(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge {
                what,
                needed,
                limit,
            } => write!(
                f,
                "the game needs {needed} bytes {what}, and the limit is {limit}; \
                 make the largest level smaller, or use fewer layers, levels or rules"
            ),
            Self::MissingSymbol(name) => write!(f, "the player has no usable symbol `{name}`"),
        }
    }
}

impl std::error::Error for Error {}

const CARTRIDGE: usize = 0;
const CODE: usize = 1;
const BOARD: usize = 2;
const MATCHES: usize = 3;
const UNDO: usize = 4;
const NAMES: [&str; 5] = ["cartridge", "translated rules", "board", "matches", "undo"];

struct Fit {
    build: Build,
    cartridge: Vec<u8>,
    ranges: [Range<u32>; NAMES.len()],
    interpreted_groups: usize,
}

/// Finds a place for each part of a game.
pub fn install(compiled: &Compiled, target: &Target<'_>) -> Result<Installation, Error> {
    let (player, program) = (Player::new(target.symbol)?, &compiled.program);
    let cell_size = compiled.layout.cell_size();
    if i32::from(cell_size) > BIAS {
        return Err(Error::TooLarge {
            what: "for each cell".into(),
            needed: cell_size.into(),
            limit: BIAS as usize,
        });
    }
    let (least_undo, most_undo) = (*target.undo.start(), *target.undo.end());
    // The player writes a whole page of undo without asking.
    let least_undo = least_undo.max(UNDO_PAGE.into());
    let smallest = || build::interpreted(program, &player, cell_size);
    let mut best = fit(
        compiled,
        target,
        smallest(),
        program.bodies.len(),
        least_undo,
    )?;
    let undo = best.ranges[UNDO].len().min(most_undo).max(least_undo);
    let mut ranking = compiled
        .ranking
        .get_or_init(|| build::rank(compiled))
        .clone();
    let bodies = program.bodies.len();
    let with_hot = |ranking: &Ranking, hot: usize| {
        let build = build::translated(program, &player, cell_size, ranking, hot);
        let most = compiled.tuning.code_bytes.unwrap_or(usize::MAX);
        let is_allowed = build.code_bytes <= most;
        fit(compiled, target, build, bodies - hot, undo)
            .ok()
            .filter(|_| is_allowed)
    };
    // Most games fit whole, so that is tried first.
    let (mut fewest, mut hot) = (0, bodies);
    for most in (1..=bodies).rev().take(MAX_MISFITS) {
        let mut beyond = most + 1;
        while fewest < beyond {
            match with_hot(&ranking, hot) {
                Some(better) => (best, fewest) = (better, hot + 1),
                None => beyond = hot,
            }
            hot = (fewest + beyond) / 2;
        }
        if !(1..most).contains(&fewest) {
            break;
        }
        // The body that did not fit goes last, and lets smaller ones in.
        ranking.order[fewest - 1..].rotate_left(1);
        hot = fewest;
    }
    Ok(write(best, &player, compiled))
}

fn fit(
    compiled: &Compiled,
    target: &Target<'_>,
    build: Build,
    interpreted_groups: usize,
    undo: usize,
) -> Result<Fit, Error> {
    let is_kept = |section| {
        use Section::{Entries, Program, Shape, Stacks};
        matches!(section, Shape | Program | Entries | Stacks) || target.sections.contains(&section)
    };
    let cartridge = compiled.cartridge_with(&build.bytecode, is_kept);
    let layout = &compiled.layout;
    let matches = layout.region_bytes(Region::Matches) as usize;
    let sizes = [
        cartridge.len(),
        build.code_bytes,
        layout.cell_bytes() as usize,
        matches,
        undo,
    ];
    let mut room = Room::new(target.loaded, target.working);
    let (needed, limit) = (sizes.iter().sum(), room.total());
    if needed > limit {
        let shares =
            [BOARD, CARTRIDGE, UNDO].map(|part| format!("{} {}", NAMES[part], sizes[part]));
        let what = format!("of memory ({})", shares.join(", "));
        return Err(Error::TooLarge {
            what,
            needed,
            limit,
        });
    }
    let mut order = [CARTRIDGE, CODE, BOARD, MATCHES, UNDO];
    order.sort_by_key(|&part| (part == MATCHES, std::cmp::Reverse(sizes[part])));
    let mut ranges: [Range<u32>; NAMES.len()] = Default::default();
    let place = |room: &mut Room, part: usize, bytes: usize| {
        let is_loaded = part <= CODE;
        let limit = room.largest(is_loaded);
        room.take(bytes, is_loaded).ok_or_else(|| Error::TooLarge {
            what: format!("in one piece for its {}", NAMES[part]),
            needed: bytes,
            limit,
        })
    };
    for part in order {
        ranges[part] = place(&mut room, part, sizes[part])?;
    }
    // What is left over goes to undo, up to its most, and then to the matches.
    for (part, most) in [(UNDO, *target.undo.end()), (MATCHES, 16 * matches)] {
        room.give_back(ranges[part].clone());
        let bytes = room.largest(false).min(most).max(sizes[part]);
        ranges[part] = place(&mut room, part, bytes)?;
    }
    Ok(Fit {
        build,
        cartridge,
        ranges,
        interpreted_groups,
    })
}

fn write(fit: Fit, player: &Player, compiled: &Compiled) -> Installation {
    let Fit { build, ranges, .. } = &fit;
    let origin = ranges[CODE].start as u16;
    let (code, lines) = build.code.finish(origin);
    let span = |part: usize| [ranges[part].start as u16, ranges[part].len() as u16];
    let matches_limit = (ranges[MATCHES].end as u16).wrapping_sub(1);
    let first_cell = (ranges[BOARD].start as u16).wrapping_sub(BIAS as u16);
    let nodes = compiled.tuning.list_nodes.map_or(u8::MAX.into(), |_| {
        compiled.layout.region_bytes(Region::NodeNext)
    });
    let words = [
        &span(CARTRIDGE)[..],
        &span(MATCHES),
        &span(UNDO),
        &[
            first_cell,
            nodes as u16,
            matches_limit,
            compiled.layout.cell_size().into(),
        ],
    ]
    .concat();
    let mut segments = vec![
        (ranges[CARTRIDGE].start, fit.cartridge.clone()),
        (ranges[CODE].start, code),
        (
            player.descriptor.into(),
            words.into_iter().flat_map(u16::to_le_bytes).collect(),
        ),
    ];
    for (routine, &entry) in Routine::ALL.into_iter().zip(&build.entries) {
        let address = build.code.address(entry, origin);
        segments.push((player.vector(routine).into(), address.to_le_bytes().into()));
    }
    Installation {
        segments,
        parts: NAMES.into_iter().zip(ranges.iter().cloned()).collect(),
        interpreted_groups: fit.interpreted_groups,
        lines,
    }
}
