//! Loading keys from the files that the user names.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use carryless::Backend;
use carryless::keyfile::{self, Error, Kind, Parameters, PrivateKey, PublicKey};

use crate::input::{Inputs, name};
use crate::password::{self, Password};
use crate::progress::Activity;

#[derive(clap::Args)]
pub struct PasswordOption {
    /// The password of an encrypted key: pass:TEXT, env:NAME or file:PATH [default: ask]
    #[arg(long, value_name = "SOURCE")]
    pub passin: Option<String>,
}

/// All that a file has to offer.
pub enum Loaded {
    Private(PrivateKey),
    Public(PublicKey, Kind),
    Parameters(Parameters),
}

pub struct Loader {
    pub inputs: Inputs,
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
        Ok(Self { inputs, passwords, backend })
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
                Ok(Kind::PrivateKey) => Loaded::Private(PrivateKey::read(file, password)?),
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
            let passwords = if self.passwords.is_empty() {
                let prompt = format!("Password for {}: ", name(path));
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
        result.with_context(|| name(path))
    }
}

impl Loaded {
    pub fn parameters(&self) -> Parameters {
        match self {
            Self::Private(key) => key.parameters(),
            Self::Public(key, _) => key.parameters(),
            Self::Parameters(parameters) => parameters.clone(),
        }
    }

    pub fn public_key(&self) -> Option<PublicKey> {
        match self {
            Self::Private(key) => Some(key.public_key()),
            Self::Public(key, _) => Some(key.clone()),
            Self::Parameters(_) => None,
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Private(_) => Kind::PrivateKey,
            Self::Public(_, kind) => *kind,
            Self::Parameters(_) => Kind::Parameters,
        }
    }
}

pub fn warn_if_weak(parameters: &Parameters) {
    let group = parameters.group();
    if let Some(weakness) = group.weakness() {
        // A closed standard error is no reason to stop.
        let _ = writeln!(io::stderr(), "warning: {group} is weak: {weakness}");
    }
}
