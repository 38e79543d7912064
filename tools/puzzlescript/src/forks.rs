//! Words that only PuzzleScript's forks know, so that errors can name them.

use crate::cursor::Word;
use crate::diagnostic::{Diagnostic, Span, error, quote};

/// Where in a source a word stands.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Prelude,
    Section,
    Object,
    Sound,
    Rule,
    Level,
}

const PLUS: &str = "PuzzleScript Plus";
const NEXT: &str = "PuzzleScript Next";
const PATTERN: &str = "Pattern:Script and PuzzleScript Next";

impl Place {
    /// What a word is called here, and each fork's words.
    fn vocabulary(self) -> (&'static str, &'static [(&'static str, &'static str)]) {
        match self {
            Self::Prelude => (
                "option",
                &[
                    (
                        PLUS,
                        "case_sensitive sprite_size level_select level_select_lock \
                    level_select_solve_symbol level_select_unlocked_ahead \
                    level_select_unlocked_rollover continue_is_level_select mouse_left mouse_drag \
                    mouse_up mouse_right mouse_rdrag mouse_rup smoothscreen smoothscreen_debug \
                    tween_length tween_easing tween_snap local_radius nokeyboard \
                    runtime_metadata_twiddling runtime_metadata_twiddling_debug skip_title_screen \
                    text_controls text_message_continue message_text_align custom_font font_size \
                    sitelock_origin_whitelist sitelock_hostname_whitelist keyhint_color \
                    title_color author_color",
                    ),
                    (
                        NEXT,
                        "mouse_clicks status_line animate_interval allow_undo_level auto_level_titles \
                    enable_pause export_options load_images debug_switch checkpoint_only_for_win \
                    game_uri level_title_style show_level_title_in_menu",
                    ),
                ],
            ),
            Self::Section => ("section", &[(PATTERN, "tags mappings")]),
            Self::Object => (
                "sprite transform",
                &[
                    (PATTERN, "copy rot shift flip translate"),
                    (NEXT, "scale text canvas"),
                ],
            ),
            Self::Sound => ("sound event", &[(NEXT, "pausescreen")]),
            Self::Rule => (
                "rule word",
                &[
                    (
                        PLUS,
                        "global goto undo quit nosave lclick rclick mclick reaction set default wipe \
                    realtime_interval again_interval key_repeat_interval flickscreen zoomscreen \
                    smoothscreen background_color text_color noundo norestart",
                    ),
                    (NEXT, "once gosub subroutine status link log border"),
                ],
            ),
            Self::Level => (
                "level command",
                &[(PLUS, "section goto"), (NEXT, "level link title input")],
            ),
        }
    }
}

/// The error for a word that belongs to a fork, if this one does.
pub(crate) fn recognise(place: Place, word: &Word) -> Option<Diagnostic> {
    let (kind, forks) = place.vocabulary();
    let knows = |words: &str| words.split(' ').any(|w| w.eq_ignore_ascii_case(word.text));
    match forks.iter().find(|(_, words)| knows(words)) {
        Some((fork, _)) => Some(feature(
            &format!("the {kind} {}", quote(word.text)),
            fork,
            &word.span,
        )),
        None => tagged_name(word).filter(|_| matches!(place, Place::Object | Place::Rule)),
    }
}

/// The error for a name such as `Player:up`.
pub(crate) fn tagged_name(word: &Word) -> Option<Diagnostic> {
    let (name, tag) = word.text.split_once(':')?;
    let tagged = !name.is_empty() && !tag.is_empty();
    tagged.then(|| {
        feature(
            &format!("the tag in {}", quote(word.text)),
            PATTERN,
            &word.span,
        )
    })
}

/// The error for an addition of PuzzleScript Next that is not a word.
pub(crate) fn next_syntax(what: &str, span: &Span) -> Diagnostic {
    feature(what, NEXT, span)
}

/// The error for an addition of PuzzleScript Plus that is not a word.
pub(crate) fn plus_syntax(what: &str, span: &Span) -> Diagnostic {
    feature(what, PLUS, span)
}

fn feature(what: &str, fork: &str, span: &Span) -> Diagnostic {
    error(format!("{what} is a feature of {fork}"))
        .at(span)
        .help("Bytecell plays standard PuzzleScript, without the additions of its forks")
}
