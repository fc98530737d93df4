from framekit.wordnet import wordnet


def test_forms_lead_to_their_likeliest_lemma():
    assert wordnet().lemmas("fell", "v")[0] == "fall.v"
    assert wordnet().lemmas("cities", "n") == ["city.n"]
    assert wordnet().lemmas("qwzx", "n") == []


def test_hypernyms_run_one_way():
    car, vehicle = (wordnet().entry(word).senses for word in ("car.n", "vehicle.n"))
    assert vehicle[0] in wordnet().broader(car)
    assert car[0] not in wordnet().broader(vehicle)


def test_words_keep_their_derivations_opposites_and_kinds():
    assert "death.n" in wordnet().entry("die.v").derived
    assert wordnet().entry("dead.a").opposites == ("alive.a",)
    assert wordnet().kind("mayor.n") == "noun.person"
    assert wordnet().entry("paris.n").proper and not wordnet().entry("mayor.n").proper
