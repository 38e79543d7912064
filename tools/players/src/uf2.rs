//! The file that an RP2040's boot ROM takes.

const RP2040_FAMILY: u32 = 0xe48b_ff56;
const PAGE: usize = 256;

/// A UF2 file for an RP2040: each page of flash, from the address `start`, as a block of 512 bytes.
pub fn uf2(start: u32, flash: &[u8]) -> Vec<u8> {
    const MAGIC: [u32; 3] = [0x0a32_4655, 0x9e5d_5157, 0x0ab1_6f30];
    const HAS_FAMILY: u32 = 0x2000;
    let (size, count) = (PAGE as u32, flash.len().div_ceil(PAGE) as u32);
    let block = |(number, page): (u32, &[u8])| {
        let header = [
            MAGIC[0],
            MAGIC[1],
            HAS_FAMILY,
            start + number * size,
            size,
            number,
            count,
            RP2040_FAMILY,
        ];
        let mut block = [header.map(u32::to_le_bytes).as_flattened(), page].concat();
        block.resize(508, 0);
        block.extend(MAGIC[2].to_le_bytes());
        block
    };
    (0..).zip(flash.chunks(PAGE)).flat_map(block).collect()
}
