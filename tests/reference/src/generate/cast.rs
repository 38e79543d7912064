//! The objects, layers and legend of a generated game.

use super::Dice;

pub(super) const PLAYER_GLYPH: char = '@';
const GLYPHS: &str = "abcdefghijklmnopqrstu";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Object,
    Synonym,
    Property,
    Aggregate,
}

#[derive(Clone)]
pub(super) struct Name {
    pub text: String,
    pub kind: Kind,
    /// The layer of each member.
    pub layers: Vec<usize>,
    /// The objects that it stands for, repeats included.
    members: Vec<String>,
    /// The names right of its `=`.
    parts: Vec<String>,
}

impl Name {
    fn object(text: String, layer: usize) -> Self {
        Self {
            members: vec![text.clone()],
            text,
            kind: Kind::Object,
            layers: vec![layer],
            parts: Vec::new(),
        }
    }

    fn of(text: String, kind: Kind, parts: &[Name]) -> Self {
        Self {
            text,
            kind,
            layers: parts.iter().flat_map(|part| part.layers.clone()).collect(),
            members: parts.iter().flat_map(|part| part.members.clone()).collect(),
            parts: parts.iter().map(|part| part.text.clone()).collect(),
        }
    }

    pub fn has_repeats(&self) -> bool {
        (1..self.members.len()).any(|index| self.members[..index].contains(&self.members[index]))
    }

    pub fn shares_layer(&self, other: &Self) -> bool {
        self.layers.iter().any(|layer| other.layers.contains(layer))
    }

    fn definition(&self) -> String {
        let joint = if self.kind == Kind::Property {
            " or "
        } else {
            " and "
        };
        format!("{} = {}\n", self.text, self.parts.join(joint))
    }
}

pub(super) struct Cast {
    pub layers: usize,
    pub player: Name,
    /// What rules and maps are made of.
    objects: Vec<Name>,
    floors: Vec<Name>,
    /// Never used, but they push the others into further bytes of a cell.
    extras: Vec<Name>,
    legend: Vec<Name>,
    glyphs: Vec<Name>,
}

impl Cast {
    pub fn new(dice: &mut Dice) -> Self {
        let wide = dice.percent(20);
        let layers = if wide {
            dice.between(6, 12)
        } else {
            dice.between(2, 5)
        };
        let mut objects_named = |stem: &str, low, high| -> Vec<Name> {
            let count = dice.between(low, high);
            (0..count)
                .map(|n| Name::object(format!("{stem}{n}"), dice.between(1, layers - 1)))
                .collect()
        };
        let objects = objects_named("Thing", 3, if wide { 10 } else { 7 });
        let extras = objects_named("Extra", 0, if wide { 40 } else { 1 });
        let floors = (0..dice.between(1, 2))
            .map(|n| Name::object(format!("Floor{n}"), 0))
            .collect();
        let player = objects[0].clone();
        let mut cast = Self {
            layers,
            player,
            objects,
            floors,
            extras,
            legend: Vec::new(),
            glyphs: Vec::new(),
        };
        cast.write_legend(dice);
        cast
    }

