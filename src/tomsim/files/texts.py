"""Reads a file as text, in the encodings that people's programs save.

Other old encodings cannot be told from Windows-1252, so the notice quotes words to look over.
"""

import logging
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from tomsim.errors import InputError
from tomsim.files import limits

type Notify = Callable[[str], None] | None
"""Takes the notice that a file was not UTF. With None, the notice is logged."""

INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\x00-\x08\x0e-\x1f\x7f]")
_LINE_END = re.compile("\r*\n|[\r\v\f\x85\u2028\u2029]")
_QUOTED_WORDS = 8


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_MEGABYTES * 10**6 + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(content) > limits.FILE_MEGABYTES * 10**6:
        raise InputError(f"{path}: larger than {limits.FILE_MEGABYTES} MB. Split the file")
    return content


def read_text(path: Path, notify: Notify = None) -> str:
    """Reads UTF-8, UTF-16 with its byte order mark, or Windows-1252 with a notice."""
    return decoded(path, read_bytes(path), notify)


def decoded(path: Path, content: bytes, notify: Notify = None) -> str:
    """Does the same for a file that has been read, such as one from an archive."""
    from charset_normalizer import from_bytes

    if content.startswith(b"PK\x03\x04"):
        raise InputError(f"{path}: a workbook or an archive, and not text. Check the file's ending")
    # Judging by samples of the text, or by a "charset=" in it, the library would take valid UTF-8
    # with a euro sign or an invisible character for Windows-1252. So it is given neither.
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise InputError(
            f"{path}: not UTF-8 text, nor UTF-16 or Windows-1252. "
            "Save the file as UTF-8 (in Excel: CSV UTF-8, or XLSX)"
        )
    if "\0" in (text := str(match)):
        raise InputError(f"{path}: not a text file, or UTF-16 without its mark. Save it as UTF-8")
    if match.encoding == "cp1252" and notify:
        notify(_notice(text))
    elif match.encoding == "cp1252":
        logging.getLogger("tomsim").warning("%s: %s", path, _notice(text))
    return text


def clean(text: str) -> str:
    """Removes invisible characters and surrounding space, and unifies line ends and accents."""
    if not text.replace("\n", "").isprintable():
        text = _LINE_END.sub("\n", INVISIBLE.sub("", text)).replace("\u00a0", " ")
    return unicodedata.normalize("NFC", text).strip()


def _notice(text: str) -> str:
    found = dict.fromkeys(word for word in re.split(r"[ \t\r\n,;]", text) if not word.isascii())
    # Accented letters come first, since they are what other encodings differ in.
    words = sorted(found, key=lambda word: not re.search("[À-ÿ]", word))[:_QUOTED_WORDS]
    return (
        "not UTF-8, so it is read as Windows-1252. If any of these is wrong, save it as UTF-8: "
        + " ".join(word[:30] for word in words)
    )
