// In place of apple/swift-distributed-actors: a cluster of one node, on the embedded system.

@_exported import Distributed
import Logging

public typealias ClusterSystem = LocalTestingDistributedActorSystem
public typealias ActorID = LocalTestingActorID

extension ClusterSystem {
    public convenience init(_ name: String) async {
        self.init()
        _systemName = name
    }

    public var log: Logger { Logger(label: "cluster") }
    public var receptionist: OpLogDistributedReceptionist { OpLogDistributedReceptionist() }
}

extension Logger {
    public init<Act: DistributedActor>(actor: Act) {
        self.init(label: "\(Act.self) \((actor.id as? ActorID)?.id ?? "\(actor.id)")")
    }
}

public protocol ClusterSingleton: Codable, DistributedActor where ActorSystem == ClusterSystem {}

public protocol DistributedWorker: DistributedActor where ActorSystem == ClusterSystem {
    associatedtype WorkItem: Codable, Sendable
    associatedtype WorkResult: Codable, Sendable
    distributed func submit(work: WorkItem) async throws -> WorkResult
}

public protocol LifecycleWatch: DistributedActor where ActorSystem == ClusterSystem {
    func terminated(actor id: ActorID) async
}

extension LifecycleWatch {
    /// The embedded system keeps its actors, so none ever terminates.
    @discardableResult
    public func watchTermination<Watched: DistributedActor>(of actor: Watched) -> Watched { actor }
}

public enum RemoteCall {
    /// A timeout is for calls to other nodes, and there are none.
    public static func with<Response>(
        timeout: Duration, remoteCall: () async throws -> Response
    ) async rethrows -> Response { try await remoteCall() }
}

extension Result: Codable where Success: Codable, Failure: Codable {
    public init(from decoder: any Decoder) throws
    public func encode(to encoder: any Encoder) throws
}
