// The protocols through which a type is written as a literal.

/// A literal of such a type is a machine constant, made without calling an initializer.
@_marker protocol _PrimitiveNumber {}

protocol ExpressibleByNilLiteral {
    init(nilLiteral: ())
}

protocol ExpressibleByBooleanLiteral {
    associatedtype BooleanLiteralType
    init(booleanLiteral value: BooleanLiteralType)
}

protocol ExpressibleByIntegerLiteral {
    associatedtype IntegerLiteralType: _PrimitiveNumber
    init(integerLiteral value: IntegerLiteralType)
}

protocol ExpressibleByFloatLiteral {
    associatedtype FloatLiteralType: _PrimitiveNumber
    init(floatLiteral value: FloatLiteralType)
}

protocol ExpressibleByUnicodeScalarLiteral {
    associatedtype UnicodeScalarLiteralType = String
    init(unicodeScalarLiteral value: UnicodeScalarLiteralType)
}

protocol ExpressibleByExtendedGraphemeClusterLiteral: ExpressibleByUnicodeScalarLiteral {
    associatedtype ExtendedGraphemeClusterLiteralType = String
    init(extendedGraphemeClusterLiteral value: ExtendedGraphemeClusterLiteralType)
}

protocol ExpressibleByStringLiteral: ExpressibleByExtendedGraphemeClusterLiteral {
    associatedtype StringLiteralType
    init(stringLiteral value: StringLiteralType)
}

protocol ExpressibleByArrayLiteral {
    associatedtype ArrayLiteralElement
    init(arrayLiteral elements: ArrayLiteralElement...)
}

protocol ExpressibleByDictionaryLiteral {
    associatedtype Key
    associatedtype Value
    init(dictionaryLiteral elements: (Key, Value)...)
}

protocol StringInterpolationProtocol {
    associatedtype StringLiteralType
    init(literalCapacity: Int, interpolationCount: Int)
    mutating func appendLiteral(_ literal: StringLiteralType)
}

protocol ExpressibleByStringInterpolation: ExpressibleByStringLiteral {
    associatedtype StringInterpolation: StringInterpolationProtocol = DefaultStringInterpolation
    init(stringInterpolation: StringInterpolation)
}

extension ExpressibleByStringInterpolation
where StringInterpolation == DefaultStringInterpolation, StringLiteralType == String {
    init(stringInterpolation: DefaultStringInterpolation) {
        self.init(stringLiteral: stringInterpolation._text)
    }
}

struct DefaultStringInterpolation: StringInterpolationProtocol, CustomStringConvertible, Sendable {
    typealias StringLiteralType = String

    var _text: String

    init(literalCapacity: Int, interpolationCount: Int) { _text = String(_capacity: 32) }

    var description: String { _text }

    mutating func appendLiteral(_ literal: String) { _text._append(literal) }

    mutating func appendInterpolation<T: CustomStringConvertible>(_ value: T) {
        _text._append(value.description)
    }

    mutating func appendInterpolation<T>(_ value: T) {
        _text._append(_describe(value, debug: false))
    }
}

typealias IntegerLiteralType = Int
typealias FloatLiteralType = Double
typealias BooleanLiteralType = Bool
typealias StringLiteralType = String
