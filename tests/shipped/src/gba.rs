//! Plays the ROM that `bytecell build` writes with its buttons, and reads its board from RAM.

use anyhow::{Context, Result, bail, ensure};
use bytecell::{Cartridge, Entry, Options};
use bytecell_pack::GbaRom;
use bytecell_pipeline::Project;
use bytecell_players::GBA;

use crate::mgba::{Button, Mgba};
use crate::records::Walk;

/// A minute.
const PATIENCE: usize = 3600;

fn address(name: &str) -> u32 {
    GBA.symbol(name).expect("the player has it").address
}

/// What the player says of its last step.
#[derive(Clone, Copy, Debug)]
pub struct Status {
    steps: u16,
    /// The entry last started.
    pub entry: u16,
    /// A level shows.
    pub is_level: bool,
    /// Nothing will happen until a button is pressed.
    pub is_at_rest: bool,
}

/// A game in mGBA.
pub struct Gba<'a> {
    /// The emulator.
    pub machine: Mgba,
    project: &'a Project,
    rom: &'a GbaRom,
    cartridge: Vec<u8>,
}

impl<'a> Gba<'a> {
    /// Runs to the title page.
    pub fn start(project: &'a Project, rom: &'a GbaRom, sram: Option<&[u8]>) -> Result<Self> {
        let mut gba = Self {
            machine: Mgba::new(&rom.bytes, sram)?,
            project,
            rom,
            cartridge: project.compiled.cartridge(),
        };
        gba.wait(|status| status.steps > 1)?;
        Ok(gba)
    }

    /// As the last step left it.
    pub fn status(&self) -> Status {
        let (words, _) = self.machine.ram(address("STATUS")).as_chunks();
        let [steps, entry, is_level, is_at_rest] =
            [0, 1, 2, 3].map(|at| u16::from_le_bytes(words[at]));
        Status {
            steps,
            entry,
            is_level: is_level != 0,
            is_at_rest: is_at_rest != 0,
        }
    }

    /// Runs with no button down until something is so, and gives the frames that took.
    pub fn wait(&mut self, is_done: impl Fn(Status) -> bool) -> Result<usize> {
        for frames in 1..PATIENCE {
            self.machine.frame(None);
            if is_done(self.status()) {
                return Ok(frames);
            }
        }
        bail!("it is still at {:?} after a minute", self.status())
    }

    /// Holds a button for a frame. It gives the frames from the one that reads it until the shell
    /// has played and drawn what follows, which the next frame then shows.
    pub fn press(&mut self, button: Button) -> Result<usize> {
        let before = self.status();
        self.machine.frame(Some(button));
        let has_stepped = |status: Status| status.steps != before.steps;
        let frames = match has_stepped(self.status()) {
            true => 1,
            false => 1 + self.wait(has_stepped)?,
        };
        // A key that is down keeps the shell from resting, unless it has changed the page.
        let after = self.status();
        ensure!(
            !before.is_level || !after.is_level || !after.is_at_rest,
            "the press was not seen"
        );
        Ok(frames)
    }

    /// Presses a button, and waits until all that follows is on the screen.
    pub fn tap(&mut self, button: Button) -> Result<usize> {
        let frames = self.press(button)?;
        self.wait(|status| status.is_at_rest)?;
        self.machine.frame(None);
        Ok(frames)
    }

    /// Turns pages until a level shows.
    pub fn pass_pages(&mut self) -> Result<()> {
        for _ in 0..PATIENCE {
            if self.status().is_level {
                return Ok(());
            }
            self.tap(Button::A)?;
        }
        bail!("no level comes")
    }

