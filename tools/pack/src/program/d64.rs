//! A 35-track 1541 disk image.

use super::dos::{Disk, File, Geometry, disk_name, padded};
use super::{C64_ENTRY, assemble};
use crate::error::Error;

const DIRECTORY_TRACK: u8 = 18;
const GEOMETRY: Geometry = Geometry {
    tracks: 35,
    sectors: |track| match track {
        ..=17 => 21,
        18..=24 => 19,
        25..=30 => 18,
        _ => 17,
    },
    directory_track: DIRECTORY_TRACK,
    directory_sector: 1,
    interleave: 10,
};

/// The first file loads into the free bytes below the vectors.
const BOOT: u16 = 0x02a7;
const FIRST_VECTOR: u16 = 0x0300;
/// What Commodore's ROMs hold from there up to the vector of CHROUT. Open ROMs
/// have the same for the KERNAL, and do not use BASIC's meanwhile.
const VECTORS: [u16; 19] = [
    0xe38b, 0xa483, 0xa57c, 0xa71a, 0xa7e4, 0xae86, 0, 0, 0x484c, 0x00b2, 0xea31, 0xfe66, 0xfe47,
    0xf34a, 0xf291, 0xf20e, 0xf250, 0xf333, 0xf157,
];

/// A disk on which `LOAD"*",8,1` starts `program`. It has `others` too, and `spare` bytes left.
pub(crate) fn d64(
    title: &str,
    program: &[u8],
    others: &[File],
    spare: usize,
) -> Result<Vec<u8>, Error> {
    const BOOT_NAME: &[u8] = b"START";
    let name = disk_name(title);
    let file_name = if name == BOOT_NAME {
        b"GAME"
    } else {
        &name[..]
    };
    let full_name = [b"0:", file_name].concat();
    let names = [
        ("entry", C64_ENTRY),
        ("name_length", full_name.len() as u16),
    ];
    let mut boot = [assemble(include_str!("boot.s"), BOOT, &names), full_name].concat();
    boot.resize((FIRST_VECTOR - BOOT).into(), 0);
    boot.extend(VECTORS.into_iter().chain([BOOT]).flat_map(u16::to_le_bytes));
    let own = [
        (BOOT_NAME.into(), [&BOOT.to_le_bytes()[..], &boot].concat()),
        (file_name.into(), program.into()),
    ];

    image(&name, &[&own, others].concat(), spare)
}

pub(crate) fn files_on_d64(image: &[u8]) -> Option<Vec<File>> {
    GEOMETRY.files(image)
}

/// A disk as it was built, with one more file.
pub(crate) fn with_file_on_d64(built: &[u8], file: File) -> Result<Vec<u8>, Error> {
    const NAME_AT: usize = 357 * 256 + 0x90;
    let mut files = files_on_d64(built).unwrap_or_default();
    files.push(file);
    image(&built[NAME_AT..][..16], &files, 0)
}

fn image(name: &[u8], files: &[File], spare: usize) -> Result<Vec<u8>, Error> {
    let mut disk = Disk::new(GEOMETRY, files, spare)?;
    let header = disk.block([DIRECTORY_TRACK, 0]);
    header[..3].copy_from_slice(&[DIRECTORY_TRACK, 1, b'A']);
    header[0x90..0xa0].copy_from_slice(&padded(name));
    header[0xa0..0xab].copy_from_slice(b"\xa0\xa0BC\xa02A\xa0\xa0\xa0\xa0");
    Ok(disk.finish(|track| (0, usize::from(track) * 4)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_block_map_counts_what_the_files_leave() {
        let image = d64("Test", &[1; 254 * 100], &[], 0).unwrap();
        assert_eq!(image.len(), 174_848);
        let header = &image[357 * 256..];
        let tracks = (1..=35).filter(|&track| track != 18);
        assert_eq!(
            tracks
                .map(|track| u32::from(header[track * 4]))
                .sum::<u32>(),
            664 - 101
        );
    }
}
