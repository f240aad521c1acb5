"""The functions that turn the grammar's reductions into nodes.

Each is named after a rule or alias of `swift.lark` and takes that rule's symbols in order, with
None for an optional one that is absent.
"""

from actorlens_analysis.syntax.builders import declarations, expressions, statements, types
from actorlens_analysis.syntax.builders.parts import BUILDERS

__all__ = ["BUILDERS", "declarations", "expressions", "statements", "types"]
