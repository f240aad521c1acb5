"""`--hypothesis-profile=long` tries many more examples, and other ones each time."""

from hypothesis import HealthCheck, settings

from actorlens_analysis.semantics.program import Program

Program()  # it raises the recursion limit, which Hypothesis forbids during a test

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=25, derandomize=True, **_COMMON)
settings.register_profile("long", max_examples=1500, **_COMMON)
settings.load_profile("quick")
