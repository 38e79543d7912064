//! Diagnostics as text for a terminal.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::diagnostic::{Diagnostic, Severity, Span};

/// The bytes of a very long line shown around the start of a span.
const CONTEXT: usize = 500;

/// Replaces every character that a terminal would obey rather than show, line
/// breaks included, by a visible one. A tab becomes a space.
pub fn terminal_safe(text: &str) -> String {
    let visible = |c: char| match c {
        '\t' => ' ',
        // The Control Pictures block mirrors the C0 codes.
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('\u{fffd}'),
        '\x7f' => '\u{2421}',
        // C1 codes, separators and the marks that reorder text.
        '\u{80}'..='\u{9f}'
        | '\u{61c}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => c,
    };
    text.chars().map(visible).collect()
}

pub(crate) fn render(text: &str, diagnostics: &[Diagnostic], path: &str, color: bool) -> String {
    let renderer = if color {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let path = terminal_safe(path);
    let one = |diagnostic: &Diagnostic| {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(terminal_safe(&diagnostic.message)));
        group = match &diagnostic.span {
            Some(span) => {
                let (line, marked) = excerpt(text, span);
                let snippet = Snippet::source(line)
                    .line_start(diagnostic.line)
                    .path(&path);
                group.element(snippet.annotation(AnnotationKind::Primary.span(marked)))
            }
            None => group.element(Origin::path(&path)),
        };
        if let Some(help) = &diagnostic.help {
            group = group.element(Level::HELP.message(terminal_safe(help)));
        }
        if let Some(remedy) = diagnostic.remedy {
            group = group.element(Level::NOTE.message(format!("despite this, {remedy}")));
        }
        renderer.render(&[group]) + "\n"
    };
    diagnostics.iter().map(one).collect::<Vec<_>>().join("\n")
}

/// The line around `span`, made safe, and where the span lies in that.
fn excerpt(text: &str, span: &Span) -> (String, Span) {
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(CONTEXT))..span.start];
    let after = &text[span.start..text.floor_char_boundary(span.start + CONTEXT)];
    let before = before.rsplit('\n').next().unwrap_or_default();
    let after = after.split('\n').next().unwrap_or_default();
    let (marked, after) = after.split_at(span.len().min(after.len()));
    let [before, marked, after] = [before, marked, after].map(terminal_safe);
    let span = before.len()..before.len() + marked.len();
    (before + &marked + &after, span)
}
