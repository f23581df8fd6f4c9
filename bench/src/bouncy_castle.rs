//! Bouncy Castle as a peer. It runs in one Java machine for all rows, which keeps its own clock.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::timing::Contestant;

/// The time that Java has to compile the work of a row before it is timed.
const WARM_UP: Duration = Duration::from_secs(3);

/// The machine, and what it says of its version.
static JAVA: LazyLock<Option<(Mutex<Child>, String)>> = LazyLock::new(|| {
    let mut command = Command::new("java");
    command.arg("-cp").arg(std::env::var_os("BOUNCY_CASTLE")?);
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/peers/BouncyCastle.java"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
    let version = next_line(&mut child)?;
    Some((child.into(), version))
});

fn next_line(child: &mut Child) -> Option<String> {
    BufReader::new(child.stdout.as_mut()?).lines().next()?.ok()
}

fn ask(request: &str) -> Option<String> {
    let mut child = JAVA.as_ref()?.0.lock().ok()?;
    writeln!(child.stdin.as_mut()?, "{request}").ok()?;
    next_line(&mut child)
}

pub fn version() -> Option<&'static str> {
    JAVA.as_ref().map(|java| java.1.as_str())
}

#[derive(Default)]
pub struct BouncyCastle {
    time: Duration,
    result: Vec<u8>,
}

impl BouncyCastle {
    /// `work` is a line for `peers/BouncyCastle.java`. It replaces that of any earlier row.
    pub fn open(work: &str, is_timed: bool) -> Result<Self> {
        let answer =
            ask(work).context("Bouncy Castle does not run. Use bench/run, which installs it")?;
        ensure!(answer == "ready", "Bouncy Castle says: {answer}");
        let (mut peer, start) = (Self::default(), Instant::now());
        while is_timed && start.elapsed() < WARM_UP {
            peer.run(50);
        }
        Ok(peer)
    }
}

impl Contestant for BouncyCastle {
    fn run(&mut self, count: u64) {
        let read = |answer: String| {
            let (time, result) = answer.split_once(' ')?;
            Some(Self {
                time: Duration::from_nanos(time.parse().ok()?),
                result: hex::decode(result).ok()?,
            })
        };
        *self = ask(&count.to_string()).and_then(read).expect("Java answers each line");
    }

    fn result(&self) -> Vec<u8> {
        self.result.clone()
    }

    fn own_time(&self) -> Option<Duration> {
        Some(self.time)
    }
}
