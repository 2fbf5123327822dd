"""Times each step beside its baselines. Name steps to run only those."""

import sys

from runners import THREADS
from speed_layouts import benchmark_layouts
from speed_network import benchmark_network, benchmark_release
from speed_prediction import benchmark_prediction
from speed_samples import benchmark_accuracy, benchmark_sampling, benchmark_separability
from speed_search import benchmark_fitness, benchmark_search
from speed_table import print_speed_header
from speed_texture import benchmark_texture
from speed_whole import benchmark_start_up, benchmark_whole_job

STEPS = (
    benchmark_texture,
    benchmark_fitness,
    benchmark_search,
    benchmark_prediction,
    benchmark_network,
    benchmark_layouts,
    benchmark_release,
    benchmark_whole_job,
    benchmark_sampling,
    benchmark_separability,
    benchmark_accuracy,
    benchmark_start_up,
)

if __name__ == "__main__":
    print(f"Every side has {THREADS} threads or processes, unless it says otherwise.\n")
    print_speed_header()
    for step in STEPS:
        if step.__name__.removeprefix("benchmark_") in sys.argv[1:] or not sys.argv[1:]:
            step()
