//! Which places are known to hold the same, and what.

use crate::function::Function;
use crate::instruction::{
    A, CARRY, COMPARISONS, Instruction, LOADS, Mode, NEGATIVE, Name, Operand, Place, STORES,
    TRANSFERS, X, Y, ZERO, only, places,
};
use crate::liveness::Ties;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Byte(u8),
    /// Part of an address that may yet change: the index of its link, and what it is now.
    Linked(u16, u8),
    /// The same wherever it has the same number.
    Unknown(u16),
}

impl Value {
    /// As the operand of an immediate instruction.
    pub fn operand(self) -> Option<Operand> {
        let (link, byte) = match self {
            Self::Byte(byte) => (None, byte),
            Self::Linked(link, byte) => (Some(link), byte),
            Self::Unknown(_) => return None,
        };
        Some(Operand {
            number: byte.into(),
            link,
        })
    }

    fn byte(self) -> Option<u8> {
        match self {
            Self::Byte(byte) => Some(byte),
            _ => None,
        }
    }
}

/// What is known between two instructions.
#[derive(Clone, Debug)]
pub struct Facts {
    /// For each place. The zero and negative flags hold the value that set them.
    pub values: Vec<Value>,
    /// What a branch has shown of those two.
    shown: [Option<bool>; 2],
    /// The two values that are equal if the zero flag is set.
    compared: Option<[Value; 2]>,
    unknowns: u16,
}

impl Facts {
    fn new(function: &Function) -> Self {
        let unknowns = function.setting.addresses.len() as u16;
        Self {
            values: (0..unknowns).map(Value::Unknown).collect(),
            shown: [None; 2],
            compared: None,
            unknowns,
        }
    }

    /// Before each instruction, unless it cannot be reached.
    pub fn of(function: &Function, ties: Ties<'_>) -> Vec<Option<Self>> {
        let (mut all, is_label) = (vec![None::<Self>; function.code.len()], function.labels());
        let mut is_new = vec![false; all.len()];
        (all[0], is_new[0]) = (Some(Self::new(function)), true);
        while let Some(index) = is_new.iter().position(|&is_new| is_new) {
            is_new[index] = false;
            let instruction = &function.code[index];
            for (way, next) in function.after(index).enumerate() {
                let mut facts = all[index].clone().expect("it has been reached");
                facts.run(instruction, function, ties);
                if (instruction.condition())
                    .is_some_and(|(flag, is_set)| !facts.assume(flag, is_set == (way == 1)))
                {
                    continue;
                }
                if is_label[next] {
                    facts = facts.shared_with(all[next].as_ref().unwrap_or(&facts));
                    let is_same =
                        |old: &Self| (&old.values, old.shown) == (&facts.values, facts.shown);
                    if all[next].as_ref().is_some_and(is_same) {
                        continue;
                    }
                }
                (all[next], is_new[next]) = (Some(facts), true);
            }
        }
        all
    }

    /// What holds in both, with each unknown named after its first place.
    fn shared_with(&self, other: &Self) -> Self {
        let pair = |place: Place| (self.values[place], other.values[place]);
        let value = |place: Place| match pair(place) {
            (one, two) if one == two && one.operand().is_some() => one,
            both => Value::Unknown((0..place).find(|&it| pair(it) == both).unwrap_or(place) as u16),
        };
        Self {
            values: (0..self.values.len()).map(value).collect(),
            shown: [ZERO, NEGATIVE]
                .map(|it| self.flag(it).filter(|_| self.flag(it) == other.flag(it))),
            compared: None,
            unknowns: self.values.len() as u16,
        }
    }

    pub fn flag(&self, flag: Place) -> Option<bool> {
        let byte = self.values[flag].byte();
        match flag {
            ZERO => byte.map(|it| it == 0).or(self.shown[0]),
            NEGATIVE => byte.map(|it| it >= 0x80).or(self.shown[1]),
            _ => byte.map(|it| it != 0),
        }
    }

    /// Learns the state of a flag, and says whether that can be.
    pub fn assume(&mut self, flag: Place, is_set: bool) -> bool {
        if let Some(known) = self.flag(flag) {
            return known == is_set;
        }
        match flag {
            ZERO if is_set => {
                self.equate([self.values[ZERO], Value::Byte(0)]);
                if let Some(pair) = self.compared {
                    self.equate(pair);
                }
                self.shown[0] = Some(true);
            }
            ZERO | NEGATIVE => self.shown[flag - ZERO] = Some(is_set),
            _ => self.values[flag] = Value::Byte(is_set.into()),
        }
        true
    }

    fn equate(&mut self, [one, other]: [Value; 2]) {
        let [old, new] = match one {
            Value::Unknown(_) => [one, other],
            _ => [other, one],
        };
        for value in self
            .values
            .iter_mut()
            .filter(|it| **it == old && it.operand().is_none())
        {
            *value = new;
        }
    }

    /// Whether a place would serve as well after `other`, which came from the same facts by [`Self::fork`].
    pub fn agrees(&self, other: &Self, place: Place) -> bool {
        let is_flag = place == ZERO || place == NEGATIVE;
        self.values[place] == other.values[place]
            || is_flag && self.flag(place).is_some() && self.flag(place) == other.flag(place)
    }

    /// A copy whose new unknowns are unlike any that these facts will have.
    pub fn fork(&self) -> Self {
        Self {
            unknowns: u16::MAX / 2,
            ..self.clone()
        }
    }

