//! Hex on the PicoSystem.
#![no_std]
#![no_main]

use bytecell::handheld::{Hardware, Speaker};
use bytecell::shell::Setup;
use bytecell::{Lent, Look};
use bytecell_hex::{LAYOUT, LEVEL_KEY, Table, Thinker, words};
use bytecell_hex_machines::layers::{Canvas, Layers};
use bytecell_hex_machines::made;
use embedded_graphics_core::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics_core::{prelude::*, primitives::Rectangle};

const WORDS: &str = words!("\nA plays   B takes back\nY level   X menu");
const PALETTE: &[[u8; 3]] = made!("picosystem-palette").as_chunks().0;

/// With no looks, the handheld layer still gives each cue a sound.
type Console<D, B> = Hardware<'static, D, B, (), &'static [Look]>;

struct Screen;

impl<D: DrawTarget<Color = Rgb565>, B: Speaker> Canvas<Console<D, B>> for Screen {
    const WIDTH: u8 = 18;
    const CORNER: (u8, u8) = (3, 36);
    const LAYERS: &[u8] = made!("picosystem-layers");

    /// The display cannot be read, so it is sent each run of opaque pixels.
    fn blit(console: &mut Console<D, B>, pixels: &[u8], height: u8, left: u16, top: u8) {
        for (x, column) in (left.into()..).zip(pixels.chunks(height.into())) {
            let mut y = top.into();
            for run in column.split(|&pixel| pixel == 0) {
                let colours = run.iter().map(|&index| {
                    let [red, green, blue] = PALETTE[usize::from(index)];
                    Rgb888::new(red, green, blue).into()
                });
                if !run.is_empty() {
                    let area = Rectangle::new(Point::new(x, y), Size::new(1, run.len() as u32));
                    // The PicoSystem's bus cannot fail.
                    let _ = console.display().fill_contiguous(&area, colours);
                }
                y += run.len() as i32 + 1;
            }
        }
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut THINKER: Thinker = Thinker::new();
    play(THINKER);
    bytecell_picosystem::halt()
}

fn play(thinker: &mut Thinker) -> Option<()> {
    let mut console = bytecell_picosystem::start_with_y(LEVEL_KEY)?;
    let mut setup = Setup::new();
    setup.view.background = PALETTE[0];
    let hardware: Console<_, _> = Hardware::new(console.parts, &[], &setup);
    let storage = Lent::new(console.memory, &LAYOUT).ok()?;
    let mut table = Table::new(hardware, Layers(Screen), WORDS, storage);
    loop {
        let elapsed = table.parts().0.begin_frame(&mut console.timer);
        let _ = table.step(thinker, elapsed);
        console
            .lights
            .after_frame(table.parts().0.end_frame(elapsed).is_err());
    }
}
