import json
import re

import pytest
from support.sources import BANK, DEPOSIT_IN_MAIN, EXAMPLES, actor


def test_text_shows_each_call_what_it_printed_and_how_it_ended(actorlens, write):
    write("Bank.swift", BANK)
    calls = [("deposit", [5, "café"]), ("withdraw", [9]), ("share", [0]), ("balance", [])]
    content = {"init": {"opening": 1}, "calls": [{"target": t, "args": a} for t, a in calls]}
    write("calls.json", "\ufeff" + json.dumps(content, indent=1).replace("\n", "\r\n"))
    done = actorlens("run", "--calls", "calls.json")
    assert done.status == 1
    *returned, trap, place, skipped = done.out.splitlines()
    assert returned == [
        "Bank(opening: 1)",
        'Bank.deposit(_:note:) with 5, "café"',
        "  | deposited 5 for café",
        '  returned {"balance":6,"note":"café"}',
        "Bank.withdraw(_:) with 9",
        "  threw insufficient(needed: 3)",
        "  at Bank.swift:30:19 in Bank.withdraw(_:)",
        "Bank.share(among:) with 0",
    ]
    assert trap.startswith("  trap: ")
    assert place.startswith("  at Bank.swift:37")
    assert skipped == "1 later call did not run"


def test_a_target_may_be_given_by_its_identifier(actorlens, write):
    write("Bank.swift", BANK)
    values = ("--args", '[2, "x"]', "--init", '{"opening": 40}')
    forms = ("--engine", "jit", "--accessor", "buffer", "--optimize", "--format", "json")
    done = actorlens("run", "--target", DEPOSIT_IN_MAIN, *values, *forms)
    assert done.status == 0
    assert done.json["outcomes"][0]["result"] == {"balance": 42, "note": "x"}


def test_type_binds_a_generic_parameter(actorlens, write):
    write("Shop.swift", actor("distributed func echo<T: Codable>(_ value: T) -> T { value }"))
    done = actorlens("run", "--target", "echo", "--type", "T=[Int]", "--args", "[[1, 2]]")
    assert (done.status, done.out) == (0, "Shop.echo(_:) with [1,2], T = [Int]\n  returned [1,2]\n")


def test_timeout_ends_an_endless_loop(actorlens, write):
    write("Shop.swift", actor("distributed func spin() { while true {} }"))
    done = actorlens("run", "--target", "spin", "--timeout", "0.2", "--format", "json")
    assert done.status == 1
    assert done.json["outcomes"][0]["timeout"] is True


def test_a_run_tells_of_declarations_that_it_goes_without(actorlens, write):
    write("Rate.swift", "func rate(_ n: Double) -> Int { 1 }\nfunc rate(_ n: Int) -> { 2 }")
    write("Shop.swift", actor("distributed func price() -> Int { rate(3) }"))
    done = actorlens("run", "Shop.swift", "--target", "price", "--format", "json")
    [warning] = done.json["warnings"]
    assert (warning["file"], warning["line"]) == ("Rate.swift", 2)
    assert done.err == f"actorlens: Rate.swift:2:{warning['column']}: {warning['message']}\n"


def test_the_module_to_run_is_found_among_several(actorlens):
    done = actorlens(
        "run", EXAMPLES, "--calls", EXAMPLES / "shop/lunch.calls.json", "--format", "json"
    )
    results = [each["result"] for each in done.json["outcomes"]]
    assert results == [1, 1, {"item": "tea", "size": "large", "count": 1}]


def test_overloads_on_one_line_are_told_apart_by_column(actorlens, write):
    both = "distributed func f(_ n: Int) -> Int { 1 }; distributed func f(_ s: String) -> Int { 2 }"
    write("Shop.swift", actor(both))
    listed = actorlens("run", "--target", "f").err
    second = re.findall(r"Shop\.swift:\d+:\d+", listed)[1]
    [outcome] = actorlens("run", "--target", second, "--format", "json").json["outcomes"]
    assert outcome["result"] == 2


def test_a_saved_run_replays_and_fails_on_a_difference(actorlens, write):
    write("Sources/Bank.swift", BANK)
    calls = [("deposit", [5, "café"]), ("withdraw", [9]), ("share", [0])]
    write("in.json", json.dumps({"calls": [{"target": t, "args": a} for t, a in calls]}))
    write("tests/visit.calls.json", "old")
    actorlens("run", "Sources", "--calls", "in.json", "--save", "tests/visit.calls.json")
    write("Other.swift", BANK)  # the file names its own sources

    done = actorlens("run", "--calls", "tests/visit.calls.json")
    assert (done.status, done.out.splitlines()[-1]) == (0, "3 of 3 recorded outcomes matched")

    write("Sources/Bank.swift", BANK.replace("deposited", "took"))
    done = actorlens("run", "--calls", "tests/visit.calls.json", "--format", "json")
    assert (done.status, done.json["as_expected"]) == (1, False)
    assert [each["difference"] for each in done.json["outcomes"]] == [
        'expected the output "deposited 5 for café\\n", but got "took 5 for café\\n"',
        None,
        None,
    ]


@pytest.mark.parametrize(
    ("expected", "status"),
    [
        ({"result": 1.0}, 0),
        ({"result": True}, 1),
        ({"error": "1"}, 1),
        ({"trap": False}, 2),
        ({}, 2),
    ],
)
def test_an_expectation_is_compared_by_value_and_kind(actorlens, write, expected, status):
    write("Shop.swift", actor("distributed func one() -> Int { 1 }"))
    write("calls.json", json.dumps({"calls": [{"target": "one", "expect": expected}]}))
    assert actorlens("run", "--calls", "calls.json").status == status


def test_a_trace_and_the_state_as_text(actorlens):
    lot = '[{"name": "clock", "reserve": 100}]'
    flags = "--remote", "--trace", "--fail", "2", "--state"
    done = actorlens("run", EXAMPLES / "auction", "--target", "sell", "--args", lot, *flags)
    lines = done.out.splitlines()
    assert "   2 Auctioneer 1 <- Bidder 2: threw the transport lost the request" in lines
    assert "   4 Auctioneer 1 -> Bidder 3: Bidder.pay(_:), remote" in lines
    assert "       buffer     9600000000000000" in lines
    assert '  id: LocalTestingActorID = LocalTestingActorID(id: "1")' in lines


def test_a_saved_run_repeats_its_random_numbers_and_times(actorlens, write, tmp_path):
    stamp = 'distributed func stamp() -> String { "\\(UUID()) \\(Date().timeIntervalSince1970)" }'
    write("Shop.swift", "import Foundation\n" + actor(stamp))
    actorlens("run", "--target", "stamp", "--trace", "--save", "saved.json")
    assert actorlens("run", "--calls", "saved.json").status == 0
    saved = json.loads((tmp_path / "saved.json").read_text())
    for key in ("seed", "clock"):
        write("less.json", json.dumps({k: v for k, v in saved.items() if k != key}))
        assert actorlens("run", "--calls", "less.json").status == 1


@pytest.mark.parametrize(
    ("key", "value"),
    [("seed", "-1"), ("seed", "1.5"), ("seed", '"1"'), ("clock", "1"), ("clock", "[1e999]")],
)
def test_a_faulty_seed_or_clock_is_named(actorlens, write, key, value):
    write("Bank.swift", BANK)
    write("calls.json", f'{{"{key}": {value}, "calls": [{{"target": "balance"}}]}}')
    done = actorlens("run", "--calls", "calls.json")
    assert done.status == 2 and f"{key} must be" in done.err
