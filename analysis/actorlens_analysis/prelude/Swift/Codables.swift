// Rarer standard types that a signature can hold. They are declared for checking and layout.

extension CollectionDifference {
    enum Change {
        case insert(offset: Int, element: ChangeElement, associatedWith: Int?)
        case remove(offset: Int, element: ChangeElement, associatedWith: Int?)
    }
}

extension CollectionDifference.Change: Sendable where ChangeElement: Sendable {}

extension CollectionDifference.Change: Encodable, Decodable where ChangeElement: Codable {
    init(from decoder: any Decoder) throws
    func encode(to encoder: any Encoder) throws
}

struct SIMDMask<Storage: SIMD>: _DeclaredValue
where Storage.Scalar: FixedWidthInteger & SignedInteger {
    var _storage: Storage
}
