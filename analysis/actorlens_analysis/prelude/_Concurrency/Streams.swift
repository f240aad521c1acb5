// Streams: a buffer between code that yields and tasks that iterate.

enum _Yielded<Element> {
    case enqueued(Int)
    case dropped(Element)
    case terminated
}

final class _Stream<Element> {
    var limit: Int = Int.max
    var keepsNewest: Bool = false
    var elements: _Buffer<Element> = _Buffer<Element>()
    var consumers: _Buffer<_Delivery<Element?>> = _Buffer<_Delivery<Element?>>()
    var isFinished: Bool = false
    /// Thrown once, after the last element.
    var error: (any Error)? = nil
    var onTermination: ((_ wasCancelled: Bool, _ error: (any Error)?) -> Void)? = nil

    init() {}

    func yield(_ element: Element) -> _Yielded<Element> {
        if isFinished { return .terminated }
        if let consumer = consumers.pop() {
            consumer.value = .some(.some(element))
            consumer.gate.open()
            return .enqueued(limit)
        }
        if elements.count < limit {
            elements.append(element)
            return .enqueued(limit == Int.max ? limit : limit - elements.count)
        }
        guard keepsNewest, let oldest = elements.pop() else { return .dropped(element) }
        elements.append(element)
        return .dropped(oldest)
    }

    func finish(throwing thrown: (any Error)?) {
        if !isFinished { error = thrown }
        isFinished = true
        notify(wasCancelled: false, thrown)
        while let consumer = consumers.pop() {
            consumer.value = .some(.none)
            consumer.error = error
            error = nil
            consumer.gate.open()
        }
    }

    /// The handler may still yield, or finish with an error.
    func cancel() {
        notify(wasCancelled: true, nil)
        finish(throwing: nil)
    }

    func next() async throws -> Element? {
        let cancellation: _Cancellation = _scheduler.current.cancellation
        let handler: _CancellationHandler = cancellation.add { self.cancel() }
        defer { cancellation.remove(handler) }
        if let element = elements.pop() { return .some(element) }
        if isFinished {
            defer { error = nil }
            if let thrown = error { throw thrown }
            return .none
        }
        let delivery = _Delivery<Element?>()
        delivery.gate.wait = _Wait.stream
        consumers.append(delivery)
        await delivery.gate.pass()
        return try delivery.take()
    }

    private func notify(wasCancelled: Bool, _ thrown: (any Error)?) {
        guard let handler = onTermination else { return }
        onTermination = nil
        handler(wasCancelled, thrown)
    }
}

/// What a stream and its iterators share. Once they are all gone, nobody can be listening.
final class _StreamSource<Element> {
    let produce: () async throws -> Element?
    let abandon: () -> Void

    init(_ stream: _Stream<Element>) {
        produce = { try await stream.next() }
        abandon = { stream.cancel() }
    }

    init(unfolding next: @escaping () async throws -> Element?, onCancel: (() -> Void)?) {
        var isFinished: Bool = false
        abandon = {}
        produce = {
            let cancellation: _Cancellation = _scheduler.current.cancellation
            let handler: _CancellationHandler = cancellation.add {
                isFinished = true
                onCancel?()
            }
            defer { cancellation.remove(handler) }
            if !isFinished, let element = try await next() { return .some(element) }
            isFinished = true
            return .none
        }
    }

    deinit { abandon() }
}

/// So that the handler can be read back as it was set.
final class _TerminationHandler<Termination> {
    var handler: (@Sendable (Termination) -> Void)? = nil

    init() {}
}

struct AsyncStream<Element>: AsyncSequence {
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        typealias Failure = Never

        let _source: _StreamSource<Element>

        mutating func next() async -> Element? { try await _source.produce() }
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

        let _stream: _Stream<Element> = _Stream<Element>()
        let _termination: _TerminationHandler<Termination> = _TerminationHandler<Termination>()

        init(_policy policy: BufferingPolicy) {
            switch policy {
            case .unbounded: break
            case .bufferingOldest(let count): _stream.limit = count
            case .bufferingNewest(let count):
                _stream.limit = count
                _stream.keepsNewest = true
            }
        }

        var onTermination: (@Sendable (Termination) -> Void)? {
            get { _termination.handler }
            nonmutating set {
                let kept: _TerminationHandler<Termination> = _termination
                kept.handler = newValue
                _stream.onTermination = { wasCancelled, _ in
                    guard let handler = kept.handler else { return }
                    kept.handler = nil
                    handler(wasCancelled ? .cancelled : .finished)
                }
            }
        }

        @discardableResult
        func yield(_ value: Element) -> YieldResult {
            switch _stream.yield(value) {
            case .enqueued(let room): return .enqueued(remaining: room)
            case .dropped(let element): return .dropped(element)
            case .terminated: return .terminated
            }
        }

