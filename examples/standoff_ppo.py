"""Trains a Stable-Baselines3 agent on stage 1 of Standoff, where the best choice is the big treat.

pip install '.[standoff]' stable-baselines3
python examples/standoff_ppo.py
"""

import gymnasium
import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

from tomsim.standoff import gymnasium_env

STEPS, TEST_EPISODES = 500_000, 1000


class Remembering(gymnasium.ObservationWrapper):
    """The boxes are shut before the subject is let out, and PPO's network has no memory.

    It is shown the places in which it saw each treat, relative to where it stands.
    """

    def __init__(self, env):
        super().__init__(env)
        self.own, *self.treats = map(env.unwrapped.channels.index, ("self", "big", "small"))
        self.observation_space = gymnasium.spaces.Box(0, 1, (*env.observation_space.shape[:2], 2))

    def reset(self, **arguments):
        self.memory = np.zeros(self.observation_space.shape, dtype=np.float32)
        return super().reset(**arguments)

    def observation(self, observation):
        self.memory = np.maximum(self.memory, observation[..., self.treats])
        (place,) = np.argwhere(observation[..., self.own])
        return np.roll(self.memory, -place, axis=(0, 1))


def make_env():
    return Remembering(gymnasium_env("stage1", view="allocentric", moves="cardinal"))


def is_optimal(model, env, seed):
    (observation, info), is_over = env.reset(seed=seed), False
    while not is_over:
        action, _ = model.predict(observation, deterministic=True)
        observation, _, terminated, truncated, info = env.step(action)
        is_over = terminated or truncated
    return info["optimal"]


if __name__ == "__main__":
    envs = make_vec_env(make_env, n_envs=16, seed=0)
    model = PPO("MlpPolicy", envs, n_steps=256, batch_size=512, ent_coef=0.05, seed=0, device="cpu")
    model.learn(STEPS)
    env = make_env()
    right = sum(is_optimal(model, env, 1000 + seed) for seed in range(TEST_EPISODES))
    print(f"It took the big treat in {right} of {TEST_EPISODES} new episodes")
