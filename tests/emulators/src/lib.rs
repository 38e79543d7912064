//! Plays C64 and MEGA65 programs in VICE and Xemu, a frame at a time.
//!
//! Each emulator is started for one program, as an unprivileged user, and is
//! driven through its monitor.
#![cfg(unix)]

mod mega65;
mod process;
mod screen;
mod vice;
mod xemu;

use anyhow::{Context, Result, bail, ensure};
use bytecell::Input;
use bytecell_compiler::{Tuning, compile_tuned};
use bytecell_convert::{Picture, Skin};
use bytecell_pack::{Commodore, Medium, Release};
pub use mega65::Mega65;
pub use screen::Screen;
use std::path::Path;
pub use vice::{Boot, SidWrite, Vice};
pub use xemu::Xemu;

/// The symbol at which an emulator stops in each frame, as the beam leaves the picture.
pub const FRAME_SYMBOL: &str = "commodore_interrupt";

/// Builds the game in a file, with a skin if one is named.
pub fn build(machine: Commodore, game: &Path, skin: Option<&Path>) -> Result<Release> {
    build_on(machine, Medium::Program, game, skin)
}

/// The same, on some medium.
pub fn build_on(
    machine: Commodore,
    medium: Medium,
    game: &Path,
    skin: Option<&Path>,
) -> Result<Release> {
    build_tuned(machine, medium, game, skin, Tuning::default())
}

/// The same, with some of the compiler's choices forced.
pub fn build_tuned(
    machine: Commodore,
    medium: Medium,
    game: &Path,
    skin: Option<&Path>,
    tuning: Tuning,
) -> Result<Release> {
    let reading = bytecell_puzzlescript::read(&std::fs::read(game)?);
    let game = reading.game.context("the game has errors")?;
    let read = |path: &Path| {
        let fetch = |name: &str| {
            std::fs::read(path.with_file_name("").join(name)).map_err(|error| error.to_string())
        };
        anyhow::Ok(Skin::read(&std::fs::read(path)?, &fetch, &game)?)
    };
    let skin = skin.map(read).transpose()?.unwrap_or_default();
    Ok(bytecell_pack::build_on(
        machine,
        medium,
        &game,
        &compile_tuned(&game, tuning)?,
        &skin,
        "Untitled",
    )?)
}

/// Where a game's emulator stops in each frame.
pub fn frame_address(build: &Release) -> Result<u16> {
    let symbol = build.player.symbol(FRAME_SYMBOL);
    Ok(symbol.context("the player has no interrupt")?.address as u16)
}

/// Starts a game in its machine's emulator, and waits for the title page.
pub fn start(machine: Commodore, build: &Release) -> Result<Box<dyn Emulator>> {
    let frame = frame_address(build)?;
    let mut emulator: Box<dyn Emulator> = match machine {
        Commodore::C64 if build.medium == Medium::EasyFlash => {
            Box::new(Vice::start(Boot::Cartridge(&build.file), frame)?)
        }
        Commodore::C64 => Box::new(Vice::start(Boot::Program(&build.program), frame)?),
        Commodore::Mega65 => Box::new(Xemu::start(&build.program, frame)?),
    };
    emulator.wait_for("Enter code")?;
    Ok(emulator)
}

/// A machine that stands still between frames.
pub trait Emulator {
    /// Runs one frame.
    fn frame(&mut self) -> Result<()>;

    /// Holds the switches of joystick 2 that are named by letters of `UDLRA`.
    fn joystick(&mut self, held: &str) -> Result<()>;

    /// What the last frame showed.
    fn screen(&mut self) -> Result<Screen>;

    /// A picture of `Release::shot` in the colours that this emulator gives it.
    fn tinted(&self, picture: &Picture) -> Screen {
        Screen::from_fn(|x, y| picture.at(x, y).unwrap_or_default())
    }

    /// Runs several frames.
    fn frames(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.frame())
    }

    /// Taps some switches together, and waits for a simple move to end.
    fn chord(&mut self, held: &str) -> Result<()> {
        self.joystick(held)?;
        self.frames(2)?;
        self.joystick("")?;
        self.frames(8)
    }

    /// Taps one switch after another.
    fn tap(&mut self, moves: &str) -> Result<()> {
        moves
            .chars()
            .try_for_each(|letter| self.chord(&letter.to_string()))
    }

    /// Runs until some text is on the screen, for at most a minute of the machine's time.
    fn wait_for(&mut self, text: &str) -> Result<Screen> {
        for _ in 0..300 {
            self.frames(10)?;
            let screen = self.screen()?;
            if screen.text().contains(text) {
                return Ok(screen);
            }
        }
        bail!(
            "`{text}` never showed; the screen has:\n{}",
            self.screen()?.text()
        )
    }

    /// Runs until the screen is, pixel for pixel, what the host makes of a level
    /// after some moves. Levels count from 0.
    fn wait_for_shot(&mut self, build: &Release, level: u16, moves: &str) -> Result<Screen> {
        let inputs: Vec<_> = moves.bytes().filter_map(Input::from_letter).collect();
        let wanted = self.tinted(&build.shot(level, &inputs).context("no such level")?);
        let mut screen = self.screen()?;
        for _ in 0..100 {
            if screen == wanted {
                break;
            }
            self.frames(3)?;
            screen = self.screen()?;
        }
        let difference = screen.difference(&wanted);
        ensure!(
            difference.is_none(),
            "level {level} after `{moves}` is wrong in the box {difference:?}; the screen has:\n{}",
            screen.text().trim()
        );
        Ok(screen)
    }

    /// From the title page, spells a level's code with the joystick.
    fn enter_code(&mut self, code: &str) -> Result<()> {
        self.tap("DDA")?;
        for letter in code.bytes().map(|letter| usize::from(letter - b'A')) {
            let turns = if letter <= 13 {
                "D".repeat(letter)
            } else {
                "U".repeat(26 - letter)
            };
            self.tap(&(turns + "A"))?;
        }
        Ok(())
    }

    /// Presses fire on the title page and on each message, until a level shows.
    fn reach_level(&mut self) -> Result<Screen> {
        // A page stays while a slow level starts, and fire pressed again would act in that level.
        const PATIENCE: usize = 50;
        let mut turned = None;
        for round in 0..400 {
            self.frames(10)?;
            let screen = self.screen()?;
            let text = screen.text();
            let is_turning =
                matches!(&turned, Some((page, at)) if *page == screen && round < at + PATIENCE);
            if screen.caption().starts_with("Level") {
                return Ok(screen);
            } else if !is_turning && (text.contains("Enter code") || text.contains("Press fire")) {
                self.tap("A")?;
                turned = Some((screen, round));
            }
        }
        bail!(
            "no level showed; the screen has:\n{}",
            self.screen()?.text()
        )
    }
}

fn joystick_bits(held: &str) -> u8 {
    held.chars()
        .filter_map(|letter| "UDLRA".find(letter))
        .fold(0, |bits, bit| bits | 1 << bit)
}
