//! Zigbee's implicit certificates, in a file as bytes, hex or base64.

use std::path::PathBuf;

use anyhow::{Context, Result};
use carryless::keyfile::PublicKey;
use carryless::zigbee::{Certificate, Details, Error, KEY_AGREEMENT, SIGNATURES};
use serde_json::{Value, json};

use crate::input::name;
use crate::load::Loader;
use crate::wrapping;

#[derive(clap::Args)]
pub struct AuthorityOption {
    /// For a Zigbee certificate: the public key of its authority, from which its own is worked out
    #[arg(long, value_name = "FILE")]
    authority: Option<PathBuf>,
}

impl AuthorityOption {
    pub fn is_given(&self) -> bool {
        self.authority.is_some()
    }

    /// The key that a certificate stands for, if there is an authority.
    pub fn public_key(
        &self,
        certificate: &Certificate,
        loader: &mut Loader,
    ) -> Result<Option<PublicKey>> {
        let Some(path) = &self.authority else { return Ok(None) };
        let authority = loader.public_key(path)?.into_ec().with_context(|| name(path))?;
        Ok(Some(certificate.public_key(&authority).with_context(|| name(path))?.into()))
    }
}

/// The certificate in a file, or its fault. It is `None` unless some reading has the length and the first byte of one.
pub fn read(file: &[u8]) -> Option<Result<Certificate, Error>> {
    let mut readings = wrapping::readings(file);
    readings.extend(carryless::keyfile::pasted_bytes(file).ok().map(|bytes| bytes.to_vec()));
    readings.extend(
        file.strip_suffix(b"\r\n").into_iter().chain(file.strip_suffix(b"\n")).map(Vec::from),
    );
    let bytes = readings.iter().find(|bytes| {
        matches!((bytes.len(), bytes.first()), (48, Some(2 | 3)) | (74, Some(0 | 1)))
    })?;
    Some(Certificate::from_bytes(bytes))
}

pub fn describe(certificate: &Certificate) -> Value {
    let (identity, hex) = (certificate.identity(), |number: u64| format!("{number:016x}"));
    let mut report = json!({
        "suite": certificate.suite() as u8,
        "subject": hex(identity.subject),
        "issuer": hex(identity.issuer),
    });
    match identity.details {
        Details::One { profile_attributes } => {
            report["profile"] = hex::encode(profile_attributes).into()
        }
        Details::Two { serial, valid_from, valid_for, key_usage } => {
            let uses = [(KEY_AGREEMENT, "key agreement"), (SIGNATURES, "signatures")];
            let uses: Vec<_> =
                uses.iter().filter(|row| key_usage & row.0 != 0).map(|row| row.1).collect();
            report["serial"] = hex(serial).into();
            report["valid_from"] = date(valid_from).into();
            report["valid_until"] = valid_for
                .map_or("no end".into(), |seconds| date(valid_from + i64::from(seconds)))
                .into();
            report["key_usage"] =
                if uses.is_empty() { "none".into() } else { uses.join(", ").into() };
        }
    }
    report
}

/// As in RFC 3339, if it is from 1970 to 9999.
fn date(seconds: i64) -> String {
    let since_1970 = u64::try_from(seconds).map(std::time::Duration::from_secs).ok();
    let date = since_1970.and_then(|duration| der::DateTime::from_unix_duration(duration).ok());
    date.map_or_else(|| format!("{seconds} seconds from 1970"), |date| date.to_string())
}
