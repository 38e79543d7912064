//! Adds a full-screen picture to the C64's start, at no cost in memory.
//!
//! The picture is loaded where nothing is needed until the first level: in undo, the board
//! and the screen. What of it the VIC-II must see elsewhere changes places while it shows.

use super::image::Image;
use crate::error::Error;
use crate::program::assemble;
use bytecell_convert::Splash;
use std::ops::Range;

/// The parts that the game fills before it reads them.
const UNSET: [&str; 5] = ["undo", "board", "screen", "tiles on the screen", "bitmap"];
/// Room for `splash.s` and its jobs, which X must be able to index.
const ROUTINE_BYTES: usize = 384;
/// The processor's port, with RAM or with the I/O area at $D000.
const RAM: u8 = 0x34;
const IO: u8 = 0x35;

/// Nothing that the interrupt uses may lie above the I/O area.
pub fn place(image: &mut Image, splash: &Splash) -> Result<(), Error> {
    let limit = image.unset(&UNSET).into_iter().filter(|&it| it).count();
    try_placing(image, splash).ok_or_else(|| {
        let picture = splash.bitmap.len() + splash.screen.len() + splash.inks.len();
        Error::TooLarge {
            what: "the title's `screen`",
            needed: (picture + ROUTINE_BYTES).max(limit + 1),
            limit,
        }
    })
}

fn try_placing(image: &mut Image, splash: &Splash) -> Option<()> {
    let [bitmap, screen, colors] =
        ["__tile_bitmap", "__large_characters", "__colors"].map(|it| image.address(it));
    let is_unset = image.unset(&UNSET);
    let is_shown = |at: u32| (bitmap..bitmap + splash.bitmap.len() as u32).contains(&at);
    let mut spare = runs(0..0x1_0000, |at| is_unset[at as usize] && !is_shown(at));
    spare.sort_by_key(Range::len);

    let start = image.hooked("C64>::start_placed");
    let home = spare.iter_mut().find(|it| it.len() >= ROUTINE_BYTES)?;
    let origin = home.start;
    home.start += ROUTINE_BYTES as u32;

    let mut jobs = Vec::new();
    let planes = [
        (bitmap, &splash.bitmap, RAM),
        (screen, &splash.screen, RAM),
        (colors, &splash.inks, IO),
    ];
    for (first, bytes, port) in planes {
        let whole = first..first + bytes.len() as u32;
        let part = |run: &Range<u32>| &bytes[(run.start - first) as usize..][..run.len()];
        let is_free = |at: u32| port == RAM && is_unset[at as usize];
        for run in runs(whole.clone(), is_free) {
            image.write(run.start, part(&run));
        }
        for mut run in runs(whole, |at| !is_free(at)) {
            while !run.is_empty() {
                let place = spare.iter_mut().rfind(|it| it.start < it.end)?;
                let count = run.len().min(place.len());
                image.write(place.start, &part(&run)[..count]);
                jobs.push(port);
                jobs.extend(
                    [place.start, run.start]
                        .iter()
                        .flat_map(|&it| (it as u16).to_le_bytes()),
                );
                jobs.extend([count as u8, ((count - 1) >> 8) as u8]);
                place.start += count as u32;
                run.start += count as u32;
            }
        }
    }
    let code = routine(image, splash, origin as u16, start, [bitmap, screen]);
    let code = Some([code, jobs, vec![0]].concat()).filter(|it| it.len() <= ROUTINE_BYTES)?;
    image.write(origin, &code);
    image.divert_within(0..u32::MAX, start, origin as u16);
    Some(())
}

fn routine(
    image: &Image,
    splash: &Splash,
    origin: u16,
    start: u16,
    [bitmap, screen]: [u32; 2],
) -> Vec<u8> {
    let of_player = [
        ("vic", "__vic"),
        ("left", "commodore_left"),
        ("entered", "commodore_entered"),
        ("bits", "commodore_bits"),
        ("queue_length", "QUEUE_LENGTH"),
        ("frames", "commodore_frames"),
        // The call that this stands in for may change its argument registers.
        ("one", "__rc2"),
        ("other", "__rc4"),
        ("length", "__rc6"),
    ];
    let own = [
        ("start", start),
        ("mode", if splash.is_multicolor() { 0xd8 } else { 0xc8 }),
        (
            "pointers",
            (screen >> 6 & 0xf0 | bitmap >> 10 & 0x08) as u16,
        ),
        ("border", splash.border().into()),
        ("background", splash.background.into()),
    ];
    let of_player = of_player.map(|(name, symbol)| (name, image.address(symbol) as u16));
    assemble(
        include_str!("splash.s"),
        origin,
        &[&of_player[..], &own].concat(),
    )
}

/// The stretches of a range in which every address is wanted.
fn runs(range: Range<u32>, is_wanted: impl Fn(u32) -> bool) -> Vec<Range<u32>> {
    let mut runs: Vec<Range<u32>> = Vec::new();
    for at in range.filter(|&at| is_wanted(at)) {
        match runs.last_mut() {
            Some(last) if last.end == at => last.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}
