//! An emulator's process, in a folder of its own.

use anyhow::{Context, Result, bail};
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// How long an emulator may keep silent. It only ends a run that has hung.
pub const PATIENCE: Duration = Duration::from_secs(120);
const NOBODY: u32 = 65534;

pub struct Process {
    folder: TempDir,
    child: Option<Child>,
}

impl Process {
    pub fn new() -> Result<Self> {
        Ok(Self {
            folder: TempDir::new()?,
            child: None,
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        fs::write(self.path(name), bytes)?;
        Ok(fs::set_permissions(
            self.path(name),
            Permissions::from_mode(0o666),
        )?)
    }

    /// `advice` says how to get the program if it is missing.
    pub fn start(&mut self, command: &mut Command, advice: &str) -> Result<()> {
        let folder = self.folder.path();
        // VICE probes I/O ports as root, and Xemu refuses to run.
        if folder.metadata()?.uid() == 0 {
            std::os::unix::fs::chown(folder, Some(NOBODY), Some(NOBODY))?;
            command.uid(NOBODY).gid(NOBODY);
        }
        let log = File::create(self.path("log"))?;
        for variable in [
            "HOME",
            "XDG_CACHE_HOME",
            "XDG_CONFIG_HOME",
            "XDG_DATA_HOME",
            "XDG_STATE_HOME",
        ] {
            command.env(variable, folder);
        }
        command
            .current_dir(folder)
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log);
        let name = command.get_program().display().to_string();
        self.child = Some(
            command
                .spawn()
                .with_context(|| format!("cannot start {name}; {advice}"))?,
        );
        Ok(())
    }

    /// Tries until the emulator's monitor listens.
    pub fn connect<T>(&mut self, connect: impl Fn() -> std::io::Result<T>) -> Result<T> {
        let start = Instant::now();
        loop {
            let has_ended = self
                .child
                .as_mut()
                .context("nothing was started")?
                .try_wait()?
                .is_some();
            match connect() {
                _ if has_ended => bail!(
                    "the emulator ended:\n{}",
                    fs::read_to_string(self.path("log"))?
                ),
                Ok(connection) => return Ok(connection),
                Err(error) if start.elapsed() > PATIENCE => return Err(error.into()),
                Err(_) => std::thread::sleep(Duration::from_millis(20)),
            }
        }
    }

    /// Waits for an emulator that was told to quit.
    pub fn wait(&mut self) -> Result<()> {
        self.child.take().context("nothing was started")?.wait()?;
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            // It may have ended by itself.
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
