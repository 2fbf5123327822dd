"""The five optimizers. Each updates an initial population, and yields after every iteration."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..objective import Objective
from . import aso, ga, gndo, mpa, pso


class Optimizer(NamedTuple):
    iterate: Callable[[Objective, np.ndarray, int, np.random.Generator], Iterator[None]]
    calls_per_agent: float  # in one iteration, on average


OPTIMIZERS_BY_NAME = {
    "GA": Optimizer(ga.iterate, 2 * ga.CROSSOVER_RATE),
    "PSO": Optimizer(pso.iterate, 1),
    "GNDO": Optimizer(gndo.iterate, 1),
    "ASO": Optimizer(aso.iterate, 1),
    "MPA": Optimizer(mpa.iterate, 2),
}
