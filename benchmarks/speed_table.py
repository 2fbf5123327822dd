"""The rows of the speed table. A ratio is the fastest baseline's time over HyperVeg's."""

from measurement import print_header, print_row


def print_speed_header():
    print_header("Step", "Input", "Baselines", "Python API", "`qgis_process`", "Equivalence check")


def print_speed(step, case, baselines, python, qgis, check):
    fastest = min(usage.seconds for usage in baselines.values())
    actual = (f"**{fastest / usage.seconds:.3g}x**: {usage}" if usage else "" for usage in (python, qgis))
    print_row(
        step, case, "<br>".join(f"{name}: {usage}" for name, usage in baselines.items()), *actual, check
    )
