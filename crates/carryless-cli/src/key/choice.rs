//! The options that choose the curve or the group of a key.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use carryless::dsa::ParameterSearch;
use carryless::group::{Error, Group, GroupKind, Weakness, check_field_size};
use carryless::keyfile::Parameters;
use carryless::{Backend, ByteOrder, FieldSpec, Ring, parse_natural};

use crate::load::Loader;
use crate::progress::Activity;
use crate::ring_options::{RingOptions, read_field};
use crate::{named, random};

#[derive(clap::Args)]
pub struct Choice {
    #[command(flatten)]
    source: Source,

    /// What the key is for; a key on a curve serves both [default: dh, or what --parameters or --bits is for]
    #[arg(long = "type", value_enum, ignore_case = true, value_name = "PROTOCOL")]
    protocol: Option<Protocol>,

    /// With --bits: the bits in q, which are 160, 224 or 256 [default: 256, or 160 below 2048]
    #[arg(long, value_name = "N", conflicts_with_all = ["curve", "group", "parameters", "prime", "field"])]
    order_bits: Option<u32>,

    /// With --field: its modulus
    #[arg(long, value_name = "POLYNOMIAL", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["curve", "group", "parameters", "bits", "prime"])]
    modulus: Option<String>,

    /// With --prime or --field: the prime order q [default: (p - 1)/2]
    #[arg(long, value_name = "Q", conflicts_with_all = ["curve", "group", "parameters", "bits"])]
    order: Option<String>,

    /// With --prime or --field: the generator
    #[arg(long, value_name = "G", conflicts_with_all = ["curve", "group", "parameters", "bits"])]
    generator: Option<String>,

    /// Allow a curve or a group that is weak or broken
    #[arg(long)]
    insecure: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Source {
    /// A curve's name or OID; `carryless curves` lists them
    #[arg(long, value_name = "NAME")]
    curve: Option<String>,

    /// A group's name; `carryless groups` lists them
    #[arg(long, value_name = "NAME")]
    group: Option<String>,

    /// Take the curve or the group from a parameters file, a key or a certificate
    #[arg(long, value_name = "FILE")]
    parameters: Option<PathBuf>,

    /// Search for new DSA parameters, with a prime of this many bits
    #[arg(long, value_name = "L")]
    bits: Option<u32>,

    /// A group of your own, modulo this prime
    #[arg(long, value_name = "P", requires = "generator")]
    prime: Option<String>,

    /// A group of your own in this field, as p^m; such groups are broken
    #[arg(long, requires_all = ["order", "generator"])]
    field: Option<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Protocol {
    /// derive, encrypt and decrypt
    Dh,
    /// sign and verify
    Dsa,
}

impl Choice {
    /// Refuses what is weak, unless that was allowed.
    pub fn parameters(&self, loader: &mut Loader, backend: Backend) -> Result<Parameters> {
        let (group, usual) = self.group(loader, backend)?;
        let protocol = self.protocol.unwrap_or(usual);
        if let Some(weakness) = group.weakness().filter(|_| !self.insecure) {
            let sound = match (group.kind(), protocol) {
                (GroupKind::Curve(_), _) => "sect283k1",
                (_, Protocol::Dh) => "ffdhe2048",
                (_, Protocol::Dsa) => "new parameters from --bits 2048",
            };
            bail!(
                "{group} is weak: {weakness}; choose another, such as {sound}, or give --insecure"
            );
        }
        let group = group.with_backend(backend);
        Ok(match (group.kind(), protocol) {
            (GroupKind::Curve(curve), _) => Parameters::Ec(curve.clone()),
            (_, Protocol::Dh) => Parameters::Dh(group),
            (_, Protocol::Dsa) => Parameters::Dsa(group),
        })
    }

    fn group(&self, loader: &mut Loader, backend: Backend) -> Result<(Group, Protocol)> {
        let group = match &self.source {
            Source { curve: Some(name), .. } => named::curve(name)?.into(),
            Source { group: Some(name), .. } => named::group(name)?,
            Source { parameters: Some(path), .. } => match loader.anything(path)?.parameters() {
                Parameters::Dsa(group) => return Ok((group, Protocol::Dsa)),
                other => other.group(),
            },
            &Source { bits: Some(bits), .. } => return Ok((self.search(bits)?, Protocol::Dsa)),
            _ => self.own_group(backend)?,
        };
        Ok((group, Protocol::Dh))
    }

    fn search(&self, bits: u32) -> Result<Group> {
        let activity = Activity::start("searching for primes");
        let monitor = |progress| activity.report(progress);
        let order_bits = self.order_bits.unwrap_or(if bits < 2048 { 160 } else { 256 });
        let (search, rng) =
            (ParameterSearch::new(bits, order_bits).with_monitor(&monitor), &mut random::system()?);
        match if self.insecure { search.run_insecure(rng) } else { search.run(rng) } {
            Err(Error::WeakGroup(weakness)) => bail!(
                "such a group is weak: {weakness}; choose other sizes, such as --bits 2048 --order-bits 256, or give --insecure"
            ),
            group => Ok(group?),
        }
    }

    fn own_group(&self, backend: Backend) -> Result<Group> {
        let natural = |text: &str| parse_natural(text).map(|value| value.to_bytes_be());
        let order = self.order.as_deref().map(natural).transpose().context("--order")?;
        let generator = self.generator.as_deref().unwrap_or_default();
        if let Some(p) = &self.source.prime {
            let (p, g) =
                (natural(p).context("--prime")?, natural(generator).context("--generator")?);
            let _activity = Activity::start("testing the primes");
            return Ok(match order {
                Some(q) => Group::modulo_prime(&p, &q, &g),
                None => Group::modulo_safe_prime(&p, &g),
            }?);
        }
        // These refusals come first, as the field may need a long search for its modulus.
        let FieldSpec { characteristic: p, degree: m, .. } =
            read_field(self.source.field.as_deref().unwrap_or_default())?;
        check_field_size(&p, m)?;
        ensure!(
            p.bits() <= 64,
            "for a group modulo a large prime, give it with --prime and not --field"
        );
        let weakness = Weakness::BrokenField;
        ensure!(
            self.insecure,
            "a group in GF({p}^{m}) is weak: {weakness}; choose another, such as ffdhe2048, or give --insecure"
        );
        let options = RingOptions::of_field(self.source.field.clone(), self.modulus.clone());
        let field = options.open_field(backend)?;
        let g = field.parse(generator).context("--generator")?.to_bytes(ByteOrder::BigEndian);
        let _activity = Activity::start("testing the order");
        Ok(Group::in_field(field, &order.unwrap_or_default(), &g)?)
    }
}
