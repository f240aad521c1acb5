"""Walks the text of one declaration, knowing at each name what is in scope there.

Invariant: which local a name means follows from the syntax alone, so it is right in code that
cannot be typed. Inference only adds the types. A declaration's members are walked on their own.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from actorlens_analysis.cursor.symbols import Role, Symbol, declared, generic, is_part
from actorlens_analysis.cursor.typings import Typings
from actorlens_analysis.failures import TooComplexError
from actorlens_analysis.inference import checked, isolation, statements, traversal
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.inference.checker import (
    Checker,
    Frame,
    MismatchError,
    ResultSlot,
    Solution,
    unresolved,
)
from actorlens_analysis.inference.folding import fold
from actorlens_analysis.inference.local_declarations import hoisted
from actorlens_analysis.semantics import attributes, signatures, wrapping
from actorlens_analysis.semantics.conditions import active_clause
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    ExtensionDecl,
    FunctionDecl,
    PropertyDecl,
    SubscriptDecl,
)
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.types import ExistentialType, Type, UnknownType
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import children

UNKNOWN = UnknownType("_", "its type cannot be inferred")


class Walker:
    """A subclass overrides the methods whose names begin with `on`."""

    def __init__(self, program: Program, decl: Decl) -> None:
        self.program, self.decl = program, decl
        # It has the scopes of the place that the walk has reached, and can check code there.
        self.checker = Checker(program, decl, Frame(ResultSlot(UNKNOWN)))
        self.typings = Typings()
        self.symbols: dict[checked.Variable, Symbol] = {}
        self.standings: isolation.Standings = {}
        self.path: list[tree.Node] = []  # the nodes around the current one, outermost first
        self.local_types: list[Decl] = []
        self.in_header = False  # where a type's own members are out of sight
        self.is_inactive = False
        self._statement_labels: dict[str, Symbol] = {}
        self._twins: dict[str, Symbol] | None = None  # of one `case`'s patterns
        self._branches: list[tuple[int, dict[str, Symbol]]] = []  # of each `#if`, with its depth

    def on_declaration(self, word: tree.Word, symbol: Symbol, held: Type | None = None) -> None:
        """Called before the name comes into scope."""

    def on_label(self, word: tree.Word, symbol: Symbol | None) -> None:
        """The label after `break` or `continue`."""

    def on_name(self, node: tree.NameExpr | tree.MemberExpr) -> None:
        pass

    def on_type(self, node: tree.NamedType) -> None:
        pass

    def on_other(self, node: tree.Node) -> None:
        """Any other expression, and words that name nothing."""

    def walk(self) -> None:
        decl = self.decl
        body = (
            checked_body(self.program, decl)
            if isinstance(decl, FunctionDecl) and decl.body
            else None
        )
        self.typings.absorb([body])
        if body:
            self.standings = isolation.standings_in(self.program, body)
        self._declaration(decl, body)

    # Declarations

    def _declaration(self, decl: Decl, body: checked.CheckedBody | None) -> None:
        node = decl.syntax
        self.in_header = isinstance(node, tree.TypeDecl | tree.ExtensionDecl)
        self._visit_all((*node.attributes, *node.modifiers, *getattr(node, "inherited", ())))
        if isinstance(decl, ExtensionDecl):
            self.visit(decl.syntax.extended)
        elif isinstance(decl.name_node, tree.Word) and not is_part(decl):
            self.on_declaration(decl.name_node, declared(decl))
        self.in_header = False
        if isinstance(keyword := getattr(node, "keyword", None), tree.Word):
            self.on_other(keyword)
        self._generics(decl)
        match decl:
            case PropertyDecl():
                self._visit_all([decl.annotation])
            case CaseDecl():
                for position, element in enumerate(decl.element.payload or ()):
                    self._label(decl, element.label, position)
                    self.visit(element.type)
            case FunctionDecl() | SubscriptDecl():
                self._function(decl, body)
            case _ if isinstance(node, tree.AliasDecl):
                self._visit_all([node.value])

    def _generics(self, decl: Decl) -> None:
        own = {each.name: each for each in decl.generic_parameters}
        for each in getattr(decl.syntax, "generic_parameters", ()):
            if each.name.text in own:
                self.on_declaration(each.name, generic(own[each.name.text]))
            else:  # a protocol's primary associated type
                self.visit(tree.NamedType(each.start, each.end, None, each.name, ()))
            self._visit_all([each.constraint])
        self._visit_all(getattr(decl.syntax, "requirements", ()))

    def _label(self, decl: Decl, word: tree.Word | None, position: int) -> None:
        if word and word.text != "_":
            self.on_declaration(word, Symbol(Role.LABEL, word.text, decl, word, position))

    def _function(
        self, decl: FunctionDecl | SubscriptDecl, body: checked.CheckedBody | None
    ) -> None:
        node = decl.syntax
        for position, parameter in enumerate(decl.parameters):
            if decl.labels[position]:
                self._label(decl, parameter.label or parameter.name, position)
            self._visit_all((*parameter.attributes, parameter.type))
            if decl is not self.decl:  # a member's defaults are walked as its own members
                self._visit_all([parameter.default])
        if isinstance(node, tree.FunctionDecl | tree.Accessor):
            self._visit_all([node.effects.thrown_type, getattr(node, "result", None)])
        with self.checker.scope():
            self._parameters(decl, body)
            if isinstance(decl, FunctionDecl) and decl.body:
                self.visit(decl.body)

    def _parameters(
        self, decl: FunctionDecl | SubscriptDecl, body: checked.CheckedBody | None
    ) -> None:
        if body and body.self_variable:
            self._implicit(body.self_variable)
        variables = body.parameters if body else ()
        if not body and isinstance(decl.syntax, tree.FunctionDecl):
            found = signatures.signature(self.program, decl).parameters
            variables = tuple(checked.Variable(each.name, each.type) for each in found)
        # A subscript's accessors see its parameters.
        holder = decl.parent if isinstance(decl.parent, SubscriptDecl) else decl
        words = {each.name.text: (holder, each.name) for each in holder.parameters}
        if isinstance(decl.syntax, tree.Accessor) and decl.syntax.parameter:
            words[decl.syntax.parameter.text] = decl, decl.syntax.parameter
        for variable in variables:
            owner, word = words.get(variable.name, (decl, None))
            symbol = Symbol(Role.PARAMETER, variable.name, owner, word)
            if word and owner is decl and word.text != "_":
                self.on_declaration(word, symbol, variable.type)
            self.symbols[self.checker.declare(variable)] = symbol

    def _attribute(self, node: tree.Attribute) -> None:
        named: tree.NamedType | None = None
        start = node.start + 1
        for part in node.name.split("."):
            word = tree.Word(start, start + len(part), part)
            named, start = tree.NamedType(node.start, word.end, named, word, ()), word.end + 1
        self._visit_all((named, *node.generic_arguments))
        if node.name == "available":
            self.on_other(node)
        elif attributes.is_custom(node):
            for argument in wrapping.arguments_of(node):
                self._statement(argument.value)

    # Variables

    def _implicit(self, variable: checked.Variable) -> None:
        self.symbols[self.checker.declare(variable)] = Symbol(
            Role.VARIABLE, variable.name, self.decl
        )

    def _bind(
        self, word: tree.Word, role: Role = Role.VARIABLE, same: Symbol | None = None
    ) -> None:
        """`same` is the outer name that `if let x` or `[x]` repeats, and must go on repeating."""
        name, checker = word.text, self.checker
        if name == "_":
            return
        variable = self.typings.variables.get(word.start)
        symbol = same or Symbol(role, name, self.decl, word)
        if self._twins is not None:
            symbol = self._twins.setdefault(name, symbol)
        elif self._branches and self._branches[-1][0] == len(checker.scopes):
            symbol = self._branches[-1][1].setdefault(name, symbol)
        if variable is None:
            variable, earlier = checked.Variable(name, UNKNOWN), checker.local(name)
            if isinstance(earlier, checked.Variable) and self._twins is not None:
                variable = earlier if self.symbols.get(earlier) is symbol else variable
        if same is None:
            self.on_declaration(word, symbol, None if variable.is_wrapper else variable.type)
        self.symbols[checker.declare(variable)] = symbol

    def symbol_of(self, word: tree.Word) -> Symbol | None:
        """What a name that has just been visited stands for, if the subclass cares."""
        return None

    def _rebind(self, word: tree.Word) -> Symbol:
        self.visit(tree.NameExpr(word.start, word.end, word))
        return self.symbol_of(word) or Symbol(Role.VARIABLE, word.text, self.decl)

    def _pattern(self, node: tree.Pattern, binds: bool) -> Iterator[tree.Word]:
        """Visits the values in it, and gives the names that it binds."""
        node = fold(self.checker, node)
        parts: Sequence[tree.Argument] = ()
        self.path.append(node)
        match node:
            case tree.BindingExpr():
                yield from self._pattern(node.pattern, True)
            case tree.NameExpr() if binds:
                yield node.name
            case tree.TupleExpr():
                parts = node.elements
            case tree.CallExpr():
                self.visit(node.callee)
                self.on_other(node)
                parts = node.arguments
            case tree.CastExpr():
                self.visit(node.type)
                yield from self._pattern(node.operand, binds)
            case tree.PostfixExpr(operator=tree.Word(text="?")):
                yield from self._pattern(node.operand, binds)
            case _:
                self.path.pop()
                self.visit(node)
                return
        if isinstance(node, tree.TupleExpr):
            self.on_other(node)
        for each in parts:
            with self._within(each):
                yield from self._pattern(each.value, binds)
        self.path.pop()

    def _match(self, node: tree.Pattern, binds: bool) -> None:
        for word in list(self._pattern(node, binds)):
            self._bind(word)

    def _variables(self, node: tree.VariableDecl) -> None:
        self._visit_all((*node.attributes, *node.modifiers))
        for binding in node.bindings:
            with self._within(binding):
                self._visit_all([binding.type, binding.value])
            self._match(binding.pattern, True)
            for accessor in binding.accessors:
                self.on_other(accessor.keyword)
                with self.checker.scope():
                    if accessor.parameter:
                        self._bind(accessor.parameter, Role.PARAMETER)
                    elif accessor.keyword.text != "get":
                        name = "oldValue" if accessor.keyword.text == "didSet" else "newValue"
                        variable = self.typings.variables.get(binding.start)
                        is_own = variable is not None and variable.name == name
                        self._implicit(
                            variable if variable and is_own else checked.Variable(name, UNKNOWN)
                        )
                    self._visit_all([accessor.body])

    def _closure(self, node: tree.ClosureExpr) -> None:
        self._visit_all(node.attributes)
        # No entry of a capture list sees another.
        self._visit_all(each.value for each in node.captures)
        repeated = [None if each.value else self._rebind(each.name) for each in node.captures]
        found = self.typings.closures.get(node.start)
        inside = isolation.inside_closure(self.standings, found) if found else self.standings
        with self.checker.scope(), self._standing(inside):
            for capture, same in zip(node.captures, repeated, strict=True):
                self._bind(capture.name, same=same)
            with self.checker.scope():
                for each in node.parameters or ():
                    self._visit_all((*each.attributes, each.type))
                    self._bind(each.name, Role.PARAMETER)
                if node.parameters is None:
                    self._anonymous_parameters(node, found)
                self._visit_all([node.effects.thrown_type, node.result, node.body])

    def _anonymous_parameters(self, node: tree.ClosureExpr, found: checked.Closure | None) -> None:
        variables = list(found.parameters) if found else []
        if found and len(variables) < node.anonymous_parameter_count:
            unpacking = traversal.descendants(found.body.statements[0])
            variables = [each.variable for each in unpacking if isinstance(each, checked.Bind)]
        unknown = range(len(variables), node.anonymous_parameter_count)
        for each in (*variables, *(checked.Variable(f"${n}", UNKNOWN) for n in unknown)):
            self._implicit(each)

    # Statements

    def _block(self, node: tree.Node, items: Sequence[tree.Node]) -> None:
        with hoisted(self.checker, node, self._active(items)):
            for item in items:
                self._statement(item)

    def _active(self, items: Iterable[object]) -> list[tree.Statement]:
        written = (each for each in items if isinstance(each, tree.Statement))
        return statements.active_statements(self.checker, written)

    def _statement(self, node: tree.Node) -> None:
        is_code = isinstance(node, tree.Statement) and not isinstance(node, tree.IfConfig)
        if is_code and not self.typings.covers(node):
            # As in another build's branch, or in a closure that inference gave up.
            assert isinstance(node, tree.Statement)
            with suppress(MismatchError, TooComplexError), self.checker.scope():
                self.typings.absorb(statements.statement(self.checker, node))
        self.visit(node)

    def _config(self, node: tree.IfConfig) -> None:
        """A variable that several branches declare is one symbol."""
        active = active_clause(node, self.decl.module.build)
        scopes, twins = self.checker.scopes, dict[str, Symbol]()
        was_inactive = self.is_inactive
        for clause in node.clauses:
            if clause.condition:
                self.on_other(tree.Node(clause.condition.start, clause.condition.end))
            items = [each for each in clause.items if isinstance(each, tree.Node)]
            if clause is active:
                self._branches.append((len(scopes), twins))
                declared_here = scopes[-1].copy()
                for item in items:
                    self._statement(item)
                after, scopes[-1] = scopes[-1], declared_here
            else:
                self.is_inactive = True
                with self.checker.scope():
                    self._branches.append((len(scopes), twins))
                    self._block(clause, items)
                self.is_inactive = was_inactive
            self._branches.pop()
        if active:
            scopes[-1] = after

    def _local_declaration(self, node: tree.Declaration) -> None:
        checker, outer = self.checker, self.checker.context
        for decl in (each for each in outer.members if each.syntax is node):
            if not isinstance(decl, FunctionDecl):
                self.local_types.append(decl)
                continue
            body = self.typings.functions.get(decl.name_node.start)
            inside = body and isolation.inside_local_function(self.program, self.standings, body)
            checker.context = decl
            with self._standing(inside or self.standings):
                self._declaration(decl, body)
            checker.context = outer

    def _conditions(self, nodes: Iterable[tree.Condition]) -> None:
        for node in nodes:
            match node:
                case tree.OptionalBinding(pattern=tree.NameExpr(name=word), value=None):
                    self._visit_all([node.type])
                    self._bind(word, same=self._rebind(word))
                case tree.OptionalBinding() | tree.CaseCondition():
                    with self._within(node):
                        self._visit_all([getattr(node, "type", None), node.value])
                        self._match(node.pattern, isinstance(node, tree.OptionalBinding))
                case _:
                    self.visit(node)

    def _arm(self, node: tree.SwitchCase | tree.CatchClause, twins: dict[str, Symbol]) -> None:
        with self.checker.scope(), self._within(node):
            bound = [word for each in node.items for word in self._pattern(each.pattern, False)]
            self._twins = twins
            for word in bound:
                self._bind(word)
            self._twins = None
            if isinstance(node, tree.CatchClause) and not node.items:
                error = ExistentialType((library_decl(self.program, "Error"),))
                self._implicit(checked.Variable("error", error))
            self._visit_all((*(each.guard for each in node.items), node.body))

    def _cases(self, node: tree.SwitchExpr) -> None:
        twins: dict[str, Symbol] = {}
        for case in node.cases:
            if isinstance(case, tree.IfConfig):
                self.visit(case)
                continue
            self._arm(case, twins)
            # The case that is fallen into binds the same names.
            last = case.body.statements[-1] if case.body.statements else None
            twins = (
                twins if isinstance(last, tree.JumpStmt) and last.keyword == "fallthrough" else {}
            )

    def _key_path(self, node: tree.KeyPathExpr) -> None:
        checker, outer = self.checker, self.checker.key_path_root
        self._visit_all([node.root])
        root = checker.resolve(node.root) if node.root else UNKNOWN
        reason = "the type that this key path starts from is not known"
        checker.key_path_root = Solution(unresolved(node, reason, (), root).expression)
        self.visit(node.path)
        checker.key_path_root = outer

    @contextmanager
    def _standing(self, standings: isolation.Standings) -> Iterator[None]:
        outer, self.standings = self.standings, standings
        yield
        self.standings = outer

    @contextmanager
    def _within(self, node: tree.Node) -> Iterator[None]:
        self.path.append(node)
        yield
        self.path.pop()

    def _visit_all(self, nodes: Iterable[tree.Node | None]) -> None:
        for node in nodes:
            if node is not None:
                self.visit(node)

    def visit(self, node: tree.Node) -> None:
        if isinstance(node, tree.SequenceExpr):
            node = fold(self.checker, node)
        self.path.append(node)
        self._visit(node)
        self.path.pop()

    def _visit(self, node: tree.Node) -> None:
        scope = self.checker.scope
        match node:
            case tree.Word():
                pass
            case tree.NameExpr() | tree.MemberExpr():
                self._visit_all((getattr(node, "base", None), *node.generic_arguments))
                self.on_name(node)
            case tree.NamedType():
                self._visit_all((node.base, *node.arguments))
                self.on_type(node)
            case tree.Block():
                with scope():
                    self._block(node, node.statements)
            case tree.VariableDecl():
                self._variables(node)
            case tree.Declaration():
                self._local_declaration(node)
            case tree.ClosureExpr():
                self._closure(node)
            case tree.IfExpr():
                with scope():
                    self._conditions(node.conditions)
                    self.visit(node.then)
                self._visit_all([node.otherwise])
            case tree.GuardStmt():
                self.visit(node.otherwise)
                self._conditions(node.conditions)
            case tree.WhileStmt():
                with scope():
                    self._conditions(node.conditions)
                    self.visit(node.body)
            case tree.ForStmt():
                self._visit_all([node.type, node.sequence])
                with scope():
                    self._match(node.pattern, not node.has_case)
                    self._visit_all([node.guard, node.body])
            case tree.SwitchExpr():
                self.visit(node.subject)
                self._cases(node)
            case tree.SwitchCase() | tree.CatchClause():
                self._arm(node, {})
            case tree.LabeledStmt(label=word):
                outer, symbol = (
                    self._statement_labels,
                    Symbol(Role.STATEMENT_LABEL, word.text, self.decl, word),
                )
                self.on_declaration(word, symbol)
                self._statement_labels = outer | {word.text: symbol}
                self.visit(node.statement)
                self._statement_labels = outer
            case tree.JumpStmt(label=tree.Word() as word):
                self.on_label(word, self._statement_labels.get(word.text))
            case tree.IfConfig():
                self._config(node)
            case tree.KeyPathExpr():
                self._key_path(node)
            case tree.Attribute():
                self._attribute(node)
            case _:
                self._visit_all(children(node))
                self.on_other(node)
