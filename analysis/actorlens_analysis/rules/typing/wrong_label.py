"""A call's labels must be those of the declaration, in its order."""

from actorlens_analysis.inference.checked import FaultKind
from actorlens_analysis.rules.registry import Rule

RULE = Rule("wrong-label")
KIND = FaultKind.WRONG_LABEL
