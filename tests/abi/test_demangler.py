"""Identifiers read back, as swift-demangle reads them."""

import json
from contextlib import suppress
from random import Random

import pytest
from abi.plans import assert_demangled_alike
from support.programs import cases_of
from support.swiftc import needs_swiftc

from actorlens_analysis.abi.demangler import demangle
from actorlens_analysis.abi.symbol_reader import UndecodableError

RECORDED = [
    target["identifier"]
    for case in cases_of("abi")
    for target in json.loads(case.with_suffix(".json").read_text(encoding="utf-8"))["targets"]
]
# Apple's spellings, a method's own symbol, and types that no recorded case has.
OTHERS = [
    "$s3App4DeskC1fyySo9NSDecimalaYaKFTE",
    "$s3App4DeskC1fyy10Foundation11MeasurementVySo10NSUnitMassCGYaKFTE",
    "$s3App4CalcC3add_1bSis4Int8V_SitF",
    "$s3App4DeskC1fyyS2iYaKcSgYaKFTE",
]


@needs_swiftc
def test_agrees_with_swift_demangle():
    assert_demangled_alike(RECORDED + OTHERS)


def test_a_stub_s_back_references_are_read_as_swiftc_wrote_them():
    """This is swiftc's name for two arrays, though swift-demangle reads only one in it."""
    decoded = demangle("$s3App3$BbC5twiceyySayAA7AddressVG_AFtYaKFTE")
    assert decoded.parameters == ("[App.Address]", "[App.Address]")


def test_the_parts_of_an_identifier():
    decoded = demangle("$s3App4CalcC3add_1bSis4Int8V_SitYaKFTE")
    assert (decoded.path, decoded.name, decoded.labels) == (("App", "Calc"), "add", (None, "b"))
    assert (decoded.parameters, decoded.result) == (("Swift.Int8", "Swift.Int"), "Swift.Int")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("3App", "does not start with"),
        ("$s3App4CalcC3ad", "ends too early"),
        ("$s3App4CalcCAZ", "at character 14"),
        ("$s3App4CalcC1fyySiSg" + "".join(f"_A{chr(69 + n)}tSg" for n in range(20)), "too large"),
    ],
)
def test_a_fault_is_named(text, reason):
    with pytest.raises(UndecodableError, match=reason):
        demangle(text)


def test_a_damaged_identifier_never_crashes():
    random, decoded = Random(1), 0
    for identifier in RECORDED * 10:
        at = random.randrange(2, len(identifier))
        patch = random.choice(RECORDED)[random.randrange(40) :][: random.randrange(4)]
        with suppress(UndecodableError):
            decoded += bool(
                str(demangle(identifier[:at] + patch + identifier[at + random.randrange(3) :]))
            )
    assert 0 < decoded < 10 * len(RECORDED)
