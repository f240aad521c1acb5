import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Photo: Codable, Identifiable, Hashable {
    let id: UUID
    var address: URL
    var taken: Date
    var thumbnail: Data?
    var tags: Set<String> = []

    enum CodingKeys: String, CodingKey { case id, address = "url", taken, thumbnail, details }
    enum DetailKeys: CodingKey { case tags }

    init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: CodingKeys.self)
        id = try values.decode(UUID.self, forKey: .id)
        address = try values.decode(URL.self, forKey: .address)
        taken = try values.decode(Date.self, forKey: .taken)
        thumbnail = try values.decodeIfPresent(Data.self, forKey: .thumbnail)
        if values.contains(.details) {
            var list = try values.nestedContainer(keyedBy: DetailKeys.self, forKey: .details).nestedUnkeyedContainer(forKey: .tags)
            while !list.isAtEnd { tags.insert(try list.decode(String.self).trimmingCharacters(in: .whitespaces).capitalized) }
        }
    }

    func encode(to encoder: any Encoder) throws {
        var values = encoder.container(keyedBy: CodingKeys.self)
        try values.encode(id, forKey: .id)
        try values.encode(address, forKey: .address)
        try values.encode(taken, forKey: .taken)
        try values.encodeIfPresent(thumbnail, forKey: .thumbnail)
        var details = values.nestedContainer(keyedBy: DetailKeys.self, forKey: .details)
        try details.encode(tags.sorted(), forKey: .tags)
    }
}

distributed actor Albums {
    var photos: [Photo.ID: Photo] = [:]

    distributed func add(_ new: [Photo]) -> [String] {
        new.map { photo in
            let old = photos.updateValue(photo, forKey: photo.id)
            let bytes = photo.thumbnail?.prefix(3).map { String($0, radix: 2) } ?? []
            return "\(photo.address.deletingPathExtension().lastPathComponent.removingPercentEncoding!) \(photo.address.pathExtension) \(old == nil) \(bytes)"
        }
    }

    distributed func events(gapHours: Double) -> [[String]] {
        photos.values.sorted(using: KeyPathComparator(\.taken)).reduce(into: [[Photo]]()) { groups, photo in
            if let last = groups.last?.last, photo.taken.timeIntervalSince(last.taken) < gapHours * 3600 { groups[groups.endIndex - 1].append(photo) } else { groups.append([photo]) }
        }.map { $0.map { $0.taken.ISO8601Format() + " " + $0.id.uuidString.suffix(4) } }
    }

    distributed func move(tagged tag: String, to folder: URL) -> [Photo] {
        for (id, photo) in photos where photo.tags.contains(where: { $0.caseInsensitiveCompare(tag) == .orderedSame }) {
            photos[id]?.address = folder.appendingPathComponent(photo.address.lastPathComponent)
            photos[id]?.thumbnail?.append(contentsOf: tag.utf8)
        }
        return photos.values.filter { $0.address.host == folder.host }.sorted { $0.taken > $1.taken }
    }
}
