// Strings: valid UTF-8 in a copy-on-write buffer, compared in Unicode's normal form C.

final class _StringStorage {
    let bytes: _Pointer<UInt8>
    let capacity: Int
    /// ASCII without a carriage return: each byte is a character, and already normalized.
    var isPlain: Bool
    /// For each offset, whether a character begins or ends there. Found when first needed.
    var boundaries: _Pointer<Bool>?

    init(capacity: Int) {
        bytes = Builtin.allocate(capacity)
        self.capacity = capacity
        isPlain = true
        boundaries = nil
    }

    deinit {
        if let table = boundaries { Builtin.deallocate(table) }
        Builtin.deallocate(bytes)
    }
}

func _makeString(_ bytes: _Pointer<UInt8>, _ count: Int) -> String {
    var text = String(_capacity: count)
    text._append(bytes, count)
    return text
}

struct String: Hashable, Comparable, ExpressibleByStringInterpolation, LosslessStringConvertible,
    Sendable
{
    typealias StringLiteralType = String
    typealias ExtendedGraphemeClusterLiteralType = String
    typealias UnicodeScalarLiteralType = String
    typealias StringInterpolation = DefaultStringInterpolation

    var _length: Int
    var _storage: _StringStorage

    init(_capacity capacity: Int) {
        _length = 0
        _storage = _StringStorage(capacity: capacity)
    }

    init() { self.init(_capacity: 0) }
    init(_ text: String) { self = text }
    init(stringLiteral value: String) { self = value }
    init(extendedGraphemeClusterLiteral value: String) { self = value }
    init(unicodeScalarLiteral value: String) { self = value }
    init(stringInterpolation: DefaultStringInterpolation) { self = stringInterpolation._text }

    init(repeating piece: String, count: Int) {
        if count < 0 { _negativeCount() }
        self.init(_capacity: piece._length * count)
        for _ in 0..<count { _append(piece) }
    }

    var description: String { self }
    var isEmpty: Bool { Builtin.equal(_length, 0) }

    var count: Int {
        if _storage.isPlain { return _length }
        return _Host.graphemeEnds(_storage.bytes, _length, Builtin.reinterpret(_storage.bytes), 0)
    }

    func _byte(_ offset: Int) -> UInt8 { Builtin.load(Builtin.advance(_storage.bytes, offset)) }

    func _part(_ start: Int, _ end: Int) -> String {
        _makeString(Builtin.advance(_storage.bytes, start), Builtin.subtract(end, start))
    }

    /// Makes the storage this string's alone, with room for `needed` bytes.
    mutating func _prepareToWrite(_ needed: Int) {
        if Builtin.isUnique(&_storage) && Builtin.lessOrEqual(needed, _storage.capacity) {
            if let table = _storage.boundaries {
                Builtin.deallocate(table)
                _storage.boundaries = nil
            }
            return
        }
        let fresh = _StringStorage(capacity: Builtin.add(needed, _length))
        Builtin.move(fresh.bytes, _storage.bytes, _length)
        fresh.isPlain = _storage.isPlain
        _storage = fresh
    }

    mutating func _append(_ bytes: _Pointer<UInt8>, _ count: Int) {
        _prepareToWrite(Builtin.add(_length, count))
        Builtin.move(Builtin.advance(_storage.bytes, _length), bytes, count)
        _length = Builtin.add(_length, count)
        var offset: Int = 0
        while Builtin.less(offset, count) {
            let byte: UInt8 = Builtin.load(Builtin.advance(bytes, offset))
            if Builtin.less(127, byte) || Builtin.equal(byte, 13) {
                _storage.isPlain = false
                return
            }
            offset = Builtin.add(offset, 1)
        }
    }

    mutating func _append(_ other: String) { _append(other._storage.bytes, other._length) }

    mutating func _append(byte: UInt8) {
        var copy: UInt8 = byte
        _append(Builtin.address(&copy), 1)
    }

    mutating func append(_ other: String) { _append(other) }

    static func += (lhs: inout String, rhs: String) { lhs._append(rhs) }

    static func + (lhs: String, rhs: String) -> String {
        var result = String(_capacity: Builtin.add(lhs._length, rhs._length))
        result._append(lhs)
        result._append(rhs)
        return result
    }

    /// The numbers are those of `_Host.transformText`. Only those for compatibility more than
    /// triple the bytes.
    func _transformed(_ transform: Int) -> String {
        let capacity: Int = Builtin.multiply(_length, Builtin.less(transform, 5) ? 3 : 11)
        let answer: _Pointer<UInt8> = Builtin.allocate(capacity)
        let length: Int = _Host.transformText(transform, _storage.bytes, _length, answer, capacity)
        let result: String = _makeString(answer, length)
        Builtin.deallocate(answer)
        return result
    }

    var _normalized: String { _storage.isPlain ? self : _transformed(0) }

    /// Negative, zero or positive. UTF-8 sorts as its scalars do.
    func _comparedBytewise(to other: String) -> Int {
        let shared: Int = Builtin.less(_length, other._length) ? _length : other._length
        var offset: Int = 0
        while Builtin.less(offset, shared) {
            let mine: UInt8 = Builtin.load(Builtin.advance(_storage.bytes, offset))
            let theirs: UInt8 = Builtin.load(Builtin.advance(other._storage.bytes, offset))
            if Builtin.less(mine, theirs) { return -1 }
            if Builtin.less(theirs, mine) { return 1 }
            offset = Builtin.add(offset, 1)
        }
        return Builtin.subtract(_length, other._length)
    }

    func _compared(to other: String) -> Int {
        let order: Int = _comparedBytewise(to: other)
        if Builtin.equal(order, 0) || (_storage.isPlain && other._storage.isPlain) { return order }
        return _normalized._comparedBytewise(to: other._normalized)
    }

    static func == (lhs: String, rhs: String) -> Bool { Builtin.equal(lhs._compared(to: rhs), 0) }
    static func != (lhs: String, rhs: String) -> Bool { lhs._compared(to: rhs) != 0 }
    static func < (lhs: String, rhs: String) -> Bool { Builtin.less(lhs._compared(to: rhs), 0) }
    static func <= (lhs: String, rhs: String) -> Bool { lhs._compared(to: rhs) <= 0 }
    static func > (lhs: String, rhs: String) -> Bool { lhs._compared(to: rhs) > 0 }
    static func >= (lhs: String, rhs: String) -> Bool { lhs._compared(to: rhs) >= 0 }

    func hash(into hasher: inout Hasher) {
        let text: String = _normalized
        var offset: Int = 0
        while Builtin.less(offset, text._length) {
            hasher._mix(Builtin.convert(text._byte(offset)))
            offset = Builtin.add(offset, 1)
        }
        hasher._mix(255)
    }
}

