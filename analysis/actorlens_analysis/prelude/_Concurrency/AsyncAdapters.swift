// The asynchronous sequences that are made from another. Each has a twin for a closure that throws.

extension AsyncSequence {
    func prefix(_ count: Int) -> AsyncPrefixSequence<Self> {
        if count < 0 { _negativeCount() }
        return AsyncPrefixSequence(_base: self, _count: count)
    }

    func dropFirst(_ count: Int = 1) -> AsyncDropFirstSequence<Self> {
        if count < 0 { _negativeCount() }
        return AsyncDropFirstSequence(_base: self, _count: count)
    }

    @preconcurrency
    func filter(
        _ isIncluded: @escaping @Sendable (Element) async -> Bool
    ) -> AsyncFilterSequence<Self> {
        AsyncFilterSequence(_base: self, _apply: isIncluded)
    }

    @_disfavoredOverload @preconcurrency
    func filter(
        _ isIncluded: @escaping @Sendable (Element) async throws -> Bool
    ) -> AsyncThrowingFilterSequence<Self> {
        AsyncThrowingFilterSequence(_base: self, _apply: isIncluded)
    }

    @preconcurrency
    func map<Transformed>(
        _ transform: @escaping @Sendable (Element) async -> Transformed
    ) -> AsyncMapSequence<Self, Transformed> {
        AsyncMapSequence(_base: self, _apply: transform)
    }

    @_disfavoredOverload @preconcurrency
    func map<Transformed>(
        _ transform: @escaping @Sendable (Element) async throws -> Transformed
    ) -> AsyncThrowingMapSequence<Self, Transformed> {
        AsyncThrowingMapSequence(_base: self, _apply: transform)
    }

    @preconcurrency
    func compactMap<Transformed>(
        _ transform: @escaping @Sendable (Element) async -> Transformed?
    ) -> AsyncCompactMapSequence<Self, Transformed> {
        AsyncCompactMapSequence(_base: self, _apply: transform)
    }

    @_disfavoredOverload @preconcurrency
    func compactMap<Transformed>(
        _ transform: @escaping @Sendable (Element) async throws -> Transformed?
    ) -> AsyncThrowingCompactMapSequence<Self, Transformed> {
        AsyncThrowingCompactMapSequence(_base: self, _apply: transform)
    }

    @preconcurrency
    func flatMap<Segment: AsyncSequence>(
        _ transform: @escaping @Sendable (Element) async -> Segment
    ) -> AsyncFlatMapSequence<Self, Segment> {
        AsyncFlatMapSequence(_base: self, _apply: transform)
    }

    @_disfavoredOverload @preconcurrency
    func flatMap<Segment: AsyncSequence>(
        _ transform: @escaping @Sendable (Element) async throws -> Segment
    ) -> AsyncThrowingFlatMapSequence<Self, Segment> {
        AsyncThrowingFlatMapSequence(_base: self, _apply: transform)
    }

    @preconcurrency
    func prefix(
        while predicate: @escaping @Sendable (Element) async -> Bool
    ) -> AsyncPrefixWhileSequence<Self> {
        AsyncPrefixWhileSequence(_base: self, _apply: predicate)
    }

    @_disfavoredOverload @preconcurrency
    func prefix(
        while predicate: @escaping @Sendable (Element) async throws -> Bool
    ) -> AsyncThrowingPrefixWhileSequence<Self> {
        AsyncThrowingPrefixWhileSequence(_base: self, _apply: predicate)
    }

    @preconcurrency
    func drop(
        while predicate: @escaping @Sendable (Element) async -> Bool
    ) -> AsyncDropWhileSequence<Self> {
        AsyncDropWhileSequence(_base: self, _apply: predicate)
    }

    @_disfavoredOverload @preconcurrency
    func drop(
        while predicate: @escaping @Sendable (Element) async throws -> Bool
    ) -> AsyncThrowingDropWhileSequence<Self> {
        AsyncThrowingDropWhileSequence(_base: self, _apply: predicate)
    }
}

