//! `carryless key show`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use carryless::Backend;
use carryless::keyfile::Parameters;
use serde_json::{Map, Value, json};

use crate::describe;
use crate::input::name;
use crate::load::{Loaded, Loader, PasswordOption, warn_if_weak};
use crate::report::write_report;
use crate::zigbee::{self, AuthorityOption};

/// Check a key, and show its curve or group and its public value
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless key show pub.pem
  carryless key show key.pem --private --json")]
pub struct Show {
    /// A key, a certificate of X.509 or Zigbee, or a parameters file; - is standard input
    key: PathBuf,

    #[command(flatten)]
    password: PasswordOption,

    #[command(flatten)]
    authority: AuthorityOption,

    /// Show the private scalar too
    #[arg(long)]
    private: bool,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let (loaded, public) =
            Loader::new(&self.password, backend)?.with_public_key(&self.key, &self.authority)?;
        let parameters = loaded.parameters();
        warn_if_weak(&parameters);
        let mut report = Map::from_iter([("kind".into(), loaded.kind().into())]);
        let mut add = |rows: Value| report.extend(rows.as_object().cloned().unwrap_or_default());
        add(match (&loaded, &parameters) {
            (Loaded::Zigbee(certificate), _) => zigbee::describe(certificate),
            (_, Parameters::Dh(_)) => json!({ "type": "dh" }),
            (_, Parameters::Dsa(_)) => json!({ "type": "dsa" }),
            (_, Parameters::Dstu(parameters)) => describe::dstu(parameters),
            _ => Value::Null,
        });
        let group = parameters.group();
        add(describe::group(
            &group,
            group.name().is_none() || matches!(loaded, Loaded::Parameters(_)),
        ));
        if let Some(key) = public {
            report.insert("public".into(), hex::encode(key.to_bytes()).into());
        }
        if self.private {
            let Loaded::Private(key) = loaded else {
                bail!("{} is a {}, which has no private scalar", name(&self.key), loaded.kind())
            };
            report.insert("private".into(), hex::encode(&*key.to_bytes()).into());
        }
        write_report(&report.into(), self.json, out)
    }
}