extension String: CustomDebugStringConvertible {
    /// A scalar that would form one character with a quote or an escape is escaped too.
    var debugDescription: String {
        let quote: String = "\""
        var tail: Int = _length
        while 0 < tail {
            var start: Int = tail - 1
            while _isContinuation(_byte(start)) { start -= 1 }
            if tail - start == 1 || (_part(start, tail) + quote).count > 1 { break }
            tail = start
        }
        var result: String = quote
        var offset: Int = 0
        var followsEscape: Bool = true
        while offset < _length {
            let end: Int = offset + _scalarWidth(_byte(offset))
            let before: Int = result._length
            if end - offset == 1 {
                result._appendEscaped(_byte(offset))
            } else if offset >= tail || (followsEscape && (quote + _part(offset, end)).count == 1) {
                result._appendEscaped(scalar: _scalar(at: offset))
            } else {
                result._append(_part(offset, end))
            }
            followsEscape = result._length - before > end - offset
            offset = end
        }
        result._append(quote)
        return result
    }

    mutating func _appendEscaped(scalar: UInt32) {
        _append("\\u{")
        var shift: UInt32 = Builtin.less(0xFFFF, scalar) ? 32 : 16
        while Builtin.less(0, shift) {
            shift = Builtin.subtract(shift, 8)
            let byte: UInt8 = Builtin.convert(Builtin.shiftRight(scalar, shift))
            _append(hexadecimal: byte, firstLetter: 65)
        }
        _append(byte: 125)
    }

    mutating func _appendEscaped(_ byte: UInt8) {
        if byte == 34 || byte == 39 || byte == 92 {
            _append(byte: 92)
            _append(byte: byte)
        } else if byte >= 32 && byte != 127 {
            _append(byte: byte)
        } else if byte == 0 {
            _append("\\0")
        } else if byte == 9 {
            _append("\\t")
        } else if byte == 10 {
            _append("\\n")
        } else if byte == 13 {
            _append("\\r")
        } else {
            _append("\\u{")
            _append(hexadecimal: byte, firstLetter: 65)
            _append(byte: 125)
        }
    }

    mutating func _append(hexadecimal byte: UInt8, firstLetter: UInt8) {
        if byte < 16 { _append(byte: 48) }
        _append(byte._spelled(radix: 16, firstLetter: firstLetter))
    }
}

struct StaticString: ExpressibleByStringLiteral, CustomStringConvertible,
    CustomDebugStringConvertible, Sendable
{
    typealias StringLiteralType = String

    let description: String

    init(stringLiteral value: String) { description = value }

    var debugDescription: String { description.debugDescription }
    var utf8CodeUnitCount: Int { description._length }
}
