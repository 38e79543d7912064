//! Run-length text, as rows and solutions use it.

/// Why run-length text cannot be spelt out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunError {
    /// A count is zero, or has nothing after it.
    Count,
    /// A bracket has no partner.
    Bracket,
    /// The result has more bytes than this.
    TooLong(usize),
}

impl std::fmt::Display for RunError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Count => f.write_str("a count must be 1 or more, with something to repeat"),
            Self::Bracket => f.write_str("a bracket has no partner"),
            Self::TooLong(limit) => write!(f, "spelt out, this passes the limit of {limit}"),
        }
    }
}

impl std::error::Error for RunError {}

/// Spells out counts and bracketed groups, to at most `limit` bytes.
///
/// ```
/// # use bytecell_puzzlescript::sokoban::expand_runs;
/// assert_eq!(expand_runs("3r2(uL)", 100).unwrap(), "rrruLuL");
/// ```
pub fn expand_runs(text: &str, limit: usize) -> Result<String, RunError> {
    let (mut result, mut groups) = (String::new(), Vec::new());
    let mut count: Option<usize> = None;
    for c in text.chars() {
        if let Some(digit) = c.to_digit(10) {
            let tens = count.unwrap_or(0).saturating_mul(10);
            count = Some(tens.saturating_add(digit as usize));
            continue;
        }
        let (start, times) = match (c, count.take()) {
            (_, Some(0)) | (')', Some(_)) => return Err(RunError::Count),
            (')', None) => groups.pop().ok_or(RunError::Bracket)?,
            (_, times) => (result.len(), times.unwrap_or(1)),
        };
        match c {
            '(' => groups.push((start, times)),
            ')' => {}
            _ => result.push(c),
        }
        let end = result.len();
        if (end - start).saturating_mul(times).saturating_add(start) > limit {
            return Err(RunError::TooLong(limit));
        }
        for _ in (1..times).take_while(|_| start != end) {
            result.extend_from_within(start..end);
        }
    }
    match (count, groups.is_empty()) {
        (Some(_), _) => Err(RunError::Count),
        (_, false) => Err(RunError::Bracket),
        _ => Ok(result),
    }
}
