"""Every expected value here is what a program built by swiftc 6.0.3 printed."""

import math
import struct

import pytest

from actorlens_codegen.runtime.floats import format_float, parse_float
from actorlens_codegen.runtime.text import (
    Transform,
    grapheme_ends,
    scalar_properties,
    transform_text,
)

DESCRIPTIONS = {
    64: "0.0 -0.0 1.0 100.0 -2.5 1000000000000000.0 9007199254740992.0 9.007199254740994e+15 1e+16 "
    "0.0001 9.999e-05 1e-05 1.5e+300 5e-324 1e+23 0.30000000000000004 inf -inf nan snan",
    32: "16777216.0 1.6777218e+07 3.3554432e+07 10000000.0 1e+08 0.1 0.0001 9e-05 1e-45 "
    "3.4028235e+38 1.2621775e-29",
    16: "2047.0 4100.0 65504.0 0.1 0.0001 6e-08 0.333",
}


@pytest.mark.parametrize("bits", DESCRIPTIONS)
def test_a_description_reads_back_as_itself(bits):
    texts = DESCRIPTIONS[bits].split()
    assert [format_float(parse_float(text, bits), bits) for text in texts] == texts


def test_a_float_is_not_spelled_with_a_doubles_digits():
    (tenth,) = struct.unpack("f", struct.pack("f", 0.1))
    assert (format_float(tenth, 32), format_float(tenth, 64)) == ("0.1", "0.10000000149011612")


@pytest.mark.parametrize(
    ("text", "bits", "value"),
    [
        ("+1", 64, 1),
        ("-1.", 64, -1),
        ("-.5", 64, -0.5),
        ("1E-2", 64, 0.01),
        ("0X.8P1", 64, 1),
        ("0x1p99999", 64, math.inf),
        ("-Infinity", 64, -math.inf),
        ("1e-999", 64, 0),
        ("1\x002", 64, 1),
        ("1e39", 32, math.inf),
        ("16777217", 32, 16777216),
        ("16777217.0000000001", 32, 16777218),
        ("0x1000001.00000000001", 32, 16777218),
        ("2049.0000001", 16, 2048),
        ("65520", 16, math.inf),
    ],
)
def test_reads_a_number(text, bits, value):
    assert parse_float(text, bits) == value


@pytest.mark.parametrize(
    "text", ["", " 1", "1 ", ".", "1e", "0x", "1_0", "infinit", "nan(", "1f", "١", "--1", "0b1"]
)
def test_reads_no_number(text):
    assert parse_float(text, 64) is None


@pytest.mark.parametrize(
    "clusters",
    [
        [],
        ["a", "\r\n", "e\u0301"],
        ["🇺🇸", "🇸🇪", "\U0001f1fa"],
        ["👨\u200d👩\u200d👧", "👍🏽"],
        ["\u1100\u1161\u11a8", "가"],
        ["\u0915\u094d\u0937\u093f", "\u0915"],
        ["a\u094d", "\u0937"],
        ["\u1780\u17d2", "\u1780"],
    ],
)
def test_finds_grapheme_clusters(clusters):
    text = "".join(clusters)
    ends = grapheme_ends(text)
    found = [
        text.encode()[start:end].decode() for start, end in zip([0, *ends], ends, strict=False)
    ]
    assert found == clusters


def test_transforms_text():
    assert transform_text(Transform.COMPOSE, "e\u0301") == "é"
    assert transform_text(Transform.UPPER_CASE, "straße") == "STRASSE"
    assert transform_text(Transform.LOWER_CASE, "ΟΔΟΣ") == "οδοσ"


def test_scalar_properties():
    found = [scalar_properties(ord(each)) for each in "Aa\u00a0½!$"]
    assert found == [0b10000011, 0b10000101, 0b1000, 0b10000, 0b100000, 0b1000000]
