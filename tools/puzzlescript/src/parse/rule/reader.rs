//! The grammar of one rule.

use super::words::{LONG_WORDS, command, is_known, misplaced_modifier, prefix};
use super::{Pair, Prefix, Rule, Term};
use crate::cursor::Word;
use crate::diagnostic::{Diagnostic, Log, Severity, Span, error, quote, remedy, warning};
use crate::forks::{self, Place};
use crate::limits;
use crate::model::{Command, Direction, SoundEvent};
use crate::names::{Kind, NameId, Names, refuse_use};
use crate::parse::sounds::Sounds;

#[derive(Default)]
struct Cell {
    terms: Vec<Term>,
    ellipses: Vec<Span>,
}

struct Bracket {
    span: Span,
    cells: Vec<Cell>,
}

/// Reads a rule from its words, of which there are some. There is none if it
/// has an error, or a warning that it is ignored. Words before the byte `after_comment` are a comment's.
pub fn parse(
    words: &[Word],
    message: &str,
    after_comment: usize,
    previous: Option<&Rule>,
    names: &Names,
    sounds: &Sounds,
    log: &mut Log,
) -> Option<Rule> {
    let span = words.first()?.span.start..words.last()?.span.end;
    let mut reader = Reader {
        rule: Rule {
            group: span.start,
            span,
            ..Rule::default()
        },
        names,
        log,
        faulty: false,
        left: Vec::new(),
        right: None,
        cells: Vec::new(),
        cell: Cell::default(),
        prefix: None,
        opened: None,
        depth: 0,
    };
    let body = words
        .iter()
        .position(|word| word.text == "[")
        .unwrap_or(words.len());
    reader.modifiers(&words[..body], after_comment, previous);
    let last_close = words.iter().rposition(|word| word.text == "]").unwrap_or(0);
    for (index, word) in words.iter().enumerate().skip(body) {
        let key = word.key();
        if reader.log.stopped() {
            return None;
        } else if let Some(prefix) = prefix(&key) {
            reader.prefix(prefix, word);
        } else if ["[", "|", "]", "->"].contains(&word.text) {
            reader.punctuation(word)?;
        } else if let Some(name) = names.find_for_rules(&key) {
            reader.name(name, word);
        } else if key == "..." {
            reader.ellipsis(word);
        } else if let Some(command) = command(&key, message) {
            let what = "bytes in a message";
            reader
                .log
                .within(message.len(), limits::TEXT_BYTES, what, &word.span);
            reader.command(command, word, index < last_close, sounds);
        } else {
            reader.unknown(word);
        }
    }
    if !reader.faulty && !words.iter().any(|word| word.text == "->") {
        let fault = error("this rule has no arrow").at(&reader.rule.span);
        reader.report(
            fault
                .help("write `[ before ] -> [ after ]`")
                .remedy("the rule is ignored unless it has a command"),
        );
    }
    reader.finish()
}

struct Reader<'r, 'a> {
    rule: Rule,
    names: &'r Names<'r>,
    log: &'r mut Log<'a>,
    faulty: bool,
    left: Vec<Bracket>,
    /// `None` until the arrow.
    right: Option<Vec<Bracket>>,
    cells: Vec<Cell>,
    cell: Cell,
    /// A word that waits for its name.
    prefix: Option<(Prefix, Span)>,
    /// Where the bracket being read starts.
    opened: Option<usize>,
    depth: usize,
}

