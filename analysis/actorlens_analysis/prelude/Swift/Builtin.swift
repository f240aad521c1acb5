// What the code generator supplies. All else in the prelude is ordinary Swift over these.
// Users' code sees neither `Builtin` nor any prelude name that starts with an underscore.

/// An address. `@_primitive` gives a type's machine representation: `i1`, `i8` to `i128`,
/// `u8` to `u128`, `f16`, `f32`, `f64` or `ptr`.
@_primitive(ptr)
struct _Pointer<Pointee> {}

/// Receives the stored properties of a value, the elements of a tuple, or a case's payload.
protocol _ChildVisitor {
    /// The label is empty where the child has none.
    mutating func visit<Child>(_ child: Child, label: String)
}

/// `T` and `U` are primitive number types unless a comment says otherwise. An operation that
/// makes no sense for the type it is instantiated with stops the run if it is reached.
enum Builtin {
    // Integers wrap and floats follow IEEE 754. Callers rule out a zero integer divisor,
    // `min / -1`, and shifts by the bit width or more.
    static func add<T>(_ a: T, _ b: T) -> T
    static func subtract<T>(_ a: T, _ b: T) -> T
    static func multiply<T>(_ a: T, _ b: T) -> T
    static func divide<T>(_ a: T, _ b: T) -> T
    static func remainder<T>(_ a: T, _ b: T) -> T
    static func negate<T>(_ a: T) -> T
    static func addOverflows<T>(_ a: T, _ b: T) -> Bool
    static func subtractOverflows<T>(_ a: T, _ b: T) -> Bool
    static func multiplyOverflows<T>(_ a: T, _ b: T) -> Bool
    static func shiftLeft<T>(_ a: T, _ count: T) -> T
    static func shiftRight<T>(_ a: T, _ count: T) -> T
    static func countOnes<T>(_ a: T) -> T
    static func countLeadingZeros<T>(_ a: T) -> T
    static func countTrailingZeros<T>(_ a: T) -> T

    // These take `Bool` too, and the comparisons take pointers.
    static func and<T>(_ a: T, _ b: T) -> T
    static func or<T>(_ a: T, _ b: T) -> T
    static func xor<T>(_ a: T, _ b: T) -> T
    static func equal<T>(_ a: T, _ b: T) -> Bool
    static func less<T>(_ a: T, _ b: T) -> Bool
    static func lessOrEqual<T>(_ a: T, _ b: T) -> Bool

    /// Integers are truncated or extended by the source's sign; a float that an integer cannot
    /// hold saturates.
    static func convert<T, U>(_ value: T) -> U
    /// Between primitives of one size, or from any type to itself.
    static func reinterpret<T, U>(_ value: T) -> U
    static func isSigned<T>(_ type: T.Type) -> Bool

    /// Calls the function of this name in C's mathematics library, in `T`'s precision. The name
    /// must be a literal on the code generator's list.
    static func math<T>(_ name: String, _ a: T) -> T
    static func math<T>(_ name: String, _ a: T, _ b: T) -> T
    /// `a * b + c`, rounded once.
    static func multiplyAdd<T>(_ a: T, _ b: T, _ c: T) -> T

    // From here on `T` and `U` are any types.
    static func size<T>(_ type: T.Type) -> Int
    static func alignment<T>(_ type: T.Type) -> Int
    static func stride<T>(_ type: T.Type) -> Int

    static func allocate<T>(_ count: Int) -> _Pointer<T>
    static func deallocate<T>(_ pointer: _Pointer<T>)
    static func advance<T>(_ pointer: _Pointer<T>, _ count: Int) -> _Pointer<T>
    static func load<T>(_ pointer: _Pointer<T>) -> T
    /// Leaves the memory uninitialized.
    static func take<T>(_ pointer: _Pointer<T>) -> T
    static func initialize<T>(_ pointer: _Pointer<T>, _ value: T)
    /// Moves the bytes of `count` values; the ranges may overlap.
    static func move<T>(_ target: _Pointer<T>, _ source: _Pointer<T>, _ count: Int)
    /// Valid only while the variable is.
    static func address<T>(_ variable: inout T) -> _Pointer<T>

    /// For a class reference.
    static func isUnique<T>(_ object: inout T) -> Bool
    /// The address of an object, or of a metatype's metadata.
    static func identity<T>(_ value: T) -> UInt

    /// The name that `print(T.self)` shows; qualified, the one that `debugPrint` shows.
    static func typeName<T>(_ type: T.Type, qualified: Bool) -> String
    /// The same, for the type that a metatype value stands for.
    static func instanceName<T>(_ metatype: T, qualified: Bool) -> String
    /// 0 struct, 1 enum, 2 tuple, 3 class or actor, 4 existential, 5 metatype, 6 function,
    /// 7 Optional.
    static func kind<T>(_ type: T.Type) -> Int
    static func hasSuperclass<T>(_ type: T.Type) -> Bool
    /// The name of an enum value's case.
    static func caseName<T>(_ value: T) -> String
    /// Its number, where the cases with a payload come first.
    static func caseNumber<T>(_ value: T) -> Int
    /// An existential has one child, the value inside it, at that value's own type.
    static func visitChildren<T, Visitor: _ChildVisitor>(_ value: T, _ visitor: inout Visitor)

