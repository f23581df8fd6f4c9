//! Coordinates over a subfield.

use alloc::vec::Vec;
use core::fmt;

use super::embedding::Maps;
use super::linear::{LinearMap, Rows, orbit, powers, prime_field};
use super::{Embedding, least_normal_element};
use crate::element::check_same_ring;
use crate::polynomial::engine::Engine;
use crate::progress::UNMONITORED;
use crate::structure::element_of;
use crate::{AnyField, Element, Error, Field, Matrix, Polynomial, Ring, Vector};

/// n elements b₀, b₁, … of the field `F`, such that each element is Σ cⱼ·bⱼ for just one choice of its *coordinates*
/// cⱼ in the subfield `K`. An [`Embedding`] says how `K` lies in `F`, and n is the ratio of their degrees.
///
/// ```
/// # use carryless_field::*;
/// // The field of AES as GF((2^4)^2), modulo y^2 + y + x^3.
/// let (nibbles, aes) = (BinaryField::new(4)?, BinaryField::new(8)?);
/// let modulus = PolynomialRing::new(nibbles.clone()).polynomial_from_integers(&[8, 1, 1])?;
/// let tower = Basis::tower(Embedding::new(nibbles, aes.clone())?, &modulus)?;
/// let y_squared = tower.elements().get(1).unwrap().square();
/// assert_eq!(tower.coordinates(&y_squared)?.as_words(), [8, 1]);
/// # Ok::<(), Error>(())
/// ```
///
/// The basis is public. Changing to coordinates and back is constant time. An element of the wrong field gives
/// [`Error::DifferentRings`].
pub struct Basis<K: Field = AnyField, F: Field = AnyField> {
    subfield: Embedding<K, F>,
    elements: Vec<u64>,
    to_coordinates: LinearMap,
    from_coordinates: LinearMap,
}

impl Maps {
    /// n.
    fn index(&self) -> usize {
        (self.target.degree() / self.source.degree()) as usize
    }

    fn coordinate_rows(&self) -> Rows<'_> {
        Rows { field: &self.source, group: self.index() }
    }

    /// The maps to the coordinates in a basis, and back. Over GF(p), coefficient i of cⱼ stands for bⱼ·x^i.
    fn change_of_basis(&self, elements: &[u64]) -> Result<[LinearMap; 2], Error> {
        let (field, width) = (&self.target, self.target.word_len());
        Error::check_length(self.index(), elements.len() / width)?;
        let mut products = Vec::new();
        for element in elements.chunks(width) {
            let mut multiples = Vector::from_canonical(field, self.images.clone());
            multiples.scale(&Element::from_canonical(field, element))?;
            products.extend_from_slice(multiples.as_words());
        }
        let prime = prime_field(field)?;
        let back = Rows::of(field).read(&prime, &products)?;
        let forth = back
            .invert()
            .map_err(|error| if error == Error::Singular { Error::NotABasis } else { error })?;
        Ok([forth, back].map(LinearMap::new))
    }

    fn normal_basis(&self, beta: Option<&[u64]>) -> Result<Vec<u64>, Error> {
        let (field, k) = (&self.target, self.source.degree());
        let conjugates = |beta| orbit(beta, self.index(), |a| AnyField::frobenius(a, k.into()));
        if let Some(beta) = beta {
            return Ok(conjugates(Element::from_canonical(field, beta)));
        }
        let mut integer = least_normal_element(field)?.to_integer();
        loop {
            let elements = conjugates(element_of(field, &integer));
            if k == 1 || self.change_of_basis(&elements).err() != Some(Error::NotABasis) {
                return Ok(elements);
            }
            integer = (integer + 1u8) % field.order();
        }
    }

    /// The least root of the irreducible polynomial that has these coefficients in the subfield.
    fn least_root(&self, coefficients: &[u64]) -> Result<Vec<u64>, Error> {
        let engine = Engine::new(self.target.clone());
        let modulus = engine.monic(engine.pack(&self.image(coefficients)?));
        let roots = engine.roots(&modulus, UNMONITORED)?;
        Ok(roots.first().ok_or(Error::NotABasis)?.0.as_words().into())
    }
}

impl<K: Field, F: Field> Basis<K, F> {
    /// The basis of these elements.
    ///
    /// # Errors
    ///
    /// [`Error::WrongLength`] unless there are n, and [`Error::NotABasis`] if they are dependent.
    pub fn new(
        subfield: Embedding<K, F>,
        elements: &Vector<F, impl AsRef<[u64]>>,
    ) -> Result<Self, Error> {
        check_same_ring(subfield.target(), elements.ring())?;
        Self::with_words(subfield, elements.as_words().into())
    }

    /// The basis 1, y, y², ….
    ///
    /// # Errors
    ///
    /// [`Error::NotABasis`] if `y` lies in a smaller field over the subfield.
    pub fn powers(subfield: Embedding<K, F>, y: &Element<F>) -> Result<Self, Error> {
        check_same_ring(subfield.target(), y.ring())?;
        Self::powers_of_words(subfield, y.as_words())
    }

