// Printing.

func _write(_ text: String) { _Host.write(text._storage.bytes, text._length) }

func _line(_ items: [Any], _ separator: String, _ terminator: String, debug: Bool) -> String {
    var text = String()
    var isFirst: Bool = true
    for item in items {
        if !isFirst { text._append(separator) }
        text._append(_describe(item, debug: debug))
        isFirst = false
    }
    text._append(terminator)
    return text
}

func print(_ items: Any..., separator: String = " ", terminator: String = "\n") {
    _write(_line(items, separator, terminator, debug: false))
}

func debugPrint(_ items: Any..., separator: String = " ", terminator: String = "\n") {
    _write(_line(items, separator, terminator, debug: true))
}

func print<Target: TextOutputStream>(
    _ items: Any..., separator: String = " ", terminator: String = "\n", to output: inout Target
) {
    var isFirst: Bool = true
    for item in items {
        output.write(isFirst ? "" : separator)
        output.write(_describe(item, debug: false))
        isFirst = false
    }
    output.write(terminator)
}

func debugPrint<Target: TextOutputStream>(
    _ items: Any..., separator: String = " ", terminator: String = "\n", to output: inout Target
) {
    output.write(_line(items, separator, terminator, debug: true))
}

func readLine(strippingNewline: Bool = true) -> String?
