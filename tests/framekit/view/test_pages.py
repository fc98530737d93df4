import io
import re
from html import unescape
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from marking import marked
from rich.console import Console

import framekit
from framekit import Document, EntailmentPair, Span, UnknownNameError
from framekit.entailment import Entailment
from framekit.view import Mark, highlight, neighbourhood_svg, notebook_html, write_page
from framekit.view.terminal import print_document

pytest_plugins = ["browser"]

TEXT = "🚗 The mayor gave her plan up. A man came who sold cars."
STOP = "Activity_stop", "gave|up", {"Agent": "The mayor", "Activity": "her plan", "Owner": "her"}
CAME = "Arriving", "came", {"Theme": "A man|who sold cars", "Goal": None}
GOLD = marked(TEXT, STOP, CAME, id="d1")
ATTACK = '"><img src=x onerror=alert(1)></style><script>alert(2)</script>{{7*7}}'


def opened(page, path, corpus, **options):
    write_page(corpus, path / "page.html", **options)
    page.goto((path / "page.html").as_uri())
    return page


@given(
    st.text("a<&'\" 🚗", max_size=12), st.lists(st.tuples(st.integers(-2, 14), st.integers(0, 14)))
)
def test_highlighting_keeps_the_text_and_marks_just_what_was_asked(text, offsets):
    html = str(highlight(text, [Mark(Span(start=a, end=b), "c1", text) for a, b in offsets]))
    assert unescape(re.sub("<[^>]*>", "", html)) == text
    wanted = "".join(c for at, c in enumerate(text) if any(a <= at < b for a, b in offsets))
    assert unescape("".join(re.findall("<mark[^>]*>([^<]*)", html))) == wanted


@pytest.mark.browser
def test_overlapping_and_discontinuous_roles_lie_under_their_words(page, tmp_path):
    opened(page, tmp_path, GOLD)
    assert page.locator("mark.trigger").all_inner_texts() == ["gave", "up", "came"]
    under = page.locator(".role").evaluate_all(
        "bars => bars.map(bar => [bar.title.split(':')[0], bar.parentNode.firstChild.textContent])"
    )
    assert [words for role, words in under if role == "Activity"] == ["her", " plan"]
    assert [words for role, words in under if role == "Theme"] == ["A man", "who sold cars"]
    owner, activity = (
        page.get_by_text(r, exact=True).bounding_box() for r in ("Owner", "Activity")
    )
    assert owner["x"] == activity["x"]
    assert owner["y"] + owner["height"] <= activity["y"] + 0.5
    assert page.get_by_text("Goal: INI").is_visible()


@pytest.mark.browser
def test_gold_stands_beside_predicted_with_the_mistakes_marked(page, tmp_path):
    predicted = marked(
        TEXT, ("Activity_stop", "gave|up", {"Agent": "mayor"}), ("Vehicle", "cars", {}), id="d1"
    )
    opened(page, tmp_path, predicted, gold=GOLD)
    left, right = (one.bounding_box() for one in page.get_by_text("Activity_stop").all())
    assert (left["y"], left["x"] < right["x"]) == (right["y"], True)
    assert page.locator(".chip.bad").all_inner_texts() == ["missed", "not in gold"]
    assert page.get_by_text("✗ Agent").count() == 2


