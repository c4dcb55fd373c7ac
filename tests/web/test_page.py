"""The page in real Chromium. These share one browser, so they share one file."""

import re

import pytest
from support.web import board_id, cell

from mineproof.core.game import Action, Move
from mineproof.core.layout import Layout
from mineproof.core.replay import Replay, TimedMove
from mineproof.formats.replays import write_rawvf

expect = pytest.importorskip("playwright.sync_api", reason="these need playwright").expect

# The top left corner opens the top two rows. Then 1-2-1 proves (3,2), and logic does the rest.
ROWS = ("...", "...", "*.*", "...", "...")
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def game(api, open_page):
    """Opens the page on ROWS, after its first click."""

    def game(**options):
        state = api.post("game/new", json={"board": board_id(*ROWS)}).json()
        api.post("game/move", json={"game": state["game"], "action": "open", "cell": [0, 0]})
        page = open_page(**options)
        shows(page, "000121.........")
        return page

    return game


def shows(page, faces):
    """Waits until the board on show has these faces."""
    names = {".": "covered", "F": "flag", "*": "mine", "!": "exploded"}
    for index, face in enumerate(faces):
        found = page.locator(f'.board:visible [data-index="{index}"]')
        expect(found).to_have_attribute("data-face", names.get(face, face))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def marked(page, mark):
    return page.locator(f'.board:visible [data-mark~="{mark}"]')


