// Random values. A seeded generator gives the values that it gives in Swift.

protocol RandomNumberGenerator {
    mutating func next() -> UInt64
}

struct SystemRandomNumberGenerator: RandomNumberGenerator, Sendable {
    let _unused: () = ()

    init() {}

    mutating func next() -> UInt64 { _Host.randomBits() }
}

extension RandomNumberGenerator {
    mutating func _nextBits<T: FixedWidthInteger>() -> T {
        if T._bits > 64 { _unsupported("a random 128-bit integer") }
        let bits: UInt64 = next()
        return Builtin.convert(bits)
    }

    @_disfavoredOverload
    mutating func next<T: FixedWidthInteger & UnsignedInteger>() -> T { _nextBits() }

    /// Lemire's method: scale by multiplying, and draw again in the few cases that would bias it.
    mutating func next<T: FixedWidthInteger & UnsignedInteger>(upperBound: T) -> T {
        if upperBound == 0 { _emptyRange() }
        let biased: T = (0 &- upperBound) % upperBound
        while true {
            let bits: T = _nextBits()
            if bits &* upperBound >= biased { return bits.multipliedFullWidth(by: upperBound).high }
        }
    }
}

func _emptyRange() -> Never { _trap("there is no value to choose in an empty range") }

extension FixedWidthInteger {
    static func random<G: RandomNumberGenerator>(in range: Range<Self>, using generator: inout G)
        -> Self
    {
        let span: Magnitude = Builtin.convert(range.upperBound &- range.lowerBound)
        let offset: Self = Builtin.convert(generator.next(upperBound: span))
        return range.lowerBound &+ offset
    }

    static func random<G: RandomNumberGenerator>(
        in range: ClosedRange<Self>, using generator: inout G
    )
        -> Self
    {
        let end: Self = range.upperBound &+ 1
        if end == range.lowerBound { return generator._nextBits() }
        return Self.random(in: Range<Self>(_lower: range.lowerBound, upper: end), using: &generator)
    }

    static func random(in range: Range<Self>) -> Self {
        var generator = SystemRandomNumberGenerator()
        return Self.random(in: range, using: &generator)
    }

    static func random(in range: ClosedRange<Self>) -> Self {
        var generator = SystemRandomNumberGenerator()
        return Self.random(in: range, using: &generator)
    }
}

extension BinaryFloatingPoint {
    /// How many equally spaced values are drawn from in the unit interval.
    static var _unitSteps: UInt64 { UInt64(2 / Self.ulpOfOne) }

    static func _scaled(_ step: UInt64, from lower: Self, to upper: Self) -> Self {
        let span: Self = upper - lower
        guard span.isFinite else { _trap("there is no uniform choice in an infinite range") }
        return span * (Self(step) * (Self.ulpOfOne / 2)) + lower
    }

    static func random<G: RandomNumberGenerator>(in range: Range<Self>, using generator: inout G)
        -> Self
    {
        if range.isEmpty { _emptyRange() }
        while true {
            let bits: UInt64 = generator.next()
            let step: UInt64 = bits & (Self._unitSteps - 1)
            let value: Self = Self._scaled(step, from: range.lowerBound, to: range.upperBound)
            if value != range.upperBound { return value }
        }
    }

    static func random<G: RandomNumberGenerator>(
        in range: ClosedRange<Self>, using generator: inout G
    )
        -> Self
    {
        let steps: UInt64 = Self._unitSteps
        let step: UInt64
        switch Builtin.size(Self.self) {
        case 2: step = UInt64(generator.next(upperBound: UInt16(steps + 1)))
        case 4: step = UInt64(generator.next(upperBound: UInt32(steps + 1)))
        default: step = generator.next(upperBound: steps + 1)
        }
        if step == steps { return range.upperBound }
        return Self._scaled(step, from: range.lowerBound, to: range.upperBound)
    }

    static func random(in range: Range<Self>) -> Self {
        var generator = SystemRandomNumberGenerator()
        return Self.random(in: range, using: &generator)
    }

    static func random(in range: ClosedRange<Self>) -> Self {
        var generator = SystemRandomNumberGenerator()
        return Self.random(in: range, using: &generator)
    }
}

extension Bool {
    static func random<G: RandomNumberGenerator>(using generator: inout G) -> Bool {
        let bits: UInt64 = generator.next()
        return bits & 0x20000 == 0
    }

    static func random() -> Bool { _Host.randomBits() & 1 == 0 }
}

extension Collection {
    func randomElement<G: RandomNumberGenerator>(using generator: inout G) -> Element? {
        if isEmpty { return nil }
        let offset: Int = Int.random(in: 0..<count, using: &generator)
        return .some(self[index(startIndex, offsetBy: offset)])
    }

    func randomElement() -> Element? {
        var generator = SystemRandomNumberGenerator()
        return randomElement(using: &generator)
    }
}

extension MutableCollection where Self: RandomAccessCollection {
    mutating func shuffle<G: RandomNumberGenerator>(using generator: inout G) {
        var position: Index = startIndex
        var remaining: Int = count
        while remaining > 1 {
            let offset: Int = Int.random(in: 0..<remaining, using: &generator)
            swapAt(position, index(position, offsetBy: offset))
            position = index(after: position)
            remaining -= 1
        }
    }

    mutating func shuffle() {
        var generator = SystemRandomNumberGenerator()
        shuffle(using: &generator)
    }
}

extension Sequence {
    func shuffled<G: RandomNumberGenerator>(using generator: inout G) -> [Element] {
        var elements = Array<Element>(self)
        elements.shuffle(using: &generator)
        return elements
    }

    func shuffled() -> [Element] {
        var generator = SystemRandomNumberGenerator()
        return shuffled(using: &generator)
    }
}
