"""Headless Chromium, from the PATH, with no network."""

import shutil

import pytest


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)


@pytest.fixture
def open_page(chromium, tmp_path):
    """Opens a trace, a puzzle or some HTML from a file. It may raise no error, and ask for no other file."""
    pages, complaints = [], []

    def open_page(content, **device):
        file = tmp_path / f"{len(pages)}.html"
        if isinstance(content, str):
            file.write_text(f"<!DOCTYPE html><meta charset='utf-8'>{content}", "utf-8")
        else:
            content.save(file)
        page = chromium.new_page(offline=True, **device)
        pages.append(page)
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda request: request.url == file.as_uri() or complaints.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not complaints
