//! Refuses a program in which a function could be running twice at once.

use crate::Error;
use crate::ir::{GLOBAL, outside_strings, pattern};
use std::collections::{BTreeMap, BTreeSet};

type Calls<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

pub(crate) fn refuse(ir: &str) -> Result<(), Error> {
    let calls = call_graph(ir);
    let mut seen = BTreeSet::new();
    let Some(cycle) = calls
        .keys()
        .find_map(|function| find_cycle(&calls, function, &mut Vec::new(), &mut seen))
    else {
        return Ok(());
    };
    let names = cycle
        .iter()
        .map(|name| rustc_demangle::demangle(name.trim_matches(['@', '"'])));
    Err(Error::Recursion(
        names.map(|name| format!("{name:#}")).collect(),
    ))
}

/// A call through a pointer may reach any function whose address is taken and whose parameters fit.
fn call_graph(ir: &str) -> Calls<'_> {
    let global = pattern(GLOBAL);
    let call = pattern(&format!(
        r#"\bcall [^@]*?({GLOBAL}|%"[^"]*"|%[-\w$.]+|\))\("#
    ));
    let mut calls = Calls::new();
    let mut functions = BTreeMap::new();
    let mut through_pointers = Vec::new();
    let mut taken = BTreeSet::new();
    let mut caller = "";
    for line in ir.lines().filter(|line| {
        !["@llvm.", "!", "declare "]
            .iter()
            .any(|start| line.starts_with(start))
    }) {
        let mut operands = line;
        if let Some(name) = line
            .starts_with("define ")
            .then(|| global.find(line))
            .flatten()
        {
            caller = name.as_str();
            functions.insert(caller, parameter_types(&line[name.end()..]));
            continue;
        }
        if let Some(callee) = line
            .starts_with(' ')
            .then(|| call.captures(line)?.get(1))
            .flatten()
        {
            operands = &line[callee.end()..];
            if callee.as_str().starts_with('@') {
                calls.entry(caller).or_default().insert(callee.as_str());
            } else {
                through_pointers.push((caller, parameter_types(operands)));
            }
        }
        outside_strings(operands, |code| {
            taken.extend(global.find_iter(code).map(|name| name.as_str().to_owned()));
            String::new()
        });
    }
    functions.retain(|&name, _| taken.contains(name));
    for (caller, arguments) in through_pointers {
        let fitting = functions
            .iter()
            .filter(|(_, parameters)| **parameters == arguments);
        calls
            .entry(caller)
            .or_default()
            .extend(fitting.map(|(name, _)| name));
    }
    calls
}

/// The first word of each item in the parentheses that open `text`.
fn parameter_types(text: &str) -> Vec<&str> {
    let (mut types, mut depth) = (Vec::new(), 0);
    for (index, character) in text.char_indices() {
        match character {
            '(' => depth += 1,
            ')' if depth == 1 => break,
            ')' => depth -= 1,
            _ => {}
        }
        if depth == 1 && matches!(character, '(' | ',') {
            types.extend(text[index + 1..].trim_start().split([' ', ',', ')']).next());
        }
    }
    types
}

fn find_cycle<'a>(
    calls: &Calls<'a>,
    function: &'a str,
    path: &mut Vec<&'a str>,
    seen: &mut BTreeSet<&'a str>,
) -> Option<Vec<&'a str>> {
    if let Some(start) = path.iter().position(|&caller| caller == function) {
        return Some([&path[start..], &[function]].concat());
    }
    if !seen.insert(function) {
        return None;
    }
    path.push(function);
    let cycle = calls
        .get(function)
        .into_iter()
        .flatten()
        .find_map(|callee| find_cycle(calls, callee, path, seen));
    path.pop();
    cycle
}

#[cfg(test)]
mod tests {
    use super::*;

    fn program(functions: &[(&str, &str)]) -> Result<(), String> {
        let define =
            |(name, body): &(&str, &str)| format!("define void @{name}() {{\n  {body}\n}}\n");
        refuse(&functions.iter().map(define).collect::<String>()).map_err(|error| error.to_string())
    }

    #[test]
    fn two_ways_to_one_function_are_no_recursion() {
        let both = "call void @a()\n  call void @b()";
        assert_eq!(
            program(&[("main", both), ("a", "call void @b()"), ("b", "ret void")]),
            Ok(())
        );
    }

    #[test]
    fn names_the_cycle() {
        let error = program(&[("b", "%1 = tail call i8 @a(i8 1)"), ("a", "call void @b()")]);
        assert!(error.unwrap_err().ends_with("a calls b calls a"));
    }

    #[test]
    fn follows_function_pointers() {
        let main = ("main", "store ptr @a, ptr %1\n  call void %2()");
        assert_eq!(program(&[main, ("a", "ret void")]), Ok(()));
        assert_eq!(program(&[main, ("a", "call void %f(i8 1)")]), Ok(()));
        let error = program(&[main, ("a", "call void %f()")]).unwrap_err();
        assert!(error.ends_with("a calls a"), "{error}");
    }
}
