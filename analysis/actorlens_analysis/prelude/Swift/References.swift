// What local variables and captures are stored as, where that is not their value alone. `T` is the
// variable's type.

struct _Weak<T> {
    weak var value: T
}

struct _Unowned<T> {
    unowned var value: T
}

struct _Computed<T> {
    let read: () -> T
    let write: (T) -> Void

    var wrappedValue: T {
        get { read() }
        nonmutating set { write(newValue) }
    }
}

func _computed<T>(_ read: @escaping () -> T, _ write: @escaping (T) -> Void) -> _Computed<T> {
    _Computed(read: read, write: write)
}

func _observed<T>(
    _ read: @escaping () -> T, _ write: @escaping (T) -> Void,
    _ before: @escaping (T) -> Void, _ after: @escaping (T) -> Void
) -> _Computed<T> {
    _computed(read) { new in
        let old: T = read()
        before(new)
        write(new)
        after(old)
    }
}

func _lazy<T>(_ make: @escaping () -> T) -> _Computed<T> {
    var kept: T? = .none
    let read: () -> T = {
        if let found = kept { return found }
        let made: T = make()
        kept = .some(made)
        return made
    }
    return _computed(read) { kept = .some($0) }
}
