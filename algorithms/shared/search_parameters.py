"""The parameters of the feature search."""

from ...core.i18n import tr
from ...core.settings.search import (
    ENGINES,
    FITNESS_MODES,
    MAX_ITERATIONS,
    MAX_POPULATION,
    MIN_POPULATION,
    OPTIMIZERS,
    SearchSettings,
)
from .parameter_builder import ParameterBuilder
from .parameter_reader import ParameterReader


def get_optimizer_help() -> str:
    return tr(
        "GA: genetic algorithm. PSO: particle swarm. GNDO: generalized normal distribution. ASO: atom "
        "search. MPA: marine predators, the paper's best."
    )


def declare_optimizer(builder: ParameterBuilder) -> None:
    options = [tr("None (all features)"), *OPTIMIZERS]
    builder.add_enum("OPTIMIZER", tr("Optimizer"), get_optimizer_help(), options, options.index("MPA"))


def declare_search_size(builder: ParameterBuilder) -> None:
    defaults, builder = SearchSettings(), builder.advanced
    builder.add_integer(
        "POPULATION",
        tr("Population"),
        tr("How many feature sets the optimizer moves at once."),
        default=defaults.population,
        limits=(MIN_POPULATION, MAX_POPULATION),
    )
    builder.add_integer(
        "ITERATIONS",
        tr("Iterations"),
        tr("How many times the population moves."),
        default=defaults.iterations,
        limits=(1, MAX_ITERATIONS),
    )


def declare_search(builder: ParameterBuilder) -> None:
    declare_search_size(builder)
    builder = builder.advanced
    builder.add_float(
        "TIME_LIMIT",
        tr("Time limit of a search (minutes)"),
        tr(
            "0 sets no limit. With a limit, a search that would take longer runs fewer iterations, so its "
            "result depends on the machine's speed and load."
        ),
        default=SearchSettings.time_limit,
        limits=(0,),
    )
    builder.add_enum(
        "FITNESS",
        tr("Score feature sets by"),
        tr(
            "Cross-validation stays inside the training polygons. The validation set is the paper's "
            "protocol: it makes the reported accuracy an optimistic search score."
        ),
        [tr("Cross-validation"), tr("Validation set (the paper's protocol)")],
    )
    builder.add_enum(
        "ENGINE",
        tr("Search engine"),
        tr("The compiled engine needs Numba and is many times faster. Automatic uses it if it can."),
        [tr("Automatic"), "scikit-learn", tr("Compiled")],
    )


def read_search(reader: ParameterReader) -> SearchSettings:
    return SearchSettings(
        population=reader.read_integer("POPULATION"),
        iterations=reader.read_integer("ITERATIONS"),
        time_limit=reader.read_float("TIME_LIMIT"),
        fitness=reader.read_enum("FITNESS", FITNESS_MODES),
        engine=reader.read_enum("ENGINE", ENGINES),
    )
