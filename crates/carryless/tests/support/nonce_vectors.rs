//! A unit test of `ec::ecdsa`.

mod records;
mod shared;

use super::{PrivateKey, Signature, sign_with_nonce, words};
use crate::Hash;
use crate::ec::Curve;
use records::{bytes, cavp};

#[test]
fn nist_signatures_with_given_nonces() {
    let Some(text) = shared::read("nist-cavp/SigGen.txt") else { return };
    let records = cavp(&text, "S");
    assert_eq!(records.len(), 750);
    for record in records {
        let key =
            PrivateKey::from_bytes(&Curve::named(&record["curve"]).unwrap(), &bytes(&record["d"]));
        let digest = Hash::named(&record["hash"]).unwrap().digest(&bytes(&record["Msg"]));
        let nonce = words::from_be_bytes(&bytes(&record["k"])).unwrap();
        let expected = Signature::from_scalars(&bytes(&record["R"]), &bytes(&record["S"]));
        let key = key.unwrap();
        let signature = sign_with_nonce(key.curve().domain(), &key.scalar, &digest, &nonce);
        assert_eq!(signature, Some(expected.unwrap()));
    }
}
