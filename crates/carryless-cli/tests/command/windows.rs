//! What only Windows has: lists of who has access to a file, and names with a special meaning.

#![cfg(windows)]

use std::collections::BTreeSet;

use windows_permissions::constants::SecurityInformation;
use windows_permissions::{WindowsSecure, utilities};

use crate::keys::with_key;
use crate::scratch::Scratch;

/// Those in the file's list, apart from the system itself, whom Wine adds to every list.
fn who_has_access(dir: &Scratch, name: &str) -> BTreeSet<String> {
    let descriptor = std::fs::File::open(dir.path(name))
        .unwrap()
        .security_descriptor(SecurityInformation::Dacl)
        .unwrap();
    let list = descriptor.dacl().unwrap();
    let names = (0..list.len()).map(|i| list.get_ace(i).unwrap().sid().unwrap().to_string());
    names.filter(|name| name != "S-1-5-18").collect()
}

#[test]
fn only_the_user_has_access_to_a_secret() {
    let dir = with_key();
    let user = BTreeSet::from([utilities::current_process_sid().unwrap().to_string()]);
    dir.ours("encrypt --key key --out sealed msg");
    dir.ours("decrypt --key key --out opened sealed");
    dir.ours("key convert key --passout pass:secret --out locked");
    assert_ne!(who_has_access(&dir, "msg"), user, "the folder is too private to show anything");
    for public in ["pub", "sig", "sealed"] {
        assert_eq!(who_has_access(&dir, public), who_has_access(&dir, "msg"), "{public}");
    }
    dir.ours("derive --key key --peer pub --out msg --force");
    for secret in ["key", "opened", "locked", "msg"] {
        assert_eq!(who_has_access(&dir, secret), user, "{secret}");
    }
}

#[test]
fn other_spellings_of_a_name_are_the_same_file() {
    let dir = with_key();
    let before = dir.read("key");
    for name in ["KEY", "key.", r".\key"] {
        dir.fails(&format!("key public key --force --out {name}"), 2, "an input");
        dir.fails(&format!("key generate --curve K-283 --out {name}"), 2, "--force");
    }
    assert_eq!(dir.read("key"), before);
    dir.ours("key public key --out new.");
    assert_eq!(dir.read("new"), dir.read("pub"));
}

#[test]
fn the_null_device_takes_any_output() {
    let dir = with_key();
    let count = || std::fs::read_dir(dir.path("")).unwrap().count();
    let before = count();
    for name in ["NUL", "nul", r"\\.\NUL"] {
        assert_eq!(dir.ours(&format!("key generate --curve K-283 --out {name}")), "");
    }
    assert_eq!(count(), before);
    // This is a file from Windows 11 on, and a device before. The key must not be lost in silence.
    let outcome = dir.run("key generate --curve K-283 --out nul.pem", b"");
    assert_eq!(count() - before, usize::from(outcome.status == 0));
}
