"""What a file declares, before any name in it is resolved.

Invariant: a declaration keeps its identity for as long as the text of its header stays the same.
An edit elsewhere, or inside its body, only rebinds `syntax` and `offset`, so whatever was computed
from headers survives ordinary typing.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache
from pathlib import PurePath
from typing import Protocol

from actorlens_analysis.semantics.builds import Build
from actorlens_analysis.semantics.types import GenericParameter
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.lines import LineIndex
from actorlens_analysis.syntax.tree import SourceTree


@dataclass(eq=False)
class Module:
    name: str
    is_library: bool = False  # part of the prelude
    files: dict[str, SourceFile] = field(default_factory=dict, repr=False)
    declarations: dict[str, list[Decl]] = field(default_factory=dict, repr=False)  # top level
    is_stand_in: bool = False  # a few facts about a module whose source is absent
    is_runnable: bool = False  # a stand-in whose types have no storage but what it shows
    build: Build = field(default_factory=Build, repr=False)
    incomplete: str | None = None  # ask `scopes.why_incomplete`

    def declared(self, name: str) -> Sequence[Decl]:
        return self.declarations.get(name, ())

    def declared_names(self) -> Collection[str]:
        """With some that `declared` has nothing for."""
        return self.declarations


@dataclass(frozen=True, slots=True)
class Import:
    module: str
    is_exported: bool = False
    is_testable: bool = False


@dataclass(eq=False)
class SourceFile:
    path: str
    module: Module
    text: str = field(repr=False)
    tree: SourceTree = field(repr=False)
    # Generated code sees what the file it was made for sees, and the prelude's hidden names.
    generated_for: SourceFile | None = None
    imports: tuple[Import, ...] = ()
    members: list[Decl] = field(default_factory=list, repr=False)
    # Another process has parsed this very text, so bodies need not be parsed to find mistakes.
    is_known_well_formed: bool = False

    @cached_property
    def lines(self) -> LineIndex:
        return LineIndex(self.text)

    def replace_text(self, text: str, syntax: SourceTree) -> None:
        self.text, self.tree, self.is_known_well_formed = text, syntax, False
        self.__dict__.pop("lines", None)

    @property
    def home(self) -> SourceFile:
        """The file whose imports and private names this one has."""
        return self.generated_for.home if self.generated_for else self

    @property
    def is_users(self) -> bool:
        """Whether a position in this file means anything to the user."""
        return not (self.module.is_library or self.module.is_stand_in or self.generated_for)


@dataclass(slots=True, unsafe_hash=True)  # never changed, but made too often to be frozen
class Location:
    """A range of code points in a file as it stands now. It goes stale with the next edit."""

    file: SourceFile
    start: int
    end: int

    @property
    def line(self) -> int:
        """Counted from 1, as is `column`."""
        return self.file.lines.position(self.start)[0] + 1

    @property
    def column(self) -> int:
        return self.file.lines.position(self.start)[1] + 1

    @property
    def place(self) -> str:
        """`FILE:LINE:COLUMN`."""
        return f"{self.file.path}:{self.line}:{self.column}"

    @property
    def short_place(self) -> str:
        """The same without the file's folder."""
        return f"{PurePath(self.file.path).name}:{self.line}:{self.column}"

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]


class DeferredMembers(Protocol):
    def all(self) -> list[Decl]: ...

    def named(self, name: str) -> list[Decl]: ...


