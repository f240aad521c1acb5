import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

final class Channel<Element: Sendable>: AsyncSequence, Sendable {
    private actor State {
        var items: [Element] = []
        var senders: [(Element, UnsafeContinuation<Void, Never>)] = []
        var receivers: [UnsafeContinuation<Element?, Never>] = []
        var isClosed = false
        let capacity: Int

        init(capacity: Int) { self.capacity = capacity }

        func send(_ item: Element) async {
            if !receivers.isEmpty { return receivers.removeFirst().resume(returning: item) }
            if items.count < capacity { return items.append(item) }
            await withUnsafeContinuation { senders.append((item, $0)) }
        }

        func receive() async -> Element? {
            if !senders.isEmpty {
                let (item, sender) = senders.removeFirst()
                items.append(item)
                sender.resume()
            }
            if !items.isEmpty { return items.removeFirst() }
            return isClosed ? nil : await withUnsafeContinuation { receivers.append($0) }
        }

        func close() {
            isClosed = true
            while let receiver = receivers.popLast() { receiver.resume(returning: nil) }
        }
    }

    struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate let receive: () async -> Element?
        func next() async -> Element? { await receive() }
    }

    private let state: State

    init(capacity: Int = 0) { state = State(capacity: capacity) }

    func send(_ item: Element) async { await state.send(item) }
    func close() async { await state.close() }
    func makeAsyncIterator() -> AsyncIterator { AsyncIterator(receive: state.receive) }
}

distributed actor Factory {
    distributed func primes(below limit: Int) async -> [Int] {
        var channel = Channel<Int>(capacity: 2)
        Task { [channel] in
            for number in 2..<limit { await channel.send(number) }
            await channel.close()
        }
        var primes: [Int] = []
        while let prime = await channel.first(where: { _ in true }) {
            primes.append(prime)
            let (input, output) = (channel, Channel<Int>())
            Task.detached {
                for await number in input where number % prime != 0 { await output.send(number) }
                await output.close()
            }
            channel = output
        }
        return primes
    }

    distributed func workers(_ count: Int, jobs: Int) async -> Int {
        let queue = Channel<Int>(capacity: 4)
        async let total = withTaskGroup(of: Int.self) { group in
            for _ in 0..<count { group.addTask { await queue.map { $0 * $0 }.reduce(0, +) } }
            return await group.reduce(0, +)
        }
        for job in 1...jobs { await queue.send(job) }
        await queue.close()
        return await total
    }
}
