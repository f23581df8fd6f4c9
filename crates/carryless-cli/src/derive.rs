//! `carryless derive`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use carryless::Backend;

use crate::input::name;
use crate::load::{Loader, PasswordOption, warn_if_weak};
use crate::output::{Content, Output};
use crate::wrapping::Wrapping;

/// Derive a shared secret with ECDH
///
/// The secret is the x-coordinate of a point. Put it through a key derivation function before use.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless derive --key key.pem --peer peer.pem
  carryless derive --key key.pem --peer peer.pem --cofactor --encoding binary --out secret.bin")]
pub struct Derive {
    /// Your private key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,

    #[command(flatten)]
    password: PasswordOption,

    /// The other side's public key or certificate
    #[arg(long, value_name = "FILE")]
    peer: PathBuf,

    /// Multiply by the cofactor too, as NIST SP 800-56A does; both sides must agree on this
    #[arg(long)]
    cofactor: bool,

    /// How the secret is written
    #[arg(long, value_enum, ignore_case = true, default_value = "hex")]
    encoding: Wrapping,

    #[command(flatten)]
    output: Output,
}

impl Derive {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let mut loader = Loader::new(&self.password, backend)?;
        let (key, peer) = (loader.private_key(&self.key)?, loader.public_key(&self.peer)?);
        ensure!(
            key.curve() == peer.curve(),
            "{} is on another curve: {}, where {} is on {}",
            name(&self.peer),
            peer.curve(),
            name(&self.key),
            key.curve()
        );
        warn_if_weak(key.curve());
        let secret = if self.cofactor {
            key.cofactor_diffie_hellman(&peer)
        } else {
            key.diffie_hellman(&peer)
        }?;
        let file = self.encoding.apply(secret.as_bytes());
        self.output.write(&file, Content::Secret, &loader.inputs, out)
    }
}
