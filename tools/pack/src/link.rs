//! Links a prebuilt player again, with only the functions that one game uses.
//!
//! Functions that nothing refers to are left out, the rest close up, and the data
//! follows them; some may go into other ranges instead. No instruction changes its length, so this needs no compiler.

use bytecell_compiler::mos::Room;
use bytecell_players::{Links, Owner, Part, Player, Symbol};
use std::cmp::Reverse;
use std::ops::Range;

const RETURN: u8 = 0x60;
const MEMORY_BYTES: usize = 0x1_0000;
const INTERRUPT: &str = "commodore_interrupt";

/// What a game asks of a player.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wishes {
    /// The symbols that the game's own code calls or patches.
    pub called: Vec<&'static str>,
    /// Parts of the names of functions that have nothing to do in this game. Each
    /// becomes a bare return, so what only it called is left out too.
    pub idle: Vec<&'static str>,
    /// Other addresses for symbols of the memory map.
    pub moved: Vec<(&'static str, u32)>,
    /// Addresses that the player must leave free.
    pub hole: Range<u32>,
    /// Ranges to fill with functions that neither the rules nor the interrupt call.
    pub corners: Vec<Range<u32>>,
}

/// A player as it was linked for one game.
#[derive(Clone, Debug)]
pub struct Linked {
    /// All of memory, from address zero.
    bytes: Vec<u8>,
    /// The parts of it that are loaded.
    loaded: Vec<Range<u32>>,
    /// Those, with the variables.
    pub(crate) ranges: Vec<Range<u32>>,
    symbols: Vec<Symbol>,
    /// Each place that holds the whole address of another function or of data, with that address.
    pub(crate) words: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Dropped,
    Emptied,
    Kept,
}

impl Linked {
    pub(crate) fn new(player: Player, links: &Links, wishes: &Wishes) -> Self {
        let symbols: Vec<Symbol> = player.symbols().collect();
        let address = |name: &str| {
            let symbol = symbols.iter().find(|symbol| symbol.name == name);
            symbol.expect("the players' maps set every address").address
        };
        let (load_address, old) = (player.load_address(), player.bytes());
        let (code_end, data_end) = (address("__text_end"), address("__work_end"));
        let fates = fates(links, &symbols, &wishes.called, &wishes.idle, true);
        let old_part = |part: &Range<u32>| {
            &old[(part.start - load_address) as usize..(part.end - load_address) as usize]
        };
        let codes = links
            .pieces
            .iter()
            .zip(&fates)
            .map(|(piece, fate)| match fate {
                Fate::Dropped => &[][..],
                Fate::Emptied => &[RETURN],
                Fate::Kept => old_part(piece),
            });
        let codes: Vec<&[u8]> = codes.collect();
        let (cornered, corners) = fill_corners(links, &symbols, wishes, &codes);

        let start_up = load_address..links.pieces[0].start;
        let (mut runs, hole) = (vec![start_up.clone()], &wishes.hole);
        let mut next_place = |length: u32| {
            let last = runs.last_mut().expect("the start-up code comes first");
            let start = last.end;
            if start < hole.end && start + length > hole.start {
                runs.push(hole.end..hole.end + length);
                return hole.end;
            }
            last.end += length;
            start
        };
        let place = |(code, start): (&&[u8], Option<u32>)| {
            start.unwrap_or_else(|| next_place(code.len() as u32))
        };
        let starts: Vec<u32> = codes.iter().zip(cornered).map(place).collect();
        let data_start = next_place(data_end - code_end + links.alignment);
        let saved = code_end.wrapping_sub(data_start);
        let saved = saved - saved % links.alignment;
        let data = code_end..load_address + old.len() as u32;
        let ending_at = |end: u32| {
            let mut ranges = runs.clone();
            ranges[runs.len() - 1].end = end.wrapping_sub(saved);
            [ranges, corners.clone()].concat()
        };

        // A tune may push the player past the end of memory, and is then refused.
        let mut bytes = vec![0; 2 * MEMORY_BYTES];
        let others = [
            (load_address, old_part(&start_up)),
            (code_end.wrapping_sub(saved), old_part(&data)),
        ];
        for (start, part) in starts.iter().copied().zip(codes).chain(others) {
            bytes[start as usize..][..part.len()].copy_from_slice(part);
        }

        let moved = |address: u32| match piece_at(links, address) {
            Some(index) => {
                let within = address - links.pieces[index].start;
                let is_there = fates[index] == Fate::Kept || within == 0;
                (is_there && fates[index] != Fate::Dropped).then(|| starts[index] + within)
            }
            None if (code_end..=data_end).contains(&address) => Some(address.wrapping_sub(saved)),
            None => Some(address),
        };
        let wished = |name: &str| wishes.moved.iter().find(|it| it.0 == name).map(|it| it.1);
        let mut words = Vec::new();
        for reference in &links.references {
            let Some(place) = moved(reference.place) else {
                continue;
            };
            let shift = match reference.owner {
                Owner::At(owner) => moved(owner).map(|new| new.wrapping_sub(owner)),
                Owner::Named(name) => {
                    Some(wished(name).map_or(0, |new| new.wrapping_sub(address(name))))
                }
            };
            // Only the jump tables of dropped functions lead nowhere. Zeros pack well.
            let target = shift.map_or(0, |shift| reference.target.wrapping_add(shift));
            let ([low, high, ..], at) = (target.to_le_bytes(), place as usize);
            let [user, used] = [reference.place, reference.target].map(|it| piece_at(links, it));
            words.extend((reference.part == Part::Word && user != used).then_some((place, target)));
            match reference.part {
                Part::Word => bytes[at..at + 2].copy_from_slice(&[low, high]),
                Part::Low => bytes[at] = low,
                Part::High => bytes[at] = high,
                // No branch leaves its piece, or the start-up code.
                Part::Branch => bytes[at] = target.wrapping_sub(place + 1) as u8,
            }
        }

        let symbols = symbols.iter().filter_map(|&symbol| {
            let fate = piece_at(links, symbol.address).map(|index| fates[index]);
            Some(Symbol {
                address: wished(symbol.name).or_else(|| moved(symbol.address))?,
                size: match fate {
                    Some(Fate::Emptied) => 1,
                    _ => symbol.size,
                },
                ..symbol
            })
        });
        let mut symbols: Vec<_> = symbols.collect();
        symbols.sort_by_key(|symbol| symbol.address);
        Self {
            bytes,
            loaded: ending_at(data.end),
            ranges: ending_at(data_end),
            symbols,
            words,
        }
    }

