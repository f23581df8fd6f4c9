//! The base class of fields and rings.

use std::ops::{ControlFlow, Deref};
use std::sync::OnceLock;

use carryless::{
    Answer, AnyField, AnyRing, BigInt, BinaryRing, ByteOrder, Calculator, Error, Map, Modulus,
    PolynomialRing, Ring as _,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};
use pyo3::{IntoPyObjectExt, intern};

use crate::element::{Element, Value};
use crate::error::{OrRaise, wrong_type};
use crate::integer::{Integer, Natural, naturals};
use crate::work::{LONG, detached};
use crate::{modulus, system};

pub fn byte_order(name: &str) -> PyResult<ByteOrder> {
    match name {
        "big" => Ok(ByteOrder::BigEndian),
        "little" => Ok(ByteOrder::LittleEndian),
        "gcm" => Ok(ByteOrder::Gcm),
        _ => Err(PyValueError::new_err("byteorder must be 'big', 'little' or 'gcm'")),
    }
}

pub type Slices<'r> = carryless::Slices<'r, AnyRing>;

/// An element of a ring that is known to be a field.
pub type Scalar<'f> = carryless::Element<'f, AnyField>;

self_cell::self_cell! {
    struct RingAndSlices {
        owner: AnyRing,
        #[covariant]
        dependent: Slices,
    }
}

#[pyclass(frozen, subclass, module = "carryless._native")]
pub struct Ring(RingAndSlices, OnceLock<PolynomialRing>);

/// A Python object that keeps the library's ring alive.
pub struct Handle(pub Py<Ring>);

impl Deref for Handle {
    type Target = AnyRing;

    #[inline(always)]
    fn deref(&self) -> &AnyRing {
        self.0.get().any()
    }
}

impl Ring {
    #[inline(always)]
    pub fn any(&self) -> &AnyRing {
        self.0.borrow_owner()
    }

    /// The operations on the items of this ring's arrays.
    pub fn slices(&self) -> &Slices<'_> {
        self.0.borrow_dependent()
    }

    /// This, which must be a field.
    pub fn field(&self) -> PyResult<&AnyField> {
        self.any().as_field().ok_or(Error::NotAField).or_raise()
    }

    /// The polynomials over this, which must be a field.
    pub fn polynomials(&self) -> PyResult<&PolynomialRing> {
        let field = self.field()?;
        Ok(self.1.get_or_init(|| PolynomialRing::new(field.clone())))
    }

    /// Roughly the cycles in a power.
    pub fn power_cycles(&self, exponent_bits: usize) -> u64 {
        self.any().product_cycles().saturating_mul(exponent_bits as u64 + 1)
    }

    /// Roughly the cycles in an inverse, a root or the like.
    pub fn function_cycles(&self) -> u64 {
        self.power_cycles(8 * self.byte_length())
    }

    pub fn map_cycles(&self, map: Map) -> u64 {
        match map {
            Map::Inverse => self.power_cycles(64),
            Map::Frobenius(count @ 0..) if self.any().small_characteristic() == Some(2) => {
                self.power_cycles(count as usize)
            }
            _ => self.function_cycles(),
        }
    }

    pub fn check_same(ours: &Bound<'_, Self>, theirs: &Bound<'_, Self>) -> PyResult<()> {
        if ours.is(theirs) || ours.get().any() == theirs.get().any() {
            return Ok(());
        }
        let (ours, theirs) = (ours.repr()?, theirs.repr()?);
        Err(PyTypeError::new_err(format!("elements of {ours} and of {theirs} cannot be mixed")))
    }

    pub fn negative_value() -> PyErr {
        PyValueError::new_err(
            "an element cannot be a negative integer; for the negative of one, write -F(n)",
        )
    }

    /// The element that an integer, a text or an element stands for.
    pub fn read<'a>(slf: &'a Bound<'_, Self>, value: &'a Bound<'_, PyAny>) -> PyResult<Value<'a>> {
        if let Ok(element) = value.cast::<Element>() {
            Self::check_same(slf, element.get().ring().bind(slf.py()))?;
            return Ok(element.get().value());
        }
        let this = slf.get();
        if let Ok(text) = value.cast::<PyString>() {
            let text = text.to_str()?;
            // Even a few terms can be integer powers of a million bits.
            let cycles = this.function_cycles() + 1000 * text.len() as u64;
            return detached(slf.py(), cycles, || this.any().parse(text))?.or_raise();
        }
        // The quick way for a long integer. If it fails, the other names the cause.
        let (py, length) = (slf.py(), this.byte_length());
        if length > 8
            && value.is_exact_instance_of::<PyInt>()
            && let Ok(bytes) =
                value.call_method1(intern!(py, "to_bytes"), (length, intern!(py, "little")))
        {
            return this
                .any()
                .element_from_bytes(bytes.extract()?, ByteOrder::LittleEndian)
                .or_raise();
        }
        match Integer::of(value)? {
            Some(integer) if integer.negative => Err(Self::negative_value()),
            Some(integer) => {
                this.any().element_from_bytes(integer.bytes(), ByteOrder::LittleEndian).or_raise()
            }
            None => Err(wrong_type(value, "an element is made from an integer or a string")),
        }
    }
}

