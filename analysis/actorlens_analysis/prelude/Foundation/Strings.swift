// What Foundation adds to strings.

extension String {
    struct Encoding: Hashable, Sendable {
        let rawValue: UInt

        init(_code code: UInt) { rawValue = code }

        static var ascii: Encoding { Encoding(_code: 1) }
        static var utf8: Encoding { Encoding(_code: 4) }
        static var isoLatin1: Encoding { Encoding(_code: 5) }

        /// For an encoding of one byte for each scalar, the first scalar that it lacks.
        var _limit: UInt32? { self == .utf8 ? nil : self == .ascii ? 128 : 256 }
    }

    init?(data: Data, encoding: Encoding) {
        if let limit = encoding._limit {
            guard data.allSatisfy({ $0 < limit }) else { return nil }
            self = String(UnicodeScalarView(data.map { Unicode.Scalar($0) }))
            return
        }
        self.init(validating: data._bytes, as: UTF8.self)
    }

    init?<S: Sequence>(bytes: S, encoding: Encoding) where S.Element == UInt8 {
        self.init(data: Data(bytes), encoding: encoding)
    }
}

extension StringProtocol {
    func appending<T: StringProtocol>(_ other: T) -> String { _string + other._string }

    func lengthOfBytes(using encoding: String.Encoding) -> Int { data(using: encoding)?.count ?? 0 }

    func data(using encoding: String.Encoding) -> Data? {
        guard let limit = encoding._limit else { return Data(_string.utf8) }
        let scalars: [UInt32] = _string.unicodeScalars.map { $0.value }
        return scalars.allSatisfy { $0 < limit } ? Data(scalars.map { UInt8($0) }) : nil
    }

    var precomposedStringWithCanonicalMapping: String { _string._transformed(0) }
    var decomposedStringWithCanonicalMapping: String { _string._transformed(3) }
    var precomposedStringWithCompatibilityMapping: String { _string._transformed(5) }
    var decomposedStringWithCompatibilityMapping: String { _string._transformed(6) }

    func replacingCharacters<T: StringProtocol, R: RangeExpression>(
        in range: R, with replacement: T
    )
        -> String where R.Bound == String.Index
    {
        let bounds: Range<String.Index> = range.relative(to: self)
        let head: String = _slice(startIndex, bounds.lowerBound)._string
        return head + replacement._string + _slice(bounds.upperBound, endIndex)._string
    }

    func commonPrefix<T: StringProtocol>(with other: T) -> String {
        String(zip(self, other).prefix(while: { $0.0 == $0.1 }).map { $0.0 })
    }

    func rangeOfCharacter(from set: CharacterSet) -> Range<String.Index>? {
        let scalars: String.UnicodeScalarView = _string.unicodeScalars
        guard let found = scalars.firstIndex(where: { set.contains($0) }) else { return nil }
        return _indices(found._offset, scalars.index(after: found)._offset)
    }

    /// From offsets in `_string`.
    func _indices(_ start: Int, _ end: Int) -> Range<String.Index> {
        let shift: Int = startIndex._offset
        return String.Index(_offset: shift + start)..<String.Index(_offset: shift + end)
    }

    func range<T: StringProtocol>(of other: T) -> Range<String.Index>? {
        if other.isEmpty { return nil }
        if _string._storage.isPlain { return firstRange(of: other) }
        return _occurrences(of: other._string, []).first.map {
            _indices($0.lowerBound, $0.upperBound)
        }
    }

    /// Unlike the standard library's, it does not find the empty string.
    func contains<T: StringProtocol>(_ other: T) -> Bool { range(of: other) != nil }

    func components<T: StringProtocol>(separatedBy separator: T) -> [String] {
        if separator.isEmpty { return [_string] }
        let pieces: [Substring] = _string._split(
            at: Array<Character>(separator), maxSplits: Int.max, omittingEmpty: false)
        return pieces.map { $0._string }
    }

    func components(separatedBy separators: CharacterSet) -> [String] {
        var pieces: [String] = [""]
        for scalar in _string.unicodeScalars {
            if separators.contains(scalar) {
                pieces.append("")
            } else {
                pieces[pieces.count - 1]._append(scalar: scalar.value)
            }
        }
        return pieces
    }

    func replacingOccurrences<Target: StringProtocol, Replacement: StringProtocol>(
        of target: Target, with replacement: Replacement
    ) -> String {
        _replacing(_occurrences(of: target._string, []), with: replacement._string)
    }

    func trimmingCharacters(in set: CharacterSet) -> String {
        let scalars: String.UnicodeScalarView = _string.unicodeScalars
        guard let first = scalars.firstIndex(where: { !set.contains($0) }),
            let last = scalars.lastIndex(where: { !set.contains($0) })
        else { return "" }
        return _string._part(first._offset, scalars.index(after: last)._offset)
    }

    /// Lengths are in UTF-16 code units.
    func padding<T: StringProtocol>(
        toLength newLength: Int, withPad pad: T, startingAt padIndex: Int
    )
        -> String
    {
        var units = Array<UInt16>(_string.utf16.prefix(newLength))
        let filler = Array<UInt16>(pad._string.utf16)
        var offset: Int = padIndex
        while units.count < newLength {
            if padIndex < 0 || padIndex >= filler.count { _outOfBounds() }
            units.append(filler[offset % filler.count])
            offset += 1
        }
        return String(decoding: units, as: UTF16.self)
    }

    var capitalized: String { _string._transformed(4) }
    var localizedCapitalized: String { capitalized }
    var localizedLowercase: String { lowercased() }
    var localizedUppercase: String { uppercased() }

    func enumerateLines(invoking body: @escaping (String, inout Bool) -> Void) {
        var lines: [Substring] = _string.split(omittingEmptySubsequences: false) {
            $0.isNewline && $0 != "\u{B}" && $0 != "\u{C}"
        }
        if lines.last!.isEmpty { lines.removeLast() }
        var stops: Bool = false
        for line in lines where !stops { body(String(line), &stops) }
    }
}
