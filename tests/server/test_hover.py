import json
from urllib.parse import unquote

import pytest
import pytest_asyncio
from lsprotocol import types
from markdown_it import MarkdownIt
from support.editor import VIEWS, start_editor
from support.sources import BANK, DEPOSIT_IN_APP, DEPOSIT_IN_MAIN, actor

pytestmark = pytest.mark.asyncio(loop_scope="session")

ON_DEPOSIT = BANK.replace("func deposit", "func dep‸osit")
PICTURE = "0 [amount ■■■■] 4 [····] 8 [note ■■■■■■■■■■■■■■■■] 24"
SHOP = "import Mail\n" + actor(
    "distributed func add(_ n: Int8) {}",
    "distributed func add(_ n: Int16, to: Int = 0) {}",
    "distributed func echo<T: Codable>(_ value: T) -> T { value }",
    "distributed func next() -> Shop { self }",
    "distributed var count: Int { 0 }",
)


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def viewer():
    async with start_editor(views=True) as started:
        yield started
    assert started.client.messages == []


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def companion():
    """Beside another Swift server, only the distributed hovers remain."""
    async with start_editor(options={"editing": False}) as started:
        yield started
    assert started.client.messages == []


@pytest.fixture
def hover(editor, tmp_path):
    async def hover(text, client=editor):
        shown = await client.hover(tmp_path / "Shop.swift", text)
        return shown and shown.value

    return hover


def links_in(text):
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    parts = (part for token in tokens for part in token.children or ())
    addresses = (each.attrs.get("href") or each.attrs.get("src") for each in parts)
    pairs = (each.removeprefix("command:").partition("?") for each in addresses if each)
    return {command: json.loads(unquote(query))[0] for command, _, query in pairs}


async def test_a_method_is_summed_up_in_a_few_lines_with_links(hover, viewer):
    shown = await hover(ON_DEPOSIT, viewer)
    assert "deposit(_ amount: Int32, note: String) async throws -> Receipt" in shown
    assert f"**Argument buffer**: 24 bytes, alignment 8  \n`{PICTURE}`" in shown
    assert "**Result buffer**: 24 bytes, alignment 8; direct" in shown
    assert f"**Identifier**, if the module is 'main': `{DEPOSIT_IN_MAIN}`" in shown
    assert (
        "**Accessor, buffer form**: `(arguments, argumentTypes, result, substitutions, "
        "witnessTables, witnessTableCount, actor) async throws`"
    ) in shown
    assert "**Accessor, decoder form**: `(decoder, " in shown
    assert len(shown.partition("```\n\n")[2].split("\n")) == 7
    links = links_in(shown)
    assert list(links) == VIEWS
    assert links["actorlens.copy"] == DEPOSIT_IN_MAIN
    layout = await viewer.execute("actorlens.layout", links["actorlens.showLayout"])
    assert layout["name"] == "Bank.deposit(_:note:)"


async def test_a_client_without_the_panel_gets_a_table_and_no_link(hover):
    shown = await hover(ON_DEPOSIT)
    assert (
        "| `amount` | `Int32` | 0 | 4 | 4 | direct unowned |\n"
        "| (padding) |  | 4 | 4 |  |  |\n"
        "| `note` | `String` | 8 | 16 | 8 | direct guaranteed |"
    ) in shown
    assert "LocalTestingInvocationDecoder.decodeNextArgument<Argument: Codable>()" in shown
    assert "command:" not in shown


async def test_a_client_without_markdown_gets_an_aligned_table(plain_editor, tmp_path):
    shown = await plain_editor.hover(tmp_path / "Bank.swift", ON_DEPOSIT)
    assert shown.kind == types.MarkupKind.PlainText
    assert (
        "  Name       Type    Offset  Size  Alignment  Convention\n"
        "  amount     Int32        0     4          4  direct unowned\n"
    ) in shown.value
    assert f"Identifier: {DEPOSIT_IN_APP}\n" in shown.value
    assert "`" not in shown.value


async def test_a_property_has_an_empty_argument_buffer(hover):
    shown = await hover(BANK.replace("var balance: Int {", "var bal‸ance: Int {"))
    assert "**Argument buffer**: empty" in shown
    assert "$s4main4BankC7balanceSiyYaKFTE" in shown


