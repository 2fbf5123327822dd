"""Generates docs/reference.md from the algorithm definitions."""

from hyperveg.algorithms.shared.parameter_table import format_parameter_rows, format_table

INTRODUCTION = """# Algorithm reference

Ids and names are for `qgis_process`, models and scripts. Choices are numbered from 0, and accuracies are
fractions from 0 to 1. An optional output is written only if it is given.
"""


def format_reference(algorithms):
    algorithms = sorted(algorithms, key=lambda algorithm: (algorithm.group(), algorithm.name()))
    algorithm_by_row, sections = {}, [INTRODUCTION]
    for algorithm in algorithms:
        rows, shared_keys = [], {}
        for key, row in format_parameter_rows(algorithm).items():
            first_algorithm = algorithm_by_row.setdefault(row, algorithm.name())
            if first_algorithm == algorithm.name():
                rows.append(row)
            else:
                shared_keys.setdefault(first_algorithm, []).append(f"`{key}`")
        if algorithm.name() == "paperworkflow":
            # QGIS versions order a model's outputs differently.
            rows.sort()
        sections += [
            f"## {algorithm.name()}\n",
            f"**{algorithm.displayName()}.** {algorithm.shortHelpString()}\n",
        ]
        if rows:
            sections.append(format_table(rows))
        sections += [f"As in [{name}](#{name}): {', '.join(names)}.\n" for name, names in shared_keys.items()]
        output_keys = [
            f"`{output.name()}`"
            for output in algorithm.outputDefinitions()
            if not algorithm.parameterDefinition(output.name())
        ]
        if output_keys:
            sections.append(f"It also returns {', '.join(output_keys)}.\n")
    return "\n".join(sections)
