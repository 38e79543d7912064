//! Characters in groups, and the rooms that need them.

use std::collections::BTreeMap;

/// A set of rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rooms<const W: usize>([u64; W]);

impl<const W: usize> Rooms<W> {
    pub const NONE: Self = Self([0; W]);

    pub fn has(self, room: usize) -> bool {
        self.0[room / 64] >> (room % 64) & 1 == 1
    }

    pub fn toggled(mut self, room: usize) -> Self {
        self.0[room / 64] ^= 1 << (room % 64);
        self
    }

    pub fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    pub fn list(self) -> Vec<usize> {
        let mut rooms = Vec::new();
        self.each(|room| rooms.push(room));
        rooms
    }
}

/// Characters that the same rooms use. The search keeps each such *atom* whole.
#[derive(Clone, Debug)]
pub struct Group<const W: usize> {
    pub rooms: Rooms<W>,
    pub characters: Vec<usize>,
}

impl<const W: usize> Group<W> {
    pub fn len(&self) -> usize {
        self.characters.len()
    }

    pub fn shape(&self) -> Shape<W> {
        Shape {
            rooms: self.rooms,
            len: self.len(),
        }
    }
}

/// All that matters of a segment when slots are assigned.
#[derive(Clone, Copy, Debug)]
pub struct Shape<const W: usize> {
    pub rooms: Rooms<W>,
    pub len: usize,
}

impl<const W: usize> Shape<W> {
    pub const EMPTY: Self = Self {
        rooms: Rooms::NONE,
        len: 0,
    };

    pub fn join(self, other: Self) -> Self {
        Self {
            rooms: self.rooms.or(other.rooms),
            len: self.len + other.len,
        }
    }
}

/// A segment: its first slot and its atoms.
#[derive(Clone, Debug)]
pub struct Placed {
    pub at: usize,
    pub atoms: Vec<usize>,
}

pub fn atoms<const W: usize>(rooms: &[Vec<usize>]) -> Vec<Group<W>> {
    let mut users: BTreeMap<usize, Rooms<W>> = BTreeMap::new();
    for (room, characters) in rooms.iter().enumerate() {
        for &character in characters {
            let users = users.entry(character).or_insert(Rooms::NONE);
            *users = users.or(Rooms::NONE.toggled(room));
        }
    }
    let mut atoms: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (character, rooms) in users {
        atoms.entry(rooms).or_default().push(character);
    }
    let atom = |(rooms, characters)| Group { rooms, characters };
    atoms.into_iter().map(atom).collect()
}
