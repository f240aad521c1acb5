import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct FNV {
    private(set) var state: UInt32 = 0x811c_9dc5
    mutating func add(_ bytes: some Sequence<UInt8>) { bytes.forEach { state = (state ^ UInt32($0)) &* 16_777_619 } }
    static func of(_ text: String, salt: Int = 0) -> UInt32 {
        var hash = FNV()
        withUnsafeBytes(of: UInt16(truncatingIfNeeded: salt).bigEndian) { hash.add($0) }
        hash.add(text.utf8)
        return hash.state << 13 | hash.state >> 19
    }
}

extension RandomAccessCollection {
    func partitioningIndex(where isPast: (Element) throws -> Bool) rethrows -> Index {
        var rest = self[...]
        while !rest.isEmpty {
            let middle = rest.index(rest.startIndex, offsetBy: rest.count / 2)
            rest = try isPast(rest[middle]) ? rest[..<middle] : rest[rest.index(after: middle)...]
        }
        return rest.startIndex
    }
}

struct Spread: Codable { let shares: [String: Double]; let deviation: Float; let wait: String }

distributed actor Cluster {
    var ring: [(point: UInt32, node: String)] = []

    distributed func join(_ node: String, weight: Int) -> Int {
        for salt in 0..<weight {
            let point = FNV.of(node, salt: salt)
            ring.insert((point, node), at: ring.partitioningIndex { $0.point > point })
        }
        return ring.count
    }

    distributed func leave(_ node: String) { ring.removeAll { $0.node == node } }

    distributed func owners(_ key: String, copies: Int) -> [String] {
        let start = ring.partitioningIndex { $0.point >= FNV.of(key) }
        var seen = Set<String>()
        return Array([ring[start...], ring[..<start]].joined().map(\.node).filter { seen.insert($0).inserted }.prefix(copies))
    }

    distributed func spread(keys: Int) -> Spread {
        let counts = Dictionary((0..<keys).map { (owners("key-\($0)", copies: 1)[0], 1) }, uniquingKeysWith: +)
        let mean = Double(keys) / Double(counts.count)
        let variance = counts.values.sorted().map { pow(Double($0) - mean, 2) }.reduce(0, +) / Double(counts.count)
        let wait = Duration.milliseconds(15) * keys / 4 + .microseconds(7)
        return Spread(shares: counts.mapValues { (Double($0) / Double(keys) * 100).rounded(.toNearestOrEven) }, deviation: Float(variance.squareRoot()), wait: "\(wait)")
    }
}
