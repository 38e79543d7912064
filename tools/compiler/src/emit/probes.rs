//! Steps that test cells.

use bytecell::program::{FLAGS, FRAME, Op};

use super::Emitter;
use crate::analysis::pattern::{Pattern, Slot};
use crate::analysis::set::{EMPTY, MOVING, STILL, Set};
use crate::code::{Item, Label, Step};

/// One layer of a cell near the anchor.
#[derive(Clone, Copy)]
pub struct Place {
    pub cursor: i32,
    pub layer: usize,
    /// Whether it is the layer as the turn found it.
    pub previous: bool,
}

impl Place {
    pub fn new(cursor: i32, layer: usize) -> Self {
        Self {
            cursor,
            layer,
            previous: false,
        }
    }

    pub fn previous(self) -> Self {
        Self {
            previous: true,
            ..self
        }
    }
}

impl Emitter<'_> {
    pub(super) fn byte_of(&self, place: Place) -> u8 {
        let packing = &self.plan.packing;
        packing.layers[place.layer].byte() + if place.previous { packing.planes } else { 0 }
    }

    /// Goes to `fail` unless a slot, known to hold one of `known`, holds one of `wanted`.
    pub(super) fn require_object(&mut self, place: Place, wanted: Set, known: Set, fail: Label) {
        let layer = self.plan.packing.layers[place.layer];
        // Stretches of codes that are all wanted or all not.
        let mut stretches: Vec<(bool, u8, u8)> = Vec::new();
        for value in known.iter() {
            let code = layer.code(value);
            match stretches.last_mut() {
                Some((is_wanted, _, last)) if *is_wanted == wanted.has(value) => *last = code,
                _ => stretches.push((wanted.has(value), code, code)),
            }
        }
        let (good, bad): (Vec<_>, Vec<_>) = stretches.into_iter().partition(|stretch| stretch.0);
        let byte = self.byte_of(place);
        let test = |&(_, low, high): &(bool, u8, u8), inside: bool| match (low == high, inside) {
            (true, true) => Step::new(Op::IfEqual, &[byte, layer.mask, low]),
            (true, false) => Step::new(Op::IfUnequal, &[byte, layer.mask, low]),
            (false, true) => Step::new(Op::IfInside, &[byte, layer.mask, low, high - low]),
            (false, false) => Step::new(Op::IfOutside, &[byte, layer.mask, low, high - low]),
        };
        let is_single = |stretches: &[(bool, u8, u8)]| stretches.iter().all(|s| s.1 == s.2);
        match good.split_last() {
            _ if bad.is_empty() => {}
            None => self.jump(fail),
            Some(_) if bad.len() < good.len() || bad.len() == good.len() && !is_single(&good) => {
                for stretch in &bad {
                    self.push(test(stretch, true).at(place.cursor).to(fail));
                }
            }
            Some((last, [])) => self.push_merged(test(last, false).at(place.cursor).to(fail)),
            Some((last, others)) => self.block(|this, passed| {
                for stretch in others {
                    this.push(test(stretch, true).at(place.cursor).to(passed));
                }
                this.push(test(last, false).at(place.cursor).to(fail));
            }),
        }
    }

    /// Emits something only if a slot holds one of `wanted`.
    pub(super) fn when(
        &mut self,
        place: Place,
        wanted: Set,
        known: Set,
        emit: impl FnOnce(&mut Self),
    ) {
        if wanted.meets(known) {
            self.block(|this, skip| {
                this.require_object(place, wanted, known, skip);
                emit(this);
            });
        }
    }

    /// Two tests for equality in one byte become one.
    fn push_merged(&mut self, step: Step) {
        if let Some(Item::Step(last)) = self.items.last_mut()
            && (last.op, step.op) == (Op::IfUnequal, Op::IfUnequal)
            && (last.cursor, last.target, last.operands[0])
                == (step.cursor, step.target, step.operands[0])
            && last.operands[1] & step.operands[1] == 0
        {
            last.operands[1] |= step.operands[1];
            last.operands[2] |= step.operands[2];
        } else {
            self.push(step);
        }
    }

    /// Goes to `fail` unless some bits of a byte have a value.
    pub(super) fn require_bits(&mut self, cursor: i32, byte: u8, mask: u8, value: u8, fail: Label) {
        self.push_merged(
            Step::new(Op::IfUnequal, &[byte, mask, value])
                .at(cursor)
                .to(fail),
        );
    }

    /// Goes to `fail` if none of some bits of a byte is set.
    pub(super) fn require_any(&mut self, cursor: i32, byte: u8, mask: u8, fail: Label) {
        self.branch_at(cursor, Op::IfEqual, &[byte, mask, 0], fail);
    }

    pub(super) fn require_level(&mut self, cursor: i32, fail: Label) {
        self.require_bits(cursor, FLAGS, FRAME, 0, fail);
    }

    fn tests_objects(&self, slot: &Slot) -> bool {
        !slot
            .test
            .objects
            .covers(self.plan.universe.layers[slot.layer].objects)
    }

    pub(super) fn require_slot_object(&mut self, cursor: i32, slot: &Slot, fail: Label) {
        if self.tests_objects(slot) {
            let known = self.plan.universe.layers[slot.layer].objects | Set::of(EMPTY);
            self.require_object(
                Place::new(cursor, slot.layer),
                slot.test.objects,
                known,
                fail,
            );
        }
    }

    /// Goes to `fail` unless a cell passes a pattern's tests, all but that of the
    /// objects on the layer `except`.
    pub(super) fn require_pattern(
        &mut self,
        cell: CellTest<'_>,
        except: Option<usize>,
        fail: Label,
    ) {
        let CellTest {
            cursor,
            pattern,
            late,
            may_be_frame,
        } = cell;
        let is_positive = |slot: &Slot| !slot.test.objects.has(EMPTY);
        let needs_motion = |slot: &Slot| slot.test.motions & STILL == 0;
        let motion_byte = |this: &Self, slot: &Slot| this.plan.packing.layers[slot.layer].motion;
        for slot in pattern.slots.iter().filter(|slot| needs_motion(slot)) {
            if let Some(byte) = motion_byte(self, slot) {
                self.require_any(cursor, byte, slot.test.motions, fail);
            }
        }
        let mut slots: Vec<&Slot> = pattern
            .slots
            .iter()
            .filter(|slot| Some(slot.layer) != except)
            .collect();
        slots.sort_by_key(|slot| !is_positive(slot));
        for slot in &slots {
            self.require_slot_object(cursor, slot, fail);
        }
        // The frame is empty and still, so only a pattern that asks for nothing can pass there.
        let excludes_frame =
            |slot: &&Slot| needs_motion(slot) || is_positive(slot) && self.tests_objects(slot);
        if may_be_frame && !slots.iter().any(excludes_frame) {
            self.require_level(cursor, fail);
        }
        for slot in pattern
            .slots
            .iter()
            .filter(|slot| slot.test.motions == STILL)
        {
            let can_move = self
                .plan
                .universe
                .motions(slot.layer, slot.test.objects, late)
                != STILL;
            if let Some(byte) = motion_byte(self, slot).filter(|_| can_move && !late) {
                self.require_bits(cursor, byte, MOVING, 0, fail);
            }
        }
    }
}

/// A pattern, and the cell to test against it.
#[derive(Clone, Copy)]
pub struct CellTest<'a> {
    pub cursor: i32,
    pub pattern: &'a Pattern,
    pub late: bool,
    pub may_be_frame: bool,
}
