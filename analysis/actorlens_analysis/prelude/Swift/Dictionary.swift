// Dictionaries. Swift promises no order, and here it is mostly that of insertion.

/// Entries lie densely in arrays. Each is chained to the next whose hash falls in the same bucket.
final class _HashTable<Key: Hashable, Value> {
    var keys: [Key]
    var values: [Value]
    var chains: _HashChains

    init(keys: [Key], values: [Value], chains: _HashChains) {
        self.keys = keys
        self.values = values
        self.chains = chains
    }

    /// The entry's position, or -1.
    func find(_ key: Key, hash: Int) -> Int {
        var entry: Int = chains.first(hash)
        while entry >= 0 {
            if chains.hashes[entry] == hash && keys[entry] == key { return entry }
            entry = chains.links[entry]
        }
        return -1
    }

    func add(_ key: Key, _ value: Value, hash: Int) {
        keys.append(key)
        values.append(value)
        chains.add(hash)
    }

    /// The last entry takes the place of the one removed.
    func remove(_ entry: Int) {
        chains.remove(entry)
        let lastKey: Key = keys.removeLast()
        let lastValue: Value = values.removeLast()
        if entry < keys.count {
            keys[entry] = lastKey
            values[entry] = lastValue
        }
    }
}

/// The part of a table that does not depend on its types, and so is compiled once.
struct _HashChains {
    var hashes: [Int] = []
    var links: [Int] = []
    /// A power of two of them; each holds the first entry of its chain, or -1.
    var buckets: [Int] = [-1]

    func first(_ hash: Int) -> Int { buckets[hash & (buckets.count - 1)] }

    mutating func link(_ entry: Int) {
        let bucket: Int = hashes[entry] & (buckets.count - 1)
        links[entry] = buckets[bucket]
        buckets[bucket] = entry
    }

    mutating func unlink(_ entry: Int) {
        let bucket: Int = hashes[entry] & (buckets.count - 1)
        var previous: Int = buckets[bucket]
        if previous == entry {
            buckets[bucket] = links[entry]
            return
        }
        while links[previous] != entry { previous = links[previous] }
        links[previous] = links[entry]
    }

    mutating func add(_ hash: Int) {
        hashes.append(hash)
        links.append(-1)
        var entry: Int = hashes.count - 1
        if hashes.count > buckets.count {
            buckets = Array<Int>(repeating: -1, count: buckets.count * 4)
            entry = 0
        }
        while entry < hashes.count {
            link(entry)
            entry += 1
        }
    }

    mutating func remove(_ entry: Int) {
        let last: Int = hashes.count - 1
        unlink(entry)
        if entry != last {
            unlink(last)
            hashes[entry] = hashes[last]
            link(entry)
        }
        hashes.removeLast()
        links.removeLast()
    }
}

struct _HashIndex: Comparable, Hashable, Sendable {
    let _entry: Int

    static func < (lhs: _HashIndex, rhs: _HashIndex) -> Bool { lhs._entry < rhs._entry }
}

func _duplicateKey() -> Never { _trap("a dictionary was given the same key twice") }

struct Dictionary<Key: Hashable, Value>: Collection, ExpressibleByDictionaryLiteral {
    typealias Element = (key: Key, value: Value)
    typealias Index = _HashIndex
    typealias Iterator = IndexingIterator<[Key: Value]>
    typealias SubSequence = Slice<[Key: Value]>
    typealias Indices = DefaultIndices<[Key: Value]>

    var _table: _HashTable<Key, Value>

    init() { _table = _HashTable<Key, Value>(keys: [], values: [], chains: _HashChains()) }
    init(minimumCapacity: Int) { self.init() }
    init(_table table: _HashTable<Key, Value>) { _table = table }

    init(dictionaryLiteral elements: (Key, Value)...) {
        self.init()
        for pair in elements { _addNew(pair.0, pair.1) }
    }

    init<S: Sequence>(uniqueKeysWithValues pairs: S) where S.Element == (Key, Value) {
        self.init()
        for pair in pairs { _addNew(pair.0, pair.1) }
    }

    init<S: Sequence>(_ pairs: S, uniquingKeysWith combine: (Value, Value) throws -> Value) rethrows
    where S.Element == (Key, Value) {
        self.init()
        for pair in pairs { try _merge(pair.0, pair.1, combine) }
    }

    init<S: Sequence>(grouping values: S, by keyForValue: (S.Element) throws -> Key) rethrows
    where Value == [S.Element] {
        var groups = Dictionary<Key, [S.Element]>()
        for value in values {
            let key: Key = try keyForValue(value)
            groups[key, default: []].append(value)
        }
        self = groups
    }

    var count: Int { _table.keys.count }
    var isEmpty: Bool { _table.keys.isEmpty }
    var startIndex: _HashIndex { _HashIndex(_entry: 0) }
    var endIndex: _HashIndex { _HashIndex(_entry: count) }

