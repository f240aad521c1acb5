"""Identifiers read back, as swift-demangle reads them."""

import json
import subprocess
from contextlib import suppress
from random import Random

import pytest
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


def assert_agrees_with_swift_demangle(identifiers):
    command = ["swift-demangle", "--compact"]
    printed = subprocess.check_output(command, input="\n".join(identifiers), encoding="utf-8")
    assert [str(demangle(each)) for each in identifiers] == printed.splitlines()


@needs_swiftc
def test_agrees_with_swift_demangle():
    assert_agrees_with_swift_demangle(RECORDED + OTHERS)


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
