// Reading the bytes of numbers. The buffer is a checked copy, so no address reaches a user's code.

struct UnsafeRawBufferPointer: _IntegerIndexed {
    typealias Element = UInt8
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<UnsafeRawBufferPointer>
    typealias SubSequence = Slice<UnsafeRawBufferPointer>

    let _bytes: [UInt8]

    init<T>(_copying values: [T]) {
        _requireNumber(T.self)
        _bytes = Array<UInt8>(repeating: 0, count: values.count * Builtin.size(T.self))
        let source: _Pointer<UInt8> = Builtin.reinterpret(values._buffer.elements)
        Builtin.move(_bytes._buffer.elements, source, _bytes.count)
    }

    var startIndex: Int { 0 }
    var endIndex: Int { _bytes.count }

    subscript(position: Int) -> UInt8 { _bytes[position] }

    func load<T>(fromByteOffset offset: Int = 0, as type: T.Type) -> T {
        if offset % Builtin.alignment(T.self) != 0 { _trap("the load is not aligned") }
        return loadUnaligned(fromByteOffset: offset, as: T.self)
    }

    func loadUnaligned<T>(fromByteOffset offset: Int = 0, as type: T.Type) -> T {
        _requireNumber(T.self)
        let part = Array<UInt8>(_bytes[offset..<offset + Builtin.size(T.self)])
        let source: _Pointer<T> = Builtin.reinterpret(part._buffer.elements)
        return Builtin.load(source)
    }
}

func _requireNumber<T>(_ type: T.Type) {
    if T.self is any _ComparedByValue.Type { return }
    _unsupported("reading the bytes of '" + Builtin.typeName(T.self, qualified: false) + "'")
}

func withUnsafeBytes<T, R>(of value: T, _ body: (UnsafeRawBufferPointer) throws -> R) rethrows -> R
{
    try body(UnsafeRawBufferPointer(_copying: [value]))
}

func withUnsafeBytes<T, R>(of value: inout T, _ body: (UnsafeRawBufferPointer) throws -> R) rethrows
    -> R
{
    try body(UnsafeRawBufferPointer(_copying: [value]))
}

extension Array {
    func withUnsafeBytes<R>(_ body: (UnsafeRawBufferPointer) throws -> R) rethrows -> R {
        try body(UnsafeRawBufferPointer(_copying: self))
    }
}
