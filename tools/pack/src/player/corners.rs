//! Moves the C64's player into the memory that a game has least use for.

use super::form::Form;
use super::image::Image;
use super::job::Job;
use crate::error::Error;
use crate::link::Wishes;
use crate::program::ROMH_WINDOW;
use bytecell_compiler::mos::Room;
use bytecell_players::C64;
use std::ops::Range;

const KERNAL: Range<u32> = 0xe000..0x1_0000;
/// The RAM that rules in an EasyFlash cannot read.
pub const HIDDEN: [Range<u32>; 2] = [ROMH_WINDOW, KERNAL];

/// Adds to the wishes by which `plain` was linked. That has nothing yet but its video memory.
pub fn fill(wishes: &mut Wishes, job: &Job, plain: &Image, form: Form) -> Result<(), Error> {
    let mut room = Room::new(&plain.free(), &[]);
    if let Some(music) = &job.music
        && !room.reserve(music.extent.clone())
    {
        return Err(music.in_the_way());
    }
    let below_player = 0..plain.address("__low_end");
    let mut corners = vec![below_player];
    // A title picture takes the memory above the I/O area while the player runs.
    corners.extend(job.splash.is_none().then_some(KERNAL));
    if form == Form::Banked {
        let stack = low_stack(plain);
        wishes.moved.push(("__stack", stack.end));
        room.reserve(stack);
        corners.push(ROMH_WINDOW.start..plain.address("__main_end"));
    }
    for free in room.ranges(true) {
        let overlap = |it: &Range<u32>| it.start.max(free.start)..it.end.min(free.end);
        wishes
            .corners
            .extend(corners.iter().map(overlap).filter(|it| !it.is_empty()));
    }
    Ok(())
}

/// Where the software stack lies while the KERNAL hides its usual place.
pub fn low_stack(image: &Image) -> Range<u32> {
    let [top, bottom] =
        ["__stack", "__high_end"].map(|it| C64.symbol(it).expect("the map sets it").address);
    let end = image.address("__low_end");
    end - (top - bottom)..end
}
