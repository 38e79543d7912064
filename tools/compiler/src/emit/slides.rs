//! Steps that take a lone sliding object all the way at once.

use bytecell::program::{MAX_ROUNDS, Op, variable};

use super::Emitter;
use super::probes::{CellTest, Place};
use crate::analysis::index::MOVERS;
use crate::analysis::pattern::{Group, Pattern};
use crate::analysis::set::{EMPTY, MOVING, Set};
use crate::analysis::slide::{Slide, slides};
use crate::code::Label;

/// The register that [`Op::Carry`] takes an object from.
const SOURCE: u8 = 0;
/// An object that is usually more numerous is seldom alone.
const ALONE: f32 = 4.0;

impl Emitter<'_> {
    /// Does a sliding group's first passes, as far as they cross empty slots and leave them
    /// so, and goes to `finished` if that is all. `changed` emits what must follow a change.
    pub(super) fn slide_ahead(
        &mut self,
        group: &Group,
        finished: Label,
        changed: impl Fn(&mut Self),
    ) {
        let (plan, Some(slides)) = (self.plan, slides(group)) else {
            return;
        };
        let (layer, object) = (slides[0].layer, slides[0].object);
        let mut sounds = plan.sounds.created.iter().chain(&plan.sounds.destroyed);
        let is_heard = sounds.any(|sound| sound.layer == layer && sound.objects.has(object));
        // The passes go uncounted, so no slide may come near their limit.
        let is_short = plan.longest_side < usize::from(MAX_ROUNDS) - 2;
        let list = plan.index.covering(layer, Set::of(object));
        let Some(list) = list.filter(|list| is_short && !is_heard && list.usual < ALONE) else {
            return;
        };
        self.block(|this, done| {
            let (alone, arrived) = (this.label(), this.label());
            this.op(Op::BeginMatches, &[]);
            this.each_cell(Some(list.number), |this, _| {
                this.branch(Op::IfSole, &[], alone);
                this.jump(done);
            });
            this.jump(done);
            this.place(alone);
            this.op(Op::Save, &[SOURCE]);
            for slide in &slides {
                this.block(|this, other| this.slide(slide, other, [finished, done, arrived]));
            }
            this.jump(finished);
            this.place(arrived);
            this.arrive(&slides[0]);
            changed(this);
            this.skip_if_zero(variable::RESULT, finished);
        });
    }

    /// Moves the anchor as far as the object gets, and gives that cell its motion. The result
    /// says whether the rule still matches there.
    fn slide(&mut self, slide: &Slide<'_>, other: Label, [finished, crowded, arrived]: [Label; 3]) {
        let (step, layer) = (
            self.plan.packing.step(slide.direction),
            self.plan.packing.layers[slide.layer],
        );
        let motion = layer.motion.expect("it moves");
        let mut ground = slide.from.clone();
        ground.slots.retain(|slot| slot.layer != slide.layer);
        let require = |this: &mut Self, cursor, pattern: &Pattern, fail| {
            let test = CellTest {
                cursor,
                pattern,
                late: false,
                may_be_frame: cursor != 0,
            };
            this.require_pattern(test, None, fail);
        };
        let allowed = slide
            .to
            .slot(slide.layer)
            .map_or(layer.objects, |slot| slot.test.objects);
        let require_free = |this: &mut Self, fail| {
            this.require_bits(step, motion, MOVING, 0, fail);
            // There is no second such object to meet.
            let known = allowed - Set::of(slide.object);
            this.require_object(Place::new(step, slide.layer), Set::of(EMPTY), known, fail);
        };
        require(self, 0, slide.from, other);
        require(self, step, slide.to, finished);
        require_free(self, crowded);
        // The journal then has these two cells in a row, so that if what sent the object
        // off steps after it, undo sees a trade.
        self.op_at(step, Op::Put, &[layer.byte(), u8::MAX, 0]);
        self.op_at(0, Op::Mark, &[motion, !MOVING, 0]);
        self.assign(variable::RESULT, 0);
        self.block(|this, stopped| {
            let further = this.here();
            this.move_anchor(step);
            require(this, 0, &ground, stopped);
            require(this, step, slide.to, stopped);
            this.block(|this, taken| {
                require_free(this, taken);
                this.jump(further);
            });
            this.assign(variable::RESULT, 1);
        });
        self.op_at(0, Op::Mark, &[motion, u8::MAX, slide.motion]);
        self.jump(arrived);
    }

    fn arrive(&mut self, &Slide { layer, object, .. }: &Slide<'_>) {
        let packed = self.plan.packing.layers[layer];
        self.op(Op::Carry, &[packed.byte(), packed.mask]);
        for list in self
            .plan
            .index
            .on_layer(layer)
            .filter(|list| list.objects.has(object))
        {
            self.op(Op::Relist, &[list.number]);
        }
        self.op_at(0, Op::Enlist, &[MOVERS]);
    }
}
