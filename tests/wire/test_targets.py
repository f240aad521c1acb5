"""Edits to a method or its actor, and the words in which they are told."""

import pytest
from support.wire import Edited

DEPOT = """struct Item: Codable {}
distributed actor Depot {
    distributed func send(_ item: Item, copies: Int) -> Int { 1 }
    distributed var backlog: Int { 1 }
}
"""
SEND = "'Depot.send(_:copies:)'"


@pytest.mark.parametrize(
    ("before", "after", "kind", "at", "edit"),
    [
        ("copies", "times", "changed", "times", f"in {SEND}, label 'copies' became 'times'"),
        ("send", "ship", "changed", "ship", f"{SEND} became 'ship(_:copies:)'"),
        (", copies: Int", "", "changed", "send", f"{SEND} became 'send(_:)'"),
        (
            *("Item", "Good", "changed", "Good"),
            f"in {SEND}, the type of argument 1, 'Item', became 'Good'",
        ),
        (
            *(") -> Int", ") -> UInt", "changed", "UInt"),
            f"in {SEND}, the type of the result, 'Int', became 'UInt'",
        ),
        ("struct", "enum", "changed", "enum", f"in {SEND}, struct 'App.Item' became an enum"),
        ("Depot", "Hub", "changed", "Hub", "actor 'Depot' became 'Hub'"),
        (
            "distributed actor",
            "private distributed actor",
            "changed",
            "Depot",
            "'Depot' became private",
        ),
        ("distributed func", "func", "removed", "send", f"{SEND} is no longer distributed"),
        ("distributed func", "//", "removed", "Depot", f"{SEND} was removed"),
        (DEPOT, "", "removed", "", "'App.Depot' of Main.swift is gone"),
    ],
)
def test_a_lost_identifier_is_one_error_at_the_edit(before, after, kind, at, edit):
    edited = Edited(DEPOT, before, after)
    assert edited.summary == [("error", f"target-{kind}")]
    [found] = edited.found
    assert (found.location.text, found.message.partition(": an old caller fails")[0]) == (at, edit)


def test_a_new_method_is_a_warning_unless_its_actor_is_new_too():
    method = "distributed func ping() {}\n"
    assert Edited(DEPOT, "Depot {", f"Depot {{ {method}").summary == [("warning", "target-added")]
    assert Edited(DEPOT, "struct", f"distributed actor Hub {{ {method} }}\nstruct").summary == []


def test_overloads_are_told_apart():
    text = DEPOT + "extension Depot { distributed func send(_ item: Item, copies: Bool) -> Int {} }"
    [found] = Edited(text, "copies: Bool", "copies: String").found
    assert "'Bool', became 'String'" in found.message


def test_a_header_that_is_being_typed_is_no_break():
    edited = Edited(DEPOT, "copies: Int) -> Int", "copies: ) -> Int")
    assert edited.summary == [("warning", "unchecked")]


@pytest.mark.parametrize(
    ("before", "after", "worst"),
    [
        ("{ 1 }", "{ 2 }", ("hint", "unchecked")),
        ("Address", "Mail.Address", ("warning", "unchecked")),
        ("Address", "Item", ("warning", "unchecked")),
        ("copies: Int", "copies: Int8", ("error", "target-changed")),
        ("copies", "times", ("error", "target-changed")),
    ],
)
def test_an_unknown_identifier_is_lost_only_by_an_edit_that_is_certain(before, after, worst):
    text = "import Mail\n" + DEPOT.replace("item: Item", "to: Address")
    assert set(Edited(text, before, after).summary) == {worst}


def test_a_conformance_to_a_resolvable_protocol_is_part_of_the_contract():
    text = "@Resolvable protocol Post: DistributedActor { distributed func ping() }\n" + DEPOT
    text += "extension Depot { distributed func ping() {} }"
    adopting = text.replace("extension Depot", "extension Depot: Post")
    assert Edited(text, "extension Depot", "extension Depot: Post").summary == [
        ("warning", "target-added")
    ]
    [found] = Edited(adopting, "Depot: Post", "Depot").found
    assert found.message.startswith("'Depot' no longer conforms to 'Post'")


def test_another_actor_system_is_not_checked():
    own = "Depot {\ntypealias ActorSystem = Net"
    net = "struct Net: DistributedActorSystem { typealias SerializationRequirement = Codable }\n"
    [found] = Edited(net + DEPOT, "Depot {", own).found
    assert "'LocalTestingDistributedActorSystem' became 'Net'" in found.message
