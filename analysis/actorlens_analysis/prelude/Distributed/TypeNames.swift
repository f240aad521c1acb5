// How actor systems put a generic substitution on the wire. Swift has these in its standard library.

@_offered
func _typeName(_ type: Any.Type, qualified: Bool = true) -> String {
    _describe(type, debug: qualified)
}

/// Only a type whose name the run has asked for can be found by it.
var _namedTypes: [String: Any.Type] = [:]

@_offered
func _mangledTypeName(_ type: Any.Type) -> String? {
    _tell("mangle")
    _tell(_typeName(type))
    let name: String = _ask()
    if name.isEmpty { _unsupported("mangling the name of '" + _typeName(type) + "'") }
    _namedTypes[name] = type
    return name
}

@_offered
func _typeByName(_ name: String) -> Any.Type? {
    guard let type = _namedTypes[name] else {
        _unsupported("'_typeByName' with a name that '_mangledTypeName' has not returned")
    }
    return type
}
