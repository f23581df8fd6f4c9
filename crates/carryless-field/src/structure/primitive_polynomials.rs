//! Primitive polynomials. One of degree n over GF(q) is irreducible, and its roots generate the units of GF(q^n). As
//! the feedback of a shift register it gives the longest period, q^n − 1.

use alloc::boxed::Box;
use alloc::vec::Vec;

use rand_core::Rng;

use super::orders::{Cyclic, is_primitive};
use super::{Effort, IntegerFactors, element_of, least_primitive_element};
use crate::polynomial::engine::{Dense, Engine, Residues};
use crate::progress::UNMONITORED;
use crate::search::first_irreducible;
use crate::{
    AnyField, BigUint, Error, Field, IrreducibleSearch, MAX_DEGREE, MAX_ODD_DEGREE, Modulus,
    Monitor, Polynomial, PolynomialRing, Ring,
};

/// In a field of more than 256 elements, the search for the least one gives up after this many candidates.
const MOST_CANDIDATES: usize = 1 << 18;

type Candidates<'a> = Box<dyn Iterator<Item = Dense> + 'a>;

impl Engine {
    fn factors_of_period(&self, degree: usize) -> Result<IntegerFactors, Error> {
        let k = degree as u64 * u64::from(self.field().degree());
        IntegerFactors::of_units(&self.field().characteristic(), k, Effort::USUAL)
    }

    /// For a trimmed f. `factors` is asked only once f is known to be irreducible.
    fn is_primitive(
        &self,
        f: &Dense,
        factors: &dyn Fn() -> Result<IntegerFactors, Error>,
        monitor: Monitor,
    ) -> Result<bool, Error> {
        if f.len < 2 {
            return Ok(false);
        }
        // The product of the roots is the norm of each, and the norm of a generator is a generator.
        let constant = self.get(f, 0) * self.inverse_of_leading(f);
        let norm = if f.degree() % 2 == 1 { -constant } else { constant };
        if is_primitive(&norm) == Ok(false) || !self.is_irreducible(f, monitor)? {
            return Ok(false);
        }
        let residues = Residues::new(self, f);
        let power = |a: &Vec<u64>, exponent: &BigUint| {
            let base = Dense { len: residues.degree(), words: a[..].into() };
            residues.pow_vartime(&base, &exponent.to_u64_digits()).words.to_vec()
        };
        let words = |a: Dense| self.slice(&a, 0..residues.degree()).words.to_vec();
        let group = Cyclic { one: words(residues.one()), power: &power };
        group.generates(&words(residues.variable()), &factors()?)
    }

    /// Refuses at once if no candidate could be proved primitive.
    fn first_primitive(
        &self,
        degree: u32,
        candidates: &mut dyn Iterator<Item = Dense>,
        monitor: Monitor,
    ) -> Result<Dense, Error> {
        let factors = self.factors_of_period(degree as usize)?;
        factors.primes()?;
        let test =
            |f: &Dense, monitor: Monitor| self.is_primitive(f, &|| Ok(factors.clone()), monitor);
        let cycles = 20 * self.product_cycles(degree as usize);
        first_irreducible(candidates, cycles, monitor, &test)?.ok_or(Error::NoLeastIrreducible)
    }

    /// y^n plus the terms, each the integer form of a coefficient and an exponent.
    fn with_terms(&self, n: u32, terms: impl IntoIterator<Item = (u64, u32)>) -> Dense {
        let mut f = self.monomial(n as usize);
        for (coefficient, exponent) in terms {
            self.set(
                &mut f,
                exponent as usize,
                element_of(self.field(), &coefficient.into()).as_words(),
            );
        }
        f
    }

    /// The monic polynomials of one degree n in order, from `first`. For n > 1 the binomials are left out: modulo one,
    /// y^n is a constant, so y has order at most n·(q − 1).
    fn in_order(&self, first: Dense) -> Candidates<'_> {
        let (field, n) = (self.field(), first.degree());
        let is_binomial = n > 1 && (1..n).all(|k| self.get(&first, k).is_zero());
        // The constant must generate the units, which none in a smaller field does.
        let least = if field.degree() == 1 { BigUint::ZERO } else { field.characteristic() };
        let (order, start) =
            (field.order(), if is_binomial { self.with_terms(n as u32, [(1, 1)]) } else { first });
        Box::new(core::iter::successors(Some(start), move |f| {
            let mut next = f.clone();
            for k in 0..n {
                let raised = self.get(f, k).to_integer() + 1u8;
                let is_carried = raised == order;
                let digit = if is_carried { BigUint::ZERO } else { raised };
                let digit = if k == 0 { digit.max(least.clone()) } else { digit };
                self.set(&mut next, k, element_of(field, &digit).as_words());
                if !is_carried {
                    return Some(next);
                }
            }
            None
        }))
    }

    fn at_random<'a>(&'a self, n: u32, rng: &'a mut dyn Rng) -> Candidates<'a> {
        let n = n as usize;
        Box::new(core::iter::repeat_with(move || self.add(&self.monomial(n), &self.random(n, rng))))
    }

    /// Over GF(p), in the order of the search for the default modulus.
    fn sparsest_first(&self, n: u32) -> Result<Candidates<'_>, Error> {
        let sparse: Candidates = match self.field().small_characteristic() {
            _ if n == 1 => {
                let root =
                    self.constant(least_primitive_element(self.field(), Effort::USUAL)?.as_words());
                Box::new([self.sub(&self.monomial(1), &root)].into_iter())
            }
            Some(2) => Box::new(crate::binary::sparse_candidates(n).map(move |exponents| {
                self.with_terms(n, exponents.into_iter().map(|exponent| (1, exponent)))
            })),
            p => {
                let trinomials = crate::odd::trinomials(p.unwrap_or(u64::MAX), n);
                Box::new(trinomials.map(move |terms| self.with_terms(n, terms)))
            }
        };
        Ok(Box::new(sparse.chain(self.in_order(self.monomial(n as usize)))))
    }
}

