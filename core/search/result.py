"""The result of a feature search."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class SearchResult:
    mask: np.ndarray  # bool (feature_count,)
    score: float  # overall accuracy
    curve: list[float]  # the best score after each iteration
    iterations: int  # completed iterations
    calls: int  # positions evaluated, including cache hits
    evaluations: int  # distinct masks scored
    engine: str
    seconds: float
