//! The machines that a game can be built for.

use bytecell_pack::{Commodore, GbaRom, Medium, Release};

use crate::format::Format;
use crate::listing::MachineCode;
use crate::project::Project;

/// What a game is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Target {
    C64,
    Mega65,
    Picosystem,
    Gba,
    /// The game alone, for programs that link the engine.
    Cartridge,
    /// The same, with what the library's handheld layer needs.
    Handheld,
}

/// A game built for a target.
#[derive(Debug)]
#[non_exhaustive]
pub struct Product {
    /// The file.
    pub bytes: Vec<u8>,
    /// How full each part of memory is, as lines of text.
    pub usage: String,
    /// What works, but not as well as it could.
    pub warnings: Vec<String>,
    /// For a Commodore, the program and what lies where in it.
    pub release: Option<Release>,
}

/// Why there is no product.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The target has no such kind of file.
    #[error("{}; name the output {}", .0.takes(), .0.extensions())]
    Format(Target),
    /// The game does not fit a Commodore.
    #[error("{error}{}", .notes.iter().map(|it| format!("; {it}")).collect::<String>())]
    Commodore {
        /// What ran out.
        error: bytecell_pack::Error,
        /// What takes the room, and how the game would fit.
        notes: Vec<String>,
    },
    /// The game does not fit a handheld.
    #[error(transparent)]
    Handheld(#[from] bytecell_pack::Usage),
}

impl Target {
    /// The kinds of file that it is built as, the usual one first.
    pub fn formats(self) -> &'static [Format] {
        match self {
            Self::C64 => &[Format::Prg, Format::D64, Format::Crt, Format::PlainCrt],
            Self::Mega65 => &[Format::Prg, Format::D81],
            Self::Picosystem => &[Format::Uf2],
            Self::Gba => &[Format::Gba],
            Self::Cartridge | Self::Handheld => &[Format::Cartridge],
        }
    }

    fn takes(self) -> &'static str {
        match self {
            Self::C64 => "a C64 game is a program, a disk or a cartridge",
            Self::Mega65 => "a MEGA65 game is a program or a disk",
            Self::Picosystem => "the PicoSystem loads only UF2 files",
            Self::Gba => "a Game Boy Advance game is a ROM",
            Self::Cartridge | Self::Handheld => "that extension is another format's",
        }
    }

    fn extensions(self) -> String {
        let dotted = self
            .formats()
            .iter()
            .map(|it| format!(".{}", it.extension()));
        let mut dotted: Vec<_> = dotted.collect();
        dotted.dedup();
        dotted.join(" or ")
    }

    /// The kind of file that an extension asks for. It is empty for a name without one.
    pub fn format(self, extension: &str) -> Result<Format, BuildError> {
        let mut formats = self.formats().iter().copied();
        formats
            .find(|it| it.may_be_named(extension))
            .ok_or(BuildError::Format(self))
    }

    /// The machine, if it is a Commodore.
    pub fn commodore(self) -> Option<Commodore> {
        match self {
            Self::C64 => Some(Commodore::C64),
            Self::Mega65 => Some(Commodore::Mega65),
            _ => None,
        }
    }

    /// Says what takes the room, and tries the formats that have more.
    fn refusal(self, project: &Project, format: Format, error: bytecell_pack::Error) -> BuildError {
        let roomier = [
            (Self::C64, Format::Prg, "--target c64 -o GAME.prg"),
            (Self::C64, Format::D64, "--target c64 -o GAME.d64"),
            (Self::C64, Format::Crt, "--target c64 -o GAME.crt"),
            (Self::Mega65, Format::Prg, "--target mega65 -o GAME.prg"),
            (
                Self::Picosystem,
                Format::Uf2,
                "--target picosystem -o GAME.uf2",
            ),
        ];
        // They are in order of room, so none up to this one is worth a try.
        let own = |it: &(Self, Format, &str)| it.0 == self && it.1.medium() == format.medium();
        let tried = match self {
            Self::Mega65 => roomier.iter().position(|it| it.0 == self),
            _ => roomier.iter().position(own),
        };
        let fits = |&(target, other, _): &(Self, Format, &str)| match target.commodore() {
            Some(machine) => project.release_on(machine, other.medium()).is_ok(),
            None => bytecell_pack::picosystem_uf2(&project.game, &project.compiled).is_ok(),
        };
        let mut notes = Vec::new();
        if error.is_for_room() {
            notes = project.largest_parts();
            let fitting = roomier
                .into_iter()
                .skip(tried.map_or(0, |at| at + 1))
                .find(fits);
            notes.extend(fitting.map(|(.., options)| format!("it fits with {options}")));
        }
        BuildError::Commodore { error, notes }
    }

    /// Builds a game as one of [`Self::formats`].
    pub fn build(self, project: &Project, format: Format) -> Result<Product, BuildError> {
        if !self.formats().contains(&format) {
            return Err(BuildError::Format(self));
        }
        let plain = |bytes, usage| Product {
            bytes,
            usage,
            warnings: Vec::new(),
            release: None,
        };
        Ok(if let Some(machine) = self.commodore() {
            let release = project.release_on(machine, format.medium());
            let release = release.map_err(|error| self.refusal(project, format, error))?;
            Product {
                bytes: release.file.clone(),
                usage: usage(&release),
                warnings: release.warnings.clone(),
                release: Some(release),
            }
        } else if self == Self::Picosystem {
            let (bytes, usage) = bytecell_pack::picosystem_uf2(&project.game, &project.compiled)?;
            plain(bytes, usage.map(|part| format!("{part}\n")).concat())
        } else if self == Self::Gba {
            let rom = project.gba_rom()?;
            let usage = rom.usage.map(|part| format!("{part}\n")).concat()
                + "Before it runs on a real machine, `gbafix` must add Nintendo's logo.\n";
            Product {
                warnings: rom.warnings,
                ..plain(rom.bytes, usage)
            }
        } else {
            let bytes = match self {
                Self::Handheld => project.handheld_cartridge(),
                _ => project.compiled.cartridge(),
            };
            let ram = project.compiled.layout().bytes();
            let usage = format!(
                "cartridge {:>8} bytes\nRAM       {ram:>8} bytes, besides undo\n",
                bytes.len()
            );
            plain(bytes, usage)
        })
    }
}

