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

extension AsyncSequence {
    func first(where predicate: (Element) async throws -> Bool) async rethrows -> Element? {
        var iterator: AsyncIterator = makeAsyncIterator()
        while let element = try await iterator.next() {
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
        var iterator: AsyncIterator = makeAsyncIterator()
        while let element = try await iterator.next() {
            result = try await nextPartialResult(result, element)
        }
        return result
    }

    func reduce<Result>(
        into initialResult: Result,
        _ updateAccumulatingResult: (inout Result, Element) async throws -> Void
    ) async rethrows -> Result {
        var result: Result = initialResult
        var iterator: AsyncIterator = makeAsyncIterator()
        while let element = try await iterator.next() {
            try await updateAccumulatingResult(&result, element)
        }
        return result
    }

    func min(by areInIncreasingOrder: (Element, Element) async throws -> Bool)
        async rethrows -> Element?
    {
        var best: Element? = .none
        var iterator: AsyncIterator = makeAsyncIterator()
        while let element = try await iterator.next() {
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
