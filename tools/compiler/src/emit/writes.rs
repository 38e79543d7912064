//! Steps that write a matched cell, and keep the lists and gates true.

use bytecell::program::{Op, variable};

use super::probes::Place;
use super::{Emitter, own};
use crate::analysis::index::{List, MOVERS};
use crate::analysis::pattern::{Pattern, Push, Slot};
use crate::analysis::set::{EMPTY, MOVING, STILL, Set, Value};
use crate::code::{Label, Step};

/// More tests than this for what a slot held are better shared.
const MAX_INLINE_TESTS: usize = 2;

/// What the rule around a write wants of it.
#[derive(Clone, Copy)]
pub struct Writing {
    pub late: bool,
    /// The bits of [`own::CHANGED`] that a change must set, if any.
    pub change_bits: u8,
    /// Whether that variable holds no other bits.
    pub is_sole_change: bool,
    pub rigid_group: Option<u8>,
    /// The layer and the objects of which the rule leaves none.
    pub swept: Option<(usize, Set)>,
}

impl Writing {
    /// Whether the rule empties a list at its end, rather than cell by cell.
    pub fn empties(&self, list: &List) -> bool {
        (self.swept).is_some_and(|(layer, gone)| layer == list.layer && gone.covers(list.objects))
    }
}

impl Emitter<'_> {
    pub(super) fn write_cell(&mut self, cursor: i32, pattern: &Pattern, writing: Writing) {
        let outcomes = pattern.outcomes();
        if !outcomes.is_empty() {
            return self.roll(outcomes.len(), |this, drawn| {
                this.write_cell(cursor, &outcomes[drawn], writing)
            });
        }
        // A cell stays among the movers for the rest of the turn.
        let mut is_mover = pattern
            .slots
            .iter()
            .any(|slot| slot.test.motions & STILL == 0);
        for slot in &pattern.slots {
            if slot.puts() {
                self.put(cursor, slot, writing);
            }
            if slot.push.is_random() {
                self.roll(4, |this, drawn| {
                    let push = Push::always(1 << drawn);
                    this.push_motion(cursor, &Slot { push, ..*slot }, is_mover, writing);
                });
            } else {
                self.push_motion(cursor, slot, is_mover, writing);
            }
            is_mover |= slot.after().motions & STILL == 0;
        }
        if let Some(group) = writing.rigid_group {
            self.mark_rigid(cursor, pattern, group, writing);
        }
    }

    fn roll(&mut self, count: usize, mut outcome: impl FnMut(&mut Self, usize)) {
        self.needs.random = true;
        self.op(Op::Roll, &[count as u8]);
        self.block(|this, done| {
            for drawn in 0..count {
                this.block(|this, other| {
                    if drawn + 1 < count {
                        this.branch(Op::IfIsNot, &[variable::RESULT, drawn as u8], other);
                    }
                    outcome(this, drawn);
                    this.jump(done);
                });
            }
        });
    }

    pub(super) fn note_change(&mut self, writing: Writing) {
        if writing.change_bits != 0 && writing.is_sole_change {
            self.assign(own::CHANGED, writing.change_bits);
        } else {
            self.raise(own::CHANGED, writing.change_bits);
        }
    }

    fn put(&mut self, cursor: i32, slot: &Slot, writing: Writing) {
        let (place, to) = (Place::new(cursor, slot.layer), slot.put.to);
        let from = slot.before.objects & slot.put.from;
        self.when(place, from, slot.before.objects, |this| {
            let kept = this.depart(place, from, to, writing);
            let layer = this.plan.packing.layers[slot.layer];
            this.op_at(
                cursor,
                Op::Put,
                &[layer.byte(), !layer.mask, layer.code(to)],
            );
            for list in this.plan.index.on_layer(slot.layer) {
                if list.objects.has(to) && !(kept && list.objects.covers(from)) {
                    this.op_at(cursor, Op::Enlist, &[list.number]);
                }
            }
            for sound in &this.plan.sounds.created {
                if sound.layer == slot.layer && sound.objects.has(to) {
                    this.op(Op::Sound, &[sound.cue.0]);
                }
            }
            this.note_change(writing);
        });
    }

    /// What must be done when one of `from` goes, and for which of them.
    fn farewells(
        &self,
        layer: usize,
        from: Set,
        is_left: impl Fn(&List) -> bool,
    ) -> Vec<(Set, Step)> {
        let lists = self.plan.index.on_layer(layer).filter(|list| is_left(list));
        let lists = lists.map(|list| (list.objects, Step::new(Op::Delist, &[list.number]).at(0)));
        let sounds = self
            .plan
            .sounds
            .destroyed
            .iter()
            .filter(|sound| sound.layer == layer);
        let sounds = sounds.map(|sound| (sound.objects, Step::new(Op::Sound, &[sound.cue.0])));
        lists
            .chain(sounds)
            .filter(|(objects, _)| objects.meets(from))
            .collect()
    }

    /// Sees off a slot's object, and says whether the lists that have `to` kept the cell.
    fn depart(&mut self, place: Place, from: Set, to: Value, writing: Writing) -> bool {
        let is_left = |list: &List| !list.objects.has(to) && !writing.empties(list);
        let farewells = self.farewells(place.layer, from, is_left);
        let is_inline = farewells
            .iter()
            .filter(|(objects, _)| !objects.covers(from))
            .count()
            <= MAX_INLINE_TESTS;
        if is_inline {
            self.bid(place, from, farewells);
        } else {
            let subroutine = self.departure(place.layer);
            self.when(place, from - Set::of(EMPTY), from, |this| {
                this.move_anchor(place.cursor);
                this.branch_at(0, Op::Call, &[], subroutine);
                this.move_anchor(-place.cursor);
            });
        }
        is_inline
    }

    fn bid(&mut self, place: Place, from: Set, farewells: Vec<(Set, Step)>) {
        for (objects, mut step) in farewells {
            step.cursor = step.cursor.map(|_| place.cursor);
            self.when(place, objects, from, |this| this.push(step));
        }
    }

    fn departure(&mut self, layer: usize) -> Label {
        if let Some(&label) = self.departures.get(&layer) {
            return label;
        }
        let label = self.label();
        let items = self.apart(|this| {
            let from = this.plan.universe.layers[layer].objects - Set::of(EMPTY);
            this.place(label);
            this.line(0);
            this.bid(
                Place::new(0, layer),
                from,
                this.farewells(layer, from, |_| true),
            );
            this.op(Op::Return, &[]);
        });
        self.program.subroutines.push(items);
        self.departures.insert(layer, label);
        label
    }

    fn push_motion(&mut self, cursor: i32, slot: &Slot, is_mover: bool, writing: Writing) {
        let layer = self.plan.packing.layers[slot.layer];
        let Some(byte) = (if writing.late {
            layer.standing
        } else {
            layer.motion
        }) else {
            return;
        };
        let (Push { from, to }, before) = (slot.push, slot.before.motions);
        if slot.pushes() {
            self.block(|this, skip| {
                let replaced = if to == STILL { from & MOVING } else { MOVING };
                let is_new_mover = to != STILL && before & STILL != 0 && !writing.late && !is_mover;
                if before & !from != 0 && (writing.change_bits != 0 || is_new_mover) {
                    this.branch_at(cursor, Op::IfEqual, &[byte, replaced, to & MOVING], skip);
                }
                this.op_at(cursor, Op::Mark, &[byte, !replaced, to & MOVING]);
                if is_new_mover {
                    this.op_at(cursor, Op::Enlist, &[MOVERS]);
                }
                if writing.late {
                    this.assign(variable::UNDISTURBED, 1);
                }
                this.note_change(writing);
            });
        }
        if !writing.late {
            for class in self.classes.fed_by(slot) {
                self.raise(class, slot.after().motions & MOVING);
            }
        }
    }

    fn mark_rigid(&mut self, cursor: i32, pattern: &Pattern, group: u8, writing: Writing) {
        let marked = pattern.slots.iter().filter(|slot| slot.marks);
        let bytes: Vec<u8> = marked
            .filter_map(|slot| self.plan.packing.layers[slot.layer].rigid_mark)
            .collect();
        if bytes.is_empty() {
            return;
        }
        self.block(|this, skip| {
            this.block(|this, mark| {
                for &byte in &bytes {
                    this.require_any(cursor, byte, u8::MAX, mark);
                }
                this.jump(skip);
            });
            for &byte in &bytes {
                this.op_at(cursor, Op::Mark, &[byte, u8::MAX, group]);
            }
            // The marks are cleared through this list.
            this.op_at(cursor, Op::Enlist, &[MOVERS]);
            this.note_change(writing);
        });
    }
}
