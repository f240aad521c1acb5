"""What may be typed at a cursor: a keyword, a module, or a name that the completer finds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from actorlens_analysis.cursor.completer import Completer, Completion, keyword_items
from actorlens_analysis.cursor.descriptions import Kind
from actorlens_analysis.cursor.enclosing import decls_around
from actorlens_analysis.cursor.keywords import (
    AFTER_POUND,
    DECLARATION_WORDS,
    continuations,
    line_before,
    only_introduces,
)
from actorlens_analysis.cursor.spots import PLACEHOLDER, open_brackets, spot_at
from actorlens_analysis.cursor.tokens import tokens_around
from actorlens_analysis.semantics import extensions, inheritance
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    Decl,
    ExtensionDecl,
    NominalDecl,
    SourceFile,
    UnreadDecl,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.syntax.lexer import Token


@dataclass(frozen=True, slots=True)
class Completions:
    start: int  # of the word that they replace, which ends at the cursor
    items: list[Completion]  # the nearest scope's first


def completions_at(program: Program, file: SourceFile, offset: int) -> Completions:
    tokens = tokens_around(file.text, offset)
    current = next((each for each in tokens or () if each.start < offset <= each.end), None)
    if tokens is None or (current and current.kind == "number"):
        return Completions(offset, [])
    start = end = offset
    if current and current.kind in ("word", "directive"):
        start, end = current.start + (current.kind == "directive"), current.end
    typed = file.text[start:offset]

    def admits(name: str) -> bool:
        letters = iter(name.casefold())
        is_word = name[:1].isalpha() or name[:1] in ("_", "$")
        is_word = is_word and name not in (PLACEHOLDER, "_") and "@" not in name
        return is_word and all(each in letters for each in typed.casefold())

    if file.text[start - 1 : start] == "#":
        return Completions(start, list(keyword_items(AFTER_POUND, admits)))
    if _begins_member(program, file, tokens, start):
        return Completions(start, list(keyword_items(DECLARATION_WORDS, admits)))
    previous = [each.text for each in line_before(file, tokens, start)[-1:]]
    if previous == ["typealias"]:
        names = filter(admits, _unstated_types(program, _holder(program, file, start)))
        return Completions(start, [Completion(each, Kind.ALIAS, each, each) for each in names])
    if previous == ["import"]:
        names = filter(admits, _importable(program, file))
        return Completions(start, [Completion(each, Kind.MODULE, each, each) for each in names])
    with spot_at(program, file, tokens, start, end) as spot:
        if spot and spot.path:
            items = Completer(spot, admits).items()
            # The library's underscored names are not for users, unless they ask.
            shown = (e for e in items if not (e.is_library and e.name[0] == "_" != typed[:1]))
            # Overloads that are typed alike, as where only the results differ, are one choice.
            choices: dict[object, Completion] = {}
            for each in shown:
                choices.setdefault((each.title, each.kind, each.arguments), each)
            return Completions(start, list(choices.values()))
    return Completions(start, list(keyword_items(continuations(file, tokens, start), admits)))


def _importable(program: Program, file: SourceFile) -> list[str]:
    """Those that the file lacks, of the usual two and of all that its package has or imports."""
    files = [each for each in program.files.values() if each.is_users]
    known = {"Distributed", "Foundation", *(each.module.name for each in files)}
    known |= {each.module for other in files if other is not file for each in other.imports}
    return sorted(known - {file.module.name, *(each.module for each in file.imports)})


def _unstated_types(program: Program, holder: Decl | None) -> list[str]:
    """The associated types of a type's protocols that none of its members names."""
    nominal = extensions.nominal_of(program, holder)
    if nominal is None:
        return []
    names = {
        member.name
        for protocol in inheritance.adoptions(program, nominal).protocols
        for member in protocol.members
        if isinstance(member, AliasDecl) and member.is_associated_type
    }
    return sorted(each for each in names if not extensions.written_members(program, nominal, each))


def _holder(program: Program, file: SourceFile, start: int) -> Decl | None:
    around = decls_around(program, file.members, start)
    return next((each for each in reversed([*around]) if not isinstance(each, UnreadDecl)), None)


def _begins_member(program: Program, file: SourceFile, tokens: Sequence[Token], start: int) -> bool:
    holder = _holder(program, file, start)
    is_in_type = (
        isinstance(holder, NominalDecl | ExtensionDecl)
        and start > holder.origin + holder.syntax.brace
    )
    before = line_before(file, tokens, start)
    is_in_attribute = bool(before and before[-1].kind == "@") or bool(open_brackets(tokens, start))
    if is_in_attribute or not only_introduces(before):
        return False
    earlier = next((each for each in reversed(tokens) if each.end <= start), None)
    above = line_before(file, tokens, earlier.end) if earlier else []
    return is_in_type or (holder is None and bool(above) and only_introduces(above))
