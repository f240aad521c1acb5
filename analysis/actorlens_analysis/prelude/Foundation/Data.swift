// Bytes. A slice of them is a `Data` too, and keeps its indices.

struct Data: _IntegerIndexed, RandomAccessCollection, MutableCollection, RangeReplaceableCollection,
    Hashable, Codable, CustomStringConvertible, Sendable
{
    typealias Element = UInt8
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<[UInt8]>
    typealias SubSequence = Data

    var startIndex: Int
    var _bytes: [UInt8]

    init(_bytes bytes: [UInt8], startIndex: Int) {
        self.startIndex = startIndex
        _bytes = bytes
    }

    init() { self.init(_bytes: [], startIndex: 0) }
    init(capacity: Int) { self.init() }
    init(count: Int) { self.init(_bytes: Array<UInt8>(repeating: 0, count: count), startIndex: 0) }

    init<S: Sequence>(_ elements: S) where S.Element == UInt8 {
        self.init(_bytes: Array<UInt8>(elements), startIndex: 0)
    }

    var endIndex: Int { startIndex + _bytes.count }
    var count: Int {
        get { _bytes.count }
        set {
            if newValue < count { _bytes.removeLast(count - newValue) }
            _bytes.append(contentsOf: repeatElement(UInt8(0), count: newValue - count))
        }
    }
    var description: String { count.description + " bytes" }

    subscript(index: Int) -> UInt8 {
        get { _bytes[index - startIndex] }
        set { _bytes[index - startIndex] = newValue }
    }

    subscript(bounds: Range<Int>) -> Data {
        get { Data(_bytes: subdata(in: bounds)._bytes, startIndex: bounds.lowerBound) }
        set { replaceSubrange(bounds, with: newValue) }
    }

    func subdata(in range: Range<Int>) -> Data {
        Data(_bytes._slice(range.lowerBound - startIndex, range.upperBound - startIndex))
    }

    func makeIterator() -> IndexingIterator<[UInt8]> { _bytes.makeIterator() }

    mutating func append(_ byte: UInt8) { _bytes.append(byte) }
    mutating func append(_ other: Data) { _bytes += other._bytes }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C)
    where C.Element == UInt8 {
        let start: Int = subrange.lowerBound - startIndex
        _bytes._replace(start, start + subrange.count, with: Array<UInt8>(newElements))
    }

    mutating func _removePrefix(upTo end: Int) { self = _slice(end, endIndex) }

    static func == (lhs: Data, rhs: Data) -> Bool { lhs._bytes == rhs._bytes }
    func hash(into hasher: inout Hasher) { _bytes.hash(into: &hasher) }

    static var _alphabet: String {
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    }

    func base64EncodedString() -> String {
        let alphabet: String = Data._alphabet
        var text = String()
        var pending: Int = 0
        var pendingBits: Int = 0
        for byte in _bytes {
            pending = (pending & 0xFF) << 8 | Int(byte)
            pendingBits += 8
            while pendingBits >= 6 {
                pendingBits -= 6
                text._append(byte: alphabet._byte(pending >> pendingBits & 63))
            }
        }
        if pendingBits > 0 { text._append(byte: alphabet._byte(pending << (6 - pendingBits) & 63)) }
        while text._length % 4 != 0 { text._append(byte: 61) }
        return text
    }

    init?(base64Encoded text: String) {
        guard text._length % 4 == 0 else { return nil }
        var end: Int = text._length
        while end > text._length - 2 && end > 0 && text._byte(end - 1) == 61 { end -= 1 }
        let alphabet = Array<UInt8>(Data._alphabet.utf8)
        var bytes: [UInt8] = []
        var pending: Int = 0
        var pendingBits: Int = 0
        for offset in 0..<end {
            guard let digit = alphabet.firstIndex(of: text._byte(offset)) else { return nil }
            pending = (pending & 0xFF) << 6 | digit
            pendingBits += 6
            if pendingBits >= 8 {
                pendingBits -= 8
                bytes.append(UInt8(truncatingIfNeeded: pending >> pendingBits))
            }
        }
        self.init(_bytes: bytes, startIndex: 0)
    }

    init(from decoder: any Decoder) throws { self.init(try Array<UInt8>(from: decoder)) }

    func encode(to encoder: any Encoder) throws { try _bytes.encode(to: encoder) }

    struct Base64DecodingOptions: OptionSet, Sendable {
        typealias RawValue = UInt

        let rawValue: UInt

        init(rawValue: UInt) { self.rawValue = rawValue }

        static var ignoreUnknownCharacters: Self { Self(rawValue: 1) }
    }

    init?(base64Encoded text: String, options: Base64DecodingOptions) {
        let known: String = text.filter { $0 == "=" || Data._alphabet.contains($0) }
        self.init(base64Encoded: options.isEmpty ? text : known)
    }

    init?(base64Encoded data: Data) { self.init(base64Encoded: _repairedText(data._bytes)) }

    func base64EncodedData() -> Data { Data(base64EncodedString().utf8) }
    func range(of data: Data) -> Range<Int>? { data.isEmpty ? nil : firstRange(of: data) }

    func withUnsafeBytes<R>(_ body: (UnsafeRawBufferPointer) throws -> R) rethrows -> R {
        try _bytes.withUnsafeBytes(body)
    }
}

extension Data: _SpecialInJSON {
    static func _read(at place: _CodingPlace) throws -> Any {
        if let read = place.strategies?.readBytes { return Data(try read(place)) }
        guard let data = Data(base64Encoded: try String(_at: place)) else {
            throw place.corrupted(place.unexpected("Base64 text"))
        }
        return data
    }

    func _write(at place: _CodingPlace) throws {
        if let write = place.strategies?.writeBytes { return try write(_bytes, place) }
        place.write(.string, base64EncodedString())
    }
}
