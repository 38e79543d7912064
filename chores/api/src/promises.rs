//! What a crate promises, as lines that only a breaking change alters.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;

/// The promises in rustdoc's JSON.
pub fn of(json: &Path) -> Result<BTreeSet<String>> {
    let api = public_api::Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .build()?;
    let items = api.items().map(|item| without_modules(&item.to_string()));
    let mut lines: BTreeSet<_> = items.filter(|line| !is_incidental(line)).collect();
    // Becoming `const` breaks nothing.
    let plain: Vec<_> = lines
        .iter()
        .map(|line| line.replace("const fn ", "fn "))
        .collect();
    lines.extend(plain);
    // A layout that is fixed keeps the promise of one that was not.
    let unfixed = lines
        .iter()
        .filter_map(|line| line.strip_prefix("#[repr(C)] "));
    lines.extend(unfixed.map(String::from).collect::<Vec<_>>());
    lines.extend(closed_sets(&serde_json::from_slice(&std::fs::read(json)?)?));
    Ok(lines)
}

/// `::Type::method(` for each method that a type has by default from one of its traits.
pub fn defaults(json: &Path) -> Result<Vec<String>> {
    let description: Value = serde_json::from_slice(&std::fs::read(json)?)?;
    let of_item = |item: &Value| -> Option<Vec<String>> {
        let block = &item["inner"]["impl"];
        let owner = block["for"]["resolved_path"]["path"]
            .as_str()?
            .rsplit("::")
            .next()?;
        let methods = block["provided_trait_methods"]
            .as_array()?
            .iter()
            .filter_map(Value::as_str);
        Some(
            methods
                .map(|method| format!("::{owner}::{method}("))
                .collect(),
        )
    };
    let items = description["index"]
        .as_object()
        .into_iter()
        .flat_map(|index| index.values());
    Ok(items.filter_map(of_item).flatten().collect())
}

/// Traits that no stable code can name, and those that a type lacks.
fn is_incidental(line: &str) -> bool {
    [
        "Freeze for",
        "UnsafeUnpin for",
        "StructuralPartialEq for",
        "impl !",
        "> !",
    ]
    .iter()
    .any(|it| line.contains(it))
}

/// A line begins with the item's public path. The types after it are named by where they are
/// defined, which may change, so those keep only their own names.
fn without_modules(line: &str) -> String {
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let (mut text, mut is_first) = (String::new(), true);
    for piece in line.split_inclusive(|c| !is_in_path(c)) {
        let is_type = piece
            .split("::")
            .any(|word| word.starts_with(char::is_uppercase));
        let mut rest = piece;
        if piece.contains("::") && !std::mem::take(&mut is_first) && is_type {
            while let Some((module, inner)) = rest.split_once("::")
                && module.starts_with(char::is_lowercase)
            {
                rest = inner;
            }
        }
        text += rest;
    }
    text
}

/// A line for each list that a user must write out in full, so that adding to it breaks them.
fn closed_sets(description: &Value) -> Vec<String> {
    let index = &description["index"];
    let closed = |item: &Value| {
        let (kind, inner) = item["inner"].as_object()?.iter().next()?;
        let is_open = item["attrs"]
            .as_array()?
            .iter()
            .any(|it| it == "non_exhaustive");
        let fields = inner["kind"].get("plain").or(inner["kind"].get("struct"));
        let ids = match kind.as_str() {
            "trait" => &inner["items"],
            "enum" if !is_open => &inner["variants"],
            "struct" | "variant" if !is_open && fields?["has_stripped_fields"] == false => {
                &fields?["fields"]
            }
            _ => return None,
        };
        let members = ids.as_array()?.iter().map(|id| &index[id.to_string()]);
        let names: BTreeSet<_> = members
            .filter(|it| !has_default(it))
            .filter_map(|it| it["name"].as_str())
            .collect();
        let names = Vec::from_iter(names).join(", ");
        Some(
            format!(
                "{kind} {} needs no more than: {names}",
                item["name"].as_str()?
            )
            .trim_end()
            .to_owned(),
        )
    };
    let items = index
        .as_object()
        .into_iter()
        .flat_map(|index| index.values());
    items
        .filter(|item| item["crate_id"] == 0)
        .filter_map(closed)
        .collect()
}

fn has_default(member: &Value) -> bool {
    let inner = &member["inner"];
    inner["function"]["has_body"] == true
        || !inner["assoc_const"]["value"].is_null()
        || !inner["assoc_type"]["type"].is_null()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::process::Command;

    fn promises(source: &str) -> BTreeSet<String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("it.rs"), source).unwrap();
        let mut rustdoc = Command::new("rustdoc");
        rustdoc.current_dir(&folder).env("RUSTC_BOOTSTRAP", "1");
        rustdoc.args([
            "it.rs",
            "--edition=2024",
            "-Zunstable-options",
            "--output-format=json",
        ]);
        assert!(rustdoc.status().unwrap().success());
        of(&folder.path().join("doc/it.json")).unwrap()
    }

    #[test]
    fn only_a_breaking_change_loses_a_promise() {
        const SOURCE: &str = "mod inner { pub struct Hidden(u8); } pub use inner::Hidden;
            pub enum Way { Up } pub struct Pair { pub x: u8 } pub trait Draw { fn draw(&self); }
            pub fn make(size: u8) -> Hidden { todo!() }";
        let released = promises(SOURCE);
        for (old, new, is_breaking) in [
            ("inner", "moved", false),
            ("size", "length", false),
            ("pub fn make", "pub fn more() {} pub const fn make", false),
            ("(&self);", "(&self); fn more(&self) {}", false),
            ("(&self);", "(&self); fn more(&self);", true),
            ("size: u8", "size: u16", true),
            ("pub fn make", "#[doc(hidden)] pub fn make", true),
            ("pub fn make", "pub unsafe fn make", true),
            ("Up", "Up, Down", true),
            ("pub x: u8", "pub x: u8, y: u8", true),
            ("Hidden(u8)", "Hidden(*const u8)", true),
        ] {
            let now = promises(&SOURCE.replace(old, new));
            let lost: Vec<_> = released.difference(&now).collect();
            assert_eq!(!lost.is_empty(), is_breaking, "{new}: {lost:#?}");
        }
    }
}
