//! SHA-3, and digests of any length.

use crate::java::java;
use crate::scratch::Scratch;

#[test]
fn sha3_has_the_nonces_of_rfc_6979() {
    let (Some(java), dir) = (java(), Scratch::new()) else { return };
    dir.ours("key generate --curve sect283r1 --encoding der --out key");
    for bits in [224, 256, 384, 512] {
        dir.ours(&format!("sign --key key --hash SHA3-{bits} --out sig msg"));
        assert_eq!(
            java.ask(&format!("rfc6979-sha3 {bits}"), &[&dir.read("key"), &dir.read("msg")]),
            [dir.read("sig")]
        );
    }
}

#[test]
fn any_length_both_ways_with_openssl() {
    let Some(dir) = Scratch::with_openssl() else { return };
    dir.ours("key generate --curve sect163k1 --out ecdsa");
    dir.ours("key generate --bits 1024 --insecure --out dsa");
    for (key, length) in ["ecdsa", "dsa"]
        .into_iter()
        .flat_map(|key| [1, 16, 20, 21, 33, 64].map(|length| (key, length)))
    {
        let digest: Vec<u8> = (0..length).map(|i: u8| i.wrapping_mul(37) ^ 0xf0).collect();
        dir.write("digest", &digest);
        dir.write("digest.hex", hex::encode(&digest) + if length < 16 { "\n" } else { "  beef\n" });
        dir.ours(&format!(
            "sign --key {key} --prehashed --hash none --force --out ours digest.hex"
        ));
        dir.openssl(&format!("pkeyutl -verify -inkey {key} -in digest -sigfile ours"));
        dir.openssl(&format!("pkeyutl -sign -inkey {key} -in digest -out theirs"));
        dir.ours(&format!("verify --key {key} --prehashed --hash none --signature theirs digest"));
    }
    dir.fails("sign --key ecdsa --hash none msg", 2, "add --prehashed");
    for (text, cause) in [
        ("", "is empty"),
        ("\n", "is empty"),
        ("deadbeef0\n", "not whole bytes in hex"),
        ("0123456789abcdef0123456789abcdO", "not whole bytes in hex"),
        ("0123456789abcdef0123456789abcdef0\n", "not whole bytes in hex"),
    ] {
        dir.write("digest", text);
        dir.fails("sign --key ecdsa --prehashed --hash none digest", 2, cause);
    }
}
