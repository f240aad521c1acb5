// Universally unique identifiers.

typealias uuid_t = (
    UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8,
    UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8
)

struct UUID: Hashable, Comparable, Codable, CustomStringConvertible, Sendable {
    let uuid: uuid_t

    init(uuid: uuid_t) { self.uuid = uuid }

    init(_bytes bytes: [UInt8]) {
        let whole: _Pointer<uuid_t> = Builtin.reinterpret(bytes._buffer.elements)
        uuid = Builtin.load(whole)
    }

    /// Random but for the bits that say so: version 4, variant 1.
    init() {
        var bytes: [UInt8] = []
        for _ in 0..<16 { bytes.append(UInt8(truncatingIfNeeded: _Host.randomBits())) }
        bytes[6] = bytes[6] & 0x0F | 0x40
        bytes[8] = bytes[8] & 0x3F | 0x80
        self.init(_bytes: bytes)
    }

    init?(uuidString text: String) {
        guard text._length == 36 else { return nil }
        var bytes: [UInt8] = []
        var offset: Int = 0
        while offset < 36 {
            if UUID._hasHyphen(at: offset) {
                guard text._byte(offset) == 45 else { return nil }
                offset += 1
            }
            let high: UInt8 = _digitValue(text._byte(offset))
            let low: UInt8 = _digitValue(text._byte(offset + 1))
            guard high < 16 && low < 16 else { return nil }
            bytes.append(high * 16 + low)
            offset += 2
        }
        self.init(_bytes: bytes)
    }

    init(from decoder: any Decoder) throws {
        let text = try String(from: decoder)
        guard let value = UUID(uuidString: text) else {
            throw decoder._corrupted("expected a UUID, found " + text.debugDescription)
        }
        self = value
    }

    static func _hasHyphen(at offset: Int) -> Bool {
        offset == 8 || offset == 13 || offset == 18 || offset == 23
    }

    var uuidString: String {
        var copy: uuid_t = uuid
        let bytes: _Pointer<UInt8> = Builtin.reinterpret(Builtin.address(&copy))
        var text = String(_capacity: 36)
        for offset in 0..<16 {
            if UUID._hasHyphen(at: text._length) { text._append(byte: 45) }
            text._append(hexadecimal: Builtin.load(Builtin.advance(bytes, offset)), firstLetter: 65)
        }
        return text
    }

    var description: String { uuidString }

    func encode(to encoder: any Encoder) throws { try uuidString.encode(to: encoder) }
    func hash(into hasher: inout Hasher) { uuidString.hash(into: &hasher) }
    static func == (lhs: UUID, rhs: UUID) -> Bool { lhs.uuidString == rhs.uuidString }
    static func < (lhs: UUID, rhs: UUID) -> Bool { lhs.uuidString < rhs.uuidString }
}

extension UUID: CustomReflectable {
    var customMirror: Mirror { Mirror(self, children: [:], displayStyle: .struct) }
}
