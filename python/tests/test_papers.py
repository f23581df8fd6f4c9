"""The papers' algorithms and tables, as Python sees them."""

import pytest

from carryless import GF, BinaryRing, papers

BINARY, ODD = GF(2**163), GF(65437, 16)


@pytest.mark.parametrize("name", papers.algorithms())
def test_each_algorithm_agrees_with_the_engine(name):
    field = ODD if name.startswith("hamburg") and "sliding" not in name else BINARY
    a, b = field.Random(seed=1), field.Random(seed=2)
    value, counts = papers.multiply(name, a, b, word=16)
    assert value == a * b and counts["product"] == 1
    assert papers.power(name, a, -(3**20), word=16).value == a ** -(3**20)


def test_options_reach_the_algorithm():
    a, b = BINARY(2**162), BINARY(3)
    for word, s in [(8, 21), (16, 11), (32, 6), (64, 3)]:
        assert papers.multiply("koc-acar-word", a, b, word=word).counts["mulgf2"] == 2 * s * s + s
    assert "lookup" in papers.multiply("koc-acar-word", a, b, mulgf2="tables").counts
    assert papers.power("hamburg-sliding-window", a, 0, window=3).counts["product"] == 3


def test_tables():
    found = {table.name: table for table in papers.tables("Hamburg", length="brief")}
    assert found["Table 3.1"].rows[-1] == ("m = 64, ADD", 3864, 3864, None, "counted", None, None)
    assert str(found["Table 3.1"]).startswith("Table 3.1: ")
    assert found["Table 4.1"].rows[0].unit == "s"
    cheap = papers.tables("hamburg", length="brief", cycles={"mul": 2})
    rows = [row for table in cheap for row in table.rows if row.label == "integer product"]
    assert [(row.published, row.ours) for row in rows] == [(70, 2)]


ONE = BINARY(1)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: papers.multiply("comb", ONE, ONE), ValueError, "lopez-dahab-comb"),
        (lambda: papers.multiply("koc-acar-bit", ONE, None), TypeError, "element"),
        (lambda: papers.multiply("koc-acar-bit", ONE, ODD(1)), TypeError, "mixed"),
        (lambda: papers.multiply("koc-acar-bit", ONE, ONE, word=12), ValueError, "8, 16"),
        (lambda: papers.multiply("koc-acar-bit", ONE, ONE, mulgf2="x"), ValueError, "emulation"),
        (lambda: papers.power("hamburg-schoolbook", ONE, 2), ValueError, "odd p"),
        (lambda: papers.power("koc-acar-bit", BINARY(0), -1), ZeroDivisionError, "zero"),
        (lambda: papers.power("koc-acar-bit", BinaryRing(0x22)(3), 2), ValueError, "divide"),
        (lambda: papers.power("koc-acar-bit", ONE, 2.0), TypeError, "integer"),
        (lambda: papers.tables("knuth"), ValueError, "hamburg"),
        (lambda: papers.tables("hamburg", length="long"), ValueError, "brief"),
        (lambda: papers.tables("hamburg", cycles={"mul": 0}), ValueError, "positive"),
    ],
)
def test_refusals(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
