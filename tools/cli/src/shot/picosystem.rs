//! Pictures of the PicoSystem's screen, drawn by the code that runs on it.

use std::convert::Infallible;

use bytecell::handheld::{Handheld, Inputs, Keeper, Parts};
use bytecell::shell::{Key, Progress, Saves, Setup, Stage, Stroke};
use bytecell::{Cartridge, Engine, Game, Input};
use bytecell_convert::Picture;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::{DrawTarget, OriginDimensions, Pixel, RgbColor, Size};
use embedded_hal::delay::DelayNs;

const SIDE: usize = 240;
const UNDO_BYTES: usize = 8 * 1024;
const FRAME_MILLISECONDS: u8 = 20;
/// How long `again` may run after each input.
const FRAMES_AN_INPUT: usize = 250;

struct Canvas(Vec<Rgb565>);

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new_equal(SIDE as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, color) in pixels {
            if let (Ok(x @ ..SIDE), Ok(y @ ..SIDE)) = (usize::try_from(at.x), usize::try_from(at.y))
            {
                self.0[y * SIDE + x] = color;
            }
        }
        Ok(())
    }
}

/// A save that has the title page go on with a level.
struct SavedAt(u16);

impl Saves for SavedAt {
    fn load(&mut self) -> Progress {
        Progress {
            level: self.0,
            reached: self.0,
        }
    }
}

impl Keeper for SavedAt {
    type Error = Infallible;

    fn take_error(&mut self) -> Option<Infallible> {
        None
    }
}

/// Lets a frame's time pass without waiting for it.
struct Clock<'a>(&'a Inputs);

impl DelayNs for Clock<'_> {
    fn delay_ns(&mut self, _: u32) {
        self.0.pass(FRAME_MILLISECONDS);
    }
}

/// A level, counted from 0, after some inputs. A level that is won stays in view.
pub fn shot(cartridge: &[u8], level: u16, moves: &[Input]) -> Option<Picture> {
    let cartridge = Cartridge::trusted(cartridge);
    let mut memory = vec![0; cartridge.layout().bytes() as usize + UNDO_BYTES];
    let mut game = Game::new(Engine::new(cartridge), &mut memory).ok()?;
    let mut setup = Setup::of(cartridge);
    setup.codes = cartridge.codes();
    let inputs = Inputs::new();
    let parts = Parts {
        display: Canvas(vec![Rgb565::BLACK; SIDE * SIDE]),
        inputs: &inputs,
        speaker: (),
        saves: SavedAt(level),
    };
    let mut handheld = Handheld::new(parts, cartridge, setup);
    let (mut moves, mut pixels, mut wait) = (moves.iter(), Vec::new(), 0);
    loop {
        handheld.frame(&mut game, &mut Clock(&inputs)).ok()?;
        let key = match handheld.stage() {
            stage if stage == Stage::Ending || handheld.progress().level != level => break,
            Stage::Level if wait != 0 => {
                pixels.clone_from(&handheld.display().0);
                wait -= 1;
                continue;
            }
            Stage::Level => {
                pixels.clone_from(&handheld.display().0);
                let Some(&input) = moves.next() else { break };
                wait = FRAMES_AN_INPUT;
                bytecell_convert::key_for(input)
            }
            _ => Key::ACTION,
        };
        for is_down in [true, false] {
            inputs.push(Stroke { key, is_down });
        }
    }
    let pixel = |x, y| {
        let color = Rgb888::from(*pixels.get(y * SIDE + x)?);
        Some([color.r(), color.g(), color.b()])
    };
    (!pixels.is_empty()).then(|| Picture::from_fn(SIDE, SIDE, pixel))
}