    /// What is put in memory, and where.
    pub(crate) fn segments(&self) -> impl Iterator<Item = (u32, &[u8])> {
        let part = |it: &Range<u32>| (it.start, &self.bytes[it.start as usize..it.end as usize]);
        self.loaded.iter().map(part)
    }

    /// The symbols that are left, in order of address.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.symbols.iter().copied()
    }

    /// The symbol with this name, unless it was left out.
    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.symbols().find(|symbol| symbol.name == name)
    }
}

fn piece_at(links: &Links, address: u32) -> Option<usize> {
    let index = links.pieces.partition_point(|piece| piece.end <= address);
    links.pieces.get(index)?.contains(&address).then_some(index)
}

/// Gives the pieces that go into corners their addresses, the largest first, and says what they fill.
fn fill_corners(
    links: &Links,
    symbols: &[Symbol],
    wishes: &Wishes,
    codes: &[&[u8]],
) -> (Vec<Option<u32>>, Vec<Range<u32>>) {
    let mut starts = vec![None; codes.len()];
    if wishes.corners.is_empty() {
        return (starts, Vec::new());
    }
    let called = [&wishes.called[..], &[INTERRUPT]].concat();
    let staying = fates(links, symbols, &called, &wishes.idle, false);
    let may_go = |&piece: &usize| staying[piece] == Fate::Dropped && !codes[piece].is_empty();
    let mut order: Vec<usize> = (0..codes.len()).filter(may_go).collect();
    order.sort_by_key(|&piece| Reverse(codes[piece].len()));
    let mut room = Room::new(&wishes.corners, &[]);
    for piece in order {
        starts[piece] = room.take(codes[piece].len(), true).map(|it| it.start);
    }
    let left = room.ranges(true);
    let filled = |corner: &Range<u32>| {
        let rest = left.iter().find(|it| it.end == corner.end);
        corner.start..rest.map_or(corner.end, |it| it.start)
    };
    (starts, wishes.corners.iter().map(filled).collect())
}

/// Follows references from what is `called`, and perhaps from the start-up code.
fn fates(
    links: &Links,
    symbols: &[Symbol],
    called: &[&str],
    idle: &[&str],
    starts_up: bool,
) -> Vec<Fate> {
    let pieces_of = |is_wanted: &dyn Fn(&Symbol) -> bool| -> Vec<usize> {
        let wanted = symbols.iter().filter(|symbol| is_wanted(symbol));
        wanted
            .filter_map(|it| piece_at(links, it.address))
            .collect()
    };
    let mut waiting = pieces_of(&|symbol| called.contains(&symbol.name));
    let idle = pieces_of(&|it| it.size != 0 && idle.iter().any(|part| it.name.contains(part)));
    let mut uses = vec![Vec::new(); links.pieces.len()];
    for reference in &links.references {
        let Owner::At(owner) = reference.owner else {
            continue;
        };
        let used = piece_at(links, owner);
        match piece_at(links, reference.place) {
            Some(user) => uses[user].extend(used),
            None if starts_up && reference.place < links.pieces[0].start => waiting.extend(used),
            // The players have no function pointers, so this is a function's own jump table.
            None => {}
        }
    }
    let mut fates = vec![Fate::Dropped; links.pieces.len()];
    while let Some(piece) = waiting.pop() {
        if idle.contains(&piece) {
            fates[piece] = Fate::Emptied;
        } else {
            fates[piece] = Fate::Kept;
            waiting.append(&mut uses[piece]);
        }
    }
    fates
}
