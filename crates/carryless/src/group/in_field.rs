//! A subgroup of the units of any field: GF(p), GF(2^k) or GF(p^m).

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};

use carryless_field::internal::{self, Budget, FixedBase, Multiplication};
use carryless_kernels::are_equal;
use num_bigint::BigUint;
use once_cell::race::OnceBox;
use zeroize::Zeroizing;

use super::Error;
use super::representation::{Representation, Value};
use super::scalar::Scalar;
use crate::{AnyField, ByteOrder, Element, ExponentRef, Field, Ring};

/// A table costs about as much as this many powers.
const USES_WITHOUT_TABLE: usize = 2;

pub(super) struct Subgroup {
    field: AnyField,
    generator: Value,
    order: Vec<u64>,
    /// The index in the group of units, if that is 1 or 2.
    small_cofactor: Option<u8>,
    /// For short exponents, and for any.
    tables: [Table; 2],
}

#[derive(Default)]
struct Table {
    bits: u32,
    uses: AtomicUsize,
    powers: OnceBox<FixedBase>,
}

impl Subgroup {
    /// `order` divides `units`. The generator is checked for its range only.
    pub fn new(
        field: AnyField,
        units: &BigUint,
        order: &BigUint,
        generator: &[u8],
        short_bits: u32,
    ) -> Result<Self, Error> {
        let mut subgroup = Self {
            field,
            generator: Value::default(),
            order: order.to_u64_digits(),
            small_cofactor: u8::try_from(units / order).ok().filter(|&cofactor| cofactor <= 2),
            tables: [short_bits, order.bits() as u32]
                .map(|bits| Table { bits, ..Table::default() }),
        };
        let generator = subgroup.read(generator)?.as_words().to_vec();
        subgroup.generator = generator.into();
        Ok(subgroup)
    }

    fn zero(&self) -> Value {
        vec![0; self.field.words()].into()
    }

    fn read(&self, bytes: &[u8]) -> Result<Zeroizing<Element<'_, AnyField>>, Error> {
        let element =
            self.field.element_from_bytes(bytes, ByteOrder::BigEndian).map(Zeroizing::new);
        element.ok().filter(|element| !element.is_zero()).ok_or(Error::OutOfRange)
    }

    fn build<'a>(&self, table: &'a Table) -> &'a FixedBase {
        let new =
            || Box::new(FixedBase::new(&self.field, &self.generator, table.bits, Budget::DEFAULT));
        table.powers.get_or_init(new)
    }
}

impl Representation for Subgroup {
    fn identity(&self) -> Value {
        let mut one = self.zero();
        self.field.set_one(&mut one);
        one
    }

    fn generator(&self) -> Value {
        self.generator.clone()
    }

    fn mul(&self, a: &[u64], b: &[u64]) -> Value {
        let mut product = Value::new(a.into());
        self.field.with_context(|context| context.mul(&mut product, b));
        product
    }

    fn pow(&self, base: &[u64], exponent: &Scalar) -> Value {
        let mut power = self.zero();
        exponent.with_words(|exponent| internal::pow(&self.field, &mut power, base, exponent));
        power
    }

    fn pow_of_generator(&self, exponent: &Scalar) -> Value {
        let table = &self.tables[usize::from(exponent.bits() > self.tables[0].bits)];
        if table.powers.get().is_none()
            && table.uses.fetch_add(1, Ordering::Relaxed) < USES_WITHOUT_TABLE
        {
            return self.pow(&self.generator, exponent);
        }
        let mut power = self.zero();
        exponent.with_words(|exponent| self.build(table).pow(&self.field, &mut power, exponent));
        power
    }

    fn precompute(&self) {
        let [short, full] = &self.tables;
        self.build(short);
        if full.bits > short.bits {
            self.build(full);
        }
    }

    fn decode(&self, bytes: &[u8]) -> Result<Value, Error> {
        let element = self.read(bytes)?;
        let is_member = match self.small_cofactor {
            Some(1) => true,
            Some(2) => AnyField::is_square(&element),
            _ => {
                let (mut power, bits) = (self.zero(), self.tables[1].bits as usize);
                let order = ExponentRef { words: &self.order, bits, negative: false };
                internal::pow_vartime(&self.field, &mut power, element.as_words(), order);
                are_equal(&power, &self.identity())
            }
        };
        if is_member { Ok(element.as_words().to_vec().into()) } else { Err(Error::NotInSubgroup) }
    }

    fn encode(&self, value: &[u64]) -> Zeroizing<Vec<u8>> {
        let element = self.field.element_from_words(value).map(Zeroizing::new);
        element.expect("a value is an element").to_bytes(ByteOrder::BigEndian).into()
    }
}
