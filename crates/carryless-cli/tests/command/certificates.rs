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

#[test]
fn a_revocation_list_or_a_bundle_is_no_certificate() {
    let Some(dir) = Scratch::with_openssl() else { return };
    dir.ours("key generate --curve sect233r1 --out key");
    dir.openssl("req -new -x509 -key key -subj /CN=issuer -out issuer");
    dir.write("index", "");
    dir.write("settings", "[ca]\ndefault_ca = own\n[own]\ndatabase = index\ndefault_md = sha256\n");
    dir.openssl("ca -config settings -gencrl -crldays 1 -keyfile key -cert issuer -out list.pem");
    dir.openssl("crl -in list.pem -outform DER -out list");
    dir.fails("verify --key issuer --certificate list", 2, "revocation list");
    dir.openssl("pkcs12 -export -nokeys -in issuer -passout pass:a -out bundle");
    dir.fails("verify --key issuer --certificate bundle", 2, "this is a PKCS#12 bundle");
    dir.openssl("pkcs12 -export -nocerts -inkey key -macalg sha3-256 -passout pass:a -out sha3");
    dir.fails("key show sha3 --passin pass:a", 2, "the bundle's MAC");
}
