"""What the grammar is fed: a token, once its role has been chosen."""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_analysis.syntax.tree import Node, Word


@dataclass(slots=True, eq=False)
class Terminal:
    """Its position is relative, like a node's.

    The inside of a block or string is read after the unit around it. A builder leaves the node
    that is waiting for it in `owner`, and the reader completes that node before anyone sees it.
    """

    type: str
    text: str
    start: int
    end: int
    owner: Node | None = None

    def word(self) -> Word:
        return Word(self.start, self.end, self.text)
