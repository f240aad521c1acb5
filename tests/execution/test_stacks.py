"""A trap or an error shows the user's calls that led to it, innermost first."""

SOURCE = """
struct Empty: Error {}
func pick(_ items: [Int], _ index: Int) throws -> Int {
    if items.isEmpty { throw Empty() }
    return items[index]
}
distributed actor Shelf {
    distributed func take(_ items: [Int]) async throws -> Int {
        await Task.yield()
        return try [5].map { try pick(items, $0) }[0]
    }
}
distributed actor Shop {
    distributed func buy(_ items: [Int]) async throws -> Int {
        _ = try? pick([], 0)
        Task { await Task.yield() }
        return try await Shelf(actorSystem: actorSystem).take(items)
    }
    distributed func later() async throws -> Int {
        let task = Task { try pick([1], 1) }
        return try await task.value
    }
    distributed func sink(_ depth: Int) -> Int { sink(depth + 1) + 1 }
}
"""


def places(outcome):
    return [(each["function"], each["line"]) for each in outcome["stack"]]


def test_an_error_and_a_trap_have_the_same_way_across_suspensions(run):
    calls = [{"target": "buy", "args": [items]} for items in ([], [1])]
    error, trap = run(SOURCE, *calls)["outcomes"]
    outer = [("Shelf.take(_:)", 9), ("Shelf.take(_:)", 9), ("Shop.buy(_:)", 16)]
    assert (error["error"], places(error)) == ("Empty()", [("pick(_:_:)", 3), *outer])
    assert (trap["trap"], places(trap)) == (True, [("pick(_:_:)", 4), *outer])


def test_a_task_s_stack_ends_where_it_was_made(run):
    (trap,) = run(SOURCE, "later")["outcomes"]
    assert places(trap) == [("pick(_:_:)", 4), ("Shop.later()", 19), ("Shop.later()", 19)]


def test_an_overflow_has_a_stack_of_bounded_length(run):
    (trap,) = run(SOURCE, "sink")["outcomes"]
    assert "stack overflow" in trap["message"]
    assert 100 < len(trap["stack"]) < 300 and set(places(trap)) == {("Shop.sink(_:)", 22)}


def test_an_optimized_trap_has_its_own_place_alone(run):
    (trap,) = run(SOURCE, "later", optimize=True)["outcomes"]
    assert places(trap) == [("pick(_:_:)", 4)]
