import re
import shutil
from functools import partial

import pytest
from batching import to_the_end
from scripted import SAMPLES, ScriptedModel, calls, records

import tomsim
from tomsim.components.memory_bank import BANK_KEYS, memories_under
from tomsim.models.providers import load_spelling
from tomsim.prompts import Prompts
from tomsim.stimuli.items import FIRST_RULES
from tomsim.stimuli.languages import find_language
from tomsim.stimuli.writing.files import write_template
from tomsim.study import model_pool, simulation_study
from tomsim.study.replay import replay

RUN = {"limit": 1, "until": "action", "progress": False}
GERMAN = (SAMPLES / "de.language.yaml").read_text()
GERMAN_BANK = "".join(f"  {key}: '{{{{ name }}}} malte {n}.'\n" for n, key in enumerate(BANK_KEYS))
ITEM = """
  - id: rad-{0}
    language: {0}
    phenomenon: Bitte
    shared_memories: [Sara und Nico wohnen zusammen.]
    utterance: 'Sara fragt Nico: "Hast du ein Rad?"'
    fact: der Reifen platt ist
    speaker: {{name: Sara}}
    listener: {{name: Nico}}
    options: {{inform: Vom Defekt erzählen, indirect: Es holen, literal: Ja sagen}}
"""
BARRED = {
    "en": r"he|she|his|hers?|him|\w+self|kn[eo]w\w*|tell\w*|told|sa(y|id)\w*|hid\w*|secret\w*|"
    r"\w*underst\w+|ask\w*|request\w*|sarcas\w+|wait\w*|notic\w+|warn\w*|explain\w*|forg[eo]t\w*",
    "it": r"lui|lei|è|sape\w+|saputo|d(etto|iceva)|nasco\w+|segret\w+|chie[ds]\w+|aspett\w+",
}


def bank(language, name):
    prompts = Prompts()
    prompts.translate(language, find_language(language, None).prompts, SAMPLES)
    return [memories_under(key, name, prompts.in_language(language)) for key in BANK_KEYS]


def memories(folder, role="listener"):
    return [[m.text for m in s.agents[role].persona.formative_memories] for s in records(folder)]


def sources(folder):
    return {
        s.stimulus.item: {m.method for m in s.agents["listener"].persona.formative_memories}
        for s in records(folder)
    }


def own_prompts(tmp_path, file, text):
    (folder := tmp_path / "prompts").mkdir(exist_ok=True)
    (folder / f"{file}.prompts.yaml").write_text(text)
    return folder


def items(tmp_path, *languages, german=GERMAN):
    (tmp_path / "de.language.yaml").write_text(german)
    (path := tmp_path / "rad.yaml").write_text(
        "format: 1\nitems:" + "".join(map(ITEM.format, languages))
    )
    return partial(tomsim.run, path, out=tmp_path / "out", until="action", tasks=[1])


@pytest.mark.parametrize("language", BARRED)
def test_the_bank_is_whole_even_and_off_the_subject(language):
    keys = bank(language, "Ada")
    texts = [text for key in keys for text in key]
    assert (len(keys), min(map(len, keys)), len(set(texts))) == (25, 4, len(texts))
    assert [t for t in texts if not re.fullmatch(r"Ada( [^ .]+){14,21}\.", t)] == []
    assert re.findall(rf"\b(?:{BARRED[language]})\b", " ".join(texts)) == []


def test_every_task_and_model_gets_the_same_memories_with_no_call(tmp_path, monkeypatch):
    asked = []
    for name in ("one", "other"):
        model = ScriptedModel(f"hf/{name}")
        monkeypatch.setattr(model_pool, "load_model", lambda *_, model=model: model)
        rows = tomsim.run(out=tmp_path / name, model=f"hf/{name}", **RUN)
        assert set(rows["memories"]) == {"bank"}
        assert {q.key for request in model.requests for q in request.questions} == {"action"}
        asked.append({request.context for request in model.requests})
    assert asked[0] == asked[1]
    agents = [one.agents["listener"] for one in records(tmp_path / "one")]
    ((persona, recalled),) = {(a.persona.model_dump_json(), a.recalled) for a in agents}
    assert (persona.count('"rule"'), len(recalled)) == (5, 2)
    contexts = [call.request.context for call in calls(tmp_path / "one", "action", "listener")]
    assert [" ".join(recalled) in context for context in contexts] == [True] * 5


