//! The command, as a user runs it.

mod batch;
mod bundles;
mod certificates;
mod consent;
mod digests;
mod dstu;
mod forms;
mod gls254;
mod groups;
mod help;
mod import;
mod java;
mod keys;
mod manual;
mod odd_fields;
mod old_groups;
mod openssl;
mod options;
mod outputs;
mod papers;
mod passwords;
mod polynomials;
mod prime_fields;
mod scratch;
mod structure;
mod vectors;
mod windows;
mod zigbee;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

/// The command, or where it is for another CPU, a script that runs it under the emulator.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = env!("CARGO_BIN_EXE_carryless");
    let Ok(emulator) = std::env::var("CARRYLESS_TEST_EMULATOR") else { return program.into() };
    let script = Path::new(env!("CARGO_TARGET_TMPDIR")).join("carryless");
    let mut writer = Command::new("install");
    writer.arg("/dev/stdin").arg(&script);
    let text = format!("#!/bin/sh\nexec {emulator} '{program}' \"$@\"\n");
    assert_eq!(run(writer, text.as_bytes()).status, 0);
    script
});

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(&*PROGRAM);
    command.args(arguments).env_remove("CARRYLESS_BACKEND");
    command
}

/// A line for `bash`, which finds the command under its name.
#[cfg(unix)]
fn shell(line: &str, directory: &Path) -> Command {
    let binaries = PROGRAM.parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell
        .args(["-c", line])
        .current_dir(directory)
        .env("PATH", path)
        .env_remove("CARRYLESS_BACKEND");
    shell
}

fn spawn(mut command: Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(command: Command, input: &[u8]) -> Outcome {
    let mut child = spawn(command);
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// The output of a run that must succeed in silence.
#[track_caller]
fn output(arguments: &[&str]) -> String {
    let Outcome { status, out, err } = run(command(arguments), b"");
    assert_eq!((status, err.as_str()), (0, ""), "{arguments:?}");
    out
}
