"""From files and folders to checked stimuli."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from tomsim.errors import InputError
from tomsim.stimuli.item_files import read_item_file
from tomsim.stimuli.items import CONTROL, Stimulus
from tomsim.stimuli.matched_sets import matched_set
from tomsim.stimuli.sheets import read_sheet

BATTERY = Path(__file__).parent / "battery"
_YAML = (".yaml", ".yml")
_SUFFIXES = (".csv", ".tsv", ".xlsx", *_YAML)


@dataclass(frozen=True)
class StimulusSet:
    stimuli: tuple[Stimulus, ...]
    warnings: tuple[str, ...]

    def select(
        self, tasks: Collection[str] | None, limit: int | None, items: Collection[str] | None = None
    ) -> list[Stimulus]:
        """The given tasks of the first `limit` items that have any, and match one of `items`."""
        if absent := set(tasks or ()) - {stimulus.task for stimulus in self.stimuli}:
            raise InputError(f"--tasks: the stimuli have no task {', '.join(sorted(absent))}")
        chosen = [s for s in self.stimuli if (s.task in tasks if tasks else s.task != CONTROL)]
        ids = list(dict.fromkeys(stimulus.item for stimulus in chosen))
        matched: set[str] = set()
        for pattern in items or ["*"]:
            if not (
                found := [name for name in ids if name == pattern or fnmatchcase(name, pattern)]
            ):
                raise InputError(f"--items: no item's id is, or matches, {pattern}")
            matched.update(found)
        kept = set([name for name in ids if name in matched][:limit])
        return [stimulus for stimulus in chosen if stimulus.item in kept]

    def warnings_about(self, selected: Sequence[Stimulus]) -> list[str]:
        """Leaves out the warnings about rows that are not run."""
        sources = {stimulus.source for stimulus in self.stimuli}
        sources -= {stimulus.source for stimulus in selected}
        left_out = tuple(source + mark for source in sources for mark in ",:")
        return [warning for warning in self.warnings if not warning.startswith(left_out)]


def load_stimuli(paths: Sequence[Path] = ()) -> StimulusSet:
    """No paths means the bundled battery. A sheet given as both CSV and XLSX counts once."""
    items: dict[str, list[Stimulus]] = defaultdict(list)
    warnings: list[str] = []
    read: set[tuple[str, ...]] = set()
    for path in (file for given in paths or [BATTERY] for file in _files(given, warnings)):
        notes: list[str] = []
        is_yaml = path.suffix.lower() in _YAML
        stimuli = read_item_file(path) if is_yaml else read_sheet(path, notes.append)
        content = tuple(stimulus.hash for stimulus in stimuli)
        if content not in read:
            read.add(content)
            # Warnings are stored and shown in pages, which should not give away folder names.
            warnings += [note.replace(str(path), path.name, 1) for note in notes]
            for stimulus in stimuli:
                items[stimulus.item].append(stimulus)
    checked = [s for tasks in items.values() for s in matched_set(tasks, warnings.append)]
    return StimulusSet(tuple(checked), (*warnings, *_gaps(items)))


def _gaps(items: Mapping[str, Sequence[Stimulus]]) -> Iterator[str]:
    """Tasks are compared across the same items, so an item that lacks one is pointed out."""
    tasks = {stimulus.task for stimuli in items.values() for stimulus in stimuli} - {CONTROL}
    spellings: dict[str, Stimulus] = {}
    for item, stimuli in items.items():
        first = spellings.setdefault(item.casefold(), stimuli[0])
        if first.item != item:
            raise InputError(
                f"{first.source} and {stimuli[0].source}: the ids {first.item} and {item} differ "
                "only in case. Spell them alike"
            )
        if missing := sorted(tasks - {stimulus.task for stimulus in stimuli}):
            yield f"{stimuli[0].source}: {item} has no task {', '.join(missing)}, as other items do"


def _files(path: Path, warnings: list[str]) -> list[Path]:
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if not path.is_dir():
        if path.suffix.lower() not in _SUFFIXES:
            raise InputError(f"{path}: expected a file ending in {', '.join(_SUFFIXES)}")
        return [path]
    # Names with these beginnings are the lock files of office programs, and hidden files.
    files = sorted(
        file
        for file in path.iterdir()
        if file.suffix.lower() in _SUFFIXES and not file.name.startswith((".", "~$"))
    )
    stems = {file.stem for file in files}
    warnings += [
        f"{file.name}: not read. Save it as XLSX or CSV"
        for file in sorted(path.iterdir())
        if file.suffix.lower() in (".xls", ".ods", ".numbers") and file.stem not in stems
    ]
    if not files:
        raise InputError(f"{path}: the folder has no file ending in {', '.join(_SUFFIXES)}")
    return files
