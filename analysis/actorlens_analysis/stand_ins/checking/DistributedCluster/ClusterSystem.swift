// What checking needs to know of apple/swift-distributed-actors where its source is absent.
// Names, nesting and inheritance are the library's, since identifiers are made of them.
// `Unlisted` is declared nowhere: it stands for the conformances that are left out.

@_exported import Distributed

public class ClusterSystem: DistributedActorSystem, Sendable, Unlisted {
    public struct ActorID: Codable, Hashable, Comparable, Sendable, Unlisted {}
    public typealias SerializationRequirement = any Codable
}

public typealias ActorID = ClusterSystem.ActorID

public protocol LifecycleWatch: DistributedActor where ActorSystem == ClusterSystem {
    func terminated(actor id: ActorID) async
}

public protocol ClusterSingleton: Codable, DistributedActor where ActorSystem == ClusterSystem {}

public protocol DistributedWorker: DistributedActor where ActorSystem == ClusterSystem {
    associatedtype WorkItem: Codable, Sendable
    associatedtype WorkResult: Codable, Sendable
    distributed func submit(work: WorkItem) async throws -> WorkResult
}

// The only type from elsewhere in Swift or Foundation that it makes Codable.
extension Result: Codable where Success: Codable, Failure: Codable {}
