"""Zigbee Smart Energy. The link keys and the tags are from annexes C.5 and C.6 of its specification
1.4a.
"""

import json

import pytest
from support import shared_file

import carryless
from carryless import ec, hashes, zigbee

RESULTS = {
    1: ("86d58aaa998e2faefaf9fef49606543a", "b82f1f9774740c32f80fcfc3921b6420"),
    2: ("aa4689c70be0faf0c9be534abd9f4cdc", "bf7e1a26d4ef7038b56813e465a131c9"),
}


@pytest.mark.parametrize("suite", [1, 2])
def test_the_published_exchange(suite):
    example = json.loads(shared_file("zigbee.json"))[suite - 1]
    curve, authority = ec.get_curve(example["curve"]), bytes.fromhex(example["ca_public"])

    def side(name):
        values = example[name]
        key, ephemeral = (
            ec.derive_private_key(int(values[which], 16) % curve.group_order, curve)
            for which in ("private", "ephemeral_private")
        )
        certificate = bytes.fromhex(values["certificate"])
        assert zigbee.public_key(certificate, authority) == key.public_key()
        state = zigbee.KeyEstablishment(
            certificate, key, authority, initiator=name == "initiator", ephemeral_key=ephemeral
        )
        assert state.ephemeral_point.hex() == values["ephemeral_public"]
        return certificate, key, ephemeral, state

    (u_certificate, u_key, u_new, u), (v_certificate, v_key, v_new, v) = map(
        side, ("initiator", "responder")
    )
    z = u_key.exchange(ec.ECMQV(u_new, v_new.public_key()), v_key.public_key())
    mac_key, link_key = zigbee.derive_keys(z)
    assert z.hex() == example["z"] and link_key == zigbee.aes_mmo(z + bytes([0, 0, 0, 2]))
    u_tag = u.exchange(v_certificate, v.ephemeral_point)
    v_tag = v.exchange(u_certificate, u.ephemeral_point)
    assert (v.confirm(u_tag).hex(), u_tag.hex()) == RESULTS[suite]
    assert u.confirm(v_tag) == link_key
    names = [
        zigbee.Certificate(c).subject.to_bytes(8, "big") for c in (u_certificate, v_certificate)
    ]
    assert u_tag == zigbee.mac(
        mac_key, b"".join([b"\2", *names, u.ephemeral_point, v.ephemeral_point])
    )


def enrolled(authority, suite, **fields):
    request = zigbee.generate_private_key(suite)
    certificate, contribution = zigbee.issue(authority, request.public_key(), **fields)
    return certificate, zigbee.private_key(
        certificate, contribution, request, authority.public_key()
    )


def test_the_fields_read_back():
    one, _ = enrolled(zigbee.generate_private_key(1), 1, subject=2**64 - 1, issuer=0)
    assert (one.suite, one.subject, one.issuer, one.serial) == (1, 2**64 - 1, 0, None)
    assert one.profile_attributes == b"\1\x09" + bytes(8) == bytes(one)[38:]
    fields = {
        "subject": 1,
        "issuer": 2,
        "serial": 3,
        "valid_from": -4,
        "valid_for": 0,
        "key_usage": 8,
    }
    two, key = enrolled(zigbee.generate_private_key(2), 2, **fields)
    assert {name: getattr(two, name) for name in fields} == fields
    assert zigbee.Certificate(bytes(two)) == two != one and two.profile_attributes is None
    signature = key.sign(b"a price", ec.ECDSA(hashes.AESMMO()), raw=True)
    digest = zigbee.aes_mmo(b"a price")
    key.public_key().verify(signature, digest, ec.ECDSA(ec.Prehashed("AES-MMO")), raw=True)


def test_refusals():
    authority, other = zigbee.generate_private_key(1), zigbee.generate_private_key(2)
    certificate, key = enrolled(authority, 1, subject=1, issuer=2)
    point, names = key.public_key(), {"subject": 1, "issuer": 2}
    for call, cause in [
        (lambda: zigbee.Certificate(bytes(certificate)[1:]), "has 47 bytes"),
        (lambda: zigbee.public_key(certificate, other.public_key()), "one Zigbee suite"),
        (lambda: zigbee.issue(other, point, **names), "one Zigbee suite"),
        (lambda: zigbee.issue(authority, point, serial=1, **names), "has no serial"),
        (lambda: zigbee.issue(authority, point, subject=2**64, issuer=0), "subject must be"),
        (lambda: zigbee.private_key(certificate, b"\1", key, point), "does not belong"),
        (lambda: key.exchange(ec.ECMQV(other, point), point), "different curves"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    state = zigbee.KeyEstablishment(certificate, key, authority.public_key(), initiator=True)
    with pytest.raises(ValueError, match="call exchange"):
        state.confirm(bytes(16))
    tag = state.exchange(certificate, point)
    with pytest.raises(ValueError, match="serves one exchange"):
        state.exchange(certificate, point)
    with pytest.raises(carryless.InvalidSignature):
        state.confirm(tag)
    with pytest.raises(ValueError, match="one try"):
        state.confirm(tag)
