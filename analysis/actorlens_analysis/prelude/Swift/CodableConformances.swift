// How the standard types are encoded and decoded.

/// Only the standard integer types are Codable by being integers.
protocol _CodableInteger: FixedWidthInteger, _CodingPrimitive, _ComparedByValue {}

extension _CodableInteger {
    init(_at place: _CodingPlace) throws {
        let name: String = Builtin.typeName(Self.self, qualified: false)
        try place.require(.number, Self.self, name)
        guard let digits = _wholeDigits(place.node.text), let value = Self._parse(digits, radix: 10)
        else {
            throw place.outOfRange(name, Self._lowest.description, Self._highest.description)
        }
        self = value
    }

    func _write(at place: _CodingPlace) throws { place.write(.number, description) }
}

extension Double: _CodingPrimitive {
    init(_at place: _CodingPlace) throws { self = try place.readFloat(Double.self, bits: 64) }
    func _write(at place: _CodingPlace) throws { try place.writeFloat(self, bits: 64) }
}

extension Float: _CodingPrimitive {
    init(_at place: _CodingPlace) throws {
        self = Builtin.convert(try place.readFloat(Float.self, bits: 32))
    }

    func _write(at place: _CodingPlace) throws {
        try place.writeFloat(Builtin.convert(self), bits: 32)
    }
}

extension Float16: Codable {
    init(from decoder: any Decoder) throws {
        let wide = try Float(from: decoder)
        self = Float16(wide)
        if isInfinite && wide.isFinite {
            throw decoder._corrupted("expected a number that Float16 can hold, found \(wide)")
        }
    }

    func encode(to encoder: any Encoder) throws { try Float(self).encode(to: encoder) }
}

extension _CodingPlace {
    func outOfRange(_ name: String, _ lowest: String, _ highest: String) -> any Error {
        corrupted(unexpected(name + " (" + lowest + " to " + highest + ")"))
    }

    /// A number that overflows, or underflows to zero, is refused.
    func readFloat(_ type: Any.Type, bits: Int) throws -> Double {
        if let names = strategies?.nonFinite, !names.isEmpty, node.has(.string) {
            if node.text == names[0] { return Double.infinity }
            if node.text == names[1] { return -Double.infinity }
            if node.text == names[2] { return Double.nan }
        }
        let name: String = bits == 64 ? "Double" : "Float"
        try require(.number, type, name)
        if let value = _parseFloat(node.text, bits: bits), value.isFinite {
            if !value.isZero || _spellsZero(node.text) { return value }
        }
        throw corrupted(unexpected("a number that " + name + " can hold"))
    }

    func writeFloat(_ value: Double, bits: Int) throws {
        let text: String = _formatFloat(value, bits: bits)
        guard value.isFinite else {
            guard let names = strategies?.nonFinite, !names.isEmpty else {
                throw invalid(value, "JSON has no number for " + text)
            }
            return write(.string, names[value.isNaN ? 2 : value < 0 ? 1 : 0])
        }
        let end: Int = text._length - 2
        let isWhole: Bool =
            Builtin.equal(text._byte(end), 46) && Builtin.equal(text._byte(end + 1), 48)
        write(.number, isWhole ? text._part(0, end) : text)
    }
}

func _spellsZero(_ number: String) -> Bool {
    var offset: Int = 0
    while offset < number._length && Builtin.less(number._byte(offset), 58) {
        if Builtin.less(48, number._byte(offset)) { return false }
        offset += 1
    }
    return true
}

extension Bool: _CodingPrimitive {
    init(_at place: _CodingPlace) throws {
        try place.require(.bool, Bool.self, "true or false")
        self = Builtin.equal(place.node.text._length, 4)
    }

    func _write(at place: _CodingPlace) throws { place.write(.bool, description) }
}

extension String: _CodingPrimitive {
    init(_at place: _CodingPlace) throws {
        try place.require(.string, String.self, "a string")
        self = place.node.text
    }

    func _write(at place: _CodingPlace) throws { place.write(.string, self) }
}

extension Never: Codable {
    init(from decoder: any Decoder) throws {
        let context = DecodingError.Context(
            codingPath: decoder.codingPath, debugDescription: "Never has no values")
        throw DecodingError.typeMismatch(Never.self, context)
    }

    func encode(to encoder: any Encoder) throws {}
}

extension Optional: Encodable where Wrapped: Encodable {
    func encode(to encoder: any Encoder) throws {
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        if let value = self { try container.encode(value) } else { try container.encodeNil() }
    }
}

extension Optional: Decodable where Wrapped: Decodable {
    init(from decoder: any Decoder) throws {
        let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
        if container.decodeNil() {
            self = .none
        } else {
            self = .some(try container.decode(Wrapped.self))
        }
    }
}

extension Sequence where Element: Encodable {
    func _encodeElements(to encoder: any Encoder) throws {
        var container: any UnkeyedEncodingContainer = encoder.unkeyedContainer()
        for element in self { try container.encode(element) }
    }
}

extension Array: Encodable where Element: Encodable {
    func encode(to encoder: any Encoder) throws { try _encodeElements(to: encoder) }
}

extension Array: Decodable where Element: Decodable {
    init(from decoder: any Decoder) throws {
        var container: any UnkeyedDecodingContainer = try decoder.unkeyedContainer()
        var elements: [Element] = []
        while !container.isAtEnd { elements.append(try container.decode(Element.self)) }
        self = elements
    }
}

