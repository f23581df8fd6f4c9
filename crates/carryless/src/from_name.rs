//! `str::parse` for what has a name.

use core::fmt;
use core::str::FromStr;

use crate::ec::Curve;

/// The text is not the name of a curve, a group or a hash, whichever was wanted.
///
/// ```
/// use carryless::{Hash, ec::Curve, group::Group};
///
/// assert_eq!("K-283".parse(), Ok(Curve::SECT283K1));
/// assert_eq!("group14".parse::<Group>()?.name(), Some("modp2048"));
/// assert_eq!("SHA-256".parse(), Ok(Hash::Sha256));
/// let error = "P-256".parse::<Curve>().unwrap_err();
/// assert_eq!(error.to_string(), "that is not the name of a binary curve, such as sect163k1");
/// # Ok::<(), carryless::UnknownName>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownName(&'static str);

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "that is not the name of {}", self.0)
    }
}

impl core::error::Error for UnknownName {}

macro_rules! from_name {
    ($Type:ty, $wanted:literal) => {
        /// Takes what [`Self::named`] does.
        impl FromStr for $Type {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                Self::named(name).ok_or(UnknownName($wanted))
            }
        }
    };
}

from_name!(Curve, "a binary curve, such as sect163k1");
#[cfg(feature = "groups")]
from_name!(crate::group::Group, "a group, such as ffdhe2048");
#[cfg(feature = "ecdsa")]
from_name!(crate::Hash, "a hash, such as sha256");
