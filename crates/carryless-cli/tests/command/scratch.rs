//! A directory in which a test runs `carryless` and `openssl`.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use crate::{Outcome, command, run};

/// Whether the program runs with these arguments. If not, the test is skipped, which in CI is a failure.
pub fn has_tool(program: &str, arguments: &[&str]) -> bool {
    let works =
        Command::new(program).args(arguments).output().is_ok_and(|run| run.status.success());
    if !works {
        assert!(std::env::var_os("CI").is_none(), "{program} {arguments:?} does not work");
        // Not `eprintln!`, which the test harness would hide.
        let _ = writeln!(std::io::stderr(), "SKIPPED: a test needs {program} {arguments:?}");
    }
    works
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    /// It starts with a message in the file `msg`.
    pub fn new() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        scratch.write("msg", "a message\n");
        scratch
    }

    /// `None` if there is no `openssl` with binary curves.
    pub fn with_openssl() -> Option<Self> {
        has_tool("openssl", &["ecparam", "-name", "sect163k1"]).then(Self::new)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = command(&line.split_whitespace().collect::<Vec<_>>());
        command.current_dir(&self.0).env("PASSWORD", "secret");
        command
    }

    pub fn run(&self, line: &str, input: &[u8]) -> Outcome {
        run(self.command(line), input)
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub fn ours(&self, line: &str) -> String {
        let Outcome { status, out, err } = self.run(line, b"");
        assert_eq!(status, 0, "{line}: {err}");
        out
    }

    #[track_caller]
    pub fn fails(&self, line: &str, expected_status: i32, cause: &str) {
        let Outcome { status, out, err } = self.run(line, b"");
        assert_eq!((status, out.as_str()), (expected_status, ""), "{line}: {err}");
        assert!(err.contains(cause), "{line}: {err}");
    }

    /// The output of a run of `openssl` that must succeed.
    #[track_caller]
    pub fn openssl(&self, line: &str) -> Vec<u8> {
        let mut command = Command::new("openssl");
        let output = command.args(line.split_whitespace()).current_dir(&self.0).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }
}
