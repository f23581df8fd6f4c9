//! `carryless sign`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use carryless::Backend;
use carryless::rand_core::Rng;
use zeroize::Zeroizing;

use crate::content::Content;
use crate::load::{Loader, PasswordOption};
use crate::message::Message;
use crate::output::Output;
use crate::random;
use crate::signature::{SignatureFormat, check_protocol};
use crate::wrapping::Wrapping;

/// Sign a message with ECDSA, DSA or DSTU 4145
///
/// The nonce is made as in RFC 6979, so the same key and message give the same signature.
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
        let parameters = key.parameters();
        check_protocol(&parameters, &self.key)?;
        let digest = self.message.open(&parameters, &mut loader.inputs)?;
        let usual = if self.output.is_terminal() { Wrapping::Hex } else { Wrapping::Binary };
        let wrapping = self.encoding.unwrap_or(usual);
        let (public, order) = (key.public_key(), &parameters.group().order());
        let (hash, format, raw) =
            (self.message.hash(&parameters), self.signature_format, SignatureFormat::Raw);
        let is_raw = &|bytes: &[u8]| public.is_well_formed(bytes, raw.into());
        self.output.check(Content::Signature { order, is_raw }, &loader.inputs)?;

        let digest = digest()?;
        let mut entropy = Zeroizing::new(vec![0; if self.randomized { 32 } else { 0 }]);
        if self.randomized {
            random::system()?.fill_bytes(&mut entropy);
        }
        let bytes = key.sign_prehashed(hash, &digest, &entropy, format.into())?;
        let public = public.allow_insecure();
        let is_raw =
            &|bytes: &[u8]| public.verify_prehashed(hash, &digest, bytes, raw.into()).is_ok();
        let content = Content::Signature { order, is_raw };
        self.output.write(&wrapping.apply(&bytes), content, &loader.inputs, out)
    }
}
