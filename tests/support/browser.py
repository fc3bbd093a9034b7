"""The practice table in the system's Chromium, used only as a person can use it.

async with practice_table() as url, browsing(url, width=390) as page:
    print(await page.send("/newchar name:Jack"))
    await page.sit("GM")

`browsing` also takes the address that `heartbreaker practice --no-browser` prints.
"""

import asyncio
import math
import re
import shutil
import time
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)

_SEEN_AT = """node => {
    const box = node.getBoundingClientRect();
    const [x, y] = [box.left + Math.min(box.width / 2, 40), box.top + Math.min(box.height / 2, 12)];
    return node.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
}"""
_NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Page:
    """Each action waits for the bot, and returns the text of its answer, which must begin in view.

    Nothing is scrolled to or tried again: what a person could not see and press is a failure.
    """

    def __init__(self, page):
        self.page = page
        """Playwright's own, for anything else."""
        self.box = page.get_by_role("combobox", name="Command")
        self.dialog = page.get_by_role("dialog")
        self._tapped = (0, 0), 0.0
        """Where the last tap on a message or an example was, and until when another there is a double tap."""

    async def click(self, target):
        point = await target.evaluate(_SEEN_AT)
        assert point, f"out of sight: {target}"
        if math.dist(point, self._tapped[0]) < 24:
            await asyncio.sleep(self._tapped[1] - time.monotonic())
        acts = await target.evaluate("node => node.closest('.controls, .example, .options') !== null")
        await self.page.mouse.click(*point)
        self._tapped = point, time.monotonic() + 0.8 * acts
        await self.settle()

    async def keys(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)
            await self.settle()

    async def type(self, text):
        """Replace what is in the command box, as if by pasting."""
        await self.click(self.box)
        await self.page.keyboard.press("ControlOrMeta+a")
        await self.page.keyboard.insert_text(text)
        await self.settle()

    async def send(self, text, *, file=None):
        """Gives the page's own explanation if the command could not be sent."""
        await self.type(text)
        if file:
            async with self.page.expect_file_chooser() as chooser:
                await self.click(self.button("Attach a file"))
            await (await chooser.value).set_files(file)
        await self.click(self.button("^Send$"))
        return await self.answer()

    async def sit(self, seat):
        await self.click(self.page.get_by_role("group", name="Your seat").get_by_role("button", name=seat))

    async def view(self, name):
        await self.click(self.page.get_by_role("navigation").get_by_role("button", name=name))

    async def press(self, label):
        """The last button whose label matches a regular expression. Gives None if it opens a form or a menu."""
        await self.click(self.button(label))
        return await self.answer()

    async def choose(self, *labels):
        """From the menu that is open."""
        for label in labels:
            await self.click(self.dialog.get_by_text(re.compile(label)).last)
        return await self.press("^Done$") if await self.dialog.count() else await self.answer()

    async def fill_form(self, *texts):
        """Fill in the boxes of the form that is open, in order, and submit it."""
        for index, text in enumerate(texts):
            await self.click(self.dialog.get_by_role("textbox").nth(index))
            await self.keys("ControlOrMeta+a", "Delete")
            await self.page.keyboard.insert_text(text)
        return await self.press("^Submit$")

    async def scroll(self, pixels):
        """Turn the mouse wheel over the messages."""
        feed = await self.page.locator("#feed").bounding_box()
        await self.page.mouse.move(feed["x"] + feed["width"] / 2, feed["y"] + 20)
        await self.page.evaluate(
            "() => { window.scrolled = new Promise(done => addEventListener('scrollend', done, true)) }"
        )
        await self.page.mouse.wheel(0, pixels)
        await self.page.evaluate("window.scrolled")

    def button(self, label):
        within = self.page.locator("body:not(:has(dialog[open])), dialog[open]")
        return within.get_by_role("button", name=re.compile(label.replace("/", r"\/"))).last

    async def answer(self):
        if mistakes := await self.page.get_by_role("alert").all_inner_texts():
            return mistakes[0]
        if await self.dialog.count():
            return None
        texts = self.page.locator(".answer .text:visible")
        if await texts.count():
            assert await texts.first.evaluate(_SEEN_AT), "the answer is out of sight"
        return await self._read(texts, "\n".join)

    async def messages(self):
        """What this seat can see, oldest first."""
        return await self._read(self.page.locator(".message .text"), list)

    async def suggestions(self):
        return await self.page.get_by_role("option").locator("span").all_inner_texts()

    async def screenshot(self, path):
        await self.page.screenshot(path=path)

    async def settle(self):
        await self.page.wait_for_selector("html:not(:has([aria-busy=true]))", state="attached")
        await self.page.evaluate(_NEXT_FRAME)

    async def _read(self, texts, gather):
        return gather([text.replace("\n\n", "\n").replace("\u200b", "") for text in await texts.all_inner_texts()])


@asynccontextmanager
async def browsing(url, *, width=1200, height=800, scale=1, dark=False, touch=False):
    """Fails if the page logs an error, which includes breaking its content security policy."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        try:
            window = await browser.new_page(
                viewport={"width": width, "height": height},
                device_scale_factor=scale,
                has_touch=touch,
                is_mobile=touch,
                color_scheme="dark" if dark else "light",
            )
            errors = []
            window.on("pageerror", errors.append)
            window.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
            await window.goto(url)
            page = Page(window)
            await page.settle()
            yield page
            assert errors == []
        finally:
            await browser.close()
