//! Textbook arithmetic on a curve. The back ends share their formulas, so these need a witness too.

use carryless::ec::{Curve, Point};
use carryless::{BinaryRing, ByteOrder, Element};
use num_bigint::BigUint;

/// `None` is the point at infinity.
type Affine<'r> = Option<[Element<'r, BinaryRing>; 2]>;

fn add<'r>(p: &Affine<'r>, q: &Affine<'r>, a: &Element<'r, BinaryRing>) -> Affine<'r> {
    let (Some([x1, y1]), Some([x2, y2])) = (p, q) else { return p.clone().or(q.clone()) };
    let slope = if p == q { (y1 / x1).ok()? + x1 } else { ((y1 + y2) / (x1 + x2)).ok()? };
    let x3 = slope.square() + &slope + x1 + x2 + a;
    let y3 = slope * (x1 + &x3) + &x3 + y1;
    Some([x3, y3])
}

/// The sum of the multiples, by doubling and adding.
pub fn sum(curve: &Curve, terms: &[(&BigUint, &Point)]) -> Point {
    let parameters = curve.parameters();
    let ring = BinaryRing::with_modulus(&parameters.modulus).unwrap();
    let element = |bytes: &[u8]| ring.element_from_bytes(bytes, ByteOrder::BigEndian).unwrap();
    let (a, mut sum) = (element(&parameters.a), None);
    for i in (0..terms.iter().map(|(k, _)| k.bits()).max().unwrap_or(0)).rev() {
        sum = add(&sum, &sum, &a);
        for (_, point) in terms.iter().filter(|(k, _)| k.bit(i)) {
            sum = add(&sum, &point.coordinates().map(|pair| pair.map(|c| element(&c))), &a);
        }
    }
    sum.map_or(curve.infinity(), |pair| {
        let [x, y] = pair.map(|c| c.to_bytes(ByteOrder::BigEndian));
        Point::from_coordinates(curve, &x, &y).unwrap()
    })
}
