import Distributed

indirect enum Tree {
    case leaf(Character, weight: Int), fork(Tree, Tree)
    var weight: Int {
        switch self {
        case .leaf(_, let weight): weight
        case .fork(let a, let b): a.weight + b.weight
        }
    }

    func codes(_ path: [Bool] = []) -> [Character: [Bool]] {
        switch self {
        case .leaf(let letter, _): [letter: path]
        case .fork(let a, let b):
            a.codes(path + [false]).merging(b.codes(path + [true])) { first, _ in first }
        }
    }
}

extension Array {
    func chunked(into size: Int) -> [[Element]] {
        stride(from: 0, to: count, by: size).map { Array(self[$0..<Swift.min($0 + size, count)]) }
    }
}

distributed actor Compressor {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var table: [Character: [Bool]] = [:]

    distributed func compress(_ text: String) -> [UInt8] {
        var forest = Set(text).sorted().map { letter in
            Tree.leaf(letter, weight: text.filter { $0 == letter }.count)
        }
        while forest.count > 1 {
            forest.sort { $0.weight < $1.weight }
            forest.replaceSubrange(0...1, with: [.fork(forest[0], forest[1])])
        }
        table = forest.first?.codes() ?? [:]
        return text.flatMap { table[$0]! }.chunked(into: 8).map { bits in
            bits.reduce(0) { $0 << 1 | ($1 ? 1 : 0) } << (8 - bits.count)
        }
    }

    distributed func expand(_ bytes: [UInt8], count: Int) -> String {
        let letters = Dictionary(uniqueKeysWithValues: table.map { ($0.value, $0.key) })
        var text = "", pending: [Bool] = []
        for bit in bytes.lazy.flatMap({ byte in (0..<8).reversed().map { byte >> $0 & 1 == 1 } })
        where text.count < count {
            pending.append(bit)
            if let letter = letters[pending] {
                text.append(letter)
                pending.removeAll(keepingCapacity: true)
            }
        }
        return text
    }
}
