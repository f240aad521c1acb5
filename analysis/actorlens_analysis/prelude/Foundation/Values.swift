// Foundation's other value types. They are declared for checking and layout, and do not run.

struct PersonNameComponents: _DeclaredValue {}
struct IndexPath: _DeclaredValue, _DeclaredOrder {}

extension FloatingPointRoundingRule: Codable {
    init(from decoder: any Decoder) throws
    func encode(to encoder: any Encoder) throws
}
