//! Isometric levels on a draw target.

use super::panel::fitting;
use super::{Error, Hardware, Keeper, Parts, Speaker};
use crate::iso::{Cubes, Isometric, Screen, Tile};
use crate::shell::{Pair, Progress, Setup, Shell, Stage};
use crate::{Game, Look, Rules, Storage};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_hal::delay::DelayNs;

/// The least and the most pixels from one strip to the next.
const STRIP: [u8; 2] = [2, 16];

/// With no looks, the art is only the sounds of a game with rules of its own.
type Plain<'a, D, B, K> = Hardware<'a, D, B, K, &'static [Look]>;

/// A [`Handheld`](super::Handheld) that shows its levels as [cubes](crate::iso),
/// as large as the display allows.
pub struct IsometricHandheld<'a, D: DrawTarget, B, K, C> {
    shell: Shell<'a, Isometric<Plain<'a, D, B, K>, Tiles, C>>,
}

impl<'a, D, B, K, C> IsometricHandheld<'a, D, B, K, C>
where
    D: DrawTarget<Color: From<Rgb888>>,
    B: Speaker,
    K: Keeper,
    C: Cubes,
{
    /// The setup's background gives way to that of the cubes' palette.
    pub fn new(parts: Parts<'a, D, B, K>, cubes: C, mut setup: Setup<'a>) -> Self {
        setup.view.background = rgb(C::PALETTE, 0);
        let hardware = Hardware::new(parts, &[][..], &setup);
        let tiles = Tiles {
            palette: &[],
            strip: 0,
        };
        Self {
            shell: Shell::new(Isometric::new(hardware, tiles, cubes), setup),
        }
    }

    /// Waits until a frame is due, then plays and draws it.
    pub fn frame<S: Storage, R: Rules>(
        &mut self,
        game: &mut Game<S, R>,
        delay: &mut impl DelayNs,
    ) -> Result<(), Error<D::Error, K::Error>> {
        Hardware::frame(&mut self.shell, |it| &mut it.machine, game, delay)
    }

    /// Has the next frame draw everything, as a panel needs that has slept. After an error of
    /// the display that happens by itself.
    pub fn redraw(&mut self) {
        self.shell.machine().machine.is_stale = true;
    }

    /// Whether frames will change nothing until the next stroke, so that the board may sleep.
    /// A checkpoint that was put off to spare the flash waits for them.
    pub fn may_sleep(&mut self) -> bool {
        self.shell.may_sleep() && self.shell.machine().machine.is_idle()
    }

    /// The display, for one that must be flushed after each frame.
    pub fn display(&mut self) -> &mut D {
        &mut self.shell.machine().machine.panel.display
    }

    /// What is showing.
    pub fn stage(&self) -> Stage {
        self.shell.stage()
    }

    /// How far the player has come.
    pub fn progress(&self) -> Progress {
        self.shell.progress()
    }
}

struct Tiles {
    palette: &'static [u32],
    strip: u8,
}

impl Tiles {
    fn tile_size(&self) -> Size {
        Size::new(2, 1) * u32::from(self.strip)
    }
}

fn rgb(palette: &[u32], index: u8) -> [u8; 3] {
    let colour = palette.get(usize::from(index)).copied().unwrap_or(0);
    let [_, parts @ ..] = colour.to_be_bytes();
    parts
}

fn spread(tiles: Pair, tile: Size) -> Size {
    tile.component_mul(Size::new(tiles.x.into(), tiles.y.into()))
}

impl<'a, D: DrawTarget<Color: From<Rgb888>>, B, K> Screen<Plain<'a, D, B, K>> for Tiles {
    fn begin(
        &mut self,
        hardware: &mut Plain<'a, D, B, K>,
        wanted: Pair,
        palette: &'static [u32],
    ) -> Pair {
        let panel = &mut hardware.panel;
        panel.clear();
        let screen = panel.display.bounding_box();
        let most = fitting(screen.size, spread(wanted, Size::new(2, 1)));
        (self.palette, self.strip) = (palette, most.x.min(most.y).clamp(STRIP[0], STRIP[1]));
        let most = fitting(screen.size, self.tile_size());
        let room = Pair {
            x: wanted.x.min(most.x),
            y: wanted.y.min(most.y),
        };
        let spare = screen.size.saturating_sub(spread(room, self.tile_size()));
        panel.corner = screen.top_left + spare / 2;
        room
    }

    fn draw(&mut self, hardware: &mut Plain<'a, D, B, K>, tile: Tile) {
        let [upper, lower] = [tile.upper, tile.lower].map(|index| {
            let [red, green, blue] = rgb(self.palette, index);
            D::Color::from(Rgb888::new(red, green, blue))
        });
        let (panel, strip, size) = (&mut hardware.panel, self.strip, self.tile_size());
        let pixels = (0..strip).flat_map(|row| {
            (0..2 * strip).map(
                move |column| match row < Tile::edge(tile.at, strip, column) {
                    true => upper,
                    false => lower,
                },
            )
        });
        let area = Rectangle::new(panel.corner + spread(tile.at, size), size);
        let outcome = panel.display.fill_contiguous(&area, pixels);
        panel.note(outcome);
    }
}
