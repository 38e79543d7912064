//! Shorter ways through a function.

use crate::function::Function;
use crate::instruction::{Instruction, Name, STACK, Set};
use crate::study::Study;
use crate::values::Facts;

/// How many instructions a jump may be carried past.
const REACH: usize = 12;

pub fn shortcuts(study: &Study<'_>, index: usize, facts: &Facts) -> Vec<Function> {
    let (code, mut all) = (&study.function.code, Vec::new());
    let this = code[index];
    if let Some((flag, is_set)) = this.condition()
        && let (Some(known), Some(label)) = (facts.flag(flag), this.label)
    {
        let jump = Instruction::going_to(Name::JMP, label);
        let new = if known == is_set {
            jump
        } else {
            Instruction::GONE
        };
        all.push(study.with([(index, new)]));
    }
    if study.is_label[index] {
        all.extend(threaded(study, index));
    }
    let Some(label) = this.label else {
        return all;
    };
    let further = onward(study, index, label).map(|to| Instruction::going_to(this.name, to));
    all.extend(further.map(|new| study.with([(index, new)])));
    if let Some(opposite) = this.opposite() {
        let next = code[index + 1];
        if let (Name::JMP, Some(far), false) = (next.name, next.label, study.is_label[index + 1]) {
            let jump = Instruction::going_to(Name::JMP, label);
            all.push(study.with([
                (index, Instruction::going_to(opposite, far)),
                (index + 1, jump),
            ]));
        }
        all.extend(hoisted(study, index, label, opposite));
        return all;
    }
    if code[label].name == Name::RTS {
        all.push(study.with([(index, code[label])]));
    }
    all.extend(joined(study, index, label));
    // What both ways into the label end with is needed once.
    if let (Some(own), Some(other)) = (index.checked_sub(1), label.checked_sub(1))
        && is_same(&code[own], &code[other])
        && code[own].label.is_none()
        && own != other
        && !study.is_label[index]
    {
        all.push(study.with([(own, Instruction::going_to(Name::JMP, other))]));
    }
    all
}

fn is_same(one: &Instruction, other: &Instruction) -> bool {
    (one.opcode(), one.operand, one.memory) == (other.opcode(), other.operand, other.memory)
}

/// The furthest place to which the way from one instruction to another may go straight, since
/// the branches between are decided and nothing between is of use there.
fn onward(study: &Study<'_>, from: usize, to: usize) -> Option<usize> {
    let code = &study.function.code;
    let mut facts = study.after(study.facts[from].as_ref()?, &code[from]);
    if let Some((flag, is_set)) = code[from].condition() {
        facts.assume(flag, is_set == (code[from].label == Some(to)));
    }
    let (mut at, mut written, mut best) = (to, 0 as Set, None);
    for _ in 0..REACH {
        let (this, effect) = (&code[at], study.live.effects[at]);
        at = match (this.condition(), this.label) {
            (Some((flag, is_set)), Some(label)) => match facts.flag(flag) {
                Some(known) if known == is_set => label,
                Some(_) => at + 1,
                None => break,
            },
            (_, Some(label)) => label,
            _ if effect.is_needed || this.memory[0].is_some_and(|it| STACK.contains(&it)) => break,
            _ => at + 1,
        };
        facts.run(this, &study.function, study.ties);
        written |= effect.writes;
        best = Some(at)
            .filter(|&at| written & study.live.before[at] == 0)
            .or(best);
    }
    best.filter(|&best| best != to)
}

/// The function in which every way into a label goes onward as far as it can.
fn threaded(study: &Study<'_>, label: usize) -> Option<Function> {
    let code = &study.function.code;
    let jumps = (0..code.len()).filter(|&from| code[from].label == Some(label));
    let jumps = jumps.filter_map(|from| {
        Some((
            from,
            Instruction::going_to(code[from].name, onward(study, from, label)?),
        ))
    });
    let above = label
        .checked_sub(1)
        .filter(|&above| code[above].runs_on())?;
    let jump = Instruction::going_to(Name::JMP, onward(study, above, label)?);
    let mut function = study.with(jumps);
    function.insert(&[(above, jump)]);
    Some(function)
}

/// The function in which a jump is followed by the stretch that it goes to, if nothing runs into that.
fn joined(study: &Study<'_>, jump: usize, label: usize) -> Option<Function> {
    let code = &study.function.code;
    let last = (label..code.len()).find(|&it| !code[it].runs_on())?;
    let stretch = label..=last;
    if code[label.checked_sub(1)?].runs_on() || stretch.contains(&jump) {
        return None;
    }
    let mut order: Vec<usize> = (0..code.len()).filter(|it| !stretch.contains(it)).collect();
    let after = order.partition_point(|&it| it <= jump);
    order.splice(after..after, stretch);
    let mut function = study.function.clone();
    function.arrange(order);
    Some(function)
}

/// For a choice between two instructions: one is done in any case, and the other may override it.
fn hoisted(study: &Study<'_>, branch: usize, label: usize, opposite: Name) -> Option<Function> {
    let (code, live) = (&study.function.code, &study.live);
    let [first, jump] = *code.get(branch + 1..)?.first_chunk()?;
    let (effect, end) = (live.effects[branch + 1], jump.label?);
    let is_plain = !effect.is_needed && first.memory[0].is_none_or(|it| !STACK.contains(&it));
    if jump.name != Name::JMP
        || !is_plain
        || study.is_label[branch + 1]
        || study.is_label[branch + 2]
    {
        return None;
    }
    // It comes before the branch, or else before the test that the branch follows.
    let is_harmless = effect.writes & live.before[label] == 0;
    let onward = [
        (branch + 1, Instruction::going_to(opposite, end)),
        (branch + 2, Instruction::going_to(Name::JMP, label)),
    ];
    if is_harmless && effect.writes & live.effects[branch].reads == 0 {
        return Some(study.with(onward.into_iter().chain([(branch, first)])));
    }
    let test = branch.checked_sub(1).filter(|_| !study.is_label[branch])?;
    let tested = live.effects[test];
    let commutes = !tested.is_needed
        && code[test].memory[0].is_none_or(|it| !STACK.contains(&it))
        && effect.writes & tested.reads == 0
        && effect.reads & tested.writes == 0
        && effect.writes & !tested.writes & live.before[branch] == 0
        && effect.writes & tested.writes & live.before[end] == 0;
    commutes.then(|| {
        study.with(
            onward
                .into_iter()
                .chain([(test, first), (branch, code[test])]),
        )
    })
}
