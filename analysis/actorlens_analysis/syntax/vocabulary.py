"""The characters and words that mean something to Swift's syntax."""

from __future__ import annotations

NESTING_LIMIT = 256  # the compiler's own

# The bodies of regular-expression character classes.
IDENTIFIER_HEAD = (
    "A-Za-z_$\u00a8\u00aa\u00ad\u00af\u00b2-\u00b5\u00b7-\u00ba\u00bc-\u00be\u00c0-\u00d6"
    "\u00d8-\u00f6\u00f8-\u02ff\u0370-\u167f\u1681-\u180d\u180f-\u1dbf\u1e00-\u1fff\u200b-\u200d"
    "\u202a-\u202e\u203f\u2040\u2054\u2060-\u20cf\u2100-\u218f\u2460-\u24ff\u2776-\u2793"
    "\u2c00-\u2dff\u2e80-\u2fff\u3004-\u3007\u3021-\u302f\u3031-\ud7ff\uf900-\ufd3d\ufd40-\ufdcf"
    "\ufdf0-\ufe1f\ufe30-\ufe44\ufe47-\ufff8\U00010000-\U000efffd"
)
COMBINING_MARKS = "\u0300-\u036f\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"
VARIATION_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
# Without `/`, `<` and `.`, each of which can also begin something else.
PLAIN_OPERATOR_HEAD = (
    "\\-+*=>!&|^~?%\u00a1-\u00a7\u00a9\u00ab\u00ac\u00ae\u00b0\u00b1\u00b6\u00bb\u00bf\u00d7\u00f7"
    "\u2016\u2017\u2020-\u2027\u2030-\u203e\u2041-\u2053\u2055-\u205e\u2190-\u23ff\u2500-\u2775"
    "\u2794-\u2bff\u2e00-\u2e7f\u3001-\u3003\u3008-\u3020\u3030"
)
PLACEHOLDER_TAIL = r"\#[^\r\n]*?\#>"  # what follows the `<` of an editor's `<#name#>`


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Reserved words, and the terminal that each is unless it is a label or a member's name.
KEYWORD_TERMINALS = {
    **{
        word: word.upper()
        for word in words("""
            as associatedtype case catch default defer deinit do else extension for func guard if
            import in init is nil operator precedencegroup repeat return subscript switch throw
            typealias where while
        """)
    },
    **dict.fromkeys(words("class enum protocol struct"), "TYPE_KEYWORD"),
    **dict.fromkeys(words("let var"), "BINDER"),
    **dict.fromkeys(words("break continue fallthrough"), "JUMP"),
    **dict.fromkeys(words("false true"), "BOOLEAN"),
    **dict.fromkeys(words("rethrows throws"), "THROWS"),
    **dict.fromkeys(words("fileprivate internal private public static"), "MODIFIER"),
    "inout": "SPECIFIER",
    "try": "MARK",
}

DECLARATION_KEYWORDS = words("""
    associatedtype class deinit enum extension func import init let operator precedencegroup
    protocol struct subscript typealias var
""")
MODIFIERS = words("""
    async borrowing class consuming convenience distributed dynamic fileprivate final indirect
    infix internal isolated lazy mutating nonisolated nonmutating open optional override package
    postfix prefix private public reasync required static unowned weak yielding
    __consuming __setter_access _const _local
""")
SPECIFIERS = words("""
    borrowing consuming isolated nonisolated sending transferring __owned __shared _const
""")
TYPE_PREFIXES = words("any each some")
OPERAND_MARKS = words("consume copy each _borrow _move")
IMPORT_KINDS = words("class enum func let protocol struct typealias var")
LABELED_STATEMENTS = words("do for if repeat switch while")
# These go on with what stands before them, so the word before is a name and no keyword.
CONTINUATIONS = words("as catch else in is rethrows throws where")

OBSERVERS = words("didSet willSet")
OPENING_ACCESSORS = OBSERVERS | words(
    "get init set unsafeAddress unsafeMutableAddress _modify _read"
)
# A getter may well begin with a call such as `read { ... }`, so these never open a list.
ACCESSORS = OPENING_ACCESSORS | words("borrow modify mutate read")
