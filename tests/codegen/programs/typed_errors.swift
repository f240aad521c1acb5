enum Refusal: Error, Equatable {
    case closed
    case short(by: Int)
}

struct Outage: Error {}

func pay(_ amount: Int) throws(Refusal) -> Int {
    guard amount > 0 else { throw .closed }
    if amount > 10 { throw .short(by: amount - 10) }
    return 10 - amount
}

func connect() throws { throw Outage() }
func kind(of error: Refusal) -> String { "refusal" }
func kind(of error: any Error) -> String { "any error" }

func main() {
    do { _ = try pay(0) } catch { print(error == .closed, kind(of: error)) }
    do {
        _ = try pay(12)
    } catch .short(let missing) where missing > 5 {
        print("far short")
    } catch .short(let missing) {
        print("short by", missing)
    } catch {
        print("closed")
    }
    do throws(Refusal) { throw .short(by: 1) } catch { print(error, kind(of: error)) }
    do {
        _ = try pay(0)
        try connect()
    } catch {
        print(kind(of: error), type(of: error))
    }
    let paid: Result<Int, Refusal> = .failure(.closed)
    do { _ = try paid.get() } catch { print(kind(of: error)) }
}
