//! Public test data that lies beside the project and is no part of it.

use std::io::Write;
use std::path::Path;
use std::string::String;
use std::vec::Vec;

/// The text of a file in `../shared/vectors`. If it is absent the caller skips its test, which this
/// says aloud; in CI that is a failure.
pub fn read(name: &str) -> Option<String> {
    read_bytes(name).map(|bytes| String::from_utf8(bytes).unwrap())
}

pub fn read_bytes(name: &str) -> Option<Vec<u8>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/vectors").join(name);
    let bytes = std::fs::read(&path).ok();
    if bytes.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", path.display());
        // Not `eprintln!`, which the test harness would hide.
        let _ = writeln!(std::io::stderr(), "SKIPPED: a test needs the public data file {name}");
    }
    bytes
}
