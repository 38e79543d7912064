//! Runs the command as its users do.
#![cfg(unix)]

mod bad_input;
mod charsets;
mod commands;
mod manual;
mod map_disks;
mod media;
mod play;
#[path = "../../../../tests/fixtures/psid.rs"]
mod psid;
mod skins;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const BYTECELL: &str = env!("CARGO_BIN_EXE_bytecell");

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// A folder to work in.
struct Folder(TempDir);

/// What a command said.
#[derive(Debug)]
struct Ended {
    status: Option<i32>,
    out: String,
    err: String,
}

impl From<Output> for Ended {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            out: String::from_utf8_lossy(&output.stdout).into(),
            err: String::from_utf8_lossy(&output.stderr).into(),
        }
    }
}

impl Folder {
    fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With the files of `bytecell new game`.
    fn new() -> Self {
        let folder = Self::empty();
        folder.ok("new game");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn edit(&self, old: &str, new: &str) {
        let text = self.read("game.txt");
        assert!(text.contains(old), "{old}");
        self.write("game.txt", text.replacen(old, new, 1));
    }

    fn add_rules(&self, rules: &str) {
        self.edit("RULES\n======\n", &format!("RULES\n{rules}\n"));
    }

    /// The first line of the game with some text in it.
    fn line_of(&self, text: &str) -> usize {
        1 + self
            .read("game.txt")
            .lines()
            .position(|it| it.contains(text))
            .unwrap()
    }

    fn names(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = names
            .map(|it| it.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Arguments are parted by spaces, and `~` is a space within one.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BYTECELL);
        command.args(line.split(' ').map(|word| word.replace('~', " ")));
        command.current_dir(self.0.path());
        for variable in ["NO_COLOR", "CLICOLOR_FORCE", "X64SC", "XMEGA65"] {
            command.env_remove(variable);
        }
        command
    }

    fn run(&self, line: &str) -> Ended {
        self.command(line).output().unwrap().into()
    }

    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let ended = self.run(line);
        assert_eq!(ended.status, Some(0), "{line}: {ended:?}");
        ended.out
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(line)).unwrap()
    }

    /// Expects one line that names the cause, no result and no new file.
    #[track_caller]
    fn refuses(&self, line: &str, status: i32, cause: &str) {
        let before = self.names();
        let ended = self.run(line);
        let is_clear = ended.err.starts_with("error: ") && ended.err.contains(cause);
        assert!(
            is_clear && ended.err.lines().count() == 1,
            "{line}: {ended:?}"
        );
        assert_eq!((ended.status, &*ended.out), (Some(status), ""), "{line}");
        assert_eq!(self.names(), before);
    }
}
