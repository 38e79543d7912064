//! The files, directory and free blocks of a Commodore disk.

use crate::error::Error;
use bytecell_convert::text;

const NAME_LENGTH: usize = 16;
const PADDING: u8 = 0xa0;
const BLOCK_BYTES: usize = 254;
const ENTRIES_PER_BLOCK: usize = 8;

/// A name and its contents.
pub type File = (Vec<u8>, Vec<u8>);

/// A kind of disk.
pub struct Geometry {
    pub tracks: u8,
    pub sectors: fn(u8) -> u8,
    pub directory_track: u8,
    /// The sectors before this one hold the disk's name and its free blocks.
    pub directory_sector: u8,
    /// The gap between a file's sectors at which the drive's own loader is fastest.
    pub interleave: u8,
}

/// Keeps only characters that mean nothing to the drive or to BASIC.
pub fn disk_name(title: &str) -> Vec<u8> {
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

pub fn padded(name: &[u8]) -> [u8; NAME_LENGTH] {
    std::array::from_fn(|at| name.get(at).copied().unwrap_or(PADDING))
}

/// What a file of this length takes of a disk.
pub fn room(length: usize) -> usize {
    length.next_multiple_of(BLOCK_BYTES)
}

impl Geometry {
    fn index(&self, [track, sector]: [u8; 2]) -> usize {
        let before = (1..track).map(|track| usize::from((self.sectors)(track)));
        before.sum::<usize>() + usize::from(sector)
    }

    /// The files of an image, as far as they can be followed; `None` for another kind of image.
    pub fn files(&self, image: &[u8]) -> Option<Vec<File>> {
        let blocks = image.as_chunks::<256>().0;
        // Some images have more tracks, or a byte for the error of each block.
        let blocks = blocks.get(..self.index([self.tracks + 1, 0]))?;
        let block = |place: [u8; 2]| blocks.get(self.index(place)).filter(|_| place[0] != 0);
        let chain = |first| {
            std::iter::successors(block(first), |it| block([it[0], it[1]])).take(blocks.len())
        };
        let directory = chain([self.directory_track, self.directory_sector]);
        let directory = directory.take((self.sectors)(self.directory_track).into());
        let entries = directory.flat_map(|block| block.chunks(32));
        let file = |entry: &[u8]| {
            let name = entry[5..21].iter().copied().filter(|&it| it != PADDING);
            let pieces = chain([entry[3], entry[4]]).flat_map(|block| match block[0] {
                0 => &block[2..=usize::from(block[1].max(1))],
                _ => &block[2..],
            });
            (name.collect(), pieces.copied().collect())
        };
        Some(entries.filter(|it| it[2] != 0).map(file).collect())
    }
}

pub struct Disk {
    geometry: Geometry,
    blocks: Vec<[u8; 256]>,
    /// Tracks and sectors, the next to be used last.
    free: Vec<[u8; 2]>,
}

impl Disk {
    /// A disk with these files, and with `spare` bytes left.
    pub fn new(geometry: Geometry, files: &[File], spare: usize) -> Result<Self, Error> {
        let (middle, sectors) = (geometry.directory_track, geometry.sectors);
        let mut free = Vec::new();
        for track in (1..middle).rev().chain(middle + 1..=geometry.tracks) {
            let (mut sector, first) = (0, free.len());
            for _ in 0..sectors(track) {
                while free[first..].contains(&[track, sector]) {
                    sector = (sector + 1) % sectors(track);
                }
                free.push([track, sector]);
                sector = (sector + geometry.interleave) % sectors(track);
            }
        }
        free.reverse();
        let needed = spare + files.iter().map(|it| room(it.1.len())).sum::<usize>();
        Error::unless_within("its files", needed, free.len() * BLOCK_BYTES)?;
        let count = (1..=geometry.tracks).map(|track| usize::from(sectors(track)));
        let mut disk = Self {
            blocks: vec![[0; 256]; count.sum()],
            free,
            geometry,
        };
        let mut directory = disk.geometry.directory_sector..sectors(middle);
        let mut groups = files.chunks(ENTRIES_PER_BLOCK).peekable();
        while let Some(group) = groups.next() {
            let sector = directory.next().expect("no build has so many files");
            for (slot, file) in group.iter().enumerate() {
                let entry = disk.add(file);
                disk.block([middle, sector])[slot * 32..][..32].copy_from_slice(&entry);
            }
            let link = groups.peek().map_or([0, 0xff], |_| [middle, sector + 1]);
            disk.block([middle, sector])[..2].copy_from_slice(&link);
        }
        disk.free.extend(directory.map(|sector| [middle, sector]));
        Ok(disk)
    }

    pub fn block(&mut self, place: [u8; 2]) -> &mut [u8; 256] {
        &mut self.blocks[self.geometry.index(place)]
    }

    /// Adds a file in blocks of its own choosing, to a disk that has one file.
    pub fn add_second(&mut self, file: &File, chain: &[[u8; 2]]) {
        self.free.retain(|block| !chain.contains(block));
        let entry = self.write(file, chain);
        let directory = [
            self.geometry.directory_track,
            self.geometry.directory_sector,
        ];
        self.block(directory)[32..64].copy_from_slice(&entry);
    }

    fn add(&mut self, file: &File) -> [u8; 32] {
        let count = file.1.len().div_ceil(BLOCK_BYTES);
        let mut chain = self.free.split_off(self.free.len() - count);
        chain.reverse();
        self.write(file, &chain)
    }

    /// Gives the file's entry in the directory.
    fn write(&mut self, (name, contents): &File, chain: &[[u8; 2]]) -> [u8; 32] {
        const CLOSED_PROGRAM: u8 = 0x82;
        for (index, piece) in contents.chunks(BLOCK_BYTES).enumerate() {
            let link = chain
                .get(index + 1)
                .copied()
                .unwrap_or([0, piece.len() as u8 + 1]);
            let block = self.block(chain[index]);
            block[..2].copy_from_slice(&link);
            block[2..2 + piece.len()].copy_from_slice(piece);
        }
        let mut entry = [0; 32];
        entry[2] = CLOSED_PROGRAM;
        entry[3..5].copy_from_slice(&chain[0]);
        entry[5..21].copy_from_slice(&padded(name));
        entry[30..].copy_from_slice(&(chain.len() as u16).to_le_bytes());
        entry
    }

    /// Notes the free blocks, and gives the image. `map` says where a track's count and
    /// bits are: a sector of the directory's track, and a place in it.
    pub fn finish(mut self, map: fn(u8) -> (u8, usize)) -> Vec<u8> {
        for [track, sector] in std::mem::take(&mut self.free) {
            let (block, at) = map(track);
            let map = &mut self.block([self.geometry.directory_track, block])[at..];
            map[0] += 1;
            map[1 + usize::from(sector / 8)] |= 1 << (sector % 8);
        }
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
}
