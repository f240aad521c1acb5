"""Generates methods with random generic signatures, one on a line. swiftc rejects some of them."""

from random import Random

HEADER = """\
import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
protocol Plain {}
protocol Chain: Plain { associatedtype A; associatedtype B: Chain }
protocol Keyed { associatedtype A: Hashable; associatedtype Element }
protocol Tied: Keyed, Sendable where A == Element { associatedtype A }
protocol Message: AnyObject, Codable, Identifiable { associatedtype Reply: Codable }
class Base: Plain {}
struct Box<T>: Codable {}
"""
MEMBERS = {
    "Chain": "A B B.A B.B",
    "Keyed": "A Element",
    "Tied": "A Element",
    "Message": "ID Reply",
    "Identifiable": "ID",
    "Sequence": "Element Iterator",
    "Collection": "Element Index SubSequence Iterator.Element",
    "AsyncSequence": "Element",
    "BinaryInteger": "Stride Magnitude",
    "RawRepresentable": "RawValue",
    "CaseIterable": "AllCases AllCases.Element",
    "DistributedActor": "ID ActorSystem ActorSystem.ActorID",
}
PROTOCOLS = (*MEMBERS, "Plain", "Codable", "Hashable", "Comparable", "Sendable", "AnyObject")
SHAPES = ("{}", "{}", "[{}]", "{}?", "Set<{}>", "Range<{}>")


def source(seed):
    random = Random(seed)
    lines = ["distributed actor Flat {", *(_method(random, n, []) for n in range(40)), "}"]
    for actor in range(5):
        terms = []
        generics = _parameters(random, "XY"[: random.randint(1, 2)], terms)
        lines.append(f"distributed actor Generic{actor}{generics} {{}}")
        for number in range(8):
            known = list(terms)
            head = f"extension Generic{actor}{_where(random, known)}"
            lines.append(f"{head} {{ {_method(random, number, known)} }}")
    return HEADER + "\n".join(lines) + "\n"


def _conform(term, protocols, terms):
    """Also adds the associated types that this brings to `terms`."""
    terms += [f"{term}.{name}" for each in protocols for name in MEMBERS.get(each, "").split()]
    return f"{term}: {' & '.join(protocols)}" if protocols else term


def _parameters(random, names, terms):
    terms += names
    written = [_conform(n, random.sample(PROTOCOLS, random.randint(0, 3)), terms) for n in names]
    return f"<{', '.join(written)}>" if written else ""


def _where(random, terms):
    requirements = []
    for _ in range(random.choice((0, 0, 1, 1, 2, 3)) if terms else 0):
        roll, members = random.random(), [term for term in terms if "." in term]
        if roll < 0.05:
            requirements.append(f"{random.choice(terms)}: Base")
        elif roll < 0.4 and members:
            other = random.choice((random.choice(terms), "Int", "[String]"))
            requirements.append(f"{random.choice(members)} == {other}")
        else:
            requirements.append(_conform(random.choice(terms), [random.choice(PROTOCOLS)], terms))
    return f" where {', '.join(requirements)}" if requirements else ""


def _method(random, number, terms):
    names = "TUV"[: random.choice((0, 1, 1, 2, 2, 3))]
    generics = _parameters(random, names, terms)
    where = _where(random, terms)
    extra = [random.choice(SHAPES).format(random.choice(terms or ["Int"])) for _ in range(2)]
    parameters = ", ".join(f"_ p{n}: Box<{each}>" for n, each in enumerate([*names, *extra]))
    return f"distributed func method{number}{generics}({parameters}){where} {{}}"
