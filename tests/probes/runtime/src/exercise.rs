//! Work that needs each runtime routine. It is compiled for the 6502 and for the host.

use core::hint::black_box;

const SPAN: usize = 800;

#[repr(C)]
pub struct Bench {
    pub results: [[u8; 4]; 48],
    pub first: [u8; SPAN],
    pub second: [u8; SPAN],
}

/// Operations of one width. `black_box` keeps a division from sharing its neighbour's call.
macro_rules! arithmetic {
    ($name:ident, $unsigned:ty, $signed:ty) => {
        #[inline(never)]
        fn $name(a: u32, b: u32, note: &mut dyn FnMut(u32)) {
            let (count, a, b) = (u32::from(b as u8), a as $unsigned, b as $unsigned);
            let (signed_a, signed_b) = (a as $signed, b as $signed);
            let mut note = |value: $unsigned| note(value.into());
            note(a.wrapping_mul(b));
            note(a.wrapping_shl(count));
            note(a.wrapping_shr(count));
            note(signed_a.wrapping_shr(count) as $unsigned);
            note(a.rotate_left(count));
            note(a.rotate_right(count));
            if b != 0 && signed_a.checked_div(signed_b).is_some() {
                note(black_box(a) / b);
                note(black_box(a) % b);
                note((a / b) ^ (a % b).rotate_left(1));
                note((black_box(signed_a) / signed_b) as $unsigned);
                note((black_box(signed_a) % signed_b) as $unsigned);
                note(((signed_a / signed_b) ^ (signed_a % signed_b).rotate_left(1)) as $unsigned);
            }
        }
    };
}

arithmetic!(bytes, u8, i8);
arithmetic!(words, u16, i16);
arithmetic!(longs, u32, i32);

impl Bench {
    pub const CLEAR: Self = Self {
        results: [[0; 4]; 48],
        first: [0; SPAN],
        second: [0; SPAN],
    };

    pub fn exercise(&mut self, a: u32, b: u32) {
        let mut slots = self.results.iter_mut();
        let mut note = |value: u32| *slots.next().unwrap() = value.to_le_bytes();
        for width in [bytes, words, longs] {
            width(a, b, black_box(&mut note));
        }

        let (length, offset) = (a as usize % 1024 % 600, b as usize % 128);
        for (index, byte) in self.first.iter_mut().enumerate() {
            *byte = (index as u8).wrapping_add((index >> 8) as u8);
        }
        self.second[offset..][..length].copy_from_slice(&self.first[..length]);
        self.second[offset + (b as usize >> 7) % 512] ^= 0x81;
        note(self.first[..length].cmp(&self.second[offset..][..length]) as u32);
        self.first.copy_within(offset..offset + length, 64);
        self.second[100..][..length].fill(b as u8);
        note(a.count_ones() + b.leading_zeros() + (b as u16).trailing_zeros());
        note(a.cmp(&b) as u32 ^ (a as i8).cmp(&(b as i8)) as u32);
        note(
            u32::from((a as u8).saturating_add(b as u8))
                + u32::from((a as u16).saturating_sub(b as u16)),
        );
        note((a as u16).checked_mul(b as u16).map_or(!0, u32::from));
        note(
            a.swap_bytes() ^ u32::from((b as u8).reverse_bits()) ^ (a as i16).unsigned_abs() as u32,
        );
    }
}
