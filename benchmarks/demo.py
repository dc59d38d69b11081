"""Drive `wordcode demo` in Chromium, and count how often its page locks.

Run `python -m benchmarks.demo [ACTIONS]`, with Playwright installed and `chromium` on PATH. The
pauses vary, so that actions meet the demo's clock at every point of its tick. The run stops at the
first lock, and then exits with code 1.
"""

import random
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright
from playwright.sync_api import TimeoutError as NoAnswer

import wordlists
from bot.demo.simulation import TICK

PATIENCE_MS = 90_000
_LAST_ACTION = "simcordPreview.lastAction?.requestId ?? null"
_ANSWERED = f"before => simcordPreview.ready && ({_LAST_ACTION}) !== before"


@contextmanager
def running_demo() -> Iterator[str]:
    command = [sys.executable, "-c", "from bot.cli import app; app()", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert demo.stdout is not None
            yield next(line for line in demo.stdout if "http://" in line).split()[-1]
        finally:
            demo.terminate()


def act(page: Page, chance: random.Random) -> str:
    """Do one thing that a visitor might, and return its name."""
    word = chance.choice(wordlists.secrets(5))
    if (field := page.locator("#modal-root input")).count():
        field.fill(word)
        field.press("Enter")
        return "form"
    kind = chance.choices(["guess", "chat", "Guess", "Hint"], weights=[2, 5, 1, 1])[0]
    button = page.locator(f"#channel-message-list button:has-text('{kind}')")
    if kind in ("Guess", "Hint") and button.count():
        button.last.dispatch_event("click")
        return "button"
    composer = page.locator("#channel-composer-input")
    composer.fill(word if kind == "guess" else f"Is it {word}?")
    composer.press("Enter")
    return "guess" if kind == "guess" else "chat"


def main(wanted: int) -> int:
    chance, done, refused, locks = random.Random(0), Counter[str](), Counter[str](), 0
    with running_demo() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 375, "height": 760})
        page.set_default_timeout(PATIENCE_MS)
        page.goto(url)
        page.wait_for_function("() => window.simcordPreview?.ready", polling=100)
        while done.total() < wanted and not locks:
            page.wait_for_timeout(chance.uniform(0, TICK) * 1000)
            before = page.evaluate(_LAST_ACTION)
            done[act(page, chance)] += 1
            try:
                page.wait_for_function(_ANSWERED, arg=before, polling=100)
            except NoAnswer:
                locks += 1
                print("The page has locked:", page.evaluate("simcordPreview.transport"))
            else:
                receipt = page.evaluate("simcordPreview.lastAction")
                if receipt["rejected"]:
                    refused.update(each["code"] for each in receipt["diagnostics"])
            if done.total() % 25 == 0:
                print(f"{done.total()} actions so far", flush=True)
    print(f"Actions: {done.total()} {dict(done)}. Locks: {locks}. Refused: {dict(refused)}.")
    return locks


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 300))