def drop(page, name, data):
    page.evaluate(
        """([name, bytes]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [name, list(data)],
    )


def test_win_a_fresh_game_and_see_it_counted(open_page):
    page = open_page()
    button(page, "Expert").click()
    expect(page.get_by_role("gridcell")).to_have_count(480)
    button(page, "Custom").click()
    for label, value in (("Rows", "3"), ("Columns", "3"), ("Mines", "9")):
        page.get_by_role("spinbutton", name=label).fill(value)
    button(page, "Start").click()
    expect(page.locator("dialog[open]").get_by_role("alert")).to_contain_text("at most 8")
    page.get_by_role("spinbutton", name="Mines").fill("8")
    button(page, "Start").click()
    expect(page.get_by_role("gridcell")).to_have_count(9)
    cell(page, 1, 1).click()
    expect(page.get_by_role("heading", name="You won")).to_be_visible()
    shows(page, "FFFF8FFFF")
    button(page, "Statistics").click()
    expect(page.get_by_role("row", name="3×3/8")).to_contain_text("100%21–100%")


def test_lose_undo_lose_again_and_review(game):
    page = game()
    cell(page, 2, 0).click()
    shows(page, "000121!.*......")
    expect(page.get_by_role("heading", name="You lost")).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("(3,1) was a mine")
    button(page, "Undo").click()
    shows(page, "000121.........")
    cell(page, 2, 2).click()
    page.locator("#play").get_by_role("link", name="Review").click()
    expect(page.locator("#review-move")).to_contain_text("Blunder")
    expect(cell(page, 2, 2)).to_have_attribute("data-mark", re.compile("played"))
    page.get_by_role("link", name="Other games").click()
    page.locator("#review-games a").first.click()
    expect(page.locator("#review-title")).to_contain_text("Lost after")


def test_opening_is_on_release_and_flagging_on_press(game):
    page = game()
    cell(page, 2, 0).hover()
    page.mouse.down(button="right")
    shows(page, "000121F")
    page.mouse.up(button="right")
    cell(page, 2, 2).hover()
    page.mouse.down()
    expect(page.locator(".pressed")).to_have_attribute("data-index", "8")
    page.mouse.move(2, 300)
    expect(page.locator(".pressed")).to_have_count(0)
    cell(page, 2, 1).hover()
    expect(page.locator(".pressed")).to_have_attribute("data-index", "7")
    page.mouse.up()
    shows(page, "000121F2.......")
    expect(page.locator("#mines-left")).to_have_text("1")


@pytest.mark.parametrize("buttons", ["left", "middle", "left right", "right left"])
def test_every_way_to_chord(game, buttons):
    page = game()
    cell(page, 2, 0).click(button="right")
    shows(page, "000121F")
    cell(page, 1, 0).hover()
    for name in buttons.split():
        page.mouse.down(button=name)
    expect(page.locator('.pressed[data-face="covered"]')).to_have_attribute("data-index", "7")
    for name in buttons.split():
        page.mouse.up(button=name)
    shows(page, "000121F2.......")


def test_follow_a_hint_then_the_odds(game):
    page = game()
    button(page, "Hint").click()
    expect(page.locator(".stages")).to_contain_text("safe cell")
    expect(marked(page, "clue").or_(marked(page, "safe"))).to_have_count(0)
    button(page, "Hint").click()
    expect(marked(page, "clue").first).to_be_visible()
    expect(marked(page, "safe")).to_have_count(0)
    button(page, "Hint").click()
    marked(page, "safe").first.click()
    expect(page.locator("#play-coach")).to_contain_text("assisted")
    expect(page.locator("#play")).to_have_attribute("data-status", "playing")
    button(page, "Odds").click()
    expect(marked(page, "mine")).to_have_count(2)


def test_a_refusal_gives_way_to_the_coach(game):
    page = game()
    cell(page, 0, 0).click()
    expect(page.locator("#play-note")).to_contain_text("nothing left to open")
    button(page, "Odds").click()
    expect(page.locator("#play-note")).to_be_empty()


def test_win_by_keyboard_alone(game):
    page = game()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Shift+Tab")
    expect(button(page, "New game")).to_be_focused()
    page.keyboard.press("Tab")
    for key in ("ArrowUp", "ArrowDown", "ArrowDown", "f", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_accessible_name("2, row 3 column 2")
    expect(page.locator("#announcer")).to_have_text("Opened 1 cell.")
    page.keyboard.press("p")
    expect(button(page, "Resume")).to_be_focused()
    shows(page, "." * 15)
    page.keyboard.press("Enter")
    expect(cell(page, 2, 1)).to_be_focused()
    for key in ("PageDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("You won")


def test_a_screen_readers_click_opens_a_cell(game):
    page = game()
    cell(page, 2, 1).dispatch_event("click")
    shows(page, "000121.2")


def test_a_reload_resumes(game):
    page = game()
    cell(page, 2, 0).click(button="right")
    shows(page, "000121F")
    page.reload()
    shows(page, "000121F........")
    cell(page, 2, 1).click()
    shows(page, "000121F2")


def test_on_a_phone(game):
    page = game(**PHONE)
    box = cell(page, 2, 0).bounding_box()
    touches = page.context.new_cdp_session(page)
    finger = {"x": box["x"] + 9, "y": box["y"] + 9}
    touches.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    shows(page, "000121F")
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    cell(page, 2, 1).tap()
    shows(page, "000121F2.")
    button(page, "Tap to flag").tap()
    cell(page, 2, 2).tap()
    shows(page, "000121F2F")
    button(page, "Expert").tap()
    expect(page.get_by_role("gridcell")).to_have_count(480)
    button(page, "Hint").tap()
    expect(page.locator(".stages li").last).to_be_in_viewport()
    for view in ("Play", "Analyse", "Review"):
        page.get_by_role("link", name=view, exact=True).tap()
        expect(page).to_have_title(re.compile(view))
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_theme_follows_the_system_until_switched(open_page):
    page = open_page("#review", color_scheme="dark")
    dark, light = "rgb(18, 21, 28)", "rgb(243, 244, 247)"
    expect(page.locator("body")).to_have_css("background-color", dark)
    button(page, "Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)


@pytest.mark.kernel
def test_edit_a_position(open_page):
    page = open_page("#analyse/3x2x2/1../...")
    expect(cell(page, 1, 1)).to_have_text("33")
    button(page, "2").click()
    cell(page, 0, 1).click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("1")
    expect(page).to_have_url(re.compile(r"#analyse/3x2x2/121/\.\.\.$"))
    expect(cell(page, 1, 1)).to_have_attribute("data-mark", "safe best")

    page.reload()
    expect(marked(page, "mine")).to_have_count(2)
    cell(page, 1, 1).click()
    expect(page.locator("#analyse-proof")).to_contain_text("(2,2) is safe")
    expect(marked(page, "clue").first).to_be_visible()

    cell(page, 0, 2).press("0")
    expect(page.get_by_role("heading", name="This position is impossible")).to_be_visible()
    expect(cell(page, 0, 2)).to_have_attribute("data-mark", "conflict")
    button(page, "Undo").click()
    page.get_by_role("spinbutton", name="Mines").fill("3")
    expect(page.locator("#analyse-summary")).to_contain_text("total")


def test_an_address_written_by_hand_may_hold_spaces(open_page):
    shows(open_page("#analyse/1 2 1/? ? ?"), "121...")


def test_paste_and_drop_a_position(open_page, tmp_path):
    page = open_page("#analyse", permissions=["clipboard-read", "clipboard-write"])
    expect(marked(page, "safe").first).to_be_visible()
    page.evaluate("navigator.clipboard.writeText('11\\nHH')")
    page.keyboard.press("Control+v")
    expect(cell(page, 1, 0)).to_have_text("50")
    cell(page, 1, 0).click()
    button(page, "As safe").click()
    expect(cell(page, 1, 1)).to_have_attribute("data-mark", "mine")

    drop(page, "position.mine", b"3x2x2\n121\nHHH")
    shows(page, "121...")
    drop(page, "ragged.txt", b"121\n..")
    expect(page.locator("#alert-text")).to_contain_text("Line 2")
    shows(page, "121...")
    (tmp_path / "large").write_bytes(b"." * (17 << 20))
    page.set_input_files("#file", tmp_path / "large")
    expect(page.locator("#alert-text")).to_contain_text("over the limit of 16 MB")


def test_review_a_replay(open_page):
    layout = Layout.parse("...\n...\n*.*\n...\n...\n*..")
    opened = [(0, 0), (5, 2), (2, 1), (2, 0)]
    moves = [TimedMove(500 * at, Move(Action.REVEAL, cell)) for at, cell in enumerate(opened)]
    player = "<img src=x onerror=alert(1)>"
    page = open_page("#review")
    expect(page).to_have_title(re.compile("Review"))
    drop(page, "game.rawvf", write_rawvf(Replay(layout, tuple(moves), 1500, player=player)))
    expect(page.locator("#review-facts")).to_contain_text(player)
    expect(page.locator("#review-move")).to_contain_text("Blunder")

    page.get_by_role("slider", name="Move").fill("1")
    expect(page.locator("#review-move")).to_contain_text("Needless guess")
    shows(page, "000121............")
    expect(cell(page, 2, 1)).to_have_attribute("data-mark", "safe")
    expect(cell(page, 5, 2)).to_have_attribute("data-mark", "played")
    expect(marked(page, "clue").first).to_be_visible()
    button(page, "Odds").click()
    expect(cell(page, 5, 2)).to_have_text("11")

    page.get_by_role("slider", name="Move").press("End")
    expect(cell(page, 2, 0)).to_have_attribute("data-face", "exploded")
    button(page, "Play").click()
    expect(page.locator("#review-move")).to_contain_text("Move 2 of 4")
