"""An instance lives on between runs, until an edit or a trap ends it."""

import json

import pytest

from actorlens_codegen.execution.calls import parse_calls, read_calls
from actorlens_codegen.execution.expectations import is_as_expected
from actorlens_codegen.execution.keeping import KeptInstance
from actorlens_codegen.execution.runner import RunError

COUNTER = """
import Foundation
struct Touchy: CustomStringConvertible { var description: String { fatalError("no") } }
distributed actor Counter {
    var total: Int
    let name = "a b"
    let touchy = Touchy()
    let born = Date().timeIntervalSince1970
    var draws: [UInt64] = []
    init(start: Int = 0, actorSystem: ActorSystem) {
        self.actorSystem = actorSystem
        total = start
        print("born")
    }
    distributed func add(_ amount: Int) -> Int { print("adding"); total += amount; return total }
    distributed func draw() { draws.append(.random(in: 0 ... .max)) }
    distributed func double() -> Int { total * 2 }
}
"""


@pytest.fixture
def click(runner, source):
    instance = KeptInstance()

    def click(target, *arguments, text=COUNTER, printed=None, **keys):
        def run(calls, keeping):
            return runner.run([source(text)], calls, keeping=keeping, on_output=printed)

        calls = parse_calls({"calls": [{"target": target, "args": arguments}], **keys})
        return instance.call(calls, run, lambda: False)

    return click


def state(step):
    return {each.name: each.text or each.reason for each in step.report.state}


def test_state_outlasts_clicks_with_its_random_numbers_and_times(click):
    first, printed = click("draw"), []
    click("add", 2)
    step = click("add", 3, printed=printed.append)
    assert (step.count, step.reset, step.report.initializer_output) == (3, None, "")
    assert [each.result for each in step.report.outcomes] == ["5"]
    assert "".join(printed) == "adding\n"
    assert state(step) == state(first) | {"total": "5"}
    assert (state(step)["name"], state(step)["touchy"]) == ('"a b"', "fatal error: no")


def test_only_an_edit_that_changes_the_past_resets(click):
    click("add", 2)
    step = click("double", text=COUNTER.replace("total * 2", "total * 3"))
    assert (step.reset, step.report.outcomes[0].result) == (None, "6")
    step = click("double")
    assert (step.count, step.report.outcomes[0].result) == (1, "0")
    assert (
        step.reset
        == "earlier call 2 now ends otherwise: expected the result 6, but got the result 4"
    )
    step = click("add", 1, text=COUNTER.replace("var total: Int", "var total: Int; var more = 0"))
    assert step.reset == "the earlier calls no longer leave the same 'more'"
    step = click("double", text=COUNTER.replace("func add", "func plus"))
    assert step.reset.startswith("the earlier calls can no longer be made")


def test_a_bad_request_keeps_the_instance_and_a_trap_ends_it(click):
    click("add", 2)
    with pytest.raises(RunError, match="not a valid 'Int'"):
        click("add", "two")
    step = click("add", 2**63 - 1)
    assert (step.count, step.reset, step.report.state) == (2, None, None)
    assert click("add", 1).reset == "the last call ended its run"
    assert click("add", 1, init={"start": 4}).reset == "the initializer's arguments have changed"


def test_the_history_is_a_calls_file_that_replays(click, runner, source):
    click("add", 2)
    text = click("double").calls_text
    assert json.loads(text)["calls"] == [
        {"target": "Counter.add(_:)", "args": [2], "expect": {"result": 2, "output": "adding\n"}},
        {"target": "Counter.double()", "expect": {"result": 4, "output": ""}},
    ]
    calls = read_calls(text)
    assert is_as_expected(calls, runner.run([source(COUNTER)], calls))
