import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum Kind: Character, CaseIterable { case king = "k", queen = "q", rook = "r", bishop = "b", knight = "n", pawn = "p" }
struct Piece: Hashable { let kind: Kind; let isWhite: Bool }
enum Trouble: LocalizedError {
    case badSquare(String), empty(String)
    var errorDescription: String? { switch self { case .badSquare(let name), .empty(let name): "nothing at \(name)" } }
}

struct Squares: OptionSet {
    var rawValue: UInt64
    var members: AnyIterator<Int> {
        var rest = rawValue
        return AnyIterator {
            guard rest != 0 else { return nil }
            defer { rest &= rest - 1 }
            return rest.trailingZeroBitCount
        }
    }
}

func name(of square: Int) -> String { String(UnicodeScalar(UInt8(ascii: "a") + UInt8(square % 8))) + String(square / 8 + 1) }

distributed actor Board {
    var pieces: [Int: Piece] = [:]

    distributed func load(_ position: String) -> Int {
        for (rank, row) in position.prefix(while: { !$0.isWhitespace }).components(separatedBy: "/").reversed().enumerated() {
            var file = 0
            for letter in row {
                if let gap = letter.wholeNumberValue { file += gap; continue }
                pieces[rank * 8 + file] = Kind(rawValue: Character(letter.lowercased())).map { Piece(kind: $0, isWhite: letter.isUppercase) }
                file += 1
            }
        }
        return pieces.count
    }

    distributed func moves(_ square: String) throws -> [String] {
        guard let from = (0..<64).first(where: { name(of: $0) == square }) else { throw Trouble.badSquare(square) }
        guard let piece = pieces[from] else { throw Trouble.empty(square) }
        let steps = (-2...2).flatMap { x in (-2...2).map { (x: x, y: $0) } }.filter {
            switch (piece.kind, abs($0.x), abs($0.y)) {
            case (.knight, 1, 2), (.knight, 2, 1), (.rook, 0, 1), (.rook, 1, 0), (.bishop, 1, 1): true
            case (.king, let x, let y), (.queen, let x, let y): max(x, y) == 1
            default: false
            }
        }
        var reached: Squares = []
        directions: for step in steps {
            var (y, x) = from.quotientAndRemainder(dividingBy: 8)
            repeat {
                (x, y) = (x + step.x, y + step.y)
                guard case 0..<8 = x, case 0..<8 = y, pieces[y * 8 + x]?.isWhite != piece.isWhite else { continue directions }
                reached.formUnion(Squares(rawValue: 1 << (y * 8 + x)))
            } while pieces[y * 8 + x] == nil && ![.king, .knight].contains(piece.kind)
        }
        print(String(reached.rawValue, radix: 16, uppercase: true), reached.rawValue.nonzeroBitCount, piece)
        return reached.members.map(name)
    }

    distributed func explain(_ square: String) -> String {
        do { return try moves(square).joined() } catch { return error.localizedDescription }
    }
}
