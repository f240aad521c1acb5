import Distributed
extension A: Codable {}
