//! The example game on an SSD1306 display. The binaries wire it to a board.
#![no_std]

use bytecell::handheld::{Handheld, Keeper, Parts, Speaker};
use bytecell::shell::Setup;
use bytecell::{Engine, Game};
use embedded_hal::{delay::DelayNs, i2c::I2c};
use ssd1306::{I2CDisplayInterface, Ssd1306, prelude::*};

include!(concat!(env!("OUT_DIR"), "/game.rs"));

const UNDO_BYTES: usize = 8 * 1024;

/// The game loop. In `parts`, the display is the bus that it is on.
pub fn play(parts: Parts<impl I2c, impl Speaker, impl Keeper>, mut delay: impl DelayNs) -> ! {
    let Parts {
        display: bus,
        inputs,
        speaker,
        saves,
    } = parts;
    let display = Ssd1306::new(
        I2CDisplayInterface::new(bus),
        DisplaySize128x64,
        DisplayRotation::Rotate0,
    );
    let mut display = display.into_buffered_graphics_mode();
    while display.init().is_err() {
        defmt::error!("the display does not answer");
        delay.delay_ms(1000);
    }

    let mut memory = [0; RAM_BYTES + UNDO_BYTES];
    let mut game = defmt::unwrap!(Game::new(Engine::new(CARTRIDGE), &mut memory));
    let mut setup = Setup::of(CARTRIDGE);
    setup.codes = CARTRIDGE.codes();
    let mut handheld = Handheld::new(
        Parts {
            display,
            inputs,
            speaker,
            saves,
        },
        CARTRIDGE,
        setup,
    );
    defmt::info!("playing {}", CARTRIDGE);
    loop {
        let before = handheld.stage();
        if handheld.frame(&mut game, &mut delay).is_err() || handheld.display().flush().is_err() {
            defmt::error!("the display or the flash has failed");
        }
        if handheld.stage() != before {
            defmt::info!("{}, {}", handheld.stage(), handheld.progress());
        }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::asm::udf()
}
