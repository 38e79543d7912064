//! The COLLISIONLAYERS section.

use std::collections::{HashMap, HashSet};

use crate::cursor::Cursor;
use crate::diagnostic::{Log, error, quote, remedy, warning};
use crate::forks;
use crate::limits;
use crate::model::ObjectId;
use crate::names::{Kind, Names};

/// Where an object was last listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Listing {
    /// Counts the section's lines from 0.
    pub layer: usize,
    /// Counts all listings.
    order: usize,
}

#[derive(Default)]
pub(crate) struct Layers {
    pub places: HashMap<ObjectId, Listing>,
    pub count: usize,
    listings: usize,
}

impl Layers {
    pub fn line(&mut self, cursor: &mut Cursor, names: &Names, log: &mut Log) {
        let start = cursor.span_ahead(cursor.rest().trim_end().len());
        if cursor.sees("--") {
            return log.add(
                forks::next_syntax("a `--` between groups of layers", &start).remedy(remedy::LINE),
            );
        }
        let layer = self.count;
        self.count += 1;
        log.within(self.count, limits::LAYERS, "collision layers", &start);
        let (mut named, mut members, mut background) = (HashSet::new(), HashSet::new(), false);
        while cursor.more(log) {
            if cursor.eat(",").is_some() {
                continue;
            } else if cursor.peek_name().is_empty() {
                let junk = cursor.take_char();
                let fault = error(format!(
                    "unexpected {} in a collision layer",
                    quote(junk.text)
                ));
                log.add(
                    fault
                        .at(&junk.span)
                        .help("list names, separated by commas or spaces")
                        .remedy("it is ignored"),
                );
                continue;
            }
            let word = cursor.name_or_junk();
            let name = quote(word.text);
            let is_background = word.key() == "background";
            if background || is_background && !members.is_empty() {
                log.add(
                    error("`Background` must have a layer to itself")
                        .at(&word.span)
                        .remedy("they share the layer"),
                );
            }
            background |= is_background;
            let Some(id) = names.resolve(&word, |fault| fault.remedy(remedy::WORD), log) else {
                continue;
            };
            let meaning = &names[id].meaning;
            if meaning.kind == Kind::Aggregate {
                let fault = error(format!(
                    "{name} is defined with `and`, so it cannot be in one layer"
                ));
                log.add(
                    fault
                        .at(&word.span)
                        .help("its objects share a cell, so each needs a different layer")
                        .remedy(remedy::WORD),
                );
                continue;
            }
            if !named.insert(id) {
                log.add(warning(format!("{name} is listed twice in this layer")).at(&word.span));
            }
            let mut moved = false;
            for &object in &meaning.members {
                self.listings += 1;
                let earlier = self.places.insert(
                    object,
                    Listing {
                        layer,
                        order: self.listings,
                    },
                );
                moved |= earlier.is_some_and(|earlier| earlier.layer != layer);
                members.insert(object);
            }
            if moved {
                let fault = warning(format!("{name} is in an earlier layer too"));
                log.add(
                    fault
                        .at(&word.span)
                        .help("only the last layer that lists an object counts"),
                );
            }
            log.within(
                members.len(),
                limits::OBJECTS_IN_LAYER,
                "objects in one layer",
                &word.span,
            );
        }
    }
}
