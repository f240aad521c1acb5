// Asynchronous sequences, and the algorithms that consume one.

protocol AsyncIteratorProtocol<Element, Failure> {
    associatedtype Element
    associatedtype Failure: Error = any Error
    mutating func next() async throws -> Element?
    mutating func next(isolation actor: isolated (any Actor)?) async throws(Failure) -> Element?
}

// An iterator may write either of the two.
extension AsyncIteratorProtocol {
    mutating func next() async throws -> Element? { try await next(isolation: nil) }

    mutating func next(isolation actor: isolated (any Actor)?) async throws(Failure) -> Element? {
        do { return try await next() } catch { throw error as! Failure }
    }
}

protocol AsyncSequence<Element, Failure> {
    associatedtype Element
    associatedtype AsyncIterator: AsyncIteratorProtocol where AsyncIterator.Element == Element
    associatedtype Failure: Error = AsyncIterator.Failure
    func makeAsyncIterator() -> AsyncIterator
}

struct _AnyAsyncIterator<Element>: AsyncIteratorProtocol {
    let produce: () async throws -> Element?

    mutating func next() async throws -> Element? { try await produce() }
}

/// What `for await` goes through an existential with. `Element` is as much as that tells of its own.
func _anyIterator<Base: AsyncSequence, Element>(_ base: Base) -> _AnyAsyncIterator<Element> {
    var iterator: Base.AsyncIterator = base.makeAsyncIterator()
    return _AnyAsyncIterator<Element> {
        guard let element = try await iterator.next() else { return .none }
        return .some(element as! Element)
    }
}

extension AsyncSequence {
    func first(where predicate: (Element) async throws -> Bool) async rethrows -> Element? {
        for try await element in self {
            if try await predicate(element) { return .some(element) }
        }
        return .none
    }

    func contains(where predicate: (Element) async throws -> Bool) async rethrows -> Bool {
        if let _ = try await first(where: predicate) { return true }
        return false
    }

    func allSatisfy(_ predicate: (Element) async throws -> Bool) async rethrows -> Bool {
        !(try await contains { !(try await predicate($0)) })
    }

    func reduce<Result>(
        _ initialResult: Result, _ nextPartialResult: (Result, Element) async throws -> Result
    ) async rethrows -> Result {
        var result: Result = initialResult
        for try await element in self {
            result = try await nextPartialResult(result, element)
        }
        return result
    }

    func reduce<Result>(
        into initialResult: Result,
        _ updateAccumulatingResult: (inout Result, Element) async throws -> Void
    ) async rethrows -> Result {
        var result: Result = initialResult
        for try await element in self {
            try await updateAccumulatingResult(&result, element)
        }
        return result
    }

    func min(by areInIncreasingOrder: (Element, Element) async throws -> Bool)
        async rethrows -> Element?
    {
        var best: Element? = .none
        for try await element in self {
            if let held = best, !(try await areInIncreasingOrder(element, held)) { continue }
            best = .some(element)
        }
        return best
    }

    func max(by areInIncreasingOrder: (Element, Element) async throws -> Bool)
        async rethrows -> Element?
    {
        try await self.min { try await areInIncreasingOrder($1, $0) }
    }
}

extension AsyncSequence where Element: Equatable {
    func contains(_ search: Element) async rethrows -> Bool { try await contains { $0 == search } }
}

extension AsyncSequence where Element: Comparable {
    func min() async rethrows -> Element? { try await self.min { $0 < $1 } }
    func max() async rethrows -> Element? { try await self.max { $0 < $1 } }
}
