// What a user's actor system is reduced to where it cannot be built. It keeps its type of ID,
// since payloads name that type, and every actor is local.

protocol _StandInSystem: DistributedActorSystem {
    static func _identity(_ number: Int) -> ActorID
}

var _standInCount: Int = 0
var _standInActors: [(id: Any, actor: AnyObject)] = []

extension _StandInSystem {
    func assignID<Act: DistributedActor>(_ actorType: Act.Type) -> ActorID where Act.ID == ActorID {
        _standInCount += 1
        return Self._identity(_standInCount)
    }

    func actorReady<Act: DistributedActor>(_ actor: Act) where Act.ID == ActorID {
        _standInActors.append((actor.id, actor))
    }

    func resignID(_ id: ActorID) {}

    func resolve<Act: DistributedActor>(id: ActorID, as actorType: Act.Type) throws -> Act?
    where Act.ID == ActorID {
        for each in _standInActors where each.id as? ActorID == id {
            if let actor = each.actor as? Act { return actor }
        }
        _unsupported("a reference to an actor that this run has not made")
    }

    func makeInvocationEncoder() -> InvocationEncoder { _cannotRun(Self.self) }

    func remoteCall<Act: DistributedActor, Err: Error, Res>(
        on actor: Act, target: RemoteCallTarget, invocation: inout InvocationEncoder,
        throwing: Err.Type, returning: Res.Type
    ) async throws -> Res where Act.ID == ActorID { _cannotRun(Self.self) }

    func remoteCallVoid<Act: DistributedActor, Err: Error>(
        on actor: Act, target: RemoteCallTarget, invocation: inout InvocationEncoder,
        throwing: Err.Type
    ) async throws where Act.ID == ActorID { _cannotRun(Self.self) }
}

/// `sample` is an ID's JSON, in which `mark` stands where the number goes.
func _standInIdentity<ID: Decodable>(_ number: Int, _ sample: String, _ mark: String) -> ID {
    let digits: String = String(number)
    let padding = String(repeating: "0", count: max(0, mark.count - digits.count))
    guard let id: ID = try? _decodeJSON(sample.replacing(mark, with: padding + digits)) else {
        _unsupported("making up a '" + Builtin.typeName(ID.self, qualified: false) + "'")
    }
    return id
}
