"""In a module with unread imports, only the bodies that can hold an actor are checked."""

import pytest
from support.programs import SYSTEM, Project

from actorlens_analysis.inference.relevance import relevant_functions

TOWN = f"""{SYSTEM}import Extras
distributed actor Shop {{ var stock = 0 }}
struct Street {{ let shops: [Shop]; var stock = 0; static let high = Street(shops: []) }}
class Town {{ var corner: Shop {{ fatalError() }} }}
struct Shelf {{ var stock = 0, anchor = 0 }}
distributed actor Mall {{ var anchor: Shop? }}
protocol Walker {{}}
extension Walker {{ var favourite: Shop {{ fatalError() }} }}
"""


def checked_in(code):
    project = Project().open(TOWN + code)
    found = relevant_functions(project.program, project.program.files["Main.swift"])
    return "probe" in [each.name for each in found], project.codes()


@pytest.mark.parametrize(
    "code",
    [
        "func probe(_ street: Street) { print(street.shops[0].stock) }",
        "func probe() { print(Street.high.shops[0].stock) }",
        "func probe(_ town: Town) { print(town.corner.stock) }",
        'func probe(_ town: Town) { print("\\(town.corner.stock)") }',
        "func probe(_ town: Town?) { if let shop = town?.corner { print(shop.stock) } }",
        "class Village: Town { func probe() { print(corner.stock) } }",
        "extension Town { func probe() { run { [corner] in print(corner.stock) } } }\n"
        "func run(_ work: () -> Void) {}",
        "struct Tourist: Walker { func probe() { print(favourite.stock) } }",
        "func probe() { class Village: Town { func look() { print(corner.stock) } } }",
        "func probe() { let all = [Shop](); print(all[0].stock) }",
        "let nearest = Town().corner\nfunc probe() { print(nearest.stock) }",
    ],
)
def test_a_body_that_reaches_an_actor_is_checked(code):
    assert checked_in(code) == (True, ["local-only-state"])


@pytest.mark.parametrize(
    "code",
    [
        "func probe(_ street: Street) { print(street.shops.count) }",
        'func probe(_ shelf: Shelf) { print("Shop", shelf.stock) }',
        "func probe() { let corner = Shelf(); print(corner.stock) }",
        "func probe(_ shelf: Shelf) { print(shelf.stock, shelf.anchor) }",
        "enum Part { case stock }\nfunc probe(_ shop: Shop) -> Part { return .stock }",
    ],
)
def test_a_body_that_only_shares_words_with_one_is_not(code):
    assert checked_in(code) == (False, [])
