//! `carryless key convert`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use carryless::Backend;

use super::store::Store;
use crate::load::{Loader, PasswordOption, warn_if_weak};

/// Write a private key in another form, or under another password
///
/// The result is not encrypted unless --encrypt or --passout is given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless key convert key.pem --format sec1 --encoding der --out key.der
  carryless key convert old.pem --encrypt --out new.pem")]
pub struct Convert {
    /// The private key; - is standard input
    key: PathBuf,

    #[command(flatten)]
    password: PasswordOption,

    #[command(flatten)]
    store: Store,
}

impl Convert {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let mut loader = Loader::new(&self.password, backend)?;
        let key = loader.private_key(&self.key)?;
        warn_if_weak(&key.parameters());
        self.store.write(key, self.password.passin.as_deref(), &mut loader.inputs, out)
    }
}