impl Reader<'_, '_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        let is_mended = self.log.is_lenient && diagnostic.remedy.is_some();
        self.faulty |= diagnostic.severity == Severity::Error && !is_mended;
        self.log.add(diagnostic);
    }

    fn modifiers(&mut self, words: &[Word], after_comment: usize, previous: Option<&Rule>) {
        use Direction::{Down, Left, Right, Up};
        let mut joins = words.first().is_some_and(|word| word.text == "+");
        for word in &words[usize::from(joins)..] {
            let directions = &mut self.rule.directions;
            match word.key().as_str() {
                "up" => directions.push(Up),
                "down" => directions.push(Down),
                "left" => directions.push(Left),
                "right" => directions.push(Right),
                "horizontal" => directions.extend([Left, Right]),
                "vertical" => directions.extend([Up, Down]),
                "orthogonal" => directions.extend([Up, Down, Left, Right]),
                "late" => self.rule.late = true,
                "rigid" => self.rule.rigid = true,
                "random" if !joins => self.rule.random = true,
                key => {
                    // PuzzleScript reports a word that means nothing anywhere twice.
                    let is_twice = word.span.start >= after_comment
                        && !is_known(word, self.names)
                        && !key.ends_with("loop");
                    let fault = misplaced_modifier(word).counting(1 + usize::from(is_twice));
                    self.report(fault.remedy(if key == "+" {
                        "it joins the rule to the one before"
                    } else {
                        remedy::WORD
                    }));
                    if !self.log.is_lenient {
                        return;
                    }
                    joins |= key == "+";
                }
            }
        }
        if self.rule.directions.is_empty() {
            self.rule.directions = vec![Up, Down, Left, Right];
        }
        if self.rule.late && self.rule.rigid {
            let fault = error("a late rule cannot be rigid").at(&self.rule.span);
            self.report(
                fault
                    .help("`rigid` is about movement, which is over when late rules run")
                    .remedy("`rigid` is ignored"),
            );
            self.rule.rigid = false;
        }
        if let Some(previous) = previous.filter(|_| joins) {
            self.rule.group = previous.group;
            if previous.late != self.rule.late {
                let fault =
                    warning("this `+` joins a late rule and an ordinary one").at(&words[0].span);
                self.report(fault.help("they still run apart, before and after objects move"));
            }
        }
    }

    /// Whether a bracket is open; if not, `word` is ignored.
    fn in_bracket(&mut self, word: &Word) -> bool {
        if self.opened.is_none() {
            let message = format!(
                "{} is outside the brackets, so it is ignored",
                quote(word.text)
            );
            self.report(warning(message).at(&word.span));
        }
        self.opened.is_some()
    }

    fn prefix(&mut self, prefix: Prefix, word: &Word) {
        if let Some((_, earlier)) = &self.prefix {
            let message = format!(
                "{} and {} cannot both apply to one name",
                self.log.quote(earlier),
                quote(word.text)
            );
            self.report(error(message).at(&word.span).remedy(remedy::WORD));
        } else if !self.in_bracket(word) {
        } else if self.rule.late
            && !matches!(prefix, Prefix::No | Prefix::Random | Prefix::RandomDir)
        {
            let fault = error("a late rule cannot mention movement").at(&word.span);
            self.report(
                fault
                    .help("objects have already moved when late rules run")
                    .remedy(remedy::WORD),
            );
        } else if prefix == Prefix::Random && self.right.is_none() {
            let fault = error("`random` cannot be matched").at(&word.span);
            self.report(
                fault
                    .help("use it right of the arrow, or before the first bracket")
                    .remedy("it and its name are ignored"),
            );
            self.prefix = self.log.is_lenient.then(|| (prefix, word.span.clone()));
        } else {
            self.prefix = Some((prefix, word.span.clone()));
        }
    }

    fn name(&mut self, name: NameId, word: &Word) {
        if !self.in_bracket(word) {
            return;
        }
        let prefix = self
            .prefix
            .take()
            .map_or(Prefix::Bare, |(prefix, _)| prefix);
        let (kind, text) = (self.names[name].meaning.kind, quote(word.text));
        if prefix == Prefix::Random && self.right.is_none() {
            return;
        } else if kind == Kind::Broken
            || self.names[name].meaning.is_partial && prefix != Prefix::No
        {
            refuse_use(word, self.log);
            self.faulty = true;
        }
        if prefix == Prefix::No && kind == Kind::Aggregate {
            let fault = error(format!(
                "`no` cannot apply to {text}, which is defined with `and`"
            ));
            self.report(
                fault
                    .at(&word.span)
                    .help("write a rule for each of its objects")
                    .remedy("it applies to each of them"),
            );
        }
        if let Some(earlier) = self.cell.terms.iter().find(|term| term.name == name) {
            let harmless = earlier.prefix == Prefix::No && prefix == Prefix::No;
            let report = if harmless { warning } else { error };
            self.report(
                report(format!("{text} is in this cell twice"))
                    .at(&word.span)
                    .remedy("both count"),
            );
        }
        self.cell.terms.push(Term {
            prefix,
            name,
            span: word.span.clone(),
        });
    }

    fn ellipsis(&mut self, word: &Word) {
        if self.in_bracket(word) {
            self.expect_no_prefix();
            self.cell.ellipses.push(word.span.clone());
        }
    }

    fn command(&mut self, command: Command, word: &Word, before_bracket: bool, sounds: &Sounds) {
        if self.right.is_none() || self.opened.is_some() || before_bracket {
            let report = if self.right.is_none() { error } else { warning };
            self.report(
                report(format!(
                    "{} belongs at the end of the rule",
                    quote(word.text)
                ))
                .at(&word.span)
                .remedy("it is obeyed"),
            );
        }
        if matches!(command, Command::Sfx(n) if !sounds.defines(SoundEvent::Sfx(n))) {
            self.report(
                warning(format!("SOUNDS does not define {}", quote(word.text))).at(&word.span),
            );
        }
        // A command is queued once, however often it is written.
        if !self.rule.commands.contains(&command) {
            self.rule.commands.push(command);
        }
    }

    fn unknown(&mut self, word: &Word) {
        // PuzzleScript keeps a movement for the next name.
        self.prefix = self.prefix.take().filter(|_| self.log.is_lenient);
        let glued = word
            .text
            .strip_prefix(['>', '<', '^'])
            .filter(|name| self.names.find(name).is_some());
        let fault = forks::recognise(Place::Rule, word).unwrap_or_else(|| {
            let unknown = self.names.unknown(word, &LONG_WORDS);
            match (glued, word.key().as_str()) {
                (Some(name), _) => unknown.help(format!("put a space before {}", quote(name))),
                (_, "late" | "rigid" | "+") => error(format!(
                    "{} belongs at the start of the rule",
                    quote(word.text)
                ))
                .at(&word.span),
                _ => unknown,
            }
        });
        let is_twice = !is_known(word, self.names) && !word.text.starts_with(')');
        self.report(
            fault
                .remedy(remedy::WORD)
                .counting(1 + usize::from(is_twice)),
        );
    }

    /// Gives nothing if the rule cannot be read any further.
    fn punctuation(&mut self, word: &Word) -> Option<()> {
        let at = &word.span;
        match word.text {
            "[" => {
                let empty = self.cell.terms.is_empty()
                    && self.cell.ellipses.is_empty()
                    && self.prefix.is_none();
                if self.depth > 0 || !empty && self.log.is_lenient {
                    let report = if empty { warning } else { error };
                    let fault = report("the bracket before this one is not closed").at(at);
                    self.report(fault.remedy("what its last cell holds is ignored"));
                }
                if self.log.is_lenient {
                    (self.cell, self.prefix) = Default::default();
                }
                self.depth += 1;
                self.opened = Some(at.start);
            }
            "|" if self.in_bracket(word) => self.end_cell(),
            "]" if self.depth == 0 => {
                self.report(warning("this `]` closes no bracket, so the rule is ignored").at(at));
                return None;
            }
            "]" => {
                self.depth -= 1;
                self.end_cell();
                let span = self.opened.take().unwrap_or(at.start)..at.end;
                let side = self.right.as_mut().unwrap_or(&mut self.left);
                side.push(Bracket {
                    span,
                    cells: std::mem::take(&mut self.cells),
                });
                self.log
                    .within(side.len(), limits::BRACKETS, "brackets in a rule", at)
                    .then_some(())?;
            }
            "->" if self.opened.is_some() => {
                self.report(warning("this arrow is inside a bracket, so it is ignored").at(at))
            }
            "->" if self.right.is_some() => {
                self.report(
                    error("a rule has only one arrow")
                        .at(at)
                        .remedy(remedy::RULE),
                );
                return None;
            }
            "->" => self.right = Some(Vec::new()),
            _ => {}
        }
        Some(())
    }

    fn expect_no_prefix(&mut self) {
        if let Some((_, span)) = self.prefix.take() {
            self.report(self.lacks_name(&span));
        }
    }

    fn lacks_name(&self, prefix: &Span) -> Diagnostic {
        error(format!("expected a name after {}", self.log.quote(prefix))).at(prefix)
    }

    /// Reports an error for which the rule is ignored.
    fn make_void(&mut self, fault: Diagnostic) {
        self.rule.is_void = true;
        self.report(fault.remedy(remedy::RULE));
    }

    fn end_cell(&mut self) {
        if let Some((_, span)) = self.prefix.clone().filter(|_| self.log.is_lenient) {
            return self.report(self.lacks_name(&span).remedy("the cell does not end here"));
        }
        self.expect_no_prefix();
        let mut cell = std::mem::take(&mut self.cell);
        if let Some(ellipsis) = cell
            .ellipses
            .first()
            .cloned()
            .filter(|_| cell.ellipses.len() + cell.terms.len() > 1)
        {
            let fault = error("an ellipsis must have a cell to itself").at(&ellipsis);
            if self.right.is_none() {
                self.make_void(fault);
            } else {
                cell.terms.retain(|term| term.span.start < ellipsis.start);
                self.report(fault.remedy("the rest of the cell is ignored"));
            }
        }
        self.cells.push(cell);
    }

    fn finish(mut self) -> Option<Rule> {
        if self.faulty {
            return None;
        }
        let (left, right) = (
            std::mem::take(&mut self.left),
            self.right.take().unwrap_or_default(),
        );
        self.rule.rewrites = !right.is_empty();
        if left.len() != right.len() && (self.rule.rewrites || self.rule.commands.is_empty()) {
            let help = format!(
                "the left side has {} and the right side has {}",
                left.len(),
                right.len()
            );
            let fault =
                warning("the sides have different numbers of brackets, so the rule is ignored");
            self.report(fault.at(&self.rule.span).help(help));
            return None;
        } else if left.is_empty() {
            self.make_void(error("this rule has nothing to match").at(&self.rule.span));
        }
        let mut right = right.into_iter();
        for bracket in left {
            let pairs = self.pair(bracket, right.next());
            self.rule.brackets.push(pairs);
        }
        (!self.faulty).then_some(self.rule)
    }

    fn pair(&mut self, left: Bracket, right: Option<Bracket>) -> Vec<Pair> {
        let length = left.cells.len();
        if let Some(right) = right.as_ref().filter(|right| right.cells.len() != length) {
            let help = format!(
                "the left one has {length} and this one has {}",
                right.cells.len()
            );
            self.report(
                error("this bracket and its partner have different numbers of cells")
                    .at(&right.span)
                    .help(help),
            );
            return Vec::new();
        } else if length == 0 {
            self.report(error("this bracket has no cells").at(&left.span));
        }
        let mut partners = right.into_iter().flat_map(|bracket| bracket.cells);
        let (mut pairs, mut after_gap, mut gaps) = (Vec::new(), false, 0);
        for (index, cell) in left.cells.into_iter().enumerate() {
            let partner = partners.next();
            if let Some(partner) = partner
                .as_ref()
                .filter(|partner| partner.ellipses.len() != cell.ellipses.len())
            {
                let lone = cell
                    .ellipses
                    .first()
                    .or(partner.ellipses.first())
                    .unwrap_or(&left.span);
                self.report(
                    error("this ellipsis needs another in the same place on the other side")
                        .at(lone)
                        .remedy("only the left side says where there is a gap"),
                );
            }
            let Some(ellipsis) = cell.ellipses.first() else {
                let right = partner.unwrap_or_default().terms;
                pairs.push(Pair {
                    left: cell.terms,
                    right,
                    after_gap,
                });
                after_gap = false;
                continue;
            };
            gaps += 1;
            if index == 0 || index == length - 1 {
                self.make_void(error("an ellipsis must have a cell on each side").at(ellipsis));
            } else if gaps > 2 {
                self.report(error("a bracket may have two ellipses at most").at(ellipsis));
            } else if after_gap {
                self.report(warning("two ellipses in a row are the same as one").at(ellipsis));
            }
            after_gap = true;
        }
        pairs
    }
}
