//! Powers of single elements.

use carryless::AnyRing;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::element::Element;
use crate::error::OrRaise;
use crate::integer::Integer;
use crate::work::{LONG, detached};

const MOST_TABLE_BITS: usize = 1 << 20;

impl Element {
    pub fn power(&self, py: Python<'_>, exponent: &Integer, leaks: bool) -> PyResult<Self> {
        let (cycles, base) = (self.ring().get().power_cycles(exponent.bits()), self.value());
        let power = || if leaks { base.pow_vartime(exponent) } else { base.pow(exponent) };
        Ok(self.sibling(py, detached(py, cycles, power)?.or_raise()?))
    }
}

fn product(
    py: Python<'_>,
    [a, b]: [&Element; 2],
    [e, f]: [Integer; 2],
    leaks: bool,
) -> PyResult<Element> {
    let (cycles, b) =
        (a.ring().get().power_cycles(e.bits().max(f.bits())), a.partner(py, b)?.get());
    let product = detached(py, cycles, || match leaks {
        true => a.value().pow_product_vartime(e, &b, f),
        false => a.value().pow_product(e, &b, f),
    });
    Ok(a.sibling(py, product?.or_raise()?))
}

/// a**e * b**f, with the squarings shared.
///
/// >>> a, b = GF(2**233)(2), GF(2**233)(7)
/// >>> pow_product(a, 1000, b, -77) == a**1000 * b**-77
/// True
#[pyfunction]
#[pyo3(signature = (a, e, b, f, /))]
pub fn pow_product(
    py: Python<'_>,
    a: &Element,
    e: Integer,
    b: &Element,
    f: Integer,
) -> PyResult<Element> {
    product(py, [a, b], [e, f], false)
}

/// As `pow_product`, but faster. Leaks both exponents.
#[pyfunction]
#[pyo3(signature = (a, e, b, f, /))]
pub fn pow_product_vartime(
    py: Python<'_>,
    a: &Element,
    e: Integer,
    b: &Element,
    f: Integer,
) -> PyResult<Element> {
    product(py, [a, b], [e, f], true)
}

/// Precomputed powers of one base, which spare a power by up to `exponent_bits` bits most of its
/// squarings. A longer exponent works too, with no gain. With `memory`, the table is the fastest
/// over 10,000 powers that fits in so many bytes.
///
/// >>> g = GF(2**1279)("x")
/// >>> PowerTable(g, 256).pow(2**255 + 1) == g ** (2**255 + 1)
/// True
#[pyclass(frozen, module = "carryless")]
pub struct PowerTable {
    /// The length of exponent that the table was made for.
    #[pyo3(get)]
    exponent_bits: usize,
    memory: Option<usize>,
    powers: BaseAndTable,
}

type Table<'r> = carryless::PowerTable<'r, AnyRing>;
/// Those of the constructor, which a pickle holds.
type Arguments<'a> = (&'a Py<Element>, usize, Option<usize>);

self_cell::self_cell! {
    struct BaseAndTable {
        owner: Py<Element>,
        #[covariant]
        dependent: Table,
    }
}

impl PowerTable {
    fn power(&self, py: Python<'_>, mut exponent: Integer, leaks: bool) -> PyResult<Element> {
        let (base, table) = (self.base().get(), self.powers.borrow_dependent());
        let exponent = exponent.padded(self.exponent_bits);
        let power = || if leaks { table.pow_vartime(exponent) } else { table.pow(exponent) };
        let cycles = base.ring().get().power_cycles(exponent.bits / 8);
        Ok(base.sibling(py, detached(py, cycles, power)?.or_raise()?))
    }
}

#[pymethods]
impl PowerTable {
    #[new]
    #[pyo3(signature = (base, exponent_bits, memory=None))]
    fn new(
        py: Python<'_>,
        base: Py<Element>,
        exponent_bits: Integer,
        memory: Option<Integer>,
    ) -> PyResult<Self> {
        if memory.as_ref().is_some_and(|bytes| bytes.negative) {
            return Err(PyValueError::new_err(
                "memory is a number of bytes, and cannot be negative",
            ));
        }
        let memory = memory.map(|bytes| match bytes.words[..] {
            [bytes] => usize::try_from(bytes).unwrap_or(usize::MAX),
            _ => usize::MAX,
        });
        let bits = exponent_bits.words[0];
        if exponent_bits.negative || exponent_bits.bits() > 64 || bits > MOST_TABLE_BITS as u64 {
            return Err(PyValueError::new_err("exponent_bits must be from 0 to 2**20"));
        }
        let powers = BaseAndTable::try_new(base, |base| {
            detached(py, LONG, || match memory {
                Some(bytes) => Table::with_memory(&base.get().value(), bits as u32, bytes),
                None => Table::new(&base.get().value(), bits as u32),
            })
        })?;
        Ok(Self { exponent_bits: bits as usize, memory, powers })
    }

    /// The base.
    #[getter]
    fn base(&self) -> &Py<Element> {
        self.powers.borrow_owner()
    }

    /// The base to this power.
    fn pow(&self, py: Python<'_>, exponent: Integer) -> PyResult<Element> {
        self.power(py, exponent, false)
    }

    /// As `pow`, but faster on some CPUs. Leaks the exponent.
    fn pow_vartime(&self, py: Python<'_>, exponent: Integer) -> PyResult<Element> {
        self.power(py, exponent, true)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments<'_>) {
        (py.get_type::<Self>(), (self.base(), self.exponent_bits, self.memory))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let memory = self.memory.map(|bytes| format!(", memory={bytes}")).unwrap_or_default();
        Ok(format!("PowerTable({}, {}{memory})", self.base().bind(py).repr()?, self.exponent_bits))
    }
}
