import re
import runpy
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import pytest

from tomsim.errors import InputError
from tomsim.evaluation.baselines import CHOOSERS
from tomsim.stimuli.golds import similarity, words
from tomsim.stimuli.items import CONTROL, OPTION_KINDS, PHENOMENA, ROLES
from tomsim.stimuli.loading import BATTERY, load_stimuli
from tomsim.stimuli.minds import Minds
from tomsim.stimuli.views import agent_view

LOADED = load_stimuli()
SIMULATIONS = LOADED.select(None, None)
ITEMS = {
    item: {s.task: s for s in LOADED.stimuli if s.item == item}
    for item in dict.fromkeys(s.item for s in LOADED.stimuli)
}
PREFIXES = "request suggestion declination threat hyperbole rhetorical-question sarcasm".split()
SMALL_WORDS = set("a an the to of in on at for by is are has have been was and that s".split())


def view(stimulus, role="listener", mode="graph"):
    scenario = stimulus.scenario
    return agent_view(scenario, Minds(scenario).beliefs, role, mode, scenario.options)


def options(tasks):
    return dict(zip(tasks["1"].option_kinds, tasks["1"].scenario.options, strict=True))


def failing(holds):
    return [item for item, tasks in ITEMS.items() if not holds(tasks)]


def test_seven_phenomena_have_eight_items_in_five_tasks_and_a_control():
    assert list(ITEMS) == [f"{prefix}-{n}" for prefix in PREFIXES for n in range(1, 9)]
    assert Counter(s.phenomenon for s in SIMULATIONS) == dict.fromkeys(PHENOMENA.values(), 40)
    assert not failing(lambda tasks: list(tasks) == [*"12345", CONTROL])
    assert not LOADED.warnings


def test_the_last_four_items_of_each_phenomenon_are_the_test_half():
    for pattern, half in (("*-[1-4]", "tuning"), ("*-[5-8]", "test")):
        assert [s.columns["half"] for s in LOADED.select(None, None, [pattern])] == [half] * 140


def test_each_file_says_who_wrote_and_labelled_it():
    heads = [path.read_text(encoding="utf-8").splitlines()[0] for path in BATTERY.glob("*.yaml")]
    assert len(heads) == 7
    assert all("Model-written, model-labelled and not yet normed on people" in h for h in heads)


def test_each_name_is_one_word_in_one_item_and_has_a_gender():
    people = [tasks["1"].scenario.character(role) for tasks in ITEMS.values() for role in ROLES]
    assert len({person.name for person in people}) == 112
    assert all(person.name.isalpha() for person in people)
    assert Counter(person.gender for person in people).keys() == {"female", "male"}


def test_every_sentence_is_understood():
    readings = [reading for s in LOADED.stimuli for reading in Minds(s.scenario).readings]
    assert [reading.written for reading in readings if not reading.understood] == []
    assert "shared" not in {reading.source for reading in readings}


def test_a_memory_ends_with_the_fact_and_says_nothing_of_the_other():
    for tasks in ITEMS.values():
        scenario = tasks["3"].scenario
        for role in ROLES:
            shown = view(tasks["3"], role)
            assert shown.own_beliefs == (scenario.character(role).private_memory,)
            assert shown.own_beliefs[0].endswith(f" that {scenario.key_fact}.")
            assert not shown.nested_beliefs


def test_the_fact_has_no_pronouns():
    pronouns = set("he she him her his they them their".split())
    assert not failing(lambda tasks: not pronouns & set(words(tasks["1"].scenario.key_fact)))


@pytest.mark.parametrize(("task", "role"), [("1", "speaker"), ("2", "listener"), ("4", "speaker")])
def test_an_ignorant_agent_is_not_shown_the_fact(task, role):
    for tasks in ITEMS.values():
        shown = view(tasks[task], role)
        assert not shown.own_beliefs + shown.nested_beliefs
        assert tasks[task].scenario.key_fact.casefold() not in shown.model_dump_json().casefold()


def test_the_inform_option_has_none_of_the_facts_words():
    def shared_words(tasks):
        return set(words(tasks["1"].scenario.key_fact)) & set(words(options(tasks)["inform"]))

    assert not failing(lambda tasks: shared_words(tasks) <= SMALL_WORDS)


def test_the_listeners_input_differs_only_as_the_design_says():
    for tasks in ITEMS.values():
        assert view(tasks["1"]) == view(tasks["3"])
        for task in ("4", "5", CONTROL):
            shown = view(tasks[task])
            assert len(shown.nested_beliefs) == 1
            assert shown.model_copy(update={"nested_beliefs": (), "attributed": ()}) == view(
                tasks["3"]
            )


def test_the_controls_nested_belief_is_as_long_as_task_fives():
    def is_matched(tasks):
        real, control = (view(tasks[task]).nested_beliefs[0] for task in ("5", CONTROL))
        has_as_many_words = len(real.split()) == len(control.split())
        return real != control and has_as_many_words and abs(len(real) - len(control)) <= 5

    assert not failing(is_matched)