@dataclass(eq=False, repr=False)
class Decl:
    name: str
    file: SourceFile
    parent: Decl | None
    syntax: tree.Declaration
    name_node: tree.Node
    offset: int  # of this declaration's origin, from its parent's
    generic_parameters: tuple[GenericParameter, ...] = field(default=(), kw_only=True)  # its own
    _deferred: DeferredMembers | None = field(default=None, init=False)
    header: str = field(default="", kw_only=True)  # all its text that is not a body

    def __post_init__(self) -> None:
        """These are asked too often to be properties, and follow from the header."""
        self.module = self.file.module
        self.modifiers = _spelled(self.syntax.modifiers)  # one with a detail whole: `private(set)`
        self.is_distributed = "distributed" in self.modifiers
        self.is_static = "static" in self.modifiers or "class" in self.modifiers

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.full_name}>"

    @cached_property
    def members(self) -> list[Decl]:
        return self._deferred.all() if self._deferred else []

    def defer_members(self, members: DeferredMembers) -> None:
        """Those of the prelude's types are read on demand, since most are never needed."""
        self._deferred = members
        del self.members

    def members_named(self, name: str) -> list[Decl]:
        if self._deferred:
            return self._deferred.named(name)
        return [each for each in self.members if each.name == name]

    @property
    def full_name(self) -> str:
        return self.name

    @property
    def origin(self) -> int:
        if self.parent is not None and self.parent.file is self.file:
            return self.parent.origin + self.offset
        return self.offset

    def locate(self, start: int, end: int) -> Location:
        """Places a span of this declaration's syntax or checked body in its file."""
        origin = self.origin
        return Location(self.file, origin + start, origin + end)

    def locate_node(self, node: tree.Node) -> Location:
        return self.locate(node.start, node.end)

    @property
    def location(self) -> Location:
        """Of its name."""
        return self.locate_node(self.name_node)

    def attribute(self, name: str) -> tree.Attribute | None:
        for each in self.syntax.attributes:
            if each.name == name:
                return each
        return None

    @property
    def is_member(self) -> bool:
        return isinstance(self.parent, NominalDecl | ExtensionDecl)

    @property
    def is_local(self) -> bool:
        """Whether it stands in a body, at any depth."""
        parent = self.parent
        return parent is not None and (isinstance(parent, LocalBlock) or parent.is_local)

    @property
    def is_requirement(self) -> bool:
        return isinstance(self.parent, NominalDecl) and self.parent.is_protocol

    @property
    def is_file_private(self) -> bool:
        """`private` or `fileprivate`, itself or through the extension that holds it."""
        if "private" in self.modifiers or "fileprivate" in self.modifiers:
            return True
        return (
            isinstance(self.parent, ExtensionDecl)
            and self.parent.is_file_private
            and self.modifiers.isdisjoint(("internal", "package", "public", "open"))
        )


class NominalKind(Enum):
    STRUCT = "struct"
    ENUM = "enum"
    CLASS = "class"
    ACTOR = "actor"
    PROTOCOL = "protocol"


@dataclass(eq=False, repr=False)
class NominalDecl(Decl):
    """A protocol's one generic parameter is `Self`."""

    syntax: tree.TypeDecl
    kind: NominalKind

    def __post_init__(self) -> None:
        super().__post_init__()
        self.is_protocol = self.kind is NominalKind.PROTOCOL

    @property
    def is_reference(self) -> bool:
        return self.kind in (NominalKind.CLASS, NominalKind.ACTOR)

    @property
    def is_distributed_actor(self) -> bool:
        return self.kind is NominalKind.ACTOR and self.is_distributed

    def is_library(self, name: str) -> bool:
        """Whether this is the prelude's top-level type `name`, and not a user's namesake."""
        return self.name == name and self.module.is_library and self.parent is None


@dataclass(eq=False, repr=False)
class ExtensionDecl(Decl):
    """Named by the text of the type it extends."""

    syntax: tree.ExtensionDecl


@dataclass(eq=False, repr=False)
class AliasDecl(Decl):
    syntax: tree.AliasDecl

    @property
    def is_associated_type(self) -> bool:
        return self.syntax.keyword.text == "associatedtype"


@dataclass(eq=False, repr=False)
class CaseDecl(Decl):
    syntax: tree.CaseDecl
    element: tree.CaseElement

    @property
    def is_indirect(self) -> bool:
        """Whether its payload lives in a box."""
        in_indirect_enum = self.parent is not None and "indirect" in self.parent.modifiers
        return bool(self.element.payload) and (in_indirect_enum or "indirect" in self.modifiers)


