"""The explorer in real JupyterLab, and the report, driven with a mouse and a keyboard in Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import time

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import objdisc

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
expect.set_options(timeout=90_000)
MARKUP = "<img src=x onerror=document.title='hacked'>"


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(90_000)
        yield page
        browser.close()


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook that opens the explorer, in a JupyterLab that only this machine can reach."""
    cell = nbformat.v4.new_code_cell("import objdisc\n\nobjdisc.Index('photos', progress=False).explore(classes=3)")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), tmp_path / "explore.ipynb")
    folders = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("RUNTIME", "CONFIG", "DATA")}
    options = ["--ip=127.0.0.1", "--port=0", "--no-browser", "--allow-root", "--LabApp.expose_app_in_browser=True"]
    options += ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    environment = os.environ | folders | {"JUPYTER_TOKEN": (token := secrets.token_hex())}
    with subprocess.Popen(["jupyter-lab", *options], cwd=tmp_path, env=environment) as server:
        try:
            while not list((tmp_path / "RUNTIME").glob("jpserver-*-open.html")):
                assert server.poll() is None
                time.sleep(0.1)
            port = json.loads(next((tmp_path / "RUNTIME").glob("jpserver-*.json")).read_text())["port"]
            yield f"http://127.0.0.1:{port}/doc/tree/explore.ipynb?token={token}"
        finally:
            server.terminate()


def run_cell(page):
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'")
    page.evaluate("jupyterapp.shell.collapseLeft(), void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".objdisc-tiles button").first).to_be_visible()


def test_explorer(photos, lab, page, tmp_path):
    page.goto(lab)
    run_cell(page)
    status, classes = page.locator("span[role=status]").first, page.locator(".widget-select select")

    def click(text):
        page.get_by_role("button", name=text, exact=True).click()

    tile = page.locator(".objdisc-tiles button").nth(3)
    tile.click()
    expect(page.locator("span[role=status]").nth(1)).to_have_text(name := tile.get_attribute("title"))
    page.locator(".objdisc-photo button.chosen").click()
    expect(status).to_have_text("24 hits for 1 object.")
    expect(page.get_by_role("tab", name="Hits")).to_have_attribute("aria-selected", "true")
    assert name in [page.locator(".objdisc-tiles:visible button").nth(n).get_attribute("title") for n in range(4)]

    page.locator(".objdisc-tiles:visible button").nth(2).click()
    page.get_by_text("Add to the query").click()
    area = page.locator(".objdisc-photo img").bounding_box()
    page.mouse.move(area["x"] + 0.1 * area["width"], area["y"] + 0.2 * area["height"])
    page.mouse.down()
    page.mouse.move(area["x"] + 0.45 * area["width"], area["y"] + 0.7 * area["height"], steps=4)
    page.mouse.up()
    expect(status).to_have_text("24 hits for 2 objects.")
    hits = page.locator(".objdisc-tiles:visible").first
    before = hits.inner_text()
    page.locator(".noUi-handle").press("End")
    expect(hits).not_to_have_text(before, use_inner_text=True)
    page.screenshot(path=tmp_path / "hits.png")

    page.locator(".widget-text input").fill(MARKUP)
    click("Rename")
    expect(classes).to_contain_text(MARKUP)
    classes.select_option(index=1)
    for text, left in [("Split", 4), ("Merge into", 3), ("Drop", 2), ("Undo", 3)]:
        click(text)
        expect(classes.locator("option")).to_have_count(left + 1)
    page.get_by_role("tab", name="Map").click()
    page.wait_for_function("document.querySelector('.objdisc-map canvas').toDataURL().length > 40000")
    page.locator(".objdisc-map canvas").click(position={"x": 30, "y": 30})
    page.screenshot(path=tmp_path / "map.png")
    options = classes.inner_text()

    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    run_cell(page)
    assert classes.inner_text() == options and page.title() != "hacked"
    assert MARKUP in objdisc.discover(photos, 3).export(tmp_path / "set", "yolo").read_text()


def test_report_by_keyboard_on_a_narrow_screen(photos, page, tmp_path):
    (photos / "00.png").rename(photos / f"{MARKUP}.png")
    found = objdisc.discover(photos, 2).rename(0, MARKUP)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(found.move(found.objects[1], -1).save(tmp_path / "out").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#classes h2")).to_have_text([MARKUP, "class 1"])
    expect(page.locator("#apart .group h2")).to_have_text(["unusual", "unassigned"])

    page.locator(".toggle").first.focus()
    for key in ("Enter", "Tab", "Enter", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#facts")).to_contain_text(" 2 of ")
    page.keyboard.press("Escape")
    expect(page.locator("#viewer")).to_be_hidden()
    assert (
        page.locator("#classes .group").first.locator(".tile").count() > 4 and not errors and page.title() != "hacked"
    )
