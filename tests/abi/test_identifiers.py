"""What a one-module case cannot record. The identifiers here are those that swiftc 6.0.3 gave."""

import pytest
from abi.plans import plan_of, plans_of, targets_of
from support.programs import SYSTEM, Project

from actorlens_analysis.abi.plan import accessor_plan

MODELS = """
public struct Key: Codable, Sendable { public var a: Int }
public protocol Tag { associatedtype Kind }
public struct Deep<T: Tag>: Codable, Sendable where T.Kind: Hashable {}
public enum Space {}
"""
CORE = """
import Distributed
import Models
public typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
extension Key: Hashable {
  public static func == (a: Key, b: Key) -> Bool { true }
  public func hash(into hasher: inout Hasher) {}
}
extension Space { public struct Thing: Codable, Sendable {} }
public distributed actor Hub {}
public distributed actor Bin<T: Codable & Sendable> {}
"""
APP = """
import Distributed
import Models
import Core
struct Own: Tag { typealias Kind = Key }
"""
ACROSS_MODULES = {
    "extension Hub { distributed func a(_ thing: Space.Thing) {} }": (
        "$s4Core3HubC3AppE1ayy6Models5SpaceOAAE5ThingVYaKFTE"
    ),
    "extension Hub { distributed func b(_ keys: Set<Key>, counts: [Key: Int]) {} }": (
        "$s4Core3HubC3AppE1b_6countsyShy6Models3KeyVAISHAAyHCg_G_SDyAISiAISHAAyHCg_GtYaKFTE"
    ),
    "extension Hub { distributed func c(_ deep: Deep<Own>) {} }": (
        "$s4Core3HubC3AppE1cyy6Models4DeepVyAD3OwnVAF3KeyVSHAAyHCg0_GYaKFTE"
    ),
    "extension Bin { distributed func d(_ item: T) {} }": ("$s4Core3BinC3AppE1dyyxYaKFTE"),
    "extension Bin where T: Hashable { distributed func e(_ items: Set<T>) {} }": (
        "$s4Core3BinC3AppSHRzrlE1eyyShyxGYaKFTE"
    ),
}


def plan_in_app(extension):
    project = Project().open(MODELS, "Models.swift", "Models").open(CORE, "Core.swift", "Core")
    (plan,) = plans_of(project.open(APP + extension))
    return plan


@pytest.mark.parametrize(("extension", "identifier"), ACROSS_MODULES.items())
def test_across_modules(extension, identifier):
    assert plan_in_app(extension).identifier == identifier


def test_a_condition_that_rests_on_a_retroactive_conformance_is_unknown():
    plan = plan_in_app("extension Hub { distributed func f(_ keys: Set<[Key]>) {} }")
    assert plan.identifier is None
    assert "makes '[Key]' a 'Hashable'" in plan.identifier_reason


def test_a_stub_names_the_protocol_of_an_associated_type():
    source = """import Distributed
    struct Tagged<Tag>: Codable {}
    @Resolvable protocol Directory: DistributedActor
    where ActorSystem: DistributedActorSystem<any Codable> {
      distributed func find(_ key: Tagged<ID>)
    }"""
    (plan,) = plans_of(Project().open(source))
    assert plan.identifier == "$s3App10$DirectoryC4findyyAA6TaggedVy2IDs12IdentifiablePQzGYaKFTE"


def test_a_private_actor_hashes_the_name_of_its_file_but_not_its_folder():
    source = SYSTEM + "private distributed actor Spy { distributed func vanish() {} }"
    identifiers = [
        plans_of(Project().open(source, path))[0].identifier
        for path in ("private_types.swift", "Sources/App/private_types.swift", "Other.swift")
    ]
    recorded = "$s3App3Spy33_F0D1FAE8F32AA188162C50FA203CAAADLLC6vanishyyYaKFTE"
    assert [each == recorded for each in identifiers] == [True, True, False]


@pytest.mark.parametrize(
    ("header", "declarations", "reason"),
    [
        ("f(_ a: [ByteBuffer])", "import NIO", "the source of 'NIO' is not available"),
        ("f() -> Missing?", "", "'Missing' is neither in these sources"),
        ("f<T: Message>(_ a: T)", "import Wire", "the source of 'Wire' is not available"),
        ("f<T: Local & Codable>(_ a: T)", "import Wire\nprotocol Local: Message {}", "'Message'"),
        ("f(_ a: Set<Float80>)", "import Wire", "makes 'Float80' a 'Hashable'"),
        ("f(_ a: Set<Int>.Index)", "", "has not been measured"),
        ("f(_ a: [(Int) -> Int])", "", "'(Int) -> Int' is not mangled"),
        ("f(_ a: [any Sequence<Int>])", "", "'any Sequence<Int>' is not mangled"),
        ("f() -> some Codable", "", "is not mangled"),
        ("f() -> [Self]", "", "'[Self]' is not mangled"),
        ("f(_ a: inout Int)", "", "cannot be 'inout'"),
        ("f(_ a: Int...)", "", "variadic"),
        ("f(_ a: Box<Int>.Lid)", "struct Box<T: ~Copyable> { struct Lid {} }", "which has '~'"),
        (
            "f<T: Identifiable, U>(_ a: T, _ b: U) where T.ID == [U]",
            "",
            "the requirements that '[U]: Equatable' adds",
        ),
    ],
)
def test_what_is_not_certain_is_unknown(header, declarations, reason):
    plan = plan_of(header, declarations)
    assert plan.identifier is None
    assert reason in plan.identifier_reason


def test_a_type_of_unknown_layout_still_has_a_name():
    plan = plan_of("f(_ a: Order)", "import NIO\nstruct Order { var body: ByteBuffer }")
    assert plan.identifier == "$s3App4DeskC1fyyAA5OrderVYaKFTE"


def test_a_plain_requirement_has_no_identifier_of_its_own():
    project = Project().open(SYSTEM + "protocol Api: DistributedActor { distributed func f() }")
    plan = accessor_plan(project.program, *targets_of(project))
    assert plan.identifier is None
    assert "'Api' is not '@Resolvable'" in plan.identifier_reason


@pytest.mark.parametrize(
    ("parameters", "on_apple"),
    [
        ("Int", None),
        ("UUID", "10Foundation4UUIDV"),
        ("Date, _ b: IndexSet", "10Foundation4DateV_AE8IndexSetVt"),
        ("Decimal", "So9NSDecimala"),
        ("CGFloat", "12CoreGraphics7CGFloatV"),
        ("Measurement<UnitMass>", "10Foundation11MeasurementVySo10NSUnitMassCG"),
    ],
)
def test_apple_s_spelling_is_given_where_it_differs(parameters, on_apple):
    plan = plan_of(f"f(_ a: {parameters})", "import Foundation")
    assert plan.apple_identifier == (on_apple and f"$s3App4DeskC1fyy{on_apple}YaKFTE")
