//! Splits a file into documents in DER, and tells what each one is.

use alloc::vec::Vec;
use core::fmt;

use der::asn1::AnyRef;
use der::{Decode, Reader, SliceReader, Tag, Tagged};

use super::pem::{self, LegacyHeader};
use super::prime_group::{Layout, leading_integers};
use super::{Error, MAX_FILE_LEN, Secret, ber, native, pkcs12};

/// What a key file can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A private key, encrypted or not. A PKCS#12 bundle counts as one until it is opened.
    PrivateKey,
    /// A public key on its own.
    PublicKey,
    /// An X.509 certificate, or a request for one.
    Certificate,
    /// A group with no key.
    Parameters,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::PrivateKey => "private key",
            Self::PublicKey => "public key",
            Self::Certificate => "certificate",
            Self::Parameters => "set of parameters",
        })
    }
}

/// The ASN.1 type of a document.
#[derive(Clone, PartialEq)]
pub enum Structure {
    Sec1,
    Pkcs8,
    EncryptedPkcs8,
    LegacyEncrypted(LegacyHeader),
    Pkcs12,
    Spki,
    Certificate,
    EcParameters,
    PrimeParameters(Layout),
    TraditionalDsa,
    Native(Kind),
    /// Recognised only so that the refusal can name it.
    Foreign(Kind, &'static str),
}

const RSA: &str = "an RSA key";

impl Structure {
    /// Goes by the tags of the fields, which DER files need anyway and a wrong label cannot upset.
    pub fn of(der: &[u8]) -> Option<Self> {
        use Tag::{BitString, Integer, OctetString, Sequence, Utf8String};
        let document = AnyRef::from_der(der).ok()?;
        if document.tag() == Tag::ObjectIdentifier {
            return Some(Self::EcParameters);
        }
        let fields = fields(document).ok()?;
        let tags: Vec<Tag> = fields.iter().map(Tagged::tag).collect();
        Some(match tags[..] {
            [Integer, OctetString, ..] => Self::Sec1,
            [Integer, Sequence, OctetString, ..] => Self::Pkcs8,
            [Sequence, OctetString] => Self::EncryptedPkcs8,
            [Sequence, BitString] => Self::Spki,
            [Sequence, Sequence, BitString] => Self::Certificate,
            [Integer, Sequence, Sequence, OctetString, ..] => Self::EcParameters,
            [Integer, Sequence] | [Integer, Sequence, Sequence] => Self::Pkcs12,
            _ if tags == [Integer; 9] => Self::Foreign(Kind::PrivateKey, RSA),
            _ if tags == [Integer; 6] => Self::TraditionalDsa,
            [Integer, Integer, ..] => {
                Self::PrimeParameters(Layout::of_numbers(&leading_integers(document).ok()?)?)
            }
            [Utf8String, Integer, .., last] if fields[0].value() == native::MAGIC.as_bytes() => {
                Self::Native(match last.is_context_specific().then(|| last.number().value()) {
                    None => Kind::Parameters,
                    Some(0) => Kind::PublicKey,
                    Some(_) => Kind::PrivateKey,
                })
            }
            _ => return None,
        })
    }

    fn foreign(label: &str) -> Option<Self> {
        let (kind, what) = match label {
            "RSAPRIVATEKEY" => (Kind::PrivateKey, RSA),
            "RSAPUBLICKEY" => (Kind::PublicKey, RSA),
            "OPENSSHPRIVATEKEY" => (Kind::PrivateKey, "an OpenSSH key"),
            "PGPPRIVATEKEYBLOCK" => (Kind::PrivateKey, "an OpenPGP key"),
            "PGPPUBLICKEYBLOCK" => (Kind::PublicKey, "an OpenPGP key"),
            _ => return None,
        };
        Some(Self::Foreign(kind, what))
    }

