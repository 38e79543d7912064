//! Runs the manual's `console` blocks, each page in an empty folder.
//!
//! A line that begins with `$ ` is a command for `sh`, and the lines after it
//! are what it prints. `...` stands for any text. A block marked `sh` is not run.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{BYTECELL, Ended, Folder, repository};

fn matches(expected: &str, actual: &str) -> bool {
    let Some((start, rest)) = expected.split_once("...") else {
        return expected == actual;
    };
    actual.strip_prefix(start).is_some_and(|actual| {
        let mut cuts = (0..=actual.len()).filter_map(|at| actual.get(at..));
        cuts.any(|actual| matches(rest, actual))
    })
}

/// Gives the number of commands that were run.
fn run_page(name: &str) -> usize {
    let (page, folder) = (
        fs::read_to_string(repository(name)).unwrap(),
        Folder::empty(),
    );
    let bin = Path::new(BYTECELL).parent().unwrap().display();
    let path = format!("{bin}:{}", std::env::var("PATH").unwrap());
    let mut commands = 0;
    for block in page.split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        // A block such as `text title=a.xsb` is a file that later commands use.
        if let Some((_, file)) = info.split_once(" title=") {
            folder.write(file, body);
        }
        let session = format!("\n{body}");
        for step in session.split("\n$ ").skip(1).filter(|_| info == "console") {
            let (line, expected) = step.split_once('\n').unwrap_or((step, ""));
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {line}")])
                .env("NO_COLOR", "1");
            let ended = Ended::from(
                shell
                    .env("PATH", &path)
                    .current_dir(folder.path(""))
                    .output()
                    .unwrap(),
            );
            let is_same = matches(expected.trim_end(), ended.out.trim_end());
            assert!(is_same, "{name}: `{line}` printed:\n{}", ended.out);
            assert_eq!(
                ended.status != Some(0),
                expected.contains("error: "),
                "{line}"
            );
            commands += 1;
        }
    }
    commands
}

#[test]
fn every_session_in_the_manual_is_a_true_one() {
    // These have commands of their own, whose tests run them.
    let examples = ["hex.md", "worm.md"];
    let mut commands = 0;
    for file in fs::read_dir(repository("docs")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".md") && !examples.contains(&&*name) {
            commands += run_page(&format!("docs/{name}"));
        }
    }
    assert!(commands > 40, "{commands}");
}
