//! The SOUNDS section.

use crate::cursor::{Cursor, Word, is_name_char};
use crate::diagnostic::{Diagnostic, Log, error, quote, remedy, warning};
use crate::forks::{self, Place};
use crate::limits;
use crate::model::{Motion, Seed, SoundEvent, Trigger};
use crate::names::{Kind, NameId, Names};

const EVENTS: [(&str, SoundEvent); 10] = [
    ("undo", SoundEvent::Undo),
    ("restart", SoundEvent::Restart),
    ("cancel", SoundEvent::Cancel),
    ("titlescreen", SoundEvent::TitleScreen),
    ("startgame", SoundEvent::StartGame),
    ("endgame", SoundEvent::EndGame),
    ("startlevel", SoundEvent::StartLevel),
    ("endlevel", SoundEvent::EndLevel),
    ("showmessage", SoundEvent::ShowMessage),
    ("closemessage", SoundEvent::CloseMessage),
];
const VERBS: [&str; 5] = ["move", "cantmove", "action", "create", "destroy"];
const FORMS: &str = "write `sfx0 123`, `EndLevel 123`, `Crate create 123` or `Crate move left 123`";

#[derive(Default)]
pub(crate) struct Sounds {
    pub events: Vec<(SoundEvent, Seed)>,
    pub objects: Vec<(usize, NameId, Trigger, Seed)>,
}

/// The number of a lower-case `sfx0` to `sfx10`.
pub(super) fn sfx_number(key: &str) -> Option<u8> {
    let digits = key.strip_prefix("sfx")?;
    digits
        .parse()
        .ok()
        .filter(|&n: &u8| n <= 10 && n.to_string() == digits)
}

impl Sounds {
    pub fn defines(&self, event: SoundEvent) -> bool {
        self.events.iter().any(|&(defined, _)| defined == event)
    }

    pub fn line(&mut self, cursor: &mut Cursor, names: &Names, log: &mut Log) {
        let first = cursor.name_or_junk();
        let key = first.key();
        let named = || {
            EVENTS
                .iter()
                .find(|(name, _)| *name == key)
                .map(|&(_, event)| event)
        };
        let event = sfx_number(&key).map(SoundEvent::Sfx).or_else(named);
        let known = event.is_some() || names.find(&key).is_some();
        let outcome = if !first.text.starts_with(is_name_char) {
            Err(warning("this is not a sound, so it is ignored")
                .at(&first.span)
                .help(FORMS))
        } else if !known {
            let unknown = || names.unknown(&first, &EVENTS.map(|(name, _)| name));
            Err(forks::recognise(Place::Sound, &first).unwrap_or_else(unknown))
        } else if !cursor.more(log) {
            Err(warning("this sound has no seed, so it is ignored")
                .at(&first.span)
                .help(FORMS))
        } else if let Some(event) = event {
            self.event(event, &first, cursor, log)
        } else {
            self.object(&first, cursor, names, log)
        };
        if let Err(fault) = outcome {
            log.add(fault.remedy(remedy::LINE));
        }
    }

    fn event(
        &mut self,
        event: SoundEvent,
        word: &Word,
        cursor: &mut Cursor,
        log: &mut Log,
    ) -> Result<(), Diagnostic> {
        let seed = seed(word, cursor, log);
        if seed.is_err() && log.is_lenient {
            return seed.map(drop);
        } else if self.defines(event) {
            log.add(
                warning(format!(
                    "this replaces an earlier sound for {}",
                    quote(word.text)
                ))
                .at(&word.span),
            );
            self.events.retain(|&(defined, _)| defined != event);
        }
        self.events.push((event, *seed.as_ref().unwrap_or(&0)));
        seed.map(drop)
    }

    fn object(
        &mut self,
        name: &Word,
        cursor: &mut Cursor,
        names: &Names,
        log: &mut Log,
    ) -> Result<(), Diagnostic> {
        let verb = cursor.name_or_junk();
        let trigger = match verb.key().as_str() {
            "move" => Trigger::Move(directions(cursor, log)),
            "cantmove" => Trigger::CantMove(directions(cursor, log)),
            "action" => Trigger::Move(vec![Motion::Action]),
            "create" => Trigger::Create,
            "destroy" => Trigger::Destroy,
            _ => {
                let fault = error(format!(
                    "{} is not something an object does",
                    quote(verb.text)
                ))
                .at(&verb.span);
                return Err(fault
                    .help(format!("write one of {}", VERBS.join(", ")))
                    .suggest(verb.text, VERBS));
            }
        };
        let seed = seed(&verb, cursor, log)?;
        let id = names.find_for_rules(name.text);
        if let Some(id) = id.and_then(|id| names.admit(id, name, log)) {
            if names[id].meaning.kind == Kind::Aggregate {
                let message = format!(
                    "{} is defined with `and`, so it cannot have a sound",
                    quote(name.text)
                );
                return Err(error(message)
                    .at(&name.span)
                    .help("give the sound to one of its objects"));
            }
            self.objects.push((log.line(&name.span), id, trigger, seed));
            log.within(self.objects.len(), limits::ENTRIES, "sounds", &name.span);
        }
        Ok(())
    }
}

fn directions(cursor: &mut Cursor, log: &mut Log) -> Vec<Motion> {
    use Motion::{Down, Left, Right, Up};
    let mut motions = Vec::new();
    while cursor.more(log) {
        motions.extend_from_slice(match cursor.peek_name().to_lowercase().as_str() {
            "up" => &[Up],
            "down" => &[Down],
            "left" => &[Left],
            "right" => &[Right],
            "horizontal" => &[Left, Right],
            "vertical" => &[Up, Down],
            "orthogonal" => &[Up, Down, Left, Right],
            _ => break,
        });
        cursor.name_or_junk();
    }
    let listed = |motion: &Motion| motions.is_empty() || motions.contains(motion);
    [Up, Down, Left, Right].into_iter().filter(listed).collect()
}

/// Reads the number that ends the line.
fn seed(after: &Word, cursor: &mut Cursor, log: &mut Log) -> Result<Seed, Diagnostic> {
    if !cursor.more(log) {
        return Err(error("this sound has no seed").at(&after.span).help(FORMS));
    }
    let word = cursor.name_or_junk();
    if !word.text.bytes().all(|byte| byte.is_ascii_digit()) {
        let fault = error(format!(
            "expected a sound's seed, found {}",
            quote(word.text)
        ));
        return Err(fault.at(&word.span).help(FORMS));
    } else if cursor.sees(":") {
        return Err(forks::next_syntax(
            "a volume after a seed",
            &cursor.token().span,
        ));
    } else if cursor.more(log) {
        return Err(
            error("only a comment may follow a sound's seed").at(&cursor.until_comment().span)
        );
    }
    Ok(word.text.parse().unwrap_or(Seed::MAX))
}
