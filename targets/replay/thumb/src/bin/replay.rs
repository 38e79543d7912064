//! The engine behind `bytecell replay --on thumb`.
//!
//! Its job is a cartridge, an entry, a seed and the letters of the inputs. It answers with the
//! stream of `bytecell::trace`.
#![no_std]
#![no_main]

use bytecell::trace::{self, Port};
use bytecell::{Cartridge, Engine, Game, Input};
use bytecell_qemu::{Host, exit, job, number};
use core::mem::MaybeUninit;

const MATCH_KILOBYTES: u16 = 64;
const MEMORY_BYTES: usize = 3 << 20;

/// The host reads its size, to refuse a game that would leave too little for undo.
#[unsafe(no_mangle)]
#[unsafe(link_section = ".uninit")]
static mut MEMORY: MaybeUninit<[u8; MEMORY_BYTES]> = MaybeUninit::uninit();

/// Each call to the host is slow, so bytes go in batches.
struct Line {
    host: Host,
    letters: core::slice::Iter<'static, u8>,
    batch: [u8; 4096],
    length: usize,
}

impl Line {
    fn flush(&mut self) {
        let batch = self.batch.get(..core::mem::take(&mut self.length));
        if batch.and_then(|batch| self.host.send(batch)).is_none() {
            exit(None);
        }
    }
}

impl Port for Line {
    fn read(&mut self) -> Option<Input> {
        Input::from_letter(*self.letters.next()?)
    }

    fn write(&mut self, byte: u8) {
        if let Some(place) = self.batch.get_mut(self.length) {
            *place = byte;
        }
        self.length += 1;
        if self.length == self.batch.len() {
            self.flush();
        }
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    exit(replay())
}

fn replay() -> Option<()> {
    let mut job = job();
    let engine =
        Engine::new(Cartridge::open(job.next()?).ok()?).with_extra_matches(MATCH_KILOBYTES);
    let (entry, seed, letters) = (number(job.next()?)? as u16, job.next()?, job.next()?.iter());
    // SAFETY: this is the only use of the static, and QEMU has cleared it.
    let memory = unsafe { core::slice::from_raw_parts_mut((&raw mut MEMORY).cast(), MEMORY_BYTES) };
    let mut line = Line {
        host: Host::open()?,
        letters,
        batch: [0; _],
        length: 0,
    };
    trace::record(&mut Game::new(engine, memory).ok()?, entry, seed, &mut line);
    line.flush();
    Some(())
}
