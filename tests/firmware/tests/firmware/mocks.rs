//! Hardware that can be looked at, and made to fail.

use bytecell_firmware_tests::Picture;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use std::cell::RefCell;
use std::marker::PhantomData;

pub const SECTOR: u32 = 256;

#[derive(Clone)]
pub struct Chip {
    pub bytes: Vec<u8>,
    /// How many more bytes it writes or erases before the power goes, half way through the next.
    pub power: usize,
    /// Erasing runs from the end of the range.
    pub erases_downwards: bool,
    pub fails_to_read: bool,
    pub erased_sectors: Vec<u32>,
}

impl Chip {
    pub fn new(sectors: usize) -> RefCell<Self> {
        RefCell::new(Self {
            bytes: vec![0xff; sectors * SECTOR as usize],
            power: usize::MAX,
            erases_downwards: false,
            fails_to_read: false,
            erased_sectors: Vec::new(),
        })
    }

    fn change(&mut self, at: usize, to: u8) -> Result<(), NorFlashErrorKind> {
        let Some(left) = self.power.checked_sub(1) else {
            self.bytes[at] = self.bytes[at] & 0xaa | to & 0x55;
            return Err(NorFlashErrorKind::Other);
        };
        (self.bytes[at], self.power) = (to, left);
        Ok(())
    }
}

pub struct Flash<'a>(pub &'a RefCell<Chip>);

/// The same chip, with large pages.
pub struct Paged<'a>(pub Flash<'a>);

impl ErrorType for Paged<'_> {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Paged<'_> {
    const READ_SIZE: usize = 64;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len()).unwrap();
        self.0.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.capacity()
    }
}

impl NorFlash for Paged<'_> {
    const WRITE_SIZE: usize = 256;
    const ERASE_SIZE: usize = 2 * SECTOR as usize;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to).unwrap();
        self.0.erase(from, to)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len()).unwrap();
        self.0.write(offset, bytes)
    }
}

impl ErrorType for Flash<'_> {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash<'_> {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len()).unwrap();
        let chip = self.0.borrow();
        if chip.fails_to_read {
            return Err(NorFlashErrorKind::Other);
        }
        bytes.copy_from_slice(&chip.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.borrow().bytes.len()
    }
}

impl NorFlash for Flash<'_> {
    const WRITE_SIZE: usize = 8;
    const ERASE_SIZE: usize = SECTOR as usize;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to).unwrap();
        let mut chip = self.0.borrow_mut();
        chip.erased_sectors.extend(from / SECTOR..to / SECTOR);
        (from..to).try_for_each(|at| {
            let at = if chip.erases_downwards {
                from + to - 1 - at
            } else {
                at
            };
            chip.change(at as usize, 0xff)
        })
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len()).unwrap();
        let mut chip = self.0.borrow_mut();
        (offset as usize..).zip(bytes).try_for_each(|(at, &byte)| {
            assert_eq!(chip.bytes[at], 0xff, "a write to flash that is not erased");
            chip.change(at, byte)
        })
    }
}

pub struct Screen<C> {
    pub picture: Picture,
    pub pixels_drawn: usize,
    pub is_broken: bool,
    colour: PhantomData<C>,
}

impl<C> Screen<C> {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            picture: Picture::new(width, height),
            pixels_drawn: 0,
            is_broken: false,
            colour: PhantomData,
        }
    }
}

impl<C> OriginDimensions for Screen<C> {
    fn size(&self) -> Size {
        let Picture { width, pixels } = &self.picture;
        Size::new(*width as u32, (pixels.len() / (*width).max(1)) as u32)
    }
}

impl<C: PixelColor + Into<Rgb888>> DrawTarget for Screen<C> {
    type Color = C;
    type Error = &'static str;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Self::Error> {
        if self.is_broken {
            return Err("broken");
        }
        let screen = self.bounding_box();
        for Pixel(at, colour) in pixels.into_iter().filter(|pixel| screen.contains(pixel.0)) {
            let colour = colour.into();
            self.picture.pixels[at.y as usize * self.picture.width + at.x as usize] =
                [colour.r(), colour.g(), colour.b()];
            self.pixels_drawn += 1;
        }
        Ok(())
    }
}
