//! Groups that only slide one object along, a cell in each pass.

use bytecell_puzzlescript::model::Direction;

use super::pattern::{Group, Pattern, Rule, Slot};
use super::set::{DIRECTIONS, EMPTY, Motions, STILL, Set, Value};

/// A rule that takes a moving object from one cell to the next, and does nothing else.
pub struct Slide<'a> {
    pub layer: usize,
    pub object: Value,
    pub motion: Motions,
    pub direction: Direction,
    pub from: &'a Pattern,
    pub to: &'a Pattern,
}

/// A group's rules, if all slide the same object and each for a motion of its own. While
/// there is only one such object, only one of them can match, once in each pass.
pub fn slides(group: &Group) -> Option<Vec<Slide<'_>>> {
    if group.random || group.late || group.rigid.is_some() {
        return None;
    }
    let slides: Vec<Slide<'_>> = group.rules.iter().map(slide).collect::<Option<_>>()?;
    let first = slides.first()?;
    let motions = slides.iter().fold(0, |all, slide| all | slide.motion);
    let is_same = |slide: &Slide<'_>| (slide.layer, slide.object) == (first.layer, first.object);
    (slides.iter().all(is_same) && motions.count_ones() as usize == slides.len()).then_some(slides)
}

fn slide(rule: &Rule) -> Option<Slide<'_>> {
    let ([bracket], []) = (&rule.brackets[..], &rule.commands[..]) else {
        return None;
    };
    let [run] = &bracket.runs[..] else {
        return None;
    };
    let [first, second] = &run[..] else {
        return None;
    };
    let back = match rule.direction {
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
        Direction::Left => Direction::Right,
        Direction::Right => Direction::Left,
    };
    let forwards = between(first, second, rule.direction);
    forwards
        .or_else(|| between(second, first, back))
        .filter(|_| !rule.draws())
}

fn between<'a>(from: &'a Pattern, to: &'a Pattern, direction: Direction) -> Option<Slide<'a>> {
    let (left, entered) = (only_write(from)?, only_write(to)?);
    let (object, motion) = (left.test.objects.iter().next()?, left.test.motions);
    let (behind, ahead) = (left.after(), entered.after());
    let is_slide = left.layer == entered.layer
        && object != EMPTY
        && (left.test.objects, behind.objects, ahead.objects)
            == (Set::of(object), Set::of(EMPTY), Set::of(object))
        && (behind.motions, ahead.motions) == (STILL, motion)
        && (motion & DIRECTIONS).is_power_of_two()
        && motion & !DIRECTIONS == 0
        && entered.test.objects.has(EMPTY)
        && entered.test.motions & STILL != 0;
    is_slide.then_some(Slide {
        layer: left.layer,
        object,
        motion,
        direction,
        from,
        to,
    })
}

fn only_write(cell: &Pattern) -> Option<&Slot> {
    let mut writes = cell.slots.iter().filter(|slot| slot.writes());
    writes.next().filter(|_| writes.next().is_none())
}
