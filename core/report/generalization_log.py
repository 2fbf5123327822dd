"""The log of a generalized map: how the area of each class changed."""

from collections.abc import Sequence

from ..i18n import tr
from ..raster.legend import MapClass
from ..results.generalization import GeneralizedMap
from ..runtime.run import Run


def log_generalization(
    result: GeneralizedMap, classes: Sequence[MapClass], min_pixel_count: float, run: Run
) -> None:
    run.info(
        tr(
            "MIN_AREA is {pixels:,.1f} pixels. The map has {count:,} patches.",
            pixels=min_pixel_count,
            count=result.patch_count,
        )
    )
    areas = [(item, result.input_hectares[item.code], result.hectares[item.code]) for item in classes]
    rows = [[item.name, f"{before:,.2f}", f"{after:,.2f}"] for item, before, after in areas]
    run.listener.table(
        tr("Hectares before and after generalizing"), [[tr("Class"), tr("Before"), tr("After")], *rows]
    )
    if names := [
        item.name for item, before, after in areas if before and not after and not item.is_unclassified
    ]:
        run.warn(
            tr(
                "These classes have no patch of MIN_AREA, and are no longer on the map: {names}.",
                names=", ".join(names),
            )
        )
    if result.small_patch_count:
        run.warn(
            tr(
                "{count:,} patches stay under MIN_AREA, since they have no neighbor but nodata.",
                count=result.small_patch_count,
            )
        )
