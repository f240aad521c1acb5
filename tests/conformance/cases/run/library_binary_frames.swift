import Distributed
import Foundation

extension Data {
    var hex: String { map { String(format: "%02x", $0) }.joined() }

    mutating func append<T: FixedWidthInteger>(bigEndian value: T) {
        Swift.withUnsafeBytes(of: value.bigEndian) { append(contentsOf: $0) }
    }
}

enum FrameError: Error { case short, checksum(expected: UInt32, found: UInt32) }

let crcTable: [UInt32] = (0..<256).map {
    (0..<8).reduce(UInt32($0)) { c, _ in c & 1 == 1 ? 0xEDB88320 ^ (c >> 1) : c >> 1 }
}

func crc32(_ bytes: some Sequence<UInt8>) -> UInt32 {
    ~bytes.reduce(~UInt32(0)) { crcTable[Int(($0 ^ UInt32($1)) & 0xFF)] ^ ($0 >> 8) }
}

distributed actor Framer {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func pack(_ text: String) -> Data {
        var frame = Data([0xCA, 0xFE])
        frame.append(bigEndian: UInt16(text.utf8.count))
        frame.append(contentsOf: text.utf8)
        frame.append(bigEndian: crc32(text.utf8))
        print(frame.hex, frame)
        return frame
    }

    distributed func unpack(_ frame: Data) throws -> String {
        guard frame.count >= 8, frame.starts(with: [0xCA, 0xFE]) else { throw FrameError.short }
        let length = Int(frame[2]) << 8 | Int(frame[3])
        let body = frame[4..<4 + length]
        let found = frame.suffix(4).withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) }.bigEndian
        guard found == crc32(body) else {
            throw FrameError.checksum(expected: crc32(body), found: found)
        }
        return String(decoding: body, as: UTF8.self)
    }
}
