"""Renames one declaration after another in a module, without a server."""

from actorlens_analysis.cursor.mentions import mentions_in
from actorlens_analysis.cursor.search import Source
from actorlens_analysis.renaming.obstacles import RenameError
from actorlens_analysis.renaming.plan import plan_rename
from actorlens_analysis.semantics.program import Program


class Module:
    def __init__(self, texts):
        self.program = Program()
        for path, text in texts.items():
            self.program.set_file(path, text, "App")

    @property
    def texts(self):
        return {path: file.text for path, file in self.program.files.items()}

    def rename(self, path, offset, new_name):
        """Applies it, and returns its warnings."""
        program = self.program

        def find(word):
            return [Source(program, each) for each in program.files.values() if word in each.text]

        origin = Source(program, program.files[path])
        planned = plan_rename(origin, offset, new_name, find, lambda _: True)
        texts = self.texts
        for edit in sorted(planned.edits, key=lambda each: -each.location.start):
            at, text = edit.location, texts[edit.location.file.path]
            texts[at.file.path] = text[: at.start] + edit.text + text[at.end :]
        for name, text in texts.items():
            program.set_file(name, text, "App")
        return planned.warnings

    def rename_everything(self):
        """Each gets a name of its own, so a use that is missed or mistaken cannot compile.

        Returns how many were renamed, and the reasons for the others.
        """
        count, refusals = 0, []
        for path, file in self.program.files.items():
            for index in range(len(self._declarations(file))):
                mention = self._declarations(file)[index]
                if "Renamed" in mention.text:
                    continue
                try:
                    self.rename(path, mention.location.start, f"{mention.text}Renamed{count}")
                    count += 1
                except RenameError as error:
                    refusals.append(f"{mention.text}: {error}")
        return count, refusals

    def _declarations(self, file):
        found = mentions_in(self.program, file, lambda _: True)
        return [each for each in found if each.is_declaration]
