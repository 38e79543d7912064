//! Where the rare things are: sorted lists of cells, sharing one pool of nodes.
//!
//! Nodes are parallel byte arrays, linked by byte indices. The first few are
//! the heads of the lists. A head has no cell, so its low byte serves as the
//! list's *finger*: the node at which the last change was made. Rules work in
//! ascending order, so starting there makes most changes take constant time.
//!
//! When the pool runs out, the longest list is evicted, and its searches scan
//! the level instead. That visits the same cells in the same order, and others
//! that the rule's own tests turn away.

use crate::board::Board;
use crate::grid::Cell;
use crate::program::link::{END, EVICTED, FIRST_LIST, SCANNING};
use crate::region::Region;
use crate::storage::{Storage, Trust};

#[derive(Debug, Default)]
#[repr(C)]
pub(super) struct Lists {
    /// The node that the current search visits next. Holding the next rather
    /// than the current lets a rule remove the cell that it stands on.
    pub ahead: u8,
    pub free: u8,
    after_heads: u8,
}

#[inline(always)]
fn next<S: Storage>(storage: &S, node: u8) -> u8 {
    storage.get(Region::NodeNext, node.into())
}

#[inline(always)]
fn link<S: Storage>(storage: &mut S, node: u8, next: u8) {
    storage.set(Region::NodeNext, node.into(), next);
}

#[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
fn cell_of<S: Storage>(storage: &S, node: u8) -> Cell {
    Cell::from_bytes(
        storage.get(Region::NodeLow, node.into()),
        storage.get(Region::NodeHigh, node.into()),
    )
}

#[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
fn set_cell<S: Storage>(storage: &mut S, node: u8, cell: Cell) {
    let [low, high] = cell.to_bytes();
    storage.set(Region::NodeLow, node.into(), low);
    storage.set(Region::NodeHigh, node.into(), high);
}

#[inline(always)]
fn set_finger<S: Storage>(storage: &mut S, list: u8, node: u8) {
    storage.set(Region::NodeLow, list.into(), node);
}

/// The last node of a list before the place of `cell`.
#[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
fn seek<S: Storage>(storage: &S, list: u8, cell: Cell) -> u8 {
    let finger = storage.get(Region::NodeLow, list.into());
    let mut node = if cell_of(storage, finger) < cell {
        finger
    } else {
        list
    };
    loop {
        // The end has the highest cell of all, so it needs no test of its own.
        let following = next(storage, node);
        if cell_of(storage, following) >= cell {
            return node;
        }
        node = following;
    }
}

impl Lists {
    /// Makes `count` empty lists.
    pub fn reset<S: Storage>(&mut self, storage: &mut S, count: u8) {
        let (nodes, after_heads) = match storage.len(Region::NodeNext) {
            nodes if S::TRUSTS_PROGRAM => (nodes as u8, FIRST_LIST.wrapping_add(count)),
            nodes => {
                let nodes = nodes.min(u8::MAX.into()) as u8;
                (nodes, FIRST_LIST.saturating_add(count).min(nodes))
            }
        };
        self.after_heads = after_heads;
        (self.ahead, self.free) = (END, END);
        set_cell(storage, END, Cell::from_raw(u16::MAX));
        let mut node = nodes;
        while node > FIRST_LIST {
            node -= 1;
            set_finger(storage, node, node);
            link(storage, node, END);
            if node >= self.after_heads {
                link(storage, node, core::mem::replace(&mut self.free, node));
            }
        }
    }

    #[inline(always)]
    pub fn has(&self, list: u8) -> bool {
        (FIRST_LIST..self.after_heads).contains(&list)
    }

    #[inline(always)]
    pub fn is_empty<S: Storage>(&self, storage: &S, list: u8) -> bool {
        next(storage, list) == END
    }

    #[inline(never)]
    pub fn insert<S: Storage>(&mut self, storage: &mut S, list: u8, cell: Cell) {
        if self.free == END && next(storage, list) != EVICTED {
            self.evict_longest(storage, list);
        }
        if next(storage, list) == EVICTED {
            return;
        }
        let before = seek(storage, list, cell);
        let after = next(storage, before);
        if cell_of(storage, after) == cell {
            return;
        }
        let node = self.free;
        self.free = next(storage, node);
        set_cell(storage, node, cell);
        link(storage, node, after);
        link(storage, before, node);
        set_finger(storage, list, node);
    }

    #[inline(never)]
    pub fn remove<S: Storage>(&mut self, storage: &mut S, list: u8, cell: Cell) {
        if next(storage, list) == EVICTED {
            return;
        }
        let before = seek(storage, list, cell);
        let node = next(storage, before);
        if node == END || cell_of(storage, node) != cell {
            return;
        }
        let after = next(storage, node);
        if self.ahead == node {
            self.ahead = after;
        }
        link(storage, before, after);
        link(storage, node, self.free);
        self.free = node;
        set_finger(storage, list, before);
    }

    #[inline(always)]
    pub fn replace<S: Storage>(&mut self, storage: &mut S, list: u8, from: Cell, to: Cell) {
        self.remove(storage, list, from);
        self.insert(storage, list, to);
    }

    #[inline(never)]
    pub fn clear<S: Storage>(&mut self, storage: &mut S, list: u8) {
        let mut node = next(storage, list);
        while node >= FIRST_LIST {
            if self.ahead == node {
                self.ahead = SCANNING;
            }
            let after = next(storage, node);
            link(storage, node, self.free);
            self.free = node;
            node = after;
        }
        link(storage, list, END);
        set_finger(storage, list, list);
    }

    /// Frees a node, or else evicts `wanted` itself.
    #[cold]
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(never))]
    pub fn evict_longest<S: Storage>(&mut self, storage: &mut S, wanted: u8) {
        let (mut longest, mut most) = (wanted, 0);
        for list in FIRST_LIST..self.after_heads {
            let mut length = 0u8;
            let mut node = next(storage, list);
            while node >= FIRST_LIST {
                length = length.wrapping_add(1);
                node = next(storage, node);
            }
            if length > most {
                (longest, most) = (list, length);
            }
        }
        self.clear(storage, longest);
        link(storage, longest, EVICTED);
    }

    #[inline(always)]
    pub fn open<S: Storage>(&mut self, storage: &S, list: u8) {
        self.ahead = next(storage, list);
    }

    /// The cell after `anchor` in the current search.
    #[inline(always)]
    pub fn next<S: Storage>(&mut self, board: &Board<S>, anchor: Cell) -> Option<Cell> {
        match self.ahead {
            END => None,
            SCANNING => board.after(anchor),
            EVICTED => {
                self.ahead = SCANNING;
                board.first()
            }
            node => {
                self.ahead = next(&board.storage, node);
                Some(cell_of(&board.storage, node))
            }
        }
    }
}
