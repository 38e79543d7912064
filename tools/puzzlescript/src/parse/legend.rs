//! The LEGEND section.

use std::collections::HashSet;

use crate::cursor::{Cursor, Word, is_name_char, is_space};
use crate::diagnostic::{Log, Span, error, quote, remedy, warning};
use crate::forks;
use crate::names::{Kind, Meaning, Names, Origin};

const FORMS: &str = "write `A = B`, `A = B or C` or `A = B and C`";

const UNKNOWN: &str = "the word stands for nothing";

pub(super) fn line<'a>(cursor: &mut Cursor<'a>, names: &mut Names<'a>, log: &mut Log) {
    let name = cursor.take_while(|c| !is_space(c) && c != '=' && c != '(');
    if !cursor.more(log) || cursor.eat("=").is_none() {
        log.add(
            error(format!("expected `=` after {}", quote(name.text)))
                .at(&name.span)
                .help(FORMS)
                .remedy(remedy::LINE)
                .counting(2),
        );
        return;
    }
    let operands = operands(cursor, &name.span, log);
    let (origin, meaning) = match operands {
        Some((kind, words)) => {
            let is_own = |word: &Word| word.key() == name.key();
            let (own, words): (Vec<_>, Vec<_>) = words.into_iter().partition(is_own);
            if let Some(own) = own.first() {
                let message = format!("{} is defined in terms of itself", quote(name.text));
                log.add(error(message).at(&own.span).remedy(remedy::WORD));
            }
            let (kind, origin) = match words.len() {
                0 if log.is_lenient => return,
                0 | 1 => (Kind::Synonym, Origin::Alias),
                _ => (kind, Origin::List),
            };
            let is_read = own.is_empty() || log.is_lenient;
            (
                origin,
                is_read
                    .then(|| combine(&name, kind, &words, names, log))
                    .flatten(),
            )
        }
        None if log.is_lenient => return,
        None => (Origin::List, None),
    };
    let meaning = meaning.unwrap_or(Meaning::new(Kind::Broken, &[]));
    names.define(&name, meaning, origin, log);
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
        let is_word = joint.text.starts_with(is_name_char);
        let joined = match joint.key().as_str() {
            "or" => Kind::Property,
            "and" => Kind::Aggregate,
            _ => {
                let message = format!("expected `and` or `or`, found {}", quote(joint.text));
                let fault = error(message).at(&joint.span).help(FORMS);
                if is_word || !log.is_lenient {
                    break fault;
                }
                log.add(fault.remedy(remedy::REST_OF_LINE));
                return Some((kind, words));
            }
        };
        if kind != Kind::Synonym && kind != joined {
            let fault = error("one definition cannot have both `and` and `or`").at(&joint.span);
            if kind == Kind::Property || !log.is_lenient {
                break fault;
            }
            log.add(fault.remedy("each `or` is taken for `and`"));
        } else {
            kind = joined;
        }
        last = joint.span;
    };
    log.add(fault.remedy(remedy::LINE));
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
    // A property can do without a faulty member.
    let (mut first, mut is_partial, is_forgiving) =
        (None, false, log.is_lenient && kind == Kind::Property);
    for word in words {
        if log.stopped() {
            return None;
        }
        let Some(id) = names.resolve(word, |fault| fault.remedy(UNKNOWN), log) else {
            (sound, is_partial) = (sound && is_forgiving, true);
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
                log.add(error(message).at(&word.span).remedy(UNKNOWN));
                sound &= is_forgiving;
                continue;
            }
            _ => listed.extend(&part.members),
        }
        is_partial |= part.is_partial;
        first.get_or_insert(part.first);
    }
    let meaning = Meaning {
        first: first?,
        is_partial,
        ..Meaning::new(kind, &listed)
    };
    if kind == Kind::Aggregate && meaning.members.len() < listed.len() {
        log.add(
            error(format!(
                "{} needs the same object twice in one cell",
                quote(name.text)
            ))
            .at(&name.span)
            .remedy("it is placed once"),
        );
    }
    sound.then_some(meaning)
}
