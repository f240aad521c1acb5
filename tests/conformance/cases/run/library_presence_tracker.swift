import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Session: Codable, Identifiable {
    enum Status: Codable, Hashable { case online, away(since: Date), busy(String?) }
    let id: UUID
    let user: String
    var lastSeen: Date
    var status: Status
    var rooms: Set<String>
}
struct Change: Codable, Equatable { var joined: [String] = [], left: [String] = [] }

distributed actor Presence {
    private var sessions: [Session.ID: Session] = [:]
    private static let patience: TimeInterval = 5 * 60

    private func members(of room: String) -> Set<String> { Set(sessions.values.lazy.filter { $0.rooms.contains(room) }.map(\.user)) }

    private func tracking(_ change: () -> Void) -> [String: Change] {
        let before = Dictionary(uniqueKeysWithValues: Set(sessions.values.flatMap(\.rooms)).map { ($0, members(of: $0)) })
        change()
        var changes: [String: Change] = [:]
        for room in Set(before.keys).union(sessions.values.flatMap(\.rooms)) {
            let old = before[room] ?? [], new = members(of: room)
            changes[room] = Change(joined: new.subtracting(old).sorted(), left: old.subtracting(new).sorted())
        }
        return changes.filter { $0.value != Change() }
    }

    distributed func connect(_ session: Session) -> [String: Change] { tracking { sessions[session.id] = session } }

    distributed func sweep(at now: Date) -> [String: Change] {
        tracking {
            sessions = sessions.compactMapValues { session in
                var session = session
                switch now.timeIntervalSince(session.lastSeen) {
                case ..<Self.patience: break
                case ..<(2 * Self.patience) where session.status == .online: session.status = .away(since: session.lastSeen.addingTimeInterval(Self.patience))
                default: return nil
                }
                return session
            }
        }
    }

    distributed func statuses(of user: String) -> [String] { sessions.values.filter { $0.user == user }.map { "\($0.id.uuidString.lowercased().prefix(8)) \($0.status)" }.sorted() }
}
