from random import Random
from types import SimpleNamespace

import pytest

from tomsim.standoff import parallel_env
from tomsim.standoff.subjects import RULES, Subject


@pytest.fixture(scope="session")
def games():
    """Plays episodes through the public environment. `choose` is a rule's name, or a box."""

    def play(scenario, variant=None, choose="beliefs", seeds=range(16), **options):
        options = {"view": "allocentric", "moves": "directed"} | options
        env = parallel_env(scenario, variant=variant, **options)
        return [_game(env, seed, choose, options["moves"]) for seed in seeds]

    return play


def _game(env, seed, choose, moves):
    game = SimpleNamespace(reward=0.0, seen=[])

    def choice(account):
        game.account, game.seen_before_choice = account, list(game.seen)
        if isinstance(choose, str):
            return Random(-seed - 10**6).choice(RULES[choose](account))
        return choose

    subject, (observations, _) = Subject(choice, moves), env.reset(seed=seed)
    while env.agents:
        game.seen.append(observations["subject"])
        observations, rewards, _, _, infos = env.step({"subject": subject(game.seen[-1])})
        game.reward += rewards["subject"]
    script = env._episode.script
    vars(game).update(infos["subject"], script=script, big=script.treats.big)
    game.small = script.treats.small
    return game
