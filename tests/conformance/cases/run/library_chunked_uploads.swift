import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Chunk: Codable { let offset: Int; let bytes: Data; let checksum: UInt32 }
enum Progress: Codable, Equatable { case missing([Range<Int>]), complete(text: String?, size: String) }
enum UploadError: Error { case corrupt(expected: String, found: String), outside(Range<Int>) }

let crcTable: [UInt32] = (0..<256).map { index in
    (0..<8).reduce(UInt32(index)) { value, _ in value & 1 == 1 ? 0xEDB8_8320 ^ (value >> 1) : value >> 1 }
}
extension Data {
    var crc: UInt32 { ~reduce(UInt32.max) { crcTable[Int(UInt8(truncatingIfNeeded: $0) ^ $1)] ^ ($0 >> 8) } }
}

distributed actor Uploads {
    var buffer = Data()
    var received = IndexSet()

    distributed func begin(size: Int) { buffer = Data(count: size); received.removeAll() }

    distributed func add(_ chunk: Chunk) throws -> Progress {
        let span = chunk.offset..<chunk.offset + chunk.bytes.count
        guard span.clamped(to: buffer.indices) == span else { throw UploadError.outside(span) }
        guard chunk.bytes.crc == chunk.checksum else {
            throw UploadError.corrupt(expected: String(chunk.checksum, radix: 16), found: String(format: "%08x", chunk.bytes.crc))
        }
        buffer[span] = chunk.bytes
        received.insert(integersIn: span)
        let gaps = IndexSet(integersIn: buffer.indices).subtracting(received)
        guard gaps.isEmpty else { return .missing(Array(gaps.rangeView)) }
        return .complete(text: String(data: buffer, encoding: .utf8), size: "\(buffer)")
    }
}
