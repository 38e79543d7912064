//! Brings the position lists up to date after a write from outside the rules.
//!
//! This stands for [`Routine::Reindex`](bytecell::program::Routine::Reindex), which a
//! solver runs as often as a turn. A table for each plane takes the place of its tests.

use std::collections::BTreeMap;

use bytecell::Object;
use bytecell::program::FIRST_PLANE;

use crate::list::List;
use crate::places::Shape;

/// A bit for each list.
type Lists = u128;

#[derive(Debug)]
pub struct Index(Vec<Plane>);

#[derive(Debug)]
struct Plane {
    now: usize,
    before: usize,
    /// The lists that hold a cell, by its byte.
    lists: [Lists; 256],
}

impl Index {
    pub fn new(members: &[(u8, Object)], shape: Shape, planes: u8) -> Self {
        let mut tables = BTreeMap::new();
        for &(list, Object { field, value }) in members {
            let plane = tables.entry(field.plane).or_insert_with(|| Plane {
                now: shape.start(FIRST_PLANE + field.plane),
                before: shape.start(FIRST_PLANE + planes + field.plane),
                lists: [0; _],
            });
            for byte in (0..=u8::MAX).filter(|byte| byte & field.mask == value) {
                plane.lists[usize::from(byte)] |= 1 << list;
            }
        }
        Self(tables.into_values().collect())
    }

    #[inline(always)]
    pub fn update(&self, bytes: &[u8], lists: &mut [List], cell: u16) {
        for plane in &self.0 {
            let [now, before] = [plane.now, plane.before]
                .map(|start| plane.lists[usize::from(bytes[start + usize::from(cell)])]);
            each(before & !now).for_each(|list| lists[list].remove(cell));
            each(now & !before).for_each(|list| lists[list].insert(cell));
        }
    }
}

fn each(mut lists: Lists) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = lists.trailing_zeros() as usize;
        lists &= lists.checked_sub(1)?;
        Some(lowest)
    })
}
