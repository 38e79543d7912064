//! An nRF52840 with an SSD1306 on I2C, seven buttons to ground and a piezo.
#![no_std]
#![no_main]

use bytecell::handheld::{Buttons, Buzzer, CartridgeSaves, Inputs, Parts};
use bytecell::shell::Key;
use bytecell_oled::{CARTRIDGE, play};
use core::cell::Cell;
use critical_section::Mutex;
use defmt_rtt as _;
use nrf52840_hal::gpio::{Input, Level, Pin, PullUp, p0, p1};
use nrf52840_hal::pwm::{Channel, Prescaler, Pwm};
use nrf52840_hal::{Timer, Twim, nvmc::Nvmc, pac, time::Hertz, twim};

type Pad = Buttons<Pin<Input<PullUp>>, 7>;

static INPUTS: Inputs = Inputs::new();
static PAD: Mutex<Cell<Option<Pad>>> = Mutex::new(Cell::new(None));

unsafe extern "C" {
    static mut __saves_start: u8;
    static __saves_end: u8;
}

#[cortex_m_rt::exception]
fn SysTick() {
    static mut OWN: Option<Pad> = None;
    match OWN {
        Some(pad) => drop(pad.sample(1, &INPUTS)),
        None => *OWN = critical_section::with(|section| PAD.borrow(section).take()),
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let chip = defmt::unwrap!(pac::Peripherals::take());
    let (p0, p1) = (p0::Parts::new(chip.P0), p1::Parts::new(chip.P1));

    let pad = [
        (p1.p1_01.degrade(), Key::UP),
        (p1.p1_02.degrade(), Key::DOWN),
        (p1.p1_03.degrade(), Key::LEFT),
        (p1.p1_04.degrade(), Key::RIGHT),
        (p1.p1_05.degrade(), Key::ACTION),
        (p1.p1_06.degrade(), Key::UNDO),
        (p1.p1_07.degrade(), Key::RESTART),
    ];
    let pad = Buttons::new(pad.map(|(pin, key)| (pin.into_pullup_input(), key)));
    critical_section::with(|section| PAD.borrow(section).set(Some(pad)));
    let mut ticks = defmt::unwrap!(pac::CorePeripherals::take()).SYST;
    ticks.set_clock_source(cortex_m::peripheral::syst::SystClkSource::Core);
    ticks.set_reload(64_000 - 1); // a millisecond
    ticks.clear_current();
    ticks.enable_interrupt();
    ticks.enable_counter();

    let (scl, sda) = (
        p0.p0_27.into_floating_input().degrade(),
        p0.p0_26.into_floating_input().degrade(),
    );
    let display = Twim::new(chip.TWIM0, twim::Pins { scl, sda }, twim::Frequency::K400);

    let pwm = Pwm::new(chip.PWM0);
    pwm.set_output_pin(
        Channel::C0,
        p1.p1_08.into_push_pull_output(Level::Low).degrade(),
    );
    pwm.set_prescaler(Prescaler::Div16).enable();
    let speaker = Buzzer::new(pwm.split_channels().0, |_, hertz| {
        _ = pwm.set_period(Hertz(hertz.into()))
    });

    let (start, end) = (&raw mut __saves_start, &raw const __saves_end);
    let size = end as usize - start as usize;
    // SAFETY: the memory map sets this flash aside, and this is its only borrow.
    let flash = Nvmc::new(chip.NVMC, unsafe {
        core::slice::from_raw_parts_mut(start, size)
    });
    let saves = CartridgeSaves::take_over(flash, 0..size as u32, CARTRIDGE);
    let saves = saves.inspect_err(|_| defmt::warn!("not saving")).ok();

    play(
        Parts {
            display,
            inputs: &INPUTS,
            speaker,
            saves,
        },
        Timer::new(chip.TIMER0),
    )
}
