//! 1541 disks for programs that are no games.

use crate::error::Error;
use crate::program::{self, Memory};

const LOAD: usize = 0x0801;
const ENTRY: u16 = 2061;

/// A name in the directory, and the file's bytes.
pub type File = (Vec<u8>, Vec<u8>);

/// A program that loads at $0801 and starts at 2061, as one that does so and unpacks itself.
pub fn compressed(program: &[u8]) -> Result<Vec<u8>, Error> {
    let bytes = [&[0; LOAD][..], &program[2..]].concat();
    program::c64(&Memory {
        segments: std::iter::once(LOAD..bytes.len()).collect(),
        bytes,
        entry: ENTRY,
        ignore: None,
    })
}

/// A disk on which `LOAD"*",8,1` starts a program whose BASIC line is `SYS2061`.
pub fn write(title: &str, program: &[u8], others: &[File]) -> Result<Vec<u8>, Error> {
    program::d64(title, program, others, 0)
}

/// The files of an image, as far as they can be followed; `None` if it is too short for a disk.
pub fn read(image: &[u8]) -> Option<Vec<File>> {
    program::files_on_d64(image)
}
