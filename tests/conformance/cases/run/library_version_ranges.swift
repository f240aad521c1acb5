import Distributed

struct Version: LosslessStringConvertible, Comparable, Hashable, Codable {
    let numbers: [UInt]
    let tag: String?

    init?(_ text: String) {
        let halves = text.trimmingPrefix("v").split(separator: "-", maxSplits: 1)
        guard let pieces = halves.first?.split(separator: "."), pieces.count == 3 else {
            return nil
        }
        numbers = pieces.compactMap { UInt($0) }
        tag = halves.count > 1 ? String(halves[1]) : nil
        if numbers.count != 3 { return nil }
    }

    init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        guard let version = Version(try container.decode(String.self)) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "not a version")
        }
        self = version
    }

    func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
    var description: String {
        numbers.map(String.init).joined(separator: ".") + (tag.map { "-\($0)" } ?? "")
    }

    static func < (a: Version, b: Version) -> Bool {
        guard a.numbers == b.numbers else { return a.numbers.lexicographicallyPrecedes(b.numbers) }
        switch (a.tag, b.tag) {
        case let (x?, y?): return x < y
        case (.some, nil): return true
        default: return false
        }
    }
}

distributed actor Registry {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var published: Set<Version> = []

    distributed func publish(_ texts: [String]) -> [Version] {
        published.formUnion(texts.compactMap(Version.init))
        return published.sorted(by: >)
    }

    distributed func best(in range: Range<Version>) -> Version? {
        published.filter(range.contains).max()
    }

    distributed func merged(_ spans: [ClosedRange<Int>]) -> [ClosedRange<Int>] {
        spans.sorted { $0.lowerBound < $1.lowerBound }.reduce(into: []) { result, span in
            if let last = result.last, last.overlaps(span) {
                result[result.count - 1] = last.lowerBound...max(last.upperBound, span.upperBound)
            } else {
                result.append(span)
            }
        }
    }
}
