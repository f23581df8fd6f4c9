//! Embeddings and bases. The Python classes hold their fields, and pass them where they are needed.

use std::ops::Range;

use carryless::{AnyField, Error, Vector, threads};
use pyo3::prelude::*;

use crate::array::sequence::{Source, Target};
use crate::array::{Array, matrix};
use crate::element::Element;
use crate::error::OrRaise;
use crate::polynomial::Polynomial;
use crate::ring::Ring;
use crate::work::{LONG, detached};

/// About this many words are mapped at a time, which bounds the memory.
const WORDS_AT_A_TIME: usize = 1 << 13;

/// An array with its field, and how many of its items make one vector of a linear map.
type Side<'a, 'py> = (&'a Ring, &'a Array<'py>, usize);

/// Fills one array with the images of the other.
fn map_array<'m>(
    (from, input, group): Side,
    (to, output, image_group): Side,
    map: impl Fn(&Vector<AnyField>) -> Result<Vector<'m, AnyField>, Error> + Sync,
) -> PyResult<()> {
    let (field, source, target) =
        (from.field()?, Source::new(from, input)?, Target::new(to, output)?);
    let count = source.len() / group;
    let words = (group * carryless::Ring::word_len(field)).max(carryless::Ring::word_len(to.any()));
    let (step, cycles) = (
        (WORDS_AT_A_TIME / words).max(64),
        (count as u64).saturating_mul(100 * (words * words) as u64),
    );
    let parts = (0..count).step_by(step).map(|start| start..count.min(start + step));
    let work = |(): &mut (), part: Range<usize>| {
        let images = map(&source.part(field, part.start * group..part.end * group)?)?;
        target.store(part.start * image_group, &images);
        Ok::<_, Error>(())
    };
    detached(input.py(), cycles, || threads::share(parts, cycles, work))?.or_raise()
}

#[pyclass(frozen, module = "carryless._native")]
pub struct Embedding(carryless::Embedding);

#[pymethods]
impl Embedding {
    #[new]
    fn new(
        py: Python<'_>,
        source: &Ring,
        target: &Ring,
        image_of_x: Option<&Element>,
    ) -> PyResult<Self> {
        let (source, target) = (source.field()?.clone(), target.field()?.clone());
        let root = image_of_x.map(Element::scalar).transpose()?;
        let made = detached(py, LONG, || match root {
            Some(root) => carryless::Embedding::with_image_of_x(source, &root),
            None => carryless::Embedding::new(source, target),
        });
        made?.map(Self).or_raise()
    }

    fn images(&self, ring: &Ring, a: &Array<'_>, to: &Ring, out: &Array<'_>) -> PyResult<()> {
        map_array((ring, a, 1), (to, out, 1), |elements| self.0.images(elements))
    }

    fn preimages(&self, ring: &Ring, a: &Array<'_>, to: &Ring, out: &Array<'_>) -> PyResult<()> {
        map_array((ring, a, 1), (to, out, 1), |elements| self.0.preimages(elements))
    }

    fn matrix<'py>(&self, prime: &Ring, like: &Array<'py>) -> PyResult<Array<'py>> {
        matrix::export(prime, like, self.0.matrix().or_raise()?)
    }
}

#[pyclass(frozen, module = "carryless._native")]
pub struct Basis(carryless::Basis);

impl Basis {
    fn make(
        py: Python<'_>,
        subfield: &Embedding,
        make: impl FnOnce(carryless::Embedding) -> Result<carryless::Basis, Error> + Send,
    ) -> PyResult<Self> {
        detached(py, LONG, || make(subfield.0.clone()))?.map(Self).or_raise()
    }

    /// The number of coordinates of an element.
    fn len(&self) -> usize {
        let (degree, subfield) = (carryless::Ring::degree, self.0.subfield());
        (degree(subfield.target()) / degree(subfield.source())) as usize
    }
}

#[pymethods]
impl Basis {
    #[new]
    fn new(subfield: &Embedding, ring: &Ring, elements: &Array<'_>) -> PyResult<Self> {
        let (field, source) = (ring.field()?, Source::whole(ring, elements)?);
        Self::make(elements.py(), subfield, |map| {
            carryless::Basis::new(map, &source.vector(field)?)
        })
    }

    #[staticmethod]
    fn tower(py: Python<'_>, subfield: &Embedding, modulus: &Polynomial) -> PyResult<Self> {
        Self::make(py, subfield, |map| carryless::Basis::tower(map, &modulus.0))
    }

    #[staticmethod]
    fn normal(py: Python<'_>, subfield: &Embedding, beta: Option<&Element>) -> PyResult<Self> {
        let beta = beta.map(Element::scalar).transpose()?;
        Self::make(py, subfield, |map| carryless::Basis::normal(map, beta.as_ref()))
    }

    fn elements(&self, ring: &Ring, out: &Array<'_>) -> PyResult<()> {
        Target::new(ring, out).map(|target| target.store(0, &self.0.elements()))
    }

    fn coordinates(&self, ring: &Ring, a: &Array<'_>, to: &Ring, out: &Array<'_>) -> PyResult<()> {
        map_array((ring, a, 1), (to, out, self.len()), |elements| {
            self.0.coordinates_of_each(elements)
        })
    }

    fn combine(&self, ring: &Ring, a: &Array<'_>, to: &Ring, out: &Array<'_>) -> PyResult<()> {
        map_array((ring, a, self.len()), (to, out, 1), |coordinates| self.0.combine(coordinates))
    }

    fn matrix<'py>(
        &self,
        prime: &Ring,
        like: &Array<'py>,
        is_inverse: bool,
    ) -> PyResult<Array<'py>> {
        let found = if is_inverse { self.0.inverse_matrix() } else { self.0.matrix() };
        matrix::export(prime, like, found.or_raise()?)
    }
}
