//! `carryless key generate`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use carryless::Backend;
use carryless::ec::{Error, PrivateKey};

use super::store::Store;
use crate::load::{Loader, PasswordOption, warn_if_weak};
use crate::{curves, random};

/// Make a private key
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless key generate --curve sect283k1 --out key.pem
  carryless key generate --curve B-233 --passout env:PASSWORD --out key.pem
  carryless key generate --parameters curve.pem --format sec1 --encoding der --out key.der")]
pub struct Generate {
    #[command(flatten)]
    group: Group,

    #[command(flatten)]
    password: PasswordOption,

    /// Allow a weak curve
    #[arg(long)]
    insecure: bool,

    #[command(flatten)]
    store: Store,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Group {
    /// A curve's name or OID; `carryless curves` lists them
    #[arg(long, value_name = "NAME")]
    curve: Option<String>,

    /// Take the curve from a parameters file, a key or a certificate
    #[arg(long, value_name = "FILE")]
    parameters: Option<PathBuf>,
}

impl Generate {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let mut loader = Loader::new(&self.password, backend)?;
        let curve = match &self.group.parameters {
            Some(path) => loader.anything(path)?.curve().clone(),
            None => curves::named(self.group.curve.as_deref().unwrap_or_default())?,
        };
        let (curve, rng) = (curve.with_backend(backend), &mut random::system()?);
        let key = match PrivateKey::generate(&curve, rng) {
            Err(Error::WeakCurve(_)) if self.insecure => PrivateKey::generate_insecure(&curve, rng),
            Err(Error::WeakCurve(weakness)) => bail!(
                "{curve} is weak: {weakness}; choose another, such as sect283k1, or give --insecure"
            ),
            key => key?,
        };
        warn_if_weak(&curve);
        self.store.write(key, self.password.passin.as_deref(), &mut loader.inputs, out)
    }
}
