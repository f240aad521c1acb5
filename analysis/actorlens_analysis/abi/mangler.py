"""Types, their contexts and generic signatures, as swiftc writes them in a thunk's name.

Invariant: whatever is not known for certain raises `UnmangledError`, so no name is ever a guess.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from pathlib import PurePath

from actorlens_analysis.abi.constraints import Constraints
from actorlens_analysis.abi.function_names import write_function_around
from actorlens_analysis.abi.generic_signature import (
    UnknownRequirements,
    added_requirements,
    constraints_of,
)
from actorlens_analysis.abi.library_names import (
    STANDARD_MODULES,
    LibrarySymbol,
    library_name,
    library_symbol,
)
from actorlens_analysis.abi.protocols import (
    declaring_protocol,
    has_witness_table,
    minimal_protocols,
    unread_inheritance,
)
from actorlens_analysis.abi.retroactive import retroactive_conformances
from actorlens_analysis.abi.symbol import SymbolWriter, UnmangledError, index_code
from actorlens_analysis.semantics.declarations import (
    Decl,
    ExtensionDecl,
    LocalBlock,
    Module,
    NominalDecl,
    NominalKind,
)
from actorlens_analysis.semantics.extensions import extended_nominal, owning_nominal
from actorlens_analysis.semantics.generics import (
    Requirement,
    RequirementKind,
    bindings_of,
    parameters_in_scope,
    requirements_in_scope,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    ExistentialType,
    GenericParameter,
    MemberType,
    MetatypeType,
    NominalType,
    TupleType,
    Type,
    UnknownType,
    is_generic,
    member_path,
    walk,
    wrapped_type,
)

_KIND_CODES = {
    NominalKind.STRUCT: "V",
    NominalKind.ENUM: "O",
    NominalKind.CLASS: "C",
    NominalKind.ACTOR: "C",
    NominalKind.PROTOCOL: "P",
}
# By the form of the subject: `T`, `T.A`, `T.A.B`, and a back reference.
REQUIREMENT_CODES = {
    RequirementKind.CONFORMS: ("R", "Rp", "RP", "RQ"),
    RequirementKind.SUPERCLASS: ("Rb", "Rc", "RC", "RB"),
    RequirementKind.SAME: ("Rs", "Rt", "RT", "RS"),
    RequirementKind.CLASS: ("Rl", "Rm", "RM", "RL"),
}
_SUPPRESSION = re.compile(r"~\s*(Swift\.)?(Copyable|Escapable)")


def _may_take_noncopyable(decl: NominalDecl) -> bool:
    return bool(decl.generic_parameters and _SUPPRESSION.search(decl.header))


def _is_existential_metatype(subject: Type) -> bool:
    return isinstance(subject, MetatypeType) and subject.is_existential


class Mangler:
    def __init__(self, program: Program, user: Module, *, on_apple: bool = False) -> None:
        self.symbol = SymbolWriter()
        self._user = user
        self._on_apple = on_apple
        self._program = program
        self._scope: Decl | None = None
        self._stub: Type | None = None  # the `Self` that also conforms to `_DistributedActorStub`

    @contextmanager
    def within(self, scope: Decl) -> Iterator[None]:
        """Reads generic parameters by the requirements that hold at `scope`."""
        outer, self._scope = self._scope, scope
        yield
        self._scope = outer

    def reduced(self, subject: Type) -> Type:
        return self._constraints.reduce(subject) if is_generic(subject) else subject

    @property
    def _constraints(self) -> Constraints:
        assert self._scope is not None
        return constraints_of(self._program, self._scope)

    def _measured(self, decl: Decl) -> LibrarySymbol:
        symbol = library_symbol(decl, on_apple=self._on_apple)
        if symbol is None:
            name = library_name(decl)
            raise UnmangledError(f"the library's name for '{name}' has not been measured")
        return symbol

    def write_stub(self, protocol: NominalDecl, *, is_generated: bool) -> None:
        """The actor `$P` stands for any implementation of `P`, even where none is declared."""
        self._stub = protocol.generic_parameters[0] if is_generated else None
        self.write_context_of(protocol)
        self.symbol.write_identifier(f"${protocol.name}")
        self.symbol.write("C")

    def write_context_of(self, decl: Decl) -> None:
        parent, outer = decl.parent, owning_nominal(self._program, decl)
        if outer and not outer.module.is_library and _may_take_noncopyable(outer):
            raise UnmangledError(f"the members of '{outer.name}', which has '~', are not mangled")
        if parent is None:
            self._write_module(decl)
        elif decl.module.is_library and outer:
            self._write_nominal(outer)
            if self._measured(decl).module != self._measured(outer).module:
                self._write_module(decl)
                self.symbol.write("E")
        elif isinstance(parent, NominalDecl):
            self._write_nominal(parent)
        elif isinstance(parent, ExtensionDecl):
            self._write_extension(parent)
        else:
            write_function_around(self._program, self, decl)

    def _write_module(self, decl: Decl) -> None:
        name = self._measured(decl).module if decl.module.is_library else decl.module.name
        if name in STANDARD_MODULES:
            self.symbol.write(STANDARD_MODULES[name])
        else:
            self.symbol.write_identifier(name)

    def _write_extension(self, extension: ExtensionDecl) -> None:
        extended = extended_nominal(self._program, extension)
        if extended is None:
            raise UnmangledError(f"the source of '{extension.name}' is not available")
        self._write_nominal(extended)
        if extension.module is not extended.module or self._added(extension, extended):
            self._write_module(extension)
            self.write_generic_signature(extension, extended)
            self.symbol.write("E")

    def _write_nominal(self, decl: NominalDecl) -> None:
        if not (self._write_standard(decl) or self.symbol.refer_back(decl)):
            self._write_name(decl)
            is_library = decl.module.is_library
            self.symbol.write(self._measured(decl).code if is_library else _KIND_CODES[decl.kind])
            self.symbol.remember(decl)

    def _write_protocol(self, protocol: NominalDecl) -> None:
        if not self._write_standard(protocol):
            self._write_name(protocol)

    def _write_standard(self, decl: NominalDecl) -> bool:
        is_standard = decl.module.is_library and self._measured(decl).is_standard
        if is_standard:
            self.symbol.write_standard(self._measured(decl).code[1:])
        return is_standard

    def _write_name(self, decl: NominalDecl) -> None:
        if decl.attribute("_originallyDefinedIn"):
            raise UnmangledError(f"the module in the symbol of '{decl.name}' depends on platform")
        self.write_context_of(decl)
        renamed = self._measured(decl).name if decl.module.is_library else None
        self.symbol.write_identifier(renamed or decl.name)
        if isinstance(decl.parent, LocalBlock):
            self.symbol.write("L_")
        else:
            self.write_discriminator(decl)

    def write_discriminator(self, decl: Decl) -> None:
        """It names the file, after the outermost private declaration that is not in a body."""
        outer = owning_nominal(self._program, decl)
        around = self._nesting(outer) if outer else []
        is_hidden = any(
            each.is_file_private or isinstance(each.parent, LocalBlock) for each in around
        )
        if decl.is_file_private and not is_hidden:
            place = decl.module.name + PurePath(decl.file.home.path).name
            digest = hashlib.md5(place.encode(errors="surrogateescape"), usedforsecurity=False)
            self.symbol.write_identifier(f"_{digest.hexdigest().upper()}")
            self.symbol.write("LL")

    def _nesting(self, decl: NominalDecl) -> list[NominalDecl]:
        """The types around `decl`, outermost first, and then itself."""
        outer = owning_nominal(self._program, decl)
        return [*(self._nesting(outer) if outer else ()), decl]

    def write_type(self, subject: Type) -> None:
        self._write_reduced(self.reduced(subject))

    def _write_reduced(self, subject: Type) -> None:
        match subject:
            case NominalType(decl, ()):
                self._write_nominal(decl)
            case NominalType() | MemberType():
                key = self._key(subject)
                if not self.symbol.refer_back(key):
                    self._write_compound(subject)
                    self.symbol.remember(key)
            case GenericParameter():
                index = self._parameter_code(subject)
                self.symbol.write("x" if index == "z" else f"q{index}")
            case TupleType():
                self._write_tuple(subject)
            case ExistentialType(superclass=None, bindings=()):
                self._write_existential(subject)
            case MetatypeType(instance) if not _is_existential_metatype(instance):
                self._write_reduced(instance)
                self.symbol.write("Xp" if subject.is_existential else "m")
            case UnknownType():
                raise UnmangledError(subject.reason)
            case _:
                raise UnmangledError(f"a type such as '{spell(subject)}' is not mangled")

    def _key(self, subject: Type) -> Hashable:
        """`T.A` is another entity wherever its protocol has to be named."""
        members = (part for part in walk(subject) if isinstance(part, MemberType))
        return subject, tuple(map(self._qualifier, members))

    def _write_compound(self, subject: NominalType | MemberType) -> None:
        if isinstance(subject, MemberType):
            index = self._write_path(subject)
            code = "z" if index == "z" else "y"
            code = code.upper() if isinstance(subject.base, MemberType) else code
            self.symbol.write(f"Q{code}{index.removeprefix('z')}")
        elif (wrapped := wrapped_type(subject)) is not None:
            self._write_reduced(wrapped)
            self.symbol.write("Sg")
        elif isinstance(self._nesting(subject.decl)[0].parent, LocalBlock):
            raise UnmangledError(f"'{subject.decl.name}' is generic and inside a function")
        else:
            self._write_nominal(subject.decl)
            arguments = bindings_of(self._program, subject)
            for depth, level in enumerate(self._nesting(subject.decl)):
                self.symbol.write("_" if depth else "y")
                for parameter in level.generic_parameters:
                    self._write_reduced(arguments[parameter])
            self._write_retroactive_conformances(subject)
            self.symbol.write("G")

    def _write_retroactive_conformances(self, subject: NominalType) -> None:
        found = retroactive_conformances(self._program, subject, self._user)
        if isinstance(found, UnknownRequirements):
            raise UnmangledError(found.reason)
        for each in found:
            self._write_reduced(each.subject)
            self._write_protocol(each.protocol)
            self._write_module(each.extension)
            self.symbol.write(f"yHCg{index_code(each.index)}")

    def _write_tuple(self, subject: TupleType) -> None:
        elements = list(zip(subject.elements, subject.labels, strict=True))
        for element, label in self.symbol.listed(elements):
            self._write_reduced(element)
            if label:
                self.symbol.write_identifier(label)
        self.symbol.write("t")

    def _write_existential(self, subject: ExistentialType) -> None:
        reason = unread_inheritance(self._program, subject.protocols)
        if reason and len(subject.protocols) > 1:
            raise UnmangledError(reason)
        protocols = minimal_protocols(self._program, subject.protocols)
        for protocol in self.symbol.listed(list(filter(has_witness_table, protocols))):
            self._write_protocol(protocol)
        self.symbol.write("Xl" if subject.is_class_bound else "p")

    def _parameter_code(self, parameter: GenericParameter) -> str:
        owners = {each.owner for each in parameters_in_scope(self._program, parameter.owner)}
        if len(owners) > 1:
            return f"d{index_code(len(owners) - 2)}{index_code(parameter.index)}"
        return index_code(parameter.index - 1) if parameter.index else "z"

    def _write_path(self, subject: MemberType) -> str:
        """Writes the names in `T.A.B`, and returns the code of `T`."""
        root, _ = member_path(subject)
        if not isinstance(root, GenericParameter):
            raise UnmangledError(f"the type that '{spell(subject)}' stands for is not known")
        steps = [part for part in walk(subject) if isinstance(part, MemberType)][::-1]
        for step in self.symbol.listed(steps) if steps[1:] else steps:
            self.symbol.write_identifier(step.name)
            if protocol := self._qualifier(step):
                self._write_nominal(protocol)
        return self._parameter_code(root)

    def _qualifier(self, member: MemberType) -> NominalDecl | None:
        """An associated type's protocol is named unless its base conforms to only one."""
        if not isinstance(member_path(member)[0], GenericParameter):
            return None
        if reason := self._constraints.doubt(member.base):
            raise UnmangledError(reason)
        protocols = self._constraints.protocols(member.base)
        declaring = declaring_protocol(self._program, protocols, member.name)
        if declaring is None:
            raise UnmangledError(f"no protocol is known to declare '{spell(member)}'")
        if member.name == "SerializationRequirement" and isinstance(member.base, MemberType):
            # The prelude makes an alias of what is an associated type of the real actors.
            raise UnmangledError(f"a type such as '{spell(member)}' is not mangled")
        stated = self._constraints.protocols_beyond_superclass(member.base)
        count = sum(map(has_witness_table, minimal_protocols(self._program, stated)))
        return declaring if count + (member.base == self._stub) > 1 else None

    def _added(self, decl: Decl, context: Decl | None) -> tuple[Requirement, ...]:
        added = added_requirements(self._program, decl, context)
        if isinstance(added, UnknownRequirements):
            raise UnmangledError(added.reason)
        return added

    def write_generic_signature(self, decl: Decl, context: Decl | None) -> None:
        """The parameters and requirements that `decl` adds to `context`, if there are any."""
        requirements, count = self._added(decl, context), len(decl.generic_parameters)
        if not (requirements or count):
            return
        with self.within(decl):
            for requirement in requirements:
                self._write_requirement(requirement)
        if not count and context is not None and not requirements_in_scope(self._program, context):
            # A lone unconstrained parameter is cheaper to restate than to inherit.
            count = int(len(parameters_in_scope(self._program, context)) == 1)
        self.symbol.write("l" if count == 1 else f"r{index_code(count - 1) if count else ''}l")

    def _write_requirement(self, requirement: Requirement) -> None:
        subject = requirement.subject
        if requirement.protocol is not None:
            if not has_witness_table(requirement.protocol):
                return
            self._write_protocol(requirement.protocol)
        elif requirement.other is not None:
            self._write_reduced(requirement.other)
        plain, member, path, known = REQUIREMENT_CODES[requirement.kind]
        if isinstance(subject, GenericParameter):
            self.symbol.write(plain + self._parameter_code(subject))
        elif self.symbol.refer_back(self._key(subject)):
            self.symbol.write(known)
        else:
            assert isinstance(subject, MemberType)
            index = self._write_path(subject)
            self.symbol.remember(self._key(subject))
            self.symbol.write((path if isinstance(subject.base, MemberType) else member) + index)
        if requirement.kind is RequirementKind.CLASS:
            self.symbol.write("C")