    /// The places that hold a value.
    pub fn holders(&self, value: Value) -> impl Iterator<Item = Place> {
        (0..self.values.len()).filter(move |&place| self.values[place] == value)
    }

    fn unknown(&mut self) -> Value {
        self.unknowns += 1;
        Value::Unknown(self.unknowns)
    }

    fn forget(&mut self, places: impl Iterator<Item = Place>) {
        for place in places {
            self.values[place] = self.unknown();
        }
    }

    /// Moves past an instruction.
    pub fn run(&mut self, instruction: &Instruction, function: &Function, ties: Ties<'_>) {
        use Name::*;
        let effect = ties.effect(function, instruction);
        let own = match (instruction.mode, instruction.name) {
            (Mode::Accumulator, _) => Some(A),
            (_, INX | DEX) => Some(X),
            (_, INY | DEY) => Some(Y),
            _ => instruction.memory[0].filter(|_| !instruction.is_pointed()),
        };
        let Operand { number, link } = instruction.operand;
        let operand = match (instruction.mode, own) {
            (Mode::Immediate, _) => link.map_or(Value::Byte(number as u8), |it| {
                Value::Linked(it, number as u8)
            }),
            (_, Some(place)) => self.values[place],
            _ => self.unknown(),
        };
        let ([a, x, y], carry) = ([A, X, Y].map(|it| self.values[it]), self.flag(CARRY));
        let is_store = instruction.among(STORES).is_some() || instruction.alters();
        if instruction.name == JSR || is_store && own.is_none() {
            let all = 0..self.values.len();
            self.forget(all.filter(|&place| function.setting.private & only(place) == 0));
        }
        self.forget(places(effect.writes));
        if effect.writes & only(ZERO) != 0 {
            (self.shown, self.compared) = ([None; 2], None);
        }

        let exact = |value: Value, carry: Option<bool>| Some((value, carry));
        let shifted = |by: fn(u8, bool) -> (u8, bool), carry: Option<bool>| {
            let (byte, carry) = by(operand.byte()?, carry?);
            exact(Value::Byte(byte), Some(carry))
        };
        let sum = |a: Value, b: Option<u8>, carry: Option<bool>| match (a.byte(), b?, carry?) {
            (_, 0, false) => exact(a, Some(false)),
            (_, 0xff, true) => exact(a, Some(true)),
            (Some(a), b, carry) => {
                let (byte, carry) = a.carrying_add(b, carry);
                exact(Value::Byte(byte), Some(carry))
            }
            _ => None,
        };
        let logic = |work: fn(u8, u8) -> u8, neutral: u8| match (a.byte(), operand.byte()) {
            (Some(a), Some(b)) => exact(Value::Byte(work(a, b)), None),
            (_, Some(b)) if b == neutral => exact(a, None),
            (Some(a), _) if a == neutral => exact(operand, None),
            _ => None,
        };
        let stepped = |by: i8| exact(Value::Byte(operand.byte()?.wrapping_add_signed(by)), None);
        let left = |byte: u8, carry: bool| (byte << 1 | u8::from(carry), byte >= 0x80);
        let right = |byte: u8, carry: bool| (byte >> 1 | u8::from(carry) << 7, byte & 1 != 0);
        // Where the result goes, and with it the carry, if they are known.
        let (home, result) = match instruction.name {
            STA | STX | STY | PHA => {
                let value = [a, x, y][instruction.among(STORES).unwrap_or(A)];
                own.into_iter().for_each(|place| self.values[place] = value);
                return;
            }
            CLC | SEC => return self.values[CARRY] = Value::Byte((instruction.name == SEC).into()),
            LDA | LDX | LDY | PLA => (instruction.among(LOADS).or(Some(A)), exact(operand, None)),
            TAX | TAY | TXA | TYA => {
                let transfer = TRANSFERS.iter().find(|it| it.0 == instruction.name);
                let &(_, from, to) = transfer.expect("all four are there");
                (Some(to), exact([a, x, y][from], None))
            }
            CMP | CPX | CPY => {
                let value = [a, x, y][instruction.among(COMPARISONS).unwrap_or(A)];
                self.compared = Some([value, operand]);
                match value == operand {
                    true => (None, exact(Value::Byte(0), Some(true))),
                    false => (None, sum(value, operand.byte().map(|it| !it), Some(true))),
                }
            }
            ADC => (
                Some(A),
                sum(a, operand.byte(), carry).or(sum(operand, a.byte(), carry)),
            ),
            SBC => (Some(A), sum(a, operand.byte().map(|it| !it), carry)),
            AND => (Some(A), logic(|a, b| a & b, 0xff)),
            ORA => (Some(A), logic(|a, b| a | b, 0)),
            EOR => (Some(A), logic(|a, b| a ^ b, 0)),
            ASL => (own, shifted(left, Some(false))),
            LSR => (own, shifted(right, Some(false))),
            ROL => (own, shifted(left, carry)),
            ROR => (own, shifted(right, carry)),
            INC | INX | INY => (own, stepped(1)),
            DEC | DEX | DEY => (own, stepped(-1)),
            _ => return,
        };
        let (value, carry) = result.unwrap_or_else(|| (self.unknown(), None));
        for place in home.into_iter().chain([ZERO, NEGATIVE]) {
            self.values[place] = value;
        }
        if let Some(carry) = carry {
            self.values[CARRY] = Value::Byte(carry.into());
        }
    }
}
