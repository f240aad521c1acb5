import Distributed
import Foundation

enum Level: String, Codable, CaseIterable, Comparable {
    case debug, info, warning, error
    static func < (a: Level, b: Level) -> Bool {
        allCases.firstIndex(of: a)! < allCases.firstIndex(of: b)!
    }
}

struct Entry: Codable {
    let time: Date
    let level: Level
    let message: String
}

distributed actor Logs {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var entries: [Entry] = []

    distributed func ingest(_ lines: [String]) throws -> Int {
        let pattern = try NSRegularExpression(pattern: #"^(\S+) \[(\w+)\] (.*)$"#)
        let dates = ISO8601DateFormatter()
        for line in lines {
            guard
                let match = pattern.firstMatch(
                    in: line, range: NSRange(line.startIndex..., in: line))
            else { continue }
            let groups = (1..<match.numberOfRanges).compactMap {
                Range(match.range(at: $0), in: line).map { String(line[$0]) }
            }
            guard let time = dates.date(from: groups[0]),
                let level = Level(rawValue: groups[1].lowercased())
            else { continue }
            entries.append(Entry(time: time, level: level, message: groups[2]))
        }
        return entries.count
    }

    distributed func redacted(atLeast level: Level) -> [String] {
        entries.lazy.filter { $0.level >= level }.map {
            $0.message.replacingOccurrences(
                of: #"\d{1,3}(\.\d{1,3}){3}"#, with: "<ip>", options: .regularExpression)
        }
    }

    distributed func longestGap() -> TimeInterval? {
        zip(entries, entries.dropFirst()).map { $1.time.timeIntervalSince($0.time) }.max()
    }
}
