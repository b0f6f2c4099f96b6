"""A press never does something that was not meant."""

from playwright.sync_api import expect

from tests.browser.table.table import PHONE, cells_of

# The second press comes as soon as the card is there, and is dated 200 ms after the first.
FIRST_AT, SECOND_AT = 2_000_000_000, 2_000_000_000.2


def send(table, method, *events):
    browser = table.page.context.new_cdp_session(table.page)
    for event in events:
        browser.send(f"Input.{method}", event)


def test_enter_twice_on_start_places_no_card(new_table, alice):
    def enter(at):
        key = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13, "timestamp": at}
        down, up = {"type": "keyDown", "text": "\r"}, {"type": "keyUp"}
        send(table, "dispatchKeyEvent", key | down, key | up)

    table = new_table(duel_id := alice.open(), alice, settings={"introSeen": False})
    table.button("Skip").press("Enter")
    expect(table.prompt).to_be_focused()
    table.page.keyboard.press("Tab")
    expect(table.button("Start")).to_be_focused()
    enter(FIRST_AT)
    expect(table.cell("c3")).to_be_focused()
    enter(SECOND_AT)
    table.play(["a1"], table.type)
    assert cells_of(alice, duel_id) == ["a1"]


def test_a_double_tap_on_a_button_places_no_card_under_it(new_table, alice):
    def twice(button, appears):
        x, y = table.centre(table.button(button))
        for at in FIRST_AT, SECOND_AT:
            press = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": at}
            down, up = {"type": "mousePressed"}, {"type": "mouseReleased"}
            send(table, "dispatchMouseEvent", press | down, press | up)
            expect(appears).to_be_visible()
            expect(table.button(button)).to_be_hidden()
        assert table.page.evaluate(f"document.elementFromPoint({x}, {y}).dataset.cell")

    table = new_table(duel_id := alice.open(), alice, settings={"singleTap": True}, **PHONE)
    table.expect_connected()
    twice("Start", table.face_up)
    table.button("End my run").click()
    twice("Keep playing", table.face_up)
    table.play(["a1"], table.type)
    assert cells_of(alice, duel_id) == ["a1"]


def test_a_keyboard_of_any_script_types_a_cell(new_table, alice, started):
    typed = {
        "c3": [("с", "KeyC"), ("3", "Digit3")],  # Russian
        "b4": [("\u0e34", "KeyB"), ("ภ", "Digit4")],  # Thai: a combining mark
        "b1": [("لا", "KeyB"), ("١", "Numpad1")],  # Arabic: two letters at once
        "a2": [("a", "KeyQ"), ("é", "Digit2")],  # French: the letter counts, and not its place
        "d5": [("Dead", "KeyD"), ("5", "Numpad5")],
    }

    def press(name):
        for key, code in typed[name]:
            table.cell("a1").dispatch_event("keydown", {"key": key, "code": code})

    table = new_table(started, alice)
    table.play(list(typed), press)
    assert cells_of(alice, started) == list(typed)


def test_the_end_of_a_run_drops_a_held_card_and_a_typed_column(new_table, alice, bob, started):
    bob.do("start", started)
    table = new_table(started, alice)
    table.expect_placed(0)
    table.page.mouse.move(*table.centre(table.face_up))
    table.page.mouse.down()
    table.page.mouse.move(*table.centre(table.cell("c3")), steps=2)
    table.type("b")
    held = table.page.locator(".dragged, .is-aimed")
    expect(held).to_have_count(6)
    alice.do("finish", started)
    expect(table.page.get_by_role("grid", name=f"{bob.name}’s grid")).to_be_visible()
    expect(held).to_have_count(0)
