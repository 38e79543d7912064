//! Fits a game into the C64's player, giving up art until it does.

use super::image::Image;
use super::{Job, Release};
use crate::{Error, program};
use bytecell_convert::cast::Cast;
use bytecell_convert::{Picture, c64};
use std::sync::Arc;

/// How many stacks of objects get a tile on the C64: the first of these that fits.
const TILE_LIMITS: [usize; 3] = [160, 80, 0];

impl Job {
    pub(super) fn c64_that_fits(&self, mut cast: Cast) -> Result<Release, Error> {
        let [most, fewer, fewest] = TILE_LIMITS;
        let warn = |mut build: Release, lost: &str| {
            build.warnings.push(format!("to fit the game, {lost}"));
            build
        };
        self.c64(&cast, most)
            .or_else(|_| {
                self.c64(&cast, fewer)
                    .map(|it| warn(it, "rare stacks of objects show only their top"))
            })
            .or_else(|_| {
                cast.title = Picture::default();
                self.c64(&cast, fewest).map(|it| {
                    warn(
                        it,
                        "the title is plain and cells show only their top object",
                    )
                })
            })
            .or_else(|_| {
                cast.scenery.clear();
                self.c64(&cast, fewest)
                    .map(|it| warn(it, "all levels share one set of plain tiles"))
            })
    }

    fn c64(&self, cast: &Cast, tiles: usize) -> Result<Release, Error> {
        let art = c64::Art::new(cast, tiles);
        let mut image = Image::new(if art.is_planned {
            bytecell_players::C64_PLANNED
        } else {
            bytecell_players::C64
        });
        let (text_set, large_set) = art.characters.split_at(art.characters.len() / 2);
        image.put(
            "font and 8x8 tiles",
            image.address("__text_characters"),
            text_set,
        );
        image.put(
            "16x16 tiles",
            image.address("__large_characters"),
            large_set,
        );
        image.parts.push((
            "screen",
            image.address("__screen")..image.address("__sprites"),
        ));
        image.put("sprites", image.address("__sprites"), &art.sprites);
        let contents = self.contents(&mut image, &art.records)?;
        let undo = image.address("__undo_start")..image.address("__undo_end");
        let installed = image.install(&self.compiled, Some(undo))?;
        image.patch("BYTECELL_CONTENTS", bytemuck::bytes_of(&contents));
        let program = program::c64(&image.memory())?;
        Ok(self.finish(
            program,
            &image,
            &installed,
            Arc::new(art.painter),
            art.warnings,
        ))
    }
}
