import io
import subprocess
import sys
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

import framekit
from framekit.coref.annotation import Project
from framekit.coref.annotation.server import application

pytest_plugins = ["browser"]

MARKUP = "<img src=x onerror=alert(1)> 😀 & <b>"


def document(text, *triggers):
    def spans(words):
        return [{"start": text.index(words), "end": text.index(words) + len(words)}]

    roles = [{"role": "Buyer", "spans": spans("Norvale")}]
    frames = [
        {"frame": "Commerce_buy", "trigger": {"spans": spans(trigger)}, "arguments": roles}
        for trigger in triggers
    ]
    return framekit.Document(id=MARKUP, text=text, frames=frames, topic="dairy")


@pytest.fixture
def database(tmp_path):
    corpus = [
        document(f"{MARKUP} Norvale bought a dairy and hired a cook.", "bought", "hired"),
        document("Norvale buys a dairy, hires a cook, sells a van.", "buys", "hires", "sells"),
    ]
    with Project(tmp_path / "work.db", corpus, "lemma"):
        return tmp_path / "work.db"


@pytest.fixture
def client(database):
    with Project(database) as project:
        yield TestClient(application(project), base_url="http://127.0.0.1:8000")


@contextmanager
def served(database):
    command = [sys.executable, "-m", "framekit", "coref", "annotate", "--db", database]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def press(page, key):
    page.wait_for_timeout(320)
    with page.expect_response("**/decide"):
        page.keyboard.press(key)


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://example.org"},
        {"origin": "http://127.0.0.1:9999"},
        {"origin": "null"},
        {"host": "example.org", "origin": "http://example.org"},
        {"content-type": "text/plain"},
    ],
)
def test_other_sites_cannot_post(client, headers):
    look = client.post("/look", json={"annotator": "a"}).json()
    decision = {"annotator": "a", "revision": look["revision"], "action": "same"}
    assert client.post("/decide", json=decision, headers=headers).status_code == 403
    assert client.post("/decide", json=decision).json()["done"] == look["done"] + 1
    assert client.post("/decide", json=decision).status_code == 409


def test_the_page_cannot_be_framed_and_bad_requests_are_explained(client):
    assert "frame-ancestors 'none'" in client.get("/").headers["content-security-policy"]
    assert client.post("/look", json={"annotator": " "}).status_code == 422
    assert "unknown annotator" in client.get("/export?annotator=nobody").json()["detail"]


@pytest.mark.browser
def test_annotating_by_keyboard_survives_a_double_press_a_second_tab_and_a_kill(
    page, chromium, database
):
    count = page.locator("#count")
    with served(database) as address:
        page.goto(address)
        page.get_by_label("Your name").fill("first")
        page.keyboard.press("Enter")
        expect(page.locator("#target mark.trigger")).to_have_text("hired")
        expect(page.locator("#candidate mark.role")).to_have_text("Norvale")
        expect(page.locator("#target .text")).to_contain_text(MARKUP)
        assert page.locator("#view img").count() == 0

        other = chromium.new_page()
        other.goto(page.url)
        expect(other.locator("#count")).to_have_text("1 of 5 mentions")

        # The second press comes at the worst moment: just as the next question appears.
        page.evaluate("""() => new MutationObserver((_, self) => {
            self.disconnect();
            const press = new KeyboardEvent("keydown", { key: "n" });
            Object.defineProperty(press, "timeStamp", { value: decidedAt + 100 });
            dispatchEvent(press);
        }).observe(document.querySelector("#view"), { childList: true })""")
        press(page, "n")
        page.wait_for_timeout(300)
        page.reload()
        expect(count).to_have_text("2 of 5 mentions")

        press(other, "s")
        expect(other.locator("#notice")).to_contain_text("already answered")
        expect(other.locator("#count")).to_have_text("2 of 5 mentions")

        press(page, "d")
        expect(page.locator("#candidate h2")).to_contain_text("Candidate 2 of 2")
        press(page, "u")
        expect(page.locator("#candidate mark.trigger")).to_have_text("bought")
        press(page, "s")
        expect(count).to_have_text("3 of 5 mentions")

    page.wait_for_timeout(320)
    page.keyboard.press("s")
    expect(page.locator("#notice")).to_contain_text("did not answer")

    with served(database) as address:
        page.goto(f"{address}?annotator=first")
        expect(count).to_have_text("3 of 5 mentions")
        press(page, "n")
        press(page, "n")
        expect(page.locator("#finished")).to_be_visible()

        page.get_by_role("button", name="Clusters").click()
        for action, members, left in [("Merge", [1, 3, 4], 2), ("Split", [4], 3)]:
            for member in members:
                page.locator(f".cluster input[value='{member}']").check()
            page.wait_for_timeout(320)
            page.get_by_role("button", name=action).click()
            expect(page.locator(".cluster")).to_have_count(left)
        with page.expect_download() as download:
            page.get_by_role("link", name="JSONL").click()
        exported = framekit.read(io.BytesIO(download.value.path().read_bytes()))
        assert [i.cluster for d in exported for i in d.frames] == ["e1", "e2", "e1", "e2", "e3"]

        other.goto(f"{address}?annotator=second")
        expect(other.locator("#target")).to_be_visible()
        press(other, "n")
        other.close()
        page.get_by_role("button", name="Agreement").click()
        expect(page.locator("table")).to_contain_text("first and second")
