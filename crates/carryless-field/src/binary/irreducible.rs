//! A binary ring as a candidate for the [test of irreducibility](crate::irreducible).

use super::BinaryRing;
use crate::arithmetic::Multiplication;
use crate::irreducible::{self, Candidate, CommonFactor};
use crate::storage::Storage;
use crate::{Element, Error, Factor, Monitor};

/// The length of the first run. A later run is as long as all before it, up to [`LONGEST_RUN`].
const FIRST_RUN: u32 = 16;
const LONGEST_RUN: u32 = 512;

/// The work between two reports to the monitor, in cycles.
const REPORT_CYCLES: u32 = 20_000_000;

impl<S: Storage> BinaryRing<S> {
    /// An irreducible factor of the modulus of the lowest degree, or `None` if the modulus is irreducible.
    pub(super) fn smallest_factor(&self, monitor: Monitor) -> Result<Option<Factor>, Error> {
        match Factor::linear(self.quotient.modulus_words()) {
            None => irreducible::smallest_factor(&self, 2, monitor),
            found => Ok(found),
        }
    }

    #[cfg(feature = "alloc")]
    pub(super) fn has_irreducible_modulus(&self, monitor: Monitor) -> Result<bool, Error> {
        Ok(Factor::linear(self.quotient.modulus_words()).is_none()
            && irreducible::is_irreducible(&self, monitor)?)
    }
}

impl<'r, S: Storage> Candidate for &'r BinaryRing<S> {
    type Residue = Element<'r, BinaryRing<S>>;

    fn degree(&self) -> u32 {
        BinaryRing::degree(self)
    }

    fn variable(&self) -> Self::Residue {
        self.x()
    }

    fn difference(&self, power: &Self::Residue) -> Self::Residue {
        self.x() + power
    }

    fn mul(&self, a: Self::Residue, b: &Self::Residue) -> Self::Residue {
        a * b
    }

    fn common_factor(&self, a: Self::Residue) -> CommonFactor {
        let (degree, form) = self.quotient.gcd_vartime(a.as_words());
        CommonFactor { degree, form }
    }

    fn is_zero(&self, a: &Self::Residue) -> bool {
        a.is_zero()
    }

    fn advance(&self, power: &Self::Residue, from: u32, to: u32) -> Result<Self::Residue, Error> {
        Ok(power.square_times(to - from))
    }

    fn most_steps(&self) -> Option<u32> {
        Some((REPORT_CYCLES / self.quotient.costs().square).max(1))
    }

    /// As many as take a tenth of the time of Rabin's test, but at least [`FIRST_RUN`].
    fn cheap_degrees(&self) -> u32 {
        let (m, costs) = (u64::from(self.degree()), self.quotient.costs());
        ((m * u64::from(costs.square) / u64::from(costs.mul + costs.square) / 10) as u32)
            .max(FIRST_RUN)
    }

    fn run_length(&self, k: u32) -> u32 {
        k.clamp(FIRST_RUN, LONGEST_RUN)
    }
}
