//! `carryless key show`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use carryless::Backend;
use carryless::ec::PointFormat;
use serde_json::Map;

use crate::curves::{describe, write_report};
use crate::input::name;
use crate::load::{Loaded, Loader, PasswordOption, warn_if_weak};

/// Check a key, and show its curve and its public point
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless key show pub.pem
  carryless key show key.pem --private --json")]
pub struct Show {
    /// A key, a certificate or a parameters file; - is standard input
    key: PathBuf,

    #[command(flatten)]
    password: PasswordOption,

    /// Show the private scalar too
    #[arg(long)]
    private: bool,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let loaded = Loader::new(&self.password, backend)?.anything(&self.key)?;
        let curve = loaded.curve();
        warn_if_weak(curve);
        let mut report = Map::from_iter([("kind".into(), loaded.kind().to_string().into())]);
        let with_numbers = curve.name().is_none() || loaded.public_key().is_none();
        report.extend(describe(curve, with_numbers).as_object().cloned().unwrap_or_default());
        if let Some(key) = loaded.public_key() {
            let point = key.to_bytes(PointFormat::Uncompressed);
            report.insert("public".into(), hex::encode(&*point).into());
        }
        if self.private {
            let Loaded::Private(key) = &loaded else {
                bail!("{} is a {}, which has no private scalar", name(&self.key), loaded.kind());
            };
            report.insert("private".into(), hex::encode(&*key.to_bytes()).into());
        }
        write_report(&report.into(), self.json, out)
    }
}
