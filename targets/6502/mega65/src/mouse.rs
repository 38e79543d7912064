//! A 1351 mouse in port 1, and its pointer of two sprites.

use bytecell_commodore::{Register, VIC, show_io};
use bytecell_formats::mega65::BACKGROUND;

unsafe extern "C" {
    #[link_name = "__paddles"]
    safe static PADDLES: [Register; 2];
    #[link_name = "__cia1"]
    safe static CIA1: [Register; 2];
}

const HIGH_X: usize = 0x10;
const ENABLED: usize = 0x15;
/// Double height, priority, many colours and double width.
const MODES: [usize; 4] = [0x17, 0x1b, 0x1c, 0x1d];
const COLOURS: usize = 0x27;
/// Where the list of the sprites' pictures is, in three bytes.
const LIST: usize = 0x6c;
const WIDE_ENTRIES: u8 = 0x80;

#[repr(align(64))]
struct Block<T>(T);

const fn sprite(rows: [u8; 11]) -> Block<[u8; 63]> {
    let (mut bytes, mut row) = ([0; _], 0);
    while row < rows.len() {
        bytes[3 * row] = rows[row];
        row += 1;
    }
    Block(bytes)
}

/// An arrow, and behind it a larger one as its outline.
static ARROWS: [Block<[u8; 63]>; 2] = [
    sprite([
        0x00, 0x40, 0x60, 0x70, 0x78, 0x7c, 0x7e, 0x78, 0x4c, 0x0c, 0x00,
    ]),
    sprite([
        0xc0, 0xe0, 0xf0, 0xf8, 0xfc, 0xfe, 0xff, 0xff, 0xfe, 0xde, 0x1e,
    ]),
];
static mut PICTURES: Block<[u16; 2]> = Block([0; 2]);

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Wired as a joystick's fire.
    Left,
    /// Wired as a joystick's up.
    Right,
}

/// What the mouse has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motion {
    /// The pointer's pixel, from 0 to 319.
    pub x: u16,
    /// From 0 to 199.
    pub y: u8,
    /// The button that has just gone down.
    pub pressed: Option<Button>,
}

/// The mouse. Its pointer shows once it has moved, in the colours of text and of the page.
#[derive(Debug)]
pub struct Mouse {
    /// Across and down.
    position: [i16; 2],
    counters: [u8; 2],
    buttons: u8,
    has_moved: bool,
    saved_list: [u8; 3],
}

impl Mouse {
    /// In the middle of the screen.
    pub const fn new() -> Self {
        Self {
            position: [160, 100],
            counters: [0; 2],
            buttons: 0,
            has_moved: false,
            saved_list: [0; 3],
        }
    }

    /// Takes the first two sprites. The machine must have been started.
    pub fn start(&mut self) {
        let pictures = &raw mut PICTURES;
        let numbers = ARROWS
            .each_ref()
            .map(|arrow| (core::ptr::from_ref(arrow).expose_provenance() / 64) as u16);
        // SAFETY: only the VIC-IV reads this static.
        unsafe { pictures.cast::<[u16; 2]>().write_volatile(numbers) };
        show_io(true);
        let [low, high] = (pictures.expose_provenance() as u16).to_le_bytes();
        for (index, value) in [low, high, WIDE_ENTRIES].into_iter().enumerate() {
            self.saved_list[index] = VIC[LIST + index].get();
            VIC[LIST + index].set(value);
        }
        MODES.iter().for_each(|&mode| VIC[mode % VIC.len()].set(0));
        VIC[COLOURS].set(BACKGROUND + 1);
        VIC[COLOURS + 1].set(BACKGROUND);
        self.counters = [PADDLES[0].get(), PADDLES[1].get()];
        show_io(false);
    }

    /// Moves the pointer, and says what has happened since the last call. Call it every frame.
    pub fn poll(&mut self) -> Option<Motion> {
        show_io(true);
        let motion = self.follow();
        show_io(false);
        motion
    }

    #[inline(never)]
    fn follow(&mut self) -> Option<Motion> {
        let before = self.position;
        // Each counter is six bits of position above one of noise. The second counts upwards.
        let mut step = |axis: usize| {
            let now = PADDLES[axis].get();
            let step = (now.wrapping_sub(self.counters[axis]) << 1) as i8 / 4;
            if step != 0 {
                self.counters[axis] = now;
            }
            i16::from(step)
        };
        let (x, y) = (
            (before[0] + step(0)).clamp(0, 319),
            (before[1] - step(1)).clamp(0, 199),
        );
        self.position = [x, y];
        // The interrupt leaves no row of keys selected, so this is port 1 alone.
        let buttons = !CIA1[1].get();
        let pressed = match buttons & !core::mem::replace(&mut self.buttons, buttons) {
            new if new & 0x10 != 0 => Some(Button::Left),
            new if new & 0x01 != 0 => Some(Button::Right),
            _ => None,
        };
        // Until then, the buttons may be a joystick's.
        self.has_moved |= self.position != before;
        if !self.has_moved || self.position == before && pressed.is_none() {
            return None;
        }
        for sprite in [0, 2] {
            VIC[sprite].set((x + 24) as u8);
            VIC[sprite + 1].set((y + 50) as u8);
        }
        VIC[HIGH_X].set(if x + 24 > 255 { 3 } else { 0 });
        VIC[ENABLED].set(3);
        Some(Motion {
            x: x as u16,
            y: y as u8,
            pressed,
        })
    }

    /// Hides the pointer, and puts back what a reset would not.
    pub fn stop(&mut self) {
        show_io(true);
        VIC[ENABLED].set(0);
        for (index, &value) in self.saved_list.iter().enumerate() {
            VIC[LIST + index].set(value);
        }
        show_io(false);
    }
}

impl Default for Mouse {
    fn default() -> Self {
        Self::new()
    }
}
