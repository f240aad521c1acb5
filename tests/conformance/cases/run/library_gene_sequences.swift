import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Base: UInt8, CaseIterable, Codable {
    case a, c, g, t
    init?(_ letter: Character) { guard let index = "ACGT".firstIndex(of: letter) else { return nil }; self.init(rawValue: UInt8("ACGT".distance(from: "ACGT".startIndex, to: index))) }
    var complement: Base { Base(rawValue: ~rawValue & 0b11)! }
}
struct Alignment: Codable { let score: Int; let top: String; let bottom: String }

extension Collection {
    func chunks(of size: Int) -> [SubSequence] {
        Array(sequence(state: startIndex) { start -> SubSequence? in
            guard start < endIndex else { return nil }
            let end = index(start, offsetBy: size, limitedBy: endIndex) ?? endIndex
            defer { start = end }
            return self[start..<end]
        })
    }
    func windows(_ size: Int) -> [SubSequence] { indices.dropLast(size - 1).map { self[$0...].prefix(size) } }
}

distributed actor Lab {
    distributed func describe(_ text: String) -> [String] {
        let bases = text.uppercased().compactMap(Base.init)
        let packed = bases.chunks(of: 4).map { $0.reduce(UInt8.min) { $0 << 2 | $1.rawValue } }
        let common = text.windows(3).reduce(into: [Substring: Int]()) { $0[$1, default: 0] += 1 }.max { ($0.value, $1.key) < ($1.value, $0.key) }
        let share = Float(bases.count { [.g, .c].contains($0) }) / Float(bases.count)
        return [
            bases.reversed().map { "\($0.complement)" }.joined(), Data(packed).base64EncodedString(), packed.map { String(format: "%02X", $0) }.joined(separator: ":"),
            "\(common!)", share.description, text.chunks(of: 5).joined(separator: "-"), "\(text.ranges(of: "AT").map { text.distance(from: text.startIndex, to: $0.lowerBound) })",
        ]
    }

    distributed func align(_ first: String, _ second: String) -> Alignment {
        let a = Array(first), b = Array(second)
        var table = (0...a.count).map { row in (0...b.count).map { row == 0 ? -$0 : $0 == 0 ? -row : 0 } }
        for i in 1...a.count { for j in 1...b.count {
            table[i][j] = max(table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 1 : -1), table[i - 1][j] - 1, table[i][j - 1] - 1)
        } }
        var (i, j, top, bottom) = (a.count, b.count, "", "")
        while i > 0 || j > 0 {
            let isGapBelow = i > 0 && table[i][j] == table[i - 1][j] - 1, isGapAbove = !isGapBelow && j > 0 && table[i][j] == table[i][j - 1] - 1
            if isGapAbove { top.insert("-", at: top.startIndex) } else { i -= 1; top.insert(a[i], at: top.startIndex) }
            if isGapBelow { bottom = "-" + bottom } else { j -= 1; bottom = String(b[j]) + bottom }
        }
        return Alignment(score: table.last!.last!, top: top, bottom: bottom)
    }
}
