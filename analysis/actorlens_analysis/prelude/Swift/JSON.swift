// JSON as a tree, read and written as Foundation's coders do by default.

enum _JSONKind {
    /// Nothing has been encoded here yet.
    case unset
    case null
    case bool
    case number
    case string
    case array
    case object
}

final class _JSON {
    var kind: _JSONKind
    /// A string's contents, or any other scalar's spelling, so that no digit is lost.
    var text: String
    /// Its name in the object that holds it.
    var key: String
    /// An object's members are sorted by the bytes of their keys.
    var items: [_JSON]

    init(_ kind: _JSONKind, _ text: String) {
        self.kind = kind
        self.text = text
        key = text
        items = Array<_JSON>(_capacity: 0)
    }

    func has(_ wanted: _JSONKind) -> Bool {
        switch (kind, wanted) {
        case (.unset, .unset), (.null, .null), (.bool, .bool), (.number, .number),
            (.string, .string), (.array, .array), (.object, .object):
            return true
        default:
            return false
        }
    }

    /// Where the member of this name is, or else the bitwise complement of where it belongs.
    func position(of name: String) -> Int {
        var low: Int = 0
        var high: Int = items.count
        while Builtin.less(low, high) {
            let middle: Int = Builtin.shiftRight(Builtin.add(low, high), 1)
            let order: Int = items[middle].key._comparedBytewise(to: name)
            if Builtin.equal(order, 0) { return middle }
            if Builtin.less(order, 0) { low = Builtin.add(middle, 1) } else { high = middle }
        }
        return Builtin.xor(low, -1)
    }

    func member(_ name: String) -> _JSON? {
        let found: Int = position(of: name)
        if Builtin.less(found, 0) { return nil }
        return items[found]
    }

    /// Does nothing if the name is taken: of two members with one name, the first is read.
    func add(_ member: _JSON, named name: String) {
        member.key = name
        let found: Int = position(of: name)
        if Builtin.less(found, 0) { items.insert(member, at: Builtin.xor(found, -1)) }
    }

    func set(_ member: _JSON, named name: String) {
        add(member, named: name)
        items[position(of: name)] = member
    }

    /// `newline` is empty for compact text, and else a line break with this level's indentation.
    func write(to output: inout String, newline: String, escapesSlashes: Bool) {
        switch kind {
        case .null, .bool, .number:
            output._append(text)
        case .string:
            output._appendQuoted(text, escapesSlashes: escapesSlashes)
        case .unset, .array, .object:
            let isArray: Bool = has(.array)
            let inner: String = newline.isEmpty ? newline : newline + "  "
            output._append(byte: isArray ? 91 : 123)
            if items.isEmpty && !newline.isEmpty { output._append(byte: 10) }
            var offset: Int = 0
            while Builtin.less(offset, items.count) {
                if Builtin.less(0, offset) { output._append(byte: 44) }
                output._append(inner)
                if !isArray {
                    output._appendQuoted(items[offset].key, escapesSlashes: escapesSlashes)
                    output._append(newline.isEmpty ? ":" : " : ")
                }
                items[offset].write(to: &output, newline: inner, escapesSlashes: escapesSlashes)
                offset = Builtin.add(offset, 1)
            }
            output._append(newline)
            output._append(byte: isArray ? 93 : 125)
        }
    }
}

/// The letter that follows the backslash in the escape of a control character, or 0.
func _escapeLetter(_ byte: UInt8) -> UInt8 {
    if Builtin.less(byte, 8) || Builtin.less(13, byte) { return 0 }
    let letters: UInt64 = 0x72_66_00_6E_74_62  // r, f, none, n, t, b
    let shift: UInt64 = Builtin.convert(Builtin.multiply(Builtin.subtract(byte, 8), 8))
    return Builtin.convert(Builtin.shiftRight(letters, shift))
}

extension String {
    mutating func _appendQuoted(_ text: String, escapesSlashes: Bool) {
        _append(byte: 34)
        var offset: Int = 0
        while Builtin.less(offset, text._length) {
            let byte: UInt8 = text._byte(offset)
            offset = Builtin.add(offset, 1)
            if Builtin.less(byte, 32) {
                let letter: UInt8 = _escapeLetter(byte)
                if Builtin.equal(letter, 0) {
                    let low: UInt8 = Builtin.and(byte, 15)
                    _append(Builtin.less(byte, 16) ? "\\u000" : "\\u001")
                    _append(byte: Builtin.add(low, Builtin.less(low, 10) ? 48 : 87))
                } else {
                    _append(byte: 92)
                    _append(byte: letter)
                }
                continue
            }
            let isSlash: Bool = escapesSlashes && Builtin.equal(byte, 47)
            if isSlash || Builtin.equal(byte, 34) || Builtin.equal(byte, 92) { _append(byte: 92) }
            _append(byte: byte)
        }
        _append(byte: 34)
    }
}

/// Each method that reads something gives nil, or false, where the text stops being JSON.
struct _JSONParser {
    let source: String
    var offset: Int

    var current: UInt8 { Builtin.less(offset, source._length) ? source._byte(offset) : 0 }

    mutating func advance() { offset = Builtin.add(offset, 1) }

    mutating func take(_ byte: UInt8) -> Bool {
        guard Builtin.equal(current, byte) else { return false }
        advance()
        return true
    }

    mutating func skipSpace() {
        while take(32) || take(10) || take(13) || take(9) {}
    }

    mutating func takeDigits() -> Bool {
        let start: Int = offset
        while Builtin.less(Builtin.subtract(current, 48), 10) { advance() }
        return Builtin.less(start, offset)
    }

