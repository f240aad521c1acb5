"""What the grammar is fed: a token, with a position that is relative like a node's."""

from __future__ import annotations

from typing import TypeAlias

from actorlens_analysis.syntax.tree import Node, Word

Terminal: TypeAlias = Word  # so that a tree can keep it as it is


class Enclosure(Word):
    """A block or a string, whose inside is read after the unit around it.

    A builder leaves the node that is waiting for it in `owner`, and the reader completes that node
    before anyone sees it.
    """

    owner: Node | None = None
