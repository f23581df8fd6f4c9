//! The structure of a field: its group of units, and its maps to other fields.
//!
//! GF(q) has q − 1 *units*, which are the powers of any *primitive* element. The work is written once, on
//! [`AnyField`], and the public methods only convert. None of it is done when a field is built.
//!
//! | Module | Holds |
//! |---|---|
//! | `factoring` | the prime factors of q − 1 |
//! | `orders` | the orders of elements, primitive elements and roots of unity |
//! | `primitive_polynomials` | the test and the searches |
//! | `logarithm` | discrete logarithms |
//! | `conway` | the table of Conway polynomials |
//! | `maps` | embeddings, towers and normal bases |

mod conway;
mod effort;
mod factoring;
mod logarithm;
mod maps;
mod orders;
mod primitive_polynomials;
mod table;

pub use effort::Effort;
pub use factoring::{IntegerFactors, add_known_factors};
pub use logarithm::Logarithms;
pub(crate) use maps::least_normal_element;
pub use maps::{Basis, Embedding};
pub(crate) use orders::{least_primitive_element, order_of, root_of_unity};

use crate::{AnyField, BigUint, ByteOrder, Element, Ring};

type Scalar<'f> = Element<'f, AnyField>;

fn power<'f>(base: &Scalar<'f>, exponent: &BigUint) -> Scalar<'f> {
    base.positive_power_vartime(&exponent.to_u64_digits())
}

/// The element with this integer form, which is below q.
fn element_of<'f>(field: &'f AnyField, integer: &BigUint) -> Scalar<'f> {
    let element = field.element_from_bytes(&integer.to_bytes_le(), ByteOrder::LittleEndian);
    element.expect("the integer is below q")
}

fn divides(divisor: &BigUint, n: &BigUint) -> bool {
    n % divisor == BigUint::ZERO
}
