// Finding actors by key, among those of the run.

public enum DistributedReception {
    public struct Key<Guest: DistributedActor>: Hashable, Sendable, ExpressibleByStringInterpolation {
        public let id: String

        public init(_ type: Guest.Type = Guest.self, id: String) { self.id = id }
        public init(stringLiteral value: String) { id = value }
    }

    public typealias GuestListing<Guest: DistributedActor> = AsyncStream<Guest>
}

struct _Desk {
    var guests: [AnyObject] = []
    var listeners: [(AnyObject) -> Void] = []
}

var _desks: [String: _Desk] = [:]

public struct OpLogDistributedReceptionist: Sendable {
    public func checkIn<Guest>(_ guest: Guest, with key: DistributedReception.Key<Guest>) async {
        let desk: _Desk = _desks[key.id] ?? _Desk()
        if desk.guests.contains(where: { $0 === guest }) { return }
        _desks[key.id] = _Desk(guests: desk.guests + [guest], listeners: desk.listeners)
        for listener in desk.listeners { listener(guest) }
    }

    public func lookup<Guest>(_ key: DistributedReception.Key<Guest>) async -> Set<Guest> {
        Set((_desks[key.id]?.guests ?? []).compactMap { $0 as? Guest })
    }

    public func listing<Guest>(of key: DistributedReception.Key<Guest>) async -> AsyncStream<Guest> {
        let (listing, input) = AsyncStream.makeStream(of: Guest.self)
        let listener: (AnyObject) -> Void = { if let guest = $0 as? Guest { input.yield(guest) } }
        _desks[key.id]?.guests.forEach(listener)
        _desks[key.id, default: _Desk()].listeners.append(listener)
        return listing
    }
}
