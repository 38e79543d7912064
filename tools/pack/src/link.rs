//! Links a prebuilt player again, with only the functions that one game uses.
//!
//! Functions that nothing refers to are left out, the rest close up, and the data
//! follows them. No instruction changes its length, so this needs no compiler.

use bytecell_players::{Links, Owner, Part, Player, Symbol};
use std::ops::Range;

const RETURN: u8 = 0x60;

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
}

/// A player as it was linked for one game.
#[derive(Clone, Debug)]
pub struct Linked {
    load_address: u32,
    bytes: Vec<u8>,
    symbols: Vec<Symbol>,
    /// What was skipped for the sake of the hole.
    pub(crate) gap: Range<u32>,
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
        let fates = fates(links, &symbols, wishes);
        let offset = |address: u32| (address - load_address) as usize;

        let mut bytes = old[..offset(links.pieces[0].start)].to_vec();
        let (mut starts, mut gap, hole) = (Vec::new(), 0..0, &wishes.hole);
        let mut next_place = |bytes: &mut Vec<u8>, length: u32| {
            let start = load_address + bytes.len() as u32;
            if start < hole.end && start + length > hole.start {
                gap = start..hole.end;
                bytes.resize(offset(hole.end), 0);
            }
            load_address + bytes.len() as u32
        };
        for (piece, fate) in links.pieces.iter().zip(&fates) {
            let code = match fate {
                Fate::Dropped => &[][..],
                Fate::Emptied => &[RETURN],
                Fate::Kept => &old[offset(piece.start)..offset(piece.end)],
            };
            starts.push(next_place(&mut bytes, code.len() as u32));
            bytes.extend(code);
        }
        let data_start = next_place(&mut bytes, data_end - code_end + links.alignment);
        let saved = code_end.wrapping_sub(data_start);
        let saved = saved - saved % links.alignment;
        bytes.resize(offset(code_end.wrapping_sub(saved)), 0);
        bytes.extend(&old[offset(code_end)..]);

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
            let ([low, high, ..], at) = (target.to_le_bytes(), offset(place));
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
            load_address,
            bytes,
            symbols,
            gap,
            words,
        }
    }

    /// What is put in memory at the [load address](Self::load_address).
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Where the first byte belongs.
    pub fn load_address(&self) -> u32 {
        self.load_address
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

/// Follows references from the start-up code and from what the game calls.
fn fates(links: &Links, symbols: &[Symbol], wishes: &Wishes) -> Vec<Fate> {
    let pieces_of = |is_wanted: &dyn Fn(&Symbol) -> bool| -> Vec<usize> {
        let wanted = symbols.iter().filter(|symbol| is_wanted(symbol));
        wanted
            .filter_map(|it| piece_at(links, it.address))
            .collect()
    };
    let mut waiting = pieces_of(&|symbol| wishes.called.contains(&symbol.name));
    let idle =
        pieces_of(&|it| it.size != 0 && wishes.idle.iter().any(|part| it.name.contains(part)));
    let mut uses = vec![Vec::new(); links.pieces.len()];
    for reference in &links.references {
        let Owner::At(owner) = reference.owner else {
            continue;
        };
        let used = piece_at(links, owner);
        match piece_at(links, reference.place) {
            Some(user) => uses[user].extend(used),
            None if reference.place < links.pieces[0].start => waiting.extend(used),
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