def test_memories_fit_the_levels_vary_with_the_seed_and_differ_between_roles(tmp_path, model):
    tomsim.run(out=tmp_path, tasks=[1], repeats=60, **RUN)
    seen = set()
    for simulation in records(tmp_path):
        drawn = []
        for agent in simulation.agents.values():
            keys, persona = bank("en", agent.view.name), agent.persona
            for n, level in enumerate(persona.traits.values()):
                key = 5 * n + (level - 1) // 2
                drawn.append((key, keys[key].index(persona.formative_memories[n].text)))
        assert len(set(drawn)) == 10
        seen |= set(drawn)
    assert len(seen) > 95


def test_fixing_a_trait_changes_only_its_memory(tmp_path, model):
    for level in (2, 9):
        traits = f"listener.extraversion={level}"
        tomsim.run(out=tmp_path / str(level), tasks=[1], traits=traits, **RUN)
    (low,), (high,) = memories(tmp_path / "2"), memories(tmp_path / "9")
    assert [a == b for a, b in zip(low, high, strict=True)] == [True, True, False, True, True]
    assert memories(tmp_path / "2", "speaker") == memories(tmp_path / "9", "speaker")


def test_a_run_resumes_with_its_source_and_replays_with_no_embedder(tmp_path, model, monkeypatch):
    tomsim.run(out=tmp_path, **RUN)
    tomsim.run(out=tmp_path, memories="bank", **RUN | {"limit": 4})
    with pytest.raises(tomsim.InputError, match="memories was bank, now model"):
        tomsim.run(out=tmp_path, memories="model", **RUN)
    monkeypatch.setattr(model_pool, "load_embedder", None)
    assert replay(tmp_path, None)[:2] == (20, [])


def test_agents_without_personas_need_no_embedder(tmp_path, model, monkeypatch):
    monkeypatch.setattr(model_pool, "load_embedder", None)
    rows = tomsim.run(out=tmp_path, personas=False, **RUN)
    assert set(rows.status) == {"ok"}


def test_a_run_of_0_1_goes_on_with_the_models_memories(tmp_path, model, monkeypatch):
    run = partial(tomsim.run, out=tmp_path, **RUN)
    with monkeypatch.context() as as_then:
        as_then.setattr(simulation_study, "rules_of", lambda _: FIRST_RULES)
        run(tasks=[1])
    with pytest.raises(tomsim.InputError, match=r"--memories bank: .* began with tomsim 0\.1"):
        run(memories="bank")
    assert "memories" not in run(memories="model", tasks=[2])
    assert "memories" not in run()
    assert [len(texts) for texts in memories(tmp_path)] == [3] * 5


def test_the_bank_spares_a_round_of_batch_files_and_a_stage_of_a_dry_run(tmp_path, tomsim_command):
    for source, count in (("bank", 1), ("model", 2)):
        out = tmp_path / source
        run = partial(tomsim.run, out=out, model="batch/m", memories=source, **RUN)
        assert len(to_the_end(run, out)[1]) == count
        flags = ("--model", "openai/m", "--limit", 1, "--memories", source)
        code, text = tomsim_command("run", "--dry-run", *flags)
        assert (code, "Formative memories" in text) == (0, source == "model")


@pytest.mark.parametrize(
    ("text", "given", "source", "warns"),
    [
        ("memory: What did {{ name }} do?", None, "model", True),
        ("youth: a youngster", None, "model", True),
        ("youth: a youngster", "model", "model", False),
        ("youth: a youngster", "bank", "bank", False),
        ("very: so {{ word }}", None, "bank", False),
    ],
)
def test_own_prompts_for_writing_memories_are_used(
    tmp_path, model, caplog, text, given, source, warns
):
    run = {"prompts": own_prompts(tmp_path, "persona", text), "memories": given, **RUN}
    for tasks in ([1], [2]):
        assert set(tomsim.run(out=tmp_path / "out", tasks=tasks, **run)["memories"]) == {source}
    assert ("the model writes the formative memories" in caplog.text) == warns


