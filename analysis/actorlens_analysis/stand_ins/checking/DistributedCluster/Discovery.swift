// The ways in which the library hands actors out, so that calls on those can be checked.

public enum DistributedReception {
    public struct Key<Guest: DistributedActor>: Codable, Hashable, Sendable, Unlisted {}

    public struct GuestListing<Guest: DistributedActor>: AsyncSequence, Sendable, Unlisted {
        public typealias Element = Guest
    }
}

public distributed actor OpLogDistributedReceptionist: Unlisted {
    public typealias ActorSystem = ClusterSystem

    public nonisolated func lookup<Guest>(_ key: DistributedReception.Key<Guest>) async -> Set<Guest>
    public nonisolated func listing<Guest>(of key: DistributedReception.Key<Guest>) async
        -> DistributedReception.GuestListing<Guest>
    public nonisolated func listing<Guest: DistributedActor>(of type: Guest.Type) async
        -> DistributedReception.GuestListing<Guest>
}

public actor ClusterSingletonPlugin {
    public func proxy<Act: ClusterSingleton>(
        _ type: Act.Type, name: String, settings: ClusterSingletonSettings = .init()
    ) async throws -> Act
    public func host<Act: ClusterSingleton>(
        _ type: Act.Type = Act.self, name: String, settings: ClusterSingletonSettings = .init(),
        makeInstance factory: (@Sendable (ClusterSystem) async throws -> Act)? = nil
    ) async throws -> Act
}

extension ClusterSystem {
    public var receptionist: OpLogDistributedReceptionist { get }
    public var singleton: ClusterSingletonPlugin { get }
}

public distributed actor WorkerPool<Worker: DistributedWorker>: DistributedWorker, Unlisted {
    public typealias ActorSystem = ClusterSystem
    public typealias WorkItem = Worker.WorkItem
    public typealias WorkResult = Worker.WorkResult

    public distributed func submit(work: WorkItem) async throws -> WorkResult
}