@pytest.mark.parametrize(
    ("member", "title"),
    [
        ("dist‸ributed func f(n: Int) -> Int { n }", "func f(n: Int) async throws -> Int"),
        ("distributed func f(l‸abel n: Int) {}", "n: Int"),
        ("distributed func f(n: [Str‸ing: Int]) {}", "String"),
        ("distributed func f(n: ‸[String: Int]) {}", "[String: Int]"),
        ("distributed func f(n: Sw‸ift.Int) {}", "Int"),
        ("distributed func f(n: some Cod‸able) {}", "some Codable"),
        ("distributed func f() -> Bo‸ol { true }", "Bool"),
        ("distributed var v: I‸nt { 1 }", "Int"),
        ("distributed func f(n: Int) -> Int { ‸n }", None),
        ("distributed var v: Int { ‸1 }", None),
        ("func lo‸cal(n: Int) {}", None),
        ("var state: I‸nt = 0", None),
        ("struct Un‸sent { var n: Int }", None),
        (
            "struct Se‸nt {}; struct Box { var s: Sent }; distributed func f(b: [Box]) {}",
            "struct Shop.Sent",
        ),
        ("struct Coded: Codable { var n: In‸t8 }", "Int8"),
        ("enum Coded: Codable { case a(In‸t8) }", "Int8"),
    ],
)
async def test_each_place_has_its_own_hover(hover, companion, member, title):
    shown = await hover(actor(member), companion)
    assert (shown and shown.split("\n")[1]) == title


@pytest.mark.parametrize(
    ("code", "thunk"),
    [
        ("try await shop.a‸dd(Int8(1))", "add(_ n: Int8)"),
        ("try await shop.a‸dd(1, to: 2)", "add(_ n: Int16, to: Int)"),
        ("try await shop.ne‸xt().add(1, to: 2)", "next()"),
        ("try await shop.add(1, to: shop.co‸unt)", "count()"),
        ("try await Optional(shop)?.co‸unt", "count()"),
        ("Task { [shop] in try await shop.ne‸xt() }", "next()"),
        ('print("\\(try await shop.co‸unt)")', "count()"),
        ("func inner() async throws { try await shop.ne‸xt() }", "next()"),
        ("struct Local { func f(s: Shop) async throws { try await s.ne‸xt() } }", "next()"),
        ("mystery { try await shop.ne‸xt() }", "next()"),
        ("mystery(try await shop.co‸unt).more()", "count()"),
        ('try await shop.a‸dd("wrong", to: mystery())', "add(_ n: Int16, to: Int)"),
        ("try await shop.ne‸xt(1)", "next()"),
        ("try await mystery().ne‸xt()", None),
        ("[1].co‸unt", None),
        ("let count = 1; print(co‸unt)", None),
    ],
)
async def test_a_call_shows_the_method_that_it_reaches(hover, companion, code, thunk):
    shown = await hover(f"{SHOP}func use(shop: Shop) async throws {{ {code} }}", companion)
    assert (shown and shown.split("\n")[1].partition(" async")[0]) == (thunk and f"func {thunk}")


@pytest.mark.parametrize(
    ("code", "is_shown"),
    [
        ("extension Shop { func f() { _ = ne‸xt() } }", True),
        ("extension Shop { func f() { ne‸xt(mystery) } }", True),
        ("extension Shop { func f(next: Mystery) { ne‸xt(1) } }", False),
        ("func f() { distributed actor L { distributed func pi‸ng() {} } }", True),
        ("extension Absent { distributed func pi‸ng() {} }", True),
        ("extension Shop { func f() { struct L { func next() { ne‸xt() } } } }", False),
        ("let shop = Shop(actorSystem: .init())\ntry await shop.ne‸xt()", True),
        ("struct Car { func next() {} }\nfunc f(car: Car) { car.ne‸xt() }", False),
    ],
)
async def test_a_name_is_not_enough_to_make_a_call_distributed(hover, companion, code, is_shown):
    assert (await hover(SHOP + code, companion) is not None) == is_shown


async def test_a_call_binds_its_own_generic_arguments(hover, viewer):
    shown = await hover(SHOP + "func f(s: Shop) async throws { try await s.ec‸ho([1.5]) }", viewer)
    assert "**In this call**: `T = [Double]`" in shown
    assert "`0 [value ■■■■■■■■] 8`" in shown
    assert links_in(shown)["actorlens.showLayout"]["types"] == {"T": "[Double]"}
    shown = await hover(
        SHOP + "func f<U: Codable>(s: Shop, u: U) async throws { try await s.ec‸ho(u) }"
    )
    assert "In this call" not in shown
    assert "| `value` | `T` | 0 | varies | varies | indirect guaranteed |" in shown
    assert "**Witness tables**: `T: Decodable, T: Encodable`" in shown


async def test_a_call_links_to_the_file_that_declares_the_method(hover, viewer, write):
    home = write("Bank.swift", BANK)
    shown = await hover("func f(b: Bank) async throws { try await b.sha‸re(among: 2) }", viewer)
    assert links_in(shown)["actorlens.showLayout"]["uri"] == home.as_uri()


async def test_a_parameter_shows_its_slot(hover):
    shown = await hover(BANK.replace("Int32, note:", "Int32, no‸te:"))
    assert "**Slot**: offset 8, 16 bytes, alignment 8, after 4 bytes of padding" in shown
    assert PICTURE in shown
    assert "**Convention**: direct guaranteed; as i64, ptr" in shown


