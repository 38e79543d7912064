//! Other instructions that do what one does, given what is known there.

use crate::instruction::{
    A, COMPARISONS, Instruction, LOADS, Mode, Name, Place, STACK, STORES, X, Y, places,
};
use crate::study::Study;
use crate::values::{Facts, Value};

pub fn substitutes(study: &Study<'_>, index: usize, facts: &Facts) -> Vec<Instruction> {
    let mut all = same_result(study, index, facts);
    all.extend(same_inputs(study, index, facts));
    all.retain(|it| it.is_gone() || it.opcode().is_some());
    all
}

/// An instruction on each operand that gives a value.
fn on_value(study: &Study<'_>, facts: &Facts, name: Name, value: Value) -> Vec<Instruction> {
    let immediate = value.operand().map(|operand| Instruction {
        mode: Mode::Immediate,
        operand,
        ..Instruction::implied(name)
    });
    let named = facts
        .holders(value)
        .filter_map(|place| study.function.naming(name, place));
    immediate.into_iter().chain(named).collect()
}

/// Those that leave the same in every place that is live.
fn same_result(study: &Study<'_>, index: usize, facts: &Facts) -> Vec<Instruction> {
    use Name::{CLC, DEX, DEY, INX, INY, NOP, SEC, TAX, TAY, TXA, TYA};
    let (old, effect) = (&study.function.code[index], study.live.effects[index]);
    if effect.is_needed || old.memory[0].is_some_and(|place| STACK.contains(&place)) {
        return Vec::new();
    }
    let wanted = study.after(facts, old);
    let short = [NOP, TXA, TYA, TAX, TAY, INX, INY, DEX, DEY, CLC, SEC];
    let mut all = short.map(Instruction::implied).to_vec();
    if let Some(result) = places(effect.writes & study.live.after[index]).next() {
        let value = wanted.values[result];
        all.extend(
            LOADS
                .iter()
                .flat_map(|&name| on_value(study, facts, name, value)),
        );
    }
    all.retain(|new| {
        let writes = effect.writes | study.ties.effect(&study.function, new).writes;
        let got = study.after(&facts.fork(), new);
        places(writes & study.live.after[index]).all(|place| wanted.agrees(&got, place))
    });
    all
}

/// The same operation, on other places that hold the same.
fn same_inputs(study: &Study<'_>, index: usize, facts: &Facts) -> Vec<Instruction> {
    let old = study.function.code[index];
    let twins = |of: Place| {
        let registers = [A, X, Y].into_iter();
        registers.filter(move |&it| it != of && facts.values[it] == facts.values[of])
    };
    let mut all = Vec::new();
    for names in [STORES, COMPARISONS] {
        let others = old.among(names).into_iter().flat_map(twins);
        all.extend(others.map(|it| Instruction {
            name: names[it],
            ..old
        }));
    }
    match (old.mode, old.memory) {
        (Mode::AbsoluteX, _) if twins(X).any(|it| it == Y) => all.push(Instruction {
            mode: Mode::AbsoluteY,
            ..old
        }),
        (Mode::AbsoluteY, _) if twins(Y).any(|it| it == X) => all.push(Instruction {
            mode: Mode::AbsoluteX,
            ..old
        }),
        (Mode::IndirectIndexedY, [Some(low), Some(high)]) => {
            let addresses = &study.function.setting.addresses;
            let pointers = facts.holders(facts.values[low]).filter_map(|low| {
                let operand = addresses[low].filter(|it| it.number < 0xff)?;
                let is_next =
                    |&it: &Place| addresses[it].is_some_and(|it| it.number == operand.number + 1);
                let memory = [
                    Some(low),
                    Some(facts.holders(facts.values[high]).find(is_next)?),
                ];
                Some(Instruction {
                    operand,
                    memory,
                    ..old
                })
            });
            all.extend(pointers);
        }
        (_, [Some(place), _])
            if old.is_direct() && old.among(STORES).is_none() && !old.alters() =>
        {
            all.extend(on_value(study, facts, old.name, facts.values[place]));
        }
        _ => {}
    }
    all
}