    fn write_legend(&mut self, dice: &mut Dice) {
        let (hero, other) = (self.objects[0].clone(), self.objects[1].clone());
        let (kind, parts) = match dice.between(0, 9) {
            0 | 1 => (Kind::Property, vec![hero.clone(), other]),
            2 if !hero.shares_layer(&other) => (Kind::Aggregate, vec![hero.clone(), other]),
            _ => (Kind::Synonym, vec![hero.clone()]),
        };
        self.player = Name::of("Player".to_owned(), kind, &parts);
        self.legend.push(self.player.clone());
        for n in 0..dice.between(1, 4) {
            let mut parts = vec![dice.pick(&self.objects).clone()];
            let one_layer = dice.percent(50);
            for _ in 0..dice.between(2, 5) {
                let part = self.any_name(dice, false);
                let fits =
                    !one_layer || part.layers.iter().all(|&layer| layer == parts[0].layers[0]);
                if fits && parts.len() < 3 && parts.iter().all(|listed| listed.text != part.text) {
                    parts.push(part.clone());
                }
            }
            let kind = if parts.len() == 1 {
                Kind::Synonym
            } else {
                Kind::Property
            };
            self.legend.push(Name::of(format!("Kind{n}"), kind, &parts));
        }
        let original = self.any_name(dice, false).clone();
        let kind = if original.kind == Kind::Object {
            Kind::Synonym
        } else {
            original.kind
        };
        self.legend
            .push(Name::of("Alias".to_owned(), kind, &[original]));
        let stack = self.stack(dice, 3);
        if stack.len() > 1 {
            self.legend
                .push(Name::of("Stack".to_owned(), Kind::Aggregate, &stack));
        }

        let mut stacks: Vec<_> = self
            .objects
            .iter()
            .chain(&self.floors)
            .map(|object| vec![object.clone()])
            .collect();
        stacks.extend((0..5).map(|_| self.stack(dice, 3)));
        let glyph = |(glyph, stack): (char, &Vec<Name>)| {
            Name::of(glyph.to_string(), Kind::Aggregate, stack)
        };
        self.glyphs = GLYPHS.chars().zip(&stacks).map(glyph).collect();
    }

    /// Objects that can share a cell.
    fn stack(&self, dice: &mut Dice, tries: usize) -> Vec<Name> {
        let mut stack: Vec<Name> = Vec::new();
        for _ in 0..tries {
            let object = dice.pick(&self.objects);
            if !stack.iter().any(|other| other.shares_layer(object)) {
                stack.push(object.clone());
            }
        }
        stack
    }

    pub fn any_name(&self, dice: &mut Dice, aggregates: bool) -> &Name {
        let name = match dice.between(0, 19) {
            0 => dice.pick(&self.floors),
            1..=7 if !self.legend.is_empty() => dice.pick(&self.legend),
            _ => dice.pick(&self.objects),
        };
        if name.kind == Kind::Aggregate && !aggregates {
            dice.pick(&self.objects)
        } else {
            name
        }
    }

    pub fn any_object(&self, dice: &mut Dice) -> &Name {
        dice.pick(&self.objects)
    }

    pub fn any_glyph(&self, dice: &mut Dice) -> char {
        GLYPHS.as_bytes()[dice.between(0, self.glyphs.len() - 1)].into()
    }

    fn all_objects(&self) -> impl Iterator<Item = &Name> {
        self.floors.iter().chain(&self.extras).chain(&self.objects)
    }

    pub fn objects(&self) -> String {
        let colors = ["black", "red", "#3c6", "lightblue", "yellow"]
            .into_iter()
            .cycle();
        self.all_objects()
            .zip(colors)
            .map(|(object, color)| format!("{}\n{color}\n\n", object.text))
            .collect()
    }

    pub fn legend(&self) -> String {
        let background = Name::of("Background".to_owned(), Kind::Property, &self.floors);
        let player = if self.player.kind == Kind::Aggregate {
            &self.player
        } else {
            &self.objects[0]
        };
        let fixed = format!(". = Floor0\n{PLAYER_GLYPH} = {}\n", player.text);
        let names = [&background]
            .into_iter()
            .chain(&self.legend)
            .chain(&self.glyphs);
        names.map(Name::definition).collect::<String>() + &fixed
    }

    pub fn collision_layers(&self) -> String {
        let line = |layer| {
            let members = self
                .all_objects()
                .filter(|object| object.layers[0] == layer);
            members
                .map(|object| object.text.as_str())
                .collect::<Vec<_>>()
                .join(", ")
                + "\n"
        };
        (0..self.layers)
            .map(line)
            .filter(|line| line != "\n")
            .collect()
    }
}
