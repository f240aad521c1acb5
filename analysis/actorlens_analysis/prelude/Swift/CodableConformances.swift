// How the standard types are encoded and decoded.

/// Only the standard integer types are Codable by being integers.
protocol _CodableInteger: FixedWidthInteger, _CodableRawValue {}

extension _CodableInteger {
    init(from decoder: any Decoder) throws {
        let place: _CodingPlace = decoder._place
        let name: String = Builtin.typeName(Self.self, qualified: false)
        try place.require(.number, Self.self, name)
        guard let digits = _wholeDigits(place.node.text), let value = Self._parse(digits, radix: 10)
        else {
            throw place.outOfRange(name, Self._lowest.description, Self._highest.description)
        }
        self = value
    }

    func encode(to encoder: any Encoder) throws { encoder._place.write(.number, description) }
}

extension _PrimitiveFloat {
    init(from decoder: any Decoder) throws {
        let name: String = Builtin.typeName(Self.self, qualified: false)
        try decoder._place.require(.number, Self.self, name)
        self = Builtin.convert(try decoder._place.readFloat(name, bits: Self._bits))
    }

    /// A Float16 is written with the digits of a Float.
    func encode(to encoder: any Encoder) throws {
        try encoder._place.writeFloat(Builtin.convert(self), bits: Self._bits == 64 ? 64 : 32)
    }
}

extension _CodingPlace {
    func outOfRange(_ name: String, _ lowest: String, _ highest: String) -> any Error {
        corrupted(unexpected(name + " (" + lowest + " to " + highest + ")"))
    }

    /// A number that overflows, or underflows to zero, is refused.
    func readFloat(_ name: String, bits: Int) throws -> Double {
        if let value = _parseFloat(node.text, bits: bits), value.isFinite {
            if !value.isZero || _spellsZero(node.text) { return value }
        }
        throw corrupted(unexpected("a number that " + name + " can hold"))
    }

