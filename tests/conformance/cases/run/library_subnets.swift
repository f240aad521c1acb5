import Distributed

struct Address: Codable, Hashable, Strideable, CustomStringConvertible {
    let bits: UInt32
    var description: String {
        [24, 16, 8, 0].map { String(UInt8(truncatingIfNeeded: bits >> $0)) }.joined(separator: ".")
    }
    func distance(to other: Address) -> Int { Int(other.bits) - Int(bits) }
    func advanced(by n: Int) -> Address { Address(bits: UInt32(Int(bits) + n)) }
}

struct Malformed: Error { let text: String }

distributed actor Leases {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var used = [UInt64](repeating: 0, count: 4)
    var network = Address(bits: 0)...Address(bits: 0)

    distributed func configure(_ cidr: String) throws -> [String] {
        let numbers = cidr.split(whereSeparator: { "./".contains($0) }).map { UInt8($0) }
        guard numbers.count == 5, !numbers.contains(nil), let length = numbers[4], 24...30 ~= length
        else { throw Malformed(text: cidr) }
        let mask = UInt32.max << (32 - length)
        let base = numbers.prefix(4).reduce(0 as UInt32) { $0 << 8 | UInt32($1!) } & mask
        network = Address(bits: base)...Address(bits: base | ~mask)
        return [
            "\(network)", String(mask, radix: 2), String(mask.nonzeroBitCount),
            String(base, radix: 16, uppercase: true), "\(network.count - 2) hosts",
        ]
    }

    distributed func lease() -> String? {
        guard let word = used.firstIndex(where: { $0 != .max }) else { return nil }
        let bit = (~used[word]).trailingZeroBitCount
        used[word] |= 1 << bit
        return network.dropFirst().dropLast().dropFirst(word * UInt64.bitWidth + bit).first?
            .description
    }
}
