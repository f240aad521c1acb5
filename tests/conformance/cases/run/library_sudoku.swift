import Distributed

distributed actor Puzzles {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    static let groups: [[Int]] = {
        let rows = (0..<4).map { row in Array(row * 4..<row * 4 + 4) }
        let columns = (0..<4).map { Array(stride(from: $0, to: 16, by: 4)) }
        let boxes = [0, 2, 8, 10].map { corner in [0, 1, 4, 5].map { $0 + corner } }
        return rows + columns + boxes
    }()

    private func fill(_ cells: inout [Int?]) -> Bool {
        let options = cells.indices.filter { cells[$0] == nil }.map { cell in
            (
                cell,
                Set(1...4).subtracting(
                    Self.groups.filter { $0.contains(cell) }.joined().compactMap { cells[$0] })
            )
        }
        guard let (cell, digits) = options.min(by: { $0.1.count < $1.1.count }) else { return true }
        for digit in digits.sorted() {
            cells[cell] = digit
            if fill(&cells) { return true }
        }
        cells[cell] = nil
        return false
    }

    distributed func solve(_ puzzle: String) -> String? {
        var cells = puzzle.map { Int(String($0)) }
        precondition(cells.count == 16, "a puzzle has 16 cells")
        return fill(&cells) ? cells.map { String($0!) }.joined() : nil
    }

    distributed func permutations(_ letters: String) -> [String] {
        func orders(_ rest: [Character]) -> [[Character]] {
            rest.isEmpty
                ? [[]]
                : rest.indices.flatMap { i in
                    orders(Array(rest[..<i] + rest[(i + 1)...])).map { [rest[i]] + $0 }
                }
        }
        return Array(Set(orders(Array(letters)).map { String($0) })).sorted()
    }
}
