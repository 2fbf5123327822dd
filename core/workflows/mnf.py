"""Write the MNF components of an image."""

from __future__ import annotations

from dataclasses import replace

from ..errors import check_range
from ..features.mnf import MnfTransform, fit_mnf
from ..i18n import tr
from ..output.image import write_image
from ..output.raster_writer import RasterProfile, RasterWriter
from ..raster.band_selection import select_usable_bands
from ..raster.bands import BandMetadata
from ..raster.layer_warnings import warn_about_layers
from ..raster.reader import RasterReader
from ..raster.tiles import map_tiles, plan_tiles
from ..report.mnf_report import build_mnf_report
from ..report.writer import ReportWriter
from ..runtime.blas import limit_blas_threads
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..settings.inputs import FULL_AREA, MAX_BANDS, Area
from ..settings.scene import DEFAULT_COMPONENT_COUNT, FilePath, RasterLike
from .input_files import list_input_files


@limit_blas_threads()
def write_mnf(
    image: RasterLike,
    output: FilePath,
    components: int = DEFAULT_COMPONENT_COUNT,
    html: FilePath | None = None,
    area: Area = FULL_AREA,
    exclude_bands: str = "",
    run: Run | None = None,
) -> MnfTransform:
    """Write the first `components`, at most the rank of the image, and return the full transform."""
    run = run or Run()
    check_range("COMPONENTS", components, 1, MAX_BANDS)
    raster = RasterReader(image, area)
    warn_about_layers([raster], [area.mask], run)
    with OutputTransaction(list_input_files([raster], [area.mask])) as outputs:
        bands = select_usable_bands(raster, exclude_bands, run).bands
        output_bands = [
            BandMetadata(number, f"MNF {number}") for number in range(1, min(components, len(bands)) + 1)
        ]
        writer = RasterWriter(outputs, output, raster.grid, RasterProfile(output_bands))
        report = ReportWriter(outputs, html, None)
        if any(band.texture or band.get_native_grid(raster.grid) != raster.grid for band in bands):
            run.warn(
                tr("Textures and resampled bands share noise with their neighbors, so it is underestimated.")
            )
        mnf = fit_mnf(raster, bands, run.create_stage(0, 0.6, tr("Fitting the MNF transform")))
        truncated = mnf.truncate(components)
        output_bands = [
            replace(band, metadata={"eigenvalue": f"{value:.9g}"})
            for band, value in zip(output_bands, truncated.eigenvalues)
        ]
        writer.profile = replace(writer.profile, bands=output_bands)
        stage = run.create_stage(0.6, 1, tr("Writing the components"))
        tiles = plan_tiles(raster.grid, 4 * len(bands), run, [raster])
        write_image(
            writer, map_tiles(lambda tile: truncated.transform(raster.read(tile, bands)), tiles, stage), stage
        )
        settings = {"input": raster.name, "bands_used": len(bands), "components": len(output_bands)}
        report.write(build_mnf_report(mnf.eigenvalues, len(output_bands), settings), {}, run)
    return mnf