    /// Calls the accessor that the code generator was given under the literal `name`.
    static func enterAccessor<Actor>(
        _ name: String, _ arguments: _Pointer<UInt8>, _ argumentTypes: _Pointer<Any.Type>,
        _ result: _Pointer<UInt8>, _ substitutions: _Pointer<Any.Type>,
        _ witnessTables: _Pointer<_Pointer<UInt8>>, _ witnessTableCount: Int, _ actor: Actor
    ) async throws
    /// `P` is the existential of one protocol.
    static func witnessTable<T, P>(_ type: T.Type, _ protocolType: P.Type) -> _Pointer<UInt8>

    /// Runs `body`, which must outlive it, until it suspends or ends. Returns a handle for `finish`.
    static func start(_ body: @escaping () async -> Void) -> _Pointer<UInt8>
    /// Frees what `start` began, once that has ended.
    static func finish(_ handle: _Pointer<UInt8>)
    /// Stores a handle for the calling function in `slot`, and waits until `resume` is given it.
    static func suspend(_ slot: _Pointer<_Pointer<UInt8>>) async
    /// Runs a suspended function, then each caller that was waiting for it, until one suspends.
    static func resume(_ handle: _Pointer<UInt8>)

    /// Ends the run at the user's line that led here.
    static func trap(_ message: _Pointer<UInt8>, _ count: Int) -> Never
    /// Likewise, for what real Swift can do and this library cannot.
    static func unsupported(_ message: _Pointer<UInt8>, _ count: Int) -> Never
}

/// What the worker's host supplies, as the C symbol `actorlens_` + the function's name. Arguments
/// and results are primitives. Text is UTF-8. A function that takes a `capacity` returns the
/// length of its answer, and writes it only if it fits.
enum _Host {
    static func write(_ text: _Pointer<UInt8>, _ count: Int)
    /// Writes the offset at which each grapheme cluster ends.
    static func graphemeEnds(
        _ text: _Pointer<UInt8>, _ count: Int, _ ends: _Pointer<Int>, _ capacity: Int
    ) -> Int
    /// 0 to NFC, 1 to upper case, 2 to lower case, 3 to NFD, 4 to capitalized words, 5 to NFKC,
    /// 6 to NFKD. Upper and lower case are mapped one scalar at a time.
    static func transformText(
        _ transform: Int, _ text: _Pointer<UInt8>, _ count: Int,
        _ answer: _Pointer<UInt8>, _ capacity: Int
    ) -> Int
    /// Bits from the lowest: Alphabetic, Uppercase, Lowercase, White_Space, has a Numeric_Type,
    /// a punctuation category, a symbol category, Cased.
    static func scalarProperties(_ scalar: UInt32) -> Int
    /// As Swift's `description` spells the value, which came from a float of `bits` bits.
    static func formatFloat(
        _ value: Double, _ bits: Int, _ answer: _Pointer<UInt8>, _ capacity: Int
    ) -> Int
    /// As Swift's `Double(String)` or `Float(String)` reads it. Returns 1, or 0 for no number.
    static func parseFloat(
        _ text: _Pointer<UInt8>, _ count: Int, _ bits: Int, _ value: _Pointer<Double>
    ) -> Int
    /// As C's `printf` writes it with this precision and conversion letter: e, E, f, g or G.
    static func formatWithPrecision(
        _ value: Double, _ conversion: UInt8, _ precision: Int,
        _ answer: _Pointer<UInt8>, _ capacity: Int
    ) -> Int
    /// The scalar's Numeric_Value, or NaN if it has none.
    static func numericValue(_ scalar: UInt32) -> Double
    /// 1 if the scalar has the Unicode property or general category of this name, and else 0.
    static func hasProperty(_ name: _Pointer<UInt8>, _ count: Int, _ scalar: UInt32) -> Int
    /// Writes the count of groups, then each group's start and end in each match, or -1. Writes
    /// nothing for a pattern that it cannot read.
    static func patternMatches(
        _ pattern: _Pointer<UInt8>, _ patternCount: Int, _ text: _Pointer<UInt8>, _ count: Int,
        _ answer: _Pointer<Int>, _ capacity: Int
    ) -> Int
    /// Seconds east of Greenwich at a time since 1970, or NaN if that is not known.
    static func zoneOffset(_ name: _Pointer<UInt8>, _ count: Int, _ seconds: Int) -> Double
    /// On two `Decimal`s: 0 adds, 1 multiplies and 2 divides. The result replaces the left one.
    static func calculateDecimal(
        _ operation: Int, _ left: _Pointer<UInt8>, _ right: _Pointer<UInt8>)
    /// Writes the `Decimal` that the text begins with, or NaN.
    static func parseDecimal(_ text: _Pointer<UInt8>, _ count: Int, _ answer: _Pointer<UInt8>)
    static func randomBits() -> UInt64
    /// Seconds since 1970, on a clock that is so far ahead.
    static func currentTime(_ secondsAhead: Double) -> Double
}
