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
