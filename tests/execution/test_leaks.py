"""The search for leaks fires on real compiled code that has lost a block."""

import io
from dataclasses import replace

from actorlens_analysis.semantics.program import Program
from actorlens_codegen.execution.calls import Call, Calls
from actorlens_codegen.execution.channel import Channel
from actorlens_codegen.execution.driver import compile_run
from actorlens_codegen.execution.messages import StreamReader
from actorlens_codegen.execution.outcomes import Leak, Report, report_json
from actorlens_codegen.execution.performance import perform
from actorlens_codegen.execution.planning import plan_run
from actorlens_codegen.execution.questions import Answerer
from actorlens_codegen.execution.requests import RunOptions
from actorlens_codegen.execution.watching import UNWATCHED
from actorlens_codegen.runtime.chance import Chance
from actorlens_codegen.runtime.machine import Machine


def test_an_argument_that_is_never_destroyed_is_found(source):
    program = Program()
    file = source("distributed actor A { distributed func f(_ numbers: [Int]) {} }")
    program.set_file(file.path, file.text, file.module)
    plan = plan_run(program, Calls((Call("f"),)), ())
    script, module = compile_run(program, plan)

    def leak_of(script):
        pipe = io.BytesIO()
        channel = Channel(pipe)
        answerer = Answerer(program, module, plan.actor.type.decl, UNWATCHED, channel)
        perform(Machine(), channel, script, module, RunOptions(), answerer, Chance())
        return list(StreamReader().feed(pipe.getvalue()))[-1]

    assert leak_of(script) == Leak(0, 0)
    leak = leak_of(replace(script, calls=(replace(script.calls[0], destroy_arguments=()),)))
    assert leak.allocations > 0
    assert leak.bytes >= 3 * 8
    report = Report((), leak=leak, was_searched_for_leaks=True)
    assert report_json(report)["leaks"] == {"allocations": leak.allocations, "bytes": leak.bytes}
