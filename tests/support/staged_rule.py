"""A warning that stays the same while the real rules change, for testing how one is delivered.

It stands at each `odd`. Its note and its fix point at `Even`, in whichever file has that.
"""

import re

from actorlens_analysis import rules
from actorlens_analysis.diagnostics import Edit, Fix, Note, Severity
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import Location

RULE = Rule("strange", Severity.WARNING)
MESSAGE = "100% odd, {0} [red]\nreally"


def places(word, files):
    return [Location(f, *each.span()) for f in files for each in re.finditer(word, f.text)]


def check_in_steps(program, file):
    evens = places("Even", program.files.values())
    notes = tuple(Note("it is even", at) for at in evens)
    fixes = tuple(Fix("Level it", (Edit(at, "Level\n"),)) for at in evens)
    yield [
        RULE.report(Finding(MESSAGE, at, "mend it", notes, fixes)) for at in places("odd", [file])
    ]


if __name__ == "__main__":
    from actorlens_server.cli.main import main

    rules.RULES[RULE.code], rules.check_in_steps = RULE, check_in_steps
    raise SystemExit(main(["serve"]))
