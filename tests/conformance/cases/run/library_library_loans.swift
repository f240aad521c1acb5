import Distributed
import Foundation

struct Book: Codable, Hashable {
    let isbn: String
    let title: String
    let authors: [String]
}
struct Loan: Codable {
    let book: Book
    let member: String
    let due: Date
}
enum LoanError: Error { case badISBN(String), unavailable(until: Date), unknown }

distributed actor Lending {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    private var books: [String: Book] = [:]
    private var loans: [Loan] = []
    private let calendar = Calendar(identifier: .gregorian)

    distributed func add(_ book: Book) throws {
        let digits = book.isbn.replacingOccurrences(of: "-", with: "").compactMap {
            $0.wholeNumberValue
        }
        let weighted = zip(digits, sequence(first: 1) { 4 - $0 }).map(*).reduce(0, +)
        guard digits.count == 13, weighted.isMultiple(of: 10) else {
            throw LoanError.badISBN(book.isbn)
        }
        books[book.isbn] = book
    }

    distributed func borrow(_ query: String, by member: String, on day: Date) throws -> Date {
        guard
            let book = books.values.first(where: {
                $0.title.localizedCaseInsensitiveContains(query)
            })
        else { throw LoanError.unknown }
        if let loan = loans.first(where: { $0.book == book }) {
            throw LoanError.unavailable(until: loan.due)
        }
        let due = calendar.date(byAdding: .weekOfYear, value: 3, to: calendar.startOfDay(for: day))!
        loans.append(Loan(book: book, member: member, due: due))
        return due
    }

    distributed func fines(on day: Date) -> [String: Double] {
        loans.filter { $0.due < day }.reduce(into: [:]) { fines, loan in
            fines[loan.member, default: 0] += min(
                5, 0.15 * Double(calendar.dateComponents([.day], from: loan.due, to: day).day ?? 0))
        }
    }
}
