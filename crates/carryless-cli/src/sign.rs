//! `carryless sign` and `carryless verify`.

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use carryless::keyfile::{Parameters, PrivateKey, PublicKey};
use carryless::rand_core::Rng;
use carryless::{Backend, dsa, ec};
use zeroize::Zeroizing;

use crate::input::name;
use crate::load::{Loader, PasswordOption, warn_if_weak};
use crate::message::Message;
use crate::output::{Content, Output};
use crate::random;
use crate::wrapping::{self, Wrapping};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum SignatureFormat {
    /// An ASN.1 sequence of r and s, as OpenSSL has it
    Der,
    /// r then s, each as long as the group's order
    Raw,
}

/// Sign a message with ECDSA or DSA
///
/// The nonce is that of RFC 6979, so the same key and message give the same signature.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless sign --key key.pem --hash sha256 --out msg.sig msg.txt
  carryless sign --key key.pem --signature-format raw --encoding hex msg.txt")]
pub struct Sign {
    /// The private key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,

    #[command(flatten)]
    password: PasswordOption,

    #[command(flatten)]
    message: Message,

    /// Mix fresh randomness into the nonce, which hinders fault attacks
    #[arg(long)]
    randomized: bool,

    /// How r and s are laid out
    #[arg(long, value_enum, ignore_case = true, value_name = "FORMAT", default_value = "der")]
    signature_format: SignatureFormat,

    /// How the bytes are written [default: binary, but hex on a terminal]
    #[arg(long, value_enum, ignore_case = true)]
    encoding: Option<Wrapping>,

    #[command(flatten)]
    output: Output,
}

impl Sign {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let mut loader = Loader::new(&self.password, backend)?;
        let key = loader.private_key(&self.key)?;
        check_protocol(&key.parameters(), &self.key)?;
        let digest = self.message.open(&mut loader.inputs)?;
        self.output.check(Content::Signature, &loader.inputs)?;

        let (hash, digest) = (self.message.hash, digest()?);
        let mut entropy = Zeroizing::new(vec![0; if self.randomized { 32 } else { 0 }]);
        if self.randomized {
            random::system()?.fill_bytes(&mut entropy);
        }
        let is_raw = self.signature_format == SignatureFormat::Raw;
        let bytes = if let PrivateKey::Ec(key) = key {
            let curve = key.curve().clone();
            let signature =
                ec::SigningKey::new(key, hash).sign_prehashed_with_entropy(&digest, &entropy)?;
            if is_raw { signature.to_raw(&curve)? } else { signature.to_der() }.to_vec()
        } else {
            let signer = dsa::SigningKey::new(key.into_dsa()?, hash);
            let signature = signer.sign_prehashed_with_entropy(&digest, &entropy)?;
            if is_raw {
                signature.to_raw(signer.private_key().group())?
            } else {
                signature.to_der()
            }
        };
        let usual = if self.output.is_terminal() { Wrapping::Hex } else { Wrapping::Binary };
        let file = self.encoding.unwrap_or(usual).apply(&bytes);
        self.output.write(&file, Content::Signature, &loader.inputs, out)
    }
}

fn check_protocol(parameters: &Parameters, key: &Path) -> Result<()> {
    if let Parameters::Dh(_) = parameters {
        bail!(
            "{} is a key for Diffie-Hellman; one for signatures is made with --type dsa",
            name(key)
        );
    }
    warn_if_weak(parameters);
    Ok(())
}

/// Check an ECDSA or DSA signature
///
/// The exit status is 0 if it is good, 1 if it is wrong or malformed, and 2 for other bad input.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  carryless verify --key pub.pem --hash sha256 --signature msg.sig msg.txt")]
pub struct Verify {
    /// The public key, or a certificate or a private key that holds it
    #[arg(long, value_name = "FILE")]
    key: PathBuf,

    #[command(flatten)]
    password: PasswordOption,

    /// The signature: DER or raw, in binary, hex or base64
    #[arg(long, value_name = "FILE")]
    signature: PathBuf,

    /// Accept this layout only
    #[arg(long, value_enum, ignore_case = true, value_name = "FORMAT")]
    signature_format: Option<SignatureFormat>,

    #[command(flatten)]
    message: Message,
}

/// The error that has an exit status of its own.
#[derive(Debug)]
pub struct NotVerified(String);

impl fmt::Display for NotVerified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the signature does not verify: {}", self.0)
    }
}

impl Verify {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let mut loader = Loader::new(&self.password, backend)?;
        let key = loader.public_key(&self.key)?;
        check_protocol(&key.parameters(), &self.key)?;
        let file = loader.inputs.read(&self.signature)?;
        let digest = self.message.open(&mut loader.inputs)?;
        let (hash, scalar_len) = (self.message.hash, key.parameters().group().order().len());
        let verdict = if let PublicKey::Ec(key) = key {
            let signatures = self.readings(&file, ec::Signature::from_der, |bytes| {
                ec::Signature::from_raw(key.curve(), bytes)
            });
            let key = ec::VerifyingKey::new(key, hash);
            any_verifies(&signatures, digest, |digest, signature| {
                key.verify_prehashed(digest, signature).is_ok()
            })
        } else {
            let key = key.into_dsa()?;
            let signatures = self.readings(&file, dsa::Signature::from_der, |bytes| {
                dsa::Signature::from_raw(key.group(), bytes)
            });
            let key = dsa::VerifyingKey::new(key, hash);
            any_verifies(&signatures, digest, |digest, signature| {
                key.verify_prehashed(digest, signature).is_ok()
            })
        };
        if !verdict?
            .ok_or_else(|| anyhow::Error::msg(NotVerified(self.why_malformed(scalar_len))))?
        {
            bail!(NotVerified(format!(
                "it was not made for this message, with this key and {hash}"
            )));
        }
        Ok(writeln!(out, "Verified OK")?)
    }

    /// There can be two: DER with a short r and s can be as long as a raw signature.
    fn readings<S, E>(
        &self,
        file: &[u8],
        from_der: impl Fn(&[u8]) -> Result<S, E>,
        from_raw: impl Fn(&[u8]) -> Result<S, E>,
    ) -> Vec<S> {
        let allows = |format| self.signature_format.is_none_or(|only| only == format);
        let parse = |bytes: Vec<u8>| {
            let der = from_der(&bytes).ok().filter(|_| allows(SignatureFormat::Der));
            der.into_iter().chain(from_raw(&bytes).ok().filter(|_| allows(SignatureFormat::Raw)))
        };
        wrapping::readings(file).into_iter().flat_map(parse).collect()
    }

    fn why_malformed(&self, scalar_len: usize) -> String {
        let raw = format!("r and s of {scalar_len} bytes each");
        let expected = match self.signature_format {
            None => format!("strict DER, or {raw}"),
            Some(SignatureFormat::Der) => "strict DER".into(),
            Some(SignatureFormat::Raw) => raw,
        };
        format!("{} should hold {expected}, in binary, hex or base64", name(&self.signature))
    }
}

/// `None` if there is no signature, and then the message is not read.
fn any_verifies<S>(
    signatures: &[S],
    digest: impl FnOnce() -> Result<Vec<u8>>,
    verifies: impl Fn(&[u8], &S) -> bool,
) -> Result<Option<bool>> {
    if signatures.is_empty() {
        return Ok(None);
    }
    let digest = digest()?;
    Ok(Some(signatures.iter().any(|signature| verifies(&digest, signature))))
}
