import pytest

from framekit import BackendError, Document, FramekitError
from framekit.evidence import Claim, Index, build_index, find, find_many

PAGES = {
    "apart": "White gulls followed the boat all week, and at last the crew saw one whale far off.",
    "near": "Gulls followed the boat all week, and at last the crew saw one white whale far off.",
    "mill": "The mill at Averly closed in 1931. Its wheel was sold.",
    "mine": "The mine at Dunmouth closed in 1931.",
    "rain": "It rains.",
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    build_index([Document(id=name, text=text) for name, text in PAGES.items()], folder)
    return Index(folder)


def ids(evidence):
    return [hit.id for hit in evidence.hits]


def test_dependence_prefers_words_that_stand_together(index):
    assert ids(find(index, "white whale", model="bow")) == ["apart", "near"]
    assert ids(find(index, "white whale", model="sdm")) == ["near", "apart"]


@pytest.mark.parametrize("part", ["paragraph", "title", "links"])
def test_context_says_what_a_claim_is_about(index, part):
    claim = Claim(**{"text": "It closed in 1931.", part: "Averly"})
    assert ids(find(index, claim, model="sdm")) == ["mine", "mill"]
    assert ids(find(index, claim)) == ["mill", "mine"]


def test_the_passage_is_the_sentence_that_matches(index):
    assert find(index, "the wheel was sold").hits[0].passage.text == "Its wheel was sold."


@pytest.mark.parametrize("claim", ["", "?!", "unicorns", "\udcff"])
def test_a_claim_that_matches_nothing_has_no_hits(index, claim):
    assert find(index, claim).hits == ()


def test_many_claims_keep_their_order_and_ids(index):
    claims = [Claim(id="b", text="mine"), Claim(id="a", text="mill")]
    found = find_many(index, claims, limit=1)
    assert [(one.id, ids(one)) for one in found] == [("b", ["mine"]), ("a", ["mill"])]


def test_a_function_can_rerank_and_lift_a_page_into_the_hits(index):
    found = find(index, "closed in 1931", limit=1, rerank=lambda _, page: float("wheel" in page))
    assert ids(found) == ["mill"]
    assert 0 < found.hits[0].score <= 1


def test_a_function_can_give_the_stance_sentence_by_sentence(index):
    def judge(claim, sentence):
        return 0.0 if "wheel" in sentence else 0.9 if "mine" in sentence else 0.5

    hits = find(index, "closed in 1931, rain", stance=True, backend=judge).hits
    found = {hit.id: (hit.stance.label, hit.stance.sentences[0].text) for hit in hits}
    assert found == {
        "mill": ("refutative", "Its wheel was sold."),
        "mine": ("supportive", PAGES["mine"]),
        "rain": ("related", "It rains."),
    }


def test_what_cannot_be_done_is_refused(index):
    with pytest.raises(FramekitError, match="need a claim"):
        find(index, query="mill", stance=lambda *_: 0.5)
    with pytest.raises(BackendError, match="reranking or stance"):
        find(index, "mill", backend="nli")
    with pytest.raises(BackendError, match="from 0 to 1"):
        find(index, "mill", rerank=lambda *_: 7)
