// Ending a run. Assertions are checked, as in a debug build.

func _trap(_ message: String) -> Never { Builtin.trap(message._storage.bytes, message._length) }

func _unsupported(_ what: String) -> Never {
    let message: String = what + " cannot be run yet"
    Builtin.unsupported(message._storage.bytes, message._length)
}

func _trap(_ kind: String, detail: String) -> Never {
    _trap(detail.isEmpty ? kind : kind + ": " + detail)
}

// Each of these keeps its message out of the many generic instances that call it.
func _failedUnwrap() -> Never { _trap("unwrapped an optional that is nil") }
func _failedCast() -> Never { _trap("a forced cast met a value of another type") }
func _overflowed() -> Never { _trap("arithmetic overflow") }
func _dividedByZero() -> Never { _trap("division by zero") }
func _failedConversion() -> Never { _trap("the number does not fit in the integer type") }
func _outOfBounds() -> Never { _trap("index out of range") }
func _reversedBounds() -> Never { _trap("a range's lower bound is above its upper bound") }
func _negativeCount() -> Never { _trap("a count cannot be negative") }
func _emptyCollection() -> Never { _trap("the collection is empty") }

func _failedTry(_ error: any Error) -> Never {
    _trap("'try!' met an error", detail: _describe(error, debug: true))
}

func fatalError(_ message: @autoclosure () -> String = String()) -> Never {
    _trap("fatal error", detail: message())
}

func preconditionFailure(_ message: @autoclosure () -> String = String()) -> Never {
    _trap("precondition failed", detail: message())
}

func assertionFailure(_ message: @autoclosure () -> String = String()) {
    _trap("assertion failed", detail: message())
}

func precondition(
    _ condition: @autoclosure () -> Bool, _ message: @autoclosure () -> String = String()
) {
    if !condition() { _trap("precondition failed", detail: message()) }
}

func assert(_ condition: @autoclosure () -> Bool, _ message: @autoclosure () -> String = String()) {
    if !condition() { _trap("assertion failed", detail: message()) }
}

// A trap is reported where it happens, so a position is accepted and not used. These are overloads
// so that the usual calls do not build a default file name.

func fatalError(
    _ message: @autoclosure () -> String = String(), file: StaticString, line: UInt = 0
) -> Never {
    fatalError(message())
}

func preconditionFailure(
    _ message: @autoclosure () -> String = String(), file: StaticString, line: UInt = 0
) -> Never {
    preconditionFailure(message())
}

func assertionFailure(
    _ message: @autoclosure () -> String = String(), file: StaticString, line: UInt = 0
) {
    assertionFailure(message())
}

func precondition(
    _ condition: @autoclosure () -> Bool, _ message: @autoclosure () -> String = String(),
    file: StaticString, line: UInt = 0
) {
    precondition(condition(), message())
}

func assert(
    _ condition: @autoclosure () -> Bool, _ message: @autoclosure () -> String = String(),
    file: StaticString, line: UInt = 0
) {
    assert(condition(), message())
}
