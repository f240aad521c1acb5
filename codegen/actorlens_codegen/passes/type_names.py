"""Types as a running Swift program names them."""

from __future__ import annotations

from actorlens_analysis.abi.library_names import library_symbol
from actorlens_analysis.semantics.declarations import NominalDecl
from actorlens_analysis.semantics.extensions import owning_nominal
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    ExistentialType,
    FunctionType,
    MetatypeType,
    NominalType,
    TupleType,
    Type,
)

# The prelude keeps these in one module; Swift on Linux has them in another.
_MODULE_NAMES = {"_Concurrency": "Swift", "Foundation": "FoundationEssentials"}


def runtime_name(program: Program, subject: Type, *, qualified: bool) -> str:
    def again(part: Type) -> str:
        return runtime_name(program, part, qualified=qualified)

    def nominal(decl: NominalDecl, arguments: tuple[Type, ...]) -> str:
        outer_count = len(arguments) - (0 if decl.is_protocol else len(decl.generic_parameters))
        own = arguments[outer_count:]
        name = f"{decl.name}<{', '.join(map(again, own))}>" if own else decl.name
        if not qualified:
            return name
        if decl.is_member and (owner := owning_nominal(program, decl)):
            is_foreign = not decl.module.is_library and owner.module is not decl.module
            prefix = f"(extension in {decl.module.name}):" if is_foreign else ""
            return f"{prefix}{nominal(owner, arguments[:outer_count])}.{name}"
        module = decl.module.name
        if decl.module.is_library:
            symbol = library_symbol(decl)
            module = symbol.module if symbol else _MODULE_NAMES.get(module, module)
        return f"{module}.{name}"

    match subject:
        case NominalType():
            return nominal(subject.decl, subject.arguments)
        case TupleType():
            pairs = zip(subject.labels, map(again, subject.elements), strict=True)
            return f"({', '.join(f'{label}: {text}' if label else text for label, text in pairs)})"
        case FunctionType():
            inputs = ("inout " * each.is_inout + again(each.type) for each in subject.parameters)
            effects = " async" * subject.is_async + " throws" * subject.throws
            return f"({', '.join(inputs)}){effects} -> {again(subject.result)}"
        case ExistentialType():
            names = [again(subject.superclass)] if subject.superclass else []
            names += [nominal(protocol, ()) for protocol in subject.protocols]
            if subject.is_class_bound:
                names.append("Swift.AnyObject" if qualified else "AnyObject")
            return " & ".join(names) or "Any"
        case MetatypeType(instance, is_existential):
            text = again(instance)
            text = f"({text})" if isinstance(instance, FunctionType) or " & " in text else text
            is_protocol = isinstance(instance, ExistentialType) and not is_existential
            return text + (".Protocol" if is_protocol else ".Type")
        case _:
            return spell(subject, sugar=False)
