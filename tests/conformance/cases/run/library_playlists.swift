import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct Track: Codable, Hashable, Identifiable { let id: Int; var title: String; var artist: String; var seconds: TimeInterval; var rating: Int8? }
enum Edit: Codable { case append([Track]), move(from: Int, to: Int), remove(Set<Int>), rotate(Int), rate(id: Int, Int8?) }

extension Array {
    subscript(safe index: Index) -> Element? { indices.contains(index) ? self[index] : nil }
}
extension TimeInterval {
    var clock: String { "\(Int(self) / 60):" + String(format: "%04.1f", truncatingRemainder(dividingBy: 60)) }
}

distributed actor Player {
    var tracks: [Track] = []

    distributed func apply(_ edits: [Edit]) -> [String] {
        let before = tracks.map(\.id)
        for edit in edits {
            switch edit {
            case .append(let new): tracks.append(contentsOf: new.filter { !tracks.contains($0) })
            case let .move(from, to) where tracks[safe: from] != nil: tracks.insert(tracks.remove(at: from), at: min(to, tracks.count))
            case .move: print("ignored", edit)
            case .remove(let ids): tracks = tracks.filter { ids.isDisjoint(with: [$0.id]) }
            case .rotate(let by): tracks[..<by].reverse(); tracks[by...].reverse(); tracks.reverse()
            case let .rate(id, rating): if let index = tracks.firstIndex(where: { $0.id == id }) { tracks[index].rating = rating }
            }
        }
        return tracks.map(\.id).difference(from: before).map {
            switch $0 {
            case let .insert(offset, id, _): "+\(id)@\(offset)"
            case let .remove(offset, id, _): "-\(id)@\(offset)"
            }
        }
    }

    distributed func export() -> String {
        var text = "#LIST \(tracks.lazy.map(\.seconds).reduce(0, +).clock)\n"
        for track in tracks.sorted(by: { ($0.rating ?? .min, $1.title.lowercased()) > ($1.rating ?? .min, $0.title.lowercased()) }) {
            let address = "\(track.artist)/\(track.title).mp3".addingPercentEncoding(withAllowedCharacters: .urlPathAllowed) ?? ""
            text.write("""
                \(track.seconds.clock),\(String(repeating: "★", count: Int(track.rating ?? 0)))
                \t\(address) \(track.title.localizedCaseInsensitiveContains("BLUE"))

                """)
        }
        return text
    }
}
