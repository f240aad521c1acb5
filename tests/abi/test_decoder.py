"""The decoder form's `decodeNextArgument`."""

from abi.plans import plan_of, plans_of
from support.programs import Project

from actorlens_analysis.abi import decoder
from actorlens_analysis.abi.headers import decoding_signature

OWN_SYSTEM = """
import Distributed
protocol Packed {}
final class Wire: DistributedActorSystem {
  typealias InvocationDecoder = Reader
  typealias SerializationRequirement = Packed
}
struct Reader: DistributedTargetInvocationDecoder {
  func decodeNextArgument(as hint: Int) -> Int { hint }
}
extension Reader {
  mutating func decodeNextArgument<Value>() throws -> Value where Value: Packed & Sendable {}
}
distributed actor A { typealias ActorSystem = Wire; distributed func f() {} }
distributed actor B { typealias ActorSystem = Wire; distributed func f() {} }
"""


def test_the_library_s_decoder():
    found = plan_of("f()").decoder
    assert [each.name for each in found.protocols] == ["Decodable", "Encodable"]
    assert decoding_signature(found) == (
        "LocalTestingInvocationDecoder.decodeNextArgument<Argument: Codable>()"
    )


def test_a_system_s_own_method_is_looked_up_once():
    project = Project().open(OWN_SYSTEM)
    project.program.queries.log = log = []
    found = {decoding_signature(plan.decoder) for plan in plans_of(project)}
    project.program.queries.log = None
    assert found == {"Reader.decodeNextArgument<Value: Packed>()"}
    assert sum(key[0] is decoder._of_system for key in log) == 1


def only_decoder(source):
    (plan,) = plans_of(Project().open(f"import Distributed\n{source}"))
    return plan.decoder


def test_an_absent_system_hides_the_method():
    actor = "distributed actor A { typealias ActorSystem = Cluster; distributed func f() {} }"
    found = only_decoder(f"import Clusters\n{actor}")
    assert (found.decoder, decoding_signature(found)) == (None, None)
    assert "'Clusters'" in found.reason


def test_a_generic_system_decides_at_run_time():
    found = only_decoder(
        "distributed actor A<ActorSystem: DistributedActorSystem> { distributed func f() {} }"
    )
    assert (found.method, found.reason) == (None, "it depends on the type given for 'ActorSystem'")
