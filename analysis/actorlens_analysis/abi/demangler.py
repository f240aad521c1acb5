"""Decodes the identifier of a distributed method. Types are spelled as `swift-demangle` does.

A mangled name is a program for a stack machine: names and types are pushed, and an operator
combines those on top. Any text gives a result or an `UndecodableError`, in bounded time.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from string import ascii_lowercase, ascii_uppercase

from actorlens_analysis.abi.library_names import STANDARD_MODULES, standard_names
from actorlens_analysis.abi.mangler import REQUIREMENT_CODES
from actorlens_analysis.abi.symbol import LETTERS
from actorlens_analysis.abi.symbol_reader import SymbolReader, UndecodableError
from actorlens_analysis.semantics.generics import RequirementKind

# Back references let a short name stand for a text that doubles at every step.
_LONGEST_TEXT = 5000
_NOMINAL_KINDS = {"V": "struct", "O": "enum", "C": "class", "P": "protocol", "a": "C type"}
_OWNERSHIPS = {"n": "__owned", "z": "inout", "h": "__shared"}
_REQUIREMENTS = {
    code[1:]: (kind, form)
    for kind, codes in REQUIREMENT_CODES.items()
    for form, code in enumerate(codes)
}


@dataclass(frozen=True, slots=True)
class Decoded:
    """A generic parameter is a letter for its place, and a number for its depth: `A`, `B1`."""

    path: tuple[str, ...]  # the names of the module, of any types around the actor, and its own
    actor: str  # with its module and the types around it
    extension: str | None  # `(extension in App):App.Bucket< where A: Swift.Hashable>`
    name: str
    labels: tuple[str | None, ...]
    parameters: tuple[str, ...]
    result: str
    effects: str  # ` async throws`
    generics: str  # `<A where A: Swift.Decodable>`
    is_thunk: bool  # only a thunk's name is an identifier
    kinds: tuple[tuple[str, str], ...]  # each type that is named, and `struct`, `class`, ...

    def __str__(self) -> str:
        listed = self.parameters
        if any(self.labels):
            pairs = zip(self.labels, listed, strict=True)
            listed = tuple(f"{label or '_'}: {parameter}" for label, parameter in pairs)
        return (
            f"{'distributed thunk ' * self.is_thunk}{self.extension or self.actor}.{self.name}"
            f"{self.generics}({', '.join(listed)}){self.effects} -> {self.result}"
        )


def demangle(identifier: str) -> Decoded:
    """Reads up to the end of the method's or thunk's name. Raises UndecodableError."""
    if not identifier.startswith("$s"):
        raise UndecodableError("it does not start with '$s'")
    return _Machine(SymbolReader(identifier, len("$s"))).run()


class _Kind(Enum):
    NAME = auto()
    MODULE = auto()
    TYPE = auto()
    EXTENSION = auto()
    EMPTY_LIST = auto()
    FIRST_ELEMENT = auto()
    EFFECT = auto()
    REQUIREMENT = auto()
    SIGNATURE = auto()
    CONFORMANCE = auto()


@dataclass(frozen=True, slots=True)
class _Item:
    kind: _Kind
    text: str = ""
    parent: _Item | None = None  # the context of a named type, or what an extension extends
    name: str = ""  # of a named type, without its context
    path: tuple[str, ...] = ()  # see `Decoded.path`
    elements: tuple[str, ...] | None = None  # of a tuple
    is_protocol: bool = False
    is_loose: bool = False  # it needs parentheses before `?` or `.Type`

    @property
    def tight(self) -> str:
        return f"({self.text})" if self.is_loose else self.text


def _type(text: str, *, is_loose: bool = False) -> _Item:
    return _Item(_Kind.TYPE, text, is_loose=is_loose)


def _named(context: _Item, name: str, *, is_protocol: bool = False) -> _Item:
    path = (*(context.path or (context.text,)), name.removeprefix("(").partition(" in ")[0])
    return _Item(_Kind.TYPE, f"{context.text}.{name}", context, name, path, is_protocol=is_protocol)


def _parameter_name(depth: int, index: int) -> str:
    letters = ascii_uppercase[index % LETTERS]
    if index >= LETTERS:
        letters += _parameter_name(0, index // LETTERS)
    return f"{letters}{depth or ''}"


def _with_arguments(subject: _Item, levels: list[list[_Item]]) -> _Item:
    """`levels` has the arguments of each enclosing type, and ends with those of `subject`."""
    if not levels or subject.parent is None:
        return subject
    if subject.kind is _Kind.EXTENSION:
        bound = _with_arguments(subject.parent, levels)
        return replace(subject, text=subject.text.replace(subject.parent.text, bound.text, 1))
    *outer, own = levels
    texts = [each.text for each in own]
    if subject.text == "Swift.Optional" and own:
        return _type(f"{own[0].tight}?")
    if subject.text in ("Swift.Array", "Swift.Dictionary") and own:
        return _type(f"[{' : '.join(texts)}]")
    name = f"{subject.name}<{', '.join(texts)}>" if own else subject.name
    return _named(_with_arguments(subject.parent, outer), name)


class _Machine:
    def __init__(self, reader: SymbolReader) -> None:
        self._reader = reader
        self._stack: list[_Item] = []
        self._remembered: list[_Item] = []
        self._kinds: dict[str, str] = {}

    def run(self) -> Decoded:
        while not self._reader.skip("F"):
            item = self._step()
            if len(item.text) > _LONGEST_TEXT or len(self._stack) > _LONGEST_TEXT:
                raise UndecodableError("the types that it names are too large to spell")
            self._stack.append(item)
        return self._method()

    def _step(self) -> _Item:
        reader = self._reader
        if reader.peek().isdecimal():
            return self._remember(_Item(_Kind.NAME, reader.identifier()))
        for standard, code in STANDARD_MODULES.items():
            if reader.skip(code):
                return _Item(_Kind.MODULE, standard)
        match code := reader.take():
            case "A":
                return self._back_references()
            case "S":
                return self._standard_type()
            case "y":
                return _Item(_Kind.EMPTY_LIST)
            case "_":
                return _Item(_Kind.FIRST_ELEMENT)
            case "L" if reader.skip("L"):
                file, name = self._pop(_Kind.NAME), self._pop(_Kind.NAME)
                return _Item(_Kind.NAME, f"({name.text} in {file.text})")
            case _ if code in _NOMINAL_KINDS:
                name = self._pop(_Kind.NAME)
                nominal = _named(self._context(), name.text, is_protocol=code == "P")
                self._kinds[nominal.text] = _NOMINAL_KINDS[code]
                # swiftc gives no number to the stub that a name starts with, though its own
                # demangler counts one and so misreads what follows.
                is_stub = name.text.startswith("$") and not self._stack
                return nominal if is_stub else self._remember(nominal)
            case "E":
                signature, module = self._pop_text(_Kind.SIGNATURE), self._module()
                extended = self._pop(_Kind.TYPE)
                text = f"(extension in {module.text}):{extended.text}{signature}"
                return _Item(_Kind.EXTENSION, text, extended, path=extended.path)
            case "x":
                return _type("A")
            case "q":
                return _type(self._parameter())
            case "K":
                return _Item(_Kind.EFFECT, " throws")
            case "Y" if reader.skip("a"):
                return _Item(_Kind.EFFECT, " async")
            case "R":
                return _Item(_Kind.REQUIREMENT, self._requirement())
            case "r" | "l":
                return self._signature(has_counts=code == "r")
            case "H" if reader.skip("C"):
                self._list(lambda: self._pop(_Kind.CONFORMANCE))
                self._module(), self._protocol(), self._pop(_Kind.TYPE)
                return _Item(_Kind.CONFORMANCE)
            case "g":
                reader.index()
                return self._pop(_Kind.CONFORMANCE)
            case _:
                return self._compound_type(code)

    def _compound_type(self, code: str) -> _Item:
        reader = self._reader
        match code:
            case "G":
                return self._remember(self._bound_generic())
            case "Q" if (form := reader.take()) in "zZyY":
                root = "A" if form in "zZ" else self._parameter()
                return self._member(root, is_path=form.isupper())
            case "t":
                elements = tuple(each.text for each in self._list(self._element))
                return _Item(_Kind.TYPE, f"({', '.join(elements)})", elements=elements)
            case "p":
                return self._existential([])
            case "X" if reader.skip("l"):
                return self._existential(["Swift.AnyObject"])
            case "X" if reader.skip("p"):
                return _type(f"{self._pop(_Kind.TYPE).text}.Type")
            case "X" if reader.skip("D"):
                self._pop(_Kind.TYPE)
                return _type("Self")
            case "m":
                instance = self._pop(_Kind.TYPE)
                return _type(f"{instance.tight}.{'Protocol' if instance.is_protocol else 'Type'}")
            case "c":
                parameters, result, effects = self._function_type()
                return _type(f"({', '.join(parameters)}){effects} -> {result}", is_loose=True)
            case _ if code in _OWNERSHIPS:
                return _type(f"{_OWNERSHIPS[code]} {self._pop(_Kind.TYPE).text}")
        raise reader.fault()

    def _remember(self, item: _Item) -> _Item:
        self._remembered.append(item)
        return item

    def _has(self, *kinds: _Kind) -> bool:
        return bool(self._stack) and self._stack[-1].kind in kinds

    def _pop(self, *kinds: _Kind) -> _Item:
        if not self._has(*kinds):
            raise self._reader.fault()
        return self._stack.pop()

    def _pop_if(self, kind: _Kind) -> _Item | None:
        return self._stack.pop() if self._has(kind) else None

    def _pop_text(self, kind: _Kind) -> str:
        return self._stack.pop().text if self._has(kind) else ""

    def _pop_all(self, kind: _Kind) -> list[_Item]:
        return list(iter(lambda: self._pop_if(kind), None))[::-1]

    def _list(self, element: Callable[[], _Item]) -> list[_Item]:
        items: list[_Item] = []
        is_complete = self._pop_if(_Kind.EMPTY_LIST)
        while not is_complete:
            is_complete = self._pop_if(_Kind.FIRST_ELEMENT)
            items.append(element())
        return items[::-1]

    def _module(self) -> _Item:
        return _Item(_Kind.MODULE, self._pop(_Kind.NAME, _Kind.MODULE).text)

    def _context(self) -> _Item:
        return self._stack.pop() if self._has(_Kind.TYPE, _Kind.EXTENSION) else self._module()

    def _protocol(self) -> _Item:
        if self._has(_Kind.TYPE):
            return self._stack.pop()
        name = self._pop(_Kind.NAME)
        return _named(self._context(), name.text, is_protocol=True)

    def _repeated(self, item: _Item, count: int | None) -> _Item:
        self._stack += [item] * ((count or 1) - 1)
        return item

    def _back_references(self) -> _Item:
        while len(self._stack) < _LONGEST_TEXT:
            number, letter = self._reader.number(), self._reader.take()
            index = ascii_lowercase.find(letter.lower())
            if letter == "_":
                index, number = LETTERS + (0 if number is None else number + 1), None
            if not 0 <= index < len(self._remembered):
                break
            item = self._repeated(self._remembered[index], number)
            if not letter.islower():
                return item
            self._stack.append(item)
        raise self._reader.fault()

    def _standard_type(self) -> _Item:
        reader = self._reader
        if reader.skip("g"):
            return self._remember(_type(f"{self._pop(_Kind.TYPE).tight}?"))
        count, code = reader.number(), reader.take(2 if reader.peek() == "c" else 1)
        if (name := standard_names().get(f"S{code}")) is None:
            raise reader.fault()
        return self._repeated(_named(_Item(_Kind.MODULE, "Swift"), name), count)

    def _bound_generic(self) -> _Item:
        self._pop_all(_Kind.CONFORMANCE)
        levels = [self._pop_all(_Kind.TYPE)]
        while self._pop(_Kind.FIRST_ELEMENT, _Kind.EMPTY_LIST).kind is _Kind.FIRST_ELEMENT:
            levels.insert(0, self._pop_all(_Kind.TYPE))
        return _with_arguments(self._pop(_Kind.TYPE), levels)

    def _element(self) -> _Item:
        label, element = self._pop_if(_Kind.NAME), self._pop(_Kind.TYPE)
        return _type(f"{label.text}: {element.text}") if label else element

    def _existential(self, last: list[str]) -> _Item:
        names = [each.text for each in self._list(self._protocol)] + last
        existential = _type(" & ".join(names) or "Any", is_loose=len(names) > 1)
        return replace(existential, is_protocol=True)

    def _parameter(self) -> str:
        reader = self._reader
        if reader.skip("z"):
            return "A"
        if reader.skip("d"):
            return _parameter_name(reader.index() + 1, reader.index())
        return _parameter_name(0, reader.index() + 1)

    def _member(self, root: str, *, is_path: bool) -> _Item:
        def step() -> _Item:
            protocol, name = self._pop_if(_Kind.TYPE), self._pop(_Kind.NAME)
            return _type(f"{protocol.text}.{name.text}") if protocol else name

        steps = self._list(step) if is_path else [step()]
        return self._remember(_type(".".join((root, *(each.text for each in steps)))))

    def _requirement(self) -> str:
        code = self._reader.take() if self._reader.peek() in _REQUIREMENTS else ""
        kind, form = _REQUIREMENTS[code]
        if form == 3:
            subject = self._pop(_Kind.TYPE).text
        else:
            subject = self._parameter()
            subject = self._member(subject, is_path=form == 2).text if form else subject
        if kind is RequirementKind.CONFORMS:
            return f"{subject}: {self._protocol().text}"
        if kind is RequirementKind.CLASS:
            if not self._reader.skip("C"):
                raise self._reader.fault()
            return f"{subject}: AnyObject"
        relation = " ==" if kind is RequirementKind.SAME else ":"
        return f"{subject}{relation} {self._pop(_Kind.TYPE).text}"

    def _signature(self, *, has_counts: bool) -> _Item:
        reader, counts = self._reader, [] if has_counts else [1]
        while has_counts and not reader.skip("l"):
            counts.append(0 if reader.skip("z") else reader.index() + 1)
        if sum(counts) > _LONGEST_TEXT:
            raise reader.fault()
        levels = "><".join(
            ", ".join(_parameter_name(depth, index) for index in range(count))
            for depth, count in enumerate(counts)
        )
        clause = ", ".join(each.text for each in self._pop_all(_Kind.REQUIREMENT))
        return _Item(_Kind.SIGNATURE, f"<{levels}{clause and f' where {clause}'}>")

    def _function_type(self) -> tuple[tuple[str, ...], str, str]:
        effects = "".join(each.text for each in self._pop_all(_Kind.EFFECT))
        given, result = (self._pop(_Kind.TYPE, _Kind.EMPTY_LIST) for _ in range(2))
        parameters = (given.text,) if given.text else ()
        return (
            parameters if given.elements is None else given.elements,
            result.text or "()",
            effects,
        )

    def _method(self) -> Decoded:
        generics = self._pop_text(_Kind.SIGNATURE)
        parameters, result, effects = self._function_type()
        labels: list[str | None] = [None] * len(parameters)
        if not self._pop_if(_Kind.EMPTY_LIST):
            labels = [self._pop(_Kind.NAME, _Kind.FIRST_ELEMENT).text or None for _ in parameters]
        name, context = self._pop(_Kind.NAME), self._pop(_Kind.TYPE, _Kind.EXTENSION)
        if self._stack or not context.path:
            raise self._reader.fault()
        extended = context.parent if context.kind is _Kind.EXTENSION else None
        return Decoded(
            path=context.path,
            actor=(extended or context).text,
            extension=context.text if extended else None,
            name=name.text,
            labels=tuple(reversed(labels)),
            parameters=parameters,
            result=result,
            effects=effects,
            generics=generics,
            is_thunk=self._reader.skip("TE"),
            kinds=tuple(self._kinds.items()),
        )
