"""A call cannot pass more than the declaration takes."""

from actorlens_analysis.inference.checked import FaultKind
from actorlens_analysis.rules.registry import Rule

RULE = Rule("extra-argument")
KIND = FaultKind.EXTRA_ARGUMENT
