//! A scene as the shell's display.

use super::{Faces, Plot, Scene, Tile};
use crate::Cue;
use crate::shell::{Audio, Controls, Display, Ink, Pair, Progress, Saves, Stroke};

/// How a game's cells look as cubes.
///
/// ```
/// use bytecell::iso::{Cubes, Faces};
/// use bytecell::shell::Pair;
/// # const CRATE: u8 = 1;
///
/// struct Looks;
///
/// impl Cubes for Looks {
///     const PALETTE: &'static [u32] = &[0x000000, 0x48b048, 0x684418, 0xf4e060];
///
///     fn cubes(&self, _at: Pair, cell: &[u8]) -> [Faces; 2] {
///         let upstairs = if cell[0] == CRATE { Faces::new(3, 2) } else { Faces::NONE };
///         [Faces::new(1, 2), upstairs]
///     }
/// }
/// ```
pub trait Cubes {
    /// Up to 16 colours, as `0xRRGGBB`. The first is the background.
    const PALETTE: &'static [u32];

    /// The ground of a cell, and what stands on it.
    fn cubes(&self, at: Pair, cell: &[u8]) -> [Faces; 2];
}

/// A way to show tiles on a machine.
pub trait Screen<M> {
    /// Blanks the screen for a level that would like `wanted` tiles, and returns
    /// how many there are.
    fn begin(&mut self, machine: &mut M, wanted: Pair, palette: &'static [u32]) -> Pair;

    /// Draws a tile.
    fn draw(&mut self, machine: &mut M, tile: Tile);

    /// Takes the place of [`Display::caption`] while tiles show.
    fn caption(&mut self, machine: &mut M, name: &[u8], code: &[u8])
    where
        M: Display,
    {
        machine.caption(name, code);
    }

    /// Takes the place of [`Display::present`] while tiles show.
    fn present(&mut self, machine: &mut M)
    where
        M: Display,
    {
        machine.present();
    }
}

/// A machine for the shell that shows its levels as cubes. Pages, controls,
/// sound and saves remain those of the machine inside.
#[derive(Debug)]
pub struct Isometric<M, S, C> {
    /// The machine inside.
    pub machine: M,
    screen: S,
    cubes: C,
    shows_tiles: bool,
    scene: Scene,
}

impl<M, S, C> Isometric<M, S, C> {
    /// Joins a machine, its way to show tiles, and a game's cubes.
    pub const fn new(machine: M, screen: S, cubes: C) -> Self {
        Self {
            machine,
            screen,
            cubes,
            shows_tiles: false,
            scene: Scene::new(),
        }
    }
}

impl<M: Display, S: Screen<M>, C: Cubes> Display for Isometric<M, S, C> {
    fn page_size(&self) -> Pair {
        self.machine.page_size()
    }

    fn begin_page(&mut self) {
        self.shows_tiles = false;
        self.machine.begin_page();
    }

    fn title_picture(&mut self) -> u8 {
        self.machine.title_picture()
    }

    fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        self.machine.write(row, text, ink);
    }

    fn level_name(&self, level: u16) -> Option<&'static [u8]> {
        self.machine.level_name(level)
    }

    fn begin_level(&mut self, wanted: Pair) -> Pair {
        self.shows_tiles = true;
        let tiles = Plot::room(Pair {
            x: wanted.x.min(Scene::MAX_SIDE),
            y: wanted.y.min(Scene::MAX_SIDE),
        });
        let room = self.screen.begin(&mut self.machine, tiles, C::PALETTE);
        self.scene.begin(wanted, room)
    }

    fn caption(&mut self, name: &[u8], code: &[u8]) {
        self.screen.caption(&mut self.machine, name, code);
    }

    fn draw(&mut self, at: Pair, cell: &[u8]) {
        self.scene.set(at, self.cubes.cubes(at, cell));
    }

    fn present(&mut self) {
        if !self.shows_tiles {
            return self.machine.present();
        }
        self.scene
            .redraw(|tile| self.screen.draw(&mut self.machine, tile));
        self.screen.present(&mut self.machine);
    }
}

impl<M: Controls, S, C> Controls for Isometric<M, S, C> {
    fn poll(&mut self) -> Option<Stroke> {
        self.machine.poll()
    }
}

impl<M: Audio, S, C> Audio for Isometric<M, S, C> {
    fn play(&mut self, cue: Cue) {
        self.machine.play(cue);
    }

    fn toggle_music(&mut self) {
        self.machine.toggle_music();
    }
}

impl<M: Saves, S, C> Saves for Isometric<M, S, C> {
    fn load(&mut self) -> Progress {
        self.machine.load()
    }

    fn fetch_level(&mut self, level: u16) {
        self.machine.fetch_level(level);
    }

    fn checkpoint(&mut self, level: u16) -> Option<impl Iterator<Item = u8>> {
        self.machine.checkpoint(level)
    }

    fn save(&mut self, progress: Progress, checkpoint: Option<impl Iterator<Item = u8>>) {
        self.machine.save(progress, checkpoint);
    }

    fn is_due(&mut self, elapsed: u16) -> bool {
        self.machine.is_due(elapsed)
    }
}
