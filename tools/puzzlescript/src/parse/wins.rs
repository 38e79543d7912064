//! The WINCONDITIONS section.

use crate::cursor::{Cursor, Word, is_space};
use crate::diagnostic::{Diagnostic, Log, Span, error, lower, quote, remedy, warning};
use crate::limits;
use crate::model::Quantifier;
use crate::names::{NameId, Names};

const FORMS: &str = "write `all Target on Crate`, `some Gem` or `no Crate on Trap`";

pub(crate) struct Condition {
    pub span: Span,
    pub quantifier: Quantifier,
    pub subject: NameId,
    pub on: Option<NameId>,
}

pub(super) fn line(
    conditions: &mut Vec<Condition>,
    cursor: &mut Cursor,
    names: &Names,
    log: &mut Log,
) {
    let (as_played, remedy) = as_played(&mut cursor.rewound(), names);
    let checked = condition(cursor, names, remedy, log);
    if let Some(condition) = if log.is_lenient {
        as_played.and_then(|it| it.admitted(names, log))
    } else {
        checked
    } {
        log.within(
            conditions.len() + 1,
            limits::ENTRIES,
            "win conditions",
            &condition.span,
        );
        conditions.push(condition);
    }
}

impl Condition {
    fn admitted(self, names: &Names, log: &mut Log) -> Option<Self> {
        for id in [self.subject].into_iter().chain(self.on) {
            let word = Word {
                text: names[id].word.text,
                span: self.span.clone(),
            };
            names.admit(id, &word, log)?;
        }
        Some(self)
    }
}

/// What PuzzleScript makes of a line whatever is wrong with it, and that in words. It goes by the
/// places of the words alone.
fn as_played(cursor: &mut Cursor, names: &Names) -> (Option<Condition>, &'static str) {
    let line = cursor.until_comment();
    let words: Vec<_> = line
        .text
        .split(is_space)
        .filter(|word| !word.is_empty())
        .collect();
    let condition = || {
        let quantifier = match lower(words.first()?).as_str() {
            "no" => Quantifier::No,
            "all" => Quantifier::All,
            _ => Quantifier::Some,
        };
        let on = match words[..] {
            [_, _, _, on] => Some(names.find_for_rules(on)?),
            _ => None,
        };
        let subject = names.find_for_rules(words.get(1)?)?;
        Some(Condition {
            span: line.span.clone(),
            quantifier,
            subject,
            on,
        })
    };
    let condition = condition();
    let remedy = match &condition {
        None => remedy::LINE,
        Some(Condition { on: None, .. }) => {
            "only the first two words count, the first as `some` unless it is `all` or `no`"
        }
        Some(_) => "the first word is `some` unless it is `all` or `no`, and the third is `on`",
    };
    (condition, remedy)
}

fn condition(
    cursor: &mut Cursor,
    names: &Names,
    remedy: &'static str,
    log: &mut Log,
) -> Option<Condition> {
    let if_unknown: fn(Diagnostic) -> Diagnostic = |fault| fault.remedy(remedy::LINE).counting(2);
    let first = cursor.name_or_junk();
    let quantifier = match first.key().as_str() {
        "no" => Quantifier::No,
        "some" | "any" => Quantifier::Some,
        "all" => Quantifier::All,
        _ => {
            let message = format!(
                "expected `all`, `some` or `no`, found {}",
                quote(first.text)
            );
            log.add(error(message).at(&first.span).help(FORMS).remedy(remedy));
            return None;
        }
    };
    // PuzzleScript checks the words after a comment, but does not obey them.
    let mut cut_short = false;
    let mut next = |log: &mut Log| {
        cut_short |= cursor.rest().trim_start().starts_with('(');
        cursor.more(log).then(|| (cursor.name_or_junk(), cut_short))
    };
    let Some((subject, false)) = next(log) else {
        log.add(
            error(format!("expected a name after {}", quote(first.text)))
                .at(&first.span)
                .help(FORMS)
                .remedy(remedy),
        );
        return None;
    };
    let subject = names.resolve(&subject, if_unknown, log);
    if let Some((word, _)) = next(log).filter(|(word, _)| word.key() != "on") {
        log.add(
            error(format!("expected `on`, found {}", quote(word.text)))
                .at(&word.span)
                .help(FORMS)
                .remedy(remedy),
        );
        return None;
    }
    let mut on = None;
    if let Some((word, ignored)) = next(log) {
        on = Some(names.resolve(&word, if_unknown, log)?).filter(|_| !ignored);
        if ignored {
            let fault = warning("a comment ends a win condition, so this is ignored");
            log.add(
                fault
                    .at(&word.span)
                    .help("move the comment to the end of the line"),
            );
        }
    }
    if let Some((word, _)) = next(log) {
        let fault = error(format!(
            "unexpected {} after a win condition",
            quote(word.text)
        ));
        log.add(
            fault
                .at(&word.span)
                .help("put each condition on a line of its own")
                .remedy(remedy),
        );
    }
    Some(Condition {
        span: first.span,
        quantifier,
        subject: subject?,
        on,
    })
}
