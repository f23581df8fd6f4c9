//! `carryless map`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use carryless::{AnyField, Backend, Embedding, Ring};
use serde_json::json;

use crate::linear_map::Uses;
use crate::notation::element_text;
use crate::progress::Activity;
use crate::ring_options::RingOptions;

/// Map values to a field with another modulus, or into a larger field
///
/// The map keeps sums and products. It takes x to a root of the first modulus: to the norm of the other
/// x if that is one, as with Conway moduli, and otherwise to the least. Its matrix takes a column of
/// coefficients, with the constant term at the top, to that of the image.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless map --field aes --to 2^8 --to-modulus conway 0x57 0x83
  carryless map --field 2^4 --to aes
  carryless map --field 2^4 --to aes --inverse 0x5c")]
pub struct Map {
    #[command(flatten)]
    ring: RingOptions,

    /// The field to map into, as for --field
    #[arg(long, value_name = "FIELD", required_unless_present = "to_modulus")]
    to: Option<String>,

    /// Its modulus, as for --modulus
    #[arg(long, value_name = "POLYNOMIAL", allow_hyphen_values = true)]
    to_modulus: Option<String>,

    /// Take x to this root of the first modulus
    #[arg(long, value_name = "VALUE")]
    image_of_x: Option<String>,

    #[command(flatten)]
    uses: Uses,
}

/// The usual embedding, unless the image of x is given.
pub fn embedding(
    source: AnyField,
    target: AnyField,
    image_of_x: Option<&str>,
) -> Result<Embedding> {
    let _activity = Activity::start("finding a root");
    Ok(match image_of_x {
        Some(text) => {
            Embedding::with_image_of_x(source, &target.parse(text).context("--image-of-x")?)
        }
        None => Embedding::new(source, target),
    }?)
}

impl Map {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let source = self.ring.open_field(backend)?;
        let target = RingOptions::of_field(self.to.clone(), self.to_modulus.clone());
        let target = target.open_field(backend).context("the field to map into")?;
        let map = embedding(source, target, self.image_of_x.as_deref())?;
        let (source, target, uses) = (map.source(), map.target(), &self.uses);
        if uses.has_values() {
            let apply = |text: &str| {
                let image = match uses.inverse {
                    true => map.preimage(&target.parse(text)?),
                    false => map.image(&source.parse(text)?),
                };
                Ok(element_text(&image?, uses.format))
            };
            return uses.apply(target, apply, out);
        }
        let report = json!({
            "from": source.to_string(),
            "to": target.to_string(),
            "image_of_x": element_text(&map.image(&source.x())?, uses.format),
        });
        if !uses.inverse {
            return uses.show(report, &map.matrix()?, out);
        }
        ensure!(
            source.degree() == target.degree(),
            "the map into a larger field has no inverse matrix"
        );
        uses.show(report, &map.matrix()?.invert()?, out)
    }
}
