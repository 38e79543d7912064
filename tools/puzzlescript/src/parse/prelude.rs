//! The options above the first section.

use std::collections::HashMap;

use crate::color::{Color, Palette};
use crate::cursor::{Cursor, Word, is_name_char, is_space};
use crate::diagnostic::{Log, error, quote, remedy, warning};
use crate::forks::{self, Place};
use crate::limits;
use crate::model::Prelude;
use crate::parse::levels::wrapped_rows;

const WITH_VALUE: [&str; 12] = [
    "title",
    "author",
    "homepage",
    "youtube",
    "color_palette",
    "background_color",
    "text_color",
    "again_interval",
    "key_repeat_interval",
    "realtime_interval",
    "flickscreen",
    "zoomscreen",
];

const FLAGS: [&str; 10] = [
    "run_rules_on_level_start",
    "require_player_movement",
    "norepeat_action",
    "throttle_movement",
    "noundo",
    "norestart",
    "noaction",
    "debug",
    "verbose_logging",
    "scanline",
];

/// The last value of each option; a flag's is empty.
#[derive(Default)]
pub(crate) struct Options<'a>(HashMap<String, Word<'a>>);

impl<'a> Options<'a> {
    pub fn line(&mut self, cursor: &mut Cursor<'a>, log: &mut Log) {
        if cursor.sees("//") {
            return log.add(
                forks::next_syntax("a `//` comment", &cursor.span_ahead(2)).remedy(remedy::LINE),
            );
        }
        let option = cursor.name_or_junk();
        let (key, name) = (option.key(), quote(option.text));
        let value = cursor.until_comment();
        log.within(
            value.text.len(),
            limits::TEXT_BYTES,
            "bytes in an option",
            &option.span,
        );
        if FLAGS.contains(&key.as_str()) {
            if !value.text.is_empty() {
                log.add(
                    warning(format!("{name} takes no value, so this is ignored")).at(&value.span),
                );
            }
        } else if !WITH_VALUE.contains(&key.as_str()) {
            let unknown = || {
                error(format!("unknown option {name}"))
                    .at(&option.span)
                    .help("only options and (comments) may stand above OBJECTS")
                    .suggest(option.text, WITH_VALUE.into_iter().chain(FLAGS))
            };
            // PuzzleScript reports words and punctuation apart.
            let has_both = option.text.starts_with(is_name_char)
                && value.text.contains(|c| !is_name_char(c) && !is_space(c));
            let fault = forks::recognise(Place::Prelude, &option).unwrap_or_else(unknown);
            return log.add(
                fault
                    .remedy(remedy::LINE)
                    .counting(1 + usize::from(has_both)),
            );
        } else if value.text.is_empty() {
            return log.add(
                error(format!("{name} needs a value"))
                    .at(&option.span)
                    .remedy(remedy::LINE),
            );
        } else if key == "youtube" {
            log.add(warning("`youtube` no longer has any effect").at(&option.span));
        } else if let Some(earlier) = self.0.get(&key) {
            let line = log.line(&earlier.span);
            log.add(warning(format!("this replaces the {name} on line {line}")).at(&option.span));
        }
        if cursor.more(log) {
            let extra = cursor.until_comment();
            log.add(warning("a comment ends an option, so this is ignored").at(&extra.span));
        }
        self.0.insert(key, value);
    }

    pub fn palette(&self, log: &mut Log) -> Palette {
        let Some(value) = self.0.get("color_palette") else {
            return Palette::default();
        };
        Palette::named(&value.key()).unwrap_or_else(|| {
            let first = value.text.split_whitespace().next().unwrap_or_default();
            log.add(
                match Palette::named(&first.to_lowercase()) {
                    Some(_) => forks::plus_syntax("changing a palette's colours", &value.span),
                    None => error(format!("unknown palette {}", quote(value.text)))
                        .at(&value.span)
                        .help(format!(
                            "the palettes are {}",
                            Palette::names().collect::<Vec<_>>().join(", ")
                        ))
                        .suggest(value.text, Palette::names()),
                }
                .remedy("the usual palette is used"),
            );
            Palette::default()
        })
    }

    /// Warns of a title and author that PuzzleScript's title screen cuts short.
    fn check_heading(&self, log: &mut Log) {
        let has = |key| self.0.contains_key(key);
        let room = 5 + usize::from(has("noaction") || has("noundo") && has("norestart"));
        let parts = [("title", ""), ("author", "by ")].map(|(key, lead)| {
            self.0
                .get(key)
                .map(|word| (wrapped_rows(&format!("{lead}{}", word.text)), word))
        });
        let rows: usize = parts.iter().flatten().map(|(rows, _)| rows).sum();
        let longest = parts.iter().flatten().max_by_key(|(rows, _)| rows);
        if let Some((_, word)) = longest.filter(|_| rows > room) {
            log.add(warning("this is too long for the title screen").at(&word.span));
        }
    }

    pub fn resolve(&self, palette: &Palette, log: &mut Log) -> Prelude {
        self.check_heading(log);
        let value = |key: &str| self.0.get(key);
        let text = |key| value(key).map(|word| word.text.to_owned());
        let flag = |key| value(key).is_some();
        let [background_color, text_color] =
            ["background_color", "text_color"].map(|key| palette.rgb(color(value(key)?, log)?));
        let [key_repeat_interval, realtime_interval, again_interval] =
            ["key_repeat_interval", "realtime_interval", "again_interval"]
                .map(|key| seconds(value(key)?, log));
        let [flickscreen, zoomscreen] =
            ["flickscreen", "zoomscreen"].map(|key| size(value(key)?, log));
        Prelude {
            colors: palette.values(),
            title: text("title"),
            author: text("author"),
            homepage: text("homepage"),
            background_color,
            text_color,
            key_repeat_interval,
            realtime_interval,
            again_interval,
            flickscreen,
            zoomscreen,
            run_rules_on_level_start: flag("run_rules_on_level_start"),
            require_player_movement: flag("require_player_movement"),
            no_repeat_action: flag("norepeat_action"),
            throttle_movement: flag("throttle_movement"),
            no_undo: flag("noundo"),
            no_restart: flag("norestart"),
            no_action: flag("noaction"),
        }
    }
}

fn color(value: &Word, log: &mut Log) -> Option<Color> {
    let color = Color::at_start(value.text).filter(|&(_, length)| length == value.text.len());
    if color.is_none() {
        log.add(super::objects::not_a_color(value).remedy("the usual colour is used"));
    }
    color.map(|(color, _)| color)
}

fn seconds(value: &Word, log: &mut Log) -> Option<f64> {
    let seconds = value
        .text
        .parse()
        .ok()
        .filter(|s: &f64| s.is_finite() && *s >= 0.0);
    if seconds.is_none() {
        let fault = warning("this is not a number of seconds, so the option is ignored");
        log.add(fault.at(&value.span).help("write a number such as `0.25`"));
    }
    seconds
}

fn size(value: &Word, log: &mut Log) -> Option<(usize, usize)> {
    let side = |text: &str| {
        let whole = |n: &f64| n.fract() == 0.0 && (1.0..=f64::from(i32::MAX)).contains(n);
        text.trim().parse().ok().filter(whole).map(|n| n as usize)
    };
    let size = value
        .text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    if size.is_none() {
        let fault = warning("this is not a screen size, so the option is ignored");
        log.add(
            fault
                .at(&value.span)
                .help("write the width and height in cells, such as `16x12`"),
        );
    }
    size
}