@pytest.mark.browser
def test_hostile_text_stays_text_and_the_page_loads_nothing(page, tmp_path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    hostile = marked(ATTACK, (ATTACK, "img", {ATTACK: ATTACK}), id=ATTACK, title=ATTACK)
    opened(page, tmp_path, hostile, title=ATTACK)
    assert page.locator(".sentence").inner_text() == page.title() == ATTACK
    assert page.locator("img, script").count() == 0
    assert requests == [page.url]


@pytest.mark.browser
def test_a_long_filler_wraps_on_a_narrow_screen(page, tmp_path):
    text = "She said " + "very " * 80 + "x" * 200
    page.set_viewport_size({"width": 380, "height": 700})
    opened(page, tmp_path, marked(text, ("Statement", "said", {"Message": text[9:]})))
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


@pytest.mark.browser
def test_a_notebook_cell_leaves_the_notebook_s_styles_alone(page):
    page.set_content(f"<mark id=own>x</mark>{GOLD._repr_html_()}")
    colour = "mark => getComputedStyle(mark).backgroundColor"
    assert page.locator("#own").evaluate(colour) == "rgb(255, 255, 0)"
    assert page.locator("mark.trigger").first.evaluate(colour) == "rgb(28, 36, 48)"


@pytest.mark.browser
def test_a_neighbourhood_s_names_fit_boxes_that_do_not_overlap(page):
    page.set_content(neighbourhood_svg("Getting", depth=2))
    boxes = page.locator("g.frame").evaluate_all(
        "all => all.map(g => [...g.children].map(part => part.getBoundingClientRect().toJSON()))"
    )
    assert len(boxes) > 10
    assert all(box["left"] <= name["left"] and name["right"] <= box["right"] for box, name in boxes)
    for (a, _), (b, _) in combinations(boxes, 2):
        apart = max(a["left"] - b["right"], b["left"] - a["right"], a["top"] - b["bottom"])
        assert max(apart, b["top"] - a["bottom"]) > 0


def test_a_neighbourhood_has_parents_left_and_children_right():
    svg = etree.fromstring(str(neighbourhood_svg("Commerce_buy", types="Inheritance")))
    names = sorted(svg.iterfind("{*}g/{*}text"), key=lambda text: float(text.get("x")))
    assert [name.text for name in names] == ["Getting", "Commerce_buy", "Renting"]
    with pytest.raises(UnknownNameError, match="Killing"):
        neighbourhood_svg("Kiling")


def test_notebooks_draw_pairs_and_frames_but_not_other_models():
    assert "not entailed" in notebook_html(EntailmentPair(text=GOLD, hypothesis=GOLD, label=False))
    killing = notebook_html(framekit.framenet().frame("Killing"))
    assert all(part in killing for part in ("Victim", "murder.v", "<svg"))
    assert notebook_html(Span(start=0, end=1)) is None


def test_whatever_is_left_off_is_said_to_be():
    assert "60 more sentences" in notebook_html(Document(text="It ran. " * 100))
    stream = io.StringIO()
    write_page([GOLD] * 3, stream, limit=2)
    assert stream.getvalue().count("<article") == 2
    assert "Only the first 2" in stream.getvalue()


def printed(document, **options):
    console = Console(file=io.StringIO(), width=20, **options)
    print_document(document, console)
    return console.file.getvalue()


def test_text_is_aligned_and_plain_when_piped():
    assert printed(marked(TEXT, CAME)).splitlines()[2:] == [
        "A man came who sold cars.",
        "  Arriving  36-40        came",
        "    Theme   30-35,41-54  A man who sold cars",
        "    Goal                 (INI)",
    ]


def test_a_terminal_gets_colour_but_never_the_text_s_own_escapes():
    output = printed(
        marked(TEXT + "\x1b[2J[red]", CAME),
        force_terminal=True,
        color_system="standard",
        no_color=False,
    )
    assert "\x1b[34m" in output
    assert "\x1b[2J" not in output
    assert "[red]" in output


def proved():
    def match(text, hypothesis, **fields):
        sides = {"text": text, "hypothesis": hypothesis}
        excerpts = {key: {"start": 0, "end": len(x), "text": x} for key, x in sides.items()}
        return {**excerpts, "by": "frames", **fields}

    role = match("Ann", ATTACK, text_role="Victim", hypothesis_role="Protagonist")
    steps = framekit.framenet().hierarchy.infer("Killing", "Death").steps
    found = match("killed", "died", text_frame="Killing", hypothesis_frame="Death")
    proof = {"alignments": [{**found, "steps": steps, "roles": [role]}], "words": []}
    return Entailment(entailed=True, score=0.9, proof=proof)


@pytest.mark.browser
def test_a_proof_shows_its_frames_steps_and_roles(page):
    page.set_content(proved()._repr_html_())
    assert [" ".join(row.split()) for row in page.locator("tr").all_inner_texts()[1:]] == [
        "Killing killed → Death died Killing → Death Causative_of",
        f"Victim Ann → Protagonist {ATTACK} frames",
    ]


def test_a_judged_pair_is_shown_with_its_proof():
    pair = EntailmentPair(text=GOLD, hypothesis=GOLD, meta=proved().model_dump(mode="json"))
    assert "Causative_of" in notebook_html(pair)
    assert "Entailed" not in notebook_html(pair.replace(meta={"score": "high"}))
