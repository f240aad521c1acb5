// The implicit conversions and dynamic casts that change how a value is stored.

func _convertArray<S, T>(_ source: [S], _ convert: (S) -> T) -> [T] { source.map(convert) }

func _convertSet<S: Hashable, T: Hashable>(_ source: Set<S>, _ convert: (S) -> T) -> Set<T> {
    var result = Set<T>()
    for element in source { result.insert(convert(element)) }
    return result
}

func _convertDictionary<K: Hashable, V, L: Hashable, W>(
    _ source: [K: V], _ key: (K) -> L, _ value: (V) -> W
) -> [L: W] {
    var result = Dictionary<L, W>()
    for pair in source { result[key(pair.key)] = .some(value(pair.value)) }
    return result
}

func _anyHashable<H: Hashable>(_ base: H) -> AnyHashable { AnyHashable(base) }

func _castSet<S: Hashable, T: Hashable>(_ source: Set<S>) -> Set<T>? {
    var result = Set<T>()
    for element in source {
        guard let cast = element as? T else { return nil }
        result.insert(cast)
    }
    return result
}

func _castFromAnyHashable<T>(_ source: AnyHashable) -> T? { source.base as? T }

/// For generated code, which cannot spell every type.
func _inferredType<T>() -> T.Type { T.self }