    mutating func word(_ spelling: String, _ kind: _JSONKind) -> _JSON? {
        let start: Int = offset
        while Builtin.less(Builtin.subtract(offset, start), spelling._length) {
            guard take(spelling._byte(Builtin.subtract(offset, start))) else { return nil }
        }
        return _JSON(kind, spelling)
    }

    /// Foundation stops at the same depth.
    mutating func value(depth: Int) -> _JSON? {
        if Builtin.less(512, depth) { return nil }
        skipSpace()
        if take(91) { return members(of: _JSON(.array, String()), closer: 93, depth: depth) }
        if take(123) { return members(of: _JSON(.object, String()), closer: 125, depth: depth) }
        if Builtin.equal(current, 34) {
            guard let text = string() else { return nil }
            return _JSON(.string, text)
        }
        if Builtin.equal(current, 116) { return word("true", .bool) }
        if Builtin.equal(current, 102) { return word("false", .bool) }
        if Builtin.equal(current, 110) { return word("null", .null) }
        let start: Int = offset
        _ = take(45)
        guard take(48) || takeDigits() else { return nil }
        if take(46) && !takeDigits() { return nil }
        if take(101) || take(69) {
            _ = take(43) || take(45)
            guard takeDigits() else { return nil }
        }
        return _JSON(.number, source._part(start, offset))
    }

    /// As in Foundation, a comma may follow the last member.
    mutating func members(of node: _JSON, closer: UInt8, depth: Int) -> _JSON? {
        repeat {
            skipSpace()
            if take(closer) { return node }
            if node.has(.object) {
                guard let name = string() else { return nil }
                skipSpace()
                guard take(58), let member = value(depth: Builtin.add(depth, 1)) else { return nil }
                node.add(member, named: name)
            } else {
                guard let item = value(depth: Builtin.add(depth, 1)) else { return nil }
                node.items.append(item)
            }
            skipSpace()
        } while take(44)
        guard take(closer) else { return nil }
        return node
    }

    mutating func string() -> String? {
        guard take(34) else { return nil }
        var text = String()
        while !take(34) {
            let byte: UInt8 = current
            if Builtin.less(byte, 32) { return nil }
            advance()
            if Builtin.equal(byte, 92) {
                guard let scalar = escape() else { return nil }
                text._append(scalar: scalar)
            } else {
                text._append(byte: byte)
            }
        }
        return text
    }

    mutating func escape() -> UInt32? {
        if take(34) { return 34 }
        if take(47) { return 47 }
        if take(92) { return 92 }
        if take(98) { return 8 }
        if take(102) { return 12 }
        if take(110) { return 10 }
        if take(114) { return 13 }
        if take(116) { return 9 }
        guard let unit = codeUnit() else { return nil }
        let high: UInt32 = Builtin.subtract(unit, 0xD800)
        guard Builtin.less(high, 0x800) else { return unit }
        guard Builtin.less(high, 0x400), take(92), let second = codeUnit() else { return nil }
        let low: UInt32 = Builtin.subtract(second, 0xDC00)
        guard Builtin.less(low, 0x400) else { return nil }
        let scalar: UInt32 = Builtin.add(Builtin.or(Builtin.shiftLeft(high, 10), low), 0x10000)
        return scalar
    }

    mutating func codeUnit() -> UInt32? {
        guard take(117) else { return nil }
        let end: Int = Builtin.add(offset, 4)
        var unit: UInt32 = 0
        while Builtin.less(offset, end) {
            let digit: UInt32 = Builtin.convert(_digitValue(current))
            guard Builtin.less(digit, 16) else { return nil }
            unit = Builtin.or(Builtin.shiftLeft(unit, 4), digit)
            advance()
        }
        return unit
    }
}

func _parseJSON(_ text: String) throws -> _JSON {
    var parser = _JSONParser(source: text, offset: 0)
    if let root = parser.value(depth: 0) {
        parser.skipSpace()
        if Builtin.equal(parser.offset, text._length) { return root }
    }
    let start = _CodingPlace(root: _JSON(.unset, text), info: nil)
    throw start.corrupted("the text stops being JSON at byte " + parser.offset.description)
}

/// Respells a JSON number such as `1.0` or `12e3` as plain digits; nil if it has a fraction.
func _wholeDigits(_ number: String) -> String? {
    var digits = String()
    var zeros: Int = 0
    var isFraction: Bool = false
    var offset: Int = 0
    while Builtin.less(offset, number._length) {
        let byte: UInt8 = number._byte(offset)
        offset = Builtin.add(offset, 1)
        if Builtin.equal(Builtin.or(byte, 32), 101) {
            guard let exponent = Int._parse(number._part(offset, number._length), radix: 10),
                Builtin.less(-1000, exponent), Builtin.less(exponent, 1000)
            else { return nil }
            zeros = Builtin.add(zeros, exponent)
            break
        }
        if Builtin.equal(byte, 46) {
            isFraction = true
            continue
        }
        digits._append(byte: byte)
        if isFraction { zeros = Builtin.subtract(zeros, 1) }
    }
    while Builtin.less(0, zeros) {
        digits._append(byte: 48)
        zeros = Builtin.subtract(zeros, 1)
    }
    var end: Int = digits._length
    while Builtin.less(zeros, 0) && Builtin.less(0, end) {
        end = Builtin.subtract(end, 1)
        guard Builtin.equal(digits._byte(end), 48) else { return nil }
        zeros = Builtin.add(zeros, 1)
    }
    return Builtin.equal(end, 0) ? "0" : digits._part(0, end)
}
