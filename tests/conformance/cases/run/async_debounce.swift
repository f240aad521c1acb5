import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

actor Debouncer {
    private let delay: Duration
    private var pending: Task<Void, Error>?

    init(delay: Duration) { self.delay = delay }
    deinit { pending?.cancel() }

    func submit(_ work: @escaping @Sendable () async -> Void) {
        pending?.cancel()
        pending = Task { [delay] in
            try await Task.sleep(for: delay)
            await work()
        }
    }

    func flush() async { _ = try? await pending?.value }
}

distributed actor Search {
    private let debouncer = Debouncer(delay: .milliseconds(100))
    private var searched: [String] = []

    distributed func type(_ text: String) async -> [String] {
        for end in text.indices {
            let query = String(text[...end])
            await debouncer.submit { [weak self] in
                guard let self else { return }
                await self.whenLocal { $0.searched.append(query) }
            }
            try? await Task.sleep(for: query.hasSuffix(" ") ? .milliseconds(250) : .milliseconds(2))
        }
        await debouncer.flush()
        return searched
    }

    distributed func dropped() async throws -> Int {
        do {
            let short = Debouncer(delay: .milliseconds(50))
            await short.submit { print("never") }
        }
        try await Task.sleep(for: .milliseconds(120))
        return searched.count
    }
}
