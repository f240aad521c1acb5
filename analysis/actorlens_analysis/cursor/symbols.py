"""What a name can stand for, and the places where names stand.

Invariant: two symbols are the same if their keys are equal, even where two programs read one file.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from actorlens_analysis.semantics import synthesis
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    Location,
    SubscriptDecl,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.types import GenericParameter, Type
from actorlens_analysis.syntax import tree


class Role(Enum):
    DECLARATION = auto()
    LABEL = auto()  # of an argument
    PARAMETER = auto()
    VARIABLE = auto()  # inside a body
    GENERIC_PARAMETER = auto()
    STATEMENT_LABEL = auto()


Key: TypeAlias = tuple[str, int, str]


@dataclass(frozen=True, slots=True, eq=False)
class Symbol:
    role: Role
    name: str
    decl: Decl  # itself, or the declaration whose text holds it
    word: tree.Node | None = None  # None for a declaration, and for an implicit name such as `$0`
    position: int = 0  # of a label's parameter

    @property
    def location(self) -> Location | None:
        """None if no user wrote it."""
        if not self.decl.file.is_users:
            return None
        if self.role is Role.DECLARATION:
            return self.decl.location
        return self.decl.locate_node(self.word) if self.word else None

    @property
    def key(self) -> Key:
        decl = self.decl
        if decl.file.generated_for and decl.parent:
            path, offset, _ = declared(decl.parent).key
            return path, offset, f"{decl.full_name} {self.name}"
        offset = decl.locate_node(self.word or decl.name_node).start
        # In `f(x: Int)` one word declares both a label and a parameter.
        return decl.file.path, offset, self.name + ":" * (self.role is Role.LABEL)

    @property
    def is_local(self) -> bool:
        return self.role in (Role.PARAMETER, Role.VARIABLE, Role.STATEMENT_LABEL)


def declared(decl: Decl) -> Symbol:
    return Symbol(Role.DECLARATION, decl.name, decl)


def is_part(decl: Decl) -> bool:
    """An accessor or a generator, which shares the name of the declaration that it serves."""
    return isinstance(decl, FunctionDecl) and not isinstance(decl.syntax, tree.FunctionDecl)


def generic(parameter: GenericParameter) -> Symbol:
    written = getattr(parameter.owner.syntax, "generic_parameters", ())
    word = next((each.name for each in written if each.name.text == parameter.name), None)
    return Symbol(Role.GENERIC_PARAMETER, parameter.name, parameter.owner, word)


def label_symbols(program: Program, decl: Decl) -> list[Symbol]:
    """Those of a memberwise initializer are its type's properties."""
    words: list[tree.Word | None] = []
    if isinstance(decl, CaseDecl):
        words = [each.label for each in decl.element.payload or ()]
    elif isinstance(decl, FunctionDecl | SubscriptDecl):
        pairs = zip(decl.parameters, decl.labels, strict=True)
        words = [(each.label or each.name) if label else None for each, label in pairs]
    return [
        declared(stored)
        if (stored := synthesis.memberwise_property(program, decl, position))
        else Symbol(Role.LABEL, word.text, decl, word, position)
        for position, word in enumerate(words)
        if word and word.text != "_"
    ]


class Reach(Enum):
    """What a name that could not be resolved may still stand for."""

    CANDIDATES = auto()
    ANY_MEMBER = auto()
    STATIC_MEMBER = auto()
    # What lookup can miss: members that extend a type of another module, and a protocol's.
    EXTENSIONS = auto()
    UNDECLARED = auto()  # one of those, or a variable that is declared further on
    LABEL = auto()
    PAYLOAD_LABEL = auto()


@dataclass(frozen=True, slots=True)
class Doubt:
    reason: str
    reach: Reach
    candidates: tuple[Symbol, ...] = ()
    labels: tuple[str | None, ...] | None = None  # those of the call, without trailing closures
    callee: tuple[str, Doubt] | None = None  # of a label: the name called, if one is written


@dataclass(slots=True, eq=False)
class Mention:
    """With neither a symbol nor a doubt, it surely names nothing that a user could declare."""

    owner: Decl  # whose origin its span counts from
    start: int
    end: int
    text: str
    symbol: Symbol | None = None
    doubt: Doubt | None = None
    type: Type | None = None  # of a variable or a property, at this place
    initializer: Symbol | None = None  # which `Order(...)` calls
    is_declaration: bool = False
    is_redeclaration: bool = False
    is_label: bool = False  # of an argument
    is_write: bool = False
    is_remote: bool = False  # it may go through the actor system
    is_inactive: bool = False  # in a branch of `#if` that this build leaves out

    @property
    def location(self) -> Location:
        return self.owner.locate(self.start, self.end)
