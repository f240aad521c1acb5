"""Plans of in-memory projects, and their comparison with what swiftc recorded."""

import json
import subprocess

from support.programs import SYSTEM, Project

from actorlens_analysis.abi.demangler import demangle
from actorlens_analysis.abi.describe import plan_json
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.semantics.targets import targets_in


def targets_of(project):
    program = project.program
    return [target for file in program.files.values() for target in targets_in(program, file)]


def plans_of(project):
    """Of the targets that have a thunk."""
    targets = (t for t in targets_of(project) if t.is_resolvable or not t.is_requirement)
    return [accessor_plan(project.program, target) for target in targets]


def project_of(header, declarations=""):
    """With one method, given by what follows `distributed func`."""
    actor = f"distributed actor Desk {{ distributed func {header} {{ fatalError() }} }}"
    return Project().open(f"{SYSTEM}{declarations}\n{actor}")


def plan_of(header, declarations=""):
    (plan,) = plans_of(project_of(header, declarations))
    return plan


def json_of(plan):
    """Of a plan from the project that was made last."""
    return json.loads(json.dumps(plan_json(Project._shared, plan)))


def as_recorded(project):
    """What `describe` says, cut down to the shape of a case's answer."""

    def only(found, keys):
        return {key: found[key] for key in keys.split()}

    return {
        each["identifier"] or each["identifier_reason"]: {
            **only(each, "identifier buffer_size generic_parameters witness_tables"),
            "parameters": [
                only(p, "convention size alignment stride offset") for p in each["parameters"]
            ],
            "result": only(each["result"], "indirect size alignment stride"),
            "machine_signature": each["machine_signature"]
            and only(each["machine_signature"], "parameters results generic_arguments"),
        }
        for each in map(json_of, plans_of(project))
    }


def assert_demangled_alike(identifiers):
    command = ["swift-demangle", "--compact"]
    printed = subprocess.check_output(command, input="\n".join(identifiers), encoding="utf-8")
    assert [str(demangle(each)) for each in identifiers] == printed.splitlines()


def by_identifier(answer):
    return {
        target["identifier"]: {key: value for key, value in target.items() if key != "name"}
        for target in answer["targets"]
    }
