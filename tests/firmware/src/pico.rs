//! A PicoSystem: rp2040js, with its display rebuilt from the bytes on the SPI bus.

use crate::{Picture, checkout, run};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Once;
use tempfile::NamedTempFile;

const FLASH_ADDRESS: usize = 0x1000_0000;
const SIDE: usize = 240;

/// The running machine.
pub struct Pico {
    node: Child,
    answers: BufReader<ChildStdout>,
    _flash: NamedTempFile,
    /// The display's last command, the data since, and the columns and rows that it draws in.
    command: u8,
    data: Vec<u8>,
    window: [[usize; 2]; 2],
    /// What the display shows.
    pub picture: Picture,
    /// How many pixels have been sent to it.
    pub pixels_sent: usize,
    /// Each pitch that the piezo has had, in Hz; zero is silence.
    pub tones: Vec<u32>,
}

impl Pico {
    /// Boots a UF2 file.
    pub fn from_uf2(uf2: &[u8]) -> Self {
        Self::from_flash(&Self::flash_of(uf2))
    }

    /// Checks a UF2 file as the boot ROM would, and gives what that writes.
    pub fn flash_of(uf2: &[u8]) -> Vec<u8> {
        let (blocks, []) = uf2.as_chunks::<512>() else {
            panic!("a block is cut short")
        };
        let mut flash = Vec::new();
        for (number, block) in blocks.iter().enumerate() {
            let words: Vec<_> = block
                .as_chunks()
                .0
                .iter()
                .map(|&word| u32::from_le_bytes(word) as usize)
                .collect();
            assert_eq!(
                (&block[..4], words[1], words[127]),
                (&b"UF2\n"[..], 0x9e5d_5157, 0x0ab1_6f30)
            );
            assert_eq!(
                words[2..8],
                [
                    0x2000,
                    FLASH_ADDRESS + flash.len(),
                    256,
                    number,
                    blocks.len(),
                    0xe48b_ff56
                ]
            );
            flash.extend(&block[32..288]);
        }
        flash
    }

    /// Boots the contents of the flash.
    pub fn from_flash(flash: &[u8]) -> Self {
        static INSTALL: Once = Once::new();
        let rig = checkout("tests/firmware/rp2040");
        INSTALL.call_once(|| {
            if !rig.join("node_modules/rp2040js").is_dir() {
                run(Command::new("npm")
                    .args(["ci", "--ignore-scripts"])
                    .current_dir(&rig));
            }
        });
        let mut file = NamedTempFile::new().expect("a temporary file");
        file.write_all(flash).expect("a temporary file");
        let mut node = Command::new("node");
        node.arg(rig.join("rig.js"))
            .arg(file.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut node = node
            .spawn()
            .expect("Node.js is installed: run scripts/setup");
        let mut pico = Self {
            answers: BufReader::new(node.stdout.take().expect("it is piped")),
            node,
            _flash: file,
            command: 0,
            data: Vec::new(),
            window: [[0; 2]; 2],
            picture: Picture::new(SIDE, SIDE),
            pixels_sent: 0,
            tones: Vec::new(),
        };
        pico.boot();
        pico
    }

    /// Cuts the power and boots again.
    pub fn restart(&mut self) {
        self.ask("restart");
        self.picture = Picture::new(SIDE, SIDE);
        self.boot();
    }

    fn boot(&mut self) {
        self.wait(600);
        self.settle();
    }

    /// Taps buttons, waiting after each until the display rests: `UDLR`, and `ABXY`.
    pub fn press(&mut self, buttons: &str) {
        for button in buttons.chars() {
            let pin = 16 + "YXABDRLU".find(button).expect("a button");
            self.ask(&format!("pin {pin} 0"));
            self.wait(20);
            self.ask(&format!("pin {pin} 1"));
            self.settle();
        }
    }

    /// Runs until nothing has been drawn for a tenth of a second.
    pub fn settle(&mut self) {
        for _ in 0..100 {
            let before = self.pixels_sent;
            self.wait(100);
            if self.pixels_sent == before {
                return;
            }
        }
        panic!("the display never rests");
    }

    /// Whether the backlight is on, and whether the red LED is.
    pub fn lights(&mut self) -> Vec<bool> {
        self.ask("lights")
            .split_whitespace()
            .map(|level| level != "0")
            .collect()
    }

    /// The piezo's longest pulse since the last call, in microseconds.
    pub fn longest_pulse(&mut self) -> u32 {
        self.ask("pulse").trim().parse().expect("a number")
    }

    /// Where in the flash a sector has been erased since the last call.
    pub fn erased(&mut self) -> Vec<usize> {
        let answer = self.ask("erased");
        let sectors = answer.split_whitespace();
        sectors.map(|it| it.parse().expect("a number")).collect()
    }

    /// Lets time pass.
    pub fn wait(&mut self, milliseconds: u32) {
        for event in self.ask(&format!("run {milliseconds}")).split_whitespace() {
            let (kind, digits) = event.split_at(1);
            let byte =
                |at: usize| u8::from_str_radix(&digits[at..at + 2], 16).expect("hexadecimal");
            match kind {
                "t" => self.tones.push(digits.parse().expect("a pitch")),
                "c" => (self.command, self.data) = (byte(0), Vec::new()),
                _ => (0..digits.len())
                    .step_by(2)
                    .for_each(|at| self.receive(byte(at))),
            }
        }
    }

    /// The ST7789's CASET, RASET and RAMWR.
    fn receive(&mut self, byte: u8) {
        self.data.push(byte);
        let word = |at: usize| usize::from(u16::from_be_bytes([self.data[at], self.data[at + 1]]));
        match (self.command, self.data.len()) {
            (0x2a | 0x2b, 4) => self.window[usize::from(self.command - 0x2a)] = [word(0), word(2)],
            (0x2c, length) if length % 2 == 0 => {
                let ([[left, right], [top, bottom]], index) = (self.window, length / 2 - 1);
                let (x, y) = (
                    left + index % (right - left + 1),
                    top + index / (right - left + 1),
                );
                assert!(
                    right < SIDE && bottom < SIDE && y <= bottom,
                    "a pixel is off the panel"
                );
                let part = |shift: usize, most: usize| {
                    ((word(length - 2) >> shift & most) * 255 / most) as u8
                };
                self.picture.pixels[y * SIDE + x] = [part(11, 31), part(5, 63), part(0, 31)];
                self.pixels_sent += 1;
            }
            _ => {}
        }
    }

    fn ask(&mut self, line: &str) -> String {
        writeln!(self.node.stdin.as_ref().expect("it is piped"), "{line}")
            .expect("the emulator runs");
        let mut answer = String::new();
        assert_ne!(
            self.answers.read_line(&mut answer).expect("text"),
            0,
            "the emulator has stopped"
        );
        answer
    }
}

impl Drop for Pico {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.node.wait();
    }
}
