import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Reading: Codable {
    let time: Date
    let celsius: Double
    let wind: Wind?
    struct Wind: Codable { let degrees: Int; let knots: Float }
}
struct Day: Codable { let date: String; let low, high, median: Double; let wind: String; let gap: TimeInterval }

extension Reading.Wind {
    var compass: String { ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][Int((Double(degrees) / 45).rounded()) % 8] }
    var force: Int { [1, 4, 7, 11, 17, 22, 28].lastIndex { knots >= $0 }.map { $0 + 1 } ?? 0 }
}

distributed actor Station {
    var readings: [Reading] = []

    distributed func ingest(_ json: String) -> String {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .iso8601
        do {
            readings += try decoder.decode([Reading].self, from: Data(json.utf8)).filter { (-90...60).contains($0.celsius) }
            return "\(readings.count) kept"
        } catch DecodingError.typeMismatch(let type, let context) {
            return "\(type) at " + context.codingPath.map { $0.intValue.map(String.init) ?? $0.stringValue }.joined(separator: ".")
        } catch {
            return "unreadable"
        }
    }

    distributed func days() -> [Day] {
        let formatter = DateFormatter()
        formatter.dateFormat = "yyyy-MM-dd"
        formatter.timeZone = TimeZone(identifier: "UTC")
        return Dictionary(grouping: readings) { formatter.string(from: $0.time) }.sorted { $0.key < $1.key }.map { date, own in
            let values = own.map(\.celsius).sorted(), times = own.map(\.time).sorted()
            let middle = values.count / 2
            let strongest = own.compactMap(\.wind).max { $0.knots < $1.knots }
            return Day(
                date: date, low: values.first!, high: values.last!, median: values.count % 2 == 0 ? (values[middle - 1] + values[middle]) / 2 : values[middle],
                wind: strongest.map { "\($0.compass) \($0.force)" } ?? "calm", gap: zip(times.dropFirst(), times).map { $0.timeIntervalSince($1) }.max() ?? 0)
        }
    }
}
