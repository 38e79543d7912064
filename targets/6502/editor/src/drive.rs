//! Files and commands of the disk drive. In a name, `#` stands for a stage's number.

use bytecell_commodore::Register;
use core::ops::Range;

/// As long as `kernal.s` takes it to be.
pub type Buffer = [u8; 1024];

const NO_DRIVE: u8 = 0xff;
const LOAD_ADDRESS_BYTES: usize = 2;

unsafe extern "C" {
    safe static editor_name: [Register; 32];
    safe static editor_name_length: Register;
    safe static editor_length: [Register; 2];
    fn editor_read(buffer: *mut u8) -> u8;
    fn editor_write(contents: *const u8) -> u8;
    safe fn editor_command() -> u8;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    NoDrive,
    NoDisk,
    Protected,
    Full,
    NotFound,
    /// A file does not hold what it should.
    Damaged,
    /// The number in the drive's status.
    Other(u8),
}

fn check(status: u8) -> Result<(), Fault> {
    Err(match status {
        0..=19 => return Ok(()),
        21 | 74 => Fault::NoDisk,
        26 => Fault::Protected,
        62 => Fault::NotFound,
        // A drive that runs out of blocks within a file may blame the track that it came to.
        67 | 72 => Fault::Full,
        NO_DRIVE => Fault::NoDrive,
        other => Fault::Other(other),
    })
}

/// The drive, as one stage sees it.
#[derive(Clone, Copy)]
pub struct Drive {
    pub digit: u8,
}

impl Drive {
    #[inline(never)]
    fn name(self, name: &[u8]) {
        for (place, &byte) in editor_name.iter().zip(name) {
            place.set(if byte == b'#' { self.digit } else { byte });
        }
        editor_name_length.set(name.len() as u8);
    }

    #[inline(never)]
    pub fn command(self, command: &[u8]) -> Result<(), Fault> {
        self.name(command);
        check(editor_command())
    }

    /// Reads as much of a file as fits, and gives the part of the buffer after its load address.
    #[inline(never)]
    pub fn read(self, name: &[u8], buffer: &mut Buffer) -> Result<Range<usize>, Fault> {
        self.name(name);
        // SAFETY: the routine writes no more than the buffer holds.
        check(unsafe { editor_read(buffer.as_mut_ptr()) })?;
        let length = u16::from_le_bytes(editor_length.each_ref().map(Register::get));
        Ok(LOAD_ADDRESS_BYTES..LOAD_ADDRESS_BYTES.max(length.into()))
    }

    /// Writes a new file, and reads it back into `buffer` to compare it.
    #[inline(never)]
    pub fn write(self, name: &[u8], contents: &[u8], buffer: &mut Buffer) -> Result<(), Fault> {
        self.name(name);
        for (place, byte) in editor_length.iter().zip(contents.len().to_le_bytes()) {
            place.set(byte);
        }
        // SAFETY: the routine reads as many bytes as it has just been told.
        check(unsafe { editor_write(contents.as_ptr()) })?;
        match self.read(name, buffer) {
            Ok(read) if buffer[read.clone()].iter().eq(contents) => Ok(()),
            Ok(_) | Err(Fault::NotFound) => Err(Fault::Damaged),
            Err(fault) => Err(fault),
        }
    }
}
