//! The editor in VICE. Its monitor cannot press keys, so they go into the interrupt's queue.

use anyhow::{Context, Result};
use bytecell_emulators::{Boot, Emulator, Vice};
use bytecell_players::C64_EDITOR;

/// The keyboard's matrix, eight keys to a row. `·` is a key that no test presses.
const MATRIX: &str = "⌫·→·⇥··↓·wa·zse⇧·rd·cftx·yg·bhuv·ij·mkon+pl-·······⇱·=····⌃· ·q⎋";
const QUEUE_LENGTH: u8 = 64;
const INTERRUPT_LINE: u32 = 251;
const RASTER: u16 = 0xd011;

pub fn address(name: &str) -> Result<u16> {
    let symbol = C64_EDITOR.symbols().find(|it| it.name.ends_with(name));
    Ok(symbol.context(name.to_owned())?.address as u16)
}

/// Runs until the stages are loaded. A frame then ends when the editor has nothing left to do.
pub fn start(boot: Boot<'_>, options: &[&str]) -> Result<Vice> {
    let mut vice = Vice::start_with(boot, options, address("::wait_for_frame")?)?;
    vice.frames(3)?;
    Ok(vice)
}

pub fn start_disk(image: &[u8], options: &[&str]) -> Result<Vice> {
    start(Boot::Disk { image, drive: 8 }, options)
}

/// Presses a key, with Shift or Ctrl if it needs that, and gives the address of the next stop.
pub fn press(vice: &mut Vice, key: char) -> Result<u16> {
    let keys = match key {
        '←' => vec!['⇧', '→'],
        '↑' => vec!['⇧', '↓'],
        '⇲' => vec!['⇧', '⇱'],
        '↶' => vec!['⌃', 'z'],
        '↷' => vec!['⌃', 'y'],
        key => vec![key],
    };
    let place = |&key| MATRIX.chars().position(|it| it == key).unwrap() as u8;
    let downs = keys.iter().map(place).map(|at| (at / 8, 1 << (at % 8)));
    let ups = downs.clone().map(|(row, _)| (row, 0));
    let entered = address("commodore_entered")?;
    let mut end = vice.peek(entered, 1)?[0];
    for (row, bits) in downs.chain(ups) {
        vice.poke(address("commodore_rows")? + u16::from(end), &[row])?;
        vice.poke(address("commodore_bits")? + u16::from(end), &[bits])?;
        end = (end + 1) % QUEUE_LENGTH;
    }
    vice.poke(entered, &[end])?;
    vice.run_to_stop()
}

/// Types keys, and gives the text on the screen afterwards.
pub fn type_keys(vice: &mut Vice, keys: &str) -> Result<String> {
    keys.chars()
        .try_for_each(|key| press(vice, key).map(drop))?;
    vice.frames(3)?;
    Ok(vice.screen()?.text())
}

/// Times keys by the raster, from the interrupt that reads them.
pub struct Stopwatch {
    vice: Vice,
    lines_in_a_frame: u32,
    /// Where the editor has drawn the cells, and begins to count the runs.
    counting: u16,
}

impl Stopwatch {
    pub fn new(mut vice: Vice, lines_in_a_frame: u32) -> Result<Self> {
        let counting = address("::run_bytes")?;
        vice.stop_at(counting)?;
        Ok(Self {
            vice,
            lines_in_a_frame,
            counting,
        })
    }

    /// The frames until a key's effect is drawn, and until the encoded size is too.
    pub fn time(&mut self, key: char) -> Result<[f64; 2]> {
        // After a late frame the editor does not wait for the next.
        self.vice.frame()?;
        let start = self.interrupts()?.wrapping_add(1);
        let stop = press(&mut self.vice, key)?;
        let drawn = self.frames_since(start)?;
        if stop == self.counting {
            self.vice.frame()?;
        }
        Ok([drawn, self.frames_since(start)?])
    }

    fn interrupts(&mut self) -> Result<u8> {
        Ok(self.vice.peek(address("commodore_frames")?, 1)?[0])
    }

    fn frames_since(&mut self, interrupt: u8) -> Result<f64> {
        let (raster, lines) = (self.vice.peek(RASTER, 2)?, self.lines_in_a_frame);
        let line = u32::from(raster[0] >> 7) << 8 | u32::from(raster[1]);
        let part = f64::from((line + lines - INTERRUPT_LINE) % lines) / f64::from(lines);
        Ok(f64::from(self.interrupts()?.wrapping_sub(interrupt)) + part)
    }
}