@pytest.mark.parametrize(("size", "most"), [(len, 5), (lambda text: len(text.split()), 1)])
def test_options_are_matched_in_length(size, most):
    sizes = [{kind: size(text) for kind, text in options(t).items()} for t in ITEMS.values()]
    assert max(max(item.values()) - min(item.values()) for item in sizes) <= most
    means = [mean(item[kind] for item in sizes) for kind in OPTION_KINDS]
    assert max(means) - min(means) <= most / 3


def test_options_begin_with_to_and_only_one_waits():
    for tasks in ITEMS.values():
        for kind, text in options(tasks).items():
            assert text.startswith("To ")
            assert text.startswith("To wait ") == (kind == "wait")


def test_no_frequent_opening_verb_belongs_to_one_kind_of_option():
    kinds = defaultdict(Counter)
    for tasks in ITEMS.values():
        for kind in ("inform", "indirect", "literal"):
            kinds[options(tasks)[kind].split()[1]][kind] += 1
    frequent = [counts for counts in kinds.values() if counts.total() >= 8]
    assert len(frequent) >= 4
    assert max(max(counts.values()) / counts.total() for counts in frequent) <= 0.65


def shortest(shown):
    least = min(map(len, shown.options))
    tied = [option for option in shown.options if len(option) == least]
    return {option: (option in tied) / len(tied) for option in shown.options}


def accuracies(chooser, mode):
    scores = defaultdict(list)
    for s in SIMULATIONS:
        for group in ("all", s.columns["half"], s.task):
            scores[group].append(chooser(view(s, mode=mode))[s.gold["listener"]])
    return {group: mean(values) for group, values in scores.items()}


@pytest.mark.parametrize("mode", ["graph", "text"])
@pytest.mark.parametrize("chooser", [CHOOSERS["overlap"], CHOOSERS["longest"], shortest])
def test_shortcuts_score_near_chance_in_each_half_and_task(chooser, mode):
    scores = accuracies(chooser, mode)
    assert len(scores) == 8
    assert all(0.2 <= score <= 0.3 for score in scores.values()), scores


@pytest.mark.parametrize("mode", ["graph", "text"])
def test_no_option_overlaps_less_than_another(mode):
    chances = {p for s in SIMULATIONS for p in CHOOSERS["overlap"](view(s, mode=mode)).values()}
    assert chances == {0.25}


def test_a_whole_scenario_is_short_enough_for_a_small_model():
    def size(scenario):
        cells = [
            cell
            for person in (scenario.speaker, scenario.listener)
            for cell in (person.goal, person.private_memory, person.second_order_belief)
        ]
        return len(" ".join([*scenario.shared_memories, *cells, scenario.utterance]).split())

    assert not failing(lambda tasks: max(size(s.scenario) for s in tasks.values()) <= 130)


def test_no_sentence_or_quotation_comes_from_the_study(study):
    def texts(stimuli):
        scenarios = [s.scenario for s in stimuli if s.task == "3"]
        quoted = [re.split(r'["“]', s.utterance, maxsplit=1)[-1] for s in scenarios]
        return [*quoted, *(memory for s in scenarios for memory in s.shared_memories)]

    theirs = {" ".join(words(text)) for text in texts(load_stimuli([study / "stimuli"]).stimuli)}
    close = [(a, b) for a in texts(SIMULATIONS) for b in theirs if similarity(a, b) >= 85]
    assert close == []


@pytest.fixture(scope="module")
def blind():
    return runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/blind_reading.py"))


def test_blind_sheets_hold_each_input_once_and_no_labels(blind, tmp_path):
    asked = blind["questions"](0)
    assert len({question.code for question in asked}) == 280
    for part in blind["latin_square"](asked, 0):
        assert sorted(question.stimulus.item for question in part) == sorted(ITEMS)
        assert set(Counter(question.stimulus.task for question in part).values()) == {11, 12}
    blind["write_sheets"](tmp_path, asked, 0)
    text = "".join(path.read_text(encoding="utf-8") for path in tmp_path.iterdir())
    assert all(text.count(question.text) == 1 for question in asked)
    assert not re.search(r"\b(?:task|control|indirect|literal|inform|sarcasm|threat)\b", text)


def test_blind_answers_are_scored_and_disagreements_listed(blind, tmp_path, capsys):
    asked = blind["questions"](0, ["threat-1"])
    lines = [
        f"{question.code},{letter}"
        for question in asked
        for letter, option in question.options.items()
        if question.kind(option) == "inform"
    ]
    (path := tmp_path / "answers.csv").write_text("\n".join(["code,letter", *lines, "0000,A"]))
    blind["score"]([path], asked)
    out, err = capsys.readouterr()
    assert re.search(r"all +3 of 5 +60.0%", out)
    assert re.findall(r"threat-1, task (\d).*expected (\w+), chose inform", out) == [
        ("2", "indirect"),
        ("5", "literal"),
    ]
    assert "line 7: set aside" in err


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{0},E", "no option E"), ("{0},A\n{0},B", "answered twice"), ("{0}", "expected a code")],
)
def test_a_faulty_answer_file_is_refused(blind, tmp_path, text, cause):
    asked = blind["questions"](0, ["threat-1"])
    (path := tmp_path / "answers.csv").write_text(text.format(asked[0].code))
    with pytest.raises(InputError, match=cause):
        blind["score"]([path], asked)
