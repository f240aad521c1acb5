import Distributed
import Foundation

struct Block: Codable {
    let index: Int
    let previous: String
    let entries: [String]
    var nonce = 0
}

func digest(_ text: String) -> String {
    var (a, b): (UInt32, UInt32) = (0x67452301, 0xEFCDAB89)
    for unit in text.utf16 {
        a = (a ^ UInt32(unit)) &* 0x01000193
        b = (b &+ a).byteSwapped ^ (a >> 7)
    }
    return String(format: "%08x%08x", a, b)
}

distributed actor Ledger {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var chain: [Block] = []

    private func root(_ hashes: [String]) -> String {
        guard hashes.count > 1 else { return hashes.first ?? "" }
        return root(
            stride(from: 0, to: hashes.count, by: 2).map {
                digest(hashes[$0...min($0 + 1, hashes.endIndex - 1)].joined())
            })
    }

    private func hash(_ block: Block) -> String {
        digest("\(block.index)\(block.previous)\(root(block.entries.map(digest)))\(block.nonce)")
    }

    distributed func mine(_ entries: [String]) -> Block {
        let draft = Block(
            index: chain.count, previous: chain.last.map(hash) ?? String(repeating: "0", count: 16),
            entries: entries)
        let block = (0...).lazy.map { nonce -> Block in
            var copy = draft
            copy.nonce = nonce
            return copy
        }.first { self.hash($0).hasPrefix("0") }!
        chain.append(block)
        return block
    }

    distributed func tamper(_ index: Int) -> Int? {
        chain[index].nonce += 1
        return zip(chain, chain.dropFirst()).first { hash($0) != $1.previous }?.1.index
    }
}
