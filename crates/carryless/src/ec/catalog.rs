//! The names of the standard curves.

use super::constants;
use super::curve::{Curve, DomainParameters};
use crate::names::{letters, same_name};

#[derive(Clone, Copy)]
pub(super) struct Names {
    pub name: &'static str,
    pub nist: Option<&'static str>,
    pub oid: &'static str,
}

impl Names {
    pub fn include(&self, name: &str) -> bool {
        let is_nist =
            |nist| same_name(name, nist) || letters(name).eq(letters("nist").chain(letters(nist)));
        let short_wtls = self.name.strip_prefix("wap-wsg-idm-ecid-");
        same_name(name, self.name)
            || name == self.oid
            || self.nist.is_some_and(is_nist)
            || short_wtls.is_some_and(|short| same_name(name, short))
    }
}

/// Each curve is a `static` of its own, so that a program links only those that it names.
macro_rules! curves {
    ($($(#[$doc:meta])* $curve:ident = ($constants:ident, $name:literal, $nist:expr, $oid:literal) $(if $feature:literal)?;)*) => {
        impl Curve {
            $(
                $(#[$doc])*
                $(#[cfg(feature = $feature)])?
                pub const $curve: Self = {
                    static DOMAIN: DomainParameters = DomainParameters::standard(
                        &constants::$constants,
                        Names { name: $name, nist: $nist, oid: $oid },
                    );
                    Self::standard(&DOMAIN)
                };
            )*
        }
    };
}

/// The curves for ECDH and ECDSA, which are also listed in `statics`.
macro_rules! catalog {
    ($($(#[$doc:meta])* $curve:ident = $row:tt $(if $feature:literal)?;)*) => {
        curves! { $($(#[$doc])* $curve = $row $(if $feature)?;)* }

        /// The standard curves, each at one address, for a program that hands out pointers to them.
        pub mod statics {
            use super::Curve;

            $($(#[$doc])* $(#[cfg(feature = $feature)])? pub static $curve: Curve = Curve::$curve;)*

            /// A curve with two names comes first under that of SEC 2 or X9.62.
            pub static ALL: &[&Curve] = &[$($(#[cfg(feature = $feature)])? &$curve),*];
        }
    };
}

catalog! {
    /// `sect113r1`.
    SECT113R1 = (SECT113R1, "sect113r1", None, "1.3.132.0.4");
    /// `sect113r2`.
    SECT113R2 = (SECT113R2, "sect113r2", None, "1.3.132.0.5");
    /// `sect131r1`.
    SECT131R1 = (SECT131R1, "sect131r1", None, "1.3.132.0.22");
    /// `sect131r2`.
    SECT131R2 = (SECT131R2, "sect131r2", None, "1.3.132.0.23");
    /// `sect163k1`, NIST's K-163.
    SECT163K1 = (SECT163K1, "sect163k1", Some("K-163"), "1.3.132.0.1");
    /// `sect163r1`.
    SECT163R1 = (SECT163R1, "sect163r1", None, "1.3.132.0.2");
    /// `sect163r2`, NIST's B-163.
    SECT163R2 = (SECT163R2, "sect163r2", Some("B-163"), "1.3.132.0.15");
    /// `sect193r1`.
    SECT193R1 = (SECT193R1, "sect193r1", None, "1.3.132.0.24") if "curves-to-320";
    /// `sect193r2`.
    SECT193R2 = (SECT193R2, "sect193r2", None, "1.3.132.0.25") if "curves-to-320";
    /// `sect233k1`, NIST's K-233.
    SECT233K1 = (SECT233K1, "sect233k1", Some("K-233"), "1.3.132.0.26") if "curves-to-320";
    /// `sect233r1`, NIST's B-233.
    SECT233R1 = (SECT233R1, "sect233r1", Some("B-233"), "1.3.132.0.27") if "curves-to-320";
    /// `sect239k1`.
    SECT239K1 = (SECT239K1, "sect239k1", None, "1.3.132.0.3") if "curves-to-320";
    /// `sect283k1`, NIST's K-283.
    SECT283K1 = (SECT283K1, "sect283k1", Some("K-283"), "1.3.132.0.16") if "curves-to-320";
    /// `sect283r1`, NIST's B-283.
    SECT283R1 = (SECT283R1, "sect283r1", Some("B-283"), "1.3.132.0.17") if "curves-to-320";
    /// `sect409k1`, NIST's K-409.
    SECT409K1 = (SECT409K1, "sect409k1", Some("K-409"), "1.3.132.0.36") if "curves-to-576";
    /// `sect409r1`, NIST's B-409.
    SECT409R1 = (SECT409R1, "sect409r1", Some("B-409"), "1.3.132.0.37") if "curves-to-576";
    /// `sect571k1`, NIST's K-571.
    SECT571K1 = (SECT571K1, "sect571k1", Some("K-571"), "1.3.132.0.38") if "curves-to-576";
    /// `sect571r1`, NIST's B-571.
    SECT571R1 = (SECT571R1, "sect571r1", Some("B-571"), "1.3.132.0.39") if "curves-to-576";
    /// `c2pnb163v1`.
    C2PNB163V1 = (C2PNB163V1, "c2pnb163v1", None, "1.2.840.10045.3.0.1");
    /// `c2pnb163v2`.
    C2PNB163V2 = (C2PNB163V2, "c2pnb163v2", None, "1.2.840.10045.3.0.2");
    /// `c2pnb163v3`.
    C2PNB163V3 = (C2PNB163V3, "c2pnb163v3", None, "1.2.840.10045.3.0.3");
    /// `c2pnb176v1`.
    C2PNB176V1 = (C2PNB176V1, "c2pnb176v1", None, "1.2.840.10045.3.0.4");
    /// `c2tnb191v1`.
    C2TNB191V1 = (C2TNB191V1, "c2tnb191v1", None, "1.2.840.10045.3.0.5");
    /// `c2tnb191v2`.
    C2TNB191V2 = (C2TNB191V2, "c2tnb191v2", None, "1.2.840.10045.3.0.6");
    /// `c2tnb191v3`.
    C2TNB191V3 = (C2TNB191V3, "c2tnb191v3", None, "1.2.840.10045.3.0.7");
    /// `c2pnb208w1`.
    C2PNB208W1 = (C2PNB208W1, "c2pnb208w1", None, "1.2.840.10045.3.0.10") if "curves-to-320";
    /// `c2tnb239v1`.
    C2TNB239V1 = (C2TNB239V1, "c2tnb239v1", None, "1.2.840.10045.3.0.11") if "curves-to-320";
    /// `c2tnb239v2`.
    C2TNB239V2 = (C2TNB239V2, "c2tnb239v2", None, "1.2.840.10045.3.0.12") if "curves-to-320";
    /// `c2tnb239v3`.
    C2TNB239V3 = (C2TNB239V3, "c2tnb239v3", None, "1.2.840.10045.3.0.13") if "curves-to-320";
    /// `c2pnb272w1`.
    C2PNB272W1 = (C2PNB272W1, "c2pnb272w1", None, "1.2.840.10045.3.0.16") if "curves-to-320";
    /// `c2pnb304w1`.
    C2PNB304W1 = (C2PNB304W1, "c2pnb304w1", None, "1.2.840.10045.3.0.17") if "curves-to-320";
    /// `c2tnb359v1`.
    C2TNB359V1 = (C2TNB359V1, "c2tnb359v1", None, "1.2.840.10045.3.0.18") if "curves-to-576";
    /// `c2pnb368w1`.
    C2PNB368W1 = (C2PNB368W1, "c2pnb368w1", None, "1.2.840.10045.3.0.19") if "curves-to-576";
    /// `c2tnb431r1`.
    C2TNB431R1 = (C2TNB431R1, "c2tnb431r1", None, "1.2.840.10045.3.0.20") if "curves-to-576";
    /// `wap-wsg-idm-ecid-wtls1`.
    WTLS1 = (WTLS1, "wap-wsg-idm-ecid-wtls1", None, "2.23.43.1.4.1");
    /// `wap-wsg-idm-ecid-wtls3`: `sect163k1` under another object identifier.
    WTLS3 = (SECT163K1, "wap-wsg-idm-ecid-wtls3", None, "2.23.43.1.4.3");
    /// `wap-wsg-idm-ecid-wtls4`: `sect113r1` under another object identifier.
    WTLS4 = (SECT113R1, "wap-wsg-idm-ecid-wtls4", None, "2.23.43.1.4.4");
    /// `wap-wsg-idm-ecid-wtls5`: `c2pnb163v1` under another object identifier.
    WTLS5 = (C2PNB163V1, "wap-wsg-idm-ecid-wtls5", None, "2.23.43.1.4.5");
    /// `wap-wsg-idm-ecid-wtls10`: `sect233k1` under another object identifier.
    WTLS10 = (SECT233K1, "wap-wsg-idm-ecid-wtls10", None, "2.23.43.1.4.10") if "curves-to-320";
    /// `wap-wsg-idm-ecid-wtls11`: `sect233r1` under another object identifier.
    WTLS11 = (SECT233R1, "wap-wsg-idm-ecid-wtls11", None, "2.23.43.1.4.11") if "curves-to-320";
}

#[cfg(feature = "dstu")]
curves! {
    /// `dstu163`.
    DSTU163 = (DSTU163, "dstu163", None, "1.2.804.2.1.1.1.1.3.1.1.2.0");
    /// `dstu167`.
    DSTU167 = (DSTU167, "dstu167", None, "1.2.804.2.1.1.1.1.3.1.1.2.1");
    /// `dstu173`.
    DSTU173 = (DSTU173, "dstu173", None, "1.2.804.2.1.1.1.1.3.1.1.2.2");
    /// `dstu179`.
    DSTU179 = (DSTU179, "dstu179", None, "1.2.804.2.1.1.1.1.3.1.1.2.3");
    /// `dstu191`.
    DSTU191 = (DSTU191, "dstu191", None, "1.2.804.2.1.1.1.1.3.1.1.2.4");
    /// `dstu233`.
    DSTU233 = (DSTU233, "dstu233", None, "1.2.804.2.1.1.1.1.3.1.1.2.5");
    /// `dstu257`.
    DSTU257 = (DSTU257, "dstu257", None, "1.2.804.2.1.1.1.1.3.1.1.2.6");
    /// `dstu307`.
    DSTU307 = (DSTU307, "dstu307", None, "1.2.804.2.1.1.1.1.3.1.1.2.7");
    /// `dstu367`.
    DSTU367 = (DSTU367, "dstu367", None, "1.2.804.2.1.1.1.1.3.1.1.2.8");
    /// `dstu431`.
    DSTU431 = (DSTU431, "dstu431", None, "1.2.804.2.1.1.1.1.3.1.1.2.9");
}

#[cfg(feature = "dstu")]
impl Curve {
    /// The ten curves of DSTU 4145 in a polynomial basis.
    pub fn all_dstu() -> impl ExactSizeIterator<Item = Self> {
        [
            Self::DSTU163,
            Self::DSTU167,
            Self::DSTU173,
            Self::DSTU179,
            Self::DSTU191,
            Self::DSTU233,
            Self::DSTU257,
            Self::DSTU307,
            Self::DSTU367,
            Self::DSTU431,
        ]
        .into_iter()
    }
}
