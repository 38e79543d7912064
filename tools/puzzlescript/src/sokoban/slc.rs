//! Collections in SLC, which is XML.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::Draft;
use super::board::Board;
use crate::cursor::Word;
use crate::diagnostic::{Log, Span, error};
use crate::model::Game;

/// A `<Level>` that is being read.
struct Level {
    span: Span,
    title: Option<String>,
    board: Option<Board>,
}

pub fn read(text: &str, game: &Game, draft: &mut Draft, log: &mut Log) {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    if let Err(fault) = read_elements(&mut reader, game, draft, log) {
        let at = text.floor_char_boundary(reader.error_position() as usize);
        log.add(error(format!("this XML cannot be read: {fault}")).at(&(at..at)));
    }
}

fn attribute(element: &BytesStart, name: &str) -> quick_xml::Result<Option<String>> {
    let value = element
        .try_get_attribute(name)?
        .map(|it| it.unescape_value())
        .transpose()?;
    Ok(value
        .map(|it| it.trim().to_owned())
        .filter(|it| !it.is_empty()))
}

fn read_elements(
    reader: &mut Reader<&[u8]>,
    game: &Game,
    draft: &mut Draft,
    log: &mut Log,
) -> quick_xml::Result<()> {
    let (mut level, mut content, mut content_span, mut depth) =
        (None::<Level>, String::new(), 0..0, 0usize);
    while !log.stopped() {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event()?;
        let span = start..reader.buffer_position() as usize;
        match event {
            Event::Start(element) => {
                (content, content_span, depth) = (String::new(), span.end..span.end, depth + 1);
                match element.name().as_ref() {
                    b"LevelCollection" => draft.author = attribute(&element, "Copyright")?,
                    b"Level" => {
                        level = Some(Level {
                            span,
                            title: attribute(&element, "Id")?,
                            board: None,
                        })
                    }
                    _ => {}
                }
            }
            Event::Text(text) => content += &text.unescape()?,
            Event::CData(text) => content += &String::from_utf8_lossy(&text),
            Event::End(element) => {
                (content_span.end, depth) = (span.start, depth.saturating_sub(1));
                match (element.name().as_ref(), &mut level) {
                    (b"Title", None) => {
                        draft.title = Some(content.trim().to_owned()).filter(|it| !it.is_empty())
                    }
                    (b"L", Some(level)) => {
                        let row = Word {
                            text: &content,
                            span: content_span.clone(),
                        };
                        level
                            .board
                            .get_or_insert_with(|| Board::new(&row))
                            .add(&row, log);
                    }
                    (b"Level", level) => level
                        .take()
                        .into_iter()
                        .for_each(|it| it.finish(game, draft, log)),
                    _ => {}
                }
            }
            Event::Eof if depth == 0 => break,
            Event::Eof => log.stop(error("the file ends before its XML does").at(&span)),
            _ => {}
        }
    }
    Ok(())
}

impl Level {
    fn finish(self, game: &Game, draft: &mut Draft, log: &mut Log) {
        let Some(board) = self.board.filter(|board| !board.is_ornament()) else {
            return log.add(error("this level has no player, boxes or goals").at(&self.span));
        };
        draft.count(&board, true, log);
        draft.add_level(self.title.as_deref(), board.map(game, log));
    }
}
