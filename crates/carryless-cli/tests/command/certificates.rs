//! `verify --certificate`, on OpenSSL's certificates.

use crate::scratch::Scratch;

#[test]
fn each_algorithm_and_hash() {
    let Some(dir) = Scratch::with_openssl() else { return };
    dir.ours("key generate --curve sect233r1 --out ecdsa");
    dir.ours("key generate --bits 1024 --insecure --out dsa");
    // The subject's key is not read, so it may be of any kind.
    dir.openssl("req -new -newkey ed25519 -nodes -keyout subject -subj /CN=subject -out request");
    let hashes = [
        "sha1", "sha224", "sha256", "sha384", "sha512", "sha3-224", "sha3-256", "sha3-384",
        "sha3-512",
    ];
    for (key, other, hashes) in [("ecdsa", "dsa", &hashes[..]), ("dsa", "ecdsa", &hashes[..3])] {
        dir.openssl(&format!("req -new -x509 -key {key} -subj /CN=issuer -out issuer"));
        for hash in hashes {
            dir.openssl(&format!(
                "x509 -req -in request -CA issuer -CAkey {key} -{hash} -outform DER -out signed"
            ));
            let out = dir.ours("verify --key issuer --certificate signed");
            assert!(out.starts_with("Verified OK\nOnly the signature was checked"), "{out}");
        }
        dir.fails(
            &format!("verify --key {other} --certificate signed"),
            1,
            "which this key does not do",
        );
        let mut changed = dir.read("signed");
        let place = changed.windows(7).position(|name| name == b"subject").unwrap();
        changed[place] ^= 1;
        dir.write("changed", changed);
        dir.fails("verify --key issuer --certificate changed", 1, "did not sign");
    }
    dir.openssl("req -new -key ecdsa -subj /CN=a -out request");
    dir.ours("verify --key request --certificate request");
    dir.fails("verify --key ecdsa --certificate ecdsa", 2, "where a certificate is needed");
    dir.fails("verify --key ecdsa --certificate request msg", 2, "cannot be used with");
}
