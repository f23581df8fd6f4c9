//! Every record of the public test data.

use carryless::Hash;
use carryless::ec::{
    Curve, Error, Point, PrivateKey, PublicKey, Signature, SigningKey, VerifyingKey,
};
use carryless::signature::{Signer, Verifier};

use crate::records::{Record, bytes, cavp};
use crate::shared;

fn records(file: &str, last: &str, count: usize) -> Vec<Record> {
    let Some(text) = shared::read(&format!("nist-cavp/{file}")) else { return Vec::new() };
    let records = cavp(&text, last);
    assert_eq!(records.len(), count);
    records
}

fn rows(file: &str, count: usize) -> Vec<Vec<String>> {
    let Some(text) = shared::read(file) else { return Vec::new() };
    assert_eq!(text.lines().count(), count + 1);
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

fn curve(record: &Record) -> Curve {
    Curve::named(&record["curve"]).unwrap()
}

fn public(record: &Record, name: &str) -> Result<PublicKey, Error> {
    let [x, y] = ["x", "y"].map(|axis| bytes(&record[&format!("{name}{axis}")]));
    PublicKey::from_point(Point::from_coordinates(&curve(record), &x, &y)?)
}

#[test]
fn parameters() {
    let Some(text) = shared::read("curves.json") else { return };
    let published: Vec<serde_json::Value> = serde_json::from_str(&text).unwrap();
    for curve in Curve::all() {
        let entry = published.iter().find(|entry| entry["name"].as_str() == curve.name()).unwrap();
        let (number, ours) = (|key: &str| bytes(entry[key].as_str().unwrap()), curve.parameters());
        assert_eq!(entry["oid"].as_str(), curve.oid());
        assert_eq!(
            entry["modulus_exponents"],
            ours.modulus.exponents().collect::<serde_json::Value>()
        );
        assert_eq!([ours.a, ours.b, ours.order], ["a", "b", "n"].map(number));
        assert_eq!(ours.generator, [vec![4], number("gx"), number("gy")].concat());
        assert_eq!(ours.cofactor, Some(bytes(&format!("{:x}", entry["h"].as_u64().unwrap()))));
    }
}

#[test]
fn key_pairs() {
    for record in
        records("KeyPair.rsp", "Qy", 100).into_iter().chain(records("SigGen.txt", "S", 750))
    {
        let key = PrivateKey::from_bytes(&curve(&record), &bytes(&record["d"])).unwrap();
        assert_eq!(*key.public_key(), public(&record, "Q").unwrap());
    }
}

#[test]
fn public_key_validation() {
    for record in
        records("PKV.rsp", "Result", 120).into_iter().chain(records("PKV-186-2.rsp", "Result", 120))
    {
        let expected = match record["Result"].as_str() {
            "P (0 )" => None,
            cause if cause.contains("out of range") => Some(Error::OutOfRange),
            // On the B curves these points are off the curve altogether, as PARI/GP confirms.
            cause if cause.contains("order 2") && record["curve"].starts_with('K') => {
                Some(Error::NotInSubgroup)
            }
            _ => Some(Error::NotOnCurve),
        };
        assert_eq!(public(&record, "Q").err(), expected, "{record:?}");
    }
}

#[test]
fn verification() {
    for record in records("SigVer.rsp", "Result", 750) {
        let signature =
            Signature::from_scalars(&bytes(&record["R"]), &bytes(&record["S"])).unwrap();
        let verifies = public(&record, "Q").is_ok_and(|key| {
            let key = VerifyingKey::new(key, Hash::named(&record["hash"]).unwrap());
            key.verify(&bytes(&record["Msg"]), &signature).is_ok()
        });
        assert_eq!(verifies, record["Result"].starts_with('P'), "{record:?}");
    }
}

#[test]
fn cofactor_agreements() {
    for record in records("KAS_ECC_CDH_PrimitiveTest.txt", "ZIUT", 250) {
        let key = PrivateKey::from_bytes(&curve(&record), &bytes(&record["dIUT"])).unwrap();
        assert_eq!(Ok(key.public_key()), public(&record, "QIUT").as_ref());
        let secret = key.cofactor_diffie_hellman(&public(&record, "QCAVS").unwrap()).unwrap();
        assert_eq!(secret.as_bytes(), bytes(&record["ZIUT"]));
    }
}

#[test]
fn plain_agreements() {
    for row in rows("ecdh.tsv", 88) {
        for curve in crate::on_faster_backends(&Curve::named(&row[0]).unwrap()) {
            let key = PrivateKey::from_bytes(&curve, &bytes(&row[1])).unwrap();
            let peer = PublicKey::from_bytes(&curve, &bytes(&row[2])).unwrap();
            assert_eq!(key.diffie_hellman(&peer).unwrap().as_bytes(), bytes(&row[3]), "{row:?}");
        }
    }
}

#[test]
fn deterministic_signatures() {
    for row in rows("rfc6979.tsv", 100) {
        let key = PrivateKey::from_bytes(&Curve::named(&row[0]).unwrap(), &bytes(&row[1])).unwrap();
        let signature = SigningKey::new(key, Hash::named(&row[2]).unwrap()).sign(row[3].as_bytes());
        assert_eq!(*signature.to_der(), bytes(&row[4]), "{row:?}");
    }
}
