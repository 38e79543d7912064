//! Sets of the things that one slot can hold.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// What a slot holds: [`EMPTY`], or an object by its place in its layer from 1.
pub type Value = u8;

pub const EMPTY: Value = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set([u128; 2]);

impl Set {
    pub const NONE: Self = Self([0; 2]);
    pub const ALL: Self = Self([u128::MAX; 2]);

    pub fn of(value: Value) -> Self {
        let mut words = [0; 2];
        words[usize::from(value / 128)] = 1 << (value % 128);
        Self(words)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn len(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }

    pub fn has(self, value: Value) -> bool {
        self.meets(Self::of(value))
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn covers(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// The values in ascending order.
    pub fn iter(mut self) -> impl Iterator<Item = Value> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let value = (word as u32 * 128 + self.0[word].trailing_zeros()) as Value;
            self = self - Self::of(value);
            Some(value)
        })
    }
}

impl FromIterator<Value> for Set {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        values
            .into_iter()
            .fold(Self::NONE, |set, value| set | Self::of(value))
    }
}

impl BitAnd for Set {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOr for Set {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl BitOrAssign for Set {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for Set {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }
}

/// A set of motions. The low five bits are those that a cell stores.
pub type Motions = u8;

pub const DIRECTIONS: Motions = 0b1111;
pub const ACTION: Motions = 0b1_0000;
pub const MOVING: Motions = DIRECTIONS | ACTION;
pub const STILL: Motions = 0b10_0000;
pub const ANY_MOTION: Motions = MOVING | STILL;
