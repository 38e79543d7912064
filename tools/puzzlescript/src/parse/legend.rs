//! The LEGEND section.

use std::collections::HashSet;

use crate::cursor::{Cursor, Word, is_name_char, is_space};
use crate::diagnostic::{Log, Span, error, quote, warning};
use crate::forks;
use crate::names::{Kind, Meaning, Names};

const FORMS: &str = "write `A = B`, `A = B or C` or `A = B and C`";

pub(super) fn line<'a>(cursor: &mut Cursor<'a>, names: &mut Names<'a>, log: &mut Log) {
    let name = cursor.take_while(|c| !is_space(c) && c != '=' && c != '(');
    if !cursor.more(log) || cursor.eat("=").is_none() {
        log.add(
            error(format!("expected `=` after {}", quote(name.text)))
                .at(&name.span)
                .help(FORMS),
        );
        return;
    }
    let meaning = operands(cursor, &name.span, log)
        .and_then(|(kind, words)| combine(&name, kind, &words, names, log));
    names.define(
        &name,
        meaning.unwrap_or(Meaning::new(Kind::Broken, &[])),
        log,
    );
}

/// The names right of the `=`, and what joins them.
fn operands<'a>(
    cursor: &mut Cursor<'a>,
    name: &Span,
    log: &mut Log,
) -> Option<(Kind, Vec<Word<'a>>)> {
    let (mut kind, mut words, mut last) = (Kind::Synonym, Vec::new(), name.clone());
    let fault = loop {
        if !cursor.more(log) {
            break error("a name is missing at the end of this definition")
                .at(&last)
                .help(FORMS);
        }
        let word = cursor.name_or_junk();
        if !word.text.starts_with(is_name_char) {
            let fault = error(format!(
                "{} cannot be part of a definition",
                quote(word.text)
            ));
            break fault
                .at(&word.span)
                .help("use a name made of letters, digits and `_`");
        } else if cursor.sees(":") {
            break forks::next_syntax(
                "a name with a tag",
                &(word.span.start..cursor.token().span.end),
            );
        }
        words.push(word);
        if !cursor.more(log) {
            return Some((kind, words));
        }
        let joint = cursor.name_or_junk();
        let joined = match joint.key().as_str() {
            "or" => Kind::Property,
            "and" => Kind::Aggregate,
            _ => {
                break error(format!(
                    "expected `and` or `or`, found {}",
                    quote(joint.text)
                ))
                .at(&joint.span)
                .help(FORMS);
            }
        };
        if kind != Kind::Synonym && kind != joined {
            break error("one definition cannot have both `and` and `or`").at(&joint.span);
        }
        (kind, last) = (joined, joint.span);
    };
    log.add(fault);
    None
}

fn combine(
    name: &Word,
    kind: Kind,
    words: &[Word],
    names: &Names,
    log: &mut Log,
) -> Option<Meaning> {
    let (mut listed, mut seen, mut sound) = (Vec::new(), HashSet::new(), true);
    let (key, mut first) = (name.key(), None);
    for word in words {
        if log.stopped() {
            return None;
        } else if word.key() == key {
            log.add(
                error(format!(
                    "{} is defined in terms of itself",
                    quote(name.text)
                ))
                .at(&word.span),
            );
            return None;
        }
        let Some(id) = names.resolve(word, log) else {
            sound = false;
            continue;
        };
        if !seen.insert(id) {
            log.add(warning(format!("{} is listed twice", quote(word.text))).at(&word.span));
        }
        let part = &names[id].meaning;
        match (kind, part.kind) {
            (Kind::Synonym, Kind::Object) => return Some(Meaning::new(kind, &part.members)),
            (Kind::Synonym, _) => return Some(part.clone()),
            (Kind::Property, Kind::Aggregate) | (Kind::Aggregate, Kind::Property) => {
                let (inner, outer) = if kind == Kind::Property {
                    ("and", "or")
                } else {
                    ("or", "and")
                };
                let message = format!(
                    "{} is defined with `{inner}`, so it cannot be joined by `{outer}`",
                    quote(word.text)
                );
                log.add(error(message).at(&word.span));
                sound = false;
            }
            _ => listed.extend(&part.members),
        }
        first.get_or_insert(part.first);
    }
    let meaning = Meaning {
        first: first?,
        ..Meaning::new(kind, &listed)
    };
    if kind == Kind::Aggregate && meaning.members.len() < listed.len() {
        log.add(
            error(format!(
                "{} needs the same object twice in one cell",
                quote(name.text)
            ))
            .at(&name.span),
        );
    }
    sound.then_some(meaning)
}
