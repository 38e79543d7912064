//! The 6502 code that the build writes for a game's tiles.

use crate::blob::Blob;
use bytecell_formats::Word;
use bytecell_formats::c64::Patch;

pub const AND: u8 = 0x29;
pub const BEQ: u8 = 0xf0;
pub const BNE: u8 = 0xd0;
pub const CMP: u8 = 0xc9;
pub const JMP: u8 = 0x4c;
pub const LDA: u8 = 0xa9;
pub const LDA_ABSOLUTE: u8 = 0xad;
pub const LDA_X: u8 = 0xbd;
pub const RTS: u8 = 0x60;
pub const TAX: u8 = 0xaa;
const ADC: u8 = 0x69;
const ADC_ABSOLUTE: u8 = 0x6d;
const BCC: u8 = 0x90;
const BPL: u8 = 0x10;
const CLC: u8 = 0x18;
const DEY: u8 = 0x88;
const INC_ABSOLUTE: u8 = 0xee;
const LDX: u8 = 0xa2;
const LDX_Y: u8 = 0xbe;
const LDY: u8 = 0xa0;
const STA_ABSOLUTE: u8 = 0x8d;
const STA_INDIRECT_Y: u8 = 0x91;
const STA_Y: u8 = 0x99;
const STA_ZERO_PAGE: u8 = 0x85;

/// The compiler's registers in which `tiles.s` passes its pointers.
const SCREEN_POINTER: u8 = 4;
const COLORS_POINTER: u8 = 6;
const PIXELS_POINTER: u8 = 8;

/// What an address in the art counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// The art's own first byte.
    Art,
    /// A symbol of the memory map.
    Named(&'static str),
    /// The compiler's first register. Such an address is one byte.
    Register,
}

/// The art's records and code, with the places whose addresses are not yet known.
#[derive(Clone, Default)]
pub struct Records {
    pub blob: Blob,
    pub patches: Vec<(usize, Base)>,
}

impl Records {
    pub fn end(&self) -> usize {
        self.blob.bytes.len()
    }

    pub fn emit(&mut self, bytes: &[u8]) {
        self.blob.bytes.extend(bytes);
    }

    /// An instruction with an address.
    pub fn refer(&mut self, opcode: u8, base: Base, offset: usize) {
        self.patches.push((self.end() + 1, base));
        let [low, high, ..] = offset.to_le_bytes();
        self.emit(&[opcode, low, high][..if base == Base::Register { 2 } else { 3 }]);
    }

    /// Marks the words at these offsets into a record as addresses, unless they are zero.
    pub fn addresses(&mut self, record: usize, offsets: impl IntoIterator<Item = usize>) {
        let places = offsets.into_iter().map(|offset| record + offset);
        let set = places.filter(|&at| self.blob.bytes[at..at + 2] != [0, 0]);
        self.patches.extend(set.map(|at| (at, Base::Art)));
    }

    /// The bytes, given the value of each base.
    pub fn placed(&self, value: impl Fn(Base) -> u16) -> Vec<u8> {
        let mut bytes = self.blob.bytes.clone();
        for &(at, base) in &self.patches {
            let word = u16::from_le_bytes([bytes[at], bytes[at + 1]]).wrapping_add(value(base));
            let length = if base == Base::Register { 1 } else { 2 };
            bytes[at..at + length].copy_from_slice(&word.to_le_bytes()[..length]);
        }
        bytes
    }

    /// The list by which the driver does that itself. Only row copiers name symbols.
    pub fn patch_list(&self) -> Vec<Patch> {
        let patch = |&(at, base): &(usize, Base)| Patch {
            at: Word::new(at as u16),
            is_register: (base == Base::Register).into(),
        };
        self.patches
            .iter()
            .map(patch)
            .chain([Patch::default()])
            .collect()
    }
}

/// Where a style's tables are. Each has a byte for every slot.
pub struct Tables {
    /// The characters along a tile's side.
    pub size: usize,
    /// For each block, what goes on the screen, and what into colour RAM if that matters.
    pub blocks: Vec<(usize, Option<usize>)>,
    /// For a bitmap: the low and high bytes of each slot's distance from a word that
    /// holds the address of the pixels, and that word.
    pub pixels: Option<[usize; 3]>,
}

impl Tables {
    fn each_block(&self) -> impl Iterator<Item = (usize, usize, Option<usize>)> {
        let place = |index: usize| index / self.size * 40 + index % self.size;
        let blocks = self.blocks.iter().enumerate();
        blocks.map(move |(index, &(screen, colors))| (place(index), screen, colors))
    }

    /// Copies the slot in X, as `tiles.s` says.
    pub fn copier(&self, code: &mut Records) -> Word {
        let start = code.blob.end();
        for (place, screen, colors) in self.each_block() {
            code.emit(&[LDY, place as u8]);
            for (table, pointer) in [(Some(screen), SCREEN_POINTER), (colors, COLORS_POINTER)] {
                if let Some(table) = table {
                    code.refer(LDA_X, Base::Art, table);
                    code.refer(STA_INDIRECT_Y, Base::Register, pointer.into());
                }
            }
        }
        let mut across = 0;
        if let Some([low, high, first]) = self.pixels {
            code.emit(&[CLC]);
            for (byte, table) in [low, high].into_iter().enumerate() {
                code.refer(LDA_X, Base::Art, table);
                code.refer(ADC_ABSOLUTE, Base::Art, first + byte);
                code.refer(
                    STA_ZERO_PAGE,
                    Base::Register,
                    usize::from(PIXELS_POINTER) + byte,
                );
            }
            across = self.size as u8;
        }
        code.emit(&[LDX, across, RTS]);
        start
    }

    /// Copies a row of cells from the shadow, from the one Y characters along back to
    /// the first, and then aims itself at the next row. Every second instruction names a place.
    pub fn row_copier(&self, code: &mut Records) -> Word {
        let start = code.blob.end();
        code.refer(LDX_Y, Base::Named("__shadow"), 0);
        for (place, screen, colors) in self.each_block() {
            let colors = colors.expect("characters have colours");
            for (table, plane) in [(screen, "__screen"), (colors, "__colors")] {
                code.refer(LDA_X, Base::Art, table);
                code.refer(STA_Y, Base::Named(plane), place);
            }
        }
        code.emit(&vec![DEY; self.size]);
        let back = usize::from(start.get()).wrapping_sub(code.end() + 2);
        let places = (usize::from(start.get()) + 1..code.end() - self.size).step_by(6);
        code.emit(&[BPL, back as u8, CLC]);
        for place in places {
            code.refer(LDA_ABSOLUTE, Base::Art, place);
            code.emit(&[ADC, 40 * self.size as u8]);
            code.refer(STA_ABSOLUTE, Base::Art, place);
            code.emit(&[BCC, 4]);
            code.refer(INC_ABSOLUTE, Base::Art, place + 1);
            code.emit(&[CLC]);
        }
        code.emit(&[RTS]);
        start
    }
}
