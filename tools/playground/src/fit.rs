//! How full a game leaves a machine, and how fast the C64 plays it.

use bytecell_pipeline::{Format, Product, Project};
use bytecell_preview::{Pace, check, duration};
use serde_json::{Value, json};

pub fn gauges(product: &Product) -> Value {
    let gauge = |it: check::Gauge| json!({ "name": it.name, "parts": it.parts, "limit": it.limit });
    check::gauges(product).into_iter().map(gauge).collect()
}

/// The emulated C64 has no drive, so for a disk the program or the cartridge is timed.
pub fn pace(project: &Project, product: &Product) -> Result<Value, String> {
    let own = product.release.as_ref().ok_or("it is not for the C64")?;
    let other = (own.medium == Format::D64.medium()).then(|| {
        let built = |format: Format| bytecell_pipeline::Target::C64.build(project, format).ok();
        built(Format::Prg).or_else(|| built(Format::Crt))?.release
    });
    let release = other.as_ref().map_or(Some(own), Option::as_ref);
    let release = release.ok_or("the emulated C64 has no drive")?;
    let pace = Pace::measure(project, release).map_err(|error| error.to_string())?;
    let timing = pace.timing().ok_or("a short walk changed nothing")?;
    let line = |(line, percent): (usize, u64)| {
        let rule = line
            .checked_sub(1)
            .and_then(|index| project.rules.lines().nth(index));
        // A collection's rules are not in the editor.
        let line = if project.is_collection { 0 } else { line };
        json!({ "line": line, "percent": percent, "rule": rule.map(str::trim) })
    };
    Ok(json!({
        "meanCycles": timing.mean,
        "mean": duration(timing.mean),
        "slowest": duration(timing.slowest),
        "level": timing.level,
        "presses": timing.presses,
        "lines": Vec::from_iter(pace.costliest_lines().into_iter().map(line)),
    }))
}
