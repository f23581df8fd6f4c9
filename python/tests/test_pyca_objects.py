"""The objects and exceptions of pyca/cryptography. `./check python` runs these tests with its
newest release too, so none of them needs it to have binary curves.
"""

import hashlib
import pickle

import pytest
from cryptography import exceptions as their_exceptions
from cryptography import x509
from cryptography.hazmat.primitives import hashes as their_hashes
from cryptography.hazmat.primitives import serialization as their_io
from cryptography.hazmat.primitives.asymmetric import ec as their_ec
from cryptography.hazmat.primitives.asymmetric import utils as their_utils
from support import run_python

import carryless
from carryless import dh, dsa, ec, hashes
from carryless import serialization as our_io

KEY = ec.derive_private_key(3**99, ec.SECT283K1())
GROUP_KEYS = [
    kind("ffdhe2048").derive_private_key(5) for kind in (dh.DHParameters, dsa.DSAParameters)
]
ENUMS = [our_io.Encoding, our_io.PrivateFormat, our_io.PublicFormat, our_io.ParameterFormat]


def files(io):
    for encoding in (io.Encoding.PEM, io.Encoding.DER):
        for key in (KEY, *GROUP_KEYS):
            yield key.private_bytes(encoding, io.PrivateFormat.PKCS8, io.NoEncryption())
            yield key.public_key().public_bytes(encoding, io.PublicFormat.SubjectPublicKeyInfo)
        for key in GROUP_KEYS:
            yield key.parameters().parameter_bytes(encoding, io.ParameterFormat.PKCS3)
        yield KEY.private_bytes(encoding, io.PrivateFormat.TraditionalOpenSSL, io.NoEncryption())
    for form in (io.PublicFormat.CompressedPoint, io.PublicFormat.UncompressedPoint):
        yield KEY.public_key().public_bytes(io.Encoding.X962, form)


def test_their_enums_choose_what_ours_do():
    ours = list(files(our_io))
    assert list(files(their_io)) == ours and len(set(ours)) == 20


def test_their_other_choices_are_refused():
    io, public = their_io, KEY.public_key()
    with pytest.raises(ValueError, match=r"Encoding\.Raw cannot"):
        public.public_bytes(io.Encoding.Raw, io.PublicFormat.Raw)
    with pytest.raises(ValueError, match=r"PrivateFormat\.OpenSSH cannot"):
        KEY.private_bytes(io.Encoding.PEM, io.PrivateFormat.OpenSSH, io.NoEncryption())
    for wrong in (io.PrivateFormat.PKCS8, io.PublicFormat, "SubjectPublicKeyInfo", None):
        with pytest.raises(TypeError, match="member of PublicFormat"):
            public.public_bytes(io.Encoding.PEM, wrong)
    built = io.PrivateFormat.OpenSSH.encryption_builder().build(b"pw")
    with pytest.raises(their_exceptions.UnsupportedAlgorithm):
        KEY.private_bytes(io.Encoding.PEM, io.PrivateFormat.PKCS8, built)


@pytest.mark.parametrize("io", [our_io, their_io], ids=["ours", "theirs"])
def test_only_pkcs8_is_written_under_a_password(io):
    encryption = io.BestAvailableEncryption(b"pw")
    for encoding in (io.Encoding.PEM, io.Encoding.DER):
        with pytest.raises(ValueError, match="PKCS#8"):
            KEY.private_bytes(encoding, io.PrivateFormat.TraditionalOpenSSL, encryption)
    file = KEY.private_bytes(io.Encoding.PEM, io.PrivateFormat.PKCS8, encryption)
    assert carryless.load_pem_private_key(file, b"pw").private_numbers().private_value == 3**99


def test_members_of_enums_equal_theirs():
    members = [member for kind in ENUMS for member in kind]
    theirs = [getattr(getattr(their_io, type(member).__name__), member.name) for member in members]
    for i, ours in enumerate(members):
        expected = [j == i for j in range(len(members))]
        assert [ours == other for other in members] == expected
        assert (
            [ours == other for other in theirs] == [other == ours for other in theirs] == expected
        )
        assert hash(ours) == hash(theirs[i]) and pickle.loads(pickle.dumps(ours)) is ours


def test_identifiers_equal_theirs():
    # These numbers are from SEC 2.
    ours, theirs = ec.EllipticCurveOID.SECT283K1, x509.ObjectIdentifier("1.3.132.0.16")
    assert ours == theirs and theirs == ours and {theirs: 1}[ours] == {ours: 1}[theirs] == 1
    for other in (ec.EllipticCurveOID.SECT283R1, their_ec.EllipticCurveOID.SECP384R1, None):
        assert ours != other and other != ours
    assert ec.get_curve_for_oid(theirs) is ec.SECT283K1


