//! Pimoroni's PicoSystem as the parts of a Bytecell handheld.
//!
//! The pins, the reset pulse and the panel's settings are those of Pimoroni's SDK.
#![no_std]

mod flash;
mod map;
mod panel;
mod piezo;

pub use flash::{Flash, cartridge_saves, saves};
pub use map::cartridge;

use bytecell::handheld::{Buttons, Inputs, Parts, Speaker};
use bytecell::shell::Key;
use core::cell::Cell;
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::exception;
use critical_section::Mutex;
use embedded_graphics_core::{draw_target::DrawTarget, pixelcolor::Rgb565};
use embedded_hal::digital::OutputPin;
use embedded_hal::pwm::SetDutyCycle;
use piezo::Piezo;
use rp2040_hal::fugit::RateExtU32;
use rp2040_hal::gpio::{
    DynPinId, FunctionSioInput, FunctionSioOutput, FunctionSpi, Pin, Pins, PullDown, PullUp,
    bank0::Gpio14,
};
use rp2040_hal::{Clock, Sio, Spi, Timer, Watchdog, clocks, pac, pwm};

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

const CRYSTAL_HZ: u32 = 12_000_000;
const BACKLIGHT_PERCENT: u8 = 60;
const SAMPLE_MILLISECONDS: u8 = 2;
/// The shell's texts, naming this machine's buttons.
pub const WORDS: &str = "Start\nContinue\nLevel\nEnter code\nNo such code\nby\nA to go on\n\
    The end. Thank you for playing!\nThat move needs more memory than there is, so it was taken back.\n\
    A act   B undo\nY restart   X menu\nHere, Y: volume";

type Pad = Buttons<Pin<DynPinId, FunctionSioInput, PullUp>, 8>;

static INPUTS: Inputs = Inputs::new();
/// On its way from `start` to the interrupt.
static PAD: Mutex<Cell<Option<Pad>>> = Mutex::new(Cell::new(None));

#[exception]
fn SysTick() {
    static mut OWN: Option<Pad> = None;
    match OWN {
        Some(pad) => {
            let Ok(()) = pad.sample(SAMPLE_MILLISECONDS, &INPUTS);
        }
        None => *OWN = critical_section::with(|section| PAD.borrow(section).take()),
    }
}

/// The machine, set going.
pub struct Console<D, B> {
    /// For `Handheld::new`. Put [`saves`] in them to keep progress.
    pub parts: Parts<'static, D, B, ()>,
    /// For `Handheld::frame`.
    pub timer: Timer,
    /// To be told of each frame.
    pub lights: Lights,
    /// All the RAM that is left, for `Game::new`.
    pub memory: &'static mut [u8],
}

/// The backlight and the red LED.
pub struct Lights {
    back: pwm::Channel<pwm::Slice<pwm::Pwm6, pwm::FreeRunning>, pwm::A>,
    red: Pin<Gpio14, FunctionSioOutput, PullDown>,
}

impl Lights {
    /// Shows whether a frame failed. The backlight comes on only now, so that the panel's first
    /// noise is never seen.
    pub fn after_frame(&mut self, has_failed: bool) {
        let Ok(()) = self.red.set_state(has_failed.into());
        let Ok(()) = self.back.set_duty_cycle_percent(BACKLIGHT_PERCENT);
    }
}

/// Starts the clocks, the buttons and the display. It gives `None` if they fail or were started before.
pub fn start() -> Option<Console<impl DrawTarget<Color = Rgb565>, impl Speaker>> {
    start_with_y(Key::RESTART)
}

/// As [`start`], with another meaning for the Y button.
pub fn start_with_y(y: Key) -> Option<Console<impl DrawTarget<Color = Rgb565>, impl Speaker>> {
    let (mut chip, mut core) = (pac::Peripherals::take()?, pac::CorePeripherals::take()?);
    let resets = &mut chip.RESETS;
    let watchdog = &mut Watchdog::new(chip.WATCHDOG);
    let clocks = clocks::init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        resets,
        watchdog,
    )
    .ok()?;
    let system_hz = clocks.system_clock.freq().to_Hz();
    let mut timer = Timer::new(chip.TIMER, resets, &clocks);
    let pins = Pins::new(
        chip.IO_BANK0,
        chip.PADS_BANK0,
        Sio::new(chip.SIO).gpio_bank0,
        resets,
    );

    // Lit until the game is under way, so a fault leaves it on.
    let mut red_light = pins.gpio14.into_push_pull_output();
    let Ok(()) = red_light.set_high();

    let pad = Buttons::new([
        (pins.gpio23.into_pull_up_input().into_dyn_pin(), Key::UP),
        (pins.gpio20.into_pull_up_input().into_dyn_pin(), Key::DOWN),
        (pins.gpio22.into_pull_up_input().into_dyn_pin(), Key::LEFT),
        (pins.gpio21.into_pull_up_input().into_dyn_pin(), Key::RIGHT),
        (pins.gpio18.into_pull_up_input().into_dyn_pin(), Key::ACTION),
        (pins.gpio19.into_pull_up_input().into_dyn_pin(), Key::UNDO),
        (pins.gpio16.into_pull_up_input().into_dyn_pin(), y),
        (pins.gpio17.into_pull_up_input().into_dyn_pin(), Key::MENU),
    ]);
    critical_section::with(|section| PAD.borrow(section).set(Some(pad)));
    core.SYST.set_clock_source(SystClkSource::Core);
    core.SYST
        .set_reload(system_hz / 1000 * u32::from(SAMPLE_MILLISECONDS) - 1);
    core.SYST.clear_current();
    core.SYST.enable_interrupt();
    core.SYST.enable_counter();

    let slices = pwm::Slices::new(chip.PWM, resets);
    let (mut backlight, mut piezo) = (slices.pwm6, slices.pwm5);
    backlight.channel_a.output_to(pins.gpio12);
    backlight.enable();
    piezo.channel_b.output_to(pins.gpio11);
    let speaker = Piezo::new(piezo, system_hz);

    let lines = (
        pins.gpio7.into_function::<FunctionSpi>(),
        pins.gpio6.into_function::<FunctionSpi>(),
    );
    let bus = Spi::<_, _, _, 8>::new(chip.SPI0, lines);
    let bus = bus.init(
        resets,
        clocks.peripheral_clock.freq(),
        62_500.kHz(),
        embedded_hal::spi::MODE_0,
    );
    let select = pins.gpio5.into_push_pull_output();
    let (command, reset) = (
        pins.gpio9.into_push_pull_output(),
        pins.gpio4.into_push_pull_output(),
    );
    let buffer = cortex_m::singleton!(: [u8; 512] = [0; _])?;
    let display = panel::start(bus, select, command, reset, buffer, &mut timer)?;

    Some(Console {
        parts: Parts {
            display,
            inputs: &INPUTS,
            speaker,
            saves: (),
        },
        timer,
        lights: Lights {
            back: backlight.channel_a,
            red: red_light,
        },
        // SAFETY: the peripherals can be taken only once, so this is reached only once.
        memory: unsafe { map::game_memory() },
    })
}

/// Stops for good.
pub fn halt() -> ! {
    loop {
        cortex_m::asm::wfi();
    }
}

/// Only the HAL and the display's driver can get here.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    halt()
}
