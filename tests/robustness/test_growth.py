"""How work grows with its input. It is counted in calls of functions, which no load can change."""

import cProfile
import gc
import pstats

import pytest
from support import answers
from support.extremes import doing, each, sending
from support.programs import SYSTEM, Project
from support.sources import manifest

from actorlens_server.workspace.checking import diagnostics_of
from actorlens_server.workspace.workspace import Workspace

SHOP = """import Distributed
struct Order@: Codable { var count: Int }
distributed actor Shop@ {
    distributed func place(_ order: Order@) -> Int { order.count + 0 }
    distributed func pass(to other: Shop@) async throws { try await other.pass(to: self) }
}
"""
SOURCES = {
    "targets": lambda count: (
        f"{SYSTEM}distributed actor A {{\n"
        + each("distributed func f@(a: Int) -> Int { a + @ }", count)
        + "\n}"
    ),
    "overloads": lambda count: (
        f"{SYSTEM}distributed actor A {{\n{each('distributed func f(a@: Int) {}', count)}\n}}"
    ),
    "fields": lambda count: sending(f"struct S: Codable {{\n{each('var a@: Int', count)}\n}}", "S"),
    "statements": lambda count: doing("let a0 = 0\n" + each("let a@ = a# + 1", count)),
}


def calls_in(work):
    profile = cProfile.Profile()
    profile.runcall(work)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("kind", SOURCES)
def test_ten_times_the_source_costs_ten_times_as_much(kind):
    def cost(count):
        project = Project()
        text = SOURCES[kind](count)
        return calls_in(lambda: (answers.diagnostics(project.open(text)), answers.plans(project)))

    cost(2)  # what the prelude costs is paid once
    assert cost(200) < 12 * cost(20)


class Package:
    def __init__(self, write, name, count):
        write(f"{name}/Sources/App/System.swift", SYSTEM)
        root = write(f"{name}/Package.swift", manifest('.target(name: "App")')).parent
        texts = (SHOP.replace("@", str(number)) for number in range(count))
        self.paths = [write(f"{name}/Sources/App/{n}.swift", text) for n, text in enumerate(texts)]
        self.workspace = Workspace([root])

    def check(self, path):
        self.workspace.unreadable_beside(path)
        return [
            each.code for each in diagnostics_of(self.workspace, self.workspace.analyse(path), ())
        ]

    def edit(self, old, new):
        self.workspace.set_editor_text(self.paths[0], SHOP.replace("@", "0").replace(old, new))
        return self.check(self.paths[0])


def test_ten_times_the_files_cost_ten_times_as_much(write):
    def cost(count):
        package = Package(write, f"of{count}", count)
        package.check(package.paths[0])
        return calls_in(lambda: list(map(package.check, package.paths[1:])))

    assert cost(101) < 12 * cost(11)


def test_the_cost_of_an_edit_hardly_depends_on_the_other_files(write):
    def costs(count):
        package = Package(write, f"of{count}", count)
        for number in "12":
            package.edit("+ 0", f"+ {number}")
        in_body = calls_in(lambda: package.edit("+ 0", "+ 3"))
        return in_body, calls_in(lambda: package.edit("_ order", "for order"))

    (body, header), (body_among_many, header_among_many) = costs(3), costs(303)
    assert body_among_many < 1.05 * body
    # It gathers again which names of the module can lead to an actor.
    assert header_among_many - header < 25 * 300


def test_typing_leaves_nothing_behind(write):
    package = Package(write, "typed", 2)

    def objects_after(numbers):
        for number in numbers:
            assert package.edit("order.count + 0", f"order.count{number}") == ["unknown-member"]
            package.edit("_ order: Order0", f"_ order: Half{number}")
        gc.collect()
        return len(gc.get_objects())

    # A multiple of the edits between two sweeps, so that both counts are at the same point.
    settled = objects_after(range(250))
    assert objects_after(range(250, 500)) - settled < 250
