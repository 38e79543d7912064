//! Puts a PSID file's tune and its driver in the C64's memory.

use super::image::Image;
use crate::error::Error;
use crate::music::{HOOKS, Music};

/// The functions whose callers go to the driver's hooks, in their order.
const DIVERTED: [&str; HOOKS.len()] = ["commodore_after_frame", "Sid>::play", "Sid>::toggle_music"];
/// In `commodore_playing`, the effects follow the three channels of music.
const FIRST_EFFECT: u16 = 3;

/// The player must have been linked around the tune, and the screen must have its place.
pub fn place(image: &mut Image, music: &Music) -> Result<(), Error> {
    let is_clear = image.address("__work_end") <= image.address("__bitmap_shadow");
    if !is_clear || !image.reserve("music", music.extent.start, music.extent.len()) {
        return Err(music.in_the_way());
    }
    let functions = DIVERTED.map(|name| image.hooked(name));
    let player = [
        ("after_frame", functions[0]),
        ("play_effect", functions[1]),
        (
            "effects",
            image.address("commodore_playing") as u16 + FIRST_EFFECT,
        ),
        ("is_ntsc", image.address("commodore_is_fast") as u16),
    ];
    let length = music.driver(music.extent.start as u16, &player).len();
    let start = image.take("music's driver", length)? as u16;
    image.write(start.into(), &music.driver(start, &player));
    image.write(music.extent.start, &music.tune(start));
    for (hook, function) in (start..).step_by(3).zip(functions) {
        image.divert_within(0..u32::MAX, function, hook);
    }
    Ok(())
}