    /// The powers of the least root of `modulus`. Coordinates then multiply as polynomials over the subfield do modulo
    /// `modulus`, so they are the field as a *tower*.
    ///
    /// # Errors
    ///
    /// [`Error::WrongDegree`] unless the degree is n, and [`Error::Reducible`].
    pub fn tower(subfield: Embedding<K, F>, modulus: &Polynomial<K>) -> Result<Self, Error> {
        check_same_ring(subfield.source(), modulus.field())?;
        let (expected, found) = (subfield.maps.index() as u32, modulus.degree().unwrap_or(0));
        if found != expected {
            return Err(Error::WrongDegree { expected, found });
        } else if let Some(factor) = modulus.smallest_factor_vartime(UNMONITORED)? {
            return Err(Error::Reducible(factor));
        }
        let root = subfield.maps.least_root(modulus.to_vector().as_words())?;
        Self::powers_of_words(subfield, &root)
    }

    /// The *normal basis* β, β^r, β^(r²), …, where r is the order of the subfield. In it, the r-th power of an element
    /// rotates its coordinates.
    ///
    /// With no β it takes [`Field::normal_element`], or if that does not suit the subfield, the next element that does.
    ///
    /// # Errors
    ///
    /// [`Error::NotABasis`] if those powers are dependent.
    pub fn normal(subfield: Embedding<K, F>, beta: Option<&Element<F>>) -> Result<Self, Error> {
        beta.map_or(Ok(()), |beta| check_same_ring(subfield.target(), beta.ring()))?;
        let elements = subfield.maps.normal_basis(beta.map(Element::as_words))?;
        Self::with_words(subfield, elements)
    }

    fn powers_of_words(subfield: Embedding<K, F>, y: &[u64]) -> Result<Self, Error> {
        let elements =
            powers(&Element::from_canonical(&subfield.maps.target, y), subfield.maps.index());
        Self::with_words(subfield, elements)
    }

    fn with_words(subfield: Embedding<K, F>, elements: Vec<u64>) -> Result<Self, Error> {
        let [to_coordinates, from_coordinates] = subfield.maps.change_of_basis(&elements)?;
        Ok(Self { subfield, elements, to_coordinates, from_coordinates })
    }

    /// The two fields, and how one lies in the other.
    pub fn subfield(&self) -> &Embedding<K, F> {
        &self.subfield
    }

    /// b₀, b₁, ….
    pub fn elements(&self) -> Vector<'_, F> {
        Vector::from_canonical(self.subfield.target(), self.elements.clone())
    }

    /// c₀, c₁, ….
    pub fn coordinates(&self, a: &Element<F>) -> Result<Vector<'_, K>, Error> {
        self.coordinates_of_each(&Vector::from_canonical(a.ring(), a.as_words().into()))
    }

    /// The n coordinates of each element, one element after another.
    pub fn coordinates_of_each(
        &self,
        elements: &Vector<F, impl AsRef<[u64]>>,
    ) -> Result<Vector<'_, K>, Error> {
        check_same_ring(self.subfield.target(), elements.ring())?;
        let maps = &self.subfield.maps;
        let words = self.to_coordinates.apply(
            elements.as_words(),
            Rows::of(&maps.target),
            maps.coordinate_rows(),
        );
        Ok(Vector::from_canonical(self.subfield.source(), words?))
    }

    /// The reverse of [`Basis::coordinates_of_each`]: an element for each n coordinates.
    ///
    /// # Errors
    ///
    /// [`Error::WrongLength`] unless their number is a multiple of n.
    pub fn combine(
        &self,
        coordinates: &Vector<K, impl AsRef<[u64]>>,
    ) -> Result<Vector<'_, F>, Error> {
        check_same_ring(self.subfield.source(), coordinates.ring())?;
        let maps = &self.subfield.maps;
        Error::check_length(coordinates.len().next_multiple_of(maps.index()), coordinates.len())?;
        let words = self.from_coordinates.apply(
            coordinates.as_words(),
            maps.coordinate_rows(),
            Rows::of(&maps.target),
        );
        Ok(Vector::from_canonical(self.subfield.target(), words?))
    }

    /// The matrix over GF(p) that takes the column of an element's coefficients, from the constant term down the page,
    /// to the column that has the coefficients of c₀, then those of c₁, and so on.
    pub fn matrix(&self) -> Result<Matrix<'_, AnyField>, Error> {
        self.to_coordinates.on_columns()
    }

    /// The inverse of [`Basis::matrix`].
    pub fn inverse_matrix(&self) -> Result<Matrix<'_, AnyField>, Error> {
        self.from_coordinates.on_columns()
    }
}

impl<K: Field, F: Field> fmt::Debug for Basis<K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Basis(of {} over {})", self.subfield.target(), self.subfield.source())
    }
}
