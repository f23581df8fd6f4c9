//! `carryless encrypt` and `carryless decrypt`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use carryless::{Backend, elgamal};

use crate::content::Content;
use crate::input::name;
use crate::load::{InsecureOption, Loader, PasswordOption, warn_if_weak};
use crate::output::Output;
use crate::random;
use crate::watched::Watched;

/// Encrypt a file to a public key
///
/// ElGamal encapsulates a key for ChaCha20-Poly1305. The result does not say who made it.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  carryless encrypt --key pub.pem --out msg.enc msg.txt")]
pub struct Encrypt {
    /// The recipient's public key or certificate: one for Diffie-Hellman, or on a curve
    #[arg(long, value_name = "FILE")]
    key: PathBuf,

    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    consent: InsecureOption,
}

/// Decrypt what `carryless encrypt` wrote
///
/// A wrong key, or a file that was changed or cut off, is an error and leaves no --out file. Standard
/// output may by then have had the pieces before the fault.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  carryless decrypt --key key.pem --out msg.txt msg.enc")]
pub struct Decrypt {
    /// The private key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,

    #[command(flatten)]
    files: Files,
}

#[derive(clap::Args)]
struct Files {
    #[command(flatten)]
    password: PasswordOption,

    /// The file, of any size; - is standard input
    #[arg(default_value = "-")]
    input: PathBuf,

    #[command(flatten)]
    output: Output,
}

impl Encrypt {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let Files { password, input, output } = &self.files;
        let mut loader = Loader::new(password, backend)?;
        let key = self.consent.admit(loader.public_key(&self.key)?, &self.key)?;
        warn_if_weak(&key.parameters());
        let key = key.into_dh().with_context(|| name(&self.key))?;
        elgamal::check_stream_group(key.group()).with_context(|| name(&self.key))?;
        ensure!(!output.is_terminal(), "binary output would upset the terminal; give --out");
        let source =
            Watched::new("encrypting", input, loader.inputs.open(input)?, output.is_terminal());
        let rng = &mut random::system()?;
        output.write_with(Content::Other, &loader.inputs, out, |sink| {
            elgamal::encrypt_stream(&key, source, sink, rng).map_err(|error| blame(error, input))
        })
    }
}

impl Decrypt {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let Files { password, input, output } = &self.files;
        let mut loader = Loader::new(password, backend)?;
        let key = loader.private_key(&self.key)?;
        warn_if_weak(&key.parameters());
        let key = key.into_dh().with_context(|| name(&self.key))?;
        elgamal::check_stream_group(key.group()).with_context(|| name(&self.key))?;
        let source =
            Watched::new("decrypting", input, loader.inputs.open(input)?, output.is_terminal());
        output.write_with(Content::Secret, &loader.inputs, out, |sink| {
            elgamal::decrypt_stream(&key, source, sink).map_err(|error| blame(error, input))
        })
    }
}

/// Faults in the data and in reading them carry an inner error. Those of writing are the system's own.
fn blame(error: io::Error, input: &Path) -> anyhow::Error {
    if error.get_ref().is_some() { anyhow!("{}: {error}", name(input)) } else { error.into() }
}
