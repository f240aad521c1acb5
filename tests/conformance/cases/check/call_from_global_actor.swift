import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

@globalActor actor Storage { static let shared = Storage() }

distributed actor Sensor {
    distributed func read() -> Int { 1 }

    @MainActor func show() async throws { _ = await read() }
    @Storage func save() async throws { _ = await read() }
    @MainActor func showRightly() async throws { _ = try await read() }

    func later() {
        Task { @MainActor in _ = self.read() }
        Task { @MainActor in _ = await self.read() }
        let work: @Sendable () async -> Void = { _ = self.read() }
        _ = work
    }
}

@MainActor extension Sensor {
    func draw() async throws { _ = await read() }
}