impl<F: Field> Polynomial<F> {
    /// Whether this is irreducible, and its roots generate the units of the field that they lie in.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let [aes, rs] = ["0x11b", "0x11d"].map(|text| text.parse::<BinaryPolynomial>().unwrap());
    /// assert!(!aes.is_primitive_vartime()? && rs.is_primitive_vartime()?);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Unfactored`], if the answer depends on factors of q^n − 1 that are not known.
    pub fn is_primitive_vartime(&self) -> Result<bool, Error> {
        let (engine, f) = (self.engine(), self.trimmed_dense());
        engine.is_primitive(&f, &|| engine.factors_of_period(f.degree()), UNMONITORED)
    }
}

/// These give [`Error::Unfactored`] at once unless q^n − 1 can be factored, and [`Error::ConstantModulus`] for degree 0.
impl<F: Field> PolynomialRing<F> {
    /// A uniformly random monic primitive polynomial. It depends on `rng` alone.
    pub fn random_primitive_vartime<G: Rng + ?Sized>(
        &self,
        degree: u32,
        mut rng: &mut G,
    ) -> Result<Polynomial<F>, Error> {
        let engine = self.engine();
        engine.check_degree(degree)?;
        let found =
            engine.first_primitive(degree, &mut engine.at_random(degree, &mut rng), UNMONITORED);
        Ok(self.adopt(found?))
    }

    /// The monic primitive polynomial that is first in the order of [`Polynomial::factor_vartime`].
    ///
    /// # Errors
    ///
    /// Also [`Error::NoLeastIrreducible`], as for [`PolynomialRing::least_irreducible_vartime`].
    pub fn least_primitive_vartime(&self, degree: u32) -> Result<Polynomial<F>, Error> {
        let engine = self.engine();
        engine.factors_of_period(engine.check_degree(degree)?)?.primes()?;
        let first = engine.least_irreducible(degree, UNMONITORED)?;
        let most = if self.field().order() <= 256u16.into() { usize::MAX } else { MOST_CANDIDATES };
        let found =
            engine.first_primitive(degree, &mut engine.in_order(first).take(most), UNMONITORED);
        Ok(self.adopt(found?))
    }
}

/// These fail where [`IrreducibleSearch::default_modulus`] does, and with [`Error::Unfactored`] unless p^m − 1 can be
/// factored.
impl IrreducibleSearch<'_, Modulus> {
    /// The first primitive polynomial in the order of the search for the default modulus. With it, x is a generator.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let modulus = IrreducibleSearch::any(&2u8.into(), 64).primitive()?;
    /// assert_eq!(modulus.to_string(), "x^64 + x^4 + x^3 + x + 1");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn primitive(self) -> Result<Modulus, Error> {
        let engine = self.over_prime_field()?;
        self.first_primitive(&engine, engine.sparsest_first(self.degree)?)
    }

    /// Draws uniformly from the monic primitive polynomials. The result depends on `rng` alone.
    pub fn random_primitive<G: Rng + ?Sized>(self, mut rng: &mut G) -> Result<Modulus, Error> {
        let engine = self.over_prime_field()?;
        self.first_primitive(&engine, engine.at_random(self.degree, &mut rng))
    }

    fn over_prime_field(self) -> Result<Engine, Error> {
        let (p, degree) = (self.prime(), self.degree.into());
        match self.characteristic {
            2 => Error::check_degree(degree, MAX_DEGREE),
            _ if p.bits() > 64 => crate::extension::check_size(p.bits(), degree),
            _ => Error::check_degree(degree, MAX_ODD_DEGREE),
        }?;
        Ok(Engine::new(AnyField::new_monitored(&p, 1, UNMONITORED)?.with_backend(self.backend)))
    }

    fn first_primitive(
        self,
        engine: &Engine,
        mut candidates: Candidates,
    ) -> Result<Modulus, Error> {
        let f = engine.first_primitive(self.degree, &mut candidates, self.monitor)?;
        let coefficients: Vec<_> = (0..f.len).map(|k| engine.get(&f, k).to_integer()).collect();
        Modulus::from_coefficients(&self.prime(), &coefficients)
    }
}
