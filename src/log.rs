//! `defmt` for the public types that cannot derive it.

use crate::{Board, Cartridge, Commands, Events, Options, Storage};
use defmt::{Format, Formatter, write};

macro_rules! format_flags {
    ($($flags:ty),*) => {$(
        impl Format for $flags {
            fn format(&self, f: Formatter) {
                write!(f, "[");
                for (index, (name, _)) in self.iter_names().enumerate() {
                    write!(f, "{=str}{=str}", if index == 0 { "" } else { " " }, name);
                }
                write!(f, "]");
            }
        }
    )*};
}

format_flags!(Commands, Events, Options);

impl Format for Cartridge<'_> {
    fn format(&self, f: Formatter) {
        write!(
            f,
            "Cartridge({=[u8]:a}, {=u32:#010x})",
            self.text(0),
            self.checksum()
        );
    }
}

impl<S: Storage> Format for Board<S> {
    fn format(&self, f: Formatter) {
        write!(f, "Board({=u8}x{=u8})", self.width(), self.height());
    }
}
