//! Far memory, reached by DMA.

unsafe extern "C" {
    // The memory map gives these numbers as addresses.
    safe static __screen_bank: u8;
    safe static __screen: u8;
    safe static __pixel_bank: u8;
    safe static __asset_bank: u8;
    fn mega65_dma(job: *const u8);
}

/// An address anywhere in the machine.
#[derive(Clone, Copy)]
pub struct Far {
    megabyte: u8,
    pub bank: u8,
    pub offset: u16,
}

fn number(symbol: &u8) -> u16 {
    core::ptr::from_ref(symbol).addr() as u16
}

fn in_bank(bank: &u8, offset: u16) -> Far {
    Far {
        megabyte: 0,
        bank: number(bank) as u8,
        offset,
    }
}

fn near(address: *const u8) -> Far {
    Far {
        megabyte: 0,
        bank: 0,
        offset: address.expose_provenance() as u16,
    }
}

pub fn asset(offset: u16) -> Far {
    in_bank(&__asset_bank, offset)
}

pub fn pixel(offset: u16) -> Far {
    in_bank(&__pixel_bank, offset)
}

pub fn screen(offset: u16) -> Far {
    in_bank(&__screen_bank, number(&__screen).wrapping_add(offset))
}

pub const COLOR_RAM: Far = Far {
    megabyte: 0xff,
    bank: 8,
    offset: 0,
};

/// What becomes of the bytes that are zero; each is the DMA option that asks for it.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Zeros {
    Copy = 0x06,
    Skip = 0x07,
}

const COPY: u8 = 0;
const FILL: u8 = 3;

pub fn read(from: Far, to: &mut [u8], zeros: Zeros) {
    run(COPY, from, near(to.as_mut_ptr()), to.len(), 1, zeros);
}

pub fn write(from: &[u8], to: Far) {
    write_spaced(from, to, 1, Zeros::Copy);
}

/// Writes bytes `step` apart.
pub fn write_spaced(from: &[u8], to: Far, step: u8, zeros: Zeros) {
    run(COPY, near(from.as_ptr()), to, from.len(), step, zeros);
}

pub fn copy(from: Far, to: Far, length: usize) {
    run(COPY, from, to, length, 1, Zeros::Skip);
}

pub fn fill(value: u8, to: Far, length: usize) {
    run(
        FILL,
        Far {
            megabyte: 0,
            bank: 0,
            offset: value.into(),
        },
        to,
        length,
        1,
        Zeros::Copy,
    );
}

#[inline(never)]
fn run(command: u8, from: Far, to: Far, length: usize, step: u8, zeros: Zeros) {
    // A length of zero would mean 64 KB.
    if length == 0 {
        return;
    }
    let ([from_low, from_high], [to_low, to_high]) =
        (from.offset.to_le_bytes(), to.offset.to_le_bytes());
    #[rustfmt::skip]
    let job = [
        0x0a, 0x81, to.megabyte, 0x85, step, 0x86, 0, zeros as u8, 0,
        command, length as u8, (length >> 8) as u8,
        from_low, from_high, from.bank, to_low, to_high, to.bank, 0, 0,
    ];
    // SAFETY: the only near memory that a job writes is a slice lent to `read`.
    unsafe { mega65_dma(job.as_ptr()) }
}
