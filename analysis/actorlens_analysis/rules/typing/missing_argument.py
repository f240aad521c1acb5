"""A call must pass every parameter that has no default."""

from actorlens_analysis.inference.checked import FaultKind
from actorlens_analysis.rules.registry import Rule

RULE = Rule("missing-argument")
KIND = FaultKind.MISSING_ARGUMENT