impl Product {
    /// How much of a Commodore's program each source line became.
    pub fn machine_code(&self) -> Option<MachineCode> {
        let release = self.release.as_ref()?;
        let mut code = MachineCode::new();
        for (range, line) in &release.lines {
            *code.entry(*line).or_default() += range.len();
        }
        code.retain(|_, bytes| *bytes != 0);
        Some(code)
    }
}

impl Project {
    /// Joins the game and its skin to the Game Boy Advance's player.
    pub fn gba_rom(&self) -> Result<GbaRom, bytecell_pack::Usage> {
        GbaRom::new(&self.game, &self.compiled, &self.skin, &self.name)
    }

    /// Joins the game and its skin to a Commodore's player.
    pub fn release(&self, machine: Commodore) -> Result<Release, bytecell_pack::Error> {
        self.release_on(machine, Medium::Program)
    }

    /// The same, but as an EasyFlash if only that has room for it.
    pub fn any_release(&self, machine: Commodore) -> Result<Release, bytecell_pack::Error> {
        self.release(machine).or_else(|error| match machine {
            Commodore::C64 => self.release_on(machine, Medium::EasyFlash),
            Commodore::Mega65 => Err(error),
        })
    }

    /// The same, on some medium.
    pub fn release_on(
        &self,
        machine: Commodore,
        medium: Medium,
    ) -> Result<Release, bytecell_pack::Error> {
        let (game, compiled) = (&self.game, &self.compiled);
        bytecell_pack::build_on(machine, medium, game, compiled, &self.skin, &self.name)
    }
}

fn usage(release: &Release) -> String {
    let row =
        |what: &str, bytes: usize, more: String| format!("{what:<19}{bytes:>6} bytes{more}\n");
    let mut text = String::new();
    for (what, range) in &release.parts {
        text += &row(
            what,
            range.len(),
            format!("  ${:04X}-${:04X}", range.start, range.end - 1),
        );
    }
    text += &row("free", release.spare, String::new());
    if !release.program.is_empty() {
        let limit = format!("  of {}", release.program_limit);
        text += &row("compressed program", release.program.len(), limit);
    }
    for (first, codes) in (1..).step_by(10).zip(release.codes.chunks(10)) {
        text += &format!("codes from level {first:<3} {}\n", codes.join(" "));
    }
    text
}