        @discardableResult
        func yield(with result: Result<Element, Never>) -> YieldResult {
            switch result {
            case .success(let value): return self.yield(value)
            }
        }

        func finish() { _stream.finish(throwing: nil) }
    }

    let _source: _StreamSource<Element>

    func makeAsyncIterator() -> Iterator { Iterator(_source: _source) }
}

extension AsyncStream: Sendable where Element: Sendable {}

extension AsyncStream.Continuation where Element == Void {
    @discardableResult
    func yield() -> YieldResult { self.yield(()) }
}

extension AsyncStream {
    init(
        _ elementType: Element.Type = Element.self,
        bufferingPolicy limit: Continuation.BufferingPolicy = .unbounded,
        _ build: (Continuation) -> Void
    ) {
        let continuation = Continuation(_policy: limit)
        _source = _StreamSource<Element>(continuation._stream)
        build(continuation)
    }

    init(
        unfolding produce: @escaping @Sendable () async -> Element?,
        onCancel: (@Sendable () -> Void)? = nil
    ) {
        _source = _StreamSource<Element>(unfolding: produce, onCancel: onCancel)
    }

    static func makeStream(
        of elementType: Element.Type = Element.self,
        bufferingPolicy limit: Continuation.BufferingPolicy = .unbounded
    ) -> (stream: AsyncStream<Element>, continuation: Continuation) {
        let continuation = Continuation(_policy: limit)
        let source = _StreamSource<Element>(continuation._stream)
        return (AsyncStream<Element>(_source: source), continuation)
    }
}

struct AsyncThrowingStream<Element, Failure: Error>: AsyncSequence {
    typealias AsyncIterator = Iterator

    struct Iterator: AsyncIteratorProtocol {
        let _source: _StreamSource<Element>

        mutating func next() async throws -> Element? { try await _source.produce() }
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

        let _stream: _Stream<Element> = _Stream<Element>()
        let _termination: _TerminationHandler<Termination> = _TerminationHandler<Termination>()

        init(_policy policy: BufferingPolicy) {
            switch policy {
            case .unbounded: break
            case .bufferingOldest(let count): _stream.limit = count
            case .bufferingNewest(let count):
                _stream.limit = count
                _stream.keepsNewest = true
            }
        }

        var onTermination: (@Sendable (Termination) -> Void)? {
            get { _termination.handler }
            nonmutating set {
                let kept: _TerminationHandler<Termination> = _termination
                kept.handler = newValue
                _stream.onTermination = { wasCancelled, error in
                    guard let handler = kept.handler else { return }
                    kept.handler = nil
                    handler(wasCancelled ? .cancelled : .finished(Builtin.reinterpret(error)))
                }
            }
        }

        @discardableResult
        func yield(_ value: Element) -> YieldResult {
            switch _stream.yield(value) {
            case .enqueued(let room): return .enqueued(remaining: room)
            case .dropped(let element): return .dropped(element)
            case .terminated: return .terminated
            }
        }

        @discardableResult
        func yield(with result: Result<Element, Failure>) -> YieldResult {
            switch result {
            case .success(let value): return self.yield(value)
            case .failure(let error):
                finish(throwing: error)
                return .terminated
            }
        }

        /// No stream can be made with another `Failure` than `any Error`.
        func finish(throwing error: Failure? = nil) {
            _stream.finish(throwing: Builtin.reinterpret(error))
        }
    }

    let _source: _StreamSource<Element>

    func makeAsyncIterator() -> Iterator { Iterator(_source: _source) }
}

extension AsyncThrowingStream: Sendable where Element: Sendable {}

extension AsyncThrowingStream.Continuation where Element == Void {
    @discardableResult
    func yield() -> YieldResult { self.yield(()) }
}

extension AsyncThrowingStream where Failure == any Error {
    init(
        _ elementType: Element.Type = Element.self,
        bufferingPolicy limit: Continuation.BufferingPolicy = .unbounded,
        _ build: (Continuation) -> Void
    ) {
        let continuation = Continuation(_policy: limit)
        _source = _StreamSource<Element>(continuation._stream)
        build(continuation)
    }

    init(unfolding produce: @escaping @Sendable () async throws -> Element?) {
        _source = _StreamSource<Element>(unfolding: produce, onCancel: nil)
    }

    static func makeStream(
        of elementType: Element.Type = Element.self,
        throwing failureType: Failure.Type = Failure.self,
        bufferingPolicy limit: Continuation.BufferingPolicy = .unbounded
    ) -> (stream: AsyncThrowingStream<Element, Failure>, continuation: Continuation) {
        let continuation = Continuation(_policy: limit)
        let source = _StreamSource<Element>(continuation._stream)
        return (AsyncThrowingStream<Element, Failure>(_source: source), continuation)
    }
}
