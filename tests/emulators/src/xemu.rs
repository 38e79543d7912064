//! Xemu's `xmega65` with its built-in Open ROMs, through its serial monitor.

use crate::process::{PATIENCE, Process};
use crate::{Emulator, Screen, joystick_bits};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::time::Instant;

const ADVICE: &str = "build Xemu's xmega65 and set XMEGA65 to its path (see docs/mega65.md)";

/// Two registers that each hold one key of the matrix down.
const VIRTUAL_KEYS: u32 = 0xffd_3615;
const NO_KEY: u8 = 0x7f;
/// The keys that the key map makes joystick 2's up, down, left, right and fire.
const JOYSTICK_KEYS: [u8; 5] = [4, 7, 5, 2, 6];
const VIC: u32 = 0xffd_3000;

/// A running MEGA65.
pub struct Xemu {
    process: Process,
    monitor: BufReader<UnixStream>,
    frame_address: u16,
}

impl Xemu {
    /// The matrix's number of the return key.
    pub const RETURN: u8 = 0x01;
    /// The matrix's number of the escape key.
    pub const ESCAPE: u8 = 0x47;

    /// Runs a program up to its first visit to `frame_address`.
    pub fn start(program: &[u8], frame_address: u16) -> Result<Self> {
        Self::start_with_disk(program, &[], frame_address)
    }

    /// The same with a `.d81` in the drive, unless that is empty.
    pub fn start_with_disk(program: &[u8], disk: &[u8], frame_address: u16) -> Result<Self> {
        let path = std::env::var_os("XMEGA65").context(ADVICE)?;
        let mut process = Process::new()?;
        process.write("game.prg", program)?;
        process.write("keys.cfg", b"F1 Up\nF3 Left\nF5 Right Ctrl\n")?;
        std::fs::create_dir(process.path("sd"))?;
        // Open ROMs has no BASIC 65 to read the program's first line.
        let options = "-headless -sleepless -virtsd -sdimg sd -uartmon monitor.sock -curskeyjoy -keymap keys.cfg \
                       -screenshot screen.png -prgmode 64 -prgtest SYS8209 -prg game.prg";
        let mut command = Command::new(std::path::absolute(path)?);
        if !disk.is_empty() {
            process.write("game.d81", disk)?;
            command.args(["-8", "game.d81"]);
        }
        process.start(command.args(options.split(' ')), ADVICE)?;
        let socket = process.path("monitor.sock");
        let monitor = process.connect(|| UnixStream::connect(&socket))?;
        monitor.set_read_timeout(Some(PATIENCE))?;

        let mut xemu = Self {
            process,
            monitor: BufReader::new(monitor),
            frame_address,
        };
        xemu.wait_for_text(b"RETURN")?;
        xemu.hold(&[Self::RETURN])?;
        for _ in 0..4 {
            xemu.ask("r")?;
        }
        xemu.hold(&[])?;
        // The address means the program's interrupt only once the vector says so.
        xemu.until(|xemu| Ok(xemu.peek(0xfffe, 2)? == frame_address.to_le_bytes()))?;
        xemu.ask(&format!("b{frame_address:x}"))?;
        xemu.frame()?;
        Ok(xemu)
    }

    /// Lets the machine run freely until the ROM's text screen holds these codes.
    pub fn wait_for_text(&mut self, codes: &[u8]) -> Result<()> {
        self.ask("t0")?;
        self.until(|xemu| {
            let screen = screen_address(&xemu.peek(VIC, 0x80)?);
            Ok(xemu
                .peek(screen, 0x400)?
                .windows(codes.len())
                .any(|it| it == codes))
        })
    }

    fn until(&mut self, holds: impl Fn(&mut Self) -> Result<bool>) -> Result<()> {
        let start = Instant::now();
        while !holds(self)? {
            ensure!(
                start.elapsed() < PATIENCE,
                "the MEGA65 is stuck:\n{}",
                self.ask("r")?
            );
        }
        Ok(())
    }

    /// Holds up to two keys by their numbers in the matrix, and no others.
    pub fn hold(&mut self, keys: &[u8]) -> Result<()> {
        let [first, second] = [0, 1].map(|index| keys.get(index).copied().unwrap_or(NO_KEY));
        self.ask(&format!("s{VIRTUAL_KEYS:x} {first:x} {second:x}"))
            .map(drop)
    }

