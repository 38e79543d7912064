//! No files import each other in a circle.
//!
//! A file imports another if it has a path to something that the other defines. What a module's
//! own root defines is open to the files under it, as they are its parts.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A module's place in its crate, or the words of a path.
type Words = Vec<String>;

/// The words and `::{},;` of a file's code, up to its tests.
fn tokens(text: &str) -> Words {
    let code = text.split("#[cfg(test)]").next().unwrap_or_default();
    let mut spaced = String::new();
    for line in code.lines() {
        for c in line
            .split("//")
            .next()
            .unwrap_or_default()
            .replace("::", "\0")
            .chars()
        {
            match c {
                '\0' => spaced += " :: ",
                _ if c.is_alphanumeric() || c == '_' => spaced.push(c),
                _ => spaced.extend([' ', c, ' ']),
            }
        }
        spaced.push(' ');
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Takes a path off the front of some tokens, and gives each branch of it.
fn take_path(tokens: &mut &[String], mut stem: Words) -> Vec<Words> {
    while let Some(token) = tokens.split_off_first() {
        if token == "{" {
            let mut branches = Vec::new();
            while let Some(next) = tokens.first().filter(|next| *next != "}") {
                match next.as_str() {
                    "," => drop(tokens.split_off_first()),
                    _ => branches.extend(take_path(tokens, stem.clone())),
                }
            }
            tokens.split_off_first();
            return branches;
        }
        stem.push(token.clone());
        if tokens.first().is_none_or(|next| next != "::") {
            break;
        }
        tokens.split_off_first();
    }
    vec![stem]
}

/// Each module of a crate, with the paths in it, counted from the crate's root.
struct Crate(BTreeMap<Words, Vec<Words>>);

impl Crate {
    fn new(files: &[(Words, String)]) -> Self {
        let paths = |(module, text): &(Words, String)| {
            let (tokens, mut paths) = (tokens(text), Vec::new());
            let mut rest = &tokens[..];
            while let Some(first) = rest.first() {
                let child = [&module[..], std::slice::from_ref(first)].concat();
                let is_local = ["crate", "super", "self"].contains(&first.as_str())
                    || files.iter().any(|(other, _)| *other == child);
                if is_local && rest.get(1).is_some_and(|next| next == "::") {
                    paths.extend(
                        take_path(&mut rest, Vec::new())
                            .iter()
                            .map(|path| absolute(module, path)),
                    );
                } else {
                    rest = &rest[1..];
                }
            }
            (module.clone(), paths)
        };
        Self(files.iter().map(paths).collect())
    }

    /// The module that defines what a path names, through any `use` that passes it on.
    fn home(&self, path: &[String], hops: usize) -> Words {
        let depth = (0..=path.len()).rfind(|&depth| self.0.contains_key(&path[..depth]));
        let (module, rest) = path.split_at(depth.unwrap_or(0));
        let mut paths = self.0.get(module).into_iter().flatten();
        match paths.find(|other| other.last() == rest.first() && *other != path) {
            Some(further) if hops != 0 && !rest.is_empty() => self.home(further, hops - 1),
            _ => module.to_vec(),
        }
    }

    /// The sets of modules that can each reach the others.
    fn circles(&self) -> BTreeSet<BTreeSet<String>> {
        let imports = |module: &Words| -> BTreeSet<Words> {
            let homes = self.0[module].iter().map(|path| self.home(path, 8));
            homes.filter(|home| !module.starts_with(home)).collect()
        };
        let reach = |start: &Words| {
            let (mut reached, mut pending) = (BTreeSet::new(), vec![start.clone()]);
            while let Some(module) = pending.pop() {
                pending.extend(
                    imports(&module)
                        .into_iter()
                        .filter(|next| reached.insert(next.clone())),
                );
            }
            (start.clone(), reached)
        };
        let reached: BTreeMap<_, _> = self.0.keys().map(reach).collect();
        let circle = |(module, others): (&Words, &BTreeSet<Words>)| -> BTreeSet<String> {
            let returning = others
                .iter()
                .filter(|other| reached[*other].contains(module));
            returning.map(|other| other.join("/")).collect()
        };
        reached
            .iter()
            .map(circle)
            .filter(|circle| !circle.is_empty())
            .collect()
    }
}

fn absolute(module: &[String], path: &[String]) -> Words {
    let mut place = module.to_vec();
    for word in path {
        match word.as_str() {
            "crate" => place.clear(),
            "super" => drop(place.pop()),
            "self" => {}
            _ => place.push(word.clone()),
        }
    }
    place
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

fn is_root(folder: &Path) -> bool {
    ["lib.rs", "main.rs"]
        .iter()
        .any(|root| folder.join(root).exists())
}

fn modules(folder: &Path, module: &[String]) -> Vec<(Words, String)> {
    let mut found = Vec::new();
    for path in entries(folder) {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let own = [module, std::slice::from_ref(&name)].concat();
        if path.is_dir() && !is_root(&path) {
            found.extend(modules(&path, &own));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let is_head = ["lib", "main", "mod"].contains(&name.as_str());
            if name != "main" || !folder.join("lib.rs").exists() {
                found.push((
                    if is_head { module.to_vec() } else { own },
                    fs::read_to_string(path).unwrap(),
                ));
            }
        }
    }
    found
}

fn crates(folder: &Path) -> Vec<PathBuf> {
    let is_ours = |path: &PathBuf| {
        path.is_dir()
            && !["target", "node_modules", ".git"]
                .iter()
                .any(|name| path.ends_with(name))
    };
    let inner = entries(folder)
        .filter(is_ours)
        .flat_map(|path| crates(&path));
    inner
        .chain(is_root(folder).then(|| folder.to_owned()))
        .collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap();
    let (crates, mut found) = (crates(checkout), String::new());
    assert!(crates.len() > 30);
    for folder in crates {
        for circle in Crate::new(&modules(&folder, &[])).circles() {
            found += &format!("{}: {circle:?}\n", folder.display());
        }
    }
    assert!(found.is_empty(), "these import each other:\n{found}");
}

#[test]
fn a_circle_is_found_through_a_name_that_the_root_passes_on() {
    let file = |module: &str, text: &str| {
        (
            module.split_terminator('/').map(str::to_owned).collect(),
            text.to_owned(),
        )
    };
    let circles = |last| {
        let root = file("", "pub use a::A; pub struct Error;");
        let a = file("a", "use crate::{Error, b::{self, c::C}};");
        Crate::new(&[root, a, file("b", "pub mod c;"), file("b/c", last)]).circles()
    };
    assert_eq!(
        circles("fn f(_: crate::A) {}"),
        [["a", "b/c"].map(str::to_owned).into()].into()
    );
    assert!(circles("use crate::Error; // crate::A").is_empty());
}
