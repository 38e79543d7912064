//! The window in which rules run that are kept out of RAM.

use super::routines::Routines;
use crate::error::Error;
use crate::player::image::Image;
use crate::program::{Names, ROMH_WINDOW};
use bytecell_compiler::mos::Banks;
use std::ops::Range;

/// What the MEGA65 brings near at once, as `far_rules.s` has it.
pub const FAR_BANK_BYTES: usize = 0x800;

/// The banks that a machine has for rules, by their numbers.
#[derive(Clone)]
pub enum Window {
    /// The ROMH of an EasyFlash.
    Flash(Vec<u32>),
    /// The MEGA65's far memory.
    Far(Vec<u32>),
}

impl Window {
    /// Adds the routines that change banks, and gives the window's addresses.
    pub fn place(&self, image: &mut Image, routines: &mut Routines) -> Result<Range<u32>, Error> {
        routines.table("gates", &[0; Banks::GATE_BYTES]);
        Ok(match self {
            Self::Flash(_) => {
                routines.include(include_str!("flash_rules.s"));
                routines.begin_with("take_vectors");
                routines.give("interrupt", image.address("commodore_interrupt"));
                routines.give("ignore", image.address("ignore"));
                ROMH_WINDOW
            }
            Self::Far(_) => {
                routines.include(include_str!("far_rules.s"));
                let start = image.take("one bank of rules", FAR_BANK_BYTES)?;
                routines.give("window", start);
                routines.give("window_bytes", FAR_BANK_BYTES);
                start..start + FAR_BANK_BYTES as u32
            }
        })
    }

    /// What the installer must know, once the routines have their addresses.
    pub fn banks(&self, window: Range<u32>, names: &Names) -> Banks {
        let (Self::Flash(numbers) | Self::Far(numbers)) = self;
        Banks {
            window,
            numbers: numbers.clone(),
            destination: names["go_to_rules"] + 1,
            switch: names["switch_bank"],
            enter: names["enter_bank"],
            gates: names["gates"],
        }
    }
}