    func writeFloat(_ value: Double, bits: Int) throws {
        let text: String = _formatFloat(value, bits: bits)
        guard value.isFinite else { throw invalid(value, "JSON has no number for " + text) }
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

extension Bool: Codable {
    init(from decoder: any Decoder) throws {
        try decoder._place.require(.bool, Bool.self, "true or false")
        self = Builtin.equal(decoder._place.node.text._length, 4)
    }

    func encode(to encoder: any Encoder) throws { encoder._place.write(.bool, description) }
}

extension String: Codable {
    init(from decoder: any Decoder) throws {
        try decoder._place.require(.string, String.self, "a string")
        self = decoder._place.node.text
    }

    func encode(to encoder: any Encoder) throws { encoder._place.write(.string, self) }
}

extension Never: Codable {
    init(from decoder: any Decoder) throws {
        throw DecodingError.typeMismatch(Never.self, decoder._place.context("Never has no values"))
    }

    func encode(to encoder: any Encoder) throws {}
}

extension Optional: Encodable where Wrapped: Encodable {
    func encode(to encoder: any Encoder) throws {
        if let value = self {
            try value.encode(to: encoder)
        } else {
            encoder._place.write(.null, "null")
        }
    }
}

extension Optional: Decodable where Wrapped: Decodable {
    init(from decoder: any Decoder) throws {
        if decoder._place.node.has(.null) {
            self = .none
        } else {
            self = .some(try Wrapped(from: decoder))
        }
    }
}

extension Sequence where Element: Encodable {
    func _encodeElements(at place: _CodingPlace) throws {
        place.open(.array)
        for element in self { try place.append(element) }
    }
}

extension Array: Encodable where Element: Encodable {
    func encode(to encoder: any Encoder) throws { try _encodeElements(at: encoder._place) }
}

extension Array: Decodable where Element: Decodable {
    init(from decoder: any Decoder) throws {
        let place: _CodingPlace = decoder._place
        try place.requireArray()
        var elements: [Element] = []
        while Builtin.less(elements.count, place.node.items.count) {
            let element: Element = try place.element(elements.count).decode()
            elements.append(element)
        }
        self = elements
    }
}

extension Set: Encodable where Element: Encodable {
    func encode(to encoder: any Encoder) throws { try _encodeElements(at: encoder._place) }
}

extension Set: Decodable where Element: Decodable {
    init(from decoder: any Decoder) throws {
        self = Set<Element>(try Array<Element>(from: decoder))
    }
}

// A dictionary is an object if its keys can be coding keys, and else an array of keys and values.

extension Dictionary: Encodable where Key: Encodable, Value: Encodable {
    func encode(to encoder: any Encoder) throws {
        let place: _CodingPlace = encoder._place
        place.open(Key.self is any CodingKeyRepresentable.Type ? .object : .array)
        for (key, value) in self {
            if place.node.has(.object), let representable = key as? any CodingKeyRepresentable {
                try place.set(value, for: representable.codingKey)
            } else {
                try place.append(key)
                try place.append(value)
            }
        }
    }
}

extension Dictionary: Decodable where Key: Decodable, Value: Decodable {
    init(from decoder: any Decoder) throws {
        let place: _CodingPlace = decoder._place
        var entries = Dictionary<Key, Value>()
        if let keyType = Key.self as? any CodingKeyRepresentable.Type {
            try place.requireObject()
            for member in place.node.items {
                let name = _PlainKey(name: member.key, number: Int._parse(member.key, radix: 10))
                let child = _CodingPlace(member, in: place, key: name, index: 0)
                guard let made = keyType._value(for: name), let key = made as? Key else {
                    let expected: String = Builtin.typeName(Key.self, qualified: false)
                    throw DecodingError.typeMismatch(
                        Key.self, child.context("expected a key that spells a value of " + expected)
                    )
                }
                let value: Value = try child.decode()
                entries._set(value, for: key)
            }
        } else {
            try place.require(.array, [Any].self, "an array of keys and values in turn")
            let count: Int = place.node.items.count
            if count % 2 == 1 { throw place.corrupted("expected a value after the last key") }
            for pair in 0..<count / 2 {
                let key: Key = try place.element(pair * 2).decode()
                let value: Value = try place.element(pair * 2 + 1).decode()
                entries._set(value, for: key)
            }
        }
        self = entries
    }
}

/// The raw types through which Swift codes a `RawRepresentable` value.
protocol _CodableRawValue: Codable {}

extension Bool: _CodableRawValue {}
extension String: _CodableRawValue {}
extension Double: _CodableRawValue {}
extension Float: _CodableRawValue {}

extension RawRepresentable where Self: Encodable, RawValue: _CodableRawValue {
    func encode(to encoder: any Encoder) throws { try rawValue.encode(to: encoder) }
}

extension RawRepresentable where Self: Decodable, RawValue: _CodableRawValue {
    init(from decoder: any Decoder) throws {
        guard let value = Self(rawValue: try RawValue(from: decoder)) else {
            let expected: String = "a raw value of " + Builtin.typeName(Self.self, qualified: false)
            throw decoder._place.corrupted(decoder._place.unexpected(expected))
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
        let bounds: (Bound, Bound) = try _decodeBounds(at: decoder._place)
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
        let bounds: (Bound, Bound) = try _decodeBounds(at: decoder._place)
        self.init(_lower: bounds.0, upper: bounds.1)
    }
}

func _decodeBounds<Bound: Comparable & Decodable>(at place: _CodingPlace) throws -> (Bound, Bound) {
    var reader = try _UnkeyedReader(at: place)
    let lower: Bound = try reader.decode(Bound.self)
    let upper: Bound = try reader.decode(Bound.self)
    guard lower <= upper else { throw place.corrupted("expected the lower bound first") }
    return (lower, upper)
}

extension PartialRangeFrom: Encodable where Bound: Encodable {
    func encode(to encoder: any Encoder) throws { try [lowerBound].encode(to: encoder) }
}

extension PartialRangeFrom: Decodable where Bound: Decodable {
    init(from decoder: any Decoder) throws {
        var reader = try _UnkeyedReader(at: decoder._place)
        self.init(try reader.decode(Bound.self))
    }
}

extension PartialRangeUpTo: Encodable where Bound: Encodable {
    func encode(to encoder: any Encoder) throws { try [upperBound].encode(to: encoder) }
}

extension PartialRangeUpTo: Decodable where Bound: Decodable {
    init(from decoder: any Decoder) throws {
        var reader = try _UnkeyedReader(at: decoder._place)
        self.init(try reader.decode(Bound.self))
    }
}

extension PartialRangeThrough: Encodable where Bound: Encodable {
    func encode(to encoder: any Encoder) throws { try [upperBound].encode(to: encoder) }
}

extension PartialRangeThrough: Decodable where Bound: Decodable {
    init(from decoder: any Decoder) throws {
        var reader = try _UnkeyedReader(at: decoder._place)
        self.init(try reader.decode(Bound.self))
    }
}