@pytest.mark.parametrize("name", [name for name in hashes.__all__ if name.startswith("SHA")])
def test_their_hashes_are_taken(name):
    theirs = getattr(their_hashes, name)()
    digest = hashlib.new(name.lower(), b"data").digest()
    signature = KEY.sign(b"data", ec.ECDSA(name))
    assert signature == KEY.sign(b"data", ec.ECDSA(theirs))
    assert signature == KEY.sign(digest, ec.ECDSA(their_utils.Prehashed(theirs)))
    KEY.public_key().verify(signature, b"data", their_ec.ECDSA(theirs))
    KEY.public_key().verify(signature, digest, their_ec.ECDSA(their_utils.Prehashed(theirs)))


def test_their_ecdsa_is_deterministic_only_if_it_says_so():
    hash = their_hashes.SHA256()
    fixed = KEY.sign(b"data", their_ec.ECDSA(hash, deterministic_signing=True))
    assert fixed == KEY.sign(b"data", ec.ECDSA(hash))
    for algorithm in (their_ec.ECDSA(hash), their_ec.ECDSA(hash, deterministic_signing=False)):
        first, second = (KEY.sign(b"data", algorithm) for _ in range(2))
        assert len({first, second, fixed}) == 3
        KEY.public_key().verify(first, b"data", algorithm)


def test_their_ecdh_is_plain():
    secret = KEY.exchange(their_ec.ECDH(), KEY.public_key())
    assert int.from_bytes(secret, "big") == (3**198 * KEY.curve.generator).x


def test_their_exceptions_catch_ours():
    io, prime_key = their_io, their_ec.generate_private_key(their_ec.SECP256R1())
    pem = prime_key.private_bytes(io.Encoding.PEM, io.PrivateFormat.PKCS8, io.NoEncryption())
    for call in (
        lambda: carryless.load_pem_private_key(pem, None),
        lambda: ec.generate_private_key(prime_key.curve),
        lambda: ec.ECDSA(their_hashes.MD5()),
    ):
        with pytest.raises(their_exceptions.UnsupportedAlgorithm) as caught:
            call()
        assert type(pickle.loads(pickle.dumps(caught.value))) is carryless.UnsupportedAlgorithm
    for key, algorithm in ((KEY, ec.ECDSA("sha256")), (GROUP_KEYS[1], "sha256")):
        with pytest.raises(their_exceptions.InvalidSignature) as caught:
            key.public_key().verify(key.sign(b"data", algorithm), b"other", algorithm)
        assert caught.type is carryless.InvalidSignature


FAILURE = """
        from carryless import ec
        try:
            ec.derive_private_key(5, "K-163").public_key().verify(b"", b"", ec.ECDSA("sha1"))
        except Exception as error:
            raised = error
"""


def test_their_exceptions_may_be_imported_last():
    program = """
        from cryptography.exceptions import InvalidSignature
        print(isinstance(raised, InvalidSignature))
    """
    assert run_python(FAILURE + program) == "True"


def test_all_works_without_them():
    before = """
        import sys
        sys.modules["cryptography"] = None
    """
    after = """
        import carryless
        print(type(raised) is carryless.exceptions.InvalidSignature, type(raised).__base__.__name__)
        print(len({*carryless.serialization.Encoding, ec.EllipticCurveOID.SECT163K1}))
    """
    assert run_python(before + FAILURE + after).split() == ["True", "Exception", "4"]


@pytest.mark.parametrize("encoding", ["PEM", "DER"])
def test_a_public_loader_refuses_a_private_key(encoding):
    io, name = their_io, f"load_{encoding.lower()}_public_key"
    choices = getattr(io.Encoding, encoding), io.PrivateFormat.PKCS8
    keys = KEY, *GROUP_KEYS, their_ec.generate_private_key(their_ec.SECP256R1())
    secrets = [key.private_bytes(*choices, io.NoEncryption()) for key in keys]
    secrets.append(KEY.private_bytes(*choices, io.BestAvailableEncryption(b"pw")))
    secrets.append(
        KEY.private_bytes(choices[0], io.PrivateFormat.TraditionalOpenSSL, io.NoEncryption())
    )
    public = KEY.public_key().public_bytes(choices[0], io.PublicFormat.SubjectPublicKeyInfo)
    assert getattr(carryless, name)(public) == KEY.public_key()
    for secret in secrets:
        with pytest.raises(ValueError):
            getattr(io, name)(secret)
        for file in (secret, public + secret, secret + public):
            with pytest.raises(ValueError, match="holds a private key"):
                getattr(carryless, name)(file)
