"""The reasons not to rename: a use may be out of sight, or the name is not the user's to give."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from actorlens_analysis.cursor.access import Access, access_of
from actorlens_analysis.cursor.descriptions import container_of
from actorlens_analysis.cursor.doubts import may_be, sees
from actorlens_analysis.cursor.mentions import mentions_in
from actorlens_analysis.cursor.search import Search, Source, is_confined
from actorlens_analysis.cursor.symbols import Key, Role, Symbol
from actorlens_analysis.cursor.tokens import words_like
from actorlens_analysis.semantics import derived_coding, extensions, inheritance, scopes
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    ExtensionDecl,
    FunctionDecl,
    FunctionKind,
    Location,
    NominalDecl,
    PropertyDecl,
)
from actorlens_analysis.semantics.outline import is_operator
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.lexer import Token
from actorlens_analysis.syntax.vocabulary import KEYWORD_TERMINALS

# The compiler looks for these by name, or they fulfil requirements that the prelude leaves out.
_KNOWN_MEMBERS = re.compile(
    r"""
    (wrapped|projected)Value | callAsFunction | dynamicallyCall | append(Interpolation|Literal)
    | build(Block|PartialBlock|Expression|Optional|Either|Array|FinalResult|LimitedAvailability)
    | \w*CodingKeys | unownedExecutor | underestimatedCount | withContiguous\w+IfAvailable
    | failureReason | recoverySuggestion | helpAnchor
    """,
    re.VERBOSE,
)
_KNOWN_CALLEES = re.compile(r"dynamicallyCall|build[A-Z]\w+|appendLiteral")
_KNOWN_LABELS = ("wrappedValue", "projectedValue", "initialValue", "dynamicMember")
_FOUND_AT_RUN_TIME = ("objc", "objcMembers", "IBAction", "IBOutlet", "IBInspectable", "NSManaged")
_DIRECTIVE = re.compile(r"\s*(#if|#elseif|(@\w+(\(\w*\))?\s+|\w+\s+)*?import)\s")


class RenameError(Exception):
    """Its message is the reason, for the user."""


def title(symbol: Symbol) -> str:
    name = ".".join(filter(None, (container_of(symbol.decl), symbol.decl.full_name)))
    return f"'{name}'" if symbol.role in (Role.DECLARATION, Role.LABEL) else f"'{symbol.name}'"


def of_symbol(program: Program, symbol: Symbol) -> Iterator[str]:
    """What can be told from the declaration alone."""
    decl, name = symbol.decl, symbol.name
    if symbol.location is None:
        is_foreign = not decl.file.home.is_users
        yield f"{title(symbol)} " + (
            f"belongs to '{decl.module.name}'" if is_foreign else "is declared by the compiler"
        )
    if symbol.is_local:
        return
    if symbol.role is Role.DECLARATION and decl.locate_node(decl.name_node).text in (
        "init",
        "deinit",
        "subscript",
    ):
        yield f"'{name}' is a keyword; rename its labels instead"
    if is_operator(name):
        yield "operators cannot be renamed"
    if _is_known_to_compiler(program, symbol):
        yield f"Swift finds {title(symbol)} by this name"
    holders = (decl, decl.parent) if decl.is_member and decl.parent else (decl,)
    if mark := next((m for m in _FOUND_AT_RUN_TIME for d in holders if d.attribute(m)), None):
        yield f"with '@{mark}', code that is not Swift may use {title(symbol)}"
    if isinstance(decl, CaseDecl) and decl.parent and isinstance(decl.parent, NominalDecl):
        keys = derived_coding.payload_keys_name(decl)
        if extensions.written_members(program, decl.parent, keys):
            yield f"'{keys}' repeats this name, and Swift finds it by that"


def _is_known_to_compiler(program: Program, symbol: Symbol) -> bool:
    decl, name = symbol.decl, symbol.name
    if symbol.role is Role.LABEL:
        is_special = name in _KNOWN_LABELS and decl.name in ("init", "subscript")
        return is_special or bool(decl.is_member and _KNOWN_CALLEES.fullmatch(decl.name))
    owner = extensions.owning_nominal(program, decl)
    if symbol.role is not Role.DECLARATION or owner is None:
        return name == "DefaultDistributedActorSystem"
    if name[0] == "_":
        adopted = inheritance.adoptions(program, owner).protocols
        return access_of(decl) is Access.PUBLIC and any(p.module.is_library for p in adopted)
    if isinstance(decl, CaseDecl) and owner.name.endswith("CodingKeys"):
        return owner.name != "CodingKeys"  # it repeats a payload's label
    is_shared = name == "shared" and owner.attribute("globalActor") is not None
    return is_shared or (name == "main" and decl.is_static) or bool(_KNOWN_MEMBERS.fullmatch(name))


def of_hidden_bases(program: Program, symbol: Symbol, has_base: bool) -> Iterator[str]:
    """It may stand in for a member of a type whose source is absent."""
    decl = symbol.decl
    if symbol.is_local or (
        symbol.role is Role.GENERIC_PARAMETER and not isinstance(decl, NominalDecl)
    ):
        return
    is_generic = symbol.role is Role.GENERIC_PARAMETER
    owner = extensions.nominal_of(program, decl if is_generic else decl.parent)
    if "override" in decl.modifiers and not has_base:
        yield f"{title(symbol)} overrides a member whose source is not available"
    if owner is None:
        extended = decl.parent if isinstance(decl.parent, ExtensionDecl) else None
        if extended and access_of(decl) > Access.FILE and extended.syntax.inherited:
            yield f"{title(symbol)} may fulfil a protocol, and '{extended.name}' is not known"
        return
    unknown = inheritance.adoptions(program, owner).unknown
    # Another module's protocol is public, so a witness is as visible as its type.
    if unknown and (is_generic or access_of(decl) >= max(access_of(owner), Access.FILE)):
        yield f"{title(symbol)} may be required by '{unknown[0].name}': {unknown[0].reason}"


def of_uses(search: Search, family: dict[Key, Symbol]) -> Iterator[str]:
    """Every word of that spelling must be known to be the symbol, or known not to be."""
    name, program = search.symbol.name, search.origin.program
    for symbol in family.values():
        is_wide = not is_confined(symbol) and access_of(symbol.decl) > Access.FILE
        if is_wide and (reason := scopes.why_incomplete(program, symbol.decl.module)):
            yield f"not all of '{symbol.decl.module.name}' can be read: {reason}"
    for source in search.sources:
        if seen := [each for each in family.values() if sees(source, each)]:
            yield from _in_file(source, name, seen, family)


def _extent(symbols: Sequence[Symbol], text: str) -> tuple[int, int]:
    """What a top-level `guard` binds is seen for the rest of the file."""
    decls = [each.decl for each in symbols]
    is_script = any(
        isinstance(d, FunctionDecl) and d.kind is FunctionKind.TOP_LEVEL_CODE for d in decls
    )
    if is_script or not all(each.is_local for each in symbols):
        return 0, len(text)
    places = [each.locate_node(each.syntax) for each in decls]
    return min(each.start for each in places), max(each.end for each in places)


def _in_file(
    source: Source, name: str, seen: list[Symbol], family: dict[Key, Symbol]
) -> Iterator[str]:
    program, file, text = source.program, source.file, source.file.text
    start, end = _extent(seen, text)
    found = mentions_in(
        program, file, lambda at: text.find(name, max(at.start, start), min(at.end, end)) >= 0
    )
    is_blind = any(each.decl.file.path not in program.files for each in seen)
    is_all_local = all(each.is_local for each in seen)
    for mention in (each for each in found if each.text == name):
        at, symbol, doubt = mention.location, mention.symbol, mention.doubt
        if (
            mention.is_inactive
            and not is_all_local
            and mention.is_declaration
            and symbol
            and not symbol.is_local
        ):
            if symbol.key in family or any(
                container_of(each.decl) == container_of(symbol.decl) and each.role is symbol.role
                for each in seen
            ):
                yield f"another build declares '{name}' at {at.short_place}"
        elif (
            doubt
            and start <= at.start < end
            and (is_blind or any(may_be(program, doubt, each) for each in seen))
        ):
            yield f"'{name}' at {at.short_place} may be a use, but {doubt.reason}"
    spans = [
        (each.location.start, each.location.end)
        for each in found
        if each.text in ("", name, f"_{name}", f"${name}")
    ]
    modules = {each.decl.module.name for each in seen}
    for word in words_like(text, name):
        is_read = any(first < word.end <= last for first, last in spans)
        if start <= word.start < end and not is_read and not _is_inert(source, word, modules):
            at = Location(file, word.start, word.end)
            yield f"'{word.text}' at {at.short_place} is in code that actorlens cannot read"


def _is_inert(source: Source, word: Token, modules: set[str]) -> bool:
    """A keyword, a macro's name, or a word of a condition or of another module's import."""
    text, lines = source.file.text, source.file.lines
    if word.text in KEYWORD_TERMINALS:
        is_label = text[word.end :].lstrip(" ").startswith(":") and word.text != "default"
        return not is_label and not text.endswith(".", 0, word.start)
    line = lines.line_text(lines.position(word.start)[0])
    is_scoped = any(f"{each}." in line for each in modules)
    return text[word.start - 1 : word.start] == "#" or bool(
        _DIRECTIVE.match(line) and not is_scoped and ";" not in line
    )


def written_keys(program: Program, decl: Decl) -> Iterator[tuple[Decl, Decl]]:
    """For a case of a written `CodingKeys`: the property or the case that it is the key of."""
    keys = decl.parent
    if isinstance(decl, CaseDecl) and keys and keys.name == "CodingKeys":
        coded = extensions.owning_nominal(program, keys)
        for each in extensions.written_members(program, coded, decl.name) if coded else ():
            is_field = isinstance(each, PropertyDecl) and each.is_stored and not each.is_static
            if is_field or isinstance(each.syntax, tree.CaseDecl):
                yield each, decl
