//! Isomorphisms between two moduli, and embeddings of subfields.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::linear::{LinearMap, Rows, powers, prime_field};
use super::root::{chosen_root, modulus_over};
use crate::element::check_same_ring;
use crate::polynomial::engine::Engine;
use crate::{AnyField, Element, Error, Field, Matrix, Ring, Vector};

/// A map from the field `S` into the field `T` that keeps sums and products. There is one just when they have the same
/// characteristic and the degree of `S` divides that of `T`. If the degrees are equal it is an isomorphism.
///
/// ```
/// # use carryless_field::*;
/// let (aes, rs) = (BinaryField::new(8)?, BinaryField::with_modulus(&"0x11d".parse()?)?);
/// let map = Embedding::new(aes.clone(), rs)?;
/// let (a, b) = (aes.element(0x57)?, aes.element(0x83)?);
/// assert_eq!(map.image(&(&a * &b))?, map.image(&a)? * map.image(&b)?);
/// assert_eq!(map.preimage(&map.image(&a)?)?, a);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The fields and the map are public. Applying it is constant time, and gives [`Error::DifferentRings`] for an element
/// of another field.
#[derive(Clone)]
pub struct Embedding<S: Field = AnyField, T: Field = AnyField> {
    source: S,
    target: T,
    pub(super) maps: Arc<Maps>,
}

/// What does not depend on the types of the fields.
pub(super) struct Maps {
    pub source: AnyField,
    pub target: AnyField,
    /// The words of the images of 1, x, x², ….
    pub images: Vec<u64>,
    forward: LinearMap,
    /// It undoes `forward`, and means nothing outside its image.
    backward: LinearMap,
}

impl Maps {
    /// `root` is the image of x, or `None` for the usual one.
    fn new(source: AnyField, target: AnyField, root: Option<&[u64]>) -> Result<Self, Error> {
        let (k, m) = (source.degree(), target.degree());
        if source.characteristic() != target.characteristic() || !m.is_multiple_of(k) {
            return Err(Error::NotASubfield);
        }
        let root = match root {
            Some(root) => {
                let engine = Engine::new(target.clone());
                let root = Element::from_canonical(engine.field(), root);
                let is_root = engine.evaluate(&modulus_over(&engine, &source)?, &root).is_zero();
                is_root.then(|| root.as_words().into()).ok_or(Error::NotARoot)?
            }
            None => chosen_root(&source, &target)?,
        };
        let (prime, images) =
            (prime_field(&target)?, powers(&Element::from_canonical(&target, &root), k as usize));
        let forward = Rows::of(&target).read(&prime, &images)?;
        // The k columns that hold the pivots make a square that has an inverse, and the other coefficients are ignored.
        let pivots = forward.row_reduce_vartime()?.1;
        let inverse = forward.transpose()?.select_rows(&pivots)?.transpose()?.invert()?;
        let mut backward = Matrix::zeros(&prime, m as usize, k as usize)?;
        for (row, &pivot) in pivots.iter().enumerate() {
            backward.row_words_mut(pivot).copy_from_slice(inverse.row_words(row));
        }
        let [forward, backward] = [forward, backward].map(LinearMap::new);
        Ok(Self { source, target, images, forward, backward })
    }

    pub fn image(&self, words: &[u64]) -> Result<Vec<u64>, Error> {
        self.forward.apply(words, Rows::of(&self.source), Rows::of(&self.target))
    }

    fn preimage(&self, words: &[u64]) -> Result<Vec<u64>, Error> {
        let preimage =
            self.backward.apply(words, Rows::of(&self.target), Rows::of(&self.source))?;
        let is_onto = self.source.degree() == self.target.degree();
        if is_onto
            || carryless_kernels::are_equal(&zeroize::Zeroizing::new(self.image(&preimage)?), words)
        {
            return Ok(preimage);
        }
        Err(Error::NotInSubfield)
    }
}

impl<S: Field, T: Field> Embedding<S, T> {
    /// The usual embedding. It takes x to a root of the modulus of `source`: to the norm of the x of `target` if that is
    /// one, and otherwise to the one with the least integer form. So a field maps to itself by the identity, and fields
    /// with Conway moduli map as in Sage and GAP.
    ///
    /// # Errors
    ///
    /// [`Error::NotASubfield`].
    pub fn new(source: S, target: T) -> Result<Self, Error> {
        let maps = Maps::new(source.to_any(), target.to_any(), None)?.into();
        Ok(Self { source, target, maps })
    }

    /// The embedding that takes x to `root`, whose field is the target.
    ///
    /// # Errors
    ///
    /// Also [`Error::NotARoot`], unless that is a root of the modulus of `source`.
    pub fn with_image_of_x(source: S, root: &Element<T>) -> Result<Self, Error>
    where
        T: Clone,
    {
        let maps = Maps::new(source.to_any(), root.ring().to_any(), Some(root.as_words()))?.into();
        Ok(Self { source, target: root.ring().clone(), maps })
    }

    /// The field that is mapped.
    pub fn source(&self) -> &S {
        &self.source
    }

    /// The field that it is mapped into.
    pub fn target(&self) -> &T {
        &self.target
    }

    /// The image of an element.
    pub fn image(&self, a: &Element<S>) -> Result<Element<'_, T>, Error> {
        check_same_ring(&self.source, a.ring())?;
        Ok(Element::from_canonical(&self.target, &self.maps.image(a.as_words())?))
    }

    /// The image of each element.
    pub fn images(&self, elements: &Vector<S, impl AsRef<[u64]>>) -> Result<Vector<'_, T>, Error> {
        check_same_ring(&self.source, elements.ring())?;
        Ok(Vector::from_canonical(&self.target, self.maps.image(elements.as_words())?))
    }

    /// The element that has this image.
    ///
    /// # Errors
    ///
    /// [`Error::NotInSubfield`] if there is none, which is all that it reveals.
    pub fn preimage(&self, a: &Element<T>) -> Result<Element<'_, S>, Error> {
        check_same_ring(&self.target, a.ring())?;
        Ok(Element::from_canonical(&self.source, &self.maps.preimage(a.as_words())?))
    }

    /// [`Embedding::preimage`] of each element.
    pub fn preimages(
        &self,
        elements: &Vector<T, impl AsRef<[u64]>>,
    ) -> Result<Vector<'_, S>, Error> {
        check_same_ring(&self.target, elements.ring())?;
        Ok(Vector::from_canonical(&self.source, self.maps.preimage(elements.as_words())?))
    }

    /// The matrix over GF(p) that takes a column of coefficients, from the constant term down the page, to that of the
    /// image. So column j is the image of x^j.
    pub fn matrix(&self) -> Result<Matrix<'_, AnyField>, Error> {
        self.maps.forward.on_columns()
    }
}

impl<S: Field, T: Field> fmt::Debug for Embedding<S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Embedding({} into {})", self.source, self.target)
    }
}
