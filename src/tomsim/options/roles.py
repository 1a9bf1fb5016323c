"""The models of a run's other roles, and the server, key, price and settings that each then has."""

import os
import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated
from urllib.parse import urlsplit

from tomsim.errors import InputError
from tomsim.options import BadOption, Option, identifying
from tomsim.options.models import (
    USUAL_KEY,
    ModelOptions,
    Price,
    Sampling,
    as_variable,
    price_option,
)

_JUDGE_KEY = "TOMSIM_JUDGE_API_KEY"
_NO_KEY = "TOMSIM_NO_API_KEY"
"""A variable that nobody sets, for a server that was given no key."""
_OPENAI = "api.openai.com"
_FIRST_SETTING = re.compile(r"[\s,]+(?=[a-z_-]+=)")
_STRAY_SETTING = re.compile(r"[\s,]+(--[a-z]|[a-z_-]+=)")


@dataclass(frozen=True, kw_only=True)
class RoleModel(Sampling):
    """The model of one role. What a user leaves out is settled by `role_model`."""

    model: Annotated[str, Option("Its name.")]
    base_url: Annotated[str | None, Option("Its server.")] = None
    api_key_env: Annotated[str | None, Option("Its key's variable.", read=as_variable)] = None
    price: Annotated[Price | None, price_option("Its price.")] = None
    function: Callable[[str], str] | None = None
    """The user's function, of which `model` is then only the name."""

    def __post_init__(self) -> None:
        # Taken for part of the name, a server would be passed over, and a key would be stored.
        if stray := _STRAY_SETTING.search(self.model):
            raise InputError(
                f"{self.model[: stray.start()]}: its name is followed by settings. Those of "
                "--model are flags of their own, and another role's are written as base_url=URL"
            )

    @property
    def server(self) -> str:
        """Gives its server's address in one spelling, for comparing."""
        return (self.base_url or f"https://{_OPENAI}/v1").strip().rstrip("/").lower()

    @property
    def host(self) -> str:
        """Gives the host of its server, with any port."""
        with suppress(ValueError):  # A bad address is refused when the model is loaded.
            return urlsplit(self.server).netloc.rpartition("@")[2]
        return ""


def as_role_model(given: object) -> RoleModel:
    """Reads a name, a table of settings, or a text such as "openai/NAME temperature=0.5"."""
    if isinstance(given, RoleModel):
        return given
    if isinstance(given, str):
        name, *rest = _FIRST_SETTING.split(given.strip(), maxsplit=1)
        pairs = [word.partition("=") for word in shlex.split(" ".join(rest))]
        if not all(is_pair for _, is_pair, _ in pairs):
            raise ValueError("expected NAME=VALUE. Quote a value with spaces: system='Be brief.'")
        given = {"model": name, **{k.replace("-", "_"): v.rstrip(",") for k, _, v in pairs}}
    if not isinstance(given, Mapping) or "model" not in given:
        raise ValueError("expected a model's name, or a table with the key 'model'")
    try:
        return RoleModel.checked(given)
    except BadOption as error:
        raise ValueError(f"{error.name}: {error.cause}") from None


def role_option(help: str) -> Option:
    """Declares the model of a role."""
    return Option(help, read=as_role_model, flag=str | None, metavar="MODEL", is_secret=True)


@dataclass(frozen=True, kw_only=True)
class JudgeOptions(ModelOptions):
    """The options of a run that also has a judge."""

    judge: Annotated[
        RoleModel | None,
        role_option(
            "The model that gives ratings. Its own settings may follow the name, as in "
            "'openai/NAME base_url=URL price=1,2'. Default: --model."
        ),
    ] = None
    judge_base_url: Annotated[
        str | None, Option("The judge's own server. Its key is in TOMSIM_JUDGE_API_KEY.")
    ] = None
    judge_price: Annotated[
        Price | None, price_option("What a million of the judge's tokens cost.")
    ] = None


def main_model(options: ModelOptions) -> RoleModel:
    """Gives the model that `--model` names, which plays every role that has none of its own."""
    return RoleModel(
        model=options.model,
        # Settled here, since a cluster's workers have environments of their own.
        base_url=options.base_url or os.environ.get("OPENAI_BASE_URL") or None,
        api_key_env=options.api_key_env or USUAL_KEY,
        price=options.price,
        function=options.own.model,
        **{name: getattr(options, name, None) for name in identifying(Sampling())},
    )


def role_model(given: RoleModel, main: RoleModel, is_agent: bool = False) -> RoleModel:
    """Settles what a role's model was not given.

    It is on the main model's server, and takes that one's price and extra fields only if it is
    the same model there. An agent takes the other sampling options too.
    """
    given = replace(given, base_url=given.base_url or main.base_url)
    is_same_server = given.server == main.server
    is_same = is_same_server and given.model == main.model and given.function is main.function
    taken = [name for name in identifying(main) if name != "extra_body"] if is_agent else []
    taken += ["price", "extra_body"] if is_same else []
    # A key goes to no other host than the one that it was given for, or OpenAI's to OpenAI.
    key = main.api_key_env if is_same_server else USUAL_KEY if given.host == _OPENAI else _NO_KEY
    left = {name: getattr(main, name) for name in taken if getattr(given, name) is None}
    return replace(given, api_key_env=given.api_key_env or key, **left)


def judge_model(options: JudgeOptions, main: RoleModel) -> RoleModel:
    """Settles the judge, which also has flags and a key's variable of its own."""
    given = options.judge or RoleModel(model=main.model, function=main.function)
    server, price = given.base_url or options.judge_base_url, given.price or options.judge_price
    judge = role_model(replace(given, base_url=server, price=price), main)
    has_own_key = (options.judge or server) and os.environ.get(_JUDGE_KEY)
    if not given.api_key_env and (has_own_key or judge.api_key_env == _NO_KEY):
        return replace(judge, api_key_env=_JUDGE_KEY)
    return judge


def is_named_by_user(variable: str | None) -> bool:
    """Says whether a key's variable was given, and so must be set."""
    return variable not in (None, USUAL_KEY, _JUDGE_KEY, _NO_KEY)


def shared_keys(models: Iterable[RoleModel]) -> Iterator[str]:
    """Warns of each key that would be sent to several hosts by these models on servers."""
    hosts: dict[str, dict[str, str]] = {}
    for one in models:
        if key := os.environ.get(variable := one.api_key_env or "", "").strip():
            hosts.setdefault(key, {})[one.host] = variable
    for sent in hosts.values():
        if len(sent) > 1:
            yield (
                f"the key in {' and '.join(dict.fromkeys(sent.values()))} will be sent to "
                f"{len(sent)} hosts: {', '.join(sent)}. Give each its own with api_key_env"
            )
