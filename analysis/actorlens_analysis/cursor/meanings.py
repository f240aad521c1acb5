"""Says of each name in one declaration what it stands for.

Never a guess: a name that inference leaves open is resolved only if one candidate remains, and
otherwise carries a doubt that tells what it may be.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from actorlens_analysis.cursor import candidates, type_names
from actorlens_analysis.cursor.scoping import Walker
from actorlens_analysis.cursor.symbols import (
    Doubt,
    Mention,
    Reach,
    Symbol,
    declared,
    label_symbols,
)
from actorlens_analysis.cursor.typings import Use, decl_of
from actorlens_analysis.inference import building, checked, isolation, names, traversal
from actorlens_analysis.inference.arguments import labels_of
from actorlens_analysis.inference.checker import Candidate, Solution
from actorlens_analysis.inference.folding import is_assignment
from actorlens_analysis.semantics import attributes, extensions, members, scopes, storage
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    Module,
    NominalDecl,
    PropertyDecl,
    SubscriptDecl,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.resolution import Resolver
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    MetatypeType,
    TupleType,
    Type,
    UnknownType,
    first_unknown,
    without_optionals,
)
from actorlens_analysis.syntax import tree

_NO_NAMES = ("self", "Self", "super", "_")
_COMPOUND_LABEL = re.compile(r"(`[^`]+`|[^\s(:]+)\s*:")


class Reader(Walker):
    def __init__(self, program: Program, decl: Decl) -> None:
        super().__init__(program, decl)
        self.mentions: list[Mention] = []
        self._at: dict[int, Mention] = {}
        self._callees: dict[tree.Node, Decl] = {}

    def _add(self, word: tree.Node, symbol: Symbol | None = None) -> Mention:
        text = word.text if isinstance(word, tree.Word) else ""
        mention = Mention(self.decl, word.start, word.end, text, symbol)
        mention.is_inactive = self.is_inactive
        self.mentions.append(mention)
        self._at[word.start] = mention
        return mention

    def symbol_of(self, word: tree.Word) -> Symbol | None:
        return self._at[word.start].symbol if word.start in self._at else None

    def on_declaration(self, word: tree.Word, symbol: Symbol, held: Type | None = None) -> None:
        mention = self._add(word, symbol)
        mention.is_declaration, mention.type = True, held
        earlier = self.checker.scopes[-1].get(word.text) if symbol.is_local else None
        is_twin = isinstance(earlier, checked.Variable) and self.symbols.get(earlier) is symbol
        mention.is_redeclaration = earlier is not None and not is_twin

    def on_label(self, word: tree.Word, symbol: Symbol | None) -> None:
        self._add(word, symbol)

    def on_other(self, node: tree.Node) -> None:
        match node:
            case tree.CallExpr() | tree.SubscriptExpr():
                self._arguments(node)
            case tree.BinaryExpr() | tree.PrefixExpr() | tree.PostfixExpr():
                use = self.typings.use(node.operator.text, node)
                if use and not _is_guess(use):
                    self._add(node.operator, declared(decl_of(use)))
            case tree.TupleExpr() | tree.TupleType() | tree.FunctionType() | tree.MacroExpr():
                parts = getattr(node, "elements", None) or getattr(node, "parameters", None)
                for each in parts or getattr(node, "arguments", ()):
                    if each.label:
                        self._add(each.label)
            case tree.Interpolation():
                for word in filter(None, (each.label for each in node.arguments)):
                    doubt = Doubt("it labels an argument of an interpolation", Reach.ANY_MEMBER)
                    callee = "appendInterpolation", doubt
                    self._add(word).doubt = Doubt(doubt.reason, Reach.LABEL, callee=callee)
            case tree.Word() | tree.Modifier() | tree.Attribute() | tree.Availability():
                if node.start not in self._at:
                    self._add(tree.Node(node.start, node.end))
            case _ if type(node) is tree.Node:
                self._add(node)

    # Types

    def on_type(self, node: tree.NamedType) -> None:
        context, word = self.checker.context, node.name
        if word.text in _NO_NAMES:
            return
        if node.base is None:
            self._type(
                word, type_names.unqualified(self.program, context, word.text, self.in_header)
            )
        elif module := self._module(node.base):
            self._type(word, self._in_module(module, word.text))
        else:
            base = Resolver(self.program, context, self.in_header).resolve(node.base)
            self._type(word, type_names.member(self.program, base, word.text, context))

    def _module(self, base: tree.Node) -> Module | None:
        if not isinstance(base, tree.NameExpr | tree.NamedType) or getattr(base, "base", None):
            return None
        if self.symbol_of(word := base.name):
            return None
        return scopes.module_named(self.program, self.decl.file, word.text)

    def _in_module(self, module: Module, name: str) -> list[Symbol]:
        decls = scopes.in_module(self.program, module, name, self.decl.file)
        return type_names.innermost(decls, self.checker.context)

    def _type(self, word: tree.Word, found: Sequence[Symbol]) -> Mention:
        mention = self._add(word)
        if len(found) > 1:
            reason = f"'{word.text}' is declared more than once"
            mention.doubt = Doubt(reason, Reach.CANDIDATES, tuple(found))
        elif not found:
            reason = scopes.why_missing(self.program, self.decl.file, word.text)
            mention.doubt = Doubt(reason, Reach.EXTENSIONS)
        elif word.text[0] == "$" and found[0].decl.file.generated_for:
            # The stub of a `@Resolvable` protocol is named after it.
            home = found[0].decl.file.home
            protocols = (each for each in home.members if each.name == word.text[1:])
            mention.symbol = declared(next(p for p in protocols if isinstance(p, NominalDecl)))
            mention.start, mention.text = word.start + 1, word.text[1:]
        else:
            mention.symbol = found[0]
        return mention

    # Values

    def on_name(self, node: names.Name) -> None:
        word, parent = node.name, self.path[-2] if self.path[1:] else None
        call = parent if isinstance(parent, tree.CallExpr) and parent.callee is node else None
        local = self.checker.local(word.text) if isinstance(node, tree.NameExpr) else None
        if isinstance(local, checked.Variable):
            mention = self._add(word, self.symbols.get(local))
            mention.type = candidates.value_of(self.checker, node).type
        elif word.text in _NO_NAMES and word.end - word.start == len(word.text):
            return
        elif (use := self._checked_use(node, call)) and not self._is_open(use, node, call):
            mention = self._use(word, decl_of(use), getattr(use, "receiver", None), call)
            mention.type = use.type if isinstance(use, checked.Access) else None
        else:
            mention = self._unchecked(node, call)
        mention.is_write = (
            isinstance(parent, tree.BinaryExpr)
            and parent.left is node
            and is_assignment(self.checker, parent.operator.text)
        ) or (isinstance(parent, tree.PrefixExpr) and parent.operator.text == "&")
        if node.labels:
            self._compound_labels(node, mention)

    def _checked_use(self, node: names.Name, call: tree.CallExpr | None) -> Use | None:
        return self.typings.use(node.name.text, node.name, call, node)

    def _is_open(self, use: Use, node: names.Name, call: tree.CallExpr | None) -> bool:
        """Whether inference picked it among overloads that an unknown argument leaves equal."""
        return call is not None and _is_guess(use) and len(self._fitting(call)) > 1

    def _fitting(self, call: candidates.Call) -> list[Candidate]:
        found = candidates.callees(self.checker, call)
        # A member hides a global function.
        own = [each for each in found if each.decl.is_member]
        return candidates.narrowed(self.checker, own or found, call)

    def _use(
        self, word: tree.Word, decl: Decl, receiver: object, call: tree.CallExpr | None
    ) -> Mention:
        mention = self._add(word, declared(self._as_written(decl)))
        if decl.is_distributed and receiver is not None:
            standing = isolation.standing_of(self.standings, receiver)
            mention.is_remote = standing in (
                isolation.Standing.REMOTE,
                isolation.Standing.OWNS_STORAGE,
            )
        if call is not None:
            self._callees[call] = decl
        return mention

    def _as_written(self, decl: Decl) -> Decl:
        """A derived coding key stands for the property or the case that it is named after."""
        coded = decl.parent.parent if isinstance(decl, CaseDecl) and decl.parent else None
        if decl.file.generated_for and isinstance(coded, NominalDecl):
            named = (
                *storage.written_properties(self.program, coded),
                *storage.enum_cases(self.program, coded),
            )
            return next((each for each in named if each.name == decl.name), decl)
        return decl

    def _unchecked(self, node: names.Name, call: tree.CallExpr | None) -> Mention:
        word, hidden = node.name, False
        found = candidates.meanings_of(self.checker, node)
        for meaning in found:
            if isinstance(meaning, Solution):
                if isinstance(meaning.expression, checked.TypeValue):
                    return self._type_value(node)
                return self._not_found(node, call, meaning)
            if fitting := candidates.narrowed(self.checker, meaning.candidates, call):
                return self._among(word, fitting, call)
            hidden |= bool(meaning.candidates)
            if hidden and isinstance(node, tree.NameExpr):
                break
        misfits = [
            c for each in found if isinstance(each, names.Overloads) for c in each.candidates
        ]
        if misfits:
            mention = self._not_found(node, call, None)
            assert mention.doubt
            # Either the call is half-typed, or it means an overload that is out of sight.
            if all(self._sees_overloads(each.decl) for each in misfits):
                symbols = tuple(declared(each.decl) for each in misfits)
                mention.doubt = Doubt("its arguments fit no declaration", Reach.CANDIDATES, symbols)
            return mention
        if unapplied := candidates.unapplied(self.checker, node):
            return self._among(word, [Candidate(each) for each in unapplied], None)
        return self._projection(node) or self._not_found(node, call, None)

    def _sees_overloads(self, decl: Decl) -> bool:
        owner = extensions.owning_nominal(self.program, decl)
        return owner is not None and owner.file.is_users and not decl.file.generated_for

    def _among(
        self, word: tree.Word, fitting: list[Candidate], call: tree.CallExpr | None
    ) -> Mention:
        if self._is_certain(fitting):
            receiver = fitting[0].receiver
            return self._use(word, fitting[0].decl, receiver and receiver.expression, call)
        mention, symbols = self._add(word), tuple(declared(each.decl) for each in fitting)
        mention.doubt = Doubt("the overload that it means is not known", Reach.CANDIDATES, symbols)
        return mention

    def _is_certain(self, fitting: list[Candidate]) -> bool:
        """The library is partial, so it may have an overload that fits better than the user's."""
        if len(fitting) != 1:
            return False
        decl = fitting[0].decl
        owner = extensions.owning_nominal(self.program, decl)
        is_overloadable = isinstance(decl, FunctionDecl | SubscriptDecl) and not any(decl.labels)
        return not (is_overloadable and decl.file.is_users and owner and not owner.file.is_users)

    def _type_value(self, node: names.Name) -> Mention:
        context, name = self.checker.context, node.name.text
        if isinstance(node, tree.NameExpr):
            return self._type(node.name, type_names.unqualified(self.program, context, name, False))
        assert node.base is not None
        if module := self._module(node.base):
            return self._type(node.name, self._in_module(module, name))
        base = candidates.value_of(self.checker, node.base).type
        base = base.instance if isinstance(base, MetatypeType) else base
        return self._type(node.name, type_names.member(self.program, base, name, context))

    def _projection(self, node: names.Name) -> Mention | None:
        """`$value` and `_value` are named after a variable that has a wrapper or a macro."""
        word = node.name
        if word.text[0] not in "$_" or not word.text[1:2].strip("0123456789"):
            return None
        plain = replace(node, name=tree.Word(word.start + 1, word.end, word.text[1:]))
        local = self.checker.local(plain.name.text) if isinstance(node, tree.NameExpr) else None
        if isinstance(local, checked.Variable):
            if local.is_wrapper or word.text[0] == "$":
                return self._add(plain.name, self.symbols.get(local))
            own = tree.NameExpr(node.start, node.start, building.word(node, "self"))
            plain = tree.MemberExpr(node.start, node.end, own, plain.name)
        for meaning in candidates.meanings_of(self.checker, plain):
            for each in meaning.candidates if isinstance(meaning, names.Overloads) else ():
                is_marked = any(map(attributes.is_custom, each.decl.syntax.attributes))
                if isinstance(each.decl, PropertyDecl) and is_marked:
                    return self._add(plain.name, declared(each.decl))
        return None

    def _not_found(
        self, node: names.Name, call: tree.CallExpr | None, found: Solution | None
    ) -> Mention:
        name, context = node.name.text, self.checker.context
        reason = scopes.why_missing(self.program, context.file, name)
        reach = Reach.EXTENSIONS
        if isinstance(node, tree.NameExpr):
            reach = Reach.UNDECLARED
            if found and (types := type_names.unqualified(self.program, context, name, False)):
                return self._type(node.name, types)
            if found and isinstance(found.type, UnknownType):
                reason = found.type.reason
            if found and (hidden := scopes.top_level(self.program, context.file, name)):
                mention = self._add(node.name)
                mention.doubt = Doubt(reason, Reach.CANDIDATES, tuple(map(declared, hidden)))
                return mention
        elif node.base is None:
            reason, reach = "the type that it belongs to is not known", Reach.STATIC_MEMBER
        elif not self._is_foreign_name(node.base):
            base = without_optionals(candidates.value_of(self.checker, node.base).type)
            reason, reach = self._missing_member(base, name, call)
        mention = self._add(node.name)
        mention.doubt = Doubt(reason, reach, labels=labels_of(call.arguments) if call else None)
        return mention

    def _is_foreign_name(self, base: tree.Expr) -> bool:
        """A type or a module that is declared elsewhere, such as the `Logger` of `Logger.Level`."""
        if not isinstance(base, tree.NameExpr) or not base.name.text[0].isupper():
            return False
        mention = self._at.get(base.name.start)
        return bool(mention and mention.doubt and mention.doubt.reach is Reach.UNDECLARED)

    def _missing_member(
        self, base: Type, name: str, call: tree.CallExpr | None
    ) -> tuple[str, Reach]:
        base = base.instance if isinstance(base, MetatypeType) else base
        if isinstance(base, TupleType):
            return "it is an element of a tuple", Reach.PAYLOAD_LABEL
        if isinstance(base, UnknownType):
            # A foreign type has none of the user's methods, but may forward to their properties.
            is_foreign = "the source of" in base.reason and base.name != "_" and call is not None
            is_foreign = is_foreign and not self._is_declared(base.name.rpartition(".")[2])
            reason = f"its receiver's type is not known: {base.reason}"
            return reason, Reach.EXTENSIONS if is_foreign else Reach.ANY_MEMBER
        subscripts = members.lookup_members(self.program, base, "subscript", self.checker.context)
        is_dynamic = any("dynamicMember:" in each.decl.full_name for each in subscripts)
        is_open = is_dynamic or (first_unknown(base) is not None and call is None)
        reason = f"'{spell(base)}' has no such member that actorlens knows"
        return reason, Reach.ANY_MEMBER if is_open else Reach.EXTENSIONS

    def _is_declared(self, name: str) -> bool:
        return bool(
            self.program.alias_names[name] or scopes.top_level(self.program, self.decl.file, name)
        )

    # Labels

    def _arguments(self, call: candidates.Call) -> None:
        written = (*call.arguments, *call.trailing_closures)
        words = [each.label for each in written if each.label and each.label.as_label]
        name = getattr(getattr(call, "callee", None), "name", None)
        named = self._at.get(name.start) if isinstance(name, tree.Word) else None
        decl = self._callees.get(call)
        doubt = named.doubt if named else None
        if decl is None or isinstance(decl, PropertyDecl):
            is_type = bool(named and named.symbol and not named.symbol.is_local and decl is None)
            if not (words or is_type):
                return
            if doubt is None:
                decl, doubt = self._implied_callee(call, name)
            if decl and named and decl.name == "init":
                named.initializer = declared(decl)
        self._labels(words, decl, doubt, named)

    def _implied_callee(
        self, call: candidates.Call, name: tree.Node | None
    ) -> tuple[Decl | None, Doubt | None]:
        """An initializer, a subscript or `callAsFunction`, which the call does not name."""
        if isinstance(call, tree.SubscriptExpr):
            use = self.typings.use("subscript", tree.Node(call.base.end, call.end))
        else:
            use = self.typings.use("init", name) or self.typings.use("callAsFunction", name)
        if use and not _is_guess(use):
            return decl_of(use), None
        found = candidates.callees(self.checker, call)
        fitting = candidates.narrowed(self.checker, found, call)
        if self._is_certain(fitting):
            return fitting[0].decl, None
        symbols = tuple(declared(each.decl) for each in fitting or found)
        reason = "the declaration that it is passed to is not known"
        callee = call.base if isinstance(call, tree.SubscriptExpr) else call.callee
        held = candidates.value_of(self.checker, callee).type
        is_open = isinstance(held.instance if isinstance(held, MetatypeType) else held, UnknownType)
        return None, Doubt(reason, Reach.ANY_MEMBER if is_open else Reach.CANDIDATES, symbols)

    def _compound_labels(self, node: names.Name, named: Mention) -> None:
        """Those of `deposit(_:note:)`, for which the tree keeps no places."""
        text = self.decl.locate(node.name.end, node.end).text
        spans = [
            tree.Word(
                node.name.end + found.start(1), node.name.end + found.end(1), found[1].strip("`")
            )
            for found in _COMPOUND_LABEL.finditer(text)
            if found[1] != "_"
        ]
        self._labels(spans, named.symbol.decl if named.symbol else None, named.doubt, named)

    def _labels(
        self, words: list[tree.Word], decl: Decl | None, doubt: Doubt | None, named: Mention | None
    ) -> None:
        remaining = label_symbols(self.program, decl) if decl else []
        for word in words:
            mention = self._add(word)
            mention.is_label = True
            index = next((i for i, each in enumerate(remaining) if each.name == word.text), None)
            if index is not None:
                mention.symbol, remaining = remaining[index], remaining[index + 1 :]
            elif doubt:
                text = named.text if named and named.doubt else ""
                mention.doubt = Doubt(doubt.reason, Reach.LABEL, callee=(text, doubt))


def _is_guess(use: Use) -> bool:
    """Whether the type of some argument is unknown, so that it fits any overload."""
    pending: list[object] = [*getattr(use, "arguments", ()), *getattr(use, "indices", ())]
    while pending:
        node = pending.pop()
        if isinstance(node, checked.Unresolved):
            return True
        if isinstance(node, checked.Expression) and first_unknown(node.type):
            return True
        if not isinstance(node, checked.Call | checked.Access):
            pending += traversal.children(node)
    return False
