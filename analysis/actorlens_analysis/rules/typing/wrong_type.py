"""An argument, a result or an assigned value must have the type that is declared."""

from actorlens_analysis.inference.checked import FaultKind
from actorlens_analysis.rules.registry import Rule

RULE = Rule("wrong-type")
KIND = FaultKind.WRONG_TYPE
