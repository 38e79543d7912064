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

/// The firmware's own words for the shell.
const WORDS: &str = "Start\nContinue\nLevel\nEnter code\nNo such code\nby\nA to go on\n\
    The end. Thank you for playing!\nThat move needs more memory than there is, so it was taken back.\n\
    A act   B undo\nY restart   X menu\nHere, Y: volume";

/// How the firmware presents a game.
pub fn setup(cartridge: Cartridge<'_>) -> Setup<'_> {
    let mut setup = Setup::of(cartridge);
    (setup.codes, setup.words) = (cartridge.codes(), WORDS.as_bytes());
    setup
}

#[derive(Clone)]
pub struct Canvas {
    pixels: Vec<Rgb565>,
    /// Set by all drawing.
    pub has_news: bool,
}

impl Canvas {
    pub fn new() -> Self {
        Self {
            pixels: vec![Rgb565::BLACK; SIDE * SIDE],
            has_news: false,
        }
    }

    pub fn picture(&self) -> Picture {
        Picture::from_fn(SIDE, SIDE, |x, y| {
            let color = Rgb888::from(self.pixels[y * SIDE + x]);
            Some([color.r(), color.g(), color.b()])
        })
    }
}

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
        self.has_news = true;
        for Pixel(at, color) in pixels {
            if let (Ok(x @ ..SIDE), Ok(y @ ..SIDE)) = (usize::try_from(at.x), usize::try_from(at.y))
            {
                self.pixels[y * SIDE + x] = color;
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

/// Lets a frame's milliseconds pass without waiting for them.
pub struct Clock<'a>(pub &'a Inputs, pub u8);

impl DelayNs for Clock<'_> {
    fn delay_ns(&mut self, _: u32) {
        self.0.pass(std::mem::take(&mut self.1));
    }

    fn delay_ms(&mut self, _: u32) {
        self.delay_ns(0);
    }
}

/// A level, counted from 0, after some inputs. A level that is won stays in view.
pub fn shot(cartridge: &[u8], level: u16, moves: &[Input]) -> Option<Picture> {
    let cartridge = Cartridge::trusted(cartridge);
    let mut memory = vec![0; cartridge.layout().bytes() as usize + UNDO_BYTES];
    let mut game = Game::new(Engine::new(cartridge), &mut memory).ok()?;
    let inputs = Inputs::new();
    let parts = Parts {
        display: Canvas::new(),
        inputs: &inputs,
        speaker: (),
        saves: SavedAt(level),
    };
    let mut handheld = Handheld::new(parts, cartridge, setup(cartridge));
    let (mut moves, mut seen, mut wait) = (moves.iter(), None, 0);
    loop {
        handheld
            .frame(&mut game, &mut Clock(&inputs, FRAME_MILLISECONDS))
            .ok()?;
        let is_level = handheld.stage() == Stage::Level && handheld.progress().level == level;
        if is_level && std::mem::take(&mut handheld.display().has_news) {
            seen = Some(handheld.display().clone());
        }
        let key = match handheld.stage() {
            stage if stage == Stage::Ending || handheld.progress().level != level => break,
            Stage::Level if wait != 0 => {
                wait -= 1;
                continue;
            }
            Stage::Level => {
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
    seen.map(|canvas| canvas.picture())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_are_those_in_the_firmware() {
        let firmware = bytecell_players::PICOSYSTEM.bytes();
        assert!(
            firmware
                .windows(WORDS.len())
                .any(|it| it == WORDS.as_bytes())
        );
    }
}
