//! Rules as sets: for each slot, what may be there before and after.

use std::collections::BTreeMap;

use bytecell_puzzlescript::model::{self, Command, Direction, ObjectId, Selector};

use super::set::{ANY_MOTION, DIRECTIONS, EMPTY, Motions, STILL, Set, Value};

/// The layer and value of every object.
pub struct Objects(Vec<(usize, Value)>);

impl Objects {
    /// `Err` has the line of an object that its layer has no room for.
    pub fn new(game: &model::Game) -> Result<Self, usize> {
        let mut counts = vec![EMPTY; game.layers];
        let place = |object: &model::Object| {
            let count = &mut counts[object.layer];
            *count = count.checked_add(1).ok_or(object.line)?;
            Ok((object.layer, *count))
        };
        game.objects
            .iter()
            .map(place)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub fn place(&self, object: ObjectId) -> (usize, Value) {
        self.0[object]
    }

    fn values(&self, objects: &[ObjectId]) -> Set {
        objects.iter().map(|&object| self.0[object].1).collect()
    }

    pub fn by_layer(&self, objects: &[ObjectId]) -> BTreeMap<usize, Set> {
        let mut layers = BTreeMap::<usize, Set>::new();
        for &(layer, value) in objects.iter().map(|&object| &self.0[object]) {
            *layers.entry(layer).or_default() |= Set::of(value);
        }
        layers
    }

    /// The patterns of which a selected cell matches at least one.
    pub fn selected(&self, selector: &Selector) -> Vec<Pattern> {
        match selector {
            Selector::Any(objects) => (self.by_layer(objects).into_iter())
                .map(|(layer, set)| Pattern::testing([(layer, set)]))
                .collect(),
            Selector::All(objects) => {
                let members = objects.iter().map(|&object| self.place(object));
                vec![Pattern::testing(
                    members.map(|(layer, value)| (layer, Set::of(value))),
                )]
            }
        }
    }

    /// The patterns of which every other cell matches at least one.
    pub fn unselected(&self, selector: &Selector) -> Vec<Pattern> {
        match selector {
            Selector::Any(objects) => {
                let layers = self.by_layer(objects).into_iter();
                vec![Pattern::testing(
                    layers.map(|(layer, set)| (layer, Set::ALL - set)),
                )]
            }
            Selector::All(objects) => (objects.iter().map(|&object| self.place(object)))
                .map(|(layer, value)| Pattern::testing([(layer, Set::ALL - Set::of(value))]))
                .collect(),
        }
    }
}

/// What a slot may hold at some moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub objects: Set,
    pub motions: Motions,
}

impl State {
    pub const ANY: Self = Self {
        objects: Set::ALL,
        motions: ANY_MOTION,
    };

    pub fn is_impossible(self) -> bool {
        self.objects.is_empty() || self.motions == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.objects.meets(other.objects) && self.motions & other.motions != 0
    }
}

/// A write of a slot's object: those in `from` become `to`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Put {
    pub from: Set,
    pub to: Value,
}

impl Put {
    pub fn always(to: Value) -> Self {
        Self {
            from: Set::ALL - Set::of(to),
            to,
        }
    }
}

/// A write of a slot's motion: those in `from` become `to`, or one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Push {
    pub from: Motions,
    pub to: Motions,
}

impl Push {
    pub const RANDOM: Self = Self {
        from: ANY_MOTION,
        to: DIRECTIONS,
    };

    pub fn always(to: Motions) -> Self {
        Self {
            from: ANY_MOTION & !to,
            to,
        }
    }

    pub fn is_random(self) -> bool {
        self.to == DIRECTIONS
    }
}

/// What a rule asks of a slot and does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub layer: usize,
    pub test: State,
    /// What the slot may hold when it is written: more than `test`, if another
    /// bracket can have written the same cell first.
    pub before: State,
    pub put: Put,
    pub push: Push,
    /// The objects of this layer in the cell's `random` pool.
    pub drawn: Set,
    /// Whether it gets the rule's rigid mark.
    pub marks: bool,
}

impl Slot {
    pub fn new(layer: usize, test: State) -> Self {
        Self {
            layer,
            test,
            before: test,
            put: Put::default(),
            push: Push::default(),
            drawn: Set::NONE,
            marks: false,
        }
    }

    pub fn objects_after(&self, from: Set) -> Set {
        let mut after = from - self.put.from;
        if from.meets(self.put.from) {
            after |= Set::of(self.put.to);
        }
        if from.is_empty() {
            after
        } else {
            after | self.drawn
        }
    }

