//! What a build adds to a game's diagnostics, and how full it leaves the machine.

use bytecell_pipeline::{Product, Project, Target};
use bytecell_puzzlescript::{Reading, Severity};

/// How full one of a machine's memories is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gauge {
    /// What the memory is called.
    pub name: String,
    /// What lies in it, with the bytes of each kind.
    pub parts: Vec<(String, usize)>,
    /// Its bytes.
    pub limit: usize,
}

/// Warns of each rule that searches the whole level, on a machine that is slow enough to feel it.
pub fn warn_of_searches(reading: &mut Reading, project: &Project, target: Target) {
    if target == Target::C64 && !project.is_collection {
        let message = "this rule searches the whole level in every turn";
        let help = "name a rare object or a movement in its first bracket, or run it only when a marker is there";
        for &line in project.compiled.scanning_lines() {
            reading.report(Severity::Warning, line, message, Some(help));
        }
    }
}

/// Adds a build's warnings or its error to the diagnostics.
pub fn report_build(reading: &mut Reading, built: Result<Product, String>) -> Option<Product> {
    let product = built.map_err(|error| reading.report(Severity::Error, 0, &error, None));
    for warning in product.iter().flat_map(|it| &it.warnings) {
        reading.report(Severity::Warning, 0, warning, None);
    }
    product.ok()
}

/// The memories of the machine that a product is for.
pub fn gauges(product: &Product) -> Vec<Gauge> {
    let Some(release) = &product.release else {
        return product.usage.lines().filter_map(handheld_gauge).collect();
    };
    let mut parts = Vec::<(String, usize)>::new();
    // The MEGA65's far memory is no part of what is spare.
    for (name, range) in release.parts.iter().filter(|it| it.1.start < 1 << 16) {
        match parts.iter_mut().find(|it| it.0 == *name) {
            Some(part) => part.1 += range.len(),
            None => parts.push((name.to_string(), range.len())),
        }
    }
    let memory = Gauge {
        name: "RAM".into(),
        limit: parts.iter().map(|it| it.1).sum::<usize>() + release.spare,
        parts,
    };
    let (program, limit) = (release.program.len(), release.program_limit);
    let program = (program != 0).then(|| whole("compressed program", program, limit));
    [memory].into_iter().chain(program).collect()
}

/// Reads a line such as `RAM  8432 of 204800 bytes`.
fn handheld_gauge(line: &str) -> Option<Gauge> {
    let (start, limit) = line.strip_suffix(" bytes")?.split_once(" of ")?;
    let (name, used) = start.rsplit_once(' ')?;
    let (used, limit) = (used.parse().ok()?, limit.trim().parse().ok()?);
    Some(whole(name.trim(), used, limit))
}

fn whole(name: &str, used: usize, limit: usize) -> Gauge {
    Gauge {
        name: name.into(),
        parts: vec![(name.into(), used)],
        limit,
    }
}