/// An iterator that is at its end once it has thrown.
struct _UntilError<Base: AsyncIteratorProtocol>: AsyncIteratorProtocol {
    var base: Base
    var hasThrown: Bool = false

    mutating func next() async throws -> Base.Element? {
        if hasThrown { return .none }
        hasThrown = true
        let element: Base.Element? = try await base.next()
        hasThrown = false
        return element
    }
}

struct AsyncPrefixSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Failure = Base.Failure

        var _base: Base.AsyncIterator
        var _left: Int

        mutating func next() async rethrows -> Base.Element? {
            if _left == 0 { return .none }
            _left -= 1
            return try await _base.next()
        }
    }

    let _base: Base
    let _count: Int

    func makeAsyncIterator() -> Iterator {
        Iterator(_base: _base.makeAsyncIterator(), _left: _count)
    }
}

struct AsyncDropFirstSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Failure = Base.Failure

        var _base: Base.AsyncIterator
        var _left: Int

        mutating func next() async rethrows -> Base.Element? {
            while _left > 0 {
                _left -= 1
                guard let _ = try await _base.next() else {
                    _left = 0
                    return .none
                }
            }
            return try await _base.next()
        }
    }

    let _base: Base
    let _count: Int

    func makeAsyncIterator() -> Iterator {
        Iterator(_base: _base.makeAsyncIterator(), _left: _count)
    }
}

struct AsyncFilterSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Failure = Base.Failure

        var _base: Base.AsyncIterator
        let _apply: (Base.Element) async throws -> Bool

        mutating func next() async rethrows -> Base.Element? {
            while let element = try await _base.next() {
                if try await _apply(element) { return .some(element) }
            }
            return .none
        }
    }

    let _base: Base
    let _apply: (Base.Element) async throws -> Bool

    func makeAsyncIterator() -> Iterator {
        Iterator(_base: _base.makeAsyncIterator(), _apply: _apply)
    }
}

struct AsyncThrowingFilterSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
    typealias Iterator = _UntilError<AsyncFilterSequence<Base>.Iterator>

    let _base: Base
    let _apply: (Base.Element) async throws -> Bool

    func makeAsyncIterator() -> Iterator {
        Iterator(base: .init(_base: _base.makeAsyncIterator(), _apply: _apply))
    }
}

struct AsyncMapSequence<Base: AsyncSequence, Transformed>: AsyncSequence {
    typealias Element = Transformed
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Failure = Base.Failure

        var _base: Base.AsyncIterator
        let _apply: (Base.Element) async throws -> Transformed

        mutating func next() async rethrows -> Transformed? {
            guard let element = try await _base.next() else { return .none }
            return .some(try await _apply(element))
        }
    }

    let _base: Base
    let _apply: (Base.Element) async throws -> Transformed

    func makeAsyncIterator() -> Iterator {
        Iterator(_base: _base.makeAsyncIterator(), _apply: _apply)
    }
}

struct AsyncThrowingMapSequence<Base: AsyncSequence, Transformed>: AsyncSequence {
    typealias Element = Transformed
    typealias Iterator = _UntilError<AsyncMapSequence<Base, Transformed>.Iterator>

    let _base: Base
    let _apply: (Base.Element) async throws -> Transformed

    func makeAsyncIterator() -> Iterator {
        Iterator(base: .init(_base: _base.makeAsyncIterator(), _apply: _apply))
    }
}

struct AsyncCompactMapSequence<Base: AsyncSequence, Transformed>: AsyncSequence {
    typealias Element = Transformed
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Failure = Base.Failure

        var _base: Base.AsyncIterator
        let _apply: (Base.Element) async throws -> Transformed?

        mutating func next() async rethrows -> Transformed? {
            while let element = try await _base.next() {
                if let made = try await _apply(element) { return .some(made) }
            }
            return .none
        }
    }

    let _base: Base
    let _apply: (Base.Element) async throws -> Transformed?

    func makeAsyncIterator() -> Iterator {
        Iterator(_base: _base.makeAsyncIterator(), _apply: _apply)
    }
}

