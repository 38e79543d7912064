//! What `memory-maps/gba.ld` sets aside, and the game in the ROM.

use crate::canvas::Pixels;
use crate::tiles::Cache;
use bytecell_formats::gba::{Contents, Span};
use bytemuck::Pod;
use core::mem::MaybeUninit;
use core::slice;

unsafe extern "C" {
    static __game_start: u8;
    static __game_end: u8;
    static __memory_start: u8;
    static __memory_end: u8;
}

fn game() -> &'static [u8] {
    let (start, end) = (
        &raw const __game_start as usize,
        &raw const __game_end as usize,
    );
    // SAFETY: all of the ROM's space can be read, and nothing changes it.
    unsafe { slice::from_raw_parts(start as *const u8, end - start) }
}

pub fn contents() -> Option<&'static Contents> {
    bytemuck::try_from_bytes(game().get(..size_of::<Contents>())?).ok()
}

/// A part of the game.
pub fn records<T: Pod>(span: Span) -> &'static [T] {
    bytemuck::try_cast_slice(span.of(game())).unwrap_or_default()
}

/// The large, slow RAM.
pub struct Memory {
    pub canvas: &'static mut Pixels,
    pub tiles: &'static mut Cache,
    pub game: &'static mut [u8],
}

impl Memory {
    /// # Safety
    ///
    /// It may be called only once.
    pub unsafe fn take() -> Self {
        #[unsafe(link_section = ".ewram")]
        static mut SCREEN: MaybeUninit<(Pixels, Cache)> = MaybeUninit::uninit();
        let (start, end) = (
            &raw const __memory_start as usize,
            &raw const __memory_end as usize,
        );
        // SAFETY: start-up has cleared the static, and zeros are a value of both types. The linker
        // places nothing in the game's memory. These are the only borrows.
        unsafe {
            let (canvas, tiles) = &mut *(&raw mut SCREEN).cast::<(Pixels, Cache)>();
            Self {
                canvas,
                tiles,
                game: slice::from_raw_parts_mut(start as *mut u8, end - start),
            }
        }
    }
}
