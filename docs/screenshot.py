"""Remake the README's picture:  uv run --group maintain python docs/screenshot.py"""

import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from lessonkit.report import page
from lessonkit.report.assemble import Explanation
from lessonkit.run.runner import Job, Runner
from lessonkit.words import speaking

ROOT = Path(__file__).resolve().parents[1]
SCRIPT = str(ROOT / "lesson_03/en/05_defer.py")

os.chdir(ROOT)
with Runner(ROOT) as runner, speaking("en"), sync_playwright() as playwright:
    (result,) = runner.run([Job("record.job.main", {"path": SCRIPT, "args": []})])
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    browser = playwright.chromium.launch(
        executable_path=chromium, args=["--disable-background-networking"]
    )
    tab = browser.new_page(viewport={"width": 1280, "height": 700}, device_scale_factor=1.5)
    tab.set_content(page.render(Explanation(result.records, SCRIPT, base=ROOT)))
    tab.click(".finding button")
    tab.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    tab.screenshot(path=ROOT / "docs/run.png", full_page=True)
