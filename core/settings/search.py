"""Settings of the feature search."""

from dataclasses import dataclass

from ..errors import check_choice, check_range
from .validation import validate_fields

OPTIMIZERS = ("GA", "PSO", "GNDO", "ASO", "MPA")
FITNESS_MODES = ("cross-validation", "validation set")
ENGINES = ("automatic", "scikit-learn", "compiled")
MIN_POPULATION = 4
MAX_POPULATION = 1000
MAX_ITERATIONS = 100_000


@dataclass(frozen=True)
class SearchSettings:
    """The defaults are the paper's, except for `fitness`, which excludes the validation samples."""

    population: int = 20
    iterations: int = 200
    time_limit: float = 0.0  # minutes; 0 for none, so that results do not depend on machine load
    fitness: str = FITNESS_MODES[0]
    engine: str = ENGINES[0]

    def __post_init__(self) -> None:
        validate_fields(self)
        check_range("POPULATION", self.population, MIN_POPULATION, MAX_POPULATION)
        check_range("ITERATIONS", self.iterations, 1, MAX_ITERATIONS)
        check_range("TIME_LIMIT", self.time_limit, 0, float("inf"))
        check_choice("FITNESS", self.fitness, FITNESS_MODES)
        check_choice("ENGINE", self.engine, ENGINES)

    @property
    def uses_validation_set(self) -> bool:
        return self.fitness == FITNESS_MODES[1]
