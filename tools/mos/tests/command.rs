//! What the command says when it cannot start.

use std::process::Command;

fn complaint(set_up: impl FnOnce(&mut Command) -> &mut Command) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bytecell-mos"));
    command.args(["--map=c64", "--output=never.prg"]);
    let output = set_up(command.env_remove("LLVM_MOS")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_missing_toolchain_or_tool_is_named() {
    let folder = env!("CARGO_MANIFEST_DIR");
    let said = complaint(|command| command.env("PATH", folder));
    assert!(said.starts_with("error: llvm-mos was not found"), "{said}");
    let said = complaint(|command| command.env("LLVM_MOS", folder));
    assert!(
        said.starts_with(&format!("error: ld.lld is missing from {folder}")),
        "{said}"
    );
}

#[test]
fn an_output_that_is_no_file_is_refused_before_the_build() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bytecell-mos"));
    let output = command
        .args(["--map=c64", "--output=src"])
        .output()
        .unwrap();
    assert_eq!(
        output.stderr,
        b"error: src is not a file that can be written\n"
    );
}
