//! mGBA without a window, through its libretro core.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{c_char, c_void};
use std::path::PathBuf;
use std::{env, fs, ptr, slice};

use anyhow::{Context, Result, ensure};
use libloading::Library;

/// The pixels across and down.
pub const SCREEN: [usize; 2] = [240, 160];
const SET_PIXEL_FORMAT: u32 = 10;
const SET_MEMORY_MAPS: u32 = 0x1_0024;
const SAVE_RAM: u32 = 0;
const SRAM_BYTES: usize = 32 * 1024;

/// By libretro's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Button {
    B = 0,
    Start = 3,
    Up,
    Down,
    Left,
    Right,
    A,
    L = 10,
    R,
}

#[repr(C)]
struct GameInfo {
    path: *const c_char,
    data: *const u8,
    size: usize,
    meta: *const c_char,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Descriptor {
    flags: u64,
    bytes: *const u8,
    offset: usize,
    start: usize,
    select: usize,
    disconnect: usize,
    length: usize,
    space: *const c_char,
}

#[repr(C)]
struct MemoryMap {
    descriptors: *const Descriptor,
    count: u32,
}

/// What the core's callbacks, which carry no context, read and write during one call.
#[derive(Default)]
struct Wires {
    button: Option<Button>,
    pixels: Vec<u16>,
    samples: Vec<i16>,
    memories: Vec<Descriptor>,
}

thread_local! {
    static WIRES: RefCell<Wires> = RefCell::default();
}

unsafe extern "C" fn environment(command: u32, data: *const c_void) -> bool {
    if command == SET_MEMORY_MAPS {
        // SAFETY: libretro gives this command a map.
        let memories = unsafe {
            let map = &*data.cast::<MemoryMap>();
            slice::from_raw_parts(map.descriptors, map.count as usize)
        };
        WIRES.with_borrow_mut(|wires| wires.memories = memories.into());
    }
    matches!(command, SET_MEMORY_MAPS | SET_PIXEL_FORMAT)
}

unsafe extern "C" fn video(pixels: *const u16, width: u32, height: u32, pitch: usize) {
    // SAFETY: the core's picture has that many rows of RGB565, `pitch` bytes apart.
    let row = |y| unsafe { slice::from_raw_parts(pixels.byte_add(y * pitch), width as usize) };
    if !pixels.is_null() {
        let rows: Vec<_> = (0..height as usize).map(row).collect();
        WIRES.with_borrow_mut(|wires| wires.pixels = rows.concat());
    }
}

unsafe extern "C" fn audio(samples: *const i16, pairs: usize) -> usize {
    // SAFETY: the core gives that many samples for each side.
    let samples = unsafe { slice::from_raw_parts(samples, 2 * pairs) };
    WIRES.with_borrow_mut(|wires| wires.samples.extend(samples.iter().step_by(2)));
    pairs
}

extern "C" fn poll() {}

extern "C" fn input(port: u32, device: u32, _index: u32, id: u32) -> i16 {
    let is_down = WIRES.with_borrow(|wires| wires.button.is_some_and(|it| it as u32 == id));
    i16::from(is_down && port == 0 && device == 1)
}

fn find_core() -> Option<PathBuf> {
    env::var_os("MGBA_LIBRETRO").map(PathBuf::from).or_else(|| {
        let folders = fs::read_dir("/usr/lib").ok()?.flatten();
        let mut cores = folders.map(|it| it.path().join("libretro/mgba_libretro.so"));
        cores.find(|core| core.exists())
    })
}

/// A machine that has been switched on.
pub struct Mgba {
    core: Library,
    wires: Wires,
    /// The core is all statics, so each machine loads a copy of its own.
    _folder: tempfile::TempDir,
}

impl Mgba {
    /// With what the save memory holds, or else a new one.
    pub fn new(rom: &[u8], sram: Option<&[u8]>) -> Result<Self> {
        let core =
            find_core().context("mGBA is missing: run scripts/setup, or set MGBA_LIBRETRO")?;
        let folder = tempfile::tempdir()?;
        let copy = folder.path().join("core.so");
        fs::copy(core, &copy)?;
        let game = GameInfo {
            path: ptr::null(),
            data: rom.as_ptr(),
            size: rom.len(),
            meta: ptr::null(),
        };
        // SAFETY: these are libretro's functions, with their types and in their order.
        let core = unsafe {
            let core = Library::new(copy)?;
            for (name, callback) in [
                ("retro_set_environment", environment as *const c_void),
                ("retro_set_video_refresh", video as _),
                ("retro_set_audio_sample_batch", audio as _),
                ("retro_set_input_poll", poll as _),
                ("retro_set_input_state", input as _),
            ] {
                core.get::<unsafe extern "C" fn(*const c_void)>(name.as_bytes())?(callback);
            }
            core.get::<unsafe extern "C" fn()>(b"retro_init")?();
            let load = core.get::<unsafe extern "C" fn(&GameInfo) -> bool>(b"retro_load_game")?;
            ensure!(load(&game), "mGBA does not take the ROM");
            core
        };
        let mut machine = Self {
            core,
            wires: WIRES.take(),
            _folder: folder,
        };
        if let Some(sram) = sram {
            machine.sram().copy_from_slice(sram);
        }
        Ok(machine)
    }

    fn call(&self, name: &str) {
        // SAFETY: each name used here is of a function of libretro's that takes and gives nothing.
        unsafe {
            self.core
                .get::<unsafe extern "C" fn()>(name.as_bytes())
                .expect(name)()
        };
    }

    /// Runs until the screen has been drawn once more.
    pub fn frame(&mut self, button: Option<Button>) {
        self.wires.button = button;
        WIRES.set(std::mem::take(&mut self.wires));
        self.call("retro_run");
        self.wires = WIRES.take();
    }

    /// The five bits of red, green and blue of each pixel, row by row.
    pub fn picture(&self) -> Vec<[u8; 3]> {
        let parts = |pixel: &u16| [11, 6, 0].map(|shift| (pixel >> shift & 31) as u8);
        self.wires.pixels.iter().map(parts).collect()
    }

    /// What the left speaker has played since the last call.
    pub fn take_sound(&mut self) -> Vec<i16> {
        std::mem::take(&mut self.wires.samples)
    }

    /// The RAM from an address to its end.
    pub fn ram(&self, address: u32) -> &[u8] {
        let holds =
            |it: &&Descriptor| (it.start..it.start + it.length).contains(&(address as usize));
        let memory = self.wires.memories.iter().find(holds).expect("it is RAM");
        // SAFETY: the core keeps this memory while it has a game, and changes it only in `frame`.
        let bytes = unsafe { slice::from_raw_parts(memory.bytes, memory.length) };
        &bytes[address as usize - memory.start..]
    }

    /// The save memory.
    pub fn sram(&mut self) -> &mut [u8] {
        // SAFETY: as for `ram`; the core has room for the largest kind of save memory.
        unsafe {
            let find = self
                .core
                .get::<unsafe extern "C" fn(u32) -> *mut u8>(b"retro_get_memory_data");
            slice::from_raw_parts_mut(find.expect("it is libretro's")(SAVE_RAM), SRAM_BYTES)
        }
    }
}

impl Drop for Mgba {
    fn drop(&mut self) {
        self.call("retro_unload_game");
        self.call("retro_deinit");
    }
}