    /// From the title page, enters the code of a level, which counts from 0.
    pub fn go_to(&mut self, level: usize) -> Result<()> {
        let mut buttons = vec![Button::Down, Button::Down, Button::A];
        for letter in self.rom.codes()[level] {
            let after = usize::from(letter - b'A');
            let (button, times) = match after {
                ..13 => (Button::Down, after),
                _ => (Button::Up, 26 - after),
            };
            buttons.extend(std::iter::repeat_n(button, times).chain([Button::A]));
        }
        for button in buttons {
            self.press(button)?;
            self.machine.frame(None);
        }
        self.wait(|status| status.is_at_rest)?;
        self.pass_pages()
    }

    /// The hash of the board, as a trace has it.
    pub fn board(&self) -> Result<String> {
        let cartridge = Cartridge::trusted(&self.cartridge);
        let Some(Entry::Level { width, height }) = cartridge.entry(self.status().entry) else {
            bail!("no level has started");
        };
        let (layout, cells) = (
            cartridge.layout(),
            self.machine.ram(address("__memory_start")),
        );
        let column = usize::from(layout.right() / u16::from(layout.down()));
        let name = |number| String::from_utf8_lossy(cartridge.name(number));
        let mut objects: Vec<_> = (0..).map(name).zip(cartridge.objects()).collect();
        objects.sort_by(|one, other| one.0.cmp(&other.0));
        let mut text = format!("{width} {height}\n");
        for (y, x) in (1..=height).flat_map(|y| (1..=width).map(move |x| (y, x))) {
            let cell = (usize::from(x) * column + usize::from(y)) * usize::from(layout.cell_size());
            let there = objects.iter().filter(|(_, it)| {
                cells[cell + 1 + usize::from(it.field.plane)] & it.field.mask == it.value
            });
            text += &Vec::from_iter(there.map(|(name, _)| &name[..])).join(" ");
            text.push(if x == width { '\n' } else { '\t' });
        }
        Ok(bytecell_replay::hash(&text))
    }

    /// Whether buttons can repeat a walk: they choose neither the seed nor the moment of a tick.
    pub fn can_repeat(project: &Project, walk: &Walk) -> bool {
        !walk.draws()
            && !walk.inputs.contains('T')
            && project.game.prelude.realtime_interval.is_none()
    }

    /// Plays a walk up to any win, and compares every board with the official engine's. It gives
    /// the frames of each press.
    pub fn walk(&mut self, walk: &Walk) -> Result<Vec<usize>> {
        let level = self
            .project
            .levels()
            .position(|(_, entry)| entry == walk.entry());
        self.go_to(level.context("the entry is no level")?)?;
        let (options, boards) = (Cartridge::trusted(&self.cartridge).options(), walk.boards());
        let (mut frames, mut letters) = (Vec::new(), walk.inputs.chars());
        // A level that wins itself has gone by now.
        if boards.len() == 1 {
            return Ok(frames);
        }
        for (step, &expected) in boards.iter().enumerate() {
            let is_last = step + 1 == boards.len();
            if let Some(letter) = (step != 0).then(|| letters.next()).flatten() {
                if letter == 'A' && options.contains(Options::NO_ACTION) {
                    break;
                }
                if options.contains(Options::THROTTLE_MOVEMENT) {
                    (0..30).for_each(|_| self.machine.frame(None));
                }
                frames.push(self.press(button(letter))?);
                // A winning board stays only for a moment.
                for _ in 0..PATIENCE {
                    let status = self.status();
                    if status.is_level && status.is_at_rest || is_last && self.board()? == expected
                    {
                        break;
                    } else if status.is_level {
                        self.machine.frame(None);
                    } else {
                        self.machine.frame(None);
                        self.press(Button::A)?;
                    }
                }
            }
            let board = self.board()?;
            ensure!(
                board == expected,
                "step {step}: expected {expected}, got {board}"
            );
        }
        Ok(frames)
    }
}

/// The button for an input's letter.
pub fn button(letter: char) -> Button {
    match letter {
        'U' => Button::Up,
        'D' => Button::Down,
        'L' => Button::Left,
        'R' => Button::Right,
        'Z' => Button::B,
        'X' => Button::L,
        _ => Button::A,
    }
}
