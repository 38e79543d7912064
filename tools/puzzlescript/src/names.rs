//! The names that OBJECTS and LEGEND define.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::Index;

use crate::cursor::Word;
use crate::diagnostic::{Diagnostic, Log, error, lower, quote, remedy, warning};
use crate::limits;
use crate::model::{ObjectId, Selector};

/// An index into [`Names`].
pub(crate) type NameId = usize;

/// Words that draw a warning when used as names. `checkpoint` is missing
/// because so many games have an object of that name.
const KEYWORDS: &str = "objects legend sounds collisionlayers rules winconditions levels \
    [ ] | ... ^ v < > up down left right horizontal vertical parallel perpendicular moving \
    stationary action no random randomdir late rigid all any some move cantmove create destroy \
    again cancel message restart win undo titlescreen startgame endgame startlevel endlevel \
    showmessage closemessage sfx0 sfx1 sfx2 sfx3 sfx4 sfx5 sfx6 sfx7 sfx8 sfx9 sfx10";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The main name of an object.
    Object,
    /// Another name for one object.
    Synonym,
    /// Made with `or`.
    Property,
    /// Made with `and`.
    Aggregate,
    /// Its definition had an error, so its uses draw no more.
    Broken,
}

#[derive(Clone)]
pub(crate) struct Meaning {
    pub kind: Kind,
    /// Distinct; one that was listed twice has its last place.
    pub members: Vec<ObjectId>,
    /// The member that was listed first.
    pub first: ObjectId,
    /// An unknown name was left out of it.
    pub is_partial: bool,
}

/// The kind of line that defines a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Objects,
    /// `A = B`, whatever `B` is.
    Alias,
    /// With `and` or `or`.
    List,
}

impl Meaning {
    pub fn new(kind: Kind, listed: &[ObjectId]) -> Self {
        Self {
            kind,
            members: keep_last(listed),
            first: listed.first().copied().unwrap_or_default(),
            is_partial: false,
        }
    }

    pub fn selector(&self) -> Selector {
        let mut members = self.members.clone();
        members.sort_unstable();
        match self.kind {
            Kind::Aggregate => Selector::All(members),
            _ => Selector::Any(members),
        }
    }
}

/// The distinct items, each in its last place.
pub(crate) fn keep_last<T: Copy + Eq + Hash>(items: &[T]) -> Vec<T> {
    let mut seen = HashSet::new();
    let mut kept: Vec<T> = items
        .iter()
        .rev()
        .copied()
        .filter(|&item| seen.insert(item))
        .collect();
    kept.reverse();
    kept
}

pub(crate) struct Name<'a> {
    /// As its definition spells it.
    pub word: Word<'a>,
    pub meaning: Meaning,
    origin: Origin,
    /// What it puts in a level, once the objects have their layers.
    pub placed: Vec<ObjectId>,
}

impl Name<'_> {
    /// Of two definitions of a name, levels, layers and the legend use the first of the lowest
    /// rank, and rules the last of the highest. PuzzleScript keeps a table for each kind.
    fn ranks(&self) -> Ranks {
        let in_rules = match self.meaning.kind {
            Kind::Object => 0,
            Kind::Property => 1,
            Kind::Synonym | Kind::Broken => 2,
            Kind::Aggregate => 3,
        };
        let elsewhere = match (self.origin, self.meaning.kind) {
            (_, Kind::Object) => 0,
            (Origin::List, Kind::Aggregate) => 2,
            (Origin::List, _) => 3,
            _ => 1,
        };
        Ranks {
            in_rules,
            elsewhere,
        }
    }
}

struct Ranks {
    in_rules: u8,
    elsewhere: u8,
}

/// Objects are numbered in the order of OBJECTS until [`Names::renumber`].
#[derive(Default)]
pub(crate) struct Names<'a> {
    list: Vec<Name<'a>>,
    ids: HashMap<String, NameId>,
    /// What rules take a name for, if it is defined twice.
    redefined: HashMap<String, NameId>,
}

impl<'a> Index<NameId> for Names<'a> {
    type Output = Name<'a>;

    fn index(&self, id: NameId) -> &Name<'a> {
        &self.list[id]
    }
}

impl<'a> Names<'a> {
    pub fn find(&self, text: &str) -> Option<NameId> {
        self.ids.get(&lower(text)).copied()
    }

    /// As [`Self::find`], for rules, win conditions and sounds.
    pub fn find_for_rules(&self, text: &str) -> Option<NameId> {
        let key = lower(text);
        self.redefined.get(&key).or(self.ids.get(&key)).copied()
    }

