"""A type has only the members that are declared for it."""

from actorlens_analysis.inference.checked import FaultKind
from actorlens_analysis.rules.registry import Rule

RULE = Rule("unknown-member")
KIND = FaultKind.UNKNOWN_MEMBER
