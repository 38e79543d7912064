//! Frames of a running machine, as the page shows and sounds them.

use bytecell::shell::{Key, Stroke};
use bytecell_convert::Picture;
use bytecell_convert::sound::{Timbre, Tone};
use bytecell_preview::live::{Live, Showing};
use serde_json::{Value, json};

use crate::request::Bookmark;

/// What came of some frames, and the screen as RGBA if it has changed.
pub fn run(
    live: &mut Live<'_>,
    strokes: &[(u8, bool)],
    frames: u8,
) -> Result<(Value, Option<Vec<u8>>), String> {
    for &(key, is_down) in strokes {
        let key = Key(key);
        live.strike(Stroke { key, is_down });
    }
    let tones = (0..frames).map(|_| live.frame().map(|voices| voices.map(tone)));
    let tones = tones.collect::<Result<Vec<_>, _>>();
    let tones = tones.map_err(|error| error.to_string())?;
    let status = live.take_news().then(|| {
        let showing = match live.showing() {
            Showing::Title => "title",
            Showing::Text => "text",
            Showing::Level => "level",
        };
        json!({ "showing": showing, "bookmark": live.bookmark().map(Bookmark::from) })
    });
    let picture = live.take_picture();
    let width = picture.as_ref().map(Picture::width);
    let answer = json!({ "tones": tones, "status": status, "width": width });
    Ok((answer, picture.as_ref().map(rgba)))
}

fn tone(
    Tone {
        timbre,
        hertz,
        volume,
    }: Tone,
) -> Value {
    let wave = match timbre {
        Timbre::Triangle => json!("triangle"),
        Timbre::Sawtooth => json!("sawtooth"),
        Timbre::Noise => json!("noise"),
        Timbre::Pulse(sixteenths) => json!(sixteenths),
    };
    json!({ "wave": wave, "hertz": hertz, "volume": volume })
}

fn rgba(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(4 * picture.width() * picture.height());
    for y in 0..picture.height() {
        for x in 0..picture.width() {
            let [red, green, blue] = picture.at(x, y).unwrap_or_default();
            bytes.extend([red, green, blue, u8::MAX]);
        }
    }
    bytes
}
