"""Says what is wrong with the labels or the number of a call's arguments, where swiftc would."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from actorlens_analysis.inference.arguments import Arguments, labels_of
from actorlens_analysis.inference.checked import Fault, FaultKind
from actorlens_analysis.semantics.declarations import Decl, compound_name
from actorlens_analysis.semantics.signatures import Parameter
from actorlens_analysis.syntax import tree

Labels = Sequence[str | None]


def fault(offered: Mapping[Decl, tuple[Parameter, ...]], arguments: Arguments) -> Fault:
    """For arguments that can be paired with none of the declarations."""
    name, given = arguments.name or arguments.at, labels_of(arguments.written)
    # Nobody who gets an initializer wrong meant the one for decoding.
    likely = {d: p for d, p in offered.items() if d.full_name != "init(from:)"} or offered
    if len(likely) == 1 and not arguments.trailing:
        ((decl, parameters),) = likely.items()
        if not any(each.is_variadic for each in parameters):
            return _against(decl, parameters, arguments, name)
    first = next(iter(likely))
    written = _title(first.name, (*given, *labels_of(arguments.trailing)))
    choices = ", ".join(dict.fromkeys(f"'{_title_of(each, likely[each])}'" for each in likely))
    return Fault(FaultKind.WRONG_LABEL, name, f"there is no '{written}'", f"use {choices}", first)


def _spelled(label: str | None) -> str | None:
    """Without its backticks, the label `_` would read as no label."""
    return "`_`" if label == "_" else label


def _title(name: str, labels: Labels) -> str:
    return compound_name(name, tuple(map(_spelled, labels)))


def _title_of(decl: Decl, parameters: Sequence[Parameter]) -> str:
    labels = [each.label for each in parameters]
    return _title(decl.name, labels) if "_" in labels else decl.full_name


def _left_over(longer: Labels, shorter: Labels) -> list[int] | None:
    """The places in `longer` that `shorter` skips; None if it is no subsequence."""
    skipped, taken = [], 0
    for place, label in enumerate(longer):
        if taken < len(shorter) and shorter[taken] == label:
            taken += 1
        else:
            skipped.append(place)
    return skipped if taken == len(shorter) else None


def _against(
    decl: Decl, parameters: tuple[Parameter, ...], arguments: Arguments, name: tree.Node
) -> Fault:
    written, title = arguments.written, _title_of(decl, parameters)
    given, wanted = labels_of(written), [each.label for each in parameters]
    if (skipped := _left_over(wanted, given)) is not None:
        missing = [place for place in skipped if not parameters[place].default]
        listed = " and ".join(f"'{_spelled(wanted[p]) or parameters[p].name}'" for p in missing)
        earlier = missing[0] - skipped.index(missing[0])
        at = _gap(arguments, earlier) if len(missing) == 1 else name
        return Fault(
            FaultKind.MISSING_ARGUMENT,
            at,
            f"'{title}' needs {listed}",
            None,
            decl,
        )
    used = [each.label for each in parameters if not each.default or each.label in given]
    if extra := _left_over(given, used):
        at = written[extra[0]].value if len(extra) == 1 else name
        what = "this argument" if len(extra) == 1 else f"{len(extra)} of these arguments"
        return Fault(
            FaultKind.EXTRA_ARGUMENT, at, f"'{title}' has no parameter for {what}", None, decl
        )
    message = f"this call is written '{_title(decl.name, given)}', but the labels are '{title}'"
    if sorted(given, key=str) == sorted(used, key=str):
        first = next(i for i, label in enumerate(given) if label != used[i])
        at = written[given.index(used[first], first)]
        return Fault(FaultKind.WRONG_LABEL, at, message, "pass the arguments in that order", decl)
    meant = next((each for each in (wanted, used) if len(each) == len(given)), given)
    corrections = tuple(
        tree.Word(argument.start, argument.value.start, f"{_spelled(label)}: " if label else "")
        for argument, old, label in zip(written, given, meant, strict=True)
        if old != label
    )
    at = written[0] if given == (None,) else name
    return Fault(FaultKind.WRONG_LABEL, at, message, None, decl, corrections)


def _gap(arguments: Arguments, earlier: int) -> tree.Node:
    """Where an argument belongs that follows so many others."""
    written = arguments.written
    if not earlier and written:
        return tree.Node(written[0].start, written[0].start + 1)
    end = written[earlier - 1].end if earlier else arguments.at.end
    return tree.Node(end - 1, end)
