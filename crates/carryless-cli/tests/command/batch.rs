//! Streams of expressions.

use std::io::{BufRead, BufReader, Write};

use crate::{Outcome, command, run, spawn};

const EVAL: [&str; 4] = ["eval", "--field", "2^64", "-"];

fn batch(input: &[u8]) -> Outcome {
    run(command(&EVAL), input)
}

#[test]
fn text_files_as_people_save_them() {
    let clean = "# powers\nx²\n\n3 * 3  # five\nx^64\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', " \t\r\n"));
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(to_bytes).collect();
    let forms: [Vec<u8>; 6] = [
        clean.into(),
        clean.trim_end().into(),
        clean.replace('\n', "\r").into(),
        windows.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for form in forms {
        let outcome = batch(&form);
        assert_eq!((outcome.status, &*outcome.out, &*outcome.err), (0, "0x4\n0x5\n0x1b\n", ""));
    }
    assert_eq!((batch(b"").status, batch(b"").out), (0, String::new()));
}

#[test]
fn a_bad_line_stops_the_run_after_all_earlier_results() {
    let good: String = (0..100_000).map(|i| format!("{i}\r\n")).collect();
    let outcome = batch(format!("{good}\r\n1/0\r\n{good}").as_bytes());
    assert_eq!(outcome.status, 2);
    assert!(outcome.err.contains("line 100002: division by zero"), "{}", outcome.err);
    assert!(outcome.out.lines().eq((0..100_000).map(|i| format!("{i:#x}"))));
}

#[test]
fn unreadable_lines_name_their_cause() {
    let longest = format!("x{}", " ".repeat((1 << 20) - 1));
    assert_eq!(batch(format!("{longest}\n1").as_bytes()).out, "0x2\n0x1\n");
    for (line, cause) in [
        (format!("{longest} \n1").into_bytes(), "1 MiB"),
        (vec![b'1'; 20 << 20], "1 MiB"),
        (b"x\0+\0x\0".to_vec(), "UTF-16"),
        (b"x\xb2".to_vec(), "not UTF-8"),
    ] {
        let outcome = batch(&[b"1 # caf\xe9\n", &line[..]].concat());
        assert_eq!((outcome.status, &*outcome.out), (2, "0x1\n"));
        assert!(outcome.err.contains("line 2") && outcome.err.contains(cause), "{}", outcome.err);
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_sent_until_the_pipe_closes() {
    let mut child = spawn(command(&EVAL));
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [("x", "0x2"), ("x^2", "0x4")] {
        writeln!(stdin, "{question}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(answers);
    writeln!(stdin, "x").unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_stream() {
    const LINES: usize = 1_000_000;
    let mut child = spawn(command(&EVAL));
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let block = format!("0x123456789abcdef {}\n", " ".repeat(60)).repeat(1000);
    std::thread::scope(|scope| {
        scope.spawn(|| (0..LINES / 1000).for_each(|_| stdin.write_all(block.as_bytes()).unwrap()));
        assert_eq!(BufReader::new(stdout).lines().take(LINES).count(), LINES);
    });
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    // The stream is 79 MB, and an emulator's own memory counts too.
    let most = if std::env::var_os("CARRYLESS_TEST_EMULATOR").is_some() { 50_000 } else { 20_000 };
    assert!(peak.trim_end_matches("kB").trim().parse::<u32>().unwrap() < most, "{peak}");
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn work_goes_on_when_no_thread_can_be_started() {
    let starved = |arguments: &[&str]| {
        let mut command = command(arguments);
        // No system can give a thread a stack of an exabyte.
        command.env("RUST_MIN_STACK", (1u64 << 60).to_string());
        run(command, b"x\nx^2\n")
    };
    assert_eq!(starved(&EVAL).out, "0x2\n0x4\n");
    let search = ["find", "irreducible", "--degree", "64", "--random", "--seed", "1"];
    assert_eq!(starved(&search).out, crate::output(&search));
}