    /// The definitions that levels use.
    pub fn for_levels(&self) -> impl Iterator<Item = &Name<'a>> {
        let all = self.list.iter().enumerate();
        all.filter(|&(id, name)| self.find(name.word.text) == Some(id))
            .map(|(_, name)| name)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Name<'a>> {
        self.list.iter()
    }

    /// Adds a name, and says whether it was taken up.
    pub fn define(
        &mut self,
        word: &Word<'a>,
        meaning: Meaning,
        origin: Origin,
        log: &mut Log,
    ) -> bool {
        let (key, id) = (word.key(), self.list.len());
        let name = Name {
            word: word.clone(),
            meaning,
            origin,
            placed: Vec::new(),
        };
        log.within(id + 1, limits::NAMES, "names", &word.span);
        if let Some(&earlier) = self.ids.get(&key) {
            let line = log.line(&self[earlier].word.span);
            let message = format!("{} is already defined on line {line}", quote(word.text));
            let fault = error(message)
                .at(&word.span)
                .help("names are the same in any letter case");
            let is_ignored =
                origin == Origin::Objects && self[earlier].meaning.kind == Kind::Object;
            let wins_elsewhere = name.ranks().elsewhere < self[earlier].ranks().elsewhere;
            let for_rules = self.find_for_rules(word.text).unwrap_or(earlier);
            let wins_in_rules = name.ranks().in_rules >= self[for_rules].ranks().in_rules;
            log.add(fault.remedy(match (wins_elsewhere, wins_in_rules) {
                _ if is_ignored => remedy::WORD,
                (false, false) => "the earlier definition is used",
                (false, true) => "rules use this definition, and levels the earlier one",
                (true, false) => "levels use this definition, and rules the earlier one",
                (true, true) => "this definition is used",
            }));
            if is_ignored || !log.is_lenient {
                return false;
            }
            self.redefined
                .insert(key.clone(), if wins_in_rules { id } else { for_rules });
            self.ids
                .insert(key, if wins_elsewhere { id } else { earlier });
            self.list.push(name);
            return true;
        }
        if KEYWORDS.split(' ').any(|keyword| keyword == key) {
            let message = format!("{} is a keyword", quote(word.text));
            log.add(
                warning(message)
                    .at(&word.span)
                    .help("rules may take it for the keyword; choose another name"),
            );
        }
        self.ids.insert(key, id);
        self.list.push(name);
        true
    }

    /// Finds a name whose members are about to be listed, or reports why not. `if_unknown` may
    /// give that error a remedy.
    pub fn resolve(
        &self,
        word: &Word,
        if_unknown: fn(Diagnostic) -> Diagnostic,
        log: &mut Log,
    ) -> Option<NameId> {
        let Some(id) = self.find(word.text) else {
            log.add(if_unknown(self.unknown(word, &[])));
            return None;
        };
        self.admit(id, word, log)
    }

    /// Whether the members of a name that was found may be listed.
    pub fn admit(&self, id: NameId, word: &Word, log: &mut Log) -> Option<NameId> {
        let meaning = &self[id].meaning;
        if meaning.kind == Kind::Broken {
            refuse_use(word, log);
        }
        (log.mention(meaning.members.len(), &word.span) && meaning.kind != Kind::Broken)
            .then_some(id)
    }

    /// The error for a word that is neither a name nor one of `keywords`.
    pub fn unknown(&self, word: &Word, keywords: &[&str]) -> Diagnostic {
        let names = self.list.iter().map(|name| name.word.text);
        error(format!("unknown name {}", quote(word.text)))
            .at(&word.span)
            .help("define it in OBJECTS or LEGEND, above this line")
            .suggest(word.text, keywords.iter().copied().chain(names))
    }

    /// An object without a new id is in no layer. Levels leave it out, and PuzzleScript's rules
    /// take it for the first object.
    pub fn renumber(&mut self, new_ids: &[Option<ObjectId>]) {
        for Name {
            meaning, placed, ..
        } in &mut self.list
        {
            if meaning.kind != Kind::Broken {
                let members = || meaning.members.iter().map(|&id| new_ids[id]);
                *placed = members().flatten().collect();
                meaning.members =
                    keep_last(&members().map(Option::unwrap_or_default).collect::<Vec<_>>());
                meaning.first = new_ids[meaning.first].unwrap_or_default();
            }
        }
    }
}

/// Stops a game that uses a faulty definition, unless that has stopped it already.
pub(crate) fn refuse_use(word: &Word, log: &mut Log) {
    if !log.has_errors() {
        let message = format!(
            "{} cannot be used here until its definition is mended",
            quote(word.text)
        );
        log.add(error(message).at(&word.span));
    }
}