struct AsyncThrowingCompactMapSequence<Base: AsyncSequence, Transformed>: AsyncSequence {
    typealias Element = Transformed
    typealias Iterator = _UntilError<AsyncCompactMapSequence<Base, Transformed>.Iterator>

    let _base: Base
    let _apply: (Base.Element) async throws -> Transformed?

    func makeAsyncIterator() -> Iterator {
        Iterator(base: .init(_base: _base.makeAsyncIterator(), _apply: _apply))
    }
}

struct AsyncFlatMapSequence<Base: AsyncSequence, Segment: AsyncSequence>: AsyncSequence {
    typealias Element = Segment.Element
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Failure = Base.Failure

        var _base: Base.AsyncIterator
        let _apply: (Base.Element) async throws -> Segment
        var _segment: Segment.AsyncIterator? = .none

        mutating func next() async rethrows -> Segment.Element? {
            while true {
                if var segment = _segment {
                    _segment = .none
                    if let element = try await segment.next() {
                        _segment = .some(segment)
                        return .some(element)
                    }
                }
                guard let element = try await _base.next() else { return .none }
                _segment = .some(try await _apply(element).makeAsyncIterator())
            }
        }
    }

    let _base: Base
    let _apply: (Base.Element) async throws -> Segment

    func makeAsyncIterator() -> Iterator {
        Iterator(_base: _base.makeAsyncIterator(), _apply: _apply)
    }
}

struct AsyncThrowingFlatMapSequence<Base: AsyncSequence, Segment: AsyncSequence>: AsyncSequence {
    typealias Element = Segment.Element
    typealias Iterator = _UntilError<AsyncFlatMapSequence<Base, Segment>.Iterator>

    let _base: Base
    let _apply: (Base.Element) async throws -> Segment

    func makeAsyncIterator() -> Iterator {
        Iterator(base: .init(_base: _base.makeAsyncIterator(), _apply: _apply))
    }
}

struct AsyncPrefixWhileSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Failure = Base.Failure

        var _base: Base.AsyncIterator
        let _apply: (Base.Element) async throws -> Bool
        var _hasFailed: Bool = false

        mutating func next() async rethrows -> Base.Element? {
            if !_hasFailed, let element = try await _base.next(), try await _apply(element) {
                return .some(element)
            }
            _hasFailed = true
            return .none
        }
    }

    let _base: Base
    let _apply: (Base.Element) async throws -> Bool

    func makeAsyncIterator() -> Iterator {
        Iterator(_base: _base.makeAsyncIterator(), _apply: _apply)
    }
}

struct AsyncThrowingPrefixWhileSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
    typealias Iterator = _UntilError<AsyncPrefixWhileSequence<Base>.Iterator>

    let _base: Base
    let _apply: (Base.Element) async throws -> Bool

    func makeAsyncIterator() -> Iterator {
        Iterator(base: .init(_base: _base.makeAsyncIterator(), _apply: _apply))
    }
}

struct AsyncDropWhileSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Failure = Base.Failure

        var _base: Base.AsyncIterator
        let _apply: (Base.Element) async throws -> Bool
        var _isDropping: Bool = true

        mutating func next() async rethrows -> Base.Element? {
            while let element = try await _base.next() {
                if _isDropping, try await _apply(element) { continue }
                _isDropping = false
                return .some(element)
            }
            return .none
        }
    }

    let _base: Base
    let _apply: (Base.Element) async throws -> Bool

    func makeAsyncIterator() -> Iterator {
        Iterator(_base: _base.makeAsyncIterator(), _apply: _apply)
    }
}

struct AsyncThrowingDropWhileSequence<Base: AsyncSequence>: AsyncSequence {
    typealias Element = Base.Element
    typealias Iterator = _UntilError<AsyncDropWhileSequence<Base>.Iterator>

    let _base: Base
    let _apply: (Base.Element) async throws -> Bool

    func makeAsyncIterator() -> Iterator {
        Iterator(base: .init(_base: _base.makeAsyncIterator(), _apply: _apply))
    }
}
