"""What the functions of one module share while it is written."""

from __future__ import annotations

from collections.abc import Mapping

from actorlens_analysis.semantics.declarations import PropertyDecl
from actorlens_codegen.ir.model import Site
from actorlens_codegen.ir.printer import qualified_name
from actorlens_codegen.llvm.interface import GlobalVariable, Position
from actorlens_codegen.llvm.metadata import Metadata
from actorlens_codegen.llvm.text import symbol
from actorlens_codegen.llvm.values import Counter
from actorlens_codegen.llvm.writer import REFERENCE_COUNT, ModuleText
from actorlens_codegen.passes.instances import Global, Instance
from actorlens_codegen.passes.instantiation import Instantiator


class Context:
    """Made once instantiation has finished, when every witness table's shape is known."""

    def __init__(
        self, instantiator: Instantiator, accessors: Mapping[str, str], *, keeps_links: bool
    ) -> None:
        self.program = instantiator.program
        self.types = instantiator.types
        self.scheduler = instantiator.scheduler
        self.accessors = accessors  # symbols, by the names that `Builtin.enterAccessor` takes
        self.module = ModuleText(keeps_links=keeps_links)
        self.counter = Counter(self.module)
        self.metadata = Metadata(self.module, self.counter, instantiator, self.address_of)
        self.positions: dict[Position, int] = {}
        self.global_accessors: dict[Global, str] = {}
        self.globals: list[GlobalVariable] = []
        self.called_indirectly: set[Instance] = set()
        self._symbols: dict[Instance, str] = {}
        self._fields: dict[PropertyDecl, int] = {}

    def symbol(self, instance: Instance) -> str:
        if instance not in self._symbols:
            self._symbols[instance] = symbol(instance.function.name, instance.number)
        return self._symbols[instance]

    def address_of(self, instance: Instance) -> str:
        self.called_indirectly.add(instance)
        return self.symbol(instance)

    def field_number(self, decl: PropertyDecl) -> int:
        return self._fields.setdefault(decl, REFERENCE_COUNT + 1 + len(self._fields))

    def site_number(self, site: Site) -> int:
        location = site.decl.locate(site.start, site.end)
        position = Position(
            location.file.path, location.line, location.column, qualified_name(site.decl)
        )
        return self.positions.setdefault(position, len(self.positions))
