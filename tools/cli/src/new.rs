//! `bytecell new`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytecell_puzzlescript::terminal_safe;
use clap::Args;

use crate::{interrupt, output};

/// Each file's extension and content. The first is the game.
const TEMPLATE: [(&str, &str); 3] = [
    ("txt", include_str!("template/game.txt")),
    ("skin.toml", include_str!("template/game.skin.toml")),
    ("solutions", include_str!("template/game.solutions")),
];
const TEMPLATE_TITLE: &str = "title Untitled";

/// Write a small working game to start from
#[derive(Args)]
#[command(after_help = "Examples:\n  bytecell new maze\n  bytecell new games/maze")]
pub struct New {
    /// Names the files: NAME.txt, NAME.skin.toml and NAME.solutions
    name: PathBuf,
}

impl New {
    pub fn run(self) -> Result<()> {
        let mut game = self.name;
        ensure!(
            game.file_name().is_some(),
            "{} is not a name for a game",
            game.display()
        );
        if !game
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("txt"))
        {
            game.add_extension("txt");
        }
        let title = format!("title {}", title(&game));
        let files = TEMPLATE.map(|(extension, text)| {
            (
                game.with_extension(extension),
                text.replacen(TEMPLATE_TITLE, &title, 1),
            )
        });
        for (path, _) in &files {
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists already",
                path.display()
            );
        }
        if let Some(folder) = game.parent() {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
        }
        interrupt::whole(|| create_all(&files))?;
        for (path, _) in &files {
            output::print(&(terminal_safe(&path.to_string_lossy()) + "\n"))?;
        }
        output::note(
            "Try the game with `bytecell play`, and make a disk of it with `bytecell build`.",
        );
        Ok(())
    }
}

/// The file's name, without what PuzzleScript would take for more than a title.
fn title(game: &Path) -> String {
    let name = game.file_stem().unwrap_or_default().to_string_lossy();
    let words = name.split(|c: char| c.is_control() || c.is_whitespace() || "()-_".contains(c));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "Untitled".to_owned()
    } else {
        words.join(" ")
    }
}

/// Creates every file or none, and replaces nothing.
fn create_all(files: &[(PathBuf, String)]) -> Result<()> {
    let mut created = Vec::new();
    let result = files.iter().try_for_each(|(path, text)| {
        let written = File::create_new(path).and_then(|mut file| {
            created.push(path);
            file.write_all(text.as_bytes())
        });
        written.with_context(|| format!("cannot write {}", path.display()))
    });
    if result.is_err() {
        created
            .into_iter()
            .for_each(|path| _ = fs::remove_file(path));
    }
    result
}
