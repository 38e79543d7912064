//! An 80-track 1581 disk image, as the MEGA65 has.

use super::dos::{Disk, Geometry, disk_name, padded};
use crate::error::Error;
use std::ops::Range;

const DIRECTORY_TRACK: u8 = 40;
const GEOMETRY: Geometry = Geometry {
    tracks: 80,
    sectors: |_| 40,
    directory_track: DIRECTORY_TRACK,
    directory_sector: 3,
    interleave: 1,
};

/// Where the two slots for saves begin, as the floppy controller counts tracks: from 0.
pub(crate) const SLOT_TRACKS: [u8; 2] = [40, 60];
/// What each block of a slot holds of a record, at its end.
pub(crate) const PIECE_BYTES: usize = 224;
const BYTES: usize = 80 * 40 * 256;

/// The blocks of a slot, which keep to the first side of the disk.
fn slot(first: u8) -> impl Iterator<Item = [u8; 2]> {
    (first + 1..=first + 20).flat_map(|track| (0..20).map(move |block| [track, block]))
}

fn pieces(first: u8) -> impl Iterator<Item = Range<usize>> {
    let end =
        |[track, block]: [u8; 2]| (usize::from(track - 1) * 40 + usize::from(block) + 1) * 256;
    slot(first).map(end).map(|end| end - PIECE_BYTES..end)
}

/// What a `.d81` has in the slots for saves; `None` for any other file.
pub(crate) fn saves_on_d81(image: &[u8]) -> Option<[Vec<u8>; 2]> {
    let slot = |first| pieces(first).flat_map(|it| &image[it]).copied().collect();
    (image.len() >= BYTES).then(|| SLOT_TRACKS.map(slot))
}

/// A disk as it was built, with one record in its first slot.
pub(crate) fn with_save_on_d81(image: &[u8], record: &[u8]) -> Vec<u8> {
    let mut bytes = image.to_vec();
    for (place, piece) in pieces(SLOT_TRACKS[0]).zip(record.chunks(PIECE_BYTES)) {
        bytes[place][..piece.len()].copy_from_slice(piece);
    }
    bytes
}

/// A disk from which BASIC 65 runs `program` at start-up.
/// With `saves`, a game's number and the pieces of its record, it has a file for those.
pub(crate) fn d81(
    title: &str,
    program: &[u8],
    saves: Option<(u32, usize)>,
) -> Result<Vec<u8>, Error> {
    let mut disk = Disk::new(GEOMETRY, &[(b"AUTOBOOT.C65".into(), program.into())], 0)?;
    if let Some((game, pieces)) = saves {
        let slots = SLOT_TRACKS.map(|track| slot(track).take(pieces.next_multiple_of(2)));
        let chain: Vec<_> = slots.into_iter().flatten().collect();
        let marked = |&[track, block]: &[u8; 2]| {
            let mut bytes = [&game.to_le_bytes()[..], &[track - 1, block / 2 + 1]].concat();
            bytes.resize(254, 0);
            bytes
        };
        let file = (b"SAVES".into(), chain.iter().flat_map(marked).collect());
        disk.add_second(&file, &chain);
    }
    let header = disk.block([DIRECTORY_TRACK, 0]);
    header[..3].copy_from_slice(&[DIRECTORY_TRACK, 3, b'D']);
    header[4..0x14].copy_from_slice(&padded(&disk_name(title)));
    header[0x14..0x1d].copy_from_slice(b"\xa0\xa0BC\xa03D\xa0\xa0");
    for (sector, [track, next]) in [(1, [DIRECTORY_TRACK, 2]), (2, [0, 0xff])] {
        let head = [track, next, b'D', !b'D', b'B', b'C', 0xc0];
        disk.block([DIRECTORY_TRACK, sector])[..head.len()].copy_from_slice(&head);
    }
    Ok(disk.finish(|track| {
        let (half, within) = ((track - 1) / 40, (track - 1) % 40);
        (1 + half, 0x10 + 6 * usize::from(within))
    }))
}
