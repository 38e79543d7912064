//! `bytecell run`

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};

use crate::format::Format;
use crate::interrupt::Cleanup;
use crate::output;
use crate::source::GameFile;
use crate::target::Target;

/// Where Debian's `open-roms` puts its ROMs. Debian's VICE comes without any.
const OPEN_ROMS: &str = "/usr/share/open-roms/C64";
/// A drive that VICE imitates without its ROM.
const DRIVE: [&str; 4] = ["-iecdevice8", "-device8", "1", "+drive8truedrive"];
/// How much of a failed emulator's output is shown.
const LAST_LINES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Emulated {
    /// Commodore 64, in VICE
    C64,
    /// MEGA65, in Xemu
    Mega65,
    /// Game Boy Advance, in mGBA
    Gba,
}

struct Emulator {
    target: Target,
    program: &'static str,
    /// The variable that can name the program instead.
    setting: &'static str,
    /// What comes before the file to start.
    options: &'static [&'static str],
    advice: &'static str,
}

impl Emulated {
    fn emulator(self) -> Emulator {
        match self {
            Self::C64 => Emulator {
                target: Target::C64,
                program: "x64sc",
                setting: "X64SC",
                options: &["-autostartprgmode", "1", "-autostart"],
                advice: "install VICE (Debian: `apt install vice open-roms`; macOS: `brew install vice`)",
            },
            Self::Mega65 => Emulator {
                target: Target::Mega65,
                program: "xmega65",
                setting: "XMEGA65",
                // Xemu comes with Open ROMs, which have no BASIC 65 to read the program's first line.
                options: &["-prgmode", "64", "-prgtest", "SYS8209", "-prg"],
                advice: "install Xemu (https://github.com/lgblgblgb/xemu)",
            },
            Self::Gba => Emulator {
                target: Target::Gba,
                program: "mgba-qt",
                setting: "MGBA",
                options: &[],
                advice: "install mGBA (Debian: `apt install mgba-qt`, which puts it in /usr/games)",
            },
        }
    }
}

/// Build a game and open it in an emulator
#[derive(Args)]
#[command(after_help = "Examples:\n  bytecell run game.txt --target c64\n  \
                  bytecell run game.txt --target c64 -- -ntsc\n  \
                  bytecell run game.txt --target mega65 --emulator /opt/xemu/xmega65")]
pub struct Run {
    #[command(flatten)]
    game: GameFile,
    /// The machine
    #[arg(long)]
    target: Emulated,
    /// Art and sound [default: GAME.skin.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    skin: Option<PathBuf>,
    /// The kind of file for the C64 [default: prg]
    #[arg(long)]
    format: Option<Format>,
    /// The emulator [default: $X64SC, $XMEGA65 or $MGBA, or else x64sc, xmega65 or mgba-qt on PATH]
    #[arg(long, value_name = "PROGRAM")]
    emulator: Option<PathBuf>,
    /// Further options for the emulator
    #[arg(last = true)]
    options: Vec<OsString>,
}

impl Run {
    pub fn run(self) -> Result<()> {
        let mut emulator = self.target.emulator();
        let mut loaded = self.game.open_with_warnings()?;
        emulator.target.dress(&mut loaded, self.skin.as_deref())?;
        let format = emulator.target.format(self.format, None)?;
        match self.format {
            Some(Format::D81) => bail!("only the MEGA65's own ROM starts a disk; run the program"),
            Some(Format::D64) => emulator.options = &["+basicload", "-autostart"],
            Some(Format::Crt | Format::Crt16) => emulator.options = &["-cartcrt"],
            Some(Format::Prg) | None => {}
        }
        let bytes = emulator.target.build_with_warnings(&loaded, format)?.bytes;
        // VICE writes saves into its file, so it never gets one that the author keeps.
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let file = folder
            .path()
            .join("game")
            .with_extension(format.extension());
        let _removal = Cleanup::new(move || drop(folder));
        output::write_file(&file, &bytes)?;

        let setting = std::env::var_os(emulator.setting).filter(|it| !it.is_empty());
        let program = self.emulator.clone().or(setting.map(PathBuf::from));
        let program = program.unwrap_or_else(|| emulator.program.into());
        let mut ended = self.start(&emulator, &program, &[], &file)?;
        if self.target == Emulated::C64 && lacks_roms(&ended) && Path::new(OPEN_ROMS).is_dir() {
            output::note("note: VICE has no ROMs of its own, so it gets Open ROMs");
            let roms = ["kernal", "basic", "chargen"]
                .map(|rom| [format!("-{rom}"), format!("{OPEN_ROMS}/{rom}")]);
            // Nor has it a drive's.
            let drive = DRIVE.iter().filter(|_| self.format == Some(Format::D64));
            let mut roms = roms.concat();
            roms.extend(drive.map(|&option| option.to_owned()));
            ended = self.start(&emulator, &program, &roms, &file)?;
        }
        if self.target == Emulated::C64 && lacks_roms(&ended) {
            bail!("VICE has no C64 ROMs; install some (Debian: `apt install open-roms`)");
        }
        if !ended.status.success() {
            let log = log(&ended);
            let last = log
                .lines()
                .skip(log.lines().count().saturating_sub(LAST_LINES));
            last.for_each(output::note);
            bail!("{} ended with {}", program.display(), ended.status);
        }
        Ok(())
    }

    /// Waits until the emulator is closed.
    fn start(
        &self,
        emulator: &Emulator,
        program: &Path,
        roms: &[String],
        file: &Path,
    ) -> Result<Output> {
        let mut command = Command::new(program);
        // VICE takes some options, such as `-console`, only at the front.
        command
            .args(&self.options)
            .args(roms)
            .args(emulator.options)
            .arg(file);
        let (
            name,
            Emulator {
                advice, setting, ..
            },
        ) = (program.display(), emulator);
        match command.stdin(Stdio::null()).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!("cannot find {name}; {advice}, or set {setting} to its path")
            }
            result => result.with_context(|| format!("cannot start {name}")),
        }
    }
}

fn log(ended: &Output) -> String {
    String::from_utf8_lossy(&[&ended.stdout[..], &ended.stderr].concat()).into_owned()
}

/// Only VICE knows all the places where it looks for them.
fn lacks_roms(ended: &Output) -> bool {
    !ended.status.success() && log(ended).contains("load kernal ROM")
}
