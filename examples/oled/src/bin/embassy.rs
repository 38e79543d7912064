//! The game as a task of Embassy, on QEMU's mps2-an386. It sleeps whenever the shell allows.
//!
//! The host loads a script at `__job_start`: `Key` numbers, ending with zero. A second task
//! gives the next one each time that the game falls asleep.
#![no_std]
#![no_main]

use bytecell::handheld::{Handheld, Inputs, Parts};
use bytecell::shell::{Key, Setup, Stroke};
use bytecell::{Engine, Game};
use bytecell_oled::{CARTRIDGE, RAM_BYTES};
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_semihosting::debug;
use defmt_semihosting as _;
use embassy_executor::Spawner;
use embassy_sync::{blocking_mutex::raw::CriticalSectionRawMutex, signal::Signal};
use embedded_graphics::framebuffer::Framebuffer;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::pixelcolor::raw::{LittleEndian, RawU1};
use embedded_hal::delay::DelayNs;

type Event = Signal<CriticalSectionRawMutex, ()>;
type Display = Framebuffer<BinaryColor, RawU1, LittleEndian, 128, 64, 1024>;

/// 16 ms at the board's 25 MHz.
const CYCLES_A_FRAME: u32 = 400_000;
const UNDO_BYTES: usize = 1024;

static INPUTS: Inputs = Inputs::new();
static FRAME: Event = Event::new();
static STROKE: Event = Event::new();
static ASLEEP: Event = Event::new();

unsafe extern "C" {
    static __job_start: u8;
}

#[cortex_m_rt::exception]
fn SysTick() {
    FRAME.signal(());
}

/// The task awaits each frame itself, so that others run meanwhile.
struct NoDelay;

impl DelayNs for NoDelay {
    fn delay_ns(&mut self, _: u32) {}
}

#[embassy_executor::task]
async fn keys() {
    for address in &raw const __job_start as usize.. {
        ASLEEP.wait().await;
        // SAFETY: the script lies in RAM, and QEMU ends at its first zero.
        let key = Key(unsafe { (address as *const u8).read_volatile() });
        if key == Key(0) {
            debug::exit(debug::EXIT_SUCCESS);
        }
        for is_down in [true, false] {
            INPUTS.push(Stroke { key, is_down });
        }
        STROKE.signal(());
    }
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let mut ticks = defmt::unwrap!(cortex_m::Peripherals::take()).SYST;
    ticks.set_clock_source(SystClkSource::Core);
    ticks.set_reload(CYCLES_A_FRAME - 1);
    ticks.enable_interrupt();
    ticks.enable_counter();
    spawner.must_spawn(keys());

    let mut memory = [0; RAM_BYTES + UNDO_BYTES];
    let mut game = defmt::unwrap!(Game::new(Engine::new(CARTRIDGE), &mut memory));
    let parts = Parts {
        display: Display::new(),
        inputs: &INPUTS,
        speaker: (),
        saves: (),
    };
    let mut handheld = Handheld::new(parts, CARTRIDGE, Setup::of(CARTRIDGE));
    loop {
        defmt::assert!(handheld.frame(&mut game, &mut NoDelay).is_ok());
        if handheld.may_sleep() {
            defmt::info!("asleep in level {}", handheld.progress().level + 1);
            ASLEEP.signal(());
            STROKE.wait().await;
        } else {
            FRAME.wait().await;
        }
    }
}
