//! A 35-track 1541 disk image.

use super::{C64_ENTRY, assemble};
use bytecell_convert::text;

const TRACKS: u8 = 35;
const DIRECTORY_TRACK: u8 = 18;
/// The gap between a file's sectors at which the drive's own loader is fastest.
const INTERLEAVE: u8 = 10;
const NAME_LENGTH: usize = 16;
const PADDING: u8 = 0xa0;
const CHROUT_VECTOR: u16 = 0x0326;

/// A disk on which `LOAD"*",8,1` starts `program`, a C64 [`Release`](crate::Release)'s.
pub fn disk(title: &str, program: &[u8]) -> Vec<u8> {
    const BOOT_NAME: &[u8] = b"START";
    let name = disk_name(title);
    let file_name = if name == BOOT_NAME {
        b"GAME"
    } else {
        &name[..]
    };
    let names = [
        ("entry", C64_ENTRY),
        ("name_length", file_name.len() as u16),
    ];
    let boot = assemble(include_str!("boot.s"), CHROUT_VECTOR, &names);
    let boot = [&CHROUT_VECTOR.to_le_bytes()[..], &boot, file_name].concat();

    let mut disk = Disk::blank();
    disk.add(0, BOOT_NAME, &boot);
    disk.add(1, file_name, program);
    disk.finish(&name)
}

/// Keeps only characters that mean nothing to the drive or to BASIC.
fn disk_name(title: &str) -> Vec<u8> {
    let plain = text::ascii(title).to_ascii_uppercase().replace('\'', "");
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric() && !"-.!".contains(c));
    let name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    match name[..name.len().min(NAME_LENGTH)].trim_end() {
        "" => b"GAME".to_vec(),
        name => name.into(),
    }
}

fn sectors(track: u8) -> u8 {
    match track {
        ..=17 => 21,
        18..=24 => 19,
        25..=30 => 18,
        _ => 17,
    }
}

fn padded(name: &[u8]) -> [u8; NAME_LENGTH] {
    std::array::from_fn(|at| name.get(at).copied().unwrap_or(PADDING))
}

struct Disk {
    blocks: Vec<[u8; 256]>,
    /// Tracks and sectors, the next to be used last.
    free: Vec<[u8; 2]>,
}

impl Disk {
    fn blank() -> Self {
        let mut free = Vec::new();
        for track in (1..DIRECTORY_TRACK)
            .rev()
            .chain(DIRECTORY_TRACK + 1..=TRACKS)
        {
            let mut sector = 0;
            for _ in 0..sectors(track) {
                while free.contains(&[track, sector]) {
                    sector = (sector + 1) % sectors(track);
                }
                free.push([track, sector]);
                sector = (sector + INTERLEAVE) % sectors(track);
            }
        }
        free.reverse();
        let count = (1..=TRACKS).map(|track| usize::from(sectors(track))).sum();
        Self {
            blocks: vec![[0; 256]; count],
            free,
        }
    }

    fn block(&mut self, [track, sector]: [u8; 2]) -> &mut [u8; 256] {
        let before: usize = (1..track).map(|track| usize::from(sectors(track))).sum();
        &mut self.blocks[before + usize::from(sector)]
    }

    fn add(&mut self, slot: usize, name: &[u8], contents: &[u8]) {
        const CLOSED_PROGRAM: u8 = 0x82;
        let count = contents.len().div_ceil(254);
        let mut chain = self.free.split_off(self.free.len() - count);
        chain.reverse();
        for (index, piece) in contents.chunks(254).enumerate() {
            let link = chain
                .get(index + 1)
                .copied()
                .unwrap_or([0, piece.len() as u8 + 1]);
            let block = self.block(chain[index]);
            block[..2].copy_from_slice(&link);
            block[2..2 + piece.len()].copy_from_slice(piece);
        }
        let entry = &mut self.block([DIRECTORY_TRACK, 1])[slot * 32..][..32];
        entry[2] = CLOSED_PROGRAM;
        entry[3..5].copy_from_slice(&chain[0]);
        entry[5..21].copy_from_slice(&padded(name));
        entry[30..].copy_from_slice(&(count as u16).to_le_bytes());
    }

    fn finish(mut self, name: &[u8]) -> Vec<u8> {
        self.block([DIRECTORY_TRACK, 1])[1] = 0xff;
        let mut free = std::mem::take(&mut self.free);
        free.extend((2..sectors(DIRECTORY_TRACK)).map(|sector| [DIRECTORY_TRACK, sector]));
        let header = self.block([DIRECTORY_TRACK, 0]);
        header[..3].copy_from_slice(&[DIRECTORY_TRACK, 1, b'A']);
        for [track, sector] in free {
            let map = &mut header[usize::from(track) * 4..];
            map[0] += 1;
            map[1 + usize::from(sector / 8)] |= 1 << (sector % 8);
        }
        header[0x90..0xa0].copy_from_slice(&padded(name));
        header[0xa0..0xab].copy_from_slice(b"\xa0\xa0BC\xa02A\xa0\xa0\xa0\xa0");
        self.blocks.concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_name_that_can_be_typed_and_loaded() {
        assert_eq!(disk_name("\"Zoë's\", café:\u{7}*?"), b"ZOES CAFE");
        assert_eq!(disk_name("@0:$,#"), b"0");
        assert_eq!(disk_name("***"), b"GAME");
        assert_eq!(disk_name("a rather longer title"), b"A RATHER LONGER");
    }

    #[test]
    fn the_block_map_counts_what_the_files_leave() {
        let image = disk("Test", &[1; 254 * 100]);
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
