"""Every file layout gives the same values, and is decoded once."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from osgeo import gdal

from hyperveg.core.errors import HyperVegError
from hyperveg.core.raster import block_cache, block_storage, file_layout
from hyperveg.core.raster.block_cache import BlockCache
from hyperveg.core.raster.reader import RasterReader
from hyperveg.core.raster.tiles import split_into_tiles
from hyperveg.core.settings.inputs import Area, Extent

NODATA = -999
TILES = ["TILED=YES", "BLOCKXSIZE=144", "BLOCKYSIZE=32"]
LAYOUTS = {
    "cog": ("COG", ["BLOCKSIZE=128", "OVERVIEWS=NONE"]),
    "tiled by band": ("GTiff", [*TILES, "INTERLEAVE=BAND"]),
    "sparse by band": ("GTiff", [*TILES, "INTERLEAVE=BAND", "SPARSE_OK=YES"]),
    "compressed by band": ("GTiff", [*TILES, "INTERLEAVE=BAND", "COMPRESS=DEFLATE"]),
    "sparse by pixel": ("GTiff", [*TILES, "SPARSE_OK=YES"]),
    "striped": ("GTiff", []),
    **{name: ("ENVI", [f"INTERLEAVE={name}"]) for name in ("BSQ", "BIL", "BIP")},
}


def create_values(height=150, width=300):
    values = np.random.RandomState(0).randint(1, 9000, (10, height, width)).astype(np.int16)
    values[:, 64:, 128:] = NODATA
    return values


def write_layout(directory, values, layout):
    dataset = gdal.GetDriverByName("MEM").Create("", *values.shape[::-1], gdal.GDT_Int16)
    dataset.SetGeoTransform((0, 1, 0, 0, 0, -1))
    dataset.WriteArray(values)
    dataset.SetMetadataItem("INTERLEAVE", "PIXEL", "IMAGE_STRUCTURE")
    driver, options = LAYOUTS[layout]
    gdal.Translate(
        str(directory / "cube.dat"), dataset, format=driver, creationOptions=options, noData=NODATA
    )
    return directory / "cube.dat"


def check_tiles(raster, values, band_indices):
    expected = np.where(values == NODATA, np.nan, values)[band_indices]
    expected = np.pad(expected, ((0, 0), (3, 3), (3, 3)), constant_values=np.nan)
    tiles, bands = split_into_tiles(raster.grid, 50, 70), [raster.bands[index] for index in band_indices]
    with ThreadPoolExecutor(3) as executor:
        for tile, actual in zip(tiles, executor.map(lambda tile: raster.read(tile.pad(3), bands), tiles)):
            slices = raster.grid.window.pad(3).get_slices(tile.pad(3))
            np.testing.assert_array_equal(actual, expected[:, *slices])


@pytest.fixture
def decoded_chunks(monkeypatch):
    chunks, decode_chunk = [], BlockCache._decode_chunk

    def record_chunk(cache, chunk, slot_index):
        chunks.append(chunk)
        decode_chunk(cache, chunk, slot_index)

    monkeypatch.setattr(BlockCache, "_decode_chunk", record_chunk)
    monkeypatch.setattr(block_cache, "CHUNK_BYTES", 60_000)
    return chunks


@pytest.mark.parametrize("memory_bytes", [0, 64 << 20])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_read_decodes_each_block_once(tmp_path, monkeypatch, decoded_chunks, layout, memory_bytes):
    monkeypatch.setattr(block_storage, "MAX_MEMORY_BYTES", memory_bytes)
    values = create_values()
    raster = RasterReader(write_layout(tmp_path, values, layout))
    for band_indices in (list(range(10)), [9, 0, 1, 2, 4, 5], [3]):
        check_tiles(raster, values, band_indices)
    assert len(set(decoded_chunks)) == len(decoded_chunks)
    assert bool(decoded_chunks) == (layout not in ("tiled by band", "sparse by band"))


@pytest.mark.parametrize("layout", ["cog", "BIL"])
def test_read_replaces_chunks_in_full_storage(tmp_path, monkeypatch, decoded_chunks, layout):
    monkeypatch.setattr(block_storage, "MAX_MEMORY_BYTES", 0)
    monkeypatch.setattr(block_storage, "MAX_FILE_BYTES", 700_000)
    values = create_values()
    raster = RasterReader(write_layout(tmp_path, values, layout))
    for _ in range(2):
        check_tiles(raster, values, list(range(10)))
    assert len(set(decoded_chunks)) < len(decoded_chunks)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_read_crops_chunks_to_extent(tmp_path, decoded_chunks, layout):
    values = create_values()
    area = Area(extent=Extent(x_min=101, y_min=-140, x_max=290, y_max=-37, crs=""))
    raster = RasterReader(write_layout(tmp_path, values, layout), area)
    check_tiles(raster, values[:, 37:140, 101:290], list(range(10)))
    assert all(chunk.intersect(raster.crop_window) == chunk for chunk in decoded_chunks)


def test_read_decodes_one_of_many_nodata_blocks(tmp_path, decoded_chunks):
    values = create_values(512, 512)
    values[:, 128:] = values[:, :, 128:] = NODATA
    raster = RasterReader(write_layout(tmp_path, values, "cog"))
    empty_flags = [raster.is_empty(tile, raster.bands) for tile in split_into_tiles(raster.grid, 128, 128)]
    assert empty_flags == [False] + 15 * [True]
    assert len(decoded_chunks) == 2


def test_read_decodes_one_of_many_empty_vrt_blocks(tmp_path, monkeypatch, decoded_chunks):
    monkeypatch.setattr(file_layout, "VRT_BLOCK_SIZE", 128)
    values = create_values(100, 100)
    source = write_layout(tmp_path, values, "cog").rename(tmp_path / "cube.tif")
    gdal.BuildVRT(str(tmp_path / "mosaic.vrt"), [str(source)], outputBounds=(0, -384, 384, 0)).FlushCache()
    raster = RasterReader(tmp_path / "mosaic.vrt")
    for band_indices in ([3], list(range(10))):
        check_tiles(
            raster, np.pad(values, ((0, 0), (0, 284), (0, 284)), constant_values=NODATA), band_indices
        )
    assert len(decoded_chunks) == 2


@pytest.mark.parametrize("layout", ["cog", "tiled by band", "striped"])
def test_read_rejects_truncated_file_each_time(tmp_path, layout):
    path = write_layout(tmp_path, create_values(), layout)
    raster = RasterReader(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    for _ in range(2):
        with pytest.raises(HyperVegError, match="cannot be read"):
            raster.read(raster.grid.window, raster.bands)
