//! Why a curve, a group, a key, a signature or a ciphertext was refused.

use core::fmt;

#[cfg(feature = "ecdsa")]
use crate::Hash;
use crate::ec::{MAX_DEGREE, Weakness};
#[cfg(feature = "groups")]
use crate::group::MAX_BITS;

/// Why a curve, a group, a key, a signature or a ciphertext was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are no SEC 1 encoding of a point of this size.
    MalformedPoint {
        /// The number of bytes that were given.
        found: usize,
        /// The number of bytes in one coordinate of this curve.
        coordinate_len: usize,
    },
    /// A coordinate, a coefficient or an element is too large for the field, or an element of a group is 0.
    OutOfRange,
    /// The point does not satisfy the equation of the curve.
    NotOnCurve,
    /// The sign bit of a compressed or hybrid point is not that of any point with its coordinates.
    WrongSignBit,
    /// The point at infinity cannot be a public key or a generator.
    Infinity,
    /// The point or the element is outside the subgroup that the generator generates.
    NotInSubgroup,
    /// The operands are on different curves.
    DifferentCurves,
    /// A private key is 0, or is not below the order of the generator.
    ScalarOutOfRange,
    /// A public key is not that of the private key.
    KeyMismatch,
    /// A new key was asked for on a weak curve.
    WeakCurve(Weakness),
    /// A digest does not have the length of its hash.
    #[cfg(feature = "ecdsa")]
    DigestLength {
        /// The hash of the key.
        hash: Hash,
        /// The number of bytes that were given.
        found: usize,
    },
    /// The bytes are not two integers in strict DER.
    MalformedSignature,
    /// A raw signature has the wrong length for its key.
    RawSignatureLength {
        /// The number of bytes that would be right.
        expected: usize,
        /// The number of bytes that were given.
        found: usize,
    },
    /// The signature is not one of this message by this key.
    BadSignature,
    /// The modulus of a curve does not make a field.
    Field(crate::Error),
    /// The degree of a curve is above [`MAX_DEGREE`].
    DegreeTooLarge(u32),
    /// b = 0, so the curve is singular.
    Singular,
    /// The order of the generator is not an odd prime.
    CompositeOrder,
    /// The order n is at most 4·2^(m/2), so it does not settle the number of points.
    OrderTooSmall,
    /// n times the generator is not the point at infinity, or n is too large for any curve.
    WrongOrder,
    /// The cofactor times n is not the number of points.
    WrongCofactor,
    /// The embedding degree is at most 100, so a pairing would break the curve.
    SmallEmbeddingDegree(u32),
    /// The operands belong to different groups.
    DifferentGroups,
    /// The group is so small that no nonce gives a signature.
    NoSignature,
    /// The field has this many bits, which is above `group::MAX_BITS`.
    #[cfg(feature = "groups")]
    TooLarge(u64),
    /// The field is GF(p^m) for m above 1, over a prime of more than 64 bits.
    LargeExtension,
    /// p is not an odd prime.
    CompositeModulus,
    /// No order was given, and (p − 1)/2 is not an odd prime.
    NotASafePrime,
    /// q does not divide the number of units in the field.
    OrderDoesNotDivide,
    /// g does not have order q.
    BadGenerator,
    /// g generates all the units modulo a safe prime, and so has order 2q.
    GeneratorOfEvenOrder,
    /// The whole group lies in the subfield of this degree.
    InSubfield(u32),
    /// The identity cannot be a public key.
    Identity,
    /// A new key or new parameters were asked for in a weak group.
    #[cfg(feature = "groups")]
    WeakGroup(crate::group::Weakness),
    /// A key from a file is in a group that [is broken](crate::group::Group::is_broken), so it is not verified
    /// with or encrypted to.
    #[cfg(feature = "groups")]
    BrokenGroup(crate::group::Weakness),
    /// DSA parameters cannot have these sizes.
    #[cfg(feature = "groups")]
    ParameterSizes,
    /// A [`Monitor`](crate::Monitor) asked to stop.
    Interrupted,
    /// The data do not start as an encrypted file does.
    NotEncrypted,
    /// An encrypted file has this version, which is from a later release.
    UnknownVersion(u8),
    /// The key is wrong, or the encrypted file was changed or cut off.
    DecryptionFailed,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::MalformedPoint { found, coordinate_len } => {
                let [short, long] = [1 + coordinate_len, 1 + 2 * coordinate_len];
                return write!(f, "the point is malformed, or is for another curve: it has {found} bytes, and here it must have {short} that start with 02 or 03, or {long} that start with 04, 06 or 07");
            }
            Self::OutOfRange => "a value is out of range: it is too large for the field, or is 0 in a group of units",
            Self::NotOnCurve => "the point is not on the curve",
            Self::WrongSignBit => "the first byte of the point has the wrong sign bit",
            Self::Infinity => "the point is the point at infinity",
            Self::NotInSubgroup => "the value is outside the subgroup of prime order",
            Self::DifferentCurves => "the keys or points are on different curves",
            Self::DifferentGroups => "the keys or elements are in different groups",
            Self::ScalarOutOfRange => "the private scalar must be from 1 to n - 1, for a curve or a group of order n",
            Self::KeyMismatch => "the public key does not belong to the private key",
            Self::WeakCurve(weakness) => return write!(f, "the curve is weak: {weakness}"),
            #[cfg(feature = "ecdsa")]
            Self::DigestLength { hash, found } => {
                return write!(f, "the digest has {found} bytes, but one of {hash} has {}", hash.digest_len());
            }
            Self::NoSignature => "the group is too small to sign this message in",
            Self::MalformedSignature => "the signature is not two integers in strict DER",
            Self::RawSignatureLength { expected, found } => {
                return write!(f, "the raw signature has {found} bytes, but with this key it has {expected}");
            }
            Self::BadSignature => "the signature does not verify",
            Self::Field(error) => return write!(f, "the curve has no field: {error}"),
            Self::DegreeTooLarge(m) => return write!(f, "the curve has degree {m}, and the limit is {MAX_DEGREE}"),
            Self::Singular => "the curve is singular: b must not be 0",
            Self::CompositeOrder => "the order of the group is not an odd prime",
            Self::OrderTooSmall => "the order n of the curve must be above 4 * 2^(m/2)",
            Self::WrongOrder => "n is not the order of the generator",
            Self::WrongCofactor => "the cofactor times n is not the number of points on the curve",
            Self::SmallEmbeddingDegree(k) => {
                return write!(f, "the curve has embedding degree {k}, which must be above 100 to resist pairings");
            }
            #[cfg(feature = "groups")]
            Self::TooLarge(bits) => return write!(f, "the group's field has {bits} bits, and the limit is {MAX_BITS}"),
            Self::LargeExtension => "a group in GF(p^m) with m above 1 needs a prime below 2^64",
            Self::CompositeModulus => "the modulus p of the group is not an odd prime",
            Self::NotASafePrime => "p is not a safe prime, so the order q of the group must be given with it, as X9.42 does",
            Self::OrderDoesNotDivide => "the order q does not divide the number of units in the field",
            Self::BadGenerator => "the generator g does not have the prime order q",
            Self::GeneratorOfEvenOrder => {
                "the generator has even order, as from `dhparam` in OpenSSL 1.1.1 and earlier, so each \
                 key would leak a bit; make new parameters, or use ffdhe2048"
            }
            Self::InSubfield(degree) => {
                return write!(f, "the whole group lies in the subfield of degree {degree}; use that field, or another order");
            }
            Self::Identity => "the value is the identity, which cannot be a public key",
            #[cfg(feature = "groups")]
            Self::WeakGroup(weakness) => return write!(f, "the group is weak: {weakness}"),
            #[cfg(feature = "groups")]
            Self::BrokenGroup(weakness) => return write!(f, "anyone can break the key's group: {weakness}"),
            #[cfg(feature = "groups")]
            Self::ParameterSizes => return write!(f, "DSA takes a p of 512 to {MAX_BITS} bits, and a q of 160, 224 or 256"),
            Self::NotEncrypted => "this is not a file that carryless encrypted",
            Self::UnknownVersion(version) => {
                return write!(f, "the file has version {version} of the format, which needs a later carryless");
            }
            Self::DecryptionFailed => "wrong key, or the file was changed or cut off",
            Self::Interrupted => "interrupted",
        })
    }
}

impl core::error::Error for Error {}
