//! The WINCONDITIONS section.

use crate::cursor::Cursor;
use crate::diagnostic::{Log, Span, error, quote, warning};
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
    if let Some(condition) = condition(cursor, names, log) {
        log.within(
            conditions.len() + 1,
            limits::ENTRIES,
            "win conditions",
            &condition.span,
        );
        conditions.push(condition);
    }
}

fn condition(cursor: &mut Cursor, names: &Names, log: &mut Log) -> Option<Condition> {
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
            log.add(error(message).at(&first.span).help(FORMS));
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
                .help(FORMS),
        );
        return None;
    };
    let subject = names.resolve(&subject, log);
    if let Some((word, _)) = next(log).filter(|(word, _)| word.key() != "on") {
        log.add(
            error(format!("expected `on`, found {}", quote(word.text)))
                .at(&word.span)
                .help(FORMS),
        );
        return None;
    }
    let mut on = None;
    if let Some((word, ignored)) = next(log) {
        on = Some(names.resolve(&word, log)?).filter(|_| !ignored);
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
                .help("put each condition on a line of its own"),
        );
    }
    Some(Condition {
        span: first.span,
        quantifier,
        subject: subject?,
        on,
    })
}
