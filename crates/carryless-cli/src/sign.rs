//! `carryless sign` and `carryless verify`.

use std::fmt;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use carryless::Backend;
use carryless::ec::{Curve, Signature, SigningKey, VerifyingKey};
use carryless::rand_core::Rng;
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

/// Sign a message with ECDSA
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
        let curve = key.curve().clone();
        warn_if_weak(&curve);
        let digest = self.message.open(&mut loader.inputs)?;
        self.output.check(Content::Signature, &loader.inputs)?;

        let (key, digest) = (SigningKey::new(key, self.message.hash), digest()?);
        let signature = if self.randomized {
            let mut entropy = Zeroizing::new([0; 32]);
            random::system()?.fill_bytes(&mut *entropy);
            key.sign_prehashed_with_entropy(&digest, &*entropy)
        } else {
            key.sign_prehashed(&digest)
        }?;
        let bytes = match self.signature_format {
            SignatureFormat::Der => signature.to_der(),
            SignatureFormat::Raw => signature.to_raw(&curve)?,
        };
        let usual = if self.output.is_terminal() { Wrapping::Hex } else { Wrapping::Binary };
        let file = self.encoding.unwrap_or(usual).apply(&bytes);
        self.output.write(&file, Content::Signature, &loader.inputs, out)
    }
}

/// Check an ECDSA signature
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
        warn_if_weak(key.curve());
        let file = loader.inputs.read(&self.signature)?;
        let digest = self.message.open(&mut loader.inputs)?;
        let signatures = self.readings(&file, key.curve());
        if signatures.is_empty() {
            bail!(NotVerified(self.why_malformed(key.curve())));
        }
        let (key, digest) = (VerifyingKey::new(key, self.message.hash), digest()?);
        if !signatures.iter().any(|signature| key.verify_prehashed(&digest, signature).is_ok()) {
            let hash = self.message.hash.name();
            bail!(NotVerified(format!(
                "it was not made for this message, with this key and {hash}"
            )));
        }
        Ok(writeln!(out, "Verified OK")?)
    }

    /// There can be two: DER with a short r and s can be as long as a raw signature.
    fn readings(&self, file: &[u8], curve: &Curve) -> Vec<Signature> {
        let allows = |format| self.signature_format.is_none_or(|only| only == format);
        let parse = |bytes: Vec<u8>| {
            let der = Signature::from_der(&bytes).ok().filter(|_| allows(SignatureFormat::Der));
            let raw = Signature::from_raw(curve, &bytes).ok();
            der.into_iter().chain(raw.filter(|_| allows(SignatureFormat::Raw)))
        };
        wrapping::readings(file).into_iter().flat_map(parse).collect()
    }

    fn why_malformed(&self, curve: &Curve) -> String {
        let raw = format!("r and s of {} bytes each", curve.scalar_len());
        let expected = match self.signature_format {
            None => format!("strict DER, or {raw}"),
            Some(SignatureFormat::Der) => "strict DER".into(),
            Some(SignatureFormat::Raw) => raw,
        };
        format!("{} should hold {expected}, in binary, hex or base64", name(&self.signature))
    }
}
