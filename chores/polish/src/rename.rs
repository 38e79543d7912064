//! Keeps a value in another place for all its life, so that copies of it fall away.

use crate::function::Function;
use crate::instruction::{
    A, COMPARISONS, Instruction, KEPT, LOADS, Mode, NEGATIVE, Name, Place, REGISTERS, STORES,
    TRANSFERS, X, Y, ZERO, only, places,
};
use crate::study::Study;
use crate::values::Facts;

/// The functions in which what an instruction writes lives elsewhere.
pub fn renamings(study: &Study<'_>, index: usize) -> Vec<Function> {
    let (this, setting) = (&study.function.code[index], &study.function.setting);
    let written = study.live.effects[index].writes & study.live.after[index];
    let Some(from) = places(written).next().filter(|_| this.name != Name::JSR) else {
        return Vec::new();
    };
    let life = life(study, index, from);
    if from <= Y {
        let others = [A, X, Y].into_iter().filter(|&to| to != from);
        return others
            .filter_map(|to| renamed(study, &life, from, to))
            .collect();
    }
    let Some(address) = setting.addresses[from] else {
        return Vec::new();
    };
    // The places that it is copied from or to.
    let mut homes: Vec<Place> = Vec::new();
    for &at in &life {
        let (Some(facts), here) = (&study.facts[at], &study.function.code[at]) else {
            continue;
        };
        let beyond =
            (at..(at + 3).min(study.facts.len())).take_while(|&it| it == at || !study.is_label[it]);
        for later in beyond
            .filter_map(|it| study.facts[it].as_ref())
            .chain([&study.after(facts, here)])
        {
            homes.extend(later.holders(later.values[from]));
        }
    }
    homes.sort_unstable();
    homes.dedup();
    homes.retain(|&to| {
        to != from && setting.private & only(to) != 0 && setting.addresses[to].is_some()
    });
    let rename = |to| renamed(study, &life, from, to);
    let mut all: Vec<_> = homes.into_iter().filter_map(rename).collect();
    if address.number > 0xff || KEPT & only(from) != 0 {
        all.extend(REGISTERS.filter(|&to| to != from).find_map(rename));
    }
    all
}

/// The instructions that write, read or pass on what one puts in a place, and those that share a reader.
fn life(study: &Study<'_>, index: usize, place: Place) -> Vec<usize> {
    let (live, bit, all) = (&study.live, only(place), 0..study.function.code.len());
    // Each instruction has a way in and a way out.
    let mut joins = vec![Vec::new(); 2 * all.len()];
    let mut join = |one: usize, other: usize| {
        joins[one].push(other);
        joins[other].push(one);
    };
    for at in all
        .clone()
        .filter(|&at| (live.before[at] | live.after[at]) & bit != 0)
    {
        let effect = live.effects[at];
        if live.before[at] & bit != 0 && (effect.writes & bit == 0 || effect.reads & bit != 0) {
            join(2 * at, 2 * at + 1);
        }
        for next in study
            .function
            .after(at)
            .filter(|&next| live.before[next] & bit != 0)
        {
            join(2 * at + 1, 2 * next);
        }
    }
    let (mut is_in, mut waiting) = (vec![false; joins.len()], vec![2 * index + 1]);
    while let Some(way) = waiting.pop() {
        if !std::mem::replace(&mut is_in[way], true) {
            waiting.extend(&joins[way]);
        }
    }
    all.filter(|&at| is_in[2 * at] || is_in[2 * at + 1])
        .collect()
}

fn renamed(study: &Study<'_>, life: &[usize], from: Place, to: Place) -> Option<Function> {
    let live = &study.live;
    if life[0] == 0 && live.before[0] & only(from) != 0 {
        return None;
    }
    let mut changes = Vec::new();
    for &at in life {
        let (this, effect) = (study.function.code[at], live.effects[at]);
        let before = study.facts[at].as_ref()?;
        let after = study.after(before, &this);
        let spoils = |written: Place, other: Place| {
            effect.writes & only(written) != 0 && live.after[at] & only(other) != 0
        };
        if (spoils(from, to) || spoils(to, from)) && after.values[from] != after.values[to] {
            return None;
        }
        if (effect.reads | effect.writes) & only(from) == 0 {
            continue;
        }
        let new = match from {
            A | X | Y => in_register(this, from, to)?,
            _ if this.is_direct() && this.name != Name::JSR => {
                study.function.naming(this.name, to)?
            }
            _ => return None,
        };
        let keeps =
            |flag: Place| live.after[at] & only(flag) == 0 || Facts::agrees(before, &after, flag);
        let is_sound = match new.is_gone() {
            true => keeps(ZERO) && keeps(NEGATIVE),
            false => new.opcode().is_some(),
        };
        changes.push(is_sound.then_some((at, new))?);
    }
    let study = Study::of(study.with(changes), study.ties);
    let is_idle = |&at: &usize| {
        let this = &study.function.code[at];
        let store = this.among(STORES).zip(study.facts[at].as_ref());
        store.is_some_and(|(source, facts)| {
            this.is_direct()
                && this.memory[0] == Some(to)
                && facts.values[source] == facts.values[to]
        })
    };
    let idle = (0..study.facts.len()).filter(is_idle);
    Some(study.with(idle.map(|at| (at, Instruction::GONE))))
}

fn in_register(mut this: Instruction, from: Place, to: Place) -> Option<Instruction> {
    use Name::{DEX, DEY, INX, INY, NOP};
    let rename = |place: Place| if place == from { to } else { place };
    if let Some(&(_, source, target)) = TRANSFERS.iter().find(|it| it.0 == this.name) {
        let pair = (rename(source), rename(target));
        let transfer = TRANSFERS
            .iter()
            .find(|it| (it.1, it.2) == pair)
            .map(|it| it.0);
        return transfer
            .or((pair.0 == pair.1).then_some(NOP))
            .map(Instruction::implied);
    }
    let families = [LOADS, STORES, COMPARISONS, [NOP, INX, INY], [NOP, DEX, DEY]];
    match families
        .iter()
        .find_map(|names| Some(names[rename(this.among(*names)?)]))
    {
        Some(NOP) => return None,
        Some(name) => this.name = name,
        None if from == A || matches!(this.name, Name::JSR | Name::RTS) => return None,
        None => {}
    }
    this.mode = match (this.mode, from, to) {
        (Mode::AbsoluteX, X, Y) => Mode::AbsoluteY,
        (Mode::AbsoluteY, Y, X) => Mode::AbsoluteX,
        (Mode::AbsoluteX | Mode::ZeroPageX, X, _) => return None,
        (Mode::AbsoluteY | Mode::ZeroPageY | Mode::IndirectIndexedY, Y, _) => return None,
        (mode, ..) => mode,
    };
    Some(this)
}
