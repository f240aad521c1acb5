import pytest
from support.sources import BANK, DEPOSIT_IN_APP, EXAMPLES, actor


def test_json_has_the_facts_of_each_target(actorlens, write):
    write("Bank.swift", BANK + "protocol Open: DistributedActor { distributed func ping() }\n")
    content = actorlens("describe", "--module", "App", "--format", "json").json
    assert [each["name"] for each in content["requirements"]] == ["Open.ping()"]
    deposit, *others = content["targets"]
    assert len(others) == 3
    wanted = {"module": "App", "file": "Bank.swift", "line": 22, "identifier": DEPOSIT_IN_APP}
    assert wanted.items() <= deposit.items()
    assert [(p["offset"], p["size"]) for p in deposit["parameters"]] == [(0, 4), (8, 16)]


@pytest.mark.parametrize(
    "target",
    [
        "App.Bank.deposit(_:note:)",
        "Bank.deposit(_:note:)",
        "deposit",
        DEPOSIT_IN_APP,
        "Bank.swift:22",
    ],
)
def test_a_target_has_many_names(actorlens, write, target):
    write("Bank.swift", BANK)
    done = actorlens("describe", "--module", "App", "--target", target)
    assert done.status == 0
    assert done.out.startswith("Bank.deposit(_:note:) (Bank.swift:22)\n")
    assert done.out.count("Identifier: ") == 1


def test_an_ambiguous_name_lists_the_candidates(actorlens, write):
    write("Shop.swift", actor("distributed func add(a: Int) {}", "distributed func add(b: Int) {}"))
    done = actorlens("describe", "--target", "add")
    assert done.status == 2
    assert "add(a:)" in done.err
    assert "add(b:)" in done.err


def test_a_package_gives_the_module_and_the_types_of_its_other_targets(actorlens):
    counter = EXAMPLES / "shop/Sources/Shop/Counter.swift"
    [place] = actorlens("describe", counter, "--target", "place", "--format", "json").json[
        "targets"
    ]
    assert place["module"] == "Shop"
    assert [(p["offset"], p["size"]) for p in place["parameters"]] == [(0, 18), (18, 1)]


@pytest.mark.parametrize(
    ("broken", "place"),
    [
        ("distributed func lost(_ n: ) {}", "4:32"),
        ("struct Inner { var count = 5 + }", "4:34"),
        ("#if DEBUG\ndistributed func lost(_ n: ) {}\n#endif", "5:28"),
    ],
)
def test_a_declaration_that_does_not_parse_is_named(actorlens, write, broken, place):
    write("Shop.swift", actor(broken, "distributed func kept() {}"))
    done = actorlens("describe", "--format", "json")
    assert [each["name"] for each in done.json["targets"]] == ["Shop.kept()"]
    assert done.status == 1
    assert done.err.startswith(f"actorlens: Shop.swift:{place}: this is left out, because")


def test_a_body_that_does_not_parse_costs_no_description(actorlens, write):
    write("Shop.swift", actor("distributed func kept() { 1 + }"))
    done = actorlens("describe")
    assert (done.status, done.err) == (0, "")
    assert done.out.startswith("Shop.kept()")


def test_text_has_nested_fields_json_and_both_accessor_forms(actorlens, write):
    write("Bank.swift", BANK)
    text = actorlens("describe", "--target", "deposit").out
    assert "0 [amount ■■■■] 4 [····] 8 [note ■■■■■■■■■■■■■■■■] 24\n" in text
    assert ["note", "String", "8", "16", "8"] in [line.split() for line in text.split("\n")]
    assert 'JSON of the result: {"balance": integer, "note": string}\n' in text
    assert "\nAccessor, buffer form: " in text
    assert "\nAccessor, decoder form: " in text


ECHO = actor("distributed func echo<T: Codable>(on: Bool, _ v: T) {}", "distributed func ping() {}")


def test_a_type_is_bound_in_each_target_that_has_the_parameter(actorlens, write):
    write("Shop.swift", ECHO)
    assert "align(1, alignment(T))" in actorlens("describe").out
    assert (
        "0 [on ■] 1 [·······] 8 [v ■■■■■■■■] 16" in actorlens("describe", "--type", "T=[Int]").out
    )
    echo, _ = actorlens("describe", "--type", "T=Int16", "--format", "json").json["targets"]
    assert (echo["parameters"][1]["offset"], echo["buffer_size"]) == (2, 4)


@pytest.mark.parametrize(
    ("binding", "message"),
    [
        ("U=Int", "no generic parameter 'U'"),
        ("T", "a name and a type"),
        ("T=Nope", "'Nope'"),
        ("T=(Int, Int)", "conforms to"),
    ],
)
def test_a_wrong_binding_is_refused(actorlens, write, binding, message):
    write("Shop.swift", ECHO)
    done = actorlens("describe", "--type", binding)
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_a_method_of_an_absent_actor_has_unknown_generics(actorlens, write):
    write("Shop.swift", "import Shops\nextension Shop { distributed func add(_ n: Int) {} }")
    (target,) = actorlens("describe", "--format", "json").json["targets"]
    unknown = ("identifier", "generic_parameters", "substitutions", "witness_tables")
    assert [target[key] for key in unknown] == [None] * 4
    assert target["buffer_size"] == 8


def test_a_name_that_only_backticks_allow_has_no_identifier(actorlens, write):
    write("Shop.swift", actor("distributed func `open up`() {}"))
    (target,) = actorlens("describe", "--format", "json").json["targets"]
    assert target["identifier"] is None
    assert "open up" in target["identifier_reason"]
