//! Our own format, for groups in GF(2^k) and GF(p^m), which have no standard one. `docs/groups.md`
//! describes it.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use der::asn1::{AnyRef, OctetStringRef, UintRef, Utf8StringRef};
use der::{Decode, Encode, Sequence};

use super::document::fields;
use super::{Error, Parameters, PrivateKey, PublicKey};
use crate::group::{Group, GroupKind, check_field_size};
use crate::{AnyField, Modulus, Ring};

pub const MAGIC: &str = "carryless";
const VERSION: u32 = 1;

#[derive(Sequence)]
struct File<'a> {
    magic: Utf8StringRef<'a>,
    version: u32,
    /// `dh` or `dsa`.
    protocol: Utf8StringRef<'a>,
    characteristic: u64,
    modulus: Utf8StringRef<'a>,
    order: UintRef<'a>,
    generator: UintRef<'a>,
    #[asn1(context_specific = "0", optional = "true")]
    public: Option<&'a OctetStringRef>,
    #[asn1(context_specific = "1", optional = "true")]
    private: Option<&'a OctetStringRef>,
}

impl<'a> File<'a> {
    /// A later version may have other fields, so the version is read first.
    fn read(der: &'a [u8]) -> Result<Self, Error> {
        let version =
            fields(AnyRef::from_der(der)?)?.get(1).map(|field| field.decode_as()).transpose()?;
        match version {
            Some(VERSION) | None => Ok(Self::from_der(der)?),
            Some(other) => Err(Error::UnknownVersion(other)),
        }
    }

    fn parameters(&self) -> Result<Parameters, Error> {
        let p = &self.characteristic.into();
        let modulus = Modulus::parse(p, self.modulus.as_str(), None).map_err(bad_field)?;
        // The size comes before the test of the modulus, which could take long.
        check_field_size(p, modulus.degree().unwrap_or(0))?;
        let field = AnyField::with_modulus(&modulus).map_err(bad_field)?;
        let group = Group::in_field(field, self.order.as_bytes(), self.generator.as_bytes())?;
        let group = group.distrusted_if_broken();
        match self.protocol.as_str() {
            "dh" => Ok(Parameters::Dh(group)),
            "dsa" => Ok(Parameters::Dsa(group)),
            _ => Err(Error::malformed("the protocol should be dh or dsa")),
        }
    }
}

fn bad_field(cause: impl core::fmt::Display) -> Error {
    Error::Malformed(format!("the group has no field: {cause}"))
}

fn required(part: Option<&OctetStringRef>) -> Result<&[u8], Error> {
    part.map(OctetStringRef::as_bytes).ok_or_else(|| Error::malformed("the key is missing"))
}

pub fn read_parameters(der: &[u8]) -> Result<Parameters, Error> {
    File::read(der)?.parameters()
}

pub fn read_public(der: &[u8]) -> Result<PublicKey, Error> {
    let file = File::read(der)?;
    file.parameters()?.public_key(required(file.public)?)
}

pub fn read_private(der: &[u8]) -> Result<PrivateKey, Error> {
    let file = File::read(der)?;
    let parameters = file.parameters()?;
    parameters
        .matching(parameters.private_key(required(file.private)?)?, Some(required(file.public)?))
}

pub fn write(
    parameters: &Parameters,
    public: Option<&[u8]>,
    private: Option<&[u8]>,
) -> Result<Vec<u8>, Error> {
    let (group, for_dsa) = (parameters.group(), matches!(parameters, Parameters::Dsa(_)));
    let GroupKind::Field(field) = group.kind() else {
        unreachable!("others have standard formats")
    };
    let characteristic =
        field.small_characteristic().expect("a larger one makes a group modulo a prime");
    let modulus = field.modulus().to_string();
    let (order, generator) = (group.order(), group.generator().to_bytes());
    let file = File {
        magic: Utf8StringRef::new(MAGIC)?,
        version: VERSION,
        protocol: Utf8StringRef::new(if for_dsa { "dsa" } else { "dh" })?,
        characteristic,
        modulus: Utf8StringRef::new(&modulus)?,
        order: UintRef::new(&order)?,
        generator: UintRef::new(&generator)?,
        public: public.map(OctetStringRef::new).transpose()?,
        private: private.map(OctetStringRef::new).transpose()?,
    };
    Ok(file.to_der()?)
}
