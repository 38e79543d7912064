//! The names that OBJECTS and LEGEND define.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::Index;

use crate::cursor::Word;
use crate::diagnostic::{Diagnostic, Log, error, lower, quote, warning};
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
}

impl Meaning {
    pub fn new(kind: Kind, listed: &[ObjectId]) -> Self {
        Self {
            kind,
            members: keep_last(listed),
            first: listed.first().copied().unwrap_or_default(),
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
}

/// Objects are numbered in the order of OBJECTS until [`Names::renumber`].
#[derive(Default)]
pub(crate) struct Names<'a> {
    list: Vec<Name<'a>>,
    ids: HashMap<String, NameId>,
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

    pub fn iter(&self) -> impl Iterator<Item = &Name<'a>> {
        self.list.iter()
    }

    /// Adds a name, and says whether it was free.
    pub fn define(&mut self, word: &Word<'a>, meaning: Meaning, log: &mut Log) -> bool {
        let key = word.key();
        if let Some(&id) = self.ids.get(&key) {
            let line = log.line(&self[id].word.span);
            let message = format!("{} is already defined on line {line}", quote(word.text));
            log.add(
                error(message)
                    .at(&word.span)
                    .help("names are the same in any letter case"),
            );
            return false;
        }
        if KEYWORDS.split(' ').any(|keyword| keyword == key) {
            let message = format!("{} is a keyword", quote(word.text));
            log.add(
                warning(message)
                    .at(&word.span)
                    .help("rules may take it for the keyword; choose another name"),
            );
        }
        self.ids.insert(key, self.list.len());
        let word = word.clone();
        log.within(self.list.len() + 1, limits::NAMES, "names", &word.span);
        self.list.push(Name { word, meaning });
        true
    }

    /// Finds a name whose members are about to be listed, or reports why not.
    pub fn resolve(&self, word: &Word, log: &mut Log) -> Option<NameId> {
        let Some(id) = self.find(word.text) else {
            log.add(self.unknown(word, &[]));
            return None;
        };
        let meaning = &self[id].meaning;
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

    pub fn renumber(&mut self, new_ids: &[ObjectId]) {
        for Name { meaning, .. } in &mut self.list {
            if meaning.kind != Kind::Broken {
                meaning.first = new_ids[meaning.first];
                meaning.members.iter_mut().for_each(|id| *id = new_ids[*id]);
            }
        }
    }
}
