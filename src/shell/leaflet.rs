//! Instructions and credits: further items of the menu, whose pages come laid out.
//!
//! A leaflet is a line of [`Setup::words`](super::Setup::words) after the help. It has its name,
//! and then each page behind a form feed, with a carriage return between rows.
//!
//! A 6502 build empties these functions for a game with no leaflet, so they return nothing.

use super::menu::ITEMS;
use super::setup::Word;
use super::{Ink, Machine, Shell, Stage};

const MOST: u8 = 2;
const NEW_PAGE: u8 = 0x0c;
const NEW_ROW: u8 = b'\r';
const FIRST_LINE: u8 = Word::Help as u8 + 3;
const HEADING_ROW: u8 = 1;
const FIRST_ROW: u8 = 4;

impl<M: Machine> Shell<'_, M> {
    /// Adds them to a menu that offers codes, and closes it up to make room.
    #[inline(never)]
    #[expect(clippy::manual_contains, reason = "`memchr` is large on a 6502")]
    pub(super) fn offer_leaflets(&mut self) {
        while let Some(leaflet @ ..MOST) = self.menu.items.checked_sub(ITEMS)
            && (self.scene.setup.word(FIRST_LINE + leaflet).iter()).any(|&it| it == NEW_PAGE)
        {
            (self.menu.items, self.menu.gap) = (self.menu.items + 1, 0);
        }
    }

    #[inline(never)]
    pub(super) fn add_leaflet_name(&mut self, leaflet: u8) {
        for &byte in self.scene.setup.word(FIRST_LINE.wrapping_add(leaflet)) {
            if byte == NEW_PAGE {
                break;
            }
            self.line.push(byte);
        }
    }

    /// Shows the first page of the chosen leaflet, or the next if it is open.
    #[inline(never)]
    pub(super) fn show_leaflet_page(&mut self) {
        let leaflet = self.menu.item.wrapping_sub(ITEMS);
        let mut rest = self.scene.setup.word(FIRST_LINE.wrapping_add(leaflet));
        if self.stage == Stage::Leaflet {
            let read = rest.len().wrapping_sub(self.page.unread);
            rest = rest.get(read..).unwrap_or_default();
        }
        while rest.split_off_first().is_some_and(|&it| it != NEW_PAGE) {}
        self.set_stage(Stage::Leaflet);
        self.scene.machine.begin_page();
        self.page.row = HEADING_ROW;
        self.add_leaflet_name(leaflet);
        self.write_line(Ink::Strong);
        self.page.row = FIRST_ROW;
        while let [byte, after @ ..] = rest
            && *byte != NEW_PAGE
        {
            match *byte {
                NEW_ROW => self.write_line(Ink::Plain),
                letter => self.line.push(letter),
            }
            rest = after;
        }
        self.write_line(Ink::Plain);
        self.page.unread = rest.len();
        self.page.row = self.scene.machine.page_size().y.wrapping_sub(2);
        self.add_word(Word::GoOn);
        self.write_line(Ink::Faint);
    }
}
