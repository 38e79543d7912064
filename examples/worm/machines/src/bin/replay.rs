//! Replays inputs under QEMU.
//!
//! Its job is some packed levels, an entry and the letters of the inputs. It answers with the
//! stream of `bytecell::trace`.
#![no_std]
#![no_main]

use bytecell::trace::{self, Port};
use bytecell::{Game, Input};
use bytecell_qemu::{Host, exit, job, number};
use worm::Worm;
use worm_machines::Memory;

struct Line {
    host: Host,
    letters: &'static [u8],
}

impl Port for Line {
    fn read(&mut self) -> Option<Input> {
        Input::from_letter(*self.letters.split_off_first()?)
    }

    fn write(&mut self, byte: u8) {
        if self.host.send(&[byte]).is_none() {
            exit(None);
        }
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    exit(replay())
}

fn replay() -> Option<()> {
    let mut job = job();
    let (levels, entry, letters) = (job.next()?, number(job.next()?)?, job.next()?);
    let mut game = Game::with_storage(<Worm>::new(levels), Memory::new());
    let host = Host::open()?;
    trace::record(&mut game, entry as u16, &[], &mut Line { host, letters });
    Some(())
}
