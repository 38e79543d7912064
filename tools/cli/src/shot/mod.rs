//! `bytecell shot`

mod picosystem;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bytecell_convert::Picture;
use bytecell_pack::Commodore;
use clap::{Args, ValueEnum};

use crate::moves::Moves;
use crate::output;
use crate::source::{GameFile, parse_level};
use crate::target::Target;

/// The pixels between the levels of a sheet, and their colour.
const GAP: usize = 4;
const GAP_COLOR: [u8; 3] = [0x60; 3];

#[derive(Clone, Copy, ValueEnum)]
enum Screen {
    /// Commodore 64: 320x200
    C64,
    /// MEGA65: 320x200
    Mega65,
    /// PicoSystem: 240x240
    Picosystem,
}

/// Make a picture of a level as a machine shows it, or a sheet of all levels
#[derive(Args)]
#[command(
    after_help = "Examples:\n  bytecell shot game.txt --level 1 --target c64 -o level1.png\n  \
                  bytecell shot game.txt --target mega65 -o levels.png"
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
    /// Art for the C64 and the MEGA65 [default: GAME.skin.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    skin: Option<PathBuf>,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Shot {
    pub fn run(self) -> Result<()> {
        let mut loaded = self.game.open()?;
        let target = match self.target {
            Screen::C64 => Target::C64,
            Screen::Mega65 => Target::Mega65,
            Screen::Picosystem => Target::Picosystem,
        };
        target.dress(&mut loaded, self.skin.as_deref())?;
        let levels = loaded.select(self.level)?;
        ensure!(!levels.is_empty(), "the game has only messages");
        output::ensure_distinct(&self.output, &loaded.files())?;
        let extension = self.output.extension();
        ensure!(
            extension.is_none_or(|it| it.eq_ignore_ascii_case("png")),
            "a shot is a PNG file; name the output .png"
        );

        let moves = self.moves.unwrap_or_default().0;
        let levels = levels.iter().map(|&(level, _)| level - 1);
        let commodore = |machine| -> Result<Option<Vec<_>>> {
            let build = loaded.release(machine)?;
            Ok(levels.clone().map(|it| build.shot(it, &moves)).collect())
        };
        let picosystem = || {
            // A game that the machine cannot hold has no picture either.
            bytecell_pack::picosystem_uf2(&loaded.game, &loaded.compiled)?;
            let cartridge = loaded.handheld_cartridge();
            Ok(levels
                .clone()
                .map(|it| picosystem::shot(&cartridge, it, &moves))
                .collect())
        };
        let pictures = match self.target {
            Screen::C64 => commodore(Commodore::C64),
            Screen::Mega65 => commodore(Commodore::Mega65),
            Screen::Picosystem => picosystem(),
        };
        let pictures = pictures.and_then(|it| it.context("a level does not start"));
        let pictures = pictures.with_context(|| self.game.path.display().to_string())?;
        output::write_file(&self.output, &sheet(&pictures)?)
    }
}

/// A PNG file of some pictures of one size, in rows.
fn sheet(pictures: &[Picture]) -> Result<Vec<u8>> {
    let columns = (pictures.len() - 1).isqrt() + 1;
    let (across, down) = (pictures[0].width() + GAP, pictures[0].height() + GAP);
    let (width, height) = (
        columns * across - GAP,
        pictures.len().div_ceil(columns) * down - GAP,
    );
    let pixel = |x: usize, y: usize| {
        let picture = pictures.get(y / down * columns + x / across);
        picture
            .and_then(|it| it.at(x % across, y % down))
            .unwrap_or(GAP_COLOR)
    };
    let pixels: Vec<u8> = (0..height)
        .flat_map(|y| (0..width).flat_map(move |x| pixel(x, y)))
        .collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width.try_into()?, height.try_into()?);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
