//! Single elements.

use carryless::{AnyRing, ByteOrder, Format, Map, OwnedElement, Ring as _};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PySequence, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use crate::array::no_buffer;
use crate::error::{OrRaise, wrong_type};
use crate::integer::{self, Integer, Natural};
use crate::ring::{Handle, Ring, Scalar, byte_order};
use crate::work::detached;
use crate::{polynomial, structure};

/// An element of the library, which borrows its ring.
pub type Value<'r> = carryless::Element<'r, AnyRing>;
type Object<'py> = PyResult<Bound<'py, PyAny>>;

pub const NO_CARET: &str = "^ is not defined here: for a power write **, and for a sum write +";

/// An element of a field or a ring, which makes it when it is called. It is immutable.
///
/// >>> F = GF("aes")
/// >>> F(0x57) * F(0x83)
/// GF(2**8)(0xc1)
/// >>> hex(F(0x53) ** -1), F(3) * 2 == 0
/// ('0xca', True)
#[pyclass(frozen, module = "carryless")]
pub struct Element(pub OwnedElement<Handle>);

impl Element {
    #[inline(always)]
    pub fn new(ring: &Bound<'_, Ring>, value: Value) -> Self {
        Self(value.into_owned(Handle(ring.clone().unbind())))
    }

    #[inline(always)]
    pub fn sibling(&self, py: Python<'_>, value: Value) -> Self {
        Self::new(self.ring().bind(py), value)
    }

    #[inline(always)]
    pub fn value(&self) -> Value<'_> {
        self.0.get()
    }

    /// The value, if the ring is a field.
    pub fn scalar(&self) -> PyResult<Scalar<'_>> {
        self.ring().get().field()?.element_from_words(self.value().as_words()).or_raise()
    }

    /// The reverse of [`Element::scalar`].
    pub fn of_scalar(ring: &Bound<'_, Ring>, scalar: &Scalar) -> PyResult<Self> {
        Ok(Self::new(ring, ring.get().any().element_from_words(scalar.as_words()).or_raise()?))
    }

    /// The value of `other`, which must be of the same ring.
    #[inline(always)]
    pub fn partner<'a>(
        &self,
        py: Python<'_>,
        other: &'a Self,
    ) -> PyResult<&'a OwnedElement<Handle>> {
        if !self.ring().is(other.ring()) {
            Ring::check_same(self.ring().bind(py), other.ring().bind(py))?;
        }
        Ok(&other.0)
    }

    /// The result of an operator that takes two elements.
    #[inline(always)]
    fn binary<'py>(
        &self,
        other: &Bound<'py, PyAny>,
        assign: impl FnOnce(&mut Value, &OwnedElement<Handle>),
    ) -> Object<'py> {
        let (py, Ok(other)) = (other.py(), other.cast_exact::<Self>()) else {
            return refuse(other);
        };
        let mut value = self.value();
        assign(&mut value, self.partner(py, other.get())?);
        self.sibling(py, value).into_bound_py_any(py)
    }

    fn image(&self, py: Python<'_>, map: Map) -> PyResult<Value<'_>> {
        detached(py, self.ring().get().map_cycles(map), || self.value().apply(map))?.or_raise()
    }

    fn apply(&self, py: Python<'_>, map: Map) -> PyResult<Self> {
        Ok(self.sibling(py, self.image(py, map)?))
    }

    fn in_prime_subfield<'py>(&self, py: Python<'py>, map: Map) -> Object<'py> {
        let constant = Natural(self.image(py, map)?.to_integer());
        self.ring().bind(py).getattr(intern!(py, "prime_subfield"))?.call1((constant,))
    }
}

/// Leaves the operator to `other`, unless there is something to explain.
#[cold]
fn refuse<'py>(other: &Bound<'py, PyAny>) -> Object<'py> {
    if other.is_instance_of::<PyInt>() {
        let message = "an element and an integer can only be multiplied; make an element with F(n)";
        return Err(PyTypeError::new_err(message));
    }
    Ok(other.py().NotImplemented().into_bound(other.py()))
}

