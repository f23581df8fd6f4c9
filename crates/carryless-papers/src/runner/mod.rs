//! Running an algorithm, by name, on the elements of the tuned engine.

mod binary;
mod catalog;
mod odd;

use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use carryless_field::{AsExponent, BinaryPolynomial, Element, Monitor, Ring};

pub use self::catalog::Algorithm;
use crate::counting::Watched;
use crate::error::{Error, Result, require};
use crate::mulgf2::{Emulation, Instruction, MulGf2, Tables};
use crate::word::with_word;
use crate::{Counter, Counts, Word};

/// How two words are multiplied, where an algorithm needs that: see [`mulgf2`](crate::mulgf2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WordProduct {
    /// By shifts and XORs.
    Emulation,
    /// By tables of the products of bytes.
    Tables,
    /// By the CPU's instruction. Where it has none, the operation is counted as one all the same.
    Instruction,
}

impl WordProduct {
    /// Every way.
    pub const ALL: [Self; 3] = [Self::Emulation, Self::Tables, Self::Instruction];

    /// Its name, such as `tables`.
    pub fn name(self) -> &'static str {
        ["emulation", "tables", "instruction"][self as usize]
    }

    /// The way of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.name() == name)
    }
}

/// The choices that an algorithm leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The bits in a word: 8, 16, 32 or 64. By default 32, or in GF(p^m) the fewest that hold p.
    pub word: Option<u32>,
    /// By default the instruction.
    pub mulgf2: WordProduct,
    /// The bits in a window of Hamburg's powers. By default 4 for a baby window, and 6 for a sliding one.
    pub window: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { word: None, mulgf2: WordProduct::Instruction, window: None }
    }
}

enum WordMultiplier {
    Emulation,
    Tables(Tables),
    Instruction(Option<Instruction>),
}

impl MulGf2 for WordMultiplier {
    fn product<W: Word>(&self, ops: &impl Counter, a: W, b: W) -> (W, W) {
        match self {
            Self::Emulation => Emulation.product(ops, a, b),
            Self::Tables(tables) => tables.product(ops, a, b),
            Self::Instruction(Some(instruction)) => instruction.product(ops, a, b),
            Self::Instruction(None) => Emulation.product(&(), a, b),
        }
    }
}

/// What is to be done to an element. Elements are words in GF(2^m), and otherwise coefficients.
#[derive(Clone, Copy)]
enum Work<'a> {
    Times(&'a [u64]),
    Power(&'a [u64]),
}

/// One algorithm in one field or ring, which counts all that it is asked to do.
///
/// A product is counted by itself: the tables of a fixed operand and the conversion to Montgomery's form
/// are left out. A power is counted whole, but for constants of the modulus that the paper leaves out too.
///
/// ```
/// use carryless_field::BinaryField;
/// use carryless_papers::{Algorithm, Operation, Runner, Settings};
///
/// let field = BinaryField::new(256)?;
/// let runner = Runner::new(Algorithm::KocAcarWord, &field, Settings::default())?;
/// let (a, b) = (field.parse("x^255 + 1")?, field.element(0x1234)?);
/// assert_eq!(runner.mul(&a, &b)?, a * b);
/// assert_eq!(runner.counts().get(Operation::MulGf2), 2 * 8 * 8 + 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Runner<'r, R> {
    ring: &'r R,
    job: Job<'r>,
}

/// The part that does not depend on the type of the ring.
struct Job<'r> {
    algorithm: Algorithm,
    p: u64,
    /// Its coefficients, from the constant term up.
    modulus: Vec<u64>,
    word: u32,
    window: Option<usize>,
    mulgf2: WordMultiplier,
    ops: Watched<'r, Counts>,
}

impl Job<'_> {
    fn run(&self, a: &[u64], work: Work) -> Result<Vec<u64>> {
        if self.p > 2 {
            return with_word!(self.word, |W| odd::run::<W>(self, a, work));
        }
        let exponents: Vec<_> =
            (0..).zip(&self.modulus).filter(|term| *term.1 == 1).map(|term| term.0).collect();
        let modulus = BinaryPolynomial::from_exponents(&exponents)?;
        with_word!(self.word, |W| binary::run::<W>(self, &modulus, a, work))
    }
}

impl<R> fmt::Debug for Runner<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("algorithm", &self.job.algorithm).finish_non_exhaustive()
    }
}

