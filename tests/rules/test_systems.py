"""One change at a time to a working actor system: what is reported, and at which token."""

import re
from pathlib import Path

import pytest
from support.programs import Project, texts_after
from support.swiftc import compiler_errors, needs_swiftc

SOURCE = (Path(__file__).parent / "Loopback.swift").read_text(encoding="utf-8")
SOURCE = SOURCE.partition("typealias DefaultDistributedActorSystem")[0]
AD_HOC, WITNESS, TYPE = "ad-hoc-requirement", "missing-witness", "invalid-associated-type"

FAULTS = [
    ("mutating func recordReturnType", "func recordReturnType", AD_HOC, "func"),
    ("R.Type) throws {}", "R.Type) {}", AD_HOC, "recordReturnType"),
    ("R.Type) throws {}", "R.Type) async throws {}", AD_HOC, "async"),
    ("recordReturnType<R: Codable>", "recordReturnType<R>", AD_HOC, "R"),
    ("Type<R: Codable>", "Type<R: Codable & Sendable>", AD_HOC, "R: Codable & Sendable"),
    ("Type<R: Codable>(_ type", "Type<R: Codable>(of type", AD_HOC, "of"),
    ("NextArgument<V: Codable>", "NextArgument<V: Decodable>", AD_HOC, "V: Decodable"),
    ("() throws -> V {", "() throws -> V? {", AD_HOC, "V?"),
    ("(value: V) async throws", "(value: V) throws", AD_HOC, "throws"),
    ("(value: V) async throws", "(value: V) async", AD_HOC, "async"),
    ("(value: V) async", "(value: [V]) async", AD_HOC, "[V]"),
    ("E: Error, R: Codable>", "R: Codable, E: Error>", AD_HOC, "R: Codable"),
    ("returning: R.Type", "result: R.Type", AD_HOC, "result"),
    ("-> R where A.ID == Int", "-> R where A.ID == String", AD_HOC, "A: DistributedActor"),
    (
        "recordErrorType<E: Error>",
        "recordErrorType<E: Error & Codable>",
        WITNESS,
        "E: Error & Codable",
    ),
    ("resignID(_ id: Int)", "resignID(_ id: String)", WITNESS, "String"),
    ("resignID(_ id: Int)", "resignID(_ id: Int) async", WITNESS, "async"),
    ("decodeErrorType() throws -> Any.Type?", "decodeErrorType() throws -> Int?", WITNESS, "Int?"),
    ("InvocationDecoder = Envelope", "InvocationDecoder = Int", TYPE, "InvocationDecoder"),
]
HARMLESS = [
    ("mutating func recordErrorType", "func recordErrorType"),
    ("doneRecording() throws", "doneRecording()"),
    ("recordErrorType<E: Error>", "recordErrorType<E>"),
    ("Type<R: Codable>(_ type: R.Type)", "Type(_ type: (some Codable).Type)"),
    ("Type<R: Codable>", "Type<R: SerializationRequirement>"),
    ("NextArgument<V: Codable>", "NextArgument<V: Codable & Hashable>"),
    ("onReturn<V: Codable>", "onReturn<V: Codable & Sendable>"),
    ("onReturnVoid() async throws", "onReturnVoid()"),
    ("-> R where A.ID == Int", "-> R where ActorID == A.ID"),
    ("    typealias ActorID = Int\n", ""),
    ("    typealias SerializationRequirement = Codable\n    typealias Inv", "    typealias Inv"),
]
REMOVABLE = ["remoteCall", "remoteCallVoid", "recordArgument", "recordReturnType"]
REMOVABLE += ["decodeNextArgument", "onReturn", "doneRecording", "assignID", "onThrow"]


def changed(old, new):
    assert old in SOURCE
    return SOURCE.replace(old, new, 1)


def with_stub(method):
    project = Project().open(re.sub(rf"func {method}\b", "func other", SOURCE))
    (found,) = project.diagnostics()
    return texts_after(project, found.fixes[0])


@pytest.mark.parametrize(("old", "new", "code", "token"), FAULTS)
def test_points_at_what_differs(old, new, code, token):
    (found,) = Project().open(changed(old, new)).diagnostics()
    assert (found.code, [note.location.text for note in found.notes]) == (code, [token])


@pytest.mark.parametrize(("old", "new"), HARMLESS)
def test_accepts_what_may_vary(old, new):
    assert Project().open(changed(old, new)).codes() == []


@pytest.mark.parametrize("method", REMOVABLE)
def test_a_stub_restores_the_conformance(method):
    assert Project().open_all(with_stub(method)).codes() == []


def test_a_system_takes_its_requirement_from_its_encoder():
    actor = (
        "distributed actor A { typealias ActorSystem = Loopback\ndistributed func f(_: Any) {} }"
    )
    assert Project().open(changed(*HARMLESS[-1]) + actor).codes() == ["unserializable-parameter"]


@pytest.mark.slow
@needs_swiftc
def test_swiftc_agrees():
    for old, new, *_ in FAULTS:
        assert "conform" in compiler_errors({"Main.swift": changed(old, new)}), new
    for old, new in HARMLESS:
        assert compiler_errors({"Main.swift": changed(old, new)}) == ""
    for method in REMOVABLE:
        assert compiler_errors(with_stub(method)) == ""