    pub fn motions_after(&self, from: Motions) -> Motions {
        let pushed = if from & self.push.from != 0 {
            self.push.to
        } else {
            0
        };
        let stopped = if from != 0 && !self.drawn.is_empty() {
            STILL
        } else {
            0
        };
        from & !self.push.from | pushed | stopped
    }

    pub fn after(&self) -> State {
        State {
            objects: self.objects_after(self.before.objects),
            motions: self.motions_after(self.before.motions),
        }
    }

    pub fn puts(&self) -> bool {
        self.put.from.meets(self.before.objects)
    }

    pub fn pushes(&self) -> bool {
        self.push.from & self.before.motions != 0
    }

    pub fn writes(&self) -> bool {
        self.puts() || self.pushes() || self.marks || !self.drawn.is_empty()
    }

    pub fn surely_changes(&self) -> bool {
        let pushes = self.before.motions & !self.push.from == 0 && !self.push.is_random();
        self.drawn.is_empty() && (self.put.from.covers(self.before.objects) || pushes)
    }
}

/// What a rule asks of a cell and does to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// By ascending layer.
    pub slots: Vec<Slot>,
}

impl Pattern {
    /// A pattern that writes nothing and passes where all these tests do.
    pub fn testing(tests: impl IntoIterator<Item = (usize, Set)>) -> Self {
        let mut pattern = Self::default();
        for (layer, objects) in tests {
            let slot = pattern.slot_mut(layer);
            slot.test.objects = slot.test.objects & objects;
            slot.before = slot.test;
        }
        pattern
    }

    pub fn object_tests(&self) -> impl Iterator<Item = (usize, Set)> {
        self.slots
            .iter()
            .map(|slot| (slot.layer, slot.test.objects))
    }

    fn from_model(cell: &model::Cell, objects: &Objects, rigid: bool) -> Self {
        use model::{MotionTest, MotionWrite, ObjectTest, ObjectWrite};
        let mut pattern = Self::default();
        for test in &cell.tests {
            let state = State {
                objects: match &test.object {
                    ObjectTest::OneOf(these) => objects.values(these),
                    ObjectTest::NoneOf(these) => Set::ALL - objects.values(these),
                },
                motions: match test.motion {
                    MotionTest::Any => ANY_MOTION,
                    MotionTest::Stationary => STILL,
                    MotionTest::Is(motion) => motion_bit(motion),
                },
            };
            *pattern.slot_mut(test.layer) = Slot::new(test.layer, state);
        }
        for write in &cell.writes {
            let slot = pattern.slot_mut(write.layer);
            slot.put = match &write.object {
                ObjectWrite::Keep => Put::default(),
                ObjectWrite::Set(object) => Put::always(objects.place(*object).1),
                ObjectWrite::Clear => Put::always(EMPTY),
                ObjectWrite::Remove(these) => Put {
                    from: objects.values(these),
                    to: EMPTY,
                },
            };
            slot.push = match write.motion {
                MotionWrite::Keep => Push::default(),
                MotionWrite::Clear => Push::always(STILL),
                MotionWrite::Set(motion) => Push::always(motion_bit(motion)),
                MotionWrite::Random => Push::RANDOM,
                MotionWrite::Drop(motion) => Push {
                    from: motion_bit(motion),
                    to: STILL,
                },
            };
            slot.marks = rigid && !matches!(write.motion, MotionWrite::Keep | MotionWrite::Drop(_));
        }
        for (layer, drawn) in objects.by_layer(&cell.random) {
            pattern.slot_mut(layer).drawn = drawn;
        }
        pattern
    }

