//! Makes an image independent of the checkout's folder.
//!
//! Cargo mixes the absolute path of a dependency outside the workspace into every symbol's hash.
//! Hashes order the functions, and the order sways inlining. So Cargo runs rustc through this
//! program, which replaces that ingredient with the package's name and version.

use std::env;
use std::ffi::OsString;
use std::process::{Command, ExitCode};

const MARK: &str = "BYTECELL_XTASK_IS_RUSTC";

/// The variables that make Cargo call [`stand_in_for_rustc`].
pub fn cargo_env() -> std::io::Result<Vec<(OsString, OsString)>> {
    Ok(vec![
        ("RUSTC_WRAPPER".into(), env::current_exe()?.into()),
        (MARK.into(), "1".into()),
    ])
}

/// Runs rustc, if that is what this process was started for.
pub fn stand_in_for_rustc() -> Option<ExitCode> {
    env::var_os(MARK)?;
    let mut arguments: Vec<_> = env::args_os().skip(1).collect();
    if arguments.iter().any(|argument| argument == "--target") {
        let [name, version] =
            ["CARGO_PKG_NAME", "CARGO_PKG_VERSION"].map(|key| env::var(key).unwrap_or_default());
        for argument in &mut arguments {
            if argument.as_encoded_bytes().starts_with(b"metadata=") {
                *argument = format!("metadata={name}-{version}").into();
            }
        }
    }
    let (rustc, arguments) = arguments.split_first()?;
    let succeeded = Command::new(rustc)
        .args(arguments)
        .status()
        .is_ok_and(|status| status.success());
    Some(if succeeded {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
