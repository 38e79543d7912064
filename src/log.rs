//! `defmt` for the public types that cannot derive it.

use crate::shell::{Machine, Setup, Shell};
use crate::{Board, Cartridge, Commands, Effects, Engine, Events, Game, Lent, Options};
use crate::{Region, Rules, Sprite, Storage};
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

impl Format for Engine<'_> {
    fn format(&self, f: Formatter) {
        write!(f, "Engine({})", self.cartridge());
    }
}

impl<S: Storage, R: Rules> Format for Game<S, R> {
    fn format(&self, f: Formatter) {
        write!(f, "Game(entry {=u16}, {})", self.entry(), self.board());
    }
}

impl Format for Lent<'_> {
    fn format(&self, f: Formatter) {
        write!(f, "Lent({=usize} bytes of undo)", self.len(Region::Undo));
    }
}

impl Format for Effects {
    fn format(&self, f: Formatter) {
        write!(
            f,
            "Effects({})",
            if self.is_empty() { "none" } else { "some" }
        );
    }
}

impl Format for Sprite<'_> {
    fn format(&self, f: Formatter) {
        let pixel = |at: usize| self.pixel(at as u8 % Self::SIZE, at as u8 / Self::SIZE);
        write!(f, "Sprite({})", core::array::from_fn::<_, 25, _>(pixel));
    }
}

impl Format for Setup<'_> {
    fn format(&self, f: Formatter) {
        write!(f, "Setup({}, {=usize} codes)", self.view, self.codes.len());
    }
}

impl<M: Machine> Format for Shell<'_, M> {
    fn format(&self, f: Formatter) {
        write!(f, "Shell({}, {})", self.stage(), self.progress());
    }
}
