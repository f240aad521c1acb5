import pytest
from support.programs import SYSTEM, Project

from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import targets_in
from actorlens_codegen.execution.samples import sample_call

TYPES = """
    struct Point: Codable { var x: Int; var y: Double?; let fixed = 1; var sum: Int { x } }
    struct Renamed: Codable {
        var userName: String; var cache = 0
        enum CodingKeys: String, CodingKey { case userName = "user_name" }
    }
    enum Suit: String, Codable { case hearts = "H", spades }
    enum Side: String, Codable { case left }
    enum Level: Int, Codable { case low = -0x10, high }
    enum Shape: Codable { case box(Int, depth: Bool), dot }
    enum Plain: Codable { case only }
    indirect enum Tree: Codable { case node(Tree, Tree), leaf(Int) }
    final class Chain: Codable { var next: Chain?; var rest: [Chain] }
    struct Box<T: Codable>: Codable { var value: T }
    struct Tag: RawRepresentable, Codable { var rawValue: String }
    struct Host: Codable {
        var name: String
        init(from decoder: any Decoder) throws { name = try String(from: decoder) }
    }
    struct Meters: Codable {
        var length: Double
        init(from decoder: any Decoder) throws {
            length = try decoder.singleValueContainer().decode(Double.self)
        }
    }
"""
SAMPLES = {
    "Host": "name",
    "UInt8": 1,
    "Float": 1.5,
    "String?": "value",
    "[Int]": [1, 2, 3],
    "[Bool]": [True],
    "[Int: String]": {"1": "value"},
    "[Side: Int]": ["left", 1],
    "Range<Int>": [1, 2],
    "Point": {"x": 1, "y": 2.5},
    "Renamed": {"user_name": "user_name"},
    "Suit": "H",
    "Level": -16,
    "Shape": {"box": {"_0": 1, "depth": True}},
    "Plain": {"only": {}},
    "Tree": {"leaf": {"_0": 1}},
    "Chain": {"next": None, "rest": []},
    "Box<Box<Bool>>": {"value": {"value": True}},
    "Tag": "value",
    "Meters": 1.5,
}


@pytest.fixture(scope="module")
def samples(source):
    program = Program()

    def samples(text):
        file = program.set_file("A.swift", source(text).text, "App")
        return [sample_call(program, target) for target in targets_in(program, file)]

    return samples


def taking(types):
    methods = (f"distributed func f{i}(_ value: {each}) {{}}\n" for i, each in enumerate(types))
    return f"{TYPES}\ndistributed actor A {{\n{''.join(methods)}}}"


def test_values_have_the_shapes_that_codable_reads(samples):
    found = [each["calls"][0]["args"][0] for each in samples(taking(SAMPLES))]
    assert dict(zip(SAMPLES, found, strict=True)) == SAMPLES


def test_compiled_code_accepts_every_sample(samples, results):
    text = taking(SAMPLES)
    calls = [each["calls"][0] for each in samples(text)]
    assert results(text, *calls) == [None] * len(SAMPLES)


def test_generic_types_meet_their_requirements(samples):
    (sample,) = samples("""
        protocol Priced: Codable { var price: Int { get } }
        struct Other: Codable {}
        struct Pen: Priced { var price: Int }
        distributed actor Cache<Key: Codable & FloatingPoint> {
            init(size: Int, note: String = "", actorSystem: ActorSystem) { fatalError() }
            distributed func f<P: Priced, S: Sequence & Codable>(_ a: P, b: S, c: Key)
                where S.Element == Bool {}
        }
    """)
    assert sample == {
        "actor": "Cache<Double>",
        "init": {"size": 10},
        "calls": [
            {
                "target": "Cache.f(_:b:c:)",
                "types": {"P": "Pen", "S": "[Bool]"},
                "args": [{"price": 1}, [True], 3.5],
            }
        ],
    }


def test_an_overload_is_named_by_its_place(samples, results):
    text = """
        distributed actor A {
            distributed func f(_ a: Int) -> Int { a }
            distributed func f(_ a: String) -> String { a }
        }
    """
    calls = [each["calls"][0] for each in samples(text)]
    assert [each["target"] for each in calls] == ["A.swift:2:22", "A.swift:3:22"]
    assert results(text, *calls) == [1, "a"]


def test_what_has_no_sample_is_null(samples):
    first, second = samples("""
        import Unread
        protocol Unmet {}
        struct Endless<T>: Codable { var next: Endless<[T]> }
        distributed actor A {
            distributed func f(_ a: Foreign, b: () -> Void, c: Endless<Int>) {}
            distributed func g<T: Unmet>(_ a: T) {}
        }
    """)
    assert first["calls"][0]["args"] == [None, None, None]
    assert second["calls"] == [{"target": "A.g(_:)", "args": [None]}]


def test_a_sample_type_is_not_taken_from_a_module_that_the_run_lacks():
    method = "distributed func f<T: Priced>(_ a: T) {}"
    text = f"{SYSTEM}protocol Priced: Codable {{}}\ndistributed actor A {{ {method} }}"
    project = Project().open("import App\nstruct Fake: Priced {}", "Tests.swift", "Tests")
    project.open(f"{text}\nstruct Pen: Priced {{}}")
    (target,) = targets_in(project.program, project.program.files["Main.swift"])
    assert sample_call(project.program, target)["calls"][0]["types"] == {"T": "Pen"}
