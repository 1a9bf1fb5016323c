"""The columns of a sheet, and the field that each has in YAML."""

from rapidfuzz.distance import OSA

from tomsim.files.cells import column_key
from tomsim.stimuli.items import Role

ID, TASK, PHENOMENON, ORDER = "id", "task", "phenomenon", "belief_order"
SHARED, UTTERANCE, OPTIONS, KINDS = "SharedMem", "ScenarioPremise", "Options", "OptionKinds"
FACT, IRRELEVANT = "KeyFact", "IrrelevantFact"
LANGUAGE, SPOKEN, AS_WRITTEN = "language", "SpokenOptions", "AsWritten"
SPEAKER_OPTIONS, SPEAKER_SPOKEN = "SpeakerOptions", "SpeakerSpokenOptions"
EVENTS = "SceneEvents"
WORDINGS = {
    field: "Wordings" + field.title().replace("_", "")
    for field in "bystander true false neutral other_fact other_true other_false".split()
}
"""By the field of `EventWordings`. They belong to the item, and to none of its tasks."""
LISTS = (
    *(SHARED, OPTIONS, KINDS, SPOKEN, AS_WRITTEN, SPEAKER_OPTIONS, SPEAKER_SPOKEN, EVENTS),
    *(column for field, column in WORDINGS.items() if field not in ("bystander", "other_fact")),
)

OF_STORY = {
    "language": LANGUAGE,
    "shared_memories": SHARED,
    "utterance": UTTERANCE,
    "fact": FACT,
    "options": OPTIONS,
    "option_kinds": KINDS,
    "spoken": SPOKEN,
    "as_written": AS_WRITTEN,
}


def _of_role(prefix: str, name: str) -> dict[str, str]:
    described = ("name", "gender", "goal", "context", "extras")
    return {field: prefix + field.title() for field in described} | {
        "memory": f"{prefix}SpecificMem",
        "knows": f"{prefix}Knows",
        "nested_belief": f"Explicit_belief_{name}",
        "gold": f"{name.title()}_answer",
    }


OF_ROLE: dict[Role, dict[str, str]] = {
    "speaker": _of_role("Lc", "locutor") | {"options": SPEAKER_OPTIONS, "spoken": SPEAKER_SPOKEN},
    "listener": _of_role("Ilc", "illocutor"),
}
NAME = {role: columns["name"] for role, columns in OF_ROLE.items()}
MEMORY = {role: columns["memory"] for role, columns in OF_ROLE.items()}
KNOWS = {role: columns["knows"] for role, columns in OF_ROLE.items()}
NESTED = {role: columns["nested_belief"] for role, columns in OF_ROLE.items()}
GOLD = {role: columns["gold"] for role, columns in OF_ROLE.items()}

FIELDS = (
    {PHENOMENON: PHENOMENON, ORDER: ORDER}
    | {column: field for field, column in OF_STORY.items()}
    | {c: f"{role}.{field}" for role, columns in OF_ROLE.items() for field, c in columns.items()}
    | {EVENTS: "events"}
    | {column: f"wordings.{field}" for field, column in WORDINGS.items()}
)
"""The cells of one item in one task."""
ALL = (ID, TASK, *FIELDS, IRRELEVANT)
REQUIRED = (SHARED, UTTERANCE, OPTIONS, *NAME.values(), *MEMORY.values(), GOLD["listener"])
REQUIRED_OF_SCENES = (SHARED, UTTERANCE, OPTIONS, *NAME.values(), EVENTS)
REQUIRED_OF_ALL_TASKS = (SHARED, UTTERANCE, OPTIONS, *NAME.values(), TASK, FACT, KINDS)
DERIVED = (*MEMORY.values(), *KNOWS.values(), *NESTED.values())
"""In a scene, these follow from the events."""

SOURCES: dict[Role, dict[str, str]] = {
    role: {"shared": SHARED, "private": MEMORY[role], "second-order": NESTED[role]}
    | {field: OF_ROLE[role][field] for field in ("goal", "context", "extras")}
    for role in OF_ROLE
}
"""The cells that are read for what they tell each agent."""
DECLARING = (LANGUAGE, *KNOWS.values())
"""A sheet for 0.1 may have a column of its own by such a name, so no fault in one is an error."""

OWN = "own:"
"""Marks a user's column whose name would be taken for one of these."""


def resembled(name: str) -> list[str]:
    """The columns that a user's column may be a misspelling of, the nearest first."""
    key = column_key(name)
    allowed = 0 if len(key) < 5 else 1 if len(key) < 9 else 2
    distances = {column: OSA.distance(key, column_key(column)) for column in ALL}
    return sorted((c for c in ALL if distances[c] <= allowed), key=distances.__getitem__)
