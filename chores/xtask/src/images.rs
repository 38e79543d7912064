//! Builds the prebuilt images, and tells whether the committed ones are stale.

use crate::linked::Linked;
use crate::players::{Cpu, PLAYERS, Player};
use crate::{checkout, reproducible};
use anyhow::{Result, ensure};
use bytecell_mos::{Build, Image, Inputs, Toolchain, cross_cargo};
use bytecell_players::HOOKED;
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

/// A player, taken as far as stock rustc goes.
enum Compiled {
    Mos(Inputs),
    Thumb(PathBuf),
}

pub fn check(names: &[String]) -> Result<()> {
    let mut stale = Vec::new();
    for player in chosen(names)? {
        if !is_fresh(player, &inputs_hash(player, &compile(player)?)?) {
            stale.push(player.name);
        }
    }
    let stale = stale.join(" ");
    ensure!(
        stale.is_empty(),
        "stale images: run `cargo xtask players {stale}` and commit the result"
    );
    Ok(())
}

pub fn refresh(names: &[String], force: bool) -> Result<()> {
    for player in chosen(names)? {
        let compiled = compile(player)?;
        let inputs = inputs_hash(player, &compiled)?;
        if !force && is_fresh(player, &inputs) {
            eprintln!("{}: fresh", player.name);
            continue;
        }
        let elf = match compiled {
            Compiled::Mos(inputs) => inputs.link(&Toolchain::find()?)?,
            Compiled::Thumb(elf) => elf,
        };
        let mut image = Image::read(&elf)?;
        if player.is_polished() {
            let mut linked = Linked::read(&elf, &image)?;
            linked.polish(&mut image);
            if player.is_relinked() {
                fs::write(file(player, "links"), linked.to_string())?;
            }
        }
        let mut table = heading(player, &inputs, &image.bytes);
        writeln!(table, "load {:04x}", image.load_address)?;
        for symbol in &image.symbols {
            writeln!(
                table,
                "{:04x} {:x} {}",
                symbol.address, symbol.size, symbol.name
            )?;
        }
        fs::write(file(player, "bin"), &image.bytes)?;
        fs::write(file(player, "sym"), table)?;
        eprintln!(
            "{}: {} bytes, from {}",
            player.name,
            image.bytes.len(),
            elf.display()
        );
    }
    Ok(())
}

fn chosen(names: &[String]) -> Result<Vec<&'static Player>> {
    let known: Vec<_> = PLAYERS.iter().map(|player| player.name).collect();
    for name in names {
        ensure!(
            known.contains(&name.as_str()),
            "no player `{name}`; there are {}",
            known.join(", ")
        );
    }
    let wanted =
        |player: &&Player| names.is_empty() || names.iter().any(|name| name == player.name);
    Ok(PLAYERS.iter().filter(wanted).collect())
}

fn compile(player: &Player) -> Result<Compiled> {
    let folder = checkout(player.folder);
    let target_folder = checkout("targets/target/players");
    let mut env = reproducible::cargo_env()?;
    env.push(("CARGO_TARGET_DIR".into(), target_folder.clone().into()));
    match player.cpu {
        Cpu::Mos { map } => {
            let map = checkout(&format!("memory-maps/{map}.ld"))
                .display()
                .to_string();
            let features = player.features.iter().map(ToString::to_string).collect();
            Ok(Compiled::Mos(
                Build {
                    folder,
                    map,
                    features,
                    env,
                    ..Build::default()
                }
                .compile()?,
            ))
        }
        Cpu::Thumb {
            target,
            binary,
            profile,
        } => {
            let status = cross_cargo("build", target)?
                .current_dir(folder)
                .envs(env)
                // Panic messages would hold the checkout's path.
                .env("CARGO_ENCODED_RUSTFLAGS", "-Zlocation-detail=none")
                .args([
                    "--profile",
                    profile,
                    "--bin",
                    binary,
                    "--features",
                    &player.features.join(","),
                ])
                .status()?;
            ensure!(status.success(), "{} does not build", player.name);
            Ok(Compiled::Thumb(
                target_folder.join(target).join(profile).join(binary),
            ))
        }
    }
}

fn inputs_hash(player: &Player, compiled: &Compiled) -> Result<String> {
    Ok(match compiled {
        Compiled::Mos(inputs) if player.is_polished() => {
            hash((inputs.essence() + &polisher()? + &HOOKED.concat()).as_bytes())
        }
        Compiled::Mos(inputs) => hash(inputs.essence().as_bytes()),
        Compiled::Thumb(elf) => hash(&Image::read(elf)?.bytes),
    })
}

/// The source of `bytecell-polish`, without comments or spaces.
fn polisher() -> Result<String> {
    let files = fs::read_dir(checkout("chores/polish/src"))?.map(|entry| Ok(entry?.path()));
    let mut source = String::new();
    for path in files.collect::<Result<BTreeSet<_>>>()? {
        let text = fs::read_to_string(path)?;
        let code = text.lines().filter(|line| !line.trim().starts_with("//"));
        source.extend(code.flat_map(str::split_whitespace));
    }
    Ok(source)
}

fn is_fresh(player: &Player, inputs: &str) -> bool {
    match (
        fs::read(file(player, "bin")),
        fs::read_to_string(file(player, "sym")),
    ) {
        (Ok(image), Ok(table)) => table.starts_with(&heading(player, inputs, &image)),
        _ => false,
    }
}

/// The image's own hash shows when a merge has paired one build's table with another's bytes.
fn heading(player: &Player, inputs: &str, image: &[u8]) -> String {
    format!(
        "# cargo xtask players {}\n# inputs {inputs}\n# image {}\n",
        player.name,
        hash(image)
    )
}

fn hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

fn file(player: &Player, extension: &str) -> PathBuf {
    checkout(&format!(
        "{}/images/{}.{extension}",
        player.owner, player.name
    ))
}
