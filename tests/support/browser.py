"""The practice table in the system's Chromium, driven through the page as a person would.

async with practice_table() as table, browsing(table.url) as page:
    print(await page.slash("newchar", name="Jack"))
    await page.view_as("GM")

`browsing` also takes the address that `heartbreaker practice --no-browser` prints.
"""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class Page:
    """Each action waits until the bot has answered, and returns the text of the newest message."""

    def __init__(self, page):
        self.page = page
        """Playwright's own, for anything else."""
        self._messages = page.locator(".channel-message")

    async def view_as(self, seat):
        (chosen,) = await self.page.locator("#viewer-picker").select_option(label=seat)
        await self.page.wait_for_function("id => simcordPreview.viewerId === id && simcordPreview.ready", arg=chosen)

    async def slash(self, command, /, **options):
        """An option that is a Python keyword takes a trailing underscore, as in `class_`."""
        await self._compose(command, options)
        return await self._act(self.page.locator("#send-message").click)

    async def press(self, label):
        """The newest button whose label matches a regular expression."""
        buttons = self._messages.locator(".message-components").get_by_role("button", name=re.compile(label))
        return await self._act(buttons.last.click)

    async def fill_form(self, text):
        """Fill in the form that a button opened, and submit it."""
        await self.page.locator(".modal-input").fill(text)
        return await self._act(self.page.locator(".modal-actions").get_by_role("button", name="Submit").click)

    async def messages(self):
        """What this seat can see, oldest first."""
        return await self._messages.locator(".message-content").all_inner_texts()

    async def screenshot(self, path, *, newest=None):
        """The window, or only the newest few messages, which must fit in it."""
        await self.page.mouse.move(0, 0)
        await self.page.locator("#channel-timeline").evaluate("timeline => timeline.scrollTo(0, timeline.scrollHeight)")
        clip = None
        if newest:
            first, last = await self._messages.nth(-newest).bounding_box(), await self._messages.last.bounding_box()
            clip = {**first, "y": first["y"] - 6, "height": last["y"] + last["height"] - first["y"] + 8}
        await self.page.screenshot(path=path, clip=clip, style=".messages-sidebar { box-shadow: none !important }")

    async def _compose(self, command, options):
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        entries = self.page.locator(".command-entry")
        await entries.filter(has=self.page.get_by_text(f"/{command}", exact=True)).click()
        for name, value in options.items():
            await self._give(name.rstrip("_"), str(value))
        await self._settle()

    async def _give(self, name, value):
        field = self.page.locator(f'.command-option-input[data-option="{name}"]')
        suggestions = self.page.locator(".command-suggestion")
        if not await field.count():
            await self.page.locator(".command-ghost").press("Enter")
            await suggestions.get_by_text(name, exact=True).click()
        await field.fill(value)
        # Typing asks the bot for suggestions a moment later, and the page drops a command that is sent meanwhile.
        await self.page.wait_for_function("simcordPreview.commandPicker.autocomplete?.state !== 'loading'")
        await self._settle()
        listed = await field.get_attribute("role") == "combobox"
        heading = self.page.locator(".command-popup-heading")
        if listed and await heading.count() and not (await heading.inner_text()).startswith("OPTIONS MATCHING"):
            await suggestions.get_by_text(value, exact=True).first.click()  # A member, or one of fixed choices.

    async def _act(self, action):
        before = await self.page.evaluate("simcordPreview.lastAction?.requestId ?? null")
        await action()
        await self.page.wait_for_function("id => (simcordPreview.lastAction?.requestId ?? null) !== id", arg=before)
        await self._settle()
        return (await self.messages())[-1]

    async def _settle(self):
        await self.page.wait_for_function("window.simcordPreview?.ready")


@asynccontextmanager
async def browsing(url, *, width=1100, height=900, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        try:
            # Playwright's waits are evaluated in the page, which its content security policy forbids.
            window = await browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale, bypass_csp=True
            )
            await window.goto(url)
            page = Page(window)
            await page._settle()
            yield page
        finally:
            await browser.close()