#[pymethods]
impl Ring {
    /// `modulus` is its coefficients, from the constant term up.
    #[new]
    fn new(
        py: Python<'_>,
        characteristic: Natural,
        degree: u32,
        modulus: Option<Vec<Natural>>,
        is_field: bool,
        backend: Option<&str>,
    ) -> PyResult<Self> {
        let backend = system::backend(backend)?;
        let modulus = modulus.map(|given| modulus::of(py, &characteristic, given)).transpose()?;
        let field = match modulus {
            Some(Modulus::Binary(modulus)) if !is_field => {
                let ring = BinaryRing::with_modulus(&modulus).or_raise()?.with_backend(backend);
                return Ok(AnyRing::Binary(ring).into());
            }
            Some(modulus) => detached(py, LONG, || AnyField::with_modulus(&modulus))?,
            None => detached(py, LONG, || {
                AnyField::new_monitored(&characteristic.0, degree, &|_| ControlFlow::Continue(()))
            })?,
        };
        Ok(AnyRing::Field(field.or_raise()?.with_backend(backend)).into())
    }

    /// p.
    #[getter]
    fn characteristic(&self) -> Natural {
        Natural(self.any().characteristic())
    }

    /// m, the degree of the modulus.
    #[getter]
    fn degree(&self) -> u32 {
        self.any().degree()
    }

    /// The number of bytes in an encoded element.
    #[getter]
    pub fn byte_length(&self) -> usize {
        self.any().byte_len()
    }

    /// The name of the back end in use.
    #[getter]
    fn backend(&self) -> &'static str {
        self.any().backend().name()
    }

    /// The name of the method by which products are reduced.
    #[getter]
    fn reduction(&self) -> String {
        self.any().reduction().to_string()
    }

    #[getter(_item_bytes)]
    pub fn item_bytes(&self) -> usize {
        self.slices().item_bytes()
    }

    /// Whether an item of an array is the integer form of its element.
    #[getter(_is_small)]
    pub fn is_packed(&self) -> bool {
        self.slices().is_packed()
    }

    fn _modulus(&self) -> Vec<Natural> {
        naturals(self.any().modulus().coefficients())
    }

    /// The name of a field over a large prime, and otherwise None.
    fn _prime_name(&self) -> Option<String> {
        match self.any().as_field()? {
            AnyField::Prime(field) => Some(field.name().to_string()),
            AnyField::Extension(field) => Some(field.name().to_string()),
            _ => None,
        }
    }

    fn _equals(&self, other: &Self) -> bool {
        self.any() == other.any()
    }

    fn _check_same(slf: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<()> {
        Self::check_same(slf, other)
    }

    fn _element(slf: &Bound<'_, Self>, value: &Bound<'_, PyAny>) -> PyResult<Element> {
        Ok(Element::new(slf, Self::read(slf, value)?))
    }

    fn _from_bytes(slf: &Bound<'_, Self>, bytes: &[u8], byteorder: &str) -> PyResult<Element> {
        let value = slf.get().any().element_from_bytes(bytes, byte_order(byteorder)?);
        Ok(Element::new(slf, value.or_raise()?))
    }

    fn _from_coefficients(slf: &Bound<'_, Self>, coefficients: Vec<u64>) -> PyResult<Element> {
        Ok(Element::new(slf, slf.get().any().element_from_coefficients(&coefficients).or_raise()?))
    }

    fn _from_item(slf: &Bound<'_, Self>, item: &[u8]) -> PyResult<Element> {
        if slf.get().is_packed() {
            return Self::_from_bytes(slf, item, "little");
        }
        let words: Vec<_> =
            item.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
        Ok(Element::new(slf, slf.get().any().element_from_words(&words).or_raise()?))
    }

    fn _evaluate<'py>(
        slf: &Bound<'py, Self>,
        expression: &str,
        bindings: Vec<(String, String)>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let ring = slf.get().any();
        let value = detached(slf.py(), LONG, || {
            let mut calculator = Calculator::new(ring);
            bindings.iter().try_for_each(|(name, value)| calculator.bind(name, value))?;
            calculator.answer(expression)
        });
        match value?.or_raise()? {
            Answer::Element(value) => Element::new(slf, value).into_bound_py_any(slf.py()),
            Answer::Integer(integer) => {
                let magnitude = Natural(integer.magnitude().clone()).into_pyobject(slf.py())?;
                if integer < BigInt::ZERO { magnitude.neg() } else { Ok(magnitude) }
            }
        }
    }
}

impl From<AnyRing> for Ring {
    fn from(ring: AnyRing) -> Self {
        Self(RingAndSlices::new(ring, |ring| Slices::new(ring)), OnceLock::new())
    }
}
