//! Bouncy Castle and the JDK, through `data/Oracle.java`. All tests share one Java machine, as it is slow to start.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};

use crate::scratch::has_tool;

pub struct Java(Mutex<Child>);

/// `None` unless the variable `BOUNCY_CASTLE` names its jar, as `./check` sees to.
pub fn java() -> Option<&'static Java> {
    static JAVA: LazyLock<Option<Java>> = LazyLock::new(|| {
        let jar = std::env::var("BOUNCY_CASTLE").unwrap_or("$BOUNCY_CASTLE".into());
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/Oracle.java");
        has_tool("java", &["-cp", &jar, "org.bouncycastle.LICENSE"]).then(|| {
            let mut command = Command::new("java");
            command.args(["-cp", &jar, source]).stdin(Stdio::piped()).stdout(Stdio::piped());
            Java(command.spawn().unwrap().into())
        })
    });
    JAVA.as_ref()
}

impl Java {
    /// The values of the answer to some words followed by some bytes.
    #[track_caller]
    pub fn ask<const N: usize>(&self, words: &str, values: &[&[u8]]) -> [Vec<u8>; N] {
        let request =
            values.iter().fold(words.to_string(), |line, value| line + " " + &hex::encode(value));
        let mut answer = String::new();
        {
            let mut child = self.0.lock().unwrap();
            writeln!(child.stdin.as_mut().unwrap(), "{request}").unwrap();
            BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
        }
        assert!(!answer.starts_with("error"), "{words}: {answer}");
        answer
            .split_whitespace()
            .map(|value| hex::decode(value).unwrap())
            .collect::<Vec<_>>()
            .try_into()
            .unwrap()
    }

    #[track_caller]
    pub fn agrees(&self, words: &str, values: &[&[u8]]) -> bool {
        self.ask(words, values) == [[1]]
    }
}