    /// Taps a key by its number in the matrix.
    pub fn press(&mut self, key: u8) -> Result<()> {
        self.hold(&[key])?;
        self.frames(2)?;
        self.hold(&[])?;
        self.frames(8)
    }

    /// Reads memory at a 28-bit address.
    pub fn peek(&mut self, address: u32, length: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.len() < length {
            let reply = self.ask(&format!("M{:x}", address as usize + bytes.len()))?;
            for digits in reply
                .lines()
                .filter_map(|line| Some(line.strip_prefix(':')?.split_once(':')?.1.trim()))
            {
                bytes.extend(u128::from_str_radix(digits, 16)?.to_be_bytes());
            }
        }
        bytes.truncate(length);
        Ok(bytes)
    }

    /// Quits, and returns the disk as it then is.
    pub fn eject(mut self) -> Result<Vec<u8>> {
        writeln!(self.monitor.get_mut(), "~exit")?;
        self.process.wait()?;
        Ok(std::fs::read(self.process.path("game.d81"))?)
    }

    /// Quits, and returns the picture that Xemu's VIC-IV made of the last frame.
    pub fn quit(mut self) -> Result<Screen> {
        writeln!(self.monitor.get_mut(), "~exit")?;
        self.process.wait()?;
        let file = BufReader::new(std::fs::File::open(self.process.path("screen.png"))?);
        let mut decoder = png::Decoder::new(file);
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info()?;
        let mut bytes = vec![
            0;
            reader
                .output_buffer_size()
                .context("the picture is too large")?
        ];
        let frame = reader.next_frame(&mut bytes)?;
        let (left, top) = (80, 104);
        Ok(Screen::from_fn(|x, y| {
            let at = (top + 2 * y) * frame.line_size + (left + 2 * x) * frame.color_type.samples();
            [bytes[at], bytes[at + 1], bytes[at + 2]]
        }))
    }

    fn ask(&mut self, command: &str) -> Result<String> {
        self.monitor
            .get_mut()
            .write_all(format!("{command}\n").as_bytes())?;
        let mut reply = String::new();
        while reply.lines().last().map(str::trim) != Some(".") {
            ensure!(self.monitor.read_line(&mut reply)? != 0, "Xemu has ended");
        }
        Ok(reply)
    }
}

fn screen_address(registers: &[u8]) -> u32 {
    u32::from_le_bytes([registers[0x60], registers[0x61], registers[0x62], 0])
}

impl Emulator for Xemu {
    fn frame(&mut self) -> Result<()> {
        // Xemu stops after the instruction, which is one byte long.
        let stopped = format!("{:04X} ", self.frame_address + 1);
        self.ask("t0")?;
        self.until(|xemu| {
            Ok(xemu
                .ask("r")?
                .lines()
                .any(|line| line.starts_with(&stopped)))
        })
    }

    fn joystick(&mut self, held: &str) -> Result<()> {
        let is_held = |bit: &usize| joystick_bits(held) >> bit & 1 != 0;
        self.hold(
            &(0..5)
                .filter(is_held)
                .map(|bit| JOYSTICK_KEYS[bit])
                .collect::<Vec<_>>(),
        )
    }

    /// Follows the VIC-IV's registers to the characters and the palette, since
    /// Xemu gives its own picture only on quitting.
    fn screen(&mut self) -> Result<Screen> {
        let registers = self.peek(VIC, 0x400)?;
        let numbers = self.peek(screen_address(&registers), 2000)?;
        let addresses: Vec<usize> = numbers
            .as_chunks()
            .0
            .iter()
            .map(|&it| 64 * usize::from(u16::from_le_bytes(it)))
            .collect();
        let first = addresses[0];
        let pixels = self.peek(first as u32, 64_000)?;
        Ok(Screen::from_fn(|x, y| {
            let at = addresses[y / 8 * 40 + x / 8]
                .wrapping_sub(first)
                .wrapping_add(y % 8 * 8 + x % 8);
            let index = usize::from(pixels.get(at).copied().unwrap_or(0));
            [0x100, 0x200, 0x300].map(|channel| registers[channel + index].rotate_left(4))
        }))
    }
}
