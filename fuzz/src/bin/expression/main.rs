//! Expressions, and the batches that hold them.

#![no_main]

mod batch;
mod grammar;
#[path = "../../../../crates/carryless-cli/src/lines.rs"]
mod lines;
mod text;

libfuzzer_sys::fuzz_target!(|data: &[u8]| match *data {
    [choice @ ..0x80, ref rest @ ..] => text::check(choice, rest),
    [0x80..0xe0, ref rest @ ..] => grammar::check(rest),
    [piece, ref rest @ ..] => batch::check(piece % 32, rest),
    [] => {}
});
