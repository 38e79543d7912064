//! `bytecell shot`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use bytecell_convert::{Page, Picture};
use bytecell_pack::Commodore;
use bytecell_preview::{Camera, sheet};
use clap::{Args, ValueEnum};

use crate::moves::Moves;
use crate::output;
use crate::source::{GameFile, Loaded, parse_level};
use crate::target::Target;

#[derive(Clone, Copy, ValueEnum)]
enum Screen {
    /// Commodore 64: 320x200
    C64,
    /// MEGA65: 320x200
    Mega65,
    /// PicoSystem: 240x240
    Picosystem,
    /// Game Boy Advance: 240x160
    Gba,
}

impl Screen {
    fn machine(self) -> Target {
        match self {
            Self::C64 => Target::C64,
            Self::Mega65 => Target::Mega65,
            Self::Picosystem => Target::Picosystem,
            Self::Gba => Target::Gba,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum PageName {
    /// What shows first: a skin's full-screen picture, or else the menu
    Title,
    /// The title page with its menu
    Menu,
    /// A skin's instructions
    Instructions,
    /// A skin's credits
    Credits,
}

/// Make a picture of a level or a page as a machine shows it, or a sheet of all levels
#[derive(Args)]
#[command(
    after_help = "Examples:\n  bytecell shot game.txt --level 1 --target c64 -o level1.png\n  \
                  bytecell shot game.txt --target mega65 -o levels.png\n  \
                  bytecell shot game.txt --page title --target c64 -o title.png\n  \
                  bytecell shot game.txt --art --target c64 -o art.png"
)]
pub struct Shot {
    #[command(flatten)]
    game: GameFile,
    /// The machine
    #[arg(long)]
    target: Screen,
    /// The level, counting from 1 [default: all, on one sheet]
    #[arg(long, value_name = "N", value_parser = parse_level)]
    level: Option<u16>,
    /// Moves to play first: U D L R, A action, Z undo, X restart
    #[arg(long, value_name = "LETTERS", requires = "level")]
    moves: Option<Moves>,
    /// A page in the place of a level, for the C64 or the MEGA65
    #[arg(long, conflicts_with = "level")]
    page: Option<PageName>,
    /// The objects as the C64 shows them, on a sheet to edit and name in a skin
    #[arg(long, conflicts_with_all = ["level", "page"])]
    art: bool,
    /// Art for the C64, the MEGA65 and the GBA [default: GAME.skin.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    skin: Option<PathBuf>,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Shot {
    pub fn run(self) -> Result<()> {
        let mut loaded = self.game.open()?;
        let target = self.target.machine();
        target.dress(&mut loaded, self.skin.as_deref())?;
        output::ensure_distinct(&self.output, &loaded.files())?;
        let extension = self.output.extension();
        ensure!(
            extension.is_none_or(|it| it.eq_ignore_ascii_case("png")),
            "a shot is a PNG file; name the output .png"
        );

        let pictures = match self.page {
            Some(page) => self.pages(&loaded, page)?,
            None if self.art => vec![self.art(&loaded)?],
            None => match (self.levels(&loaded), self.level) {
                // The other levels may be what does not fit.
                (Err(error), Some(level)) if loaded.entry(level).is_ok() => {
                    loaded.project.keep_only_level(level).or(Err(error))?;
                    self.levels(&loaded)?
                }
                (pictures, _) => pictures?,
            },
        };
        output::write_file(&self.output, &sheet(&pictures, self.art)?)
    }

    fn pages(&self, loaded: &Loaded, name: PageName) -> Result<Vec<Picture>> {
        let machine = match self.target {
            Screen::C64 => Commodore::C64,
            Screen::Mega65 => Commodore::Mega65,
            Screen::Picosystem | Screen::Gba => bail!("--page is for the C64 and the MEGA65"),
        };
        let (page, key) = match name {
            PageName::Title => (Page::Title, "title"),
            PageName::Menu => (Page::Menu, "menu"),
            PageName::Instructions => (Page::Instructions, "instructions"),
            PageName::Credits => (Page::Credits, "credits"),
        };
        let release = loaded.any_release(machine);
        let release = release.with_context(|| self.game.path.display().to_string())?;
        (release.pages(page)).with_context(|| {
            format!("the game has no such page; a skin gives it as `{key}` under [pages]")
        })
    }

    fn art(&self, loaded: &Loaded) -> Result<Picture> {
        ensure!(
            matches!(self.target, Screen::C64),
            "--art is for the C64; the others show art as it is"
        );
        bytecell_pack::art_sheet(&loaded.game, &loaded.compiled, &loaded.skin)
            .with_context(|| self.game.path.display().to_string())
    }

    fn levels(&self, loaded: &Loaded) -> Result<Vec<Picture>> {
        let levels = loaded.select(self.level)?;
        ensure!(!levels.is_empty(), "the game has only messages");
        let moves = self.moves.as_ref().map_or(&[][..], |it| &it.0);
        let pictures = Camera::new(loaded, self.target.machine().in_pipeline())
            .map_err(anyhow::Error::from)
            .and_then(|camera| {
                let shots = levels.iter().map(|&(level, _)| camera.shot(level, moves));
                shots
                    .collect::<Option<_>>()
                    .context("a level does not start")
            });
        pictures.with_context(|| self.game.path.display().to_string())
    }
}
