//! Our encrypted files: one decrypts if it is unchanged, and nothing false is ever written.

use std::io::ErrorKind;
use std::sync::LazyLock;

use carryless::group::Group;
use carryless::{dh, elgamal};
use carryless_fuzz::{Result, Unstructured, accepted, damaged, rng};

const PIECE: usize = 1 << 16;

struct Sample {
    key: dh::PrivateKey,
    data: Vec<u8>,
    file: Vec<u8>,
}

static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let sample = |(name, length): (&str, usize)| {
        let key = dh::PrivateKey::generate_insecure(&Group::named(name).unwrap(), &mut rng(1));
        let data: Vec<_> = (0..length).map(|i| (i % 251) as u8).collect();
        let mut file = Vec::new();
        elgamal::encrypt_stream(key.public_key(), &*data, &mut file, &mut rng(2)).unwrap();
        Sample { key, data, file }
    };
    let groups = ["gf2-127", "sect113r1", "oakley1", "oef-65413-64"].map(|name| (name, 5));
    let lengths = [0, PIECE - 1, PIECE, 2 * PIECE + 1].map(|length| ("gf2-127", length));
    groups.into_iter().chain(lengths).map(sample).collect()
});

pub fn check(input: &mut Unstructured) -> Result<()> {
    let sample = input.choose(&SAMPLES)?;
    let mut file = sample.file.clone();
    if input.arbitrary()? {
        // Another encoding of the ephemeral value, under a length that fits it.
        let end = 16 + usize::from(u16::from_be_bytes([file[14], file[15]]));
        let value = damaged(&file[16..end], input)?;
        file.splice(14..end, (value.len() as u16).to_be_bytes().into_iter().chain(value));
    }
    let (file, mut data) = (damaged(&file, input)?, Vec::new());
    let result = elgamal::decrypt_stream(&sample.key, &*file, &mut data);
    assert!(result.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::InvalidData));
    if accepted(result).is_some() {
        assert!(file == sample.file && data == sample.data);
    } else {
        assert!(file != sample.file && sample.data.starts_with(&data));
    }
    Ok(())
}
