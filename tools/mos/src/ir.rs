//! Relabels rustc's IR for AVR as IR for MOS, in a syntax that LLVM 20 and later can read.

use regex::{Captures, Regex};
use std::collections::HashMap;
use std::sync::LazyLock;

const HEADER: &str = "\
target datalayout = \"e-m:e-p:16:8-p1:8:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8-Fi8-n8\"
target triple = \"mos-unknown-unknown\"
";

/// Locals go at fixed addresses rather than on the software stack, which `recursion` makes sound.
const FUNCTION_ATTRIBUTES: &str = r#""nonreentrant" "target-cpu"="mos6502""#;

/// A global's name, quoted or not.
pub(crate) const GLOBAL: &str = r#"@(?:"[^"]*"|[-\w$.]+)"#;

/// The MOS back end lacks these intrinsics. The optimiser would turn a more obvious sum back into one.
const THREE_WAY_COMPARISON: &str = "\
define internal $2 @mos.${1}cmp.$2.$3($3 %a, $3 %b) alwaysinline \"nonreentrant\" {
  %above = icmp ${1}gt $3 %a, %b
  %not_below = icmp ${1}ge $3 %a, %b
  %first = zext i1 %above to $2
  %second = zext i1 %not_below to $2
  %sum = add $2 %first, %second
  %order = sub $2 %sum, 1
  ret $2 %order
}";

/// Patterns and their replacements, applied outside string constants.
const REWRITES: &[(&str, &str)] = &[
    // Program memory on AVR, but the zero page on MOS.
    (r" addrspace\(1\)", ""),
    (r"\baddrspacecast\b", "bitcast"),
    // Hints that LLVM 20 spells differently or does not know.
    (r" captures\(none\)", " nocapture"),
    (r" captures\([^)]*\)", ""),
    (r", (?:target_mem\d|errnomem): \w+", ""),
    (r"\((?:target_mem\d|errnomem): \w+\)", "(readwrite)"),
    (r"\((?:target_mem\d|errnomem): \w+, ", "("),
    (r" (?:samesign|dead_on_return|nocreateundeforpoison)\b", ""),
    (r"\bptrtoaddr ", "ptrtoint "),
    // The back end would mask each `bool` that it loads.
    (r"= trunc nuw i8 (\S+) to i1\b", "= icmp ne i8 $1, 0"),
    (
        r"^(declare .*@llvm\.lifetime\.\w+\.p0\()ptr",
        "${1}i64 immarg, ptr",
    ),
    (r"(call .*@llvm\.lifetime\.\w+\.p0\()ptr", "${1}i64 -1, ptr"),
    (r"(call .*@)llvm\.([su]cmp\.)", "${1}mos.$2"),
    (
        r"^declare .*@llvm\.([su])cmp\.(i\d+)\.(i\d+)\(.*",
        THREE_WAY_COMPARISON,
    ),
    (r#" "target-features"="[^"]*""#, ""),
];

pub(crate) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// Splits a line around its string constants, which no rewrite may touch.
pub(crate) fn outside_strings(line: &str, mut rewrite: impl FnMut(&str) -> String) -> String {
    static STRING: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\] c"[^"]*""#));
    let (mut result, mut done) = (String::new(), 0);
    for string in STRING.find_iter(line) {
        result += &rewrite(&line[done..string.start()]);
        result += string.as_str();
        done = string.end();
    }
    result + &rewrite(&line[done..])
}

pub(crate) fn relabel(avr: &str) -> String {
    let mut rewrites: Vec<_> = REWRITES
        .iter()
        .map(|&(from, to)| (pattern(from), to))
        .collect();
    rewrites.push((pattern(r#""target-cpu"="[^"]*""#), FUNCTION_ATTRIBUTES));
    let dropped = ["target ", "source_filename", ";"];
    let mut mos = String::from(HEADER);
    for line in avr
        .lines()
        .filter(|line| !dropped.iter().any(|start| line.starts_with(start)))
    {
        mos += &outside_strings(line, |code| {
            rewrites.iter().fold(code.to_owned(), |code, (from, to)| {
                if from.is_match(&code) {
                    from.replace_all(&code, *to).into_owned()
                } else {
                    code
                }
            })
        });
        mos.push('\n');
    }
    mos
}

/// The functions and statics that the program defines under `#[no_mangle]`.
pub(crate) fn exports(ir: &str) -> Vec<&str> {
    let function = pattern(r"^define [^@]*@([\w$.]+)\(");
    let variable = pattern(
        r"^@([\w$.]+) = (?:dso_local |local_unnamed_addr |unnamed_addr )*(?:global|constant) ",
    );
    ir.lines()
        .filter(|line| !line.starts_with("define internal") && !line.starts_with("define private"))
        .filter_map(|line| function.captures(line).or_else(|| variable.captures(line)))
        .filter_map(|found| found.get(1).map(|name| name.as_str()))
        .filter(|name| !name.starts_with("_ZN") && !name.starts_with("_R"))
        .collect()
}

/// The IR with generated names numbered in order of appearance, and without metadata's values, so
/// that it depends on neither the checkout's folder nor the source's comments.
pub(crate) fn anonymous(ir: &str) -> String {
    let name = pattern(r#"@"?(?:_ZN|_R|alloc_|anon\.|switch\.table\.|vtable\.)[^\s"(),]*"?"#);
    let mut numbers = HashMap::new();
    let lines = ir
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('!'))
        .map(|line| {
            outside_strings(line, |code| {
                name.replace_all(code, |found: &Captures| {
                    let next = numbers.len();
                    format!("@{}", numbers.entry(found[0].to_owned()).or_insert(next))
                })
                .into_owned()
            })
        });
    lines.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relabels_code_but_not_string_constants() {
        let mos = relabel(concat!(
            "target triple = \"avr-unknown-unknown\"\n",
            "@text = constant [22 x i8] c\" samesign addrspace(1)\"\n",
            "  %1 = icmp samesign ult i8 %0, 3\n",
            "  call addrspace(1) void @llvm.lifetime.start.p0(ptr %2)\n",
            "attributes #0 = { memory(read, target_mem0: none) \"target-cpu\"=\"atmega328p\" }\n",
        ));
        assert_eq!(
            mos.strip_prefix(HEADER).unwrap(),
            concat!(
                "@text = constant [22 x i8] c\" samesign addrspace(1)\"\n",
                "  %1 = icmp ult i8 %0, 3\n",
                "  call void @llvm.lifetime.start.p0(i64 -1, ptr %2)\n",
                "attributes #0 = { memory(read) \"nonreentrant\" \"target-cpu\"=\"mos6502\" }\n",
            )
        );
    }

    #[test]
    fn exports_are_the_unmangled_definitions() {
        let ir = "@SLOT = dso_local global i8 0\n@PORT = external global i8\n@own = internal global i8 0\n\
                  define void @main() {\ndefine internal void @helper() {\ndeclare void @abort()\n";
        assert_eq!(exports(ir), ["SLOT", "main"]);
    }

    #[test]
    fn anonymous_ir_forgets_hashes_but_not_code() {
        let program = |hash, value| anonymous(&format!("call void @_ZN1f17h{hash}E(i8 {value})"));
        assert_eq!(program("aa", 1), program("bb", 1));
        assert_ne!(program("aa", 1), program("aa", 2));
    }
}
