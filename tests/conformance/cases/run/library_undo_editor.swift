import Distributed

enum Edit: Codable { case insert(String, at: Int), delete(Range<Int>) }
enum EditError: Error { case outside(Int, limit: Int), nothingToUndo }

distributed actor Editor {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    var text = ""
    var undone: [Edit] = []

    private func position(_ offset: Int) throws -> String.Index {
        guard offset >= 0,
            let index = text.index(text.startIndex, offsetBy: offset, limitedBy: text.endIndex)
        else { throw EditError.outside(offset, limit: text.count) }
        return index
    }

    private func perform(_ edit: Edit) throws -> Edit {
        switch edit {
        case let .insert(piece, offset):
            text.insert(contentsOf: piece, at: try position(offset))
            return .delete(offset..<offset + piece.count)
        case .delete(let span):
            let range = try position(span.startIndex)..<position(span.endIndex)
            defer { text.removeSubrange(range) }
            return .insert(String(text[range]), at: span.lowerBound)
        }
    }

    distributed func apply(_ edit: Edit) throws -> String {
        undone.append(try perform(edit))
        return text
    }

    distributed func undo() throws -> String {
        guard let edit = undone.popLast() else { throw EditError.nothingToUndo }
        _ = try perform(edit)
        return text
    }

    distributed func find(_ word: String) -> [[Int]] {
        text.ranges(of: word).map { range in
            let before = text[..<range.lowerBound]
            let lineStart =
                before.lastIndex(where: \.isNewline).map(before.index(after:)) ?? before.startIndex
            return [before.filter(\.isNewline).count + 1, before[lineStart...].count + 1]
        }
    }
}
