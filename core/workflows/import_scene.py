"""Import a delivered sensor product as one georeferenced cube."""

from __future__ import annotations

import os

import numpy as np

from ..i18n import tr
from ..raster.band_selection import format_number_ranges
from ..raster.crs import create_spatial_reference
from ..raster.reader import RasterReader
from ..results.imported_scene import ImportedScene
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..sensors.product import ImportContext, Product
from ..sensors.registry import open_product
from ..settings.scene import FilePath, RasterLike
from .product_writer import ProductWriter


def import_scene(
    path: FilePath,
    output: FilePath,
    output_pan: FilePath | None = None,
    dem: RasterLike | None = None,
    apply_quality_mask: bool = True,
    run: Run | None = None,
) -> ImportedScene:
    """Write the product that `path` belongs to as one cube, with its bands sorted by wavelength.

    `output` may be a .vrt, which links the delivered files where it can. `output_pan` is written only if the
    product has a pan band. `dem` holds heights in meters, for products with RPCs. `apply_quality_mask` sets
    the provider's cloud pixels to nodata.
    """
    run = run or Run()
    context = ImportContext(run, RasterReader(dem) if dem else None)
    stage = run.create_stage(0, 0.1, tr("Reading the product"))
    product = open_product(os.fspath(path), context)
    pan = product.read_pan() if output_pan and product.read_pan else None
    if output_pan and not pan:
        run.info(tr("The product has no pan band, so OUTPUT_PAN is not written."))
    if context.dem and not context.is_dem_used:
        run.warn(tr("DEM '{layer}' is not used: the product has no RPCs.", layer=context.dem.name))
    input_files = [*product.files, *(pan.files if pan else ()), *(context.dem.files if context.dem else ())]
    with OutputTransaction(map(str, input_files)) as outputs:
        writer = ProductWriter(outputs, output, product)
        pan_writer = ProductWriter(outputs, output_pan, pan) if output_pan and pan else None
        if warp := product.warp:
            stage.call_cancellable(lambda: warp.lookup_table)
        cloud_mask = product.read_cloud_mask() if apply_quality_mask and product.read_cloud_mask else None
        cube_end = 0.8 if pan_writer else 1
        writer.write(cloud_mask, run.create_stage(0.1, cube_end, tr("Writing the cube")))
        if pan_writer:
            pan_writer.write(None, run.create_stage(cube_end, 1, tr("Writing the pan band")))
    bad_band_numbers = [number for number, band in enumerate(product.bands, 1) if band.metadata.is_bad]
    _log_product(product, bad_band_numbers, cloud_mask, run)
    return ImportedScene(
        sensor=product.sensor,
        quantity=product.quantity,
        band_count=len(product.bands),
        bad_band_count=len(bad_band_numbers),
        cloud_pixel_count=0 if cloud_mask is None else int(cloud_mask.sum()),
        has_pan=pan is not None,
    )


def _log_product(
    product: Product, bad_band_numbers: list[int], cloud_mask: np.ndarray | None, run: Run
) -> None:
    grid = product.grid
    run.info(
        tr(
            "Imported {count} bands of {width} x {height} pixels. Sensor: {sensor}. CRS: {crs}.",
            count=len(product.bands),
            width=grid.width,
            height=grid.height,
            sensor=product.sensor or tr("unknown"),
            crs=create_spatial_reference(grid.crs).GetName() if grid.crs else tr("unknown"),
        )
    )
    if bad_band_numbers:
        run.info(
            tr("Bands {numbers} are on the bad-band list.", numbers=format_number_ranges(bad_band_numbers))
        )
    if cloud_mask is not None:
        run.info(
            tr(
                "The cloud mask sets {count:,} pixels to nodata, {percent:.1f} % of the extent.",
                count=int(cloud_mask.sum()),
                percent=100 * cloud_mask.mean(),
            )
        )
    if product.quantity == "radiance":
        run.info(
            tr("The values are radiance, not reflectance. A model trained on them may not fit other scenes.")
        )
