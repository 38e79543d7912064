//! Writes results and messages.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use bytecell_puzzlescript::terminal_safe;

use crate::interrupt;

/// Replaces a file whole, or leaves it as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    write_files(&[(path, bytes)])
}

/// Replaces no file until all have been written. A pipe or a device is written to, not replaced.
pub fn write_files(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<()> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let (mut replaced, mut named) = (Vec::new(), HashSet::new());
    for (path, _) in files {
        let path = path.as_ref();
        let is_stream = fs::metadata(path).is_ok_and(|old| !old.is_file());
        ensure!(
            is_stream || named.insert(identity(path)),
            "two of the outputs would be written to {}",
            path.display()
        );
    }
    for (path, bytes) in files {
        let (path, bytes) = (path.as_ref(), bytes.as_ref());
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => {
                unless_closed(fs::write(path, bytes)).with_context(|| cannot_write(path))?;
            }
            // Renaming would replace even a file that its owner has locked.
            Ok(old) if old.permissions().readonly() => {
                bail!("{}: it is read-only", cannot_write(path))
            }
            _ => replaced.push((path, bytes)),
        }
    }
    let prepare = |path: &Path, bytes| {
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(bytes).map(|()| file)
    };
    interrupt::whole(|| {
        let mut prepared = Vec::new();
        for (path, bytes) in replaced {
            prepared.push((
                path,
                prepare(path, bytes).with_context(|| cannot_write(path))?,
            ));
        }
        prepared
            .into_iter()
            .try_for_each(|(path, file)| file.commit().with_context(|| cannot_write(path)))
    })
}

/// One name for a file, whether or not it exists, with links followed.
fn identity(path: &Path) -> PathBuf {
    let in_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    (path.canonicalize().ok().or_else(in_folder)).unwrap_or_else(|| path.to_owned())
}

/// Refuses an output that would replace one of the files that it is made from.
pub fn ensure_distinct(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let Ok(real) = output.canonicalize() else {
        return Ok(());
    };
    for input in inputs {
        ensure!(
            !input.canonicalize().is_ok_and(|input| input == real),
            "the output would overwrite {}",
            input.display()
        );
    }
    Ok(())
}

/// Writes to standard output. A reader that has seen enough is no error.
pub fn print(text: &str) -> Result<()> {
    print_while_read(text).map(drop)
}

/// Writes a line of JSON, with escapes also for what JSON allows and a terminal obeys.
pub fn print_json(json: &str) -> Result<()> {
    let safe = terminal_safe(json);
    let escaped = json
        .chars()
        .zip(safe.chars())
        .map(|(own, safe)| match own == safe {
            true => own.to_string(),
            false => format!("\\u{:04x}", u32::from(own)),
        });
    print(&(escaped.collect::<String>() + "\n"))
}

/// As [`print`], and says whether anyone is still reading.
pub fn print_while_read(text: &str) -> Result<bool> {
    let mut stdout = io::stdout();
    let result = stdout.write_all(text.as_bytes());
    unless_closed(result.and_then(|()| stdout.flush())).context("cannot write to standard output")
}

fn unless_closed(result: io::Result<()>) -> io::Result<bool> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        result => result.map(|()| true),
    }
}

/// Writes text to standard error, with its colours only where they are wanted.
pub fn report(styled: &str) {
    // There is nowhere to say that this failed.
    _ = anstream::stderr().write_all(styled.as_bytes());
}

/// Writes a line to standard error. It may quote users' text.
pub fn note(line: &str) {
    report(&(terminal_safe(line) + "\n"));
}

/// Writes an error and its causes to standard error.
pub fn error(error: &anyhow::Error) {
    format!("error: {error:#}").lines().for_each(note);
}

/// Such as "1 move" and "2 moves".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
