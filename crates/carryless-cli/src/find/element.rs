//! `carryless find element`.

use std::io::Write;

use anyhow::{Context, Result};
use carryless::{Backend, Field, Ring, parse_natural};

use crate::effort::EffortOptions;
use crate::notation::{OutputFormat, element_text};
use crate::progress::Activity;
use crate::ring_options::RingOptions;

/// Find a primitive element, a root of unity or a normal element
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("kind").required(true),
    after_help = "\
Examples:
  carryless find element --field aes --primitive
  carryless find element --field 2^64-2^32+1 --order 2^32
  carryless find element --field 2^233 --normal"
)]
pub struct Element {
    #[command(flatten)]
    ring: RingOptions,

    /// The least element whose powers are all the elements but 0
    #[arg(long, group = "kind")]
    primitive: bool,

    /// A power of that which has this order
    #[arg(long, group = "kind", value_name = "N")]
    order: Option<String>,

    /// The least element whose conjugates are a basis
    #[arg(long, group = "kind")]
    normal: bool,

    #[command(flatten)]
    effort: EffortOptions,

    /// How to write the element
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<OutputFormat>,
}

impl Element {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let field = self.ring.open_field(backend)?;
        let order = self.order.as_deref().map(parse_natural).transpose().context("--order")?;
        if !self.normal {
            self.effort.factor(&field.characteristic(), field.degree())?;
        }
        let activity = Activity::start("searching");
        let element = match order {
            Some(order) => field.root_of_unity(order),
            None if self.primitive => field.primitive_element(),
            None => field.normal_element(),
        }?;
        drop(activity);
        Ok(writeln!(out, "{}", element_text(&element, self.format))?)
    }
}
