//! The command, as a user runs it.

mod batch;
mod forms;
mod groups;
mod keys;
mod manual;
mod odd_fields;
mod openssl;
mod options;
mod papers;
mod scratch;

use std::io::Write;
use std::process::{Child, Command, Stdio};

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_carryless"));
    command.args(arguments).env_remove("CARRYLESS_BACKEND");
    command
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