    func index(after i: _HashIndex) -> _HashIndex { _HashIndex(_entry: i._entry + 1) }

    subscript(position: _HashIndex) -> (key: Key, value: Value) {
        (key: _table.keys[position._entry], value: _table.values[position._entry])
    }

    func _find(_ key: Key) -> Int { _table.find(key, hash: key.hashValue) }

    func index(forKey key: Key) -> _HashIndex? {
        let entry: Int = _find(key)
        if entry < 0 { return nil }
        return _HashIndex(_entry: entry)
    }

    mutating func _makeUnique() {
        if Builtin.isUnique(&_table) { return }
        _table = _HashTable<Key, Value>(
            keys: _table.keys, values: _table.values, chains: _table.chains)
    }

    mutating func _set(_ value: Value, for key: Key) {
        _makeUnique()
        let hash: Int = key.hashValue
        let entry: Int = _table.find(key, hash: hash)
        if entry < 0 { _table.add(key, value, hash: hash) } else { _table.values[entry] = value }
    }

    mutating func _addNew(_ key: Key, _ value: Value) {
        let before: Int = count
        _set(value, for: key)
        if count == before { _duplicateKey() }
    }

    mutating func _merge(_ key: Key, _ value: Value, _ combine: (Value, Value) throws -> Value)
        rethrows
    {
        let entry: Int = _find(key)
        let merged: Value = entry < 0 ? value : try combine(_table.values[entry], value)
        _set(merged, for: key)
    }

    subscript(key: Key) -> Value? {
        get {
            let entry: Int = _find(key)
            if entry < 0 { return nil }
            return .some(_table.values[entry])
        }
        set {
            if let value = newValue { _set(value, for: key) } else { _ = removeValue(forKey: key) }
        }
    }

    subscript(key: Key, default defaultValue: @autoclosure () -> Value) -> Value {
        get {
            let entry: Int = _find(key)
            return entry < 0 ? defaultValue() : _table.values[entry]
        }
        unsafeMutableAddress {
            _makeUnique()
            let hash: Int = key.hashValue
            var entry: Int = _table.find(key, hash: hash)
            if entry < 0 {
                entry = count
                _table.add(key, defaultValue(), hash: hash)
            }
            _table.values.reserveCapacity(0)
            return Builtin.advance(_table.values._buffer.elements, entry)
        }
    }

    @discardableResult
    mutating func updateValue(_ value: Value, forKey key: Key) -> Value? {
        let previous: Value? = self[key]
        _set(value, for: key)
        return previous
    }

    @discardableResult
    mutating func removeValue(forKey key: Key) -> Value? {
        guard let position = index(forKey: key) else { return nil }
        return .some(remove(at: position).value)
    }

    @discardableResult
    mutating func remove(at position: _HashIndex) -> (key: Key, value: Value) {
        let removed = (key: _table.keys[position._entry], value: _table.values[position._entry])
        _makeUnique()
        _table.remove(position._entry)
        return removed
    }

    mutating func popFirst() -> (key: Key, value: Value)? {
        if isEmpty { return nil }
        return remove(at: startIndex)
    }

    mutating func removeAll(keepingCapacity keepCapacity: Bool = false) {
        self = Dictionary<Key, Value>()
    }
    mutating func reserveCapacity(_ minimumCapacity: Int) {}

    mutating func merge(
        _ other: [Key: Value], uniquingKeysWith combine: (Value, Value) throws -> Value
    )
        rethrows
    {
        for pair in other { try _merge(pair.key, pair.value, combine) }
    }

    mutating func merge<S: Sequence>(
        _ other: S, uniquingKeysWith combine: (Value, Value) throws -> Value
    )
        rethrows where S.Element == (Key, Value)
    {
        for pair in other { try _merge(pair.0, pair.1, combine) }
    }

    func merging(_ other: [Key: Value], uniquingKeysWith combine: (Value, Value) throws -> Value)
        rethrows -> [Key: Value]
    {
        var result: [Key: Value] = self
        try result.merge(other, uniquingKeysWith: combine)
        return result
    }

    func merging<S: Sequence>(_ other: S, uniquingKeysWith combine: (Value, Value) throws -> Value)
        rethrows -> [Key: Value] where S.Element == (Key, Value)
    {
        var result: [Key: Value] = self
        try result.merge(other, uniquingKeysWith: combine)
        return result
    }

    func mapValues<T>(_ transform: (Value) throws -> T) rethrows -> [Key: T] {
        let values: [T] = try _table.values.map(transform)
        return Dictionary<Key, T>(
            _table: _HashTable<Key, T>(keys: _table.keys, values: values, chains: _table.chains))
    }

