import pytest
from scripted import SAMPLES, embed

from tomsim import FactStore, InputError


@pytest.fixture
def store():
    facts = FactStore(embed)
    for fact in ("Bo likes strong tea.", "Bo owns a red bicycle.", "Bo works at night."):
        facts.add("Bo", fact)
    facts.add("Cy", "Cy likes strong coffee.")
    return facts


def test_a_search_ranks_one_persons_facts(store):
    assert store.search("Bo", "red bicycle", limit=2)[0] == "Bo owns a red bicycle."
    assert store.search("Cy", "red bicycle") == ["Cy likes strong coffee."]
    assert store.search("Di", "red bicycle") == []


def test_facts_are_saved_reloaded_listed_and_deleted(store, tmp_path):
    store.delete("Bo", "Bo works at night.")
    store.add("Zoë", "Zoë 喜欢茶.")
    store.save(tmp_path / "facts.json")
    loaded = FactStore.load(tmp_path / "facts.json", embed)
    assert loaded.people() == ["Bo", "Cy", "Zoë"]
    assert loaded.facts("Bo") == ["Bo likes strong tea.", "Bo owns a red bicycle."]
    assert not loaded.add("Bo", "bo likes strong tea")
    loaded.delete("Cy")
    assert loaded.search("Cy", "coffee") == []
    with pytest.raises(InputError, match="no facts about Cy, only about Bo, Zoë"):
        loaded.delete("Cy")
    with pytest.raises(InputError, match="not among the facts"):
        loaded.delete("Bo", "Bo works at night.")


def test_a_format_1_file_opens_whole():
    loaded = FactStore.load(SAMPLES / "facts-format-1.json", embed)
    assert {person: len(loaded.facts(person)) for person in loaded.people()} == {"Bo": 2, "Zoë": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": 1,\n"facts": ', "line 2: not JSON"),
        ('["Bo likes tea."]', "no 'format'"),
        ('{"format": 2, "facts": {}}', "Upgrade tomsim"),
        ('{"format": 1, "facts": {"Bo": [3]}}', "facts > Bo > 0"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, cause):
    (tmp_path / "facts.json").write_text(content)
    with pytest.raises(InputError, match=f"facts.json.*{cause}"):
        FactStore.load(tmp_path / "facts.json", embed)


@pytest.mark.real_model
def test_a_paraphrase_is_redundant_but_a_denial_or_another_number_is_not():
    store = FactStore()
    assert store.add("Bo", "Bo needs two packages of firewood.")
    assert not store.add("Bo", "Bo needs two firewood packages.")
    assert store.add("Bo", "Bo needs three packages of firewood.")
    assert store.add("Bo", "Bo does not need two packages of firewood.")
    assert store.add("Bo", "Bo has a dog.")
    assert store.search("Bo", "pets", limit=1) == ["Bo has a dog."]
