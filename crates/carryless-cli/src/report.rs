//! What the reports of several subcommands share.

use std::io::Write;

use anyhow::Result;
use carryless::{AnyField, BigUint, Modulus, Polynomial, Ring};
use serde_json::{Value, json};

/// Writes an object as JSON, or as a table without its empty rows.
pub fn write_report(report: &Value, json: bool, out: &mut impl Write) -> Result<()> {
    if json {
        return Ok(writeln!(out, "{report:#}")?);
    }
    for (key, value) in report.as_object().into_iter().flatten().filter(|row| !row.1.is_null()) {
        let value = value.as_str().map_or_else(|| value.to_string(), String::from);
        writeln!(out, "{:<11} {value}", key.replace('_', " "))?;
    }
    Ok(())
}

/// An optimal extension field has p = 2^n − c with c² ≤ 2^n. It is of Type I if c = 1, and of Type II
/// if ω = 2.
pub fn oef_types(p: u64, omega_is_two: bool) -> Vec<&'static str> {
    let power = u128::from(p).next_power_of_two();
    let c = power - u128::from(p);
    let types = [(c == 1, "I"), (omega_is_two && c * c <= power, "II")];
    types.into_iter().filter_map(|(applies, name)| applies.then_some(name)).collect()
}

/// A field without its modulus.
pub fn field_name(field: &AnyField) -> String {
    match field {
        AnyField::Prime(field) => field.name().to_string(),
        AnyField::Extension(field) => field.name().to_string(),
        _ => format!("GF({}^{})", field.characteristic(), field.degree()),
    }
}

/// A number if it fits in 64 bits, and otherwise a string of decimal digits, which no reader rounds.
pub fn integer_json(integer: &BigUint) -> Value {
    u64::try_from(integer).map_or_else(|_| integer.to_string().into(), Value::from)
}

/// A modulus in each of its notations.
pub fn modulus_json(modulus: &Modulus) -> Value {
    let mut report = json!({
        "characteristic": integer_json(&modulus.characteristic()),
        "degree": modulus.degree(),
        "modulus": modulus.to_string(),
    });
    if let Modulus::Binary(modulus) = modulus {
        report["modulus_hex"] = format!("{modulus:#x}").into();
        report["modulus_exponents"] = modulus.exponents().collect();
    } else {
        report["modulus_coefficients"] = modulus.coefficients().iter().map(integer_json).collect();
    }
    report
}

/// What the reports on a polynomial start with.
pub fn polynomial_json(polynomial: &Polynomial) -> Value {
    json!({
        "field": field_name(polynomial.field()),
        "modulus": polynomial.field().modulus().to_string(),
        "degree": polynomial.degree(),
    })
}