async def test_a_payload_shows_its_fields_padding_and_json(hover):
    shown = await hover("struct Mo‸ve: Codable { var on: Bool; var turn: Int; var by: Int8? }")
    assert "**Layout**: 18 bytes, alignment 8, stride 24" in shown
    assert "`0 [on ■] 1 [·······] 8 [turn ■■■■■■■■] 16 [by ■■] 18`" in shown
    assert '**JSON**: `{"on": boolean, "turn": integer, "by"?: Int8 integer}`' in shown
    assert "| (padding) |  | 1 | 7 |  |" in shown


async def test_a_class_is_a_reference_to_an_instance_with_fields(hover):
    shown = await hover("final class No‸de: Codable { var n: Int8 = 0; var next: Node? }")
    assert "**Layout**: 8 bytes, alignment 8, stride 8; a reference" in shown
    assert (
        "| `n` | `Int8` | 16 | 1 | 1 |\n"
        "| (padding) |  | 17 | 7 |  |\n"
        "| `next` | `Node?` | 24 | 8 | 8 |"
    ) in shown


async def test_a_payload_that_is_read_by_hand_shows_what_is_written(hover):
    shown = await hover("struct I‸d: Codable { var n = 0; init(from: any Decoder) throws {} }")
    assert """`{"n": integer}` as written ('Id' has its own 'init(from""" in shown


async def test_a_wide_payload_is_cut_short(hover):
    fields = "".join(f"var field{n}: Int\n" for n in range(300))
    shown = await hover(f"struct Wi‸de: Codable {{ {fields} }}")
    assert "2400 bytes" in shown
    assert "… and 276 more" in shown
    assert len(shown) < 2000


async def test_an_actor_shows_its_system_requirement_and_targets(hover, write):
    write("More.swift", "import Distributed\nextension Shop { distributed func far(b: Bool) {} }")
    shown = await hover(SHOP.replace("actor Shop", "actor Sh‸op"))
    assert "**Actor system**: `LocalTestingDistributedActorSystem`" in shown
    assert "**Serialization requirement**: `Codable`" in shown
    assert "| `add(_:to:)` | 16 | 0 |\n| `echo(_:)` | varies | varies |" in shown
    assert "| `far(b:)` | 1 | 0 |" in shown


async def test_an_actor_of_an_absent_system_says_so(hover):
    shown = await hover("import Net\ndistributed actor A‸ { typealias ActorSystem = Cluster }")
    assert "**Actor system**: unknown, 'Cluster' is not in these sources" in shown


async def test_an_absent_type_is_named_with_what_it_hides_and_the_rest_is_shown(hover):
    method = "distributed func s‸end(n: Int8, letter: Letter) {}"
    shown = await hover("import Mail\nstruct Letter { var to: Address }\n" + actor(method))
    assert "| `n` | `Int8` | 0 | 1 | 1 | direct unowned |" in shown
    assert "| `letter` | `Letter` | unknown | unknown | unknown | unknown |" in shown
    assert "**Unknown**: the layout of 'letter', because 'Address' is not in these" in shown
    assert "**Identifier**: `$s4main4ShopC4send" in shown


async def test_a_size_that_holds_only_in_actorlens_is_not_shown(hover):
    text = "@objc enum Mode: Int, Codable { case on, off }\n"
    shown = await hover(text + actor("distributed func s‸et(mode: Mode, n: Int) {}"))
    assert "| `mode` | `Mode` | 0 | unknown | unknown | unknown |" in shown
    assert "| `n` | `Int` | unknown | 8 | 8 | direct unowned |" in shown


async def test_inout_has_no_accessor(hover):
    shown = await hover(actor("distributed func a‸dd(_ n: inout Int) {}"))
    assert "**No accessor**" in shown
    assert "Offset" not in shown


@pytest.mark.parametrize("place", ["func `", "n: `", "struct `", "enum E", "actor S", "f(`"])
async def test_hostile_names_and_strings_make_no_links(hover, viewer, place):
    name = "`[a](command:evil) | ![b](x.png) <img src=x>`"
    raw = r'"` [a](command:evil) \n\n [c](command:evil) ``` \u{2028}"'
    text = (
        f"struct {name}: Codable {{ var {name}: E; var other: `<b>[d](command:evil)` }}\n"
        f"enum E: String, Codable {{ case a = {raw} }}\n"
    ) + actor(f"distributed func {name}(n: {name}) {{}}", f"distributed func f({name}: E) {{}}")
    for client in ([viewer], []):
        shown = await hover(text.replace(place, f"{place}‸", 1), *client)
        assert "evil" in shown
        assert set(links_in(shown)) <= set(VIEWS)
        assert "<img" not in MarkdownIt("commonmark").enable("table").render(shown)
