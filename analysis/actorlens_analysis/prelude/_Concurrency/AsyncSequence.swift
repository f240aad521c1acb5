// Asynchronous sequences. The streams are declared for checking, and do not run.

protocol AsyncIteratorProtocol<Element> {
    associatedtype Element
    mutating func next() async throws -> Element?
}

protocol AsyncSequence<Element> {
    associatedtype Element
    associatedtype AsyncIterator: AsyncIteratorProtocol where AsyncIterator.Element == Element
    func makeAsyncIterator() -> AsyncIterator
}

extension AsyncSequence {
    func prefix(_ count: Int) -> AsyncPrefixSequence<Self>
    func dropFirst(_ count: Int = 1) -> AsyncDropFirstSequence<Self>
    @preconcurrency
    func filter(_ isIncluded: @escaping @Sendable (Element) async -> Bool)
        -> AsyncFilterSequence<Self>
    @preconcurrency
    func map<Transformed>(_ transform: @escaping @Sendable (Element) async -> Transformed)
        -> AsyncMapSequence<Self, Transformed>
    @preconcurrency
    func compactMap<Transformed>(_ transform: @escaping @Sendable (Element) async -> Transformed?)
        -> AsyncCompactMapSequence<Self, Transformed>
    @_disfavoredOverload
    @preconcurrency
    func filter(_ isIncluded: @escaping @Sendable (Element) async throws -> Bool)
        -> AsyncThrowingFilterSequence<Self>
    @_disfavoredOverload
    @preconcurrency
    func map<Transformed>(_ transform: @escaping @Sendable (Element) async throws -> Transformed)
        -> AsyncThrowingMapSequence<Self, Transformed>
    @_disfavoredOverload
    @preconcurrency
    func compactMap<Transformed>(
        _ transform: @escaping @Sendable (Element) async throws -> Transformed?
    ) -> AsyncThrowingCompactMapSequence<Self, Transformed>
    func first(where predicate: (Element) async throws -> Bool) async rethrows -> Element?
    func reduce<Result>(
        _ initialResult: Result, _ nextPartialResult: (Result, Element) async throws -> Result
    ) async rethrows -> Result
}

struct AsyncPrefixSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
}

struct AsyncDropFirstSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
}

struct AsyncMapSequence<Base: AsyncSequence, Transformed>: AsyncSequence {
    typealias Element = Transformed
}

struct AsyncCompactMapSequence<Base: AsyncSequence, Transformed>: AsyncSequence {
    typealias Element = Transformed
}

struct AsyncThrowingMapSequence<Base: AsyncSequence, Transformed>: AsyncSequence {
    typealias Element = Transformed
}

struct AsyncThrowingCompactMapSequence<Base: AsyncSequence, Transformed>: AsyncSequence {
    typealias Element = Transformed
}

struct AsyncThrowingFilterSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
}

struct AsyncFilterSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
}

struct AsyncStream<Element>: AsyncSequence {
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        mutating func next() async -> Element?
    }

    struct Continuation: Sendable {
        enum BufferingPolicy {
            case unbounded
            case bufferingOldest(Int)
            case bufferingNewest(Int)
        }

        enum Termination {
            case finished
            case cancelled
        }

        enum YieldResult {
            case enqueued(remaining: Int)
            case dropped(Element)
            case terminated
        }

        var onTermination: (@Sendable (Termination) -> Void)? { get nonmutating set }

        @discardableResult
        func yield(_ value: Element) -> YieldResult
        func finish()
    }

    func makeAsyncIterator() -> Iterator
}

extension AsyncStream: Sendable where Element: Sendable {}

extension AsyncStream {
    init(
        _ elementType: Element.Type = Element.self,
        bufferingPolicy limit: Continuation.BufferingPolicy = .unbounded,
        _ build: (Continuation) -> Void)
    init(
        unfolding produce: @escaping @Sendable () async -> Element?,
        onCancel: (@Sendable () -> Void)? = nil)

    static func makeStream(
        of elementType: Element.Type = Element.self,
        bufferingPolicy limit: Continuation.BufferingPolicy = .unbounded
    ) -> (stream: AsyncStream<Element>, continuation: Continuation)
}

struct AsyncThrowingStream<Element, Failure: Error>: AsyncSequence {
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        mutating func next() async throws -> Element?
    }

    struct Continuation: Sendable {
        enum BufferingPolicy {
            case unbounded
            case bufferingOldest(Int)
            case bufferingNewest(Int)
        }

        enum Termination {
            case finished(Failure?)
            case cancelled
        }

        enum YieldResult {
            case enqueued(remaining: Int)
            case dropped(Element)
            case terminated
        }

        var onTermination: (@Sendable (Termination) -> Void)? { get nonmutating set }

        @discardableResult
        func yield(_ value: Element) -> YieldResult
        func finish(throwing error: Failure? = nil)
    }

    func makeAsyncIterator() -> Iterator
}

extension AsyncThrowingStream: Sendable where Element: Sendable {}

extension AsyncThrowingStream where Failure == any Error {
    init(
        _ elementType: Element.Type = Element.self,
        bufferingPolicy limit: Continuation.BufferingPolicy = .unbounded,
        _ build: (Continuation) -> Void)
    init(unfolding produce: @escaping @Sendable () async throws -> Element?)

    static func makeStream(
        of elementType: Element.Type = Element.self,
        throwing failureType: Failure.Type = Failure.self,
        bufferingPolicy limit: Continuation.BufferingPolicy = .unbounded
    ) -> (stream: AsyncThrowingStream<Element, Failure>, continuation: Continuation)
}