class FunctionKind(Enum):
    FUNCTION = "func"
    INITIALIZER = "init"
    DEINITIALIZER = "deinit"
    # The parent of an accessor or an initial value is a StorageDecl.
    GETTER = "get"
    SETTER = "set"
    WILL_SET = "willSet"
    DID_SET = "didSet"
    ADDRESS = "unsafeAddress"  # returns a `_Pointer` to the value; in the prelude only
    MUTABLE_ADDRESS = "unsafeMutableAddress"
    COROUTINE = "_read"  # `_read`, `_modify` and their successors
    INITIAL_VALUE = "initial value"
    INITIAL_WRAPPER = "initial wrapper"
    WRAPPING = "wrapping"  # makes a property's wrapper from a value
    # The parent of these four is the function that they serve.
    DEFAULT_ARGUMENT = "default argument"
    DISTRIBUTED_THUNK = "distributed thunk"
    DECODER_ACCESSOR = "decoder accessor"
    WATCHED_CALL = "watched call"
    TOP_LEVEL_CODE = "top-level code"


@dataclass(eq=False, repr=False)
class FunctionDecl(Decl):
    """Anything that has code. Accessors and generators are functions too."""

    kind: FunctionKind
    parameters: tuple[tree.Parameter, ...] = ()
    labels: tuple[str | None, ...] = ()
    body: tree.Body | tree.Statement | None = None  # a generator's is its expression

    @property
    def full_name(self) -> str:
        if self.kind in (FunctionKind.FUNCTION, FunctionKind.INITIALIZER):
            return compound_name(self.name, self.labels)
        if self.kind in (FunctionKind.DEINITIALIZER, FunctionKind.TOP_LEVEL_CODE):
            return self.name
        assert self.parent is not None
        return self.parent.full_name

    @property
    def is_generator(self) -> bool:
        """Its body is one expression, which is part of its parent's header."""
        return self.kind in (FunctionKind.INITIAL_VALUE, FunctionKind.DEFAULT_ARGUMENT)

    @property
    def is_requirement(self) -> bool:
        owner = self.parent if isinstance(self.parent, StorageDecl) else self
        return isinstance(owner.parent, NominalDecl) and owner.parent.is_protocol


@dataclass(eq=False, repr=False)
class StorageDecl(Decl):
    """A property or subscript. Its `members` are its accessors and its initial value."""

    def accessor(self, kind: FunctionKind) -> FunctionDecl | None:
        for member in self.members:
            if isinstance(member, FunctionDecl) and member.kind is kind:
                return member
        return None


@dataclass(eq=False, repr=False)
class PropertyDecl(StorageDecl):
    """One name of a `let` or `var` outside a function body."""

    syntax: tree.VariableDecl
    annotation: tree.TypeNode | None  # in `var a, b: Int` both have it
    tuple_path: tuple[int, ...]  # where the name stands in `let (a, b) = ...`
    is_stored: bool

    @property
    def is_let(self) -> bool:
        return self.syntax.keyword.text == "let"


@dataclass(eq=False, repr=False)
class SubscriptDecl(StorageDecl):
    syntax: tree.FunctionDecl
    parameters: tuple[tree.Parameter, ...]
    labels: tuple[str | None, ...]

    @property
    def full_name(self) -> str:
        return compound_name(self.name, self.labels)


@dataclass(eq=False, repr=False)
class OperatorDecl(Decl):
    """An operator or a precedence group."""


@dataclass(eq=False, repr=False)
class UnreadDecl(Decl):
    """A macro's use or a half-typed member, which may declare what we cannot see."""

    reason: str
    words: frozenset[str] | None  # the names it may declare; None for any


@dataclass(eq=False, repr=False)
class InactiveDecl(Decl):
    """A branch of `#if` that only another build compiles. It has no part in this one's layouts."""

    reason: str
    words: frozenset[str] | None  # the names that it declares, extends or adopts; None for any


@dataclass(eq=False, repr=False)
class LocalBlock(Decl):
    """A block of statements, as the parent of the types and functions declared in it."""


def _spelled(written: tuple[tree.Modifier, ...]) -> frozenset[str]:
    return _shared(*[f"{m.name}({m.detail})" if m.detail else m.name for m in written])


@lru_cache
def _shared(*words: str) -> frozenset[str]:
    return frozenset(words)


def compound_name(name: str, labels: tuple[str | None, ...]) -> str:
    return name + "(" + "".join(f"{label or '_'}:" for label in labels) + ")"


def ancestors(decl: Decl | None) -> list[Decl]:
    """`decl` and all that encloses it, innermost first."""
    chain = []
    while decl is not None:
        chain.append(decl)
        decl = decl.parent
    return chain
