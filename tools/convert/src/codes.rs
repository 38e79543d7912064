//! Level codes, which depend on nothing but their own level.

use bytecell_puzzlescript::model::{Game, Map};
use std::collections::{BTreeMap, HashMap, HashSet};

/// Four capital letters.
pub type Code = [u8; 4];

/// Without vowels no code spells a word.
const LETTERS: &[u8; 20] = b"BCDFGHJKLMNPQRSTVWXZ";

/// A code for each level: the `given` one for its index, or else a hash of
/// what the level holds. Of levels that hash alike, the later hashes again.
pub fn assign(game: &Game, given: &BTreeMap<usize, Code>) -> Vec<Code> {
    let mut taken: HashSet<Code> = given.values().copied().collect();
    // Where the search stands for each first hash, so that identical levels do not repeat it.
    let mut reached = HashMap::new();
    let code = |(index, (_, map))| {
        given.get(&index).copied().unwrap_or_else(|| {
            let first = hash(game, map);
            let hash = reached.entry(first).or_insert(first);
            while !taken.insert(spell(*hash)) {
                *hash = mix(*hash, b"+");
            }
            spell(*hash)
        })
    };
    game.maps().enumerate().map(code).collect()
}

/// FNV-1a, which unlike the standard library's hashers will never change.
fn mix(hash: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(hash, |hash, &byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

/// Goes by names, so that adding objects or layers changes no code either.
fn hash(game: &Game, map: &Map) -> u32 {
    let name = |stack: &Vec<usize>| {
        let mut names: Vec<_> = stack
            .iter()
            .map(|&id| game.objects[id].name.as_str())
            .collect();
        names.sort_unstable();
        names.join(" ") + "\n"
    };
    let names: Vec<String> = map.stacks.iter().map(name).collect();
    let start = mix(0x811c_9dc5, &(map.height as u32).to_le_bytes());
    map.cells.iter().fold(start, |hash, &stack| {
        mix(hash, names[stack as usize].as_bytes())
    })
}

fn spell(hash: u32) -> Code {
    let folded = hash ^ hash >> 16;
    std::array::from_fn(|place| LETTERS[(folded / 20u32.pow(place as u32) % 20) as usize])
}
