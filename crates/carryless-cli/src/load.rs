//! Loading keys from the files that the user names.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use carryless::Backend;
use carryless::keyfile::{self, Error, Kind, Parameters, PrivateKey, PublicKey};
use carryless::zigbee::Certificate;

use crate::input::{Inputs, name};
use crate::password::{self, Password};
use crate::progress::Activity;
use crate::zigbee::AuthorityOption;
use crate::{console, wrapping, zigbee};

#[derive(clap::Args)]
pub struct PasswordOption {
    /// The password of an encrypted key: pass:TEXT, env:NAME or file:PATH [default: ask]
    #[arg(long, value_name = "SOURCE")]
    pub passin: Option<String>,
}

/// The consent that verifying and encrypting need in a broken group.
#[derive(clap::Args)]
pub struct InsecureOption {
    /// Use the key even if anyone can break its group
    #[arg(long)]
    insecure: bool,
}

impl InsecureOption {
    /// The key of the file at `path`, ready to be relied on.
    pub fn admit(&self, key: PublicKey, path: &Path) -> Result<PublicKey> {
        let group = key.parameters().group();
        if let Some(weakness) = group.weakness().filter(|_| group.is_broken() && !self.insecure) {
            let name = name(path);
            bail!("{name}: anyone can break {group}: {weakness}; --insecure uses the key anyway");
        }
        Ok(key.allow_insecure())
    }
}

/// All that a file has to offer.
#[allow(clippy::large_enum_variant, reason = "a run holds one or two")]
pub enum Loaded {
    Private(PrivateKey),
    Public(PublicKey, Kind),
    Parameters(Parameters),
    Zigbee(Certificate),
}

pub struct Loader {
    pub inputs: Inputs,
    /// If this is set, a key under a password is refused with it, before the password is asked for.
    pub refusal_if_locked: Option<&'static str>,
    passwords: Vec<Password>,
    backend: Backend,
}

impl Loader {
    pub fn new(option: &PasswordOption, backend: Backend) -> Result<Self> {
        let mut inputs = Inputs::default();
        let passwords = match &option.passin {
            Some(source) => password::readings(source, 0, &mut inputs).context("--passin")?,
            None => Vec::new(),
        };
        Ok(Self { inputs, refusal_if_locked: None, passwords, backend })
    }

    pub fn private_key(&mut self, path: &Path) -> Result<PrivateKey> {
        Ok(self.load(path, PrivateKey::read)?.with_backend(self.backend))
    }

    pub fn public_key(&mut self, path: &Path) -> Result<PublicKey> {
        Ok(self.load(path, PublicKey::read)?.with_backend(self.backend))
    }

    pub fn anything(&mut self, path: &Path) -> Result<Loaded> {
        self.load(path, |file, password| {
            Ok(match keyfile::identify(file) {
                Ok(Kind::PrivateKey) => match PrivateKey::read(file, password) {
                    // A PKCS#12 bundle may have only certificates.
                    Err(Error::WrongKind { found, .. }) => {
                        Loaded::Public(PublicKey::read(file, password)?, found)
                    }
                    key => Loaded::Private(key?),
                },
                Err(Error::NotAKeyFile) if let Some(certificate) = zigbee::read(file) => {
                    Loaded::Zigbee(certificate?)
                }
                Ok(Kind::Parameters) | Err(Error::NotAKeyFile) => {
                    Loaded::Parameters(Parameters::read(file)?)
                }
                kind => Loaded::Public(PublicKey::read(file, None)?, kind?),
            })
        })
    }

    fn load<T>(
        &mut self,
        path: &Path,
        read: impl Fn(&[u8], Option<&[u8]>) -> Result<T, Error>,
    ) -> Result<T> {
        let file = self.inputs.read(path)?;
        ensure!(!file.is_empty(), "{} is empty", name(path));
        let activity = Activity::start("checking the key");
        let mut result = read(&file, None);
        drop(activity);
        if matches!(result, Err(Error::PasswordNeeded)) {
            if let Some(refusal) = self.refusal_if_locked {
                bail!("{} {refusal}", name(path));
            }
            let passwords = if self.passwords.is_empty() {
                let prompt = format!("Password for {}: ", console::printable(&name(path)));
                &vec![password::ask(&prompt, "--passin").with_context(|| name(path))?]
            } else {
                &self.passwords
            };
            let _activity = Activity::start("decrypting");
            for password in passwords {
                result = read(&file, Some(password));
                if !matches!(result, Err(Error::WrongPassword)) {
                    break;
                }
            }
        }
        if matches!(result, Err(Error::NotAKeyFile)) {
            let name = name(path);
            ensure!(
                !matches!(zigbee::read(&file), Some(Ok(_))),
                "{name} is a Zigbee certificate; `key public --authority CA_KEY` works out its public key"
            );
            ensure!(
                wrapping::text(&file)
                    .and_then(|text| wrapping::from_hex(&text))
                    .is_none_or(|bytes| bytes.is_empty()),
                "{name} is bare hex, and not a key file; if it is a point or a scalar, `key import` makes one of it. A Zigbee certificate has 48 or 74 bytes"
            );
        }
        result.with_context(|| name(path))
    }

    /// The file at `path`, and its public key if it has one.
    pub fn with_public_key(
        &mut self,
        path: &Path,
        authority: &AuthorityOption,
    ) -> Result<(Loaded, Option<PublicKey>)> {
        let loaded = self.anything(path)?;
        let key = match &loaded {
            Loaded::Zigbee(certificate) => authority.public_key(certificate, self)?,
            _ if authority.is_given() => bail!(
                "--authority is for a Zigbee certificate, and {} is a {}",
                name(path),
                loaded.kind()
            ),
            Loaded::Private(key) => Some(key.public_key()),
            Loaded::Public(key, _) => Some(key.clone()),
            Loaded::Parameters(_) => None,
        };
        Ok((loaded, key))
    }
}

impl Loaded {
    pub fn parameters(&self) -> Parameters {
        match self {
            Self::Private(key) => key.parameters(),
            Self::Public(key, _) => key.parameters(),
            Self::Parameters(parameters) => parameters.clone(),
            Self::Zigbee(certificate) => certificate.suite().curve().into(),
        }
    }

    pub fn kind(&self) -> String {
        match self {
            Self::Private(_) => Kind::PrivateKey.to_string(),
            Self::Public(_, kind) => kind.to_string(),
            Self::Parameters(_) => Kind::Parameters.to_string(),
            Self::Zigbee(_) => "Zigbee certificate".into(),
        }
    }
}

pub fn warn_if_weak(parameters: &Parameters) {
    let group = parameters.group();
    if let Some(weakness) = group.weakness() {
        console::tell("warning", format_args!("{group} is weak: {weakness}"));
    }
}
