import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Bits: Codable {
    private var words: [UInt64]
    init(count: Int) { words = Array(repeating: 0, count: (count + UInt64.bitWidth - 1) / UInt64.bitWidth) }
    var count: Int { words.count * 64 }
    var ones: Int { words.reduce(0) { $0 + $1.nonzeroBitCount } }
    subscript(index: Int) -> Bool {
        get { words[index >> 6] & (1 << (index & 63)) != 0 }
        set { if newValue { words[index / 64] |= 1 << UInt64(index % 64) } else { words[index / 64] &= ~(1 << UInt64(index % 64)) } }
    }
}

func positions(of text: String, in size: Int) -> [Int] {
    let first = text.utf8.reduce(5381 as UInt64) { ($0 << 5) &+ $0 &+ UInt64($1) }
    let second = text.unicodeScalars.reduce(into: UInt64(0)) { $0 = UInt64($1.value) &+ ($0 << 6) &+ ($0 << 16) &- $0 }
    return (0..<3).map { Int((first &+ $0 &* second) % UInt64(size)) }
}

func canonical(_ link: String, from page: URL) -> String? {
    guard let url = URL(string: link, relativeTo: page)?.absoluteURL, var parts = URLComponents(url: url.standardized, resolvingAgainstBaseURL: false),
          ["http", "https"].contains(parts.scheme?.lowercased()) else { return nil }
    parts.fragment = nil
    parts.host = parts.host?.lowercased()
    parts.queryItems = parts.queryItems?.filter { !$0.name.hasPrefix("utm_") }.sorted { $0.name < $1.name }
    if parts.queryItems?.isEmpty == true { parts.query = nil }
    return parts.string
}

distributed actor Crawler {
    var seen = Bits(count: 100)

    distributed func visit(_ page: URL, links: [String]) -> [String] {
        links.compactMap { canonical($0, from: page) }.filter { link in
            let spots = positions(of: link, in: seen.count)
            defer { for spot in spots { seen[spot] = true } }
            return !spots.allSatisfy { seen[$0] }
        }
    }

    distributed func estimate() -> Double { (-Double(seen.count) / 3 * log(1 - Double(seen.ones) / Double(seen.count)) * 1000).rounded() / 1000 }
    distributed func dump() -> Bits { seen }
}
