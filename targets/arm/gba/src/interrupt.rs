//! Buttons and sound go on in interrupts, so a long turn loses no press and no beat.

use crate::sound::Sound;
use bytecell::shell::{Key, Stroke};
use bytecell_formats::gba::Contents;
use core::cell::RefCell;
use critical_section::Mutex;
use heapless::Deque;
use voladdress::{Safe, VolAddress};

type Register = VolAddress<u16, Safe, Safe>;

// SAFETY: these are the machine's own addresses, and no Rust value lies at any.
const DISPLAY_STATUS: Register = unsafe { Register::new(0x0400_0004) };
// SAFETY: as above.
const TIMER: VolAddress<u32, (), Safe> = unsafe { VolAddress::new(0x0400_0100) };
// SAFETY: as above.
const BUTTONS_UP: Register = unsafe { Register::new(0x0400_0130) };
// SAFETY: as above.
const ENABLED: Register = unsafe { Register::new(0x0400_0200) };
// SAFETY: as above.
const RAISED: Register = unsafe { Register::new(0x0400_0202) };
// SAFETY: as above.
const MASTER: Register = unsafe { Register::new(0x0400_0208) };
// SAFETY: as above. The BIOS waits for a bit of this one.
const SERVED: Register = unsafe { Register::new(0x0300_7ff8) };

const FRAME: u16 = 1;
const BEAT: u16 = 8;
const INTERRUPT_AFTER_FRAMES: u16 = 8;
/// Running, with an interrupt, at a 64th of the clock: 50 times a second.
const BEAT_TIMER: u32 = 0xc1 << 16 | (0x1_0000 - (1 << 24) / 64 / 50);

/// In the order of their bits: A, B, Select, Start, the pad, R and L.
#[rustfmt::skip]
const KEYS: [Key; 10] = [
    Key::ACTION, Key::UNDO, Key::RESTART, Key::MENU,
    Key::RIGHT, Key::LEFT, Key::UP, Key::DOWN,
    Key::MUSIC, Key::RESTART,
];

struct Shared {
    /// Since the main loop last asked.
    frames: u16,
    buttons_down: u16,
    strokes: Deque<Stroke, 32>,
    sound: Sound,
}

static SHARED: Mutex<RefCell<Shared>> = Mutex::new(RefCell::new(Shared {
    frames: 0,
    buttons_down: 0,
    strokes: Deque::new(),
    sound: Sound::SILENT,
}));

fn with<T>(use_it: impl FnOnce(&mut Shared) -> T) -> T {
    critical_section::with(|section| use_it(&mut SHARED.borrow_ref_mut(section)))
}

pub fn start(contents: &Contents) {
    with(|shared| shared.sound = Sound::start(contents));
    DISPLAY_STATUS.write(INTERRUPT_AFTER_FRAMES);
    TIMER.write(BEAT_TIMER);
    ENABLED.write(FRAME | BEAT);
    MASTER.write(1);
}

/// Sleeps until the screen has been drawn, and gives the frames since the last call.
pub fn wait_for_frame() -> u16 {
    // SAFETY: this is the BIOS's VBlankIntrWait, which changes no more than a call may.
    unsafe { core::arch::asm!("swi 5", clobber_abi("C")) };
    with(|shared| core::mem::take(&mut shared.frames))
}

pub fn next_stroke() -> Option<Stroke> {
    with(|shared| shared.strokes.pop_front())
}

pub fn with_sound(use_it: impl FnOnce(&mut Sound)) {
    with(|shared| use_it(&mut shared.sound));
}

#[unsafe(no_mangle)]
extern "C" fn on_interrupt() {
    let raised = RAISED.read();
    RAISED.write(raised);
    SERVED.write(SERVED.read() | raised);
    with(|shared| {
        if raised & FRAME != 0 {
            shared.frames = shared.frames.saturating_add(1);
            shared.read_buttons();
        }
        if raised & BEAT != 0 {
            shared.sound.beat();
        }
    });
}

impl Shared {
    fn read_buttons(&mut self) {
        let down = !BUTTONS_UP.read();
        for (index, &key) in KEYS.iter().enumerate() {
            let (bit, is_down) = (1 << index, down >> index & 1 != 0);
            // A full queue puts the stroke off, so that no key is left held.
            if (down ^ self.buttons_down) & bit != 0
                && self.strokes.push_back(Stroke { key, is_down }).is_ok()
            {
                self.buttons_down ^= bit;
            }
        }
    }
}

/// Keeps the compiler from moving an access across it. For this processor, `compiler_fence` would
/// call a routine that does not exist.
pub fn fence() {
    // SAFETY: it is no instruction at all.
    unsafe { core::arch::asm!("") };
}

struct MasterSwitch;

critical_section::set_impl!(MasterSwitch);

// SAFETY: there is one processor, and with the master switch off it takes no interrupt.
unsafe impl critical_section::Impl for MasterSwitch {
    unsafe fn acquire() -> u16 {
        let before = MASTER.read();
        MASTER.write(0);
        fence();
        before
    }

    unsafe fn release(before: u16) {
        fence();
        MASTER.write(before);
    }
}
