//! Spares the interpreter the jump with which a busy loop begins.

use std::collections::HashMap;

use bytecell::program::Op;

use crate::code::{Item, Label, Step};

/// Replaces each jump to the foot of a loop that it comes just before with a copy of that foot,
/// and a jump past the loop. New labels are counted in `labels`.
pub fn enter_directly(items: &[Item], labels: &mut usize) -> Vec<Item> {
    let mut feet = HashMap::<Label, (usize, Step)>::new();
    let mut next = None;
    for (index, item) in items.iter().enumerate().rev() {
        match *item {
            Item::Step(step) => next = Some((index, step)),
            Item::Label(label) => feet.extend(next.map(|foot| (label, foot))),
            Item::Line(_) | Item::Body(_) => {}
        }
    }
    let (mut result, mut exits) = (Vec::with_capacity(items.len()), HashMap::new());
    for (index, &item) in items.iter().enumerate() {
        let entry = item.step().filter(|it| it.op == Op::Jump && it.is_busy());
        let foot = entry.and_then(|jump| feet.get(&jump.target?));
        match (entry, foot) {
            (Some(&jump), Some(&(end, foot)))
                if foot.op == Op::NextListed
                    && foot.target.map(Item::Label).as_ref() == items.get(index + 1) =>
            {
                let exit = Label(*labels);
                *labels += 1;
                exits.insert(end, exit);
                result.extend([Item::Step(foot), Item::Step(jump.to(exit))]);
            }
            _ => result.push(item),
        }
        result.extend(exits.remove(&index).map(Item::Label));
    }
    result
}
