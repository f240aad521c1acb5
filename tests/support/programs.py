"""A project of in-memory files, for the tests of the front end."""

from contextlib import contextmanager
from pathlib import Path

from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.rules import check_file
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell

CASES = Path(__file__).parents[1] / "conformance/cases"
SYSTEM = (
    "import Distributed\n"
    "typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem\n"
)


def case_files(case):
    paths = sorted(case.glob("*.swift")) if case.is_dir() else [case]
    return {path.name: path.read_text(encoding="utf-8") for path in paths}


def cases_of(kind):
    return [path for path in sorted((CASES / kind).iterdir()) if path.suffix != ".json"]


class Project:
    # Sharing one program keeps the prelude's answers, and tests removal along the way.
    _shared = None

    def __init__(self, *, fresh=False):
        if not fresh and Project._shared is None:
            Project._shared = Program()
        self.program = Program() if fresh else Project._shared
        for path in list(self.program.files):
            self.program.remove_file(path)

    def open(self, text, path="Main.swift", module="App"):
        self.program.set_file(path, text, module)
        return self

    def open_all(self, files):
        for path, text in files.items():
            self.open(text, path)
        return self

    def replace(self, old, new, path="Main.swift"):
        file = self.program.files[path]
        assert old in file.text
        return self.open(file.text.replace(old, new, 1), path, file.module.name)

    def decl(self, *names, path="Main.swift"):
        found = self.program.files[path]
        for name in names:
            found = next(each for each in found.members if each.name == name)
        return found

    def diagnostics(self):
        files = sorted(self.program.files.values(), key=lambda file: file.path)
        return [each for file in files for each in check_file(self.program, file)]

    def codes(self):
        return [each.code for each in self.diagnostics()]

    def nodes(self, kind, *names):
        body = checked_body(self.program, self.decl(*names))
        return [node for node in traversal.descendants(body) if isinstance(node, kind)]

    def variables(self, *names):
        """The type of each variable that a function declares."""
        bound = (node.variable for node in self.nodes(checked.Bind, *names))
        return {variable.name: spell(variable.type) for variable in bound}

    @contextmanager
    def record(self, query):
        """Yields the names of the declarations for which `query` gets computed."""
        names = []
        self.program.queries.log = log = []
        yield names
        self.program.queries.log = None
        names += (key[1].full_name for key in log if key[0] is query)


def texts_after(project, fix):
    """Each file's text with a quick fix applied."""
    texts = {path: file.text for path, file in project.program.files.items()}
    for edit in sorted(fix.edits, key=lambda each: -each.location.start):
        at, text = edit.location, texts[edit.location.file.path]
        texts[at.file.path] = text[: at.start] + edit.text + text[at.end :]
    return texts
