import Distributed

enum Instruction: Equatable {
    case push(Int32), add, multiply, duplicate, swap, jumpUnlessZero(String), label(String), emit

    init?(_ line: some StringProtocol) {
        let words = line.split(separator: " ").map { $0.lowercased() }
        switch (words.first, words.dropFirst().first) {
        case ("push", let operand?):
            guard
                let value = operand.hasPrefix("0x")
                    ? Int32(operand.dropFirst(2), radix: 16) : Int32(operand)
            else { return nil }
            self = .push(value)
        case ("add", nil): self = .add
        case ("mul", nil): self = .multiply
        case ("dup", nil): self = .duplicate
        case ("swap", nil): self = .swap
        case ("emit", nil): self = .emit
        case ("jnz", let name?): self = .jumpUnlessZero(name)
        case (let name?, nil) where name.last == ":": self = .label(String(name.dropLast()))
        default: return nil
        }
    }
}

enum Fault: Error { case syntax([Int]), underflow(Instruction), overflow }

distributed actor Machine {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func run(_ source: String) throws -> [Int32] {
        let parsed = source.split(separator: ";").map { Instruction($0) }
        let bad = parsed.indices.filter { parsed[$0] == nil }
        guard bad.isEmpty else { throw Fault.syntax(bad) }
        let program = parsed.compactMap { $0 }
        var stack: [Int32] = [], counter = program.startIndex
        while program.indices.contains(counter) {
            let instruction = program[counter]
            func pop() throws -> Int32 {
                guard let top = stack.popLast() else { throw Fault.underflow(instruction) }
                return top
            }
            switch instruction {
            case .push(let value): stack.append(value)
            case .add: stack.append(try pop() &+ pop())
            case .multiply:
                let result = try pop().multipliedReportingOverflow(by: pop())
                if result.overflow { throw Fault.overflow }
                stack.append(result.partialValue)
            case .duplicate: stack += repeatElement(try pop(), count: 2)
            case .swap: stack += [try pop(), try pop()]
            case .emit:
                print(UnicodeScalar(UInt32(try pop())).map(Character.init) ?? "?", terminator: "")
            case .jumpUnlessZero(let name):
                if try pop() != 0 {
                    counter = program.firstIndex(of: .label(name)) ?? program.endIndex
                }
            case .label: break
            }
            counter += 1
        }
        return stack
    }
}
