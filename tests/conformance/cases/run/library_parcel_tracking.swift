import Distributed
import Foundation

enum Status: String, Codable, CaseIterable {
    case created, inTransit = "in_transit", delivered, lost
}
struct Scan: Codable {
    let parcelID: UUID
    let status: Status
    let depotName: String
    let seenAt: Date
}
struct Illegal: LocalizedError {
    let from, to: Status
    var failureReason: String? { "\(from.rawValue) cannot become \(to)" }
}

distributed actor Tracker {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private var history: [UUID: [Scan]] = [:]
    private static let allowed: [Status: Set<Status>] = [
        .created: [.inTransit], .inTransit: [.inTransit, .delivered, .lost],
    ]

    distributed func record(_ scan: Scan) -> String {
        if let last = history[scan.parcelID]?.last,
            !Self.allowed[last.status, default: []].contains(scan.status)
        {
            return Illegal(from: last.status, to: scan.status).localizedDescription
        }
        history[scan.parcelID, default: []].append(scan)
        let span = DateInterval(start: history[scan.parcelID]![0].seenAt, end: scan.seenAt)
        return Duration.seconds(span.duration).formatted()
    }

    distributed func export() throws -> String {
        let encoder = JSONEncoder()
        encoder.keyEncodingStrategy = .convertToSnakeCase
        encoder.dateEncodingStrategy = .iso8601
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys]
        return String(
            decoding: try encoder.encode(
                history.values.compactMap(\.last).sorted(using: KeyPathComparator(\Scan.seenAt))),
            as: UTF8.self)
    }

    distributed func counts() -> [Int] {
        Status.allCases.map { status in history.values.count { $0.last?.status == status } }
    }
}