#[pymethods]
impl Element {
    /// The field or ring.
    #[getter(field)]
    #[inline(always)]
    pub fn ring(&self) -> &Py<Ring> {
        &self.0.ring().0
    }

    fn __add__<'py>(&self, other: &Bound<'py, PyAny>) -> Object<'py> {
        self.binary(other, |a, b| *a += b)
    }

    fn __sub__<'py>(&self, other: &Bound<'py, PyAny>) -> Object<'py> {
        self.binary(other, |a, b| *a -= b)
    }

    fn __mul__<'py>(&self, other: &Bound<'py, PyAny>) -> Object<'py> {
        if !other.is_exact_instance_of::<Self>() {
            return self.__rmul__(other);
        }
        self.binary(other, |a, b| *a *= b)
    }

    fn __rmul__<'py>(&self, other: &Bound<'py, PyAny>) -> Object<'py> {
        let Some(count) = Integer::of(other)? else {
            // Python would go on to repeat the sequence, by `__index__`.
            if other.is_instance_of::<PySequence>() {
                return Err(wrong_type(other, "a factor is an element, an integer or an array"));
            }
            return refuse(other);
        };
        let (py, ring) = (other.py(), self.ring().get());
        let cycles = ring.power_cycles(count.bits() / ring.byte_length());
        self.sibling(py, detached(py, cycles, || self.value().times_vartime(&count))?)
            .into_bound_py_any(py)
    }

    fn __truediv__<'py>(&self, other: &Bound<'py, PyAny>) -> Object<'py> {
        let (py, Ok(divisor)) = (other.py(), other.cast_exact::<Self>()) else {
            return refuse(other);
        };
        self.partner(py, divisor.get())?;
        self.sibling(py, self.value() * divisor.get().image(py, Map::Inverse)?)
            .into_bound_py_any(py)
    }

    fn __floordiv__<'py>(&self, other: &Bound<'py, PyAny>) -> Object<'py> {
        self.__truediv__(other)
    }

    fn __pow__<'py>(
        &self,
        exponent: &Bound<'py, PyAny>,
        modulus: Option<&Bound<'py, PyAny>>,
    ) -> Object<'py> {
        match (Integer::of(exponent)?, modulus) {
            (Some(integer), None) => {
                self.power(exponent.py(), &integer, false)?.into_bound_py_any(exponent.py())
            }
            _ => Ok(exponent.py().NotImplemented().into_bound(exponent.py())),
        }
    }

    fn __xor__<'py>(&self, _other: &Bound<'py, PyAny>) -> Object<'py> {
        Err(PyTypeError::new_err(NO_CARET))
    }

    fn __rxor__<'py>(&self, other: &Bound<'py, PyAny>) -> Object<'py> {
        self.__xor__(other)
    }

    fn __neg__(&self, py: Python<'_>) -> Self {
        self.sibling(py, -self.value())
    }

    fn __pos__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __bool__(&self) -> bool {
        !self.value().is_zero()
    }

    fn __eq__<'py>(&self, other: &Bound<'py, PyAny>) -> Object<'py> {
        let py = other.py();
        let equal = if let Ok(other) = other.cast::<Self>().map(Bound::get) {
            self.value() == other.value()
        } else if other.is_instance_of::<PyInt>() || other.is_instance_of::<PyFloat>() {
            self.__int__(py)?.eq(other)?
        } else if other.is_instance_of::<PyList>() {
            let this = self.sibling(py, self.value());
            return py.import("numpy")?.call_method1("equal", (this, other));
        } else {
            return Ok(py.NotImplemented().into_bound(py));
        };
        Ok(PyBool::new(py, equal).to_owned().into_any())
    }

    fn __ne__<'py>(&self, other: &Bound<'py, PyAny>) -> Object<'py> {
        let equal = self.__eq__(other)?;
        match equal.cast::<PyBool>() {
            Ok(equal) => (!equal.is_true()).into_bound_py_any(other.py()),
            Err(_) if equal.is(other.py().NotImplemented()) => Ok(equal),
            Err(_) => equal.bitnot(),
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.__int__(py)?.hash()
    }

    fn __int__<'py>(&self, py: Python<'py>) -> Object<'py> {
        integer::from_le_bytes(py, &self.value().to_bytes(ByteOrder::LittleEndian))
    }

    fn __index__<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.__int__(py)
    }

    /// A base class for arrays whose elements `bytearray` must not take as one byte each.
    #[staticmethod]
    fn _no_buffer_class(py: Python<'_>) -> Object<'_> {
        no_buffer::class(py)
    }

    fn __bytes__(&self) -> Vec<u8> {
        self.value().to_bytes(ByteOrder::BigEndian)
    }

    fn __str__(&self) -> String {
        self.value().display(Format::Integer).to_string()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let ring = slf.get().ring().bind(slf.py());
        Ok(format!("{}({})", ring.repr()?, ring.call_method1("_literal", (slf,))?))
    }

    fn __format__<'py>(&self, py: Python<'py>, specification: &str) -> Object<'py> {
        match specification {
            "" => self.__str__().into_bound_py_any(py),
            _ => self.__int__(py)?.call_method1("__format__", (specification,)),
        }
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        slf.py().import("carryless._pickles")?.call_method1("of_element", (slf,))
    }

    #[pyo3(signature = (*arguments, **options))]
    fn __array_ufunc__<'py>(
        &self,
        arguments: &Bound<'py, PyTuple>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Object<'py> {
        arguments.py().import("carryless._ufuncs")?.call_method("call", arguments, options)
    }

    fn __array_function__<'py>(
        &self,
        function: &Bound<'py, PyAny>,
        _types: &Bound<'py, PyAny>,
        arguments: &Bound<'py, PyAny>,
        options: &Bound<'py, PyAny>,
    ) -> Object<'py> {
        let functions = function.py().import("carryless._functions")?;
        functions.call_method1("call", (self.ring(), function, arguments, options))
    }

    /// The bytes of this in an array.
    #[pyo3(name = "_item")]
    pub fn item(&self) -> Vec<u8> {
        let slices = self.ring().get().slices();
        let mut run = vec![0; slices.words(1)];
        slices.set(&mut run, 0, &self.value());
        bytemuck::cast_slice(&run)[..slices.item_bytes()].into()
    }

    /// The integer form, in the field's `byte_length`. The order is 'big', 'little' or 'gcm'.
    ///
    /// >>> GF(2**16)(0x1234).to_bytes("little").hex()
    /// '3412'
    #[pyo3(signature = (byteorder = "big"))]
    fn to_bytes(&self, byteorder: &str) -> PyResult<Vec<u8>> {
        Ok(self.value().to_bytes(byte_order(byteorder)?))
    }

    /// All m coefficients, from the constant term up.
    ///
    /// >>> GF(3**4)(5).coefficients()
    /// [2, 1, 0, 0]
    fn coefficients(&self) -> Vec<Natural> {
        integer::naturals(self.value().integer_coefficients())
    }

    /// The coefficients in galois's order, with the constant term last, as an array over GF(p).
    ///
    /// >>> GF(3**4)(5).vector().tolist()
    /// [0, 0, 1, 2]
    fn vector<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        slf.get().ring().bind(slf.py()).call1(([slf],))?.call_method0("vector")?.get_item(0)
    }

    /// This as a polynomial in x.
    ///
    /// >>> GF(2**8)(11).to_polynomial()
    /// 'x^3 + x + 1'
    fn to_polynomial(&self) -> String {
        self.value().display(Format::Polynomial).to_string()
    }

    /// 1 / this. Raises ZeroDivisionError if there is none.
    fn inverse(&self, py: Python<'_>) -> PyResult<Self> {
        self.apply(py, Map::Inverse)
    }

    /// This, squared.
    fn square(&self, py: Python<'_>) -> Self {
        self.sibling(py, self.value().square())
    }

    /// As `**`, but faster in many fields. Leaks the exponent.
    fn pow_vartime(&self, py: Python<'_>, exponent: Integer) -> PyResult<Self> {
        self.power(py, &exponent, true)
    }

    /// The square root with the smaller integer form. Raises ValueError if there is none.
    ///
    /// >>> GF(7)(2).sqrt()
    /// GF(7)(3)
    fn sqrt(&self, py: Python<'_>) -> PyResult<Self> {
        self.apply(py, Map::Sqrt)
    }

    /// Whether this has a square root.
    fn is_square(&self, py: Python<'_>) -> PyResult<bool> {
        Ok(!self.image(py, Map::IsSquare)?.is_zero())
    }

    /// This to the power p**count. In a field, a negative count takes p-th roots.
    #[pyo3(signature = (count = None), text_signature = "($self, count=1)")]
    fn frobenius(&self, py: Python<'_>, count: Option<Integer>) -> PyResult<Self> {
        let ring = self.ring().get().any();
        self.apply(py, count.map_or(Map::Frobenius(1), |count| Map::frobenius_in(ring, count)))
    }

    /// The sum of the m conjugates, in GF(p).
    ///
    /// >>> GF(2**163)(1).field_trace()
    /// GF(2)(1)
    fn field_trace<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.in_prime_subfield(py, Map::Trace)
    }

    /// The product of the m conjugates, in GF(p).
    fn field_norm<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.in_prime_subfield(py, Map::Norm)
    }

    /// The monic polynomial of least degree over GF(p) that has this as a root. Leaks this.
    ///
    /// >>> GF("aes")(3).minimal_poly()
    /// Polynomial('x^8 + x^4 + x^3 + x^2 + 1')
    fn minimal_poly<'py>(&self, py: Python<'py>) -> Object<'py> {
        polynomial::of_element(py, self, |a| a.minimal_polynomial_vartime())
    }

    /// The power of `minimal_poly` that has degree m.
    fn characteristic_poly<'py>(&self, py: Python<'py>) -> Object<'py> {
        polynomial::of_element(py, self, |a| a.characteristic_polynomial_vartime())
    }

    /// The least n >= 1 for which this to the power n is 1. Leaks this.
    ///
    /// >>> GF("aes")(2).multiplicative_order()
    /// 51
    fn multiplicative_order(&self, py: Python<'_>) -> PyResult<Natural> {
        structure::of_element(py, self, |a| a.multiplicative_order_vartime().map(Natural))
    }

    /// Whether the powers of this are all the elements but 0. Leaks this.
    fn is_primitive(&self, py: Python<'_>) -> PyResult<bool> {
        structure::of_element(py, self, |a| a.is_primitive_vartime())
    }

    /// Whether the m conjugates of this are a basis over GF(p). Leaks this.
    fn is_normal(&self, py: Python<'_>) -> PyResult<bool> {
        structure::of_element(py, self, |a| a.is_normal_vartime())
    }

    /// The least n >= 0 for which `base ** n` is this. The default base is the field's
    /// `primitive_element`. Leaks both.
    ///
    /// Raises ValueError if there is none, or if finding it would take more than some minutes and
    /// `insist` is false.
    ///
    /// >>> GF("aes")(0x10).log(4)
    /// 2
    #[pyo3(signature = (base = None, *, insist = false))]
    fn log<'py>(
        slf: &Bound<'py, Self>,
        base: Option<&Bound<'py, PyAny>>,
        insist: bool,
    ) -> Object<'py> {
        slf.py().import("carryless._structure")?.call_method1("logarithm", (slf, base, insist))
    }

    /// a + a**4 + a**16 + ..., in GF(2**m) for an odd m.
    fn half_trace(&self, py: Python<'_>) -> PyResult<Self> {
        self.apply(py, Map::HalfTrace)
    }

    /// The z with z**2 + z equal to this and no constant term, in GF(2**m). Raises ValueError if the
    /// trace is 1.
    ///
    /// >>> GF(2**8)(6).solve_quadratic()
    /// GF(2**8)(0x2)
    fn solve_quadratic(&self, py: Python<'_>) -> PyResult<Self> {
        self.apply(py, Map::SolveQuadratic)
    }
}