    fn kind(&self) -> Kind {
        match self {
            Self::Sec1 | Self::Pkcs8 | Self::EncryptedPkcs8 | Self::LegacyEncrypted(_) => {
                Kind::PrivateKey
            }
            Self::TraditionalDsa | Self::Pkcs12 => Kind::PrivateKey,
            Self::Spki => Kind::PublicKey,
            Self::Certificate => Kind::Certificate,
            Self::EcParameters | Self::PrimeParameters(_) => Kind::Parameters,
            Self::Foreign(kind, _) | Self::Native(kind) => *kind,
        }
    }
}

/// The fields of a SEQUENCE.
pub fn fields(sequence: AnyRef<'_>) -> der::Result<Vec<AnyRef<'_>>> {
    sequence.sequence(|reader| {
        let mut fields = Vec::new();
        while !reader.is_finished() {
            fields.push(reader.decode()?);
        }
        Ok(fields)
    })
}

#[derive(Clone)]
pub struct Document {
    pub structure: Structure,
    pub der: Secret,
}

/// The documents of a file, in order.
pub struct File(Vec<Document>);

impl File {
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        if file.len() > MAX_FILE_LEN {
            return Err(Error::TooLarge);
        }
        if let Some(format) = java_key_store(file) {
            return Err(Error::JavaKeyStore(format));
        }
        let mut documents = der_documents(file);
        if documents.is_empty() {
            let text = pem::squeeze(file);
            for block in pem::blocks(&text) {
                documents.extend(pem_document(&block?)?);
            }
            if let Some(der) = pem::decode_base64(&text) {
                documents = der_documents(&der);
            }
        }
        Ok(Self(documents))
    }

    /// The same, with what a PKCS#12 bundle holds in the place of the bundle.
    pub fn open(file: &[u8], password: Option<&[u8]>) -> Result<Self, Error> {
        let file = Self::parse(file)?;
        if !file.has_bundle() {
            return Ok(file);
        }
        let bundle = file.only(Kind::PrivateKey)?.ok_or(Error::NotAKeyFile)?;
        let others =
            file.0.iter().filter(|document| document.structure != Structure::Pkcs12).cloned();
        Ok(Self(pkcs12::open(&bundle.der, password)?.into_iter().chain(others).collect()))
    }

    pub fn has_bundle(&self) -> bool {
        self.0.iter().any(|document| document.structure == Structure::Pkcs12)
    }

    pub fn kind(&self) -> Result<Kind, Error> {
        [Kind::PrivateKey, Kind::PublicKey, Kind::Certificate, Kind::Parameters]
            .into_iter()
            .find(|&kind| self.all(kind).next().is_some())
            .ok_or(Error::NotAKeyFile)
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Document> {
        self.0.iter().filter(move |document| document.structure.kind() == kind)
    }

    /// The document of this kind, unless there are different ones.
    pub fn only(&self, kind: Kind) -> Result<Option<&Document>, Error> {
        let mut documents = self.all(kind);
        let Some(first) = documents.next() else { return Ok(None) };
        if documents.any(|other| other.der != first.der) {
            return Err(Error::Ambiguous(kind));
        }
        Ok(Some(first))
    }

    /// The error for a file that has nothing of the expected kind.
    pub fn lacks(&self, expected: Kind) -> Error {
        self.kind().map_or_else(|error| error, |found| Error::WrongKind { expected, found })
    }
}

impl Document {
    /// The document that `bytes` start with, and the bytes after it.
    fn split(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let strict = SliceReader::new(bytes).and_then(|mut reader| reader.tlv_bytes()).ok();
        let as_given = strict.and_then(|der| {
            Some((
                Self { structure: Structure::of(der)?, der: der.to_vec().into() },
                &bytes[der.len()..],
            ))
        });
        // A certificate's signature is of its very bytes, whatever rules they break.
        if as_given
            .as_ref()
            .is_some_and(|(document, _)| document.structure == Structure::Certificate)
        {
            return as_given;
        }
        let converted = ber::split(bytes)
            .and_then(|(der, rest)| Some((Self { structure: Structure::of(&der)?, der }, rest)));
        converted.or(as_given)
    }

    pub fn first(bytes: &[u8]) -> Option<Self> {
        Self::split(bytes).map(|(document, _)| document)
    }

    /// Refuses a document of another algorithm, by name.
    pub fn supported(&self) -> Result<&[u8], Error> {
        match self.structure {
            Structure::Foreign(_, what) => Err(Error::UnsupportedKey(what.into())),
            _ => Ok(&self.der),
        }
    }
}

/// There can be several: `openssl ecparam -genkey -outform DER` writes the curve and then the key.
/// What follows them, such as a newline or the padding of a flash page, is ignored.
fn der_documents(mut bytes: &[u8]) -> Vec<Document> {
    let mut documents = Vec::new();
    while let Some((document, rest)) = Document::split(bytes) {
        documents.push(document);
        bytes = rest;
    }
    documents
}

/// The name that `keytool` has for the format, if this is one of Java's own stores.
fn java_key_store(file: &[u8]) -> Option<&'static str> {
    match file {
        [0xfe, 0xed, 0xfe, 0xed, ..] => Some("JKS"),
        [0xce, 0xce, 0xce, 0xce, ..] => Some("JCEKS"),
        // A version, and the length of a salt. After the salt and a count, BKS has the type of its first entry in the clear.
        [0, 0, 0, 1, 0, 0, 0, 20, ..] if !matches!(file.get(32..34), Some([0, _] | [1..=4, 0])) => {
            Some("UBER")
        }
        [0, 0, 0, 1 | 2, 0, 0, 0, 20, ..] => Some("BKS"),
        _ => None,
    }
}

fn pem_document(block: &pem::Block<'_>) -> Result<Option<Document>, Error> {
    if let Some(structure) = Structure::foreign(block.label) {
        return Ok(Some(Document { structure, der: Secret::default() }));
    }
    let endings = ["KEY", "CERTIFICATE", "REQUEST", "PARAMETERS", "PKCS12"];
    if !endings.iter().any(|ending| block.label.ends_with(ending)) {
        return Ok(None);
    }
    Ok(Some(match block.decode()? {
        (Some(header), der) => Document { structure: Structure::LegacyEncrypted(header), der },
        (None, der) if let Some(layout) = Layout::of_label(block.label) => {
            Document { structure: Structure::PrimeParameters(layout), der: ber::to_der(&der) }
        }
        (None, der) => Document::first(&der).ok_or_else(|| {
            Error::malformed("the data between BEGIN and END are cut short, or are not DER or BER")
        })?,
    }))
}
