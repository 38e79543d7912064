//! A stage as two files, `RUNS 1` and `BLOCKERS 1`.
//!
//! A save writes both under new names and reads them back, and only then takes the old ones away.
//! If it is cut off after that, a missing file is found under its new name.

use crate::drive::{Buffer, Drive, Fault};
use crate::memory::{FileBuffers, Stage, Statics};
use crate::view::{Failure, View};
use bytecell_editor::Files;

struct Names {
    usual: &'static [u8],
    new: &'static [u8],
    rename: &'static [u8],
}

const RUNS: Names = Names {
    usual: b"0:RUNS #",
    new: b"0:NEW RUNS #",
    rename: b"R0:RUNS #=0:NEW RUNS #",
};
const BLOCKERS: Names = Names {
    usual: b"0:BLOCKERS #",
    new: b"0:NEW BLOCKERS #",
    rename: b"R0:BLOCKERS #=0:NEW BLOCKERS #",
};
const SCRATCH_USUAL: &[u8] = b"S0:RUNS #,BLOCKERS #";
const SCRATCH_NEW: &[u8] = b"S0:NEW RUNS #,NEW BLOCKERS #";
const FILE_EXISTS: Fault = Fault::Other(63);

/// The disk, and the screen on which to say that it is busy.
pub struct Disk<'a> {
    view: &'a mut View,
    buffers: &'a mut FileBuffers,
}

impl<'a> Disk<'a> {
    pub fn new(view: &'a mut View, buffers: &'a mut FileBuffers) -> Self {
        Self { view, buffers }
    }
}

impl Files<Statics> for Disk<'_> {
    type Error = Failure;

    fn save(&mut self, index: usize, stage: &Stage) -> Result<(), Failure> {
        self.view.say(b"Saving...", b"");
        save(drive(index), stage, self.buffers).map_err(|fault| Failure {
            index,
            was_saving: true,
            fault,
        })
    }

    fn load(&mut self, index: usize, stage: &mut Stage) -> Result<(), Failure> {
        self.view.say(b"Loading...", b"");
        load(drive(index), stage, self.buffers).map_err(|fault| Failure {
            index,
            was_saving: false,
            fault,
        })
    }
}

fn drive(index: usize) -> Drive {
    Drive {
        digit: b'1' + index as u8,
    }
}

#[inline(never)]
fn save(drive: Drive, stage: &Stage, buffers: &mut FileBuffers) -> Result<(), Fault> {
    // An earlier save may have been cut off, and have left the only copy under a new name.
    for names in [&RUNS, &BLOCKERS] {
        match drive.command(names.rename) {
            Ok(()) | Err(Fault::NotFound | FILE_EXISTS) => {}
            Err(fault) => return Err(fault),
        }
    }
    drive.command(SCRATCH_NEW)?;
    write_new(drive, stage, buffers).inspect_err(|_| _ = drive.command(SCRATCH_NEW))?;
    drive.command(SCRATCH_USUAL)?;
    drive.command(RUNS.rename)?;
    drive.command(BLOCKERS.rename)
}

fn write_new(drive: Drive, stage: &Stage, [written, read]: &mut FileBuffers) -> Result<(), Fault> {
    drive.write(
        RUNS.new,
        stage.runs(*written).or(Err(Fault::Damaged))?,
        read,
    )?;
    drive.write(
        BLOCKERS.new,
        stage.mask(*written).or(Err(Fault::Damaged))?,
        read,
    )
}

#[inline(never)]
fn load(drive: Drive, stage: &mut Stage, [runs, mask]: &mut FileBuffers) -> Result<(), Fault> {
    let runs = read(drive, &RUNS, runs)?;
    match read(drive, &BLOCKERS, mask) {
        Ok(mask) => stage.load(runs, mask).or(Err(Fault::Damaged)),
        Err(Fault::NotFound) => Err(Fault::Damaged),
        Err(fault) => Err(fault),
    }
}

#[inline(never)]
fn read<'a>(drive: Drive, names: &Names, buffer: &'a mut Buffer) -> Result<&'a [u8], Fault> {
    let place = match drive.read(names.usual, buffer) {
        Err(Fault::NotFound) => drive.read(names.new, buffer),
        found => found,
    }?;
    Ok(&buffer[place])
}
