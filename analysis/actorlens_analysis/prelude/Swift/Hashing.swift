// Hashing. Swift seeds it afresh in each process, so no program can depend on the values.

protocol Hashable: Equatable {
    func hash(into hasher: inout Hasher)
}

extension Hashable {
    var hashValue: Int {
        var hasher = Hasher()
        hash(into: &hasher)
        return hasher.finalize()
    }
}

struct Hasher: Sendable {
    var _state: UInt64

    init() { _state = 0x243F_6A88_85A3_08D3 }

    mutating func _mix(_ word: UInt64) {
        let product: UInt64 = Builtin.multiply(Builtin.xor(_state, word), 0x9E37_79B9_7F4A_7C15)
        _state = Builtin.xor(product, Builtin.shiftRight(product, 32))
    }

    mutating func combine<H: Hashable>(_ value: H) { value.hash(into: &self) }

    func finalize() -> Int { Builtin.convert(_state) }
}

struct AnyHashable: Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    let _base: any Hashable

    init<H: Hashable>(_ base: H) {
        if H.self is AnyHashable.Type { self = Builtin.reinterpret(base) } else { _base = base }
    }

    var base: Any { _base }
    var description: String { _describe(_base, debug: false) }
    var debugDescription: String { "AnyHashable(" + _describe(_base, debug: true) + ")" }

    /// Numbers of any type are equal if their values are.
    var _compared: any Hashable { (_base as? any _ComparedByValue)?._canonical ?? _base }

    func hash(into hasher: inout Hasher) { _compared.hash(into: &hasher) }

    static func == (lhs: AnyHashable, rhs: AnyHashable) -> Bool {
        lhs._compared._equals(rhs._compared)
    }
}

extension Equatable {
    func _equals(_ other: Any) -> Bool {
        guard let same = other as? Self else { return false }
        return self == same
    }
}

protocol _ComparedByValue {
    var _canonical: any Hashable { get }
}

extension _ComparedByValue where Self: BinaryInteger {
    var _canonical: any Hashable {
        if let whole = Int128(exactly: self) { return whole }
        return self
    }
}

extension _ComparedByValue where Self: BinaryFloatingPoint {
    var _canonical: any Hashable {
        if let whole = Int128(exactly: self) { return whole }
        return Double(self)
    }
}

extension Double: _ComparedByValue {}
extension Float: _ComparedByValue {}
