"""One instance for each function and list of type arguments, and no more than a run can reach."""

import pytest

from actorlens_codegen.ir.printer import print_function
from actorlens_codegen.passes.concrete import UnsupportedError
from actorlens_codegen.passes.instantiation import Instantiator

ECHO = "func echo<T>(_ value: T) -> T { value }\n"


def named(instances, name):
    return [str(each) for each in instances if name in each.function.name]


def test_equal_type_arguments_share_one_instance(swift):
    source = """typealias Numbers = Array<Int>
    func other(_ numbers: Numbers) { _ = echo(numbers) }
    func main() { _ = echo([1]); other([2]); _ = echo(true) }"""
    instances = swift.load(ECHO + source).instances()
    assert named(instances, "echo") == ["echo(_:)<[Int]>", "echo(_:)<Bool>"]


def test_instances_share_the_generic_original_and_leave_it_alone(swift):
    instances = swift.load(ECHO + "func main() { _ = echo(1); _ = echo(true) }").instances()
    first, second = (each.function for each in instances if "echo" in each.function.name)
    assert first is second
    assert print_function(first).startswith("func echo(_:) <T>(%0: borrowed T) -> T")


def test_an_unresolved_type_argument_is_refused(swift):
    echo = swift.load(ECHO).function("echo")
    with pytest.raises(UnsupportedError, match="'T' was never resolved"):
        Instantiator(swift.program).compiled(echo, echo.generic_parameters)


def test_runaway_instantiation_is_refused_with_its_chain(swift):
    source = """func nest<T>(_ value: T, _ depth: Int) { if depth > 0 { nest([value], depth - 1) } }
    func main() { nest(0, 3); print("shallow"); nest(0, 100) }"""
    run = swift.load(source).run()
    assert (run.output, run.cause, run.line) == ("shallow\n", "UNSUPPORTED", 1)
    assert "nest(_:_:)<Int> -> nest(_:_:)<[Int]> -> nest(_:_:)<[[Int]]>" in run.message


SHAPES = """protocol Shape { func describe<T>(_ extra: T) }
struct Square: Shape { func describe<T>(_ extra: T) {} }
struct Circle: Shape { func describe<T>(_ extra: T) {} }
struct Never2D: Shape { func describe<T>(_ extra: T) {} }
"""


def test_slots_are_filled_for_the_types_that_reach_the_existential(swift):
    source = """func use(_ shape: any Shape) { shape.describe(1); shape.describe(true) }
    func main() { use(Square()); use(Circle()) }"""
    instances = swift.load(SHAPES + source).instances()
    assert named(instances, "Never2D") == []
    for shape in ("Square", "Circle"):
        assert sorted(named(instances, f"{shape}.describe")) == [
            f"{shape}.describe(_:)<Bool>",
            f"{shape}.describe(_:)<Int>",
        ]


def test_a_cast_that_types_decide_leaves_the_other_branch_out(swift):
    source = """func onlyForOthers<T>(_ value: T) {}
    func sort<T>(_ value: T) { if value is any Shape { return }; onlyForOthers(value) }
    func main() { sort(Square()); sort(1) }"""
    instances = swift.load(SHAPES + source).instances()
    assert named(instances, "onlyForOthers") == ["onlyForOthers(_:)<Int>"]


def test_types_that_grow_through_an_existential_are_refused(swift):
    source = """protocol Node { func wrapped() -> any Node }
    extension Node { func wrapped() -> any Node { Box(inner: self) } }
    struct Leaf: Node {}
    struct Box<Inner>: Node { let inner: Inner }
    func main() { var node: any Node = Leaf(); while true { node = node.wrapped() } }"""
    run = swift.load(source).run()
    assert run.cause == "UNSUPPORTED"
    assert "Leaf -> Box<Leaf> -> Box<Box<Leaf>>" in run.message
