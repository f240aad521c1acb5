"""Compares two texts of one module, as `wire diff` would."""

from support.programs import SYSTEM, Project

from actorlens_analysis.wire import comparison
from actorlens_analysis.wire.contract import Contract
from actorlens_analysis.wire.extraction import extract
from actorlens_analysis.wire.lock import lock_text, read_lock
from actorlens_analysis.wire.sites import Sites


def extracted(project):
    files = [project.program.files[path] for path in sorted(project.program.files)]
    return extract(project.program, files, "."), files


def contract_of(project):
    return Contract((extracted(project)[0].package,))


def compare(old, project, *, is_rolling=False):
    """The old contract always goes through a lock file, which must lose nothing of it."""
    stored = read_lock(lock_text(old))
    assert stored == old
    new, files = extracted(project)
    sites = Sites([new], files, lambda file: file.is_users)
    changes = comparison.changes(stored, Contract((new.package,)), sites)
    return comparison.diagnostics(changes, is_rolling=is_rolling)


class Edited:
    def __init__(self, text, *edits):
        """`edits` are texts, each followed by what replaces it everywhere."""
        text = text if "import Distributed" in text else SYSTEM + text
        self.old = contract_of(Project().open(text))
        for before, after in zip(edits[::2], edits[1::2], strict=True):
            assert before in text
            text = text.replace(before, after)
        self.project = Project().open(text)
        self.found = compare(self.old, self.project)

    @property
    def summary(self):
        return [(each.severity.value, each.code.removeprefix("wire-")) for each in self.found]
