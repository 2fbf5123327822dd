"""Prints the seconds that `map_vegetation` takes in whichever version of HyperVeg is on the path.

Arguments: cube, pan band, training layer, output, and the fraction of the map to write before extrapolating.
"""

import sys
import time
from contextlib import suppress

from hyperveg.core import api

# The progress range of the stage that writes the map.
MAPPING_START, MAPPING_END = 0.7, 0.98


class ExtrapolatingListener(api.Listener):
    def __init__(self, mapped_fraction):
        self.mapped_fraction, self.mapping_start_time, self.remaining_seconds = mapped_fraction, None, 0

    def status(self, text):
        if text == "Writing the map":
            self.mapping_start_time = time.perf_counter()

    def progress(self, fraction):
        fraction = (fraction - MAPPING_START) / (MAPPING_END - MAPPING_START)
        if self.mapping_start_time and self.mapped_fraction <= fraction < 1:
            self.remaining_seconds = (time.perf_counter() - self.mapping_start_time) * (1 / fraction - 1)

    def cancelled(self):
        return self.remaining_seconds > 0


if __name__ == "__main__":
    cube, pan, training, output, mapped_fraction = sys.argv[1:]
    scene = api.Scene(cube, api.read_vector(training, "class"), pan)
    listener, start_time = ExtrapolatingListener(float(mapped_fraction)), time.perf_counter()
    with suppress(api.Cancelled):
        api.map_vegetation(scene, api.MapFiles(output), api.Run(listener))
    print(time.perf_counter() - start_time + listener.remaining_seconds)
