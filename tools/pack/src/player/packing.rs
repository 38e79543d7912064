//! Puts what a C64's memory must hold on a medium.

use super::image::Image;
use super::job::{Job, Packed};
use super::medium::Medium;
use super::storage::eapi;
use crate::error::Error;
use crate::program;

pub fn c64(job: &Job, image: &Image, romh: &[Vec<u8>]) -> Result<Packed, Error> {
    let (memory, title, storage) = (image.memory(), &job.title, &job.storage);
    let program = match storage.medium {
        Medium::EasyFlash => Vec::new(),
        _ => program::c64(&memory)?,
    };
    let file = match storage.medium {
        Medium::Program => program.clone(),
        Medium::Disk => {
            let spare = storage.saves.map_or(0, |saves| saves.room_on_disk());
            program::d64(title, &program, &storage.files(), spare)?
        }
        Medium::EasyFlash => program::easyflash(title, &memory, &storage.far(), romh, eapi(image))?,
        Medium::Rom => {
            let limit = program::plain_limit();
            Error::unless_within("the compressed program", program.len(), limit)?;
            program::plain(title, &program)
        }
    };
    Ok(Packed { program, file })
}
