"""The table page, as a player uses it."""

import json

from playwright.sync_api import expect

from tests.support.waiting import PATIENCE

# Playwright's own waits back off to half a second, which adds up over 50 cards.
_UNTIL_LEFT = """async ([left, patience]) => {
    const deadline = performance.now() + patience;
    const shown = () => document.querySelector("[data-left]")?.textContent;
    while (shown() != left || !document.querySelector("[data-current-card]")) {
        if (performance.now() > deadline) throw new Error(`${shown()} cards left, not ${left}`);
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
}"""
_CLIPPED = """() => {
    const texts = document.createTreeWalker(document.querySelector("[data-view]"), 4), cut = [];
    while (texts.nextNode()) {
        const node = texts.currentNode, range = document.createRange();
        const meant = ".visually-hidden, .bar-label, .truncate, svg, pre";
        if (node.parentElement.closest(meant) || !node.data.trim()) continue;
        if (!node.parentElement.checkVisibility({visibilityProperty: true})) continue;
        range.selectNodeContents(node);
        const text = range.getBoundingClientRect();
        let fits = text.left >= 0 && text.right <= document.documentElement.clientWidth;
        for (let box = node.parentElement; box; box = box.parentElement) {
            const isFrame = box.matches(".button, .meter, .replay-run");
            if (!isFrame && !/hidden|clip/.test(getComputedStyle(box).overflow)) continue;
            const {left, right, bottom} = box.getBoundingClientRect();
            fits &&= text.left > left - 1 && text.right < right + 1 && text.bottom < bottom + 1;
        }
        if (!fits) cut.push(node.data.trim());
    }
    return cut;
}"""
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


class Table:
    def __init__(self, page):
        self.page = page
        self.face_up = page.locator("[data-current-card]")
        self.cards = page.locator("[data-board] [data-card]")
        self.score = page.locator("[data-score]")
        self.clock = page.get_by_role("timer")
        self.flash = page.locator("[data-flash]")
        self.voice = page.locator("[data-voice]")
        self.connection = page.locator("[data-connection]")
        self.prompt = page.locator("[data-prompt]")
        self.result = page.locator("[data-finished] h1")
        self.debrief = page.locator("[data-debrief]")
        self.errors = []
        page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))

    def remember(self, settings):
        self.page.add_init_script(f"localStorage.settings ??= {json.dumps(json.dumps(settings))}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def cell(self, name):
        return self.page.locator(f'[data-board="mine"] [data-cell="{name}"]')

    def start(self):
        self.button("Start").click()
        self.expect_placed(0)

    def end_run(self):
        self.button("End my run").click()
        self.page.get_by_role("dialog").get_by_role("button", name="End my run").click()

    def expect_placed(self, placed):
        """Wait until the server has answered for this many cards, and the next is face up."""
        self.page.evaluate(_UNTIL_LEFT, [50 - placed, PATIENCE * 1000])

    def expect_connected(self):
        expect(self.connection).to_have_text("Connected")

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def double_click(self, name):
        self.page.mouse.dblclick(*self.centre(self.cell(name)))

    def drag(self, name):
        self.page.mouse.move(*self.centre(self.face_up))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(self.cell(name)), steps=2)
        self.page.mouse.up()

    def type(self, name):
        self.page.keyboard.type(name)

    def play(self, cells, how=None, first=0):
        for placed, name in enumerate(cells, first):
            self.expect_placed(placed)
            (how or self.double_click)(name)
        if first + len(cells) < 50:
            self.expect_placed(first + len(cells))

    def board(self, selector="[data-board]"):
        return self.page.locator(f"{selector} [data-card]").evaluate_all(
            "cells => Object.fromEntries(cells.map(({dataset}) => [dataset.cell, dataset.card]))"
        )

    def seconds(self):
        minutes, seconds = self.clock.inner_text().split(":")
        return int(minutes) * 60 + int(seconds)


def clipped(page):
    """The texts of the table that are cut off by their box or by the edge of the screen."""
    return page.evaluate(_CLIPPED)


def run_of(player, duel_id):
    duel = player.duel(duel_id)
    return duel["runs"][duel["my_seat"]]


def cells_of(player, duel_id):
    return [move["cell"] for move in run_of(player, duel_id)["moves"]]
