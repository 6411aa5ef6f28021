"""The page on small screens, in forced colours and under axe, in Chromium."""

import io

import numpy as np
import pytest
from PIL import Image

from tests.games.tutor.playing import MINES, OUT_OF_SIGHT, button, cell, flag, showing, start, status

PHONES = [(844, 330), (375, 553), (320, 568), (390, 844), (568, 320), (667, 375)]
LARGER = [(768, 1024), (900, 490), (1280, 720)]


@pytest.mark.sampled
@pytest.mark.parametrize(("width", "height"), PHONES + LARGER)
def test_the_game_its_reason_and_its_result_need_no_scrolling(page, phone, width, height):
    tab = phone if (width, height) in PHONES else page
    tab.set_viewport_size({"width": width, "height": height})
    start(tab)
    button(tab, "AI Move").click()
    assert tab.locator(".reason").first.locator("li").count() == 3
    assert tab.evaluate(OUT_OF_SIGHT, ["#board", ".controls", "#status", ".reason"]) == []
    assert tab.evaluate("[document.documentElement.scrollWidth <= innerWidth, innerWidth, scrollY]") == [True, width, 0]
    square = cell(tab, "A1").bounding_box()
    assert square["width"] == pytest.approx(square["height"], abs=1)
    assert square["width"] >= 24
    cell(tab, "A1").click()
    assert "lost" in status(tab)
    assert tab.evaluate(OUT_OF_SIGHT, ["#status"]) == []
    tab.evaluate("scrollTo(0, 500)")
    assert tab.evaluate(OUT_OF_SIGHT, ["#board", ".controls", "#status"]) == []


@pytest.mark.parametrize(("width", "height"), [(375, 553), (667, 375)])
def test_a_new_reason_comes_back_into_sight_and_the_board_stays_still(phone, width, height):
    phone.set_viewport_size({"width": width, "height": height})
    start(phone)
    phone.evaluate("scrollTo(0, 500)")
    pinned = phone.locator("#board").bounding_box()
    button(phone, "AI Move").tap()
    assert phone.evaluate(OUT_OF_SIGHT, [".reason"]) == []
    assert phone.locator("#board").bounding_box() == pytest.approx(pinned, abs=1)


@pytest.mark.slow
def test_every_guess_is_explained_within_a_small_screen(phone):
    phone.set_viewport_size({"width": 375, "height": 553})
    hidden = phone.evaluate(
        f"""Array.from({{length: 40}}, (_, seed) => {{
          tutor = new Tutor(seeded(seed));
          const found = [];
          while (!tutor.game.over) {{
            byId("ai-move").click();
            if (tutor.turn.acts[0].odds) found.push(({OUT_OF_SIGHT})([".reason"]).length);
          }}
          return found;
        }}).flat()"""
    )
    assert len(hidden) > 30
    assert not any(hidden)


@pytest.mark.sampled
@pytest.mark.parametrize("text", ["100%", "150%"])
@pytest.mark.parametrize(("width", "height"), [(320, 568), (375, 553), (667, 375)])
def test_large_text_and_narrow_screens_spill_nothing(phone, width, height, text):
    phone.set_viewport_size({"width": width, "height": height})
    phone.add_style_tag(content=f"html {{ font-size: {text} }}")
    start(phone)
    button(phone, "AI Move").tap()
    spilling = """[...document.querySelectorAll("html, main *")]
      .filter(part => part.clientWidth && part.scrollWidth > part.clientWidth + 1).map(part => part.outerHTML)"""
    assert phone.evaluate(spilling) == []
    assert phone.evaluate("innerWidth") == width
    assert phone.evaluate(OUT_OF_SIGHT, ["#board", ".controls", "#status", ".reason h3"]) == []


def changed_share(part, change):
    """How much of an element looks different afterwards."""

    def look():
        return np.asarray(Image.open(io.BytesIO(part.screenshot())).convert("L"), dtype=int)

    before = look()
    change()
    return (abs(look() - before) > 64).mean()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_colours_show_every_state(page, scheme):
    page.emulate_media(forced_colors="active", color_scheme=scheme)
    start(page, "B1")
    flag_mode, box, sentence = button(page, "Flag mode"), page.get_by_role("checkbox"), page.locator("#sentences li")
    assert changed_share(flag_mode, lambda: flag_mode.dispatch_event("click")) > 0.5
    assert changed_share(box, lambda: box.dispatch_event("click")) > 0.3
    assert changed_share(sentence, sentence.hover) > 0.5


def violations(tab, least_passes=20):
    from axe_playwright_python.sync_playwright import Axe

    # axe would fetch the style sheets for a rule that is off, and a page on disk may not.
    found = Axe().run(tab, options={"preload": False, "rules": {"target-size": {"enabled": True}}}).response
    assert len(found["passes"]) > least_passes
    return [(fault["id"], [node["target"] for node in fault["nodes"]]) for fault in found["violations"]]


@pytest.mark.sampled
@pytest.mark.parametrize("device", ["page", "phone"])
def test_axe_finds_no_fault_before_during_or_after_a_game(request, device):
    tab = request.getfixturevalue(device)
    assert violations(tab) == []
    start(tab)
    tab.get_by_role("checkbox").check()
    button(tab, "AI Move").click()
    tab.evaluate("scrollTo(0, 0); document.querySelector('li').focus({preventScroll: true})")
    assert violations(tab) == []
    flag(tab, "A2")
    cell(tab, MINES[0]).click()
    assert showing(tab, "wrong") == ["A2"]
    tab.set_viewport_size({"width": 844, "height": 330})
    assert violations(tab) == []


def test_axe_would_find_a_fault(page):
    button(page, "Reset").evaluate("reset => reset.replaceChildren()")
    assert violations(page) == [("button-name", [["#reset"]])]
