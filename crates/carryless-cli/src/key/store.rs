//! The options that say how a private key is written.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use carryless::keyfile::{PrivateKey, PublicKey};

use super::Encoding;
use crate::content::Content;
use crate::input::Inputs;
use crate::output::Output;
use crate::progress::Activity;
use crate::{password, random};

#[derive(clap::Args)]
pub struct Store {
    /// The key's structure
    #[arg(long, value_enum, ignore_case = true, default_value = "pkcs8")]
    format: Format,

    /// Text or binary
    #[arg(long, value_enum, ignore_case = true, default_value = "pem")]
    encoding: Encoding,

    /// Encrypt the key, under a password that is asked for
    #[arg(long)]
    encrypt: bool,

    /// Encrypt the key under this password: pass:TEXT, env:NAME or file:PATH
    #[arg(long, value_name = "SOURCE")]
    passout: Option<String>,

    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// BEGIN PRIVATE KEY, or our own format for a group that has no standard one
    Pkcs8,
    /// BEGIN EC PRIVATE KEY, for keys on curves
    Sec1,
    /// The same on a curve, and for DSA BEGIN DSA PRIVATE KEY
    Traditional,
}

impl Store {
    pub fn encrypts(&self) -> bool {
        self.encrypt || self.passout.is_some()
    }

    /// Makes the refusals of `write`, for a caller that has long work ahead.
    pub fn check(&self, inputs: &Inputs) -> Result<()> {
        ensure!(
            self.format == Format::Pkcs8 || !self.encrypts(),
            "only PKCS#8 is written encrypted; leave out --format"
        );
        self.output.check(Content::Secret, inputs)
    }

    pub fn write_public(
        &self,
        key: &PublicKey,
        inputs: &Inputs,
        out: &mut impl Write,
    ) -> Result<()> {
        self.output.write(&key.to_file(self.encoding.into())?, Content::PublicKey, inputs, out)
    }

    pub fn write(
        &self,
        key: PrivateKey,
        passin: Option<&str>,
        inputs: &mut Inputs,
        out: &mut impl Write,
    ) -> Result<()> {
        self.check(inputs)?;
        let password = match self.passout.as_deref() {
            Some(source) => {
                // As in OpenSSL, a file that gives both passwords has the new one second.
                let line = usize::from(passin == Some(source));
                Some(password::new(source, line, inputs).context("--passout")?)
            }
            None => self.encrypt.then(password::ask_new).transpose()?,
        };
        let encoding = self.encoding.into();
        let file = match (password, self.format) {
            (Some(password), _) => {
                let _activity = Activity::start("encrypting");
                key.to_encrypted_file(encoding, &password, &mut random::system()?)?.into()
            }
            (None, Format::Pkcs8) => key.to_file(encoding)?,
            (None, Format::Sec1) => key.to_sec1(encoding).context("--format sec1")?,
            (None, Format::Traditional) => {
                key.to_traditional(encoding).context("--format traditional")?
            }
        };
        self.output.write(&file, Content::Secret, inputs, out)
    }
}