    pub fn slot(&self, layer: usize) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.layer == layer)
    }

    pub fn slot_mut(&mut self, layer: usize) -> &mut Slot {
        let index = self.slots.partition_point(|slot| slot.layer < layer);
        if self.slots.get(index).is_none_or(|slot| slot.layer != layer) {
            self.slots.insert(index, Slot::new(layer, State::ANY));
        }
        &mut self.slots[index]
    }

    /// The pairs of slots that two patterns have on the same layer.
    pub fn shared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a Slot, &'a Slot)> {
        self.slots
            .iter()
            .filter_map(|slot| Some((slot, other.slot(slot.layer)?)))
    }

    pub fn writes(&self) -> bool {
        self.slots.iter().any(Slot::writes)
    }

    pub fn draws(&self) -> bool {
        self.slots
            .iter()
            .any(|slot| !slot.drawn.is_empty() || slot.push.is_random())
    }

    /// The pattern as it is with each object of its `random` pool drawn, in the
    /// order of the pool.
    pub fn outcomes(&self) -> Vec<Self> {
        let mut outcomes = Vec::new();
        for (index, slot) in self.slots.iter().enumerate() {
            for value in slot.drawn.iter() {
                let mut outcome = self.clone();
                outcome
                    .slots
                    .iter_mut()
                    .for_each(|slot| slot.drawn = Set::NONE);
                outcome.slots[index].put = Put::always(value);
                if slot.push.from == 0 || slot.push.to == STILL {
                    outcome.slots[index].push = Push::always(STILL);
                }
                outcomes.push(outcome);
            }
        }
        outcomes
    }
}

pub fn motion_bit(motion: model::Motion) -> Motions {
    1 << motion as u8
}

/// The runs of adjacent cells between a bracket's ellipses.
#[derive(Clone, Debug)]
pub struct Bracket {
    pub runs: Vec<Vec<Pattern>>,
}

impl Bracket {
    pub fn single(pattern: Pattern) -> Self {
        Self {
            runs: vec![vec![pattern]],
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &Pattern> {
        self.runs.iter().flatten()
    }

    pub fn writes(&self) -> bool {
        self.cells().any(Pattern::writes)
    }
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub line: usize,
    pub direction: Direction,
    pub brackets: Vec<Bracket>,
    pub commands: Vec<Command>,
    pub late: bool,
}

impl Rule {
    fn from_model(rule: &model::Rule, objects: &Objects, late: bool) -> Self {
        let mut brackets: Vec<Bracket> = Vec::new();
        for bracket in &rule.brackets {
            let convert = |cell| {
                let mut pattern = Pattern::from_model(cell, objects, rule.rigid);
                allow_for_overlap(&mut pattern, &brackets);
                pattern
            };
            let runs = bracket
                .runs
                .iter()
                .map(|run| run.iter().map(convert).collect());
            brackets.push(Bracket {
                runs: runs.collect(),
            });
        }
        Self {
            line: rule.line,
            direction: rule.direction,
            brackets,
            commands: rule.commands.clone(),
            late,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &Pattern> {
        self.brackets.iter().flat_map(Bracket::cells)
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.cells().flat_map(|cell| &cell.slots)
    }

    pub fn writers(&self) -> impl Iterator<Item = &Pattern> {
        self.cells().filter(|cell| cell.writes())
    }

    pub fn draws(&self) -> bool {
        self.cells().any(Pattern::draws)
    }
}

/// Brackets may match the same cell, and then the later finds what the earlier wrote.
fn allow_for_overlap(pattern: &mut Pattern, earlier: &[Bracket]) {
    for other in earlier.iter().flat_map(Bracket::cells) {
        if pattern.shared(other).all(|(a, b)| a.test.meets(b.test)) {
            for slot in &mut pattern.slots {
                if let Some(written) = other.slot(slot.layer) {
                    slot.before.objects |= written.objects_after(slot.before.objects);
                    slot.before.motions |= written.motions_after(slot.before.motions);
                }
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Group {
    /// Without those that can never match, so perhaps none.
    pub rules: Vec<Rule>,
    pub random: bool,
    pub late: bool,
    /// The index of the first group of the loop that this one ends.
    pub loop_start: Option<usize>,
    /// Its number among the rigid groups, from 1.
    pub rigid: Option<u8>,
}

/// The ordinary groups and then the late ones.
pub fn groups(game: &model::Game, objects: &Objects) -> Vec<Group> {
    let mut rigid_groups = 0u8;
    let ordinary = game.rules.iter().map(|group| (group, false));
    let late = game.late_rules.iter().map(|group| (group, true));
    let convert = |(group, late): (&model::Group, bool)| Group {
        rules: (group
            .rules
            .iter()
            .map(|rule| Rule::from_model(rule, objects, late)))
        .collect(),
        random: group.random,
        late,
        loop_start: (group.loop_start).map(|start| start + usize::from(late) * game.rules.len()),
        rigid: group.rules.iter().any(|rule| rule.rigid).then(|| {
            rigid_groups = rigid_groups.saturating_add(1);
            rigid_groups
        }),
    };
    ordinary.chain(late).map(convert).collect()
}
