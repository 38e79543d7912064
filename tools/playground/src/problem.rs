//! Diagnostics as the editor takes them.

use bytecell_convert::SkinError;
use bytecell_puzzlescript::{Diagnostic, Severity};
use serde::Serialize;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    is_error: bool,
    is_in_skin: bool,
    /// Counting from 1, or 0 for none.
    line: usize,
    /// Where it begins and ends in its line, in UTF-16's units.
    columns: Option<[usize; 2]>,
    message: String,
    help: Option<String>,
}

impl Problem {
    /// `text` is the one that was read.
    pub fn new(diagnostic: &Diagnostic, text: &str) -> Self {
        let columns = diagnostic.span.as_ref().map(|span| {
            let line = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
            [span.start, span.end].map(|end| text[line..end].encode_utf16().count())
        });
        let remedy = diagnostic.remedy.map(|it| format!("despite this, {it}"));
        Self {
            is_error: diagnostic.severity == Severity::Error,
            is_in_skin: false,
            line: diagnostic.line,
            columns,
            message: diagnostic.message.clone(),
            help: remedy.or(diagnostic.help.clone()),
        }
    }

    pub fn in_skin(SkinError { line, message }: SkinError) -> Self {
        Self {
            is_error: true,
            is_in_skin: true,
            line,
            columns: None,
            message,
            help: None,
        }
    }
}
