//! Assembles the character set for the part of a level that is coming into view.

use crate::art::Art;
use crate::video;
use bytecell::charset::{Assembler, Plan};
use bytecell::shell::Pair;
use bytecell_formats::Word;
use bytecell_formats::c64::{self as format, Area};

#[derive(Debug)]
pub struct Areas {
    pub level: u16,
}

impl Areas {
    pub const fn new() -> Self {
        Self { level: 0 }
    }

    #[inline(never)]
    pub fn enter(&mut self, art: &Art, first: Pair) {
        let mut area = art.address(art.header.areas).cast::<Area>();
        // SAFETY: the areas end with one that has no plan.
        while let Some(it) = Some(unsafe { &*area }).filter(|it| it.plan.get() != 0) {
            if it.level.get() == self.level && first.x <= it.last[0] && first.y <= it.last[1] {
                let plan = art.address(it.plan).cast_mut().cast::<format::Plan>();
                let wanted = area.addr() as u16;
                // SAFETY: an area names a plan, and the art may be written.
                let current = unsafe { &mut (*plan).current };
                if core::mem::replace(current, Word::new(wanted)).get() != wanted {
                    assemble(art, it);
                }
                return;
            }
            area = area.wrapping_add(1);
        }
    }
}

/// # Safety
/// That many values must lie at the offset.
#[inline(always)]
unsafe fn slice<T>(art: &Art, [offset, length]: [Word; 2]) -> &[T] {
    // SAFETY: the caller vouches for it.
    unsafe { core::slice::from_raw_parts(art.address(offset).cast(), length.get().into()) }
}

#[inline(never)]
fn assemble(art: &Art, area: &Area) {
    if area.glides == 0 {
        video::hide();
    }
    // SAFETY: an area names a plan, which names its parts and an assembler that
    // nothing else uses. The art may be written.
    let (record, plan, assembler) = unsafe {
        let record = &*art.address(area.plan).cast::<format::Plan>();
        let (segments, glyphs) = (slice(art, record.segments), slice(art, record.glyphs));
        let plan = Plan::from_parts(segments, glyphs, slice(art, record.rooms));
        (
            record,
            plan,
            &mut *art.address(record.assembler).cast_mut().cast::<Assembler>(),
        )
    };
    assembler.assemble(plan, area.room.get(), u8::MAX, |slot, glyph| {
        // SAFETY: the one is a glyph, and the other is in a set.
        unsafe {
            let to = video::glyph(art.style.set, record.first.wrapping_add(slot));
            video::copy_rows(glyph.as_ptr(), to, 8, 0)
        }
    });
}
