import Distributed

struct Receipt: Codable {
    var balance: Int
    var note: String
}

enum BankError: Error {
    case insufficient(needed: Int)
}

distributed actor Bank {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private var funds: Int

    init(opening: Int, actorSystem: ActorSystem) {
        self.actorSystem = actorSystem
        funds = opening
    }

    distributed func deposit(_ amount: Int32, note: String) -> Receipt {
        funds += Int(amount)
        print("deposited \(amount) for \(note)")
        return Receipt(balance: funds, note: note)
    }

    distributed func withdraw(_ amount: Int) throws -> Int {
        guard amount <= funds else {
            throw BankError.insufficient(needed: amount - funds)
        }
        funds -= amount
        return funds
    }

    distributed func share(among people: Int) -> Int {
        funds / people
    }

    distributed var balance: Int { funds }
}
