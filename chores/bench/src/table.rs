//! How figures are printed.

use std::fmt::Display;

pub fn row(label: &str, figure: impl Display, beside: &str) {
    println!(
        "{}",
        format!("  {label:<44}{:>10}  {beside}", figure.to_string()).trim_end()
    );
}

pub fn mean(values: &[u64]) -> f64 {
    values.iter().sum::<u64>() as f64 / values.len() as f64
}

/// A row for a count, with its share of a whole.
pub fn share(label: &str, count: usize, whole: usize) {
    let percent = 100.0 * count as f64 / whole as f64;
    row(
        label,
        format!("{percent:.1}%"),
        &format!("{count} of {whole}"),
    );
}
