import pytest
from lsprotocol import types
from support.sources import BANK, DEPOSIT_IN_APP, DEPOSIT_IN_MAIN, actor

pytestmark = pytest.mark.asyncio(loop_scope="session")

ON_DEPOSIT = BANK.replace("func deposit", "func dep‸osit")


@pytest.fixture
def hover(editor, tmp_path):
    async def hover(text):
        shown = await editor.hover(tmp_path / "Shop.swift", text)
        return shown and shown.value

    return hover


async def test_a_method_shows_its_thunk_buffers_identifier_and_accessor(hover):
    shown = await hover(ON_DEPOSIT)
    assert "deposit(_ amount: Int32, note: String) async throws -> Receipt" in shown
    assert (
        "**Argument buffer**: 24 bytes, alignment 8\n\n"
        "| Parameter | Type | Offset | Size | Alignment | Padding | Convention |\n"
        "| :-- | :-- | --: | --: | --: | --: | :-- |\n"
        "| `amount` | `Int32` | 0 | 4 | 4 | 0 | direct unowned |\n"
        "| `note` | `String` | 8 | 16 | 8 | 4 | direct guaranteed |\n"
    ) in shown
    assert "**Result buffer**: 24 bytes, alignment 8; direct" in shown
    assert f"`{DEPOSIT_IN_MAIN}` if the module is `main`" in shown
    accessor = shown.partition("**Accessor** (buffer form)")[2]
    assert accessor.count(": ") == 7
    assert "async throws" in accessor


async def test_a_property_has_an_empty_argument_buffer(hover):
    shown = await hover(BANK.replace("var balance: Int {", "var bal‸ance: Int {"))
    assert "**Argument buffer**: empty" in shown
    assert "$s4main4BankC7balanceSiyYaKFTE" in shown


@pytest.mark.parametrize(
    ("member", "is_shown"),
    [
        ("dist‸ributed func f(n: Int) -> Int { n }", True),
        ("distributed func f(n: I‸nt) -> Int { n }", True),
        ("distributed func f(n: Int) -> Int { ‸n }", False),
        ("distributed var v: I‸nt { 1 }", True),
        ("distributed var v: Int { ‸1 }", False),
        ("func lo‸cal() {}", False),
    ],
)
async def test_only_the_header_of_a_distributed_member_has_a_hover(hover, member, is_shown):
    assert (await hover(actor(member)) is not None) == is_shown


async def test_what_is_unknown_has_its_reason_and_the_rest_is_shown(hover):
    shown = await hover("import Mail\n" + actor("distributed func s‸end(n: Int8, to: Address) {}"))
    assert "| `n` | `Int8` | 0 | 1 | 1 | 0 | direct unowned |" in shown
    assert "| `to` | `Address` | unknown | unknown | unknown | unknown | unknown |" in shown
    [reason] = [line for line in shown.split("\n") if line.startswith("**Unknown**")]
    assert "Address" in reason
    assert "**Identifier**: unknown, " in shown


async def test_a_size_that_holds_only_in_actorlens_is_not_shown(hover):
    text = "@objc enum Mode: Int, Codable { case on, off }\n"
    shown = await hover(text + actor("distributed func s‸et(mode: Mode, n: Int) {}"))
    assert "| `mode` | `Mode` | unknown | unknown | unknown | unknown | unknown |" in shown
    assert "| `n` | `Int` | unknown | 8 | 8 | unknown | direct unowned |" in shown


async def test_a_generic_slot_varies(hover):
    shown = await hover(actor("distributed func e‸cho<T: Codable>(_ value: T) -> T { value }"))
    assert "| `value` | `T` | 0 | varies | varies | 0 | indirect guaranteed |" in shown
    assert "**Substitutions**: `T`" in shown
    assert "**Witness tables**: `T: Decodable`, `T: Encodable`" in shown


async def test_inout_has_no_accessor(hover):
    shown = await hover(actor("distributed func a‸dd(_ n: inout Int) {}"))
    assert "**No accessor**" in shown
    assert "Offset" not in shown


async def test_a_client_without_markdown_gets_an_aligned_table(plain_editor, tmp_path):
    shown = await plain_editor.hover(tmp_path / "Bank.swift", ON_DEPOSIT)
    assert shown.kind == types.MarkupKind.PlainText
    assert (
        "  Parameter  Type    Offset  Size  Alignment  Padding  Convention\n"
        "  amount     Int32        0     4          4        0  direct unowned\n"
        "  note       String       8    16          8        4  direct guaranteed\n"
    ) in shown.value
    assert f"Identifier: {DEPOSIT_IN_APP}\n" in shown.value
    assert "`" not in shown.value
