// What a run does around an accessor. The worker instantiates these for the types at hand and
// hands them addresses, so only compiled code ever reads or writes a value.
//
// One that can fail returns 1, or returns 0 after it has reported why.

extension _Host {
    /// Tells the worker a result's JSON, or what went wrong.
    static func report(_ text: _Pointer<UInt8>, _ count: Int)
    /// Tells the worker which error has left a call, so that it can read the way that it took.
    static func threw(_ error: UInt)
}

// For the generated part of the driver, which sits in a module that may shadow the usual names.
typealias _Builtin = Builtin
typealias _Address = _Pointer<UInt8>
typealias _Count = Int

func _driverReport(_ text: String) { _Host.report(text._storage.bytes, text._length) }

func _driverDecode<T: Decodable>(_ slot: _Pointer<T>, _ json: _Address, _ count: Int) -> Int {
    do {
        let value: T = try _decodeJSON(_makeString(json, count))
        Builtin.initialize(slot, value)
        return 1
    } catch {
        _driverReport(_explain(error))
        return 0
    }
}

/// For a value that holds distributed actors, which travel as IDs that a system resolves.
func _driverDecodeWithSystem<T: Decodable, Receiver: DistributedActor>(
    _ slot: _Pointer<T>, _ json: _Address, _ count: Int, _ receiver: _Pointer<Receiver>
) -> Int {
    do {
        let system: Any = Builtin.load(receiver).actorSystem
        let value: T = try _decodeJSON(_makeString(json, count), system: system)
        Builtin.initialize(slot, value)
        return 1
    } catch {
        _driverReport(_explain(error))
        return 0
    }
}

/// Reports the JSON.
func _driverEncode<T: Encodable>(_ slot: _Pointer<T>) -> Int {
    do {
        _driverReport(try _encodeJSON(Builtin.load(slot)))
        return 1
    } catch {
        _driverReport(_explain(error))
        return 0
    }
}

func _driverThrew(_ error: any Error) -> Int {
    var boxed: any Error = error
    let box: _Pointer<UInt> = Builtin.reinterpret(Builtin.address(&boxed))
    _Host.threw(Builtin.load(box))
    _driverReport(_describe(error, debug: false))
    return 0
}

func _driverStore<T>(_ value: T, _ slot: _Address) -> Int {
    let typed: _Pointer<T> = Builtin.reinterpret(slot)
    Builtin.initialize(typed, value)
    return 1
}

/// Reports the stored property that lies at this offset in the actor.
func _driverShow<T>(_ receiver: _Pointer<_Address>, _ offset: Int) {
    let field: _Pointer<T> = Builtin.reinterpret(Builtin.advance(Builtin.load(receiver), offset))
    let value: T = Builtin.load(field)
    _driverReport(_describe(value, debug: T.self is any StringProtocol.Type))
}

func _driverCopy<T>(_ slot: _Pointer<T>, _ original: _Pointer<T>) {
    Builtin.initialize(slot, Builtin.load(original))
}

func _driverDestroy<T>(_ slot: _Pointer<T>) { _ = Builtin.take(slot) }

/// The local system and its actors hold each other, which would hide any leak of their state.
func _driverReleaseActors<Receiver: DistributedActor>(_ receiver: _Pointer<Receiver>) {
    let system: LocalTestingDistributedActorSystem = Builtin.reinterpret(
        Builtin.load(receiver).actorSystem)
    let actors: [AnyObject?] = system._actors
    system._actors = []
    _ = actors
}

func _driverStoreType<T>(_ slot: _Pointer<Any.Type>) {
    let metadata: Any.Type = T.self
    Builtin.initialize(slot, metadata)
}

func _driverStoreWitnessTable<T, Existential>(_ slot: _Pointer<_Address>) {
    Builtin.initialize(slot, Builtin.witnessTable(T.self, Existential.self))
}
