//! The RULES section.

use crate::cursor::{Cursor, Word, is_space};
use crate::diagnostic::{Log, Span, error, quote, remedy, warning};
use crate::limits;
use crate::names::Names;
use crate::parse::rule::{self, Rule};
use crate::parse::sounds::Sounds;

/// A `startloop` and its `endloop`.
pub(crate) struct Loop {
    pub start: Span,
    pub end: Span,
}

#[derive(Default)]
pub(crate) struct Rules {
    pub list: Vec<Rule>,
    pub loops: Vec<Loop>,
    /// A `startloop` that still waits for its `endloop`.
    pub open_loop: Option<Span>,
    /// Whether any line has been a rule, even a faulty one.
    started: bool,
    words: usize,
}

impl Rules {
    pub fn line(&mut self, cursor: &mut Cursor, names: &Names, sounds: &Sounds, log: &mut Log) {
        let after_comment = cursor.passed_comment();
        let start = cursor.span_ahead(0);
        let after = cursor.span_ahead(
            cursor
                .rest()
                .split('(')
                .next()
                .unwrap_or_default()
                .trim_end()
                .len(),
        );
        let help = "put the comment after the rule, or on a line of its own";
        let misplaced = |span| {
            error("a comment cannot come before a rule's arrow")
                .at(span)
                .help(help)
        };
        // PuzzleScript takes the words of such a comment for the start of the rule.
        let is_rewound = after_comment && log.is_lenient;
        let mut rewound = cursor.rewound();
        let cursor = if is_rewound { &mut rewound } else { cursor };
        let (words, message) = words(cursor, names, log);
        let (Some(first), Some(last)) = (words.first(), words.last()) else {
            if is_rewound {
                log.add(misplaced(&start).remedy(remedy::RULE));
            }
            return;
        };
        let span = first.span.start..last.span.end;
        self.words += words.len();
        if !log.within(
            self.words,
            limits::EXPANDED_SIZE / limits::PART_SIZE,
            "words in all rules",
            &span,
        ) {
            return;
        }
        match (first.key().as_str(), words.len()) {
            _ if log.is_lenient && cursor.sees("(") => {}
            ("startloop", 1) => return self.start_loop(span, log),
            ("endloop", 1) => return self.end_loop(span, log),
            _ => {}
        }
        let has_arrow = words.iter().any(|word| word.text == "->");
        let is_rule = has_arrow
            || words
                .iter()
                .any(|word| word.text == "[" || word.key().ends_with("loop"));
        if after_comment && !is_rule {
            let fault = error(format!("unexpected {} after a comment", log.quote(&after)));
            log.add(
                fault
                    .at(&after)
                    .help("remove it, or move it into the comment")
                    .remedy(remedy::LINE),
            );
        } else if after_comment && !is_rewound || !has_arrow && (is_rewound || cursor.sees("(")) {
            log.add(misplaced(&span).remedy(remedy::RULE));
        } else {
            if is_rewound {
                log.add(
                    misplaced(&span)
                        .remedy("its words are read as part of the rule")
                        .counting(0),
                );
            }
            if first.text == "+" && self.list.is_empty() && !(self.started && log.has_errors()) {
                log.add(
                    error("there is no earlier rule for `+` to join")
                        .at(&first.span)
                        .remedy(remedy::WORD),
                );
            }
            let rule = rule::parse(
                &words,
                message,
                start.start,
                self.list.last(),
                names,
                sounds,
                log,
            );
            self.list.extend(rule);
            log.within(self.list.len(), limits::EXPANDED_RULES, "rules", &span);
            if cursor.more(log) {
                let (extra, _) = self::words(cursor, names, log);
                match extra.iter().find(|word| !rule::is_known(word, names)) {
                    Some(word) => log.add(
                        error(format!(
                            "unexpected {} after a rule's comment",
                            quote(word.text)
                        ))
                        .at(&word.span)
                        .remedy(remedy::REST_OF_LINE),
                    ),
                    None => log.add(
                        warning("a comment ends a rule, so what follows is ignored")
                            .at(&extra[0].span)
                            .help(help),
                    ),
                }
            }
        }
        self.started = true;
    }

    fn start_loop(&mut self, span: Span, log: &mut Log) {
        if let Some(outer) = self.open_loop.replace(span.clone()) {
            let help = format!(
                "the loop from line {} needs its `endloop` first",
                log.line(&outer)
            );
            let fault = error("loops cannot be nested").at(&span).help(help);
            log.add(fault.remedy("it is taken for `endloop`"));
            if log.is_lenient {
                self.open_loop = None;
                self.loops.push(Loop {
                    start: outer,
                    end: span,
                });
            }
        }
    }

    fn end_loop(&mut self, end: Span, log: &mut Log) {
        match self.open_loop.take() {
            Some(start) => self.loops.push(Loop { start, end }),
            None => {
                let fault = error("this `endloop` has no `startloop`").at(&end);
                log.add(fault.remedy("it is taken for `startloop`"));
                self.open_loop = log.is_lenient.then_some(end);
            }
        }
    }
}

/// The words up to a comment, and the text after a `message` that ends them.
fn words<'a>(cursor: &mut Cursor<'a>, names: &Names, log: &mut Log) -> (Vec<Word<'a>>, &'a str) {
    let mut words: Vec<Word> = Vec::new();
    loop {
        cursor.take_while(is_space);
        let rest = cursor.rest();
        let length = match rest.chars().next() {
            None | Some('(') => return (words, ""),
            Some('[' | '|' | ']') => 1,
            Some('+') if words.is_empty() => 1,
            _ if cursor.sees("->") => 2,
            _ => {
                let ends = |&(at, c): &(usize, char)| {
                    is_space(c) || "[|](".contains(c) || rest[at..].starts_with("->")
                };
                rest.char_indices()
                    .find(ends)
                    .map_or(rest.len(), |(at, _)| at)
            }
        };
        let word = cursor.take(length);
        let is_message =
            word.text.eq_ignore_ascii_case("message") && names.find("message").is_none();
        let fits = log.within(
            words.len() + 1,
            limits::RULE_WORDS,
            "words in one rule",
            &word.span,
        );
        words.push(word);
        if is_message || !fits {
            return (words, cursor.until_end().text);
        }
    }
}
