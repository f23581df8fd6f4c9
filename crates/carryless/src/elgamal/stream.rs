//! Data of any length, under a key that ElGamal encapsulates. `docs/groups.md` gives the format.

use std::io::{self, Read, Write};
use std::vec::Vec;

use aead_stream::{DecryptorBE32, EncryptorBE32};
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use hkdf::Hkdf;
use rand_core::CryptoRng;
use sha2::Sha256;
use zeroize::Zeroizing;

use crate::dh::{PrivateKey, PublicKey, SharedSecret};
use crate::group::{Error, Group, OrderKind};
use crate::key::PrimeOrderGroup;

const MAGIC: &[u8] = b"carryless-enc";
const VERSION: u8 = 1;
const CHUNK_LEN: usize = 1 << 16;
const TAG_LEN: usize = 16;

/// Encrypts all of `input` to `output`, in constant memory.
///
/// It hides the data and detects any change. It does not say who made the file, or hide its length.
///
/// ```
/// use carryless::group::Group;
/// use carryless::{dh, elgamal};
///
/// let rng = &mut carryless::rand_core::UnwrapErr(getrandom::SysRng);
/// let key = dh::PrivateKey::generate(&Group::named("ffdhe2048").unwrap(), rng)?;
/// let (mut sealed, mut opened) = (Vec::new(), Vec::new());
/// elgamal::encrypt_stream(key.public_key(), &b"hello"[..], &mut sealed, rng)?;
/// elgamal::decrypt_stream(&key, &sealed[..], &mut opened)?;
/// assert_eq!(opened, b"hello");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of `input` and `output`, or if there are more than 256 TiB. [`Error::BrokenGroup`] and
/// [`Error::OnlyForAgreement`] come in one of the kind `InvalidData`.
pub fn encrypt_stream<G: CryptoRng + ?Sized>(
    key: &PublicKey,
    mut input: impl Read,
    mut output: impl Write,
    rng: &mut G,
) -> io::Result<()> {
    check_stream_group(key.group()).map_err(invalid)?;
    key.group().check_trusted().map_err(invalid)?;
    // The recipient chose the group, so one that is only weak is no reason to refuse.
    let ephemeral = PrivateKey::generate_insecure(key.group(), rng);
    let header = header(&ephemeral.public_key().to_bytes());
    let secret = ephemeral.diffie_hellman(key).map_err(invalid)?;
    let mut encryptor =
        EncryptorBE32::from_aead(cipher(&secret, &header, key), &Default::default());
    output.write_all(&header)?;
    let (mut chunk, too_long) = (buffer(), |_| io::Error::from(io::ErrorKind::FileTooLarge));
    while read_chunk(&mut input, &mut chunk, CHUNK_LEN)? {
        encryptor.encrypt_next_in_place(&[], &mut *chunk).map_err(too_long)?;
        output.write_all(&chunk)?;
    }
    encryptor.encrypt_last_in_place(&[], &mut *chunk).map_err(too_long)?;
    output.write_all(&chunk)
}

/// Decrypts what [`encrypt_stream`] wrote.
///
/// Each piece is checked before it is written, but a fault can come to light after earlier pieces were.
/// **Discard the output if this fails.**
///
/// # Errors
///
/// Those of `input` and `output`, or one of the kind `InvalidData` that holds an [`Error`].
pub fn decrypt_stream(
    key: &PrivateKey,
    mut input: impl Read,
    mut output: impl Write,
) -> io::Result<()> {
    check_stream_group(key.group()).map_err(invalid)?;
    let mut chunk = buffer();
    read_chunk(&mut input, &mut chunk, MAGIC.len() + 3)?;
    let length = match *chunk.strip_prefix(MAGIC).ok_or(invalid(Error::NotEncrypted))? {
        [VERSION, high, low] => u16::from_be_bytes([high, low]),
        [version, _, _] => return Err(invalid(Error::UnknownVersion(version))),
        _ => return Err(failed(())),
    };
    if !read_chunk(&mut input, &mut chunk, length.into())? {
        return Err(failed(()));
    }
    let ephemeral = PublicKey::from_bytes(key.group(), &chunk).map_err(failed)?;
    let cipher =
        cipher(&key.diffie_hellman(&ephemeral).map_err(failed)?, &header(&chunk), key.public_key());
    let mut decryptor = DecryptorBE32::from_aead(cipher, &Default::default());
    while read_chunk(&mut input, &mut chunk, CHUNK_LEN + TAG_LEN)? {
        decryptor.decrypt_next_in_place(&[], &mut *chunk).map_err(failed)?;
        output.write_all(&chunk)?;
    }
    decryptor.decrypt_last_in_place(&[], &mut *chunk).map_err(failed)?;
    output.write_all(&chunk)
}

/// Whether files can be encrypted to keys in this group. If its order were not known, anyone who sent files could learn the
/// recipient's key from which of them open.
///
/// # Errors
///
/// [`Error::OnlyForAgreement`].
pub fn check_stream_group(group: &Group) -> Result<(), Error> {
    if group.order_kind() == OrderKind::Unknown { Err(Error::OnlyForAgreement) } else { Ok(()) }
}

fn header(ephemeral: &[u8]) -> Vec<u8> {
    [MAGIC, &[VERSION], &(ephemeral.len() as u16).to_be_bytes(), ephemeral].concat()
}

/// The key depends on every byte of the header, and on the recipient. It serves one file only.
fn cipher(secret: &SharedSecret, header: &[u8], recipient: &PublicKey) -> ChaCha20Poly1305 {
    let mut key = Zeroizing::new([0; 32]);
    let expander = Hkdf::<Sha256>::new(Some(header), secret.as_bytes());
    expander.expand(&recipient.to_bytes(), &mut *key).expect("HKDF gives up to 8,160 bytes");
    ChaCha20Poly1305::new((&*key).into())
}

/// It never grows, which would leave a copy of the data behind.
fn buffer() -> Zeroizing<Vec<u8>> {
    Vec::with_capacity(CHUNK_LEN + 2 * TAG_LEN).into()
}

/// Replaces `chunk` by the next `length` bytes, and returns whether there were that many.
fn read_chunk(input: impl Read, chunk: &mut Vec<u8>, length: usize) -> io::Result<bool> {
    crate::checkpoint();
    chunk.clear();
    Ok(input.take(length as u64).read_to_end(chunk)? == length)
}

fn invalid(error: Error) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, error)
}

fn failed<E>(_: E) -> io::Error {
    invalid(Error::DecryptionFailed)
}
