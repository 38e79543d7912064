//! The ST7789 and its panel of 240 by 240 pixels.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiBus;
use embedded_hal_bus::spi::ExclusiveDevice;
use mipidsi::interface::{Interface, SpiInterface};
use mipidsi::models::ST7789;
use mipidsi::options::ColorInversion;
use mipidsi::{Builder, Display};

/// Gate, common and gamma voltages for this panel: each command with its parameters.
#[rustfmt::skip]
const VOLTAGES: [(u8, &[u8]); 6] = [
    (0xb7, &[0x14]),
    (0xbb, &[0x25]),
    (0xc3, &[0x12]),
    (0xd0, &[0xa4, 0xa1]),
    (0xe0, &[0xd0, 0x04, 0x0d, 0x11, 0x13, 0x2b, 0x3f, 0x54, 0x4c, 0x18, 0x0d, 0x0b, 0x1f, 0x23]),
    (0xe1, &[0xd0, 0x04, 0x0c, 0x11, 0x13, 0x2c, 0x3f, 0x44, 0x51, 0x2f, 0x1f, 0x1f, 0x20, 0x23]),
];

pub fn start<'a, R: OutputPin, B: SpiBus, S: OutputPin, C: OutputPin, D: DelayNs>(
    bus: B,
    select: S,
    command: C,
    mut reset: R,
    buffer: &'a mut [u8],
    delay: &mut D,
) -> Option<Display<impl Interface<Word = u8> + use<'a, R, B, S, C, D>, ST7789, R>> {
    reset.set_low().ok()?;
    delay.delay_ms(100);
    let interface = SpiInterface::new(
        ExclusiveDevice::new_no_delay(bus, select).ok()?,
        command,
        buffer,
    );
    let builder = Builder::new(ST7789, interface)
        .display_size(240, 240)
        .reset_pin(reset);
    let mut display = builder
        .invert_colors(ColorInversion::Inverted)
        .init(delay)
        .ok()?;
    for (command, parameters) in VOLTAGES {
        // SAFETY: the driver keeps no state that these commands change.
        unsafe { display.dcs() }
            .send_command(command, parameters)
            .ok()?;
    }
    Some(display)
}
