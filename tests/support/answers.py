"""All that a user can learn about a project, in a form that two programs can compare."""

from actorlens_analysis.abi.describe import plan_json
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.cursor.call_help import overloads_at
from actorlens_analysis.cursor.completion import completions_at
from actorlens_analysis.cursor.contents import folds
from actorlens_analysis.cursor.mentions import mentions_at
from actorlens_analysis.cursor.subjects import subject_at
from actorlens_analysis.rules.guard import INTERNAL_ERROR
from actorlens_analysis.semantics.targets import targets_in


def diagnostics(project):
    """Fails on an internal error, which the rules would turn into a warning."""
    found = project.diagnostics()
    assert [each.message for each in found if each.code == INTERNAL_ERROR] == []
    return [(d.location.file.path, d.location.start, d.code, d.message) for d in found]


def plans(project):
    program = project.program
    return [
        plan_json(program, accessor_plan(program, target))
        for _, file in sorted(program.files.items())
        for target in targets_in(program, file)
    ]


def at_cursor(project, path, offset):
    program, file = project.program, project.program.files[path]
    return (
        type(subject_at(program, file, offset)).__name__,
        [each.location.text for each in mentions_at(program, file, offset)],
        len(completions_at(program, file, offset).items),
        len(overloads_at(program, file, offset)),
        len(list(folds(file))),
    )
