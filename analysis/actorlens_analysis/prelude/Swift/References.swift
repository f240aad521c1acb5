// What a `weak` or `unowned` local variable or capture is stored as. `T` is the variable's type.

struct _Weak<T> {
    weak var value: T
}

struct _Unowned<T> {
    unowned var value: T
}
