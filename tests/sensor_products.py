"""Synthetic products in each provider's layout, written with plain GDAL.

GDAL's netCDF driver writes the HDF5 files, since netCDF-4 is HDF5.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array, osr

WEST, NORTH, EPSG_CODE = 500_010, 4_000_020, 32633
TRANSFORM = (WEST, 30, 0, NORTH, 0, -30)
SHAPE = (20, 28)
AHSI_STEM = "ZY1E_AHSI_E96.36_N35.73_20201031_005956_L1A0000196617"
AHSI_CENTER = (96.36, 35.73, 4400)  # longitude, latitude and height
ENMAP_STEM = "ENMAP01-____L2A-DT0000001867_20220724T104526Z_008_V010302_20230628T165614Z"
DESIS_STEM = "DESIS-HSI-L2A-DT1203190212_025-20191203T021128-V0210"
EMIT_SCENE = "001_20220827T060753_9999999_999"
HYPERION_SCENE = "EO1H0230342004245110PY"


@dataclass
class SyntheticProduct:
    """`values` are physical values as (bands, rows, columns) in wavelength order, before any warp or mask."""

    path: Path
    wavelengths: np.ndarray
    values: np.ndarray
    fwhm: np.ndarray | None = None
    bad_wavelengths: tuple = ()
    cloud_mask: np.ndarray | None = None
    transform: tuple = TRANSFORM


def create_counts(band_count, shape=SHAPE, seed=0, dtype=np.int16):
    return np.random.default_rng(seed).integers(1, 9000, (band_count, *shape), dtype)


def create_wkt(code=EPSG_CODE):
    reference = osr.SpatialReference()
    reference.ImportFromEPSG(code)
    return reference.ExportToWkt()


def write_geotiff(
    path, values, transform=TRANSFORM, code=EPSG_CODE, nodata=None, options=("INTERLEAVE=BAND",)
):
    dataset = gdal_array.OpenArray(values)
    if transform:
        dataset.SetGeoTransform(transform)
        dataset.SetProjection(create_wkt(code))
    gdal.Translate(str(path), dataset, format="GTiff", noData=nodata, creationOptions=list(options))
    return path


def write_hdf(path, arrays, attributes=None, options=None, axis_names=()):
    """Write `arrays` by full name. `attributes` and creation `options` are keyed by group or array name."""
    dataset = gdal.GetDriverByName("netCDF").CreateMultiDimensional(str(path))
    nodes, dimensions = {"": dataset.GetRootGroup()}, {}

    def get_group(name):
        if name not in nodes:
            parent, _, child = name.rpartition("/")
            nodes[name] = get_group(parent).CreateGroup(child)
        return nodes[name]

    def get_type(values):
        if values.dtype.kind == "U":
            return gdal.ExtendedDataType.CreateString()
        return gdal.ExtendedDataType.Create(gdal_array.flip_code(values.dtype.type))

    for name, values in arrays.items():
        values, (parent, _, child) = np.atleast_1d(values), name.rpartition("/")
        keys = [f"axis{axis}_{size}" for axis, size in enumerate(values.shape)]
        if axis_names and values.ndim > 1:
            keys = axis_names[: values.ndim]
        for key, size in zip(keys, values.shape):
            dimensions[key] = dimensions.get(key) or nodes[""].CreateDimension(key, None, None, size)
        nodes[name] = get_group(parent).CreateMDArray(
            child, [dimensions[key] for key in keys], get_type(values), (options or {}).get(name, [])
        )
        if values.dtype.kind == "U":
            nodes[name].Write(values.tolist())
        else:
            nodes[name].WriteArray(np.ascontiguousarray(values))
    for name, items in (attributes or {}).items():
        for key, value in items.items():
            if isinstance(value, str):
                get_group(name).CreateAttribute(key, [], get_type(np.array(value))).Write(value)
            else:
                values = np.array(value, float).reshape(-1)
                get_group(name).CreateAttribute(key, [len(values)], get_type(values)).Write(values.tolist())
    # The file closes with its last reference, and `get_group` holds these in a cycle.
    nodes.clear()
    dimensions.clear()
    return path


def create_flags(shape, flag_by_index, dtype=np.uint8):
    """Return an array that is 0 but for `flag_by_index`."""
    flags = np.zeros(shape, dtype)
    for index, flag in flag_by_index.items():
        flags[index] = flag
    return flags


def create_swath_coordinates(shape, pixel_size, longitude=15.3, latitude=36.1):
    """Return the longitudes and latitudes of the pixel centers of a swath rotated by 35 degrees."""
    rows, cols = np.indices(shape) - np.array(shape)[:, None, None] / 2
    offsets = (cols - 1j * rows) * pixel_size * np.exp(1j * np.radians(35)) / 111_200
    return (
        longitude + offsets.real / np.cos(np.radians(latitude)) + 180
    ) % 360 - 180, latitude + offsets.imag


def write_rpb(path, shape, pixel_size=30):
    """Write affine RPCs. An error of 1000 m in height shifts the image by 5 columns."""
    longitude, latitude, height = AHSI_CENTER
    degrees = 100 * pixel_size / 111_000
    items = {"errBias": 1, "errRand": 1, "lineOffset": shape[0] / 2, "sampOffset": shape[1] / 2}
    items |= {"latOffset": latitude, "longOffset": longitude, "heightOffset": height}
    items |= {"lineScale": 100, "sampScale": 100, "latScale": degrees, "heightScale": 1000}
    items["longScale"] = degrees / np.cos(np.radians(latitude))
    terms = {"lineNum": [0, -0.2, -0.98], "lineDen": [1], "sampNum": [0, 0.98, -0.2, 0.05], "sampDen": [1]}
    for key, values in terms.items():
        items[f"{key}Coef"] = "(" + ",\n".join(map(str, values + [0] * (20 - len(values)))) + ")"
    body = "".join(f"\t{key} = {value};\n" for key, value in items.items())
    path.write_text(
        f'satId = "XXX";\nSpecId = "RPC00B";\nBEGIN_GROUP = IMAGE\n{body}END_GROUP = IMAGE\nEND;\n'
    )


def write_ahsi(directory, stem=AHSI_STEM, suffix="tiff", shape=SHAPE, tables=None):
    """`tables` has, for each detector, rows of wavelength, FWHM, gain and offset."""
    tables = tables or {
        "VNIR": [(470, 8.76, 0.3, 0), (550, 8.76, 0.2, 1.5), (640, 8.76, 0.1, 0), (1014, 8.76, 0.4, 0)],
        "SWIR": [
            (1005.6, 16.26, 0.05, 0),
            (1200, 16.26, 0, 0),
            (1380, 16.26, 0.02, 0),
            (2200, 16.26, 0.01, 0),
        ],
    }
    counts = []
    for seed, (part, (detector, rows)) in enumerate(zip(("VN", "SW"), tables.items())):
        counts.append(create_counts(len(rows), shape, seed, np.uint16))
        write_geotiff(directory / f"{stem}_{part}.{suffix}", counts[-1], transform=None)
        write_rpb(directory / f"{stem}_{part}.rpb", shape)
        prefix = f"{stem.split('_')[0]}_AHSI_{detector}"
        np.savetxt(directory / f"{prefix}_Spectralresponse.raw", np.array(rows)[:, :2], "%f")
        np.savetxt(directory / f"{prefix}_RadCal.raw", np.array(rows)[:, 2:], "%f")
    description = "<a><Name>资源</Name><StartTime>2020-10-31 04:39:23</StartTime></a>"
    (directory / f"{stem}.xml").write_text(f'<?xml version="1.0" encoding="GBK"?>{description}', "gbk")
    is_kept = [row[0] < tables["SWIR"][0][0] for row in tables["VNIR"]] + [True] * len(tables["SWIR"])
    wavelengths, fwhm, gains, offsets = np.concatenate(list(tables.values()))[is_kept].T
    values = np.concatenate(counts)[is_kept] * np.float32(gains[:, None, None]) + np.float32(
        offsets[:, None, None]
    )
    return SyntheticProduct(directory / f"{stem}_VN.{suffix}", wavelengths, values, fwhm, (1200, 1380))


def format_elements(tag, names, rows):
    return "".join(
        f"<{tag}>" + "".join(f"<{name}>{value}</{name}>" for name, value in zip(names, row)) + f"</{tag}>"
        for row in rows
    )


def write_enmap(
    directory, shape=SHAPE, wavelengths=(470, 550, 640, 895, 902, 903, 912, 1330, 1380), ending=""
):
    """Band 5 is the first of the SWIR detector, and band 6 the last of the VNIR detector."""
    counts = create_counts(len(wavelengths), shape)
    counts[:, 0, 0] = counts[7] = -32768
    path = write_geotiff(directory / f"{ENMAP_STEM}-SPECTRAL_IMAGE{ending}.TIF", counts, nodata=-32768)
    names = ("wavelengthCenterOfBand", "FWHMOfBand", "GainOfBand", "OffsetOfBand")
    bands = format_elements("bandID", names, [(center, 8.1, 1e-4, 0) for center in wavelengths])
    means = format_elements(
        "bandID", ["mean"], [[-1_000_000 if index == 7 else 900] for index in range(len(counts))]
    )
    swir_numbers = ",".join(map(str, [5, *range(7, len(counts) + 1)]))
    (directory / f"{ENMAP_STEM}-METADATA.XML").write_text(
        f"<level_X><specific><bandCharacterisation>{bands}</bandCharacterisation><swirProductQuality>"
        f"<expectedChannelsList>{swir_numbers}</expectedChannelsList></swirProductQuality></specific>"
        f"<product><bandStatistics>{means}</bandStatistics></product></level_X>"
    )
    flags = {
        "CLOUD": {(2, 3): 1},
        "CLOUDSHADOW": {(4, 5): 1},
        "CIRRUS": {(6, 7): 3, (8, 9): 1},
        "HAZE": {(1, 1): 1},
    }
    for kind, items in flags.items():
        write_geotiff(directory / f"{ENMAP_STEM}-QL_QUALITY_{kind}{ending}.TIF", create_flags(shape, items))
    values = np.delete(np.where(counts == -32768, np.nan, counts * np.float32(1e-4)), 5, axis=0)
    cloud_mask = create_flags(shape, {(2, 3): 1, (4, 5): 1, (6, 7): 1}, bool)
    return SyntheticProduct(path, np.delete(wavelengths, 5), values, 8.1, (1330, 1380), cloud_mask)


def write_desis(directory):
    wavelengths, counts = (470, 550, 640, 999), create_counts(4)
    path = directory / f"{DESIS_STEM}-SPECTRAL_IMAGE.tif"
    write_geotiff(path, counts, nodata=-32768, options=["INTERLEAVE=PIXEL", "COMPRESS=DEFLATE"])
    names = ("wavelengthCenterOfBand", "wavelengthWidthOfBand", "gainOfBand", "offsetOfBand")
    bands = format_elements("band", names, [(center, 3.5, 1e-4, 0.01) for center in wavelengths])
    (directory / f"{DESIS_STEM}-METADATA.xml").write_text(
        f"<hsi_doc><specific><bandCharacterisation>{bands}</bandCharacterisation>"
        "<interiorOrientation><band><gainOfBand>9</gainOfBand></band></interiorOrientation></specific></hsi_doc>"
    )
    path.with_suffix(".hdr").write_text(
        "ENVI\nwavelength  = {470, 550,\n 640, 999}\nfwhm = {3.5, 3.5, 3.5, 3.5}\n"
        "data gain values = {1e-4, 1e-4, 1e-4, 1e-4}\ndata offset values = {0.01, 0.01, 0.01, 0.01}\n"
    )
    flags = create_flags((10, *SHAPE), {(0, 2, 3): 1, (5, 4, 5): 1, (6, 6, 7): 1, 1: 1, 8: 20})
    write_geotiff(directory / f"{DESIS_STEM}-QL_QUALITY-2.tif", flags)
    return SyntheticProduct(path, wavelengths, counts * 1e-4 + 0.01, 3.5, (), flags[[0, 5, 6]].any(axis=0))


def write_prisma(directory, shape=SHAPE, vnir=(0, 970, 640, 550, 470), swir=(2200, 1400, 950, 0)):
    """The pan band is `create_counts(1, 6 * shape, 2)`, with the scale 0.5 / 65535."""
    group, arrays, items, bands = "/HDFEOS/SWATHS/PRS_L2D_HCO/Data Fields", {}, {}, []
    for seed, (detector, centers, low, high) in enumerate(
        (("Vnir", vnir, 0, 1), ("Swir", swir, 0.125, 0.75))
    ):
        counts = create_counts(len(centers), shape, seed, np.uint16)
        # Fill in every band, then a true zero and a saturated value in one band.
        counts[:, 0, :3], counts[2, 5, 5], counts[2, 6, 6] = 0, 0, 65535
        arrays[f"{group}/{detector.upper()}_Cube"] = counts.transpose(1, 0, 2)
        items |= {f"List_Cw_{detector}": centers, f"List_Fwhm_{detector}": [11] * len(centers)}
        items |= {f"L2Scale{detector}Min": low, f"L2Scale{detector}Max": high}
        bands += [
            (center, low + plane * np.float32((high - low) / 65535))
            for center, plane in zip(centers[::-1], counts[::-1])
            if center and (detector == "Swir" or center < 950)
        ]
    arrays[group.replace("HCO", "PCO") + "/Cube"] = create_counts(1, np.multiply(shape, 6), 2, np.uint16)[0]
    items |= {"L2ScalePanMin": 0, "L2ScalePanMax": 0.5, "Epsg_Code": EPSG_CODE}
    items |= {"Product_ULcorner_easting": WEST + 15, "Product_ULcorner_northing": NORTH - 15}
    path = write_hdf(directory / "PRS_L2D_STD_20201107101404_20201107101408_0001.he5", arrays, {"": items})
    wavelengths, values = map(np.array, zip(*bands))
    values[:, 0, :3] = np.nan
    return SyntheticProduct(path, wavelengths, values, 11, (1400,))


def write_neon(directory, shape=SHAPE, wavelengths=(470, 550, 640, 1300, 1900), chunk_shape="7,9,2"):
    counts, group = create_counts(len(wavelengths), shape), "/SJER/Reflectance"
    counts[:, 0, 0] = -9999
    classes = create_flags(shape, {...: 5, (2, 3): 15, (4, 5): 10, (6, 7): 1})
    map_info = f"UTM, 1.000, 1.000, {WEST}, {NORTH}, 30.0, 30.0, 33, North, WGS-84, units=Meters, 0"
    arrays = {
        f"{group}/Reflectance_Data": counts.transpose(1, 2, 0),
        f"{group}/Metadata/Spectral_Data/Wavelength": np.float32(wavelengths),
        f"{group}/Metadata/Spectral_Data/FWHM": np.full(len(wavelengths), 5.7, np.float32),
        f"{group}/Metadata/Coordinate_System/EPSG Code": str(EPSG_CODE),
        f"{group}/Metadata/Coordinate_System/Map_Info": map_info,
        f"{group}/Metadata/Ancillary_Imagery/Haze_Cloud_Water_Map": classes,
    }
    attributes = {
        group: {"Band_Window_1_Nanometers": (1290, 1445), "Band_Window_2_Nanometers": (1790, 1955)},
        f"{group}/Reflectance_Data": {"Data_Ignore_Value": -9999, "Scale_Factor": 10000},
    }
    options = {f"{group}/Reflectance_Data": [f"BLOCKSIZE={chunk_shape}", "COMPRESS=DEFLATE", "ZLEVEL=1"]}
    path = write_hdf(
        directory / "NEON_D17_SJER_DP3_500000_4000000_reflectance.h5", arrays, attributes, options
    )
    values = np.where(counts == -9999, np.nan, counts * np.float32(1e-4))
    return SyntheticProduct(path, wavelengths, values, 5.7, (1300, 1900), classes > 5)


def write_tanager(directory, coordinates=None):
    """Write an ortho product, or a basic one at `coordinates`."""
    wavelengths, values = (470, 550, 640, 1300), create_counts(4) * np.float32(1e-4)
    root = "/HDFEOS/SWATHS/HYP" if coordinates else "/HDFEOS/GRIDS/HYP"
    name, cloud_mask = f"{root}/Data Fields/surface_reflectance", create_flags(SHAPE, {(2, 3): 1, (4, 5): 1})
    arrays = {name: values, f"{root}/Data Fields/beta_cloud_mask": create_flags(SHAPE, {(2, 3): 1})}
    arrays[f"{root}/Data Fields/beta_cirrus_mask"] = create_flags(SHAPE, {(4, 5): 1})
    attributes = {name: {"wavelengths": wavelengths, "fwhm": [5.5] * 4, "good_wavelengths": (1, 1, 1, 0)}}
    if coordinates:
        arrays |= {
            f"{root}/Geolocation Fields/{key}": item
            for key, item in zip(("Longitude", "Latitude"), coordinates)
        }
    else:
        attributes[root] = {"epsg_code": EPSG_CODE}
        arrays["/HDFEOS INFORMATION/StructMetadata.0"] = (
            f"UpperLeftPointMtrs=({WEST},{NORTH})\n"
            f"LowerRightMtrs=({WEST + 30 * SHAPE[1]},{NORTH - 30 * SHAPE[0]})\n"
        )
    path = write_hdf(directory / "20250321_054913_40_4001_sr_hdf5.h5", arrays, attributes)
    return SyntheticProduct(path, wavelengths, values, 5.5, (1300,), cloud_mask > 0)


def write_emit(directory, coordinates=None, wavelengths=(470, 550, 640, 1325, 2200), mask_labels=None):
    """Mask band i flags the pixel in row 3 + i of column 5."""
    longitudes, latitudes = coordinates or create_swath_coordinates(SHAPE, 60)
    shape = longitudes.shape
    values = create_counts(len(wavelengths), shape) * np.float32(1e-4)
    arrays = {
        "/reflectance": values.transpose(1, 2, 0),
        "/location/lon": longitudes,
        "/location/lat": latitudes,
    }
    arrays["/sensor_band_parameters/wavelengths"] = np.float32(wavelengths)
    arrays["/sensor_band_parameters/fwhm"] = np.full(len(wavelengths), 8.5, np.float32)
    path = write_hdf(
        directory / f"EMIT_L2A_RFL_{EMIT_SCENE}.nc", arrays, axis_names=("downtrack", "crosstrack", "bands")
    )
    labels = mask_labels or [
        "Cloud flag",
        "Cirrus flag",
        "Water flag",
        "Spacecraft Flag",
        "Dilated Cloud Flag",
        "AOD550",
    ]
    flags = create_flags(
        (*shape, len(labels)), {(3 + index, 5, index): 1 for index in range(len(labels))}, np.float32
    )
    write_hdf(
        directory / f"EMIT_L2A_MASK_{EMIT_SCENE}.nc",
        {"/mask": flags, "/sensor_band_parameters/mask_bands": labels},
    )
    return SyntheticProduct(path, wavelengths, values, 8.5, (1325,), flags[..., [0, 1, 3, 4]].any(axis=2))


def write_aviris_envi(directory):
    wavelengths, values = (470, 550, 640, 1400), create_counts(4) * np.float32(1e-4)
    path = directory / "ang20220224t210144_rfl_v2aa1_img"
    values[:, 0, 0] = -9999
    values.transpose(1, 0, 2).tofile(path)
    path.with_suffix(".hdr").write_text(
        f"ENVI\nsamples = {SHAPE[1]}\nlines = {SHAPE[0]}\nbands = 4\n"
        "data type = 4\ninterleave = bil\nbyte order = 0\n"
        f"map info = {{UTM, 1, 1, {WEST}, {NORTH}, 5, 5, 33, North, WGS-84, units=Meters, rotation=30}}\n"
        "wavelength units = Nanometers\nwavelength = {470, 550, 640, 1400}\nfwhm = {5.6, 5.6, 5.6, 5.6}\n"
    )
    (directory / "ang20220224t210144_rfl_v2aa1_README.txt").write_text("Synthetic.")
    values[:, 0, 0] = np.nan
    along = 5 * np.cos(np.radians(30))
    return SyntheticProduct(
        path, wavelengths, values, 5.6, (1400,), transform=(WEST, along, 2.5, NORTH, 2.5, -along)
    )


def write_aviris_netcdf(directory):
    wavelengths, values = (470, 550, 640, 1400), create_counts(4) * np.float32(1e-4)
    arrays = {
        "/easting": WEST + 15 + 30.0 * np.arange(SHAPE[1]),
        "/northing": NORTH - 15 - 30.0 * np.arange(SHAPE[0]),
    }
    arrays |= {"/reflectance/reflectance": values, "/reflectance/wavelength": np.float32(wavelengths)}
    arrays |= {"/reflectance/fwhm": np.full(4, 7.5), "/transverse_mercator": np.int32([0])}
    path = directory / "AV320231005t181518_000_L2A_OE_f576f24d_RFL_ORT.nc"
    write_hdf(path, arrays, {"/transverse_mercator": {"spatial_ref": create_wkt()}})
    return SyntheticProduct(path, wavelengths, values, 7.5, (1400,))


def write_hyperion(directory):
    """Return the path of the description and the counts of all 242 bands."""
    counts = create_counts(242, (6, 8))
    counts[:, 0, 0] = counts[200, 3, 3] = 0
    for number, plane in enumerate(counts, 1):
        write_geotiff(directory / f"{HYPERION_SCENE}_B{number:03d}_L1T.TIF", plane)
    path = directory / f"{HYPERION_SCENE}_MTL_L1T.TXT"
    path.write_text("GROUP = RADIANCE_SCALING\n SCALING_FACTOR_VNIR = 40\n SCALING_FACTOR_SWIR = 100\nEND\n")
    return path, counts
