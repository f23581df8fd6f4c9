//! `carryless basis`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use carryless::{AnyField, Backend, Embedding, PolynomialRing, Ring, Vector};
use serde_json::json;

use crate::linear_map::Uses;
use crate::map::embedding;
use crate::notation::element_text;
use crate::progress::Activity;
use crate::ring_options::RingOptions;

/// Change values to their coordinates in a tower, a normal basis or any other basis
///
/// The coordinates lie in a subfield, and are written from the first, with commas between them. The
/// matrix takes a column of coefficients, with the constant term at the top, to the coefficients of each
/// coordinate in turn.
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("kind").required(true),
    after_help = "\
Examples:
  carryless basis --field aes --subfield 2^4 --tower 'y^2 + y + 8'
  carryless basis --field aes --subfield 2^4 --tower least 0x53
  carryless basis --field aes --normal least --inverse 1,0,0,0,0,0,0,0"
)]
pub struct Basis {
    #[command(flatten)]
    ring: RingOptions,

    /// The powers of the least root of this polynomial over the subfield; `least` is the least irreducible one
    #[arg(long, group = "kind", value_name = "POLYNOMIAL")]
    tower: Option<String>,

    /// The conjugates of this element; `least` is the least normal one over GF(p), or the next that suits the subfield
    #[arg(long, group = "kind", value_name = "VALUE")]
    normal: Option<String>,

    /// These elements, with commas between them
    #[arg(long, group = "kind", value_name = "LIST")]
    elements: Option<String>,

    /// The field of the coordinates, as for --field. By default it is GF(p)
    #[arg(long, value_name = "FIELD")]
    subfield: Option<String>,

    /// Its modulus, as for --modulus
    #[arg(long, value_name = "POLYNOMIAL", allow_hyphen_values = true)]
    subfield_modulus: Option<String>,

    /// Take the x of the subfield to this root of its modulus
    #[arg(long, value_name = "VALUE")]
    image_of_x: Option<String>,

    #[command(flatten)]
    uses: Uses,
}

impl Basis {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let field = self.ring.open_field(backend)?;
        let options = RingOptions::of_field(self.subfield.clone(), self.subfield_modulus.clone());
        let prime = options.is_empty().then(|| format!("GF({})", field.characteristic()));
        let subfield =
            options.or_field(prime.as_deref()).open_field(backend).context("the subfield")?;
        let basis = self.basis(embedding(subfield, field, self.image_of_x.as_deref())?)?;
        let (subfield, field, uses) =
            (basis.subfield().source(), basis.subfield().target(), &self.uses);
        let list = |elements: Vector<AnyField>| {
            elements.iter().map(|a| element_text(&a, uses.format)).collect::<Vec<_>>().join(", ")
        };
        if uses.has_values() {
            let apply = |text: &str| {
                if !uses.inverse {
                    return Ok(list(basis.coordinates(&field.parse(text)?)?));
                }
                let (coordinates, count) =
                    (read_list(subfield, text)?, field.degree() / subfield.degree());
                ensure!(
                    coordinates.len() == count as usize,
                    "a value has {count} coordinates, with commas between them"
                );
                Ok(list(basis.combine(&coordinates)?))
            };
            return uses.apply(field, apply, out);
        }
        let report = json!({
            "field": field.to_string(),
            "subfield": subfield.to_string(),
            "image_of_x": element_text(&basis.subfield().image(&subfield.x())?, uses.format),
            "basis": list(basis.elements()),
        });
        uses.show(report, &if uses.inverse { basis.inverse_matrix() } else { basis.matrix() }?, out)
    }

    fn basis(&self, map: Embedding) -> Result<carryless::Basis> {
        let _activity = Activity::start("making the basis");
        let (subfield, field) = (map.source().clone(), map.target().clone());
        Ok(if let Some(text) = self.tower.as_deref() {
            let (degree, ring) =
                (field.degree() / subfield.degree(), PolynomialRing::new(subfield));
            let modulus = match text {
                "least" => ring.least_irreducible_vartime(degree)?,
                _ => ring.parse(text).context("--tower")?,
            };
            carryless::Basis::tower(map, &modulus)
        } else if let Some(text) = self.normal.as_deref() {
            let beta =
                (text != "least").then(|| field.parse(text)).transpose().context("--normal")?;
            carryless::Basis::normal(map, beta.as_ref())
        } else {
            let elements = read_list(&field, self.elements.as_deref().unwrap_or_default());
            carryless::Basis::new(map, &elements.context("--elements")?)
        }?)
    }
}

fn read_list<'f>(field: &'f AnyField, text: &str) -> Result<Vector<'f, AnyField>> {
    let text = text.trim();
    let text = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let elements = text.trim_end().split_terminator([',', ';', '\t']).map(|item| field.parse(item));
    let elements =
        elements.collect::<Result<Vec<_>, _>>().context("a list has commas between its values")?;
    Ok(Vector::from_elements(field, elements)?)
}
