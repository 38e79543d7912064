//! From the bytes of a file to source text.

use crate::diagnostic::{Diagnostic, error};
use crate::limits;

/// The source with plain line ends, and the reason if it cannot be parsed.
pub(crate) fn decode(bytes: &[u8]) -> (String, Option<Diagnostic>) {
    match plain_text(bytes) {
        (text, None) if text.trim_start().starts_with('<') => web_page(text),
        decoded => decoded,
    }
}

/// The same for a Sokoban collection. Its boards are ASCII, so the old encoding of Western Europe
/// is a fair guess where it is not UTF-8.
pub(crate) fn collection(bytes: &[u8]) -> (String, Option<Diagnostic>) {
    match plain_text(bytes) {
        (_, Some(_)) if bytes.len() <= limits::FILE_BYTES => (
            plain_line_ends(&encoding_rs::WINDOWS_1252.decode(bytes).0),
            None,
        ),
        decoded => decoded,
    }
}

fn plain_text(bytes: &[u8]) -> (String, Option<Diagnostic>) {
    let (text, _, malformed) =
        encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(limits::FILE_BYTES)]);
    let text = plain_line_ends(&text);
    if bytes.len() > limits::FILE_BYTES {
        let limit = limits::FILE_BYTES;
        let fault = error(format!(
            "the file is too large: here it passes the limit of {limit} bytes"
        ));
        let end = text.len()..text.len();
        return (text, Some(fault.at(&end)));
    }
    if let Some(at) = text.find('\u{fffd}').filter(|_| malformed) {
        let fault = error("this is not UTF-8 text").help("save the file with the UTF-8 encoding");
        return (text, Some(fault.at(&(at..at + '\u{fffd}'.len_utf8()))));
    }
    (text, None)
}

fn web_page(text: String) -> (String, Option<Diagnostic>) {
    match exported_source(&text) {
        Some(source) => (plain_line_ends(&source), None),
        None => {
            // Early exports had only the compiled game.
            let fault = if text.contains("\"collisionLayers\"") {
                error("this is an old export, which holds no source").help("use the game's text")
            } else {
                error("this looks like a web page, but there is no PuzzleScript game in it")
                    .help("use the game's text, or the file that the editor's EXPORT button saves")
            };
            let at = text.len() - text.trim_start().len();
            (text, Some(fault.at(&(at..at + 1))))
        }
    }
}

fn plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The editor's export assigns the game, as a JSON string, to `sourceCode`.
fn exported_source(html: &str) -> Option<String> {
    html.rmatch_indices("sourceCode").find_map(|(at, name)| {
        let value = html[at + name.len()..]
            .trim_start()
            .strip_prefix('=')?
            .trim_start();
        value.starts_with('"').then_some(())?;
        serde_json::Deserializer::from_str(value)
            .into_iter()
            .next()?
            .ok()
    })
}
