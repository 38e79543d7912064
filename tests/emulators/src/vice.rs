//! VICE's `x64sc` with Open ROMs, through its binary monitor.

use crate::process::{PATIENCE, Process};
use crate::{Emulator, Screen, joystick_bits};
use anyhow::{Context, Result, ensure};
use bytecell_convert::{Picture, c64::PALETTE};
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

const ADVICE: &str = "install VICE and Open ROMs (Debian: vice, open-roms), or run scripts/test";

const READ_MEMORY: u8 = 0x01;
const WRITE_MEMORY: u8 = 0x02;
const SET_CHECKPOINT: u8 = 0x12;
const STOPPED: u8 = 0x62;
const GET_DISPLAY: u8 = 0x84;
const GET_PALETTE: u8 = 0x91;
const SET_JOYSTICK: u8 = 0xa2;
const RESUME: u8 = 0xaa;
const QUIT: u8 = 0xbb;

/// How a C64 comes by its program.
#[derive(Clone, Copy)]
pub enum Boot<'a> {
    /// A PRG is put in memory and RUN.
    Program(&'a [u8]),
    /// The same, on an NTSC machine.
    NtscProgram(&'a [u8]),
    /// The same on PAL, with the joystick in port 1.
    FirstPortProgram(&'a [u8]),
    /// `LOAD"*",drive,1` is typed, and nothing else.
    #[allow(missing_docs)]
    Disk { image: &'a [u8], drive: u8 },
    /// A `.crt` is in the port.
    Cartridge(&'a [u8]),
}

/// A write to the SID.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct SidWrite {
    pub cycle: u64,
    pub register: u8,
    pub value: u8,
}

/// A running C64.
pub struct Vice {
    process: Process,
    monitor: TcpStream,
    palette: Vec<[u8; 3]>,
    /// The joystick's, counting from 0.
    port: u8,
}

impl Vice {
    /// Runs a program up to its first visit to `frame_address`. Open ROMs are
    /// taken from the folder that `OPEN_ROMS` names, or else from Debian's.
    pub fn start(boot: Boot<'_>, frame_address: u16) -> Result<Self> {
        Self::start_with(boot, &[], frame_address)
    }

    /// The same, with further options for VICE.
    pub fn start_with(boot: Boot<'_>, options: &[&str], frame_address: u16) -> Result<Self> {
        /// A port is free only until VICE takes it, so starts take turns.
        static STARTING: Mutex<()> = Mutex::new(());

        let roms =
            std::env::var_os("OPEN_ROMS").map_or("/usr/share/open-roms/C64".into(), PathBuf::from);
        let mut process = Process::new()?;
        let port = u8::from(!matches!(boot, Boot::FirstPortProgram(_)));
        let mut command = Command::new("x64sc");
        command.args(["-console", "-default", "-warp", "+autostart-delay-random"]);
        command.args([
            "-sounddev",
            "dump",
            "-soundarg",
            "sid.txt",
            &format!("-controlport{}device", port + 1),
            "37",
        ]);
        for rom in ["kernal", "basic", "chargen"] {
            ensure!(
                roms.join(rom).is_file(),
                "{} has no {rom}; {ADVICE}",
                roms.display()
            );
            command.arg(format!("-{rom}")).arg(roms.join(rom));
        }
        command.args(options);
        match boot {
            Boot::Cartridge(image) => {
                process.write("game.crt", image)?;
                command.args(["-cartcrt", "game.crt"]);
            }
            Boot::Program(program)
            | Boot::NtscProgram(program)
            | Boot::FirstPortProgram(program) => {
                process.write("game.prg", program)?;
                command.args(matches!(boot, Boot::NtscProgram(_)).then_some("-ntsc"));
                command.args(["-autostartprgmode", "1", "-autostart", "game.prg"]);
            }
            Boot::Disk { image, drive } => {
                process.write("game.d64", image)?;
                let options = format!(
                    "-iecdevice{drive} -device{drive} 1 +drive{drive}truedrive -{drive} game.d64"
                );
                command
                    .args(options.split(' '))
                    .args(["-keybuf", &format!("load\"*\",{drive},1\\n")]);
            }
        }
        let turn = STARTING.lock();
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        command.args([
            "-binarymonitor",
            "-binarymonitoraddress",
            &format!("ip4://{address}"),
        ]);
        process.start(&mut command, ADVICE)?;
        let monitor = process.connect(|| TcpStream::connect(address))?;
        drop(turn);
        monitor.set_read_timeout(Some(PATIENCE))?;
        monitor.set_nodelay(true)?;

        let mut vice = Self {
            process,
            monitor,
            palette: Vec::new(),
            port,
        };
        vice.stop_at(frame_address)?;
        vice.joystick("")?;
        vice.frame()?;
        let palette = vice.ask(GET_PALETTE, &[1])?;
        vice.palette = palette[2..]
            .chunks(4)
            .map(|entry| [entry[1], entry[2], entry[3]])
            .collect();
        Ok(vice)
    }

    /// Makes a frame end at this address too.
    pub fn stop_at(&mut self, address: u16) -> Result<()> {
        let [low, high] = address.to_le_bytes();
        self.ask(SET_CHECKPOINT, &[low, high, low, high, 1, 1, 4, 0])
            .map(drop)
    }

    /// The disk as it now is.
    pub fn disk(&self) -> Result<Vec<u8>> {
        Ok(std::fs::read(self.process.path("game.d64"))?)
    }

    /// Runs to the end of a frame, and gives the address at which it ended.
    pub fn run_to_stop(&mut self) -> Result<u16> {
        self.ask(RESUME, &[])?;
        let stop = self.receive(|kind, _| kind == STOPPED)?;
        Ok(u16::from_le_bytes([stop[0], stop[1]]))
    }

    /// Reads memory as the CPU sees it.
    pub fn peek(&mut self, address: u16, length: u16) -> Result<Vec<u8>> {
        Ok(self
            .ask(READ_MEMORY, &memory_request(address, length))?
            .split_off(2))
    }

    /// Writes memory as the CPU sees it.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) -> Result<()> {
        self.ask(
            WRITE_MEMORY,
            &[&memory_request(address, bytes.len() as u16), bytes].concat(),
        )
        .map(drop)
    }

    /// Quits, and returns the disk or the cartridge as it then is.
    pub fn eject(mut self) -> Result<Vec<u8>> {
        self.send(QUIT, &[])?;
        self.process.wait()?;
        let read = |name| std::fs::read(self.process.path(name));
        Ok(read("game.crt").or_else(|_| read("game.d64"))?)
    }

    /// Quits, and returns all that was written to the SID.
    pub fn quit(mut self) -> Result<Vec<SidWrite>> {
        self.send(QUIT, &[])?;
        self.process.wait()?;
        let mut cycle = 0;
        let write = |line: &str| {
            let mut numbers = line
                .split_whitespace()
                .map(|number| number.parse::<u64>().ok());
            cycle += numbers.next()??;
            Some(SidWrite {
                cycle,
                register: numbers.next()?? as u8,
                value: numbers.next()?? as u8,
            })
        };
        let log = std::fs::read_to_string(self.process.path("sid.txt"))?;
        log.lines()
            .map(write)
            .collect::<Option<_>>()
            .context("VICE's log of the SID is unreadable")
    }

    fn send(&mut self, command: u8, body: &[u8]) -> Result<()> {
        let header = [
            &[2, 2][..],
            &(body.len() as u32).to_le_bytes(),
            &[0; 4],
            &[command],
        ]
        .concat();
        Ok(self.monitor.write_all(&[&header, body].concat())?)
    }

    /// Reads up to the first message that `is_wanted` by its kind and by whether it is a reply.
    fn receive(&mut self, is_wanted: impl Fn(u8, bool) -> bool) -> Result<Vec<u8>> {
        loop {
            let mut header = [0; 12];
            self.monitor
                .read_exact(&mut header)
                .context("VICE does not answer")?;
            let [_, _, a, b, c, d, kind, error, request, ..] = header;
            let mut body = vec![0; u32::from_le_bytes([a, b, c, d]) as usize];
            self.monitor.read_exact(&mut body)?;
            ensure!(error == 0, "VICE answered with the error {error:#04x}");
            if is_wanted(kind, request == 0) {
                return Ok(body);
            }
        }
    }

    fn ask(&mut self, command: u8, body: &[u8]) -> Result<Vec<u8>> {
        self.send(command, body)?;
        self.receive(|_, is_reply| is_reply)
    }
}

fn memory_request(address: u16, length: u16) -> Vec<u8> {
    [
        &[0][..],
        &address.to_le_bytes(),
        &(address + (length - 1)).to_le_bytes(),
        &[0; 3],
    ]
    .concat()
}

impl Emulator for Vice {
    fn frame(&mut self) -> Result<()> {
        self.run_to_stop().map(drop)
    }

    fn joystick(&mut self, held: &str) -> Result<()> {
        self.ask(SET_JOYSTICK, &[self.port, 0, joystick_bits(held) ^ 0x1f, 0])
            .map(drop)
    }

    fn tinted(&self, picture: &Picture) -> Screen {
        Screen::from_fn(|x, y| {
            let number = PALETTE
                .iter()
                .position(|&rgb| Some(rgb) == picture.at(x, y));
            self.palette[number.expect("a shot of the C64 has only its colours")]
        })
    }

    fn screen(&mut self) -> Result<Screen> {
        let display = self.ask(GET_DISPLAY, &[1, 0])?;
        let word = |at: usize| usize::from(u16::from_le_bytes([display[at], display[at + 1]]));
        // On PAL the buffer has no row for the first raster line.
        let is_pal = word(6) > 300;
        let (width, left, top) = (word(4), word(8), word(10) - usize::from(is_pal));
        let pixels = &display[4 + word(0) + 4..];
        Ok(Screen::from_fn(|x, y| {
            self.palette[usize::from(pixels[(top + y) * width + left + x])]
        }))
    }
}