    func compactMapValues<T>(_ transform: (Value) throws -> T?) rethrows -> [Key: T] {
        var result = Dictionary<Key, T>()
        for pair in self {
            if let value = try transform(pair.value) { result._set(value, for: pair.key) }
        }
        return result
    }

    func filter(_ isIncluded: ((key: Key, value: Value)) throws -> Bool) rethrows -> [Key: Value] {
        var result = Dictionary<Key, Value>()
        for pair in self {
            if try isIncluded(pair) { result._set(pair.value, for: pair.key) }
        }
        return result
    }

    var keys: Keys { Keys(_dictionary: self) }
    var values: Values {
        get { Values(_elements: _table.values) }
        set {
            _makeUnique()
            _table.values = newValue._elements
        }
    }

    struct Keys: Collection, Equatable, CustomStringConvertible, CustomDebugStringConvertible {
        typealias Element = Key
        typealias Index = _HashIndex
        typealias Iterator = IndexingIterator<[Key]>
        typealias SubSequence = Slice<Keys>
        typealias Indices = DefaultIndices<Keys>

        let _dictionary: [Key: Value]

        var count: Int { _dictionary.count }
        var startIndex: _HashIndex { _dictionary.startIndex }
        var endIndex: _HashIndex { _dictionary.endIndex }
        var description: String { _listed }
        var debugDescription: String { "Dictionary.Keys(" + _listed + ")" }

        subscript(position: _HashIndex) -> Key { _dictionary._table.keys[position._entry] }

        func index(after i: _HashIndex) -> _HashIndex { _dictionary.index(after: i) }
        func makeIterator() -> IndexingIterator<[Key]> { _dictionary._table.keys.makeIterator() }
        func contains(_ key: Key) -> Bool { _dictionary._find(key) >= 0 }

        static func == (lhs: Keys, rhs: Keys) -> Bool {
            lhs.count == rhs.count && lhs.allSatisfy { rhs.contains($0) }
        }
    }

    struct Values: MutableCollection, CustomStringConvertible, CustomDebugStringConvertible {
        typealias Element = Value
        typealias Index = _HashIndex
        typealias Iterator = IndexingIterator<[Value]>
        typealias SubSequence = Slice<Values>
        typealias Indices = DefaultIndices<Values>

        var _elements: [Value]

        var count: Int { _elements.count }
        var startIndex: _HashIndex { _HashIndex(_entry: 0) }
        var endIndex: _HashIndex { _HashIndex(_entry: _elements.count) }
        var description: String { _listed }
        var debugDescription: String { "Dictionary.Values(" + _listed + ")" }

        subscript(position: _HashIndex) -> Value {
            get { _elements[position._entry] }
            set { _elements[position._entry] = newValue }
        }

        func index(after i: _HashIndex) -> _HashIndex { _HashIndex(_entry: i._entry + 1) }
        func makeIterator() -> IndexingIterator<[Value]> { _elements.makeIterator() }
    }
}

extension Dictionary: Sendable where Key: Sendable, Value: Sendable {}

extension Dictionary: Equatable where Value: Equatable {
    static func == (lhs: [Key: Value], rhs: [Key: Value]) -> Bool {
        guard lhs.count == rhs.count else { return false }
        for pair in lhs {
            let entry: Int = rhs._find(pair.key)
            guard entry >= 0 && rhs._table.values[entry] == pair.value else { return false }
        }
        return true
    }
}

extension Dictionary: Hashable where Value: Hashable {
    /// A sum does not depend on the order of the entries.
    func hash(into hasher: inout Hasher) {
        var sum: Int = 0
        for pair in self { sum &+= pair.key.hashValue ^ (pair.value.hashValue &* 31) }
        hasher.combine(sum)
    }
}

extension Dictionary: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _listPairs(self) }
    var debugDescription: String { description }
}

func _listPairs<Pairs: Sequence, Key, Value>(_ pairs: Pairs) -> String
where Pairs.Element == (key: Key, value: Value) {
    var text = String()
    for pair in pairs {
        text._append(text.isEmpty ? "[" : ", ")
        text._append(_describe(pair.key, debug: true) + ": " + _describe(pair.value, debug: true))
    }
    return text.isEmpty ? "[:]" : text + "]"
}

// A dynamic cast between collections casts each element.

func _castArray<S, T>(_ source: [S]) -> [T]? {
    var result: [T] = []
    for element in source {
        guard let cast = element as? T else { return nil }
        result.append(cast)
    }
    return result
}

func _castDictionary<K: Hashable, V, L: Hashable, W>(_ source: [K: V]) -> [L: W]? {
    var result = Dictionary<L, W>()
    for pair in source {
        guard let key = pair.key as? L, let value = pair.value as? W else { return nil }
        result._set(value, for: key)
    }
    return result
}