extension Set: Encodable where Element: Encodable {
    func encode(to encoder: any Encoder) throws { try _encodeElements(to: encoder) }
}

extension Set: Decodable where Element: Decodable {
    init(from decoder: any Decoder) throws {
        self = Set<Element>(try Array<Element>(from: decoder))
    }
}

// A dictionary is an object if its keys can be coding keys, and else an array of keys and values.

extension Dictionary: Encodable where Key: Encodable, Value: Encodable {
    func encode(to encoder: any Encoder) throws {
        if Key.self is any CodingKeyRepresentable.Type {
            var container = encoder.container(keyedBy: _PlainKey.self)
            for (key, value) in self {
                let name: any CodingKey = (key as! any CodingKeyRepresentable).codingKey
                let plain = _PlainKey(name: name.stringValue, number: name.intValue)
                try container.encode(value, forKey: plain)
            }
        } else {
            var container: any UnkeyedEncodingContainer = encoder.unkeyedContainer()
            for (key, value) in self {
                try container.encode(key)
                try container.encode(value)
            }
        }
    }
}

extension Dictionary: Decodable where Key: Decodable, Value: Decodable {
    init(from decoder: any Decoder) throws {
        var entries = Dictionary<Key, Value>()
        if let keyType = Key.self as? any CodingKeyRepresentable.Type {
            let container = try decoder.container(keyedBy: _PlainKey.self)
            for name in container.allKeys {
                guard let made = keyType._value(for: name), let key = made as? Key else {
                    throw _notAKey(name, of: Key.self, in: decoder)
                }
                entries._set(try container.decode(Value.self, forKey: name), for: key)
            }
        } else {
            var container: any UnkeyedDecodingContainer = try decoder.unkeyedContainer()
            if let count = container.count, count % 2 == 1 {
                throw decoder._corrupted("expected a value after the last key")
            }
            while !container.isAtEnd {
                let key: Key = try container.decode(Key.self)
                entries._set(try container.decode(Value.self), for: key)
            }
        }
        self = entries
    }
}

func _notAKey(_ key: _PlainKey, of type: Any.Type, in decoder: any Decoder) -> any Error {
    var path: [any CodingKey] = decoder.codingPath
    path.append(key)
    let message: String = "expected a key that spells a value of " + _describe(type, debug: false)
    let context = DecodingError.Context(
        codingPath: path, debugDescription: message, underlyingError: nil)
    return DecodingError.typeMismatch(type, context)
}

extension RawRepresentable where Self: Encodable, RawValue: _CodingPrimitive {
    func encode(to encoder: any Encoder) throws { try rawValue.encode(to: encoder) }
}

extension RawRepresentable where Self: Decodable, RawValue: _CodingPrimitive {
    init(from decoder: any Decoder) throws {
        let raw = try RawValue(from: decoder)
        guard let value = Self(rawValue: raw) else {
            let name: String = Builtin.typeName(Self.self, qualified: false)
            let found: String = _describe(raw, debug: true)
            throw decoder._corrupted("expected a raw value of " + name + ", found " + found)
        }
        self = value
    }
}

extension Range: Encodable where Bound: Encodable {
    func encode(to encoder: any Encoder) throws {
        try [lowerBound, upperBound].encode(to: encoder)
    }
}

extension Range: Decodable where Bound: Decodable {
    init(from decoder: any Decoder) throws {
        let bounds: (Bound, Bound) = try _decodeBounds(from: decoder)
        self.init(_lower: bounds.0, upper: bounds.1)
    }
}

extension ClosedRange: Encodable where Bound: Encodable {
    func encode(to encoder: any Encoder) throws {
        try [lowerBound, upperBound].encode(to: encoder)
    }
}

extension ClosedRange: Decodable where Bound: Decodable {
    init(from decoder: any Decoder) throws {
        let bounds: (Bound, Bound) = try _decodeBounds(from: decoder)
        self.init(_lower: bounds.0, upper: bounds.1)
    }
}

func _decodeBounds<Bound: Comparable & Decodable>(from decoder: any Decoder) throws
    -> (Bound, Bound)
{
    var reader = try decoder.unkeyedContainer()
    let lower: Bound = try reader.decode(Bound.self)
    let upper: Bound = try reader.decode(Bound.self)
    guard lower <= upper else { throw decoder._corrupted("expected the lower bound first") }
    return (lower, upper)
}

extension PartialRangeFrom: Encodable where Bound: Encodable {
    func encode(to encoder: any Encoder) throws { try [lowerBound].encode(to: encoder) }
}

extension PartialRangeFrom: Decodable where Bound: Decodable {
    init(from decoder: any Decoder) throws {
        var reader = try decoder.unkeyedContainer()
        self.init(try reader.decode(Bound.self))
    }
}

extension PartialRangeUpTo: Encodable where Bound: Encodable {
    func encode(to encoder: any Encoder) throws { try [upperBound].encode(to: encoder) }
}

extension PartialRangeUpTo: Decodable where Bound: Decodable {
    init(from decoder: any Decoder) throws {
        var reader = try decoder.unkeyedContainer()
        self.init(try reader.decode(Bound.self))
    }
}

extension PartialRangeThrough: Encodable where Bound: Encodable {
    func encode(to encoder: any Encoder) throws { try [upperBound].encode(to: encoder) }
}

extension PartialRangeThrough: Decodable where Bound: Decodable {
    init(from decoder: any Decoder) throws {
        var reader = try decoder.unkeyedContainer()
        self.init(try reader.decode(Bound.self))
    }
}
