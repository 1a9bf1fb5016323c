"""Trains a Stable-Baselines3 agent on stage 1 of Standoff, where the best choice is the big treat.

pip install 'tomsim[standoff]' stable-baselines3
python examples/standoff_ppo.py
"""

import gymnasium
import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

from tomsim.standoff import gymnasium_env

STEPS, TEST_EPISODES = 1_500_000, 1000


class Remembering(gymnasium.Wrapper):
    """The boxes are shut before the subject is let out, and PPO's network has no memory.

    It is given where it stands, and every place in which it has seen each treat.
    """

    def __init__(self, env):
        super().__init__(env)
        self.kept = [env.unwrapped.channels.index(name) for name in ("self", "big", "small")]
        self.observation_space = gymnasium.spaces.Box(0, 1, (*env.observation_space.shape[:2], 3))

    def reset(self, **arguments):
        observation, info = self.env.reset(**arguments)
        self.memory = observation[..., self.kept].astype(np.float32)
        return self.memory.copy(), info

    def step(self, action):
        observation, *rest = self.env.step(action)
        self.memory[..., 0] = 0
        self.memory = np.maximum(self.memory, observation[..., self.kept])
        return self.memory.copy(), *rest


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
    model = PPO("MlpPolicy", envs, n_steps=256, batch_size=512, ent_coef=0.03, seed=0, device="cpu")
    model.learn(STEPS)
    env = make_env()
    right = sum(is_optimal(model, env, 1000 + seed) for seed in range(TEST_EPISODES))
    print(f"It took the big treat in {right} of {TEST_EPISODES} new episodes")