def test_without_personas_there_is_no_source(tmp_path, model, caplog):
    with pytest.raises(tomsim.InputError, match="--no-personas leaves them out"):
        tomsim.run(out=tmp_path / "a", personas=False, memories="bank", **RUN)
    assert "memories" not in tomsim.run(out=tmp_path / "a", personas=False, **RUN)
    assert "memories" not in tomsim.run(out=tmp_path / "b", framing="plain", memories="bank", **RUN)
    assert "--memories is not used" in caplog.text


def test_a_study_has_memories_of_its_own(tmp_path, model):
    folder = own_prompts(tmp_path, "memories", "openness_9_10: |\n\n  {{ name }} drew maps.\n")
    items(tmp_path, "en", "it")(prompts=folder, traits="openness=9")
    assert [texts[0] for texts in memories(tmp_path / "out")] == ["Nico drew maps."] * 2
    shutil.rmtree(folder)
    assert replay(tmp_path / "out", None)[:2] == (2, [])


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ('" "', "key 'openness_1_2': there is no memory"),
        ("", "line 1: expected lines"),
        ("|\n  {{ name }} drew\n  maps.", "key 'openness_1_2': “maps.” lacks the name"),
        ("'{{ nome }} drew maps.'", "key 'openness_1_2': 'nome' is undefined"),
    ],
)
def test_a_faulty_key_is_refused_before_the_run(tmp_path, value, message):
    folder = own_prompts(tmp_path, "memories", f"openness_1_2: {value}")
    with pytest.raises(tomsim.InputError, match=f"memories.prompts.yaml, {message}"):
        tomsim.run(out=tmp_path / "out", prompts=folder, **RUN)


def test_the_model_writes_for_a_language_with_no_bank(tmp_path, model, caplog):
    run = items(tmp_path, "en", "it", "de")
    run()
    assert sources(tmp_path / "out") == {
        "rad-en": {"rule"},
        "rad-it": {"rule"},
        "rad-de": {"reply"},
    }
    assert "de.language.yaml has no bank of memories" in caplog.text
    run(items=["rad-en"])
    assert replay(tmp_path / "out", None)[:2] == (3, [])
    with pytest.raises(tomsim.InputError, match=r"memories\.source@de has changed"):
        items(tmp_path, "en", "it", "de", german=GERMAN + GERMAN_BANK)(tasks=[2])


def test_a_language_needs_every_key_of_its_bank(tmp_path, model, caplog):
    items(tmp_path, "de", german=GERMAN + GERMAN_BANK)()
    assert all(text.startswith("Nico malte") for text in memories(tmp_path / "out")[0])
    assert "bank" not in caplog.text
    items(tmp_path, "de", german=GERMAN + GERMAN_BANK.partition("\n")[2])(out=tmp_path / "part")
    assert sources(tmp_path / "part") == {"rad-de": {"reply"}}
    assert "de.language.yaml lacks memories.openness_1_2" in caplog.text
    empty = GERMAN_BANK.replace("{{ name }} malte 0.", "")
    with pytest.raises(tomsim.InputError, match=r"de.language.yaml, key .*: there is no memory"):
        items(tmp_path, "de", german=GERMAN + empty)(out=tmp_path / "empty")


def test_a_template_holds_the_bank_as_comments_and_check_does_not_miss_it(tmp_path, model):
    write_template(path := tmp_path / "new.language.yaml")
    items(tmp_path, "de", german=path.read_text())
    assert "memories." not in str(tomsim.check(tmp_path / "rad.yaml").findings)
    items(tmp_path, "de", german=re.sub(r"(?m)^#  ", "  ", path.read_text()))()
    assert sources(tmp_path / "out") == {"rad-de": {"rule"}}


@pytest.mark.real_model
def test_a_real_model_reads_the_bank_and_the_real_embedder_recalls_from_it(tmp_path):
    name = "hf/google/flan-t5-small"
    for language in BARRED:
        text = " ".join(text for key in bank(language, "Ada") for text in key)
        spelling = load_spelling(name)
        assert (spelling.lacking(text), spelling.changed_words(text)) == ([], {})
    assert set(tomsim.run(out=tmp_path, model=name, **RUN)["status"]) == {"ok"}
    (recalled,) = {one.agents["listener"].recalled for one in records(tmp_path)}
    assert len(set(recalled) & set(memories(tmp_path)[0])) == 2
    assert replay(tmp_path, None)[:2] == (5, [])
