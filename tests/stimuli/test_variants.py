import re
from itertools import groupby
from pathlib import Path

import pytest
import yaml

from tomsim.errors import InputError
from tomsim.stimuli import variants
from tomsim.stimuli.items import ROLES, Character, Scenario, Stimulus
from tomsim.stimuli.loading import load_stimuli
from tomsim.stimuli.minds import Minds
from tomsim.stimuli.variants import variant_of

LISTS = yaml.safe_load(Path(variants.__file__).with_name("names.yaml").read_text(encoding="utf-8"))
NAMES = {gender: names.split() for gender, names in LISTS.items()}


def items(paths=()):
    return [list(tasks) for _, tasks in groupby(load_stimuli(paths).stimuli, lambda s: s.item)]


def item(speaker="Ada", listener="Ben", text="It is noon.", genders=("female", "male")):
    scenario = Scenario(
        shared_memories=(text,),
        utterance="Hello.",
        options=("To go", "To stay"),
        speaker=Character(name=speaker, gender=genders[0]),
        listener=Character(name=listener, gender=genders[1]),
    )
    labels = {"item": "Ben-1", "phenomenon": "p", "task": "1", "belief_order": 1, "source": "Ben"}
    return [Stimulus(**labels, scenario=scenario, gold={"speaker": None, "listener": "To go"})]


def names(stimulus):
    return tuple(stimulus.scenario.character(role).name for role in ROLES)


def test_a_battery_variant_differs_in_its_names_and_nothing_else():
    for tasks in items():
        renamed = variant_of(tasks, 2, seed=0)
        assert len({names(stimulus) for stimulus in renamed}) == 1
        for old, new in zip(tasks, renamed, strict=True):
            expected = old.model_copy(update={"variant": 2}).model_dump_json()
            for role, before, after in zip(ROLES, names(old), names(new), strict=True):
                assert after in NAMES[old.scenario.character(role).gender]
                expected = re.sub(rf"\b{before}\b", after, expected)
            assert new.model_dump_json() == expected
            assert new.hash != old.hash
            assert all(reading.understood for reading in Minds(new.scenario).readings)


def test_names_follow_the_seed_and_no_two_variants_share_one():
    tasks = item(genders=("male", "male"))
    drawn = [name for n in range(1, 31) for name in names(variant_of(tasks, n, 0)[0])]
    assert len(set(drawn)) == 60
    assert variant_of(tasks, 1, 0) == variant_of(tasks, 1, 0) != variant_of(tasks, 1, 1)
    with pytest.raises(InputError, match="only enough names for 32 variants"):
        variant_of(tasks, 33, 0)


def test_no_name_is_in_two_lists():
    every = [name for listed in NAMES.values() for name in listed]
    assert len(every) == len(set(every))


@pytest.mark.parametrize(
    ("written", "gender"),
    [
        *((written, "female") for written in ("F", " Woman", "female", "she/her")),
        *((written, "male") for written in ("M", "man", "MALE")),
        *((written, "unisex") for written in ("", "non-binary", "she/he")),
    ],
)
def test_a_new_name_has_the_characters_gender(written, gender):
    assert names(variant_of(item(genders=(written, "")), 1, 0)[0])[0] in NAMES[gender]


def test_a_new_name_occurs_in_none_of_the_items_tasks():
    taken = names(variant_of(item(), 1, 0)[0])[0]
    renamed = variant_of(item() + item(text=f"{taken} is away."), 1, 0)
    assert names(renamed[0]) == names(renamed[1])
    assert taken not in names(renamed[0])


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Ben", "Ben's dog and Ben’s cat met Benny.", "{0}'s dog and {0}’s cat met Benny."),
        ("Ben", "BEn is here.", "{0} is here."),
        ("James", "James' dog barks. 'Hi James' he says.", "{0}'s dog barks. 'Hi {0}' he says."),
        ("Will", 'Will will ask: "Will you go, Will?"', '{0} will ask: "Will you go, {0}?"'),
        ("Will", "Will Sam come? Will asks Sam.", "Will Sam come? {0} asks Sam."),
        ("Mark", "Mark the page. Give Mark the mark.", "Mark the page. Give {0} the mark."),
        ("Pat", "Pat gives it a pat.", "{0} gives it a pat."),
        ("Don", "Don't go, Don.", "Don't go, {0}."),
        ("April", "April moved in April, in April's van.", "{0} moved in April, in {0}'s van."),
        ("Zoë", "Zoë waves.", "{0} waves."),
    ],
)
def test_only_the_name_itself_is_replaced(name, text, expected):
    (renamed,) = variant_of(item(listener=name, text=text), 1, 0)
    assert renamed.scenario.shared_memories == (expected.format(names(renamed)[1]),)


def test_a_relative_keeps_the_relation_and_does_not_lend_a_gender():
    (renamed,) = variant_of(item("Ben's mother", "Ben"), 1, 0)
    mother, son = names(renamed)
    assert son in NAMES["male"]
    assert mother == f"{son}'s mother"
    assert (renamed.item, renamed.source) == ("Ben-1", "Ben")


@pytest.mark.parametrize("description", ["The classmate", "waiter", "Mum", "Dr. Lee", "Speaker A"])
def test_descriptions_stay_and_an_item_with_no_name_has_no_variant(description):
    assert names(variant_of(item(description), 1, 0)[0])[0] == description
    assert variant_of(item(description, "The guest"), 1, 0) is None


def test_a_variant_is_made_from_one_item_as_written():
    for tasks, number in ((item(), 0), ([], 1), (variant_of(item(), 1, 0), 2)):
        with pytest.raises(ValueError, match="one item as written"):
            variant_of(tasks, number, 0)


def test_every_item_of_the_study_has_variants(study):
    for tasks in items([study / "stimuli"]):
        for old, new in zip(tasks, variant_of(tasks, 1, 0), strict=True):
            for role, before, after in zip(ROLES, names(old), names(new), strict=True):
                assert (before == after) == before.startswith("The ")
                assert before == after or not re.search(
                    rf"\b{before}\b", new.scenario.model_dump_json()
                )
                if gold := old.gold[role]:
                    assert new.gold[role] == new.scenario.options[old.scenario.options.index(gold)]
