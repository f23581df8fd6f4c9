//! The functions of an expression that take elements and give an integer: `order` and `log`.

use num_bigint::BigUint;

use super::grammar::{Measure, Operation, Program, Type};
use super::{Calculator, ParseError, refusal};
use crate::{Element, Ring};

pub(super) fn no_element(name: &str) -> ParseError {
    refusal!("`{name}` gives an integer, not an element: use it by itself or in an exponent")
}

/// Whether a program calls one. A misuse is found here, before any call has taken its time.
pub(super) fn check_measures(program: &Program) -> Result<bool, ParseError> {
    let first = program.iter().find(|step| step.0.measure().is_some());
    let Some((Operation::Call { name: first, .. }, _)) = first else { return Ok(false) };
    for step in program {
        match *step {
            (call @ Operation::Call { name, .. }, Type::Element) if call.measure().is_some() => {
                return Err(no_element(name));
            }
            (Operation::Call { name: "order", has_count: true }, _) => {
                return Err(refusal!("`order` takes one argument"));
            }
            (call @ Operation::Call { .. }, Type::Integer) if call.measure().is_none() => {
                return Err(no_element(first));
            }
            (Operation::Name("x"), Type::Integer) => return Err(no_element(first)),
            _ => {}
        }
    }
    Ok(true)
}

impl<R: Ring> Calculator<'_, R> {
    #[cfg(feature = "structure")]
    pub(super) fn measure(
        &self,
        measure: Measure,
        a: &Element<R>,
        base: Option<&Element<R>>,
    ) -> Result<BigUint, ParseError> {
        use crate::structure::{least_primitive_element, order_of};
        use crate::{Error, Logarithms};

        let field = self.ring.any_field().ok_or(Error::NotAField)?;
        let a = Element::from_canonical(&field, a.as_words());
        let base = match (measure, base) {
            (Measure::Order, _) => return Ok(order_of(&a, self.effort)?),
            (_, Some(base)) => Element::from_canonical(&field, base.as_words()),
            (_, None) => least_primitive_element(&field, self.effort)?,
        };
        Ok(Logarithms::new_vartime(&base, 1, self.effort)?.of_vartime(&a, self.effort)?)
    }

    #[cfg(not(feature = "structure"))]
    pub(super) fn measure(
        &self,
        _: Measure,
        _: &Element<R>,
        _: Option<&Element<R>>,
    ) -> Result<BigUint, ParseError> {
        Err(refusal!("`order` and `log` need the feature `structure`"))
    }
}
