//! The official engine, in one Node process.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use bytecell_reference::Case;
use serde_json::{Value, json};

/// Answers each line of JSON with another.
const SERVER: &str = "
const oracle = require(require('path').resolve(process.env.BYTECELL_CORPUS, '../oracle.js'));
console.log = console.error = console.warn = () => {};
require('readline').createInterface({ input: process.stdin }).on('line', line => {
  const { source, entry, seed, inputs, play } = JSON.parse(line);
  let answer = { verdict: 'error' };
  try {
    answer = oracle.load(source);
    if (play) answer = { verdict: answer.verdict, ...oracle.replay(entry, inputs, seed) };
  } catch (error) {
    answer.crash = error.message;
  }
  process.stdout.write(JSON.stringify(answer) + '\\n');
});";

pub struct Oracle {
    process: Child,
    questions: Option<ChildStdin>,
    answers: BufReader<ChildStdout>,
}

impl Oracle {
    pub fn start() -> Result<Self, Box<dyn Error>> {
        for name in ["BYTECELL_CORPUS", "PUZZLESCRIPT_DIR"] {
            std::env::var_os(name).ok_or(format!("set {name}; see docs/contributing.md"))?;
        }
        let mut node = Command::new("node");
        let mut process = node
            .args(["-e", SERVER])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let answers = BufReader::new(process.stdout.take().ok_or("no pipe from node")?);
        Ok(Self {
            questions: process.stdin.take(),
            process,
            answers,
        })
    }

    /// The compiler's `verdict` and, with `play`, the trace.
    pub fn ask(&mut self, case: &Case, play: bool) -> Result<Value, Box<dyn Error>> {
        let Case {
            source,
            entry,
            seed,
            inputs,
        } = case;
        let question = json!({ "source": source, "entry": entry, "seed": seed, "inputs": inputs, "play": play });
        let pipe = self.questions.as_mut().ok_or("no pipe to node")?;
        pipe.write_all(format!("{question}\n").as_bytes())?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        Ok(serde_json::from_str(&answer)?)
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        // Node ends when its input does.
        self.questions = None;
        _ = self.process.wait();
    }
}