impl<'r, R: Ring> Runner<'r, R> {
    /// Readies an algorithm.
    ///
    /// # Errors
    ///
    /// If it is for the other characteristic, or the word is not 8, 16, 32 or 64. Its own precondition is
    /// checked when it runs.
    pub fn new(algorithm: Algorithm, ring: &'r R, settings: Settings) -> Result<Self> {
        let too_large =
            Error::Precondition("the papers' algorithms are for a characteristic below 2^64");
        let p = ring.small_characteristic().ok_or(too_large)?;
        require(
            p > 2 || !algorithm.is_for_odd_fields(),
            "this algorithm is for GF(p^m) with an odd p",
        )?;
        require(p == 2 || algorithm.is_for_odd_fields(), "this algorithm is for characteristic 2")?;
        let word = settings.word.unwrap_or(if p == 2 {
            32
        } else {
            (p.ilog2() + 1).next_power_of_two().max(8)
        });
        require([8, 16, 32, 64].contains(&word), "a word must have 8, 16, 32 or 64 bits")?;
        let has_window =
            [Algorithm::HamburgBabyGiant, Algorithm::HamburgSlidingWindow].contains(&algorithm);
        require(
            has_window || settings.window.is_none(),
            "only Hamburg's baby and sliding windows have a width to choose",
        )?;
        let lower_terms = -ring.x().pow_vartime(ring.degree())?;
        let modulus = coefficients(&lower_terms).chain([1]).collect();
        let mulgf2 = match settings.mulgf2 {
            WordProduct::Emulation => WordMultiplier::Emulation,
            WordProduct::Tables => WordMultiplier::Tables(Tables::new()),
            WordProduct::Instruction => WordMultiplier::Instruction(Instruction::detect()),
        };
        let ops = Watched { counter: Counts::new(), monitor: &|_| ControlFlow::Continue(()) };
        let window = settings.window.map(|bits| bits as usize);
        Ok(Self { ring, job: Job { algorithm, p, modulus, word, window, mulgf2, ops } })
    }

    /// Asks `monitor`, between the products of a power, whether to go on.
    #[must_use]
    pub fn with_monitor(mut self, monitor: Monitor<'r>) -> Self {
        self.job.ops.monitor = monitor;
        self
    }

    /// The operations so far.
    pub fn counts(&self) -> &Counts {
        &self.job.ops.counter
    }

    /// a·b. If the two are equal, an algorithm that has a square of its own uses that.
    ///
    /// # Errors
    ///
    /// If the modulus is outside the algorithm's precondition, or an operand has another.
    pub fn mul(&self, a: &Element<R>, b: &Element<R>) -> Result<Element<'r, R>> {
        self.run(a, Work::Times(&self.unpack(b)?))
    }

    /// A power. For a negative exponent the tuned engine inverts first, which is not counted.
    ///
    /// # Errors
    ///
    /// As for [`Runner::mul`], or if there is no such inverse, or if the monitor breaks.
    pub fn pow(&self, base: &Element<R>, exponent: impl AsExponent) -> Result<Element<'r, R>> {
        exponent.with_words(|exponent| {
            let is_negative = exponent.negative && exponent.words.iter().any(|&word| word != 0);
            let inverse = if is_negative { Some(base.invert()?) } else { None };
            self.run(inverse.as_ref().unwrap_or(base), Work::Power(exponent.words))
        })
    }

    fn unpack(&self, a: &Element<R>) -> Result<Vec<u64>> {
        if a.ring() != self.ring {
            return Err(Error::Field(carryless_field::Error::DifferentRings));
        }
        Ok(if self.job.p == 2 { a.as_words().into() } else { coefficients(a).collect() })
    }

    fn run(&self, a: &Element<R>, work: Work) -> Result<Element<'r, R>> {
        let result = self.job.run(&self.unpack(a)?, work)?;
        let pack =
            if self.job.p == 2 { R::element_from_words } else { R::element_from_coefficients };
        Ok(pack(self.ring, &result)?)
    }
}

/// The coefficients of an element, in a ring whose characteristic fits in a word.
fn coefficients(a: &Element<impl Ring>) -> impl Iterator<Item = u64> {
    a.integer_coefficients().into_iter().flat_map(u64::try_from)
}
