//! Polynomials of matrices, and the least polynomials of matrices, elements and sequences.

use alloc::vec;
use alloc::vec::Vec;

use rand_core::SeedableRng;
use rand_xoshiro::SplitMix64;
use zeroize::Zeroizing;

use super::engine::Dense;
use super::{Polynomial, PolynomialRing};
use crate::arithmetic::Arithmetic;
use crate::progress::UNMONITORED;
use crate::{AnyField, ByteOrder, Element, Error, Field, Matrix, Ring, Slices, Vector};

/// The most powers of a matrix that are kept while a polynomial is evaluated at it.
const MOST_POWERS: usize = 16;

impl<F: Field> Polynomial<F> {
    /// The value at a square matrix, by the method of Paterson and Stockmeyer (1973): blocks of k coefficients are sums
    /// of the first k powers, and Horner's rule in the k-th power joins them.
    ///
    /// # Errors
    ///
    /// [`Error::NotSquare`].
    pub fn evaluate_at_matrix<'m>(&self, matrix: &Matrix<'m, F>) -> Result<Matrix<'m, F>, Error> {
        self.ring.check_field(matrix.ring())?;
        let (size, len) = (matrix.size()?, self.dense.len);
        let k = len.isqrt().clamp(1, MOST_POWERS);
        let mut powers = vec![Matrix::identity(matrix.ring(), size)?, matrix.clone()];
        while powers.len() <= k {
            powers.push(powers[powers.len() - 1].mul(matrix)?);
        }
        let mut value = Matrix::zeros(matrix.ring(), size, size)?;
        for start in (0..len).step_by(k).rev() {
            if start + k < len {
                value = value.mul(&powers[k])?;
            }
            for (exponent, power) in (start..len).zip(&powers[..k]) {
                crate::checkpoint();
                value = value.add(&power.scale(&self.coefficient(exponent))?)?;
            }
        }
        Ok(value)
    }
}

impl<F: Field> PolynomialRing<F> {
    /// The shortest linear recurrence of a sequence, by Berlekamp and Massey: the monic c of least degree L with
    /// c₀·sᵢ + c₁·sᵢ₊₁ + … + c_L·sᵢ₊L = 0 throughout. If there are 2L terms or more, no other has that degree. The
    /// connection polynomial of a shift register is its reverse.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let ring = PolynomialRing::new(OddField::new(101, 1)?);
    /// let fibonacci = Vector::from_words(ring.field(), [1, 1, 2, 3, 5, 8])?;
    /// assert_eq!(ring.berlekamp_massey_vartime(&fibonacci)?.to_string(), "x^2 - x - 1");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn berlekamp_massey_vartime(
        &self,
        sequence: &Vector<F, impl AsRef<[u64]>>,
    ) -> Result<Polynomial<F>, Error> {
        self.engine().check_length(sequence.len() as u64 + 1)?;
        Ok(self
            .adopt(self.engine().berlekamp_massey(&self.engine().pack(self.words_of(sequence)?))))
    }

    /// The determinant of y·I − `matrix`, in time that grows as the cube of its size.
    ///
    /// # Errors
    ///
    /// [`Error::NotSquare`].
    pub fn characteristic_polynomial_vartime(
        &self,
        matrix: &Matrix<F>,
    ) -> Result<Polynomial<F>, Error> {
        Ok(self.adopt(self.engine().characteristic_polynomial(&self.rows(matrix)?)))
    }

    /// The monic polynomial of least degree whose value at `matrix` is zero.
    ///
    /// # Errors
    ///
    /// [`Error::NotSquare`].
    pub fn minimal_polynomial_vartime(&self, matrix: &Matrix<F>) -> Result<Polynomial<F>, Error> {
        let (engine, rows, mut rng) =
            (self.engine(), self.rows(matrix)?, SplitMix64::seed_from_u64(0));
        // `value` is that of `found` at the matrix. The order of any vector in its row space divides what is left to
        // find, and that of a random one is most of it.
        let (mut found, mut value) = (self.one(), Matrix::identity(matrix.ring(), rows.len())?);
        loop {
            let image = self.rows(&value)?;
            if image.iter().all(|row| engine.significant_len(row) == 0) {
                return Ok(found);
            }
            let vector = engine.combine_rows(&engine.random(rows.len(), &mut rng), &image);
            let order = self.adopt(engine.order(&rows, vector, &mut Vec::new()));
            found = found.checked_mul(&order)?;
            if found.dense.degree() == rows.len() {
                return Ok(found);
            }
            value = value.mul(&order.evaluate_at_matrix(matrix)?)?;
        }
    }

    fn rows(&self, matrix: &Matrix<F>) -> Result<Vec<Dense>, Error> {
        self.check_field(matrix.ring())?;
        let size = matrix.size()?;
        let mut items =
            Zeroizing::new(vec![0; size * Slices::new(self.engine().field()).item_bytes()]);
        let row = |row| {
            matrix.get_items(row, 0, &mut items);
            self.engine().read_items(&items)
        };
        (0..size).map(row).collect()
    }
}

impl<F: Field> Element<'_, F> {
    /// The monic polynomial of least degree over GF(p) that has this as a root.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let aes = BinaryField::new(8)?;
    /// assert_eq!(aes.element(3)?.minimal_polynomial_vartime().to_string(), "x^8 + x^4 + x^3 + x^2 + 1");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn minimal_polynomial_vartime(&self) -> Polynomial {
        let field = self.ring().to_any();
        minimal_polynomial(&Element::from_canonical(&field, self.as_words()))
    }

    /// The product of x − c over the m conjugates c of this, which is a power of its minimal polynomial.
    pub fn characteristic_polynomial_vartime(&self) -> Polynomial {
        let minimal = self.minimal_polynomial_vartime();
        let count = self.ring().degree() as usize / minimal.dense.degree();
        minimal.sibling(minimal.engine().pow_by_count(&minimal.dense, count))
    }
}

/// The constant terms of the powers of `a` satisfy its minimal polynomial. They are not all zero and that polynomial is
/// irreducible, so they satisfy none of lower degree (Shoup, "Efficient computation of minimal polynomials in algebraic
/// extensions of finite fields", 1999).
fn minimal_polynomial(a: &Element<AnyField>) -> Polynomial {
    let (field, mut power) = (a.ring(), a.ring().one());
    let subfield = AnyField::new_monitored(&field.characteristic(), 1, UNMONITORED);
    let ring = PolynomialRing::new(subfield.expect("p is prime").with_backend(field.backend()));
    let (engine, count) = (ring.engine(), 2 * Ring::degree(field) as usize);
    let mut sequence = engine.zeros(count);
    for index in 0..count {
        crate::checkpoint_at_step(index);
        let constant = match field.small_characteristic() {
            Some(_) => field.coefficient(power.as_words(), 0).into(),
            None => power.integer_coefficients().swap_remove(0),
        };
        let term =
            ring.field().element_from_bytes(&constant.to_bytes_le(), ByteOrder::LittleEndian);
        engine.set(&mut sequence, index, term.expect("it is below p").as_words());
        power *= a;
    }
    ring.adopt(engine.berlekamp_massey(&sequence))
}
