import Distributed
import Foundation

enum E: Error { case a, b(Int), c(x: Int), d(String, Int) }
enum R: Int, Error { case x = 5, y = 9 }
enum L: LocalizedError {
    case p, q
    var failureReason: String? { "why" }
}
struct SE: Error { var n = 1 }
final class C {
    var x = 1
    var s: String? = "a"
}
struct Named: CustomStringConvertible {
    var n = 1
    var description: String { "named" }
}
struct Pt {
    var x = 1
    var t = (1, b: "x")
    var e = E.b(2)
    var arr = [1, 2]
    var d = ["a": 1]
    var o: Int? = 3
    var n: Int? = nil
    var c = C()
    var set: Set = [1]
    var u = E.a
    var r = 1..<3
}
struct Secret: CustomReflectable {
    var key = "k"
    var customMirror: Mirror { Mirror(self, children: ["key": "***", "length": 1]) }
}
struct Streamed: TextOutputStreamable {
    func write<T: TextOutputStream>(to target: inout T) { target.write("streamed") }
}

distributed actor Examples {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func example1() {
        dump(Pt())
    }

    distributed func example2() {
        dump([1: "a"], name: "n", indent: 2)
        dump("s")
        dump(E.a)
        dump(Optional(1))
        dump([[1], [2, 3]], maxDepth: 1)
        dump(Character("a"))
        dump(1...2)
        dump([Int]())
        dump(Date(timeIntervalSince1970: 0))
        dump("ab".dropFirst())
        dump([1, 2][1...])
    }

    distributed func example3() {
        let c = C()
        dump([c, c, C()])
        dump(E.c(x: 1))
        dump(E.d("a", 2))
        dump(Named())
        dump(Secret())
        dump(R.x)
        dump(1.5)
    }

    distributed func example4() {
        print(
            Mirror(reflecting: Pt()), Mirror(reflecting: Pt()).displayStyle as Any,
            Mirror(reflecting: 1).displayStyle as Any,
            Array(Mirror(reflecting: (1, b: 2)).children),
            Array(Mirror(reflecting: E.b(1)).children),
            Array(Mirror(reflecting: ["a": 1]).children),
            Array(Mirror(reflecting: E.d("a", 1)).children))
    }

    distributed func example5() {
        for case let (label?, value) in Mirror(reflecting: Pt()).children {
            print(label, type(of: value), value is Int)
        }
    }

    distributed func example6() {
        print(
            Mirror(reflecting: C()).children.compactMap { $0.label },
            Mirror(reflecting: C()).subjectType, Mirror(reflecting: Secret()).children.count,
            Streamed(), [Streamed()], "\(Streamed())")
    }

    distributed func example7() {
        let errors: [any Error] = [E.a, E.b(1), E.c(x: 1), E.d("", 1), R.y, L.q, SE()]
        print(errors.map { $0.localizedDescription })
    }

}
