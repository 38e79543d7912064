//! Pictures of levels as a machine shows them.

use bytecell::Input;
use bytecell_convert::Picture;
use bytecell_pack::{GbaRom, Release};
use bytecell_pipeline::{BuildError, Project, Target};

use crate::picosystem;

/// The pixels between the levels of a sheet, and their colour.
const GAP: usize = 4;
const GAP_COLOR: [u8; 3] = [0x60; 3];

/// A game that was built for a machine, to take pictures of.
pub struct Camera(Subject);

enum Subject {
    Commodore(Box<Release>),
    Gba(Box<GbaRom>),
    Picosystem(Vec<u8>),
}

impl Camera {
    /// A game that the machine cannot hold has no picture either. A bare cartridge is shown as on
    /// the PicoSystem.
    pub fn new(project: &Project, target: Target) -> Result<Self, BuildError> {
        Ok(Self(if let Some(machine) = target.commodore() {
            let notes = Vec::new();
            let release = project.any_release(machine);
            let release = release.map_err(|error| BuildError::Commodore { error, notes })?;
            Subject::Commodore(release.into())
        } else if target == Target::Gba {
            Subject::Gba(project.gba_rom()?.into())
        } else {
            bytecell_pack::picosystem_uf2(&project.game, &project.compiled)?;
            Subject::Picosystem(project.handheld_cartridge())
        }))
    }

    /// A level, counted from 1, after some moves. It is `None` if the level does not start.
    pub fn shot(&self, level: u16, moves: &[Input]) -> Option<Picture> {
        let level = level.checked_sub(1)?;
        match &self.0 {
            Subject::Commodore(release) => release.shot(level, moves),
            Subject::Gba(rom) => rom.shot(level, moves),
            Subject::Picosystem(cartridge) => picosystem::shot(cartridge, level, moves),
        }
    }
}

/// A PNG file of some pictures of one size, in rows. There must be at least one.
pub fn sheet(pictures: &[Picture], has_alpha: bool) -> Result<Vec<u8>, png::EncodingError> {
    let columns = (pictures.len() - 1).isqrt() + 1;
    let (across, down) = (pictures[0].width() + GAP, pictures[0].height() + GAP);
    let (width, height) = (
        columns * across - GAP,
        pictures.len().div_ceil(columns) * down - GAP,
    );
    let pixel = |x: usize, y: usize| {
        let picture = pictures.get(y / down * columns + x / across);
        let rgb = picture.and_then(|it| it.at(x % across, y % down));
        let alpha = has_alpha.then_some(if rgb.is_some() { u8::MAX } else { 0 });
        rgb.unwrap_or(GAP_COLOR).into_iter().chain(alpha)
    };
    let pixels: Vec<u8> = (0..height)
        .flat_map(|y| (0..width).flat_map(move |x| pixel(x, y)))
        .collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(if has_alpha {
        png::ColorType::Rgba
    } else {
        png::ColorType::Rgb
    });
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
