//! One game, and all that has been made of it.

use std::path::Path;

use bytecell_convert::Picture;
use bytecell_pipeline::{Errors, Format, Product, Project, Source, Target};
use bytecell_preview::live::{Live, Rig};
use bytecell_preview::{Camera, check, sheet};
use serde_json::{Value, json};

use crate::problem::Problem;
use crate::request::{Request, Work};
use crate::{fit, play};

/// JSON, and then any further files.
pub type Files = Vec<Vec<u8>>;

/// The JSON and the file of an answer, or why there is none.
type Answer = Result<(Value, Option<Vec<u8>>), String>;

/// Answers the page's requests.
#[derive(Default)]
pub struct Workbench {
    game: Option<Game>,
    live: Option<Live<'static>>,
}

struct Game {
    source: Source,
    project: Project,
    target: Target,
    product: Option<Product>,
    camera: Option<Camera>,
    pictures: Vec<Picture>,
}

impl Workbench {
    /// The answer's JSON is `{"Ok": ...}` or `{"Err": "why"}`.
    pub fn call(&mut self, given: Files) -> Files {
        let (value, file) = match self.answer(&given) {
            Ok((value, file)) => (json!({ "Ok": value }), file),
            Err(why) => (json!({ "Err": why }), None),
        };
        [value.to_string().into()].into_iter().chain(file).collect()
    }

    fn answer(&mut self, given: &[Vec<u8>]) -> Answer {
        let (request, files) = given.split_first().ok_or("there is no request")?;
        let game = self.game.as_mut().ok_or("no game has been read");
        let live = self.live.as_mut().ok_or("no game has been loaded");
        match serde_json::from_slice(request).map_err(|error| error.to_string())? {
            Request::Decode { name } => decode(&name, files.first().ok_or("there is no file")?),
            Request::Read(work) => self.read(&work, files),
            Request::Build { format } => Ok(game?.build(format.0)),
            Request::Time => {
                let game = game?;
                let product = game.product.as_ref().ok_or("nothing has been built")?;
                Ok((fit::pace(&game.project, product)?, None))
            }
            Request::Shoot { level } => game?.shoot(level),
            Request::Sheet => png(&game?.pictures),
            Request::Load => self.load(),
            Request::GoTo { bookmark } => {
                let live = live?;
                let gone = live.go_to(bookmark.map(Into::into).as_ref());
                gone.map_err(|error| error.to_string())?;
                play::run(live, &[], 0)
            }
            Request::Run { strokes, frames } => play::run(live?, &strokes, frames),
        }
    }

    fn read(&mut self, work: &Work, files: &[Vec<u8>]) -> Answer {
        self.game = None;
        let ([text, skin], assets) = files.split_first_chunk().ok_or("there is no game")?;
        let errors = match work.despite_errors {
            true => Errors::PlayOn,
            false => Errors::Refuse,
        };
        let mut source = Source::read(&work.name, text, errors).map_err(|it| it.to_string())?;
        let mut project = source.take_project();
        let mut fault = None;
        if let Some(project) = &mut project {
            check::warn_of_searches(&mut source.reading, project, work.machine);
            if !skin.is_empty() && work.machine != Target::Picosystem {
                let fetch = |name: &str| fetch(&work.asset_names, assets, name);
                fault = project.dress(skin, &fetch).err().map(Problem::in_skin);
            }
        }
        let project = project.filter(|_| fault.is_none());
        let answer = json!({
            "problems": Vec::from_iter(problems(&source).chain(fault)),
            "couldPlay": source.could_play,
            "game": project.as_ref().map(|it| json!({
                "title": it.game.prelude.title.as_deref().unwrap_or(&it.name),
                "levels": it.levels().count(),
            })),
        });
        self.game = project.map(|project| Game {
            source,
            project,
            target: work.machine,
            product: None,
            camera: None,
            pictures: Vec::new(),
        });
        Ok((answer, None))
    }

    /// A worker plays one game and ends with it, so what the machine borrows is never freed.
    fn load(&mut self) -> Answer {
        let game = self.game.take().ok_or("no game has been read")?;
        self.live = Rig::new(&game.project, game.target)
            .and_then(|rig| Live::new(Box::leak(game.project.into()), Box::leak(rig.into())));
        let loaded = (self.live.as_ref()).map(|live| json!({ "hasClock": live.has_clock() }));
        Ok((loaded.into(), None))
    }
}

impl Game {
    fn build(&mut self, format: Format) -> (Value, Option<Vec<u8>>) {
        let reading = &mut self.source.reading;
        reading.diagnostics.clear();
        let built = self.target.build(&self.project, format);
        self.product = check::report_build(reading, built.map_err(|error| error.to_string()));
        let answer = json!({
            "problems": Vec::from_iter(problems(&self.source)),
            "gauges": self.product.as_ref().map_or(json!([]), fit::gauges),
        });
        (answer, self.product.as_ref().map(|it| it.bytes.clone()))
    }

    fn shoot(&mut self, level: u16) -> Answer {
        let camera = match &self.camera {
            Some(camera) => camera,
            None => {
                let camera = Camera::new(&self.project, self.target);
                self.camera.insert(camera.map_err(|it| it.to_string())?)
            }
        };
        let picture = camera.shot(level, &[]).ok_or("a level does not start")?;
        png(std::slice::from_ref(self.pictures.push_mut(picture)))
    }
}

fn problems(source: &Source) -> impl Iterator<Item = Problem> {
    let reading = &source.reading;
    (reading.diagnostics.iter()).map(|it| Problem::new(it, &reading.text))
}

fn png(pictures: &[Picture]) -> Answer {
    if pictures.is_empty() {
        return Err("the game has only messages".into());
    }
    let file = sheet(pictures, false).map_err(|error| error.to_string())?;
    Ok((Value::Null, Some(file)))
}

/// A page gets files without their folders.
fn fetch(names: &[String], assets: &[Vec<u8>], name: &str) -> Result<Vec<u8>, String> {
    let is_named = |it: &(&String, _)| Path::new(name).file_name() == Some(it.0.as_ref());
    let found = names.iter().zip(assets).find(is_named);
    let (_, bytes) = found.ok_or("the page does not have that file; drop it here")?;
    Ok(bytes.clone())
}

/// The text in a game's file, with its errors if it has any. A file whose text cannot be had is refused.
fn decode(name: &str, bytes: &[u8]) -> Answer {
    let mut source = Source::read(name, bytes, Errors::Refuse).map_err(|it| it.to_string())?;
    let is_game = source.take_project().is_some();
    let reading = &source.reading;
    let is_collection = reading.text.contains("<SokobanLevels");
    let is_unread = bytes.len() > Source::MAX_BYTES
        || reading.text.contains('\u{fffd}') && str::from_utf8(bytes).is_err()
        || reading.text.trim_start().starts_with('<') && !is_collection;
    match &reading.diagnostics[..] {
        [only] if is_unread && !is_game => Err(match &only.help {
            Some(help) => format!("{name}: {}; {help}", only.message),
            None => format!("{name}: {}", only.message),
        }),
        _ => Ok((json!(reading.text), None)),
    }
}
