//! The least firmware that plays a cartridge, for measuring flash, RAM and instructions.
//!
//! Its job is a cartridge, an entry and the letters of the moves. For each move it answers with
//! four bytes of SysTick counts and four of events; at the end, with the bytes of stack it used.
#![no_std]
#![no_main]

use bytecell::{Events, Input};
use bytecell_qemu::{Host, exit, job, number};
use cortex_m::peripheral::{SYST, syst::SystClkSource};

const MEMORY_BYTES: usize = 1 << 20;
const COUNTER_MAX: u32 = 0xff_ffff;

unsafe extern "C" {
    static _stack_start: u32;
    static _stack_end: u32;
}

/// Every call to the engine, apart from the harness, so that all that is inlined here counts as its size.
mod engine {
    use bytecell::{Cartridge, Engine, Events, Input, Lent, TooSmall};

    type Game<'a> = bytecell::Game<Lent<'a>, Engine<'a>>;

    /// The cartridge is trusted, as one that a build script embeds is.
    #[inline(never)]
    pub fn open<'a>(cartridge: &'a [u8], memory: &'a mut [u8]) -> Result<Game<'a>, TooSmall> {
        Game::new(Engine::new(Cartridge::trusted(cartridge)), memory)
    }

    #[inline(never)]
    pub fn start(game: &mut Game, entry: u16) -> bool {
        game.start(entry, core::hint::black_box(b"1"), &mut ())
            .is_ok()
    }

    #[inline(never)]
    pub fn press(game: &mut Game, input: Input) -> Events {
        game.press(input, &mut ())
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u8; MEMORY_BYTES] = [0; _];
    exit(measure(MEMORY))
}

fn measure(memory: &mut [u8]) -> Option<()> {
    // SAFETY: nothing else here uses the core's peripherals.
    let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(COUNTER_MAX);
    timer.enable_counter();

    let (mut host, mut job) = (Host::open()?, job());
    let (cartridge, entry) = (job.next()?, number(job.next()?)? as u16);
    // Borrowed where it lies, since a move would leave a second copy on the stack.
    let mut opened = engine::open(cartridge, memory);
    let game = opened.as_mut().ok()?;
    engine::start(game, entry).then_some(())?;
    for &letter in job.next()? {
        let mut input = Input::from_letter(letter)?;
        // Each turn of `again` is answered as a turn of its own.
        for _ in 0..=1000 {
            let before = SYST::get_current();
            let events = engine::press(game, input);
            let ticks = before.wrapping_sub(SYST::get_current()) & COUNTER_MAX;
            host.send(&ticks.to_le_bytes())?;
            host.send(&u32::from(events.bits()).to_le_bytes())?;
            if !events.contains(Events::AGAIN) {
                break;
            }
            input = Input::Tick;
        }
    }
    host.send(&stack_used().to_le_bytes())
}

/// QEMU starts with RAM cleared, and every frame holds a return address, which is not zero.
fn stack_used() -> u32 {
    let (mut word, top) = (&raw const _stack_end, &raw const _stack_start);
    // SAFETY: all from the stack's end to its top is RAM.
    while word < top && unsafe { word.read_volatile() } == 0 {
        word = word.wrapping_add(1);
    }
    top as u32 - word as u32
}
