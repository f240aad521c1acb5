from support.programs import SYSTEM, Project


def check(members, before=""):
    text = f"{SYSTEM}{before}\ndistributed actor Shop {{\n{members}\n}}"
    return Project().open(text).diagnostics()


def test_inout_is_underlined_and_explained():
    (found,) = check("distributed func refill(_ stock: inout Int) {}")
    assert found.location.text == "inout"
    assert "another process" in found.message
    assert found.help == "take it by value and return the new value"


def test_names_the_type_inside_that_lacks_the_conformance():
    (found,) = check("distributed func place(_ orders: [Order]?) {}", "struct Order: Encodable {}")
    assert found.location.text == "place"
    assert found.message.endswith("'Order' does not conform to 'Decodable'")
    assert found.help == "add 'Decodable' to the declaration of 'Order'"
    assert [note.location.text for note in found.notes] == ["[Order]?", "Order"]


def test_a_signature_names_its_other_faults_and_offers_their_fixes():
    (found,) = check("distributed func f(_ a: inout Int, _ b: Int...) -> (Int, Int) { (0, 0) }")
    assert found.code == "inout-parameter"
    assert [note.location.text for note in found.notes] == ["_ b: Int...", "f"]
    assert [fix.title for fix in found.fixes] == ["Remove 'inout'", "Take '[Int]'"]


def test_names_the_field_that_keeps_a_type_from_being_codable():
    order = "struct Order { var id: Int; var done: [() -> Void] }"
    (found,) = check("distributed func place(_ order: Order) {}", order)
    note = found.notes[-1]
    assert note.location.text == "done"
    assert note.message == "'done' holds '[() -> Void]', and '() -> Void' is not 'Codable'"
    assert found.fixes == ()


def test_faults_on_later_lines_are_attached_to_the_first():
    (found,) = check("distributed func f(\n_ a: inout Int,\n_ b: inout Int\n) {}")
    assert [note.location.line for note in found.notes] == [found.location.line + 1]


def test_a_local_actor_is_not_called_remote():
    (found,) = check("distributed func f() { Task.detached { self.f() } }")
    assert (found.code, found.help) == ("missing-await", "write 'await' before it")


def test_a_syntax_error_does_not_hide_the_next_member():
    found = check("distributed func f(_ a: \ndistributed func g(_ a: inout Int) {}")
    assert [each.code for each in found] == ["syntax-error", "inout-parameter"]


def test_a_label_in_backticks_is_told_from_no_label():
    caller = "func g(shop: Shop) async throws { try await shop.f(1) }"
    (found,) = check("distributed func f(`_` a: Int) {}", caller)
    assert found.message == "this call is written 'f(_:)', but the labels are 'f(`_`:)'"
