//! An 80-track 1581 disk image, as the MEGA65 has.

use super::dos::{Disk, Geometry, disk_name, padded};
use crate::error::Error;

const DIRECTORY_TRACK: u8 = 40;
const GEOMETRY: Geometry = Geometry {
    tracks: 80,
    sectors: |_| 40,
    directory_track: DIRECTORY_TRACK,
    directory_sector: 3,
    interleave: 1,
};

/// A disk from which BASIC 65 runs `program` at start-up.
pub(crate) fn d81(title: &str, program: &[u8]) -> Result<Vec<u8>, Error> {
    let mut disk = Disk::new(GEOMETRY, &[(b"AUTOBOOT.C65".into(), program.into())], 0)?;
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
