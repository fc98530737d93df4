import pytest

from framekit import Document
from framekit.evidence import Index, build_index, read_claims, verify, verify_many, write_report

pytest_plugins = ["browser"]

CARS = (
    "BMW bought Rover from British Aerospace in 1994. The deal surprised Honda. "
    "Ford planned to buy Fiat in 1985, but the talks collapsed."
)
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def index(tmp_path_factory, data):
    folder = tmp_path_factory.mktemp("verify")
    cars = Document(id="cars", title=MARKUP, text=f"Preface.\f{CARS}")
    build_index([data / "evidence" / "library", cars], folder)
    return Index(folder)


def roles(result):
    return {role.role: role for event in result.sources[0].events for role in event.roles}


def test_a_claim_that_follows_by_frames_is_supported_with_a_proof(index):
    result = verify(index, "British Aerospace sold Rover to BMW.", limit=1)
    assert result.verdict == "supported"
    [alignment, *_] = result.sources[0].entailment.proof.alignments
    assert (alignment.text_frame, alignment.hypothesis_frame) == ("Commerce_buy", "Commerce_sell")


def test_a_conflict_names_the_role_with_offsets_on_both_sides(index):
    claim = "BMW bought Rover in 1998."
    result = verify(index, claim, limit=1)
    assert result.verdict == "refuted"
    assert roles(result)["Buyer"].status == "agrees"
    time = roles(result)["Time"]
    assert time.status == "conflicts"
    assert claim[time.claim[0].start : time.claim[0].end].endswith("1998")
    assert f"Preface.\f{CARS}"[time.source[0].start : time.source[0].end].endswith("1994")


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Toyota bought Rover in 1994.", "refuted"),
        ("Rover bought BMW in 1994.", "refuted"),
        ("British Aerospace sold Rover to Toyota.", "refuted"),
        ("Ford bought Fiat in 1985.", "not enough evidence"),
        ("BMW bought Mini in 1999.", "not enough evidence"),
        ("BMW sued Rover in 1999.", "not enough evidence"),
        ("BMW sued Rover in 1994.", "not enough evidence"),
        ("Penguins eat squid.", "not enough evidence"),
    ],
)
def test_shared_words_are_not_support(index, claim, verdict):
    assert verify(index, claim, limit=1).verdict == verdict


def test_a_date_of_something_else_on_the_page_refutes_nothing(tmp_path):
    text = (
        "The council named the squad on Monday, 4 May 2015, with Tessa Brandt as its captain. "
        "The regional cup will be played in Averly from 20 June 2015."
    )
    build_index([Document(id="cup", text=text)], tmp_path)
    claim = "On 4 May 2015, Tessa Brandt was chosen to play in the regional cup in Averly."
    assert verify(tmp_path, claim).verdict != "refuted"


def test_a_proof_decides_and_a_page_that_disagrees_is_named(tmp_path):
    texts = {"wrong": "BMW bought Rover in 1998.", "right": "Rover was sold to BMW in 1994."}
    build_index([Document(id=name, text=text) for name, text in texts.items()], tmp_path)
    result = verify(tmp_path, "BMW bought Rover in 1994.")
    assert (result.verdict, result.sources[0].hit.id) == ("supported", "right")
    assert result.reason.endswith("wrong disagrees")


@pytest.fixture(scope="module")
def article(index, data):
    return list(verify_many(index, read_claims(data / "evidence" / "averly.wiki"), limit=2))


def test_each_footnoted_claim_of_an_article_gets_its_verdict(article):
    assert [result.verdict for result in article] == [
        "supported",
        "refuted",
        "supported",
        "refuted",
        "not enough evidence",
    ]


@pytest.mark.browser
def test_the_report_shows_conflicts_and_proofs_and_keeps_text_as_text(
    index, article, page, tmp_path
):
    odd = verify(index, f"BMW bought Rover {MARKUP}", limit=1)
    write_report([*article, odd], tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    assert "1899" in page.locator("#claim-2 h2 mark.conflicts").inner_text()
    assert "1894" in page.locator("#claim-2 tr.conflicts").first.inner_text()
    assert "Commerce_sell" in page.locator("#claim-3 pre").first.inner_text()
    assert MARKUP in page.locator("#claim-6 cite").inner_text()
    assert page.locator("img, [src], link:not([rel=icon])").count() == 0
