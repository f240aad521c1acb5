"""What a run builds for `any P`, and what it says of an actor that neither engine can build."""

import json

import pytest
from support.sources import actor
from support.swiftc import needs_swiftc

ENGINES = ["jit", pytest.param("swiftc", marks=needs_swiftc)]
OFFER = "--engine swiftc can run it"
PRICED = (
    actor(
        "let prices: any Prices",
        "init(prices: any Prices, actorSystem: ActorSystem) {",
        "    self.actorSystem = actorSystem; self.prices = prices",
        "}",
        "distributed func price() -> Int { prices.price }",
    )
    + "protocol Prices: Sendable { var price: Int { get } }\n"
)
CONFORMERS = """
struct Doubled: Prices { let base: any Prices; var price: Int { 2 * base.price } }
final class Fixed: Prices { let price: Int; init(price: Int) { self.price = price } }
enum Lists { struct Usual: Prices { var price: Int { 7 } } }
struct Generic<T>: Prices { var price: Int { 0 } }
private struct Hidden: Prices { var price: Int { 0 } }
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path_factory, monkeypatch):
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr("actorlens_server.toolchain.scratch.user_cache_path", lambda _: cache)


@pytest.fixture
def priced(actorlens, write):
    write("Shop.swift", PRICED)
    write("Prices.swift", CONFORMERS)
    return lambda *options: actorlens("run", "--target", "price", *options)


def test_the_plainest_conformer_is_built_and_named(priced):
    assert priced().out.splitlines() == [
        'Shop(prices: {"Lists.Usual":{}})',
        "Shop.price()",
        "  returned 7",
    ]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_conformer_is_chosen_by_name_with_its_own_arguments(priced, engine):
    given = {"prices": {"Doubled": {"base": {"Fixed": {"price": 21}}}}}
    done = priced("--init", json.dumps(given), "--engine", engine, "--format", "json")
    assert done.json["outcomes"][0]["result"] == 42


@pytest.mark.parametrize("given", ['{"Hidden": {}}', "{}", '{"Fixed": {}, "Doubled": {}}'])
def test_any_other_choice_is_told_what_there_is(priced, given):
    done = priced("--init", f'{{"prices": {given}}}')
    assert done.status == 2
    assert done.err.endswith('{"Lists.Usual": {}} or {"Fixed": {}} or {"Doubled": {}}\n')


def test_a_struct_is_built_by_its_memberwise_initializer(actorlens, write):
    text = PRICED.replace("any Prices", "Rates").replace("prices.price", "prices.a + prices.b")
    write("Shop.swift", text + "struct Rates { let a: Int; var b = 2; let c = 3 }")
    assert (
        "returned 42" in actorlens("run", "--target", "price", "--init", '{"prices":{"a":40}}').out
    )


LOCAL = actor("distributed func price() -> Int { 2 }").removeprefix("import Distributed\n")


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        (PRICED, 8, "give the parameter a default value, or add an initializer without it"),
        (f"import Distributed\nfunc test() {{\n{LOCAL}}}\n{LOCAL}", 5, "inside a function"),
    ],
    ids=["no conformer", "local actor"],
)
def test_the_toolchain_is_not_offered_for_what_it_refuses_too(actorlens, write, text, line, reason):
    write("Shop.swift", text)
    command = ("run", "--target", f"Shop.swift:{line}")
    told = actorlens(*command).out
    assert reason in told and OFFER not in told
    assert actorlens(*command, "--format", "json").json["outcomes"][0]["toolchain"] is False
    refused = actorlens(*command, "--engine", "swiftc")
    assert refused.status == 2 and reason in refused.err


def test_the_toolchain_is_offered_for_what_an_absent_module_declares(actorlens, write):
    write("Shop.swift", "import Money\n" + actor("distributed func pay(_ coin: Coin) {}"))
    assert OFFER in actorlens("run", "--target", "pay").out


def test_private_namesakes_are_told_apart_by_their_files(actorlens, write):
    for name, price in (("A", 1), ("B", 2)):
        text = actor(f"distributed func price() -> Int {{ {price} }}")
        write(f"{name}.swift", text.replace("distributed actor", "private distributed actor"))
    write("calls.json", json.dumps({"actor": "Shop", "calls": [{"target": "price"}]}))
    complaint = actorlens("run", "--calls", "calls.json").err
    assert "A.swift:2:27), main.Shop (" in complaint
    assert complaint.endswith("B.swift:2:27); name the file that declares it\n")
    assert "returned 2" in actorlens("run", "B.swift", "--calls", "calls.json").out
