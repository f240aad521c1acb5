import Distributed
import Foundation

enum WireError: Error { case truncated, tooLong }

extension Data {
    mutating func appendVarint(_ signed: Int64) {
        var value = UInt64(bitPattern: (signed << 1) ^ (signed >> 63))
        while value >= 0x80 {
            append(UInt8(value & 0x7F) | 0x80)
            value >>= 7
        }
        append(UInt8(value))
    }

    mutating func readVarint() throws -> Int64 {
        var value: UInt64 = 0
        for shift in stride(from: 0, to: 64, by: 7) {
            guard let byte = popFirst() else { throw WireError.truncated }
            value |= UInt64(byte & 0x7F) << UInt64(shift)
            if byte < 0x80 { return Int64(value >> 1) ^ -Int64(value & 1) }
        }
        throw WireError.tooLong
    }
}

distributed actor Codec {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func encode(_ numbers: [Int64], scale: Double) -> Data {
        var data = withUnsafeBytes(of: scale.bitPattern.littleEndian) { Data($0) }
        zip(numbers, [0] + numbers).forEach { data.appendVarint($0 &- $1) }
        print(data.map { String($0, radix: 16) }.joined(separator: " "))
        return data
    }

    distributed func decode(_ data: Data) throws -> [Double] {
        guard data.count >= MemoryLayout<UInt64>.size else { throw WireError.truncated }
        let scale = Double(bitPattern: data.prefix(8).reversed().reduce(0) { $0 << 8 | UInt64($1) })
        var rest = data.subdata(in: 8..<data.endIndex), total: Int64 = 0, values: [Double] = []
        while !rest.isEmpty {
            total &+= try rest.readVarint()
            values.append(Double(total) * scale)
        }
        return values
    }

    distributed func halves(_ values: [Float]) -> [UInt16] { values.map { Float16($0).bitPattern } }
}
