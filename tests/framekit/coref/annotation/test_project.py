import sqlite3

import pytest
from sklearn.metrics import cohen_kappa_score

import framekit
from framekit import FormatError, FramekitError, coref
from framekit.coref.annotation import Project, StaleDecisionError, Store, agreement
from framekit.metrics.coreference import evaluate_coreference


@pytest.fixture
def news(data):
    return list(framekit.read(data / "coref" / "news.jsonl"))


@pytest.fixture
def project(news, tmp_path):
    with Project(tmp_path / "work.db", news, "lemma") as project:
        yield project


def answer_from_gold(project, gold, name="first"):
    def truth(mention):
        return gold[mention.place[0]].frames[mention.place[1]].cluster

    question, asked = project.question(name), 0
    while question.target:
        same = truth(question.target) == truth(question.candidate[0])
        question = project.decide(name, question.revision, "same" if same else "different")
        asked += 1
    return asked


def act(project, action, *details, name="first"):
    return project.decide(name, project.question(name).revision, action, *details)


def clusters(project, name="first"):
    return [i.cluster for document in project.store.export(name) for i in document.frames]


def test_answering_from_gold_gives_the_gold_clusters(project, news):
    answer_from_gold(project, news)
    assert evaluate_coreference(news, project.store.export()).rates["conll_f1"] == 1
    with pytest.raises(FramekitError, match="every mention has been decided"):
        act(project, "same")


@pytest.mark.parametrize(("backend", "k"), [("lemma", 2), ("events", None)])
def test_a_person_is_asked_as_often_as_the_simulation_counts(news, tmp_path, backend, k):
    (run,) = coref.simulate(news, backend, **({"ks": [k]} if k else {"stops": [0.05]}))
    with Project(tmp_path / "work.db", news, backend, k=k, stop=0.05) as project:
        assert answer_from_gold(project, news) == run.comparisons


def test_an_answer_counts_once_even_from_another_connection(project):
    revision = project.question("first").revision
    with Project(project.store.name) as other:
        after = other.decide("first", revision, "same")
    with pytest.raises(StaleDecisionError):
        project.decide("first", revision, "same")
    assert project.question("first").done == after.done == 2


def test_undo_walks_back_through_every_question_across_topics(project):
    def outline(question):
        return question.done, question.rank, [mention.place for mention in question.candidate]

    history = [project.question("first")]
    while history[-1].target:
        history.append(act(project, ["different", "same", "new"][len(history) % 3]))
    for earlier in [*reversed(history[:-1]), history[0]]:
        assert outline(act(project, "undo")) == outline(earlier)


def test_clusters_merge_and_split_and_undecided_mentions_stay_out(project):
    for action in ("new", "same", "new"):
        act(project, action)
    before = clusters(project)
    assert before[4:] == [None] * 14
    act(project, "merge", 0, [0, 1, 3])
    assert clusters(project)[:4] == ["e1"] * 4
    act(project, "split", 0, [1, 3])
    assert clusters(project)[:4] == ["e1", "e2", "e1", "e2"]
    with pytest.raises(FramekitError, match="have been decided"):
        act(project, "merge", 0, [0, 9])
    act(project, "undo")
    act(project, "undo")
    assert clusters(project) == before


def test_agreement_is_cohens_kappa_over_the_pairs_that_both_decided(project, news):
    answer_from_gold(project, news)
    for action in ("new", "new", "same", "new", "same", "same", "new"):
        act(project, action, name="second")
    (found,) = agreement(project.store)
    pairs = [(a, b) for a in range(8) for b in range(a)]
    sides = [clusters(project, name) for name in ("first", "second")]
    assert found.mentions == 8
    assert found.kappa == pytest.approx(
        cohen_kappa_score(*([side[a] == side[b] for a, b in pairs] for side in sides))
    )
    with pytest.raises(FormatError, match="name one of first, second"):
        project.store.export()


def test_a_file_that_does_not_fit_is_refused_and_left_whole(project, news, tmp_path):
    with pytest.raises(FormatError, match="other documents"):
        Project(project.store.name, news[1:], "lemma")
    with pytest.raises(FormatError, match="ranked by lemma"):
        Project(project.store.name, news, "random")
    (tmp_path / "notes.txt").write_text("Not a database, but long enough to have a header.")
    with pytest.raises(FormatError, match="not a database"):
        Project(tmp_path / "notes.txt", news, "lemma")
    sqlite3.connect(tmp_path / "other.db").execute("CREATE TABLE t (x)")
    with pytest.raises(FormatError, match="not an annotation project"):
        Project(tmp_path / "other.db", news, "lemma")
    sqlite3.connect(project.store.name).execute("PRAGMA user_version = 99")
    with pytest.raises(FormatError, match="newer"):
        Store(project.store.name)
