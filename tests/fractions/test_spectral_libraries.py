import numpy as np
import pytest
from fraction_scenes import WAVELENGTHS, compute_spectra, create_library_rows, write_table
from support import NAMES, write_raster

from hyperveg.core.api import HyperVegError, Run
from hyperveg.core.fractions.library import read_library


def transpose(rows):
    return [list(row) for row in zip(*rows)]


def write_envi_library(directory, table_rows=None, dtype="<f4", extra_header=""):
    (compute_spectra(WAVELENGTHS) * 1e4).astype(dtype).tofile(directory / "library.sli")
    (directory / "library.hdr").write_text(
        f"ENVI\nsamples = {len(WAVELENGTHS)}\nlines   = 3\nbands = 1\nfile type = ENVI Spectral Library\n"
        f"data type = {4 if dtype[-1] == '4' else 5}\nbyte order = {'<>'.index(dtype[0])}\nsensor type =\n"
        f"wavelength units = Micrometers\nspectra names = {{\n a, b,\n c}}\n{extra_header}"
        f"wavelength = {{\n {', '.join(map(str, WAVELENGTHS / 1000))}}}\n"
    )
    if table_rows:
        write_table(directory / "library.csv", table_rows, ";")
    return directory / "library.sli"


@pytest.mark.parametrize("is_transposed", [False, True])
@pytest.mark.parametrize("wavelength_scale", [1, 1000])
@pytest.mark.parametrize(("delimiter", "decimal_mark"), [",.", ";,", ";.", "\t,"])
def test_read_library_parses_table_variants(
    tmp_path, delimiter, decimal_mark, wavelength_scale, is_transposed
):
    rows = create_library_rows()
    rows[0] = ["Wavelength" if is_transposed else "Class", *(WAVELENGTHS / wavelength_scale).tolist()]
    rows = transpose(rows) if is_transposed else rows
    library = read_library(write_table(tmp_path / "a.csv", rows, delimiter, decimal_mark, "utf-8-sig"))
    assert library.labels == list(NAMES)
    np.testing.assert_allclose(library.wavelengths, WAVELENGTHS)
    np.testing.assert_allclose(library.spectra, compute_spectra(WAVELENGTHS), atol=1e-6)


def test_read_library_merges_repeated_column_names(tmp_path):
    rows = [["nm", "grass", "grass.1", "soil.1"], *([nm, 0.1, 0.2, 0.3] for nm in (500, 600, 700))]
    assert read_library(write_table(tmp_path / "a.csv", rows)).labels == ["grass", "grass", "soil.1"]


def test_read_library_distinguishes_thousands_from_decimals(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("class;500;600;700\na;1.234;987;2.001\n")
    assert read_library(path).spectra.tolist() == [[1234, 987, 2001]]
    path.write_text("class;500;600;700\na;1.234;9;12.001\n")
    assert read_library(path).spectra.tolist() == [[1.234, 9, 12.001]]


@pytest.mark.parametrize("dtype", ["<f4", ">f8"])
@pytest.mark.parametrize("suffix", [".sli", ".hdr", ".csv"])
def test_read_library_joins_sorted_envi_table_by_name(tmp_path, dtype, suffix):
    rows = [["spectra names", "level"], ["c", "shrub"], ["a", "crop"], ["b", "grass"]]
    path = write_envi_library(tmp_path, rows, dtype, f"bbl = {{0{', 1' * (len(WAVELENGTHS) - 1)}}}\n")
    library = read_library(path.with_suffix(suffix), "level")
    assert library.labels == list(NAMES)
    np.testing.assert_allclose(library.wavelengths, WAVELENGTHS)
    assert np.isnan(library.spectra[:, 0]).all()
    np.testing.assert_allclose(library.spectra[:, 1:], compute_spectra(WAVELENGTHS)[:, 1:] * 1e4, rtol=1e-6)


def test_read_library_rejects_damaged_envi_files(tmp_path):
    path = write_envi_library(tmp_path, [["name", "class"], ["c", "x"], ["a", "y"], ["renamed", "z"]])
    with pytest.raises(HyperVegError, match="do not match the names of the 3 spectra"):
        read_library(path)
    path.write_bytes(path.read_bytes()[:-8])
    with pytest.raises(HyperVegError, match="is damaged"):
        read_library(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no wavelengths"),
        ("class,b1,b2,b3\na,1,2,3", "has no wavelengths"),
        ("kind,500,600,700\na,1,2,3", "LIBRARY_FIELD is ''.*: kind"),
        ("class,500,600,700\na,1,x,3", "'x' in row 2, column '600'"),
        ("class,500,600,700\na,0,1,0,2,0,3", "Row 2 .* has 7 cells"),
        ("class;500;600;700\na;1,234;987;2,001", "'1,234' in row 2"),
        ("class,500,600,700\nprès,1,2,3", "Set ENCODING"),
    ],
)
def test_read_library_names_the_fault_of_a_table(tmp_path, text, message):
    (tmp_path / "a.csv").write_bytes(text.encode("cp1252"))
    with pytest.raises(HyperVegError, match=message):
        read_library(tmp_path / "a.csv")


@pytest.mark.parametrize(("library_scale", "cube_scale"), [(1, 1), (1e4, 1), (100, 1e4)])
def test_map_fractions_unmixes_exactly_in_any_units(mixed_scene, tmp_path, library_scale, cube_scale):
    library = write_table(tmp_path / "a.csv", create_library_rows(scale=library_scale))
    cube = write_raster(tmp_path / "c.tif", mixed_scene.values * cube_scale, wavelengths=WAVELENGTHS.tolist())
    result, actual = mixed_scene.map(tmp_path, image=cube, library=library)
    np.testing.assert_allclose(actual, mixed_scene.fractions, atol=1e-4)
    assert result.settings["library_scale"] == pytest.approx(cube_scale / library_scale)


def test_map_fractions_resamples_library_and_leaves_out_its_gaps(mixed_scene, tmp_path):
    rows, run = create_library_rows(np.arange(400, 1800, 7)), Run()
    rows[1][130:150] = ["-1.23e34"] * 20
    result, actual = mixed_scene.map(tmp_path, run, library=write_table(tmp_path / "a.csv", rows))
    np.testing.assert_allclose(actual, mixed_scene.fractions, atol=0.005)
    assert result.settings["bands_used"] == 13
    assert "Bands 10, 15-19 of 'cube.tif' are left out" in run.warnings[0]


def test_map_fractions_requires_library_scale_for_other_factors(mixed_scene, tmp_path):
    library = write_table(tmp_path / "a.csv", create_library_rows(scale=255))
    with pytest.raises(HyperVegError, match="about 0.0039 times .* Set LIBRARY_SCALE"):
        mixed_scene.map(tmp_path, library=library)
    _, actual = mixed_scene.map(tmp_path, library=library, library_scale=1 / 255)
    np.testing.assert_allclose(actual, mixed_scene.fractions, atol=1e-4)


def test_map_fractions_rejects_unsuitable_library(mixed_scene, tmp_path):
    radiance = mixed_scene.values * np.exp(-WAVELENGTHS / 400, dtype=np.float32)[:, None, None]
    cube = write_raster(tmp_path / "c.tif", radiance, wavelengths=WAVELENGTHS.tolist())
    for rows, image, message in (
        (create_library_rows(), cube, "resemble no pixel"),
        (create_library_rows()[:2], mixed_scene.cube, "at least two classes"),
        (create_library_rows(np.arange(8000, 9000, 50)), mixed_scene.cube, "Only 0 bands"),
        (create_library_rows(), write_raster(tmp_path / "d.tif", radiance[:5]), "Both need wavelengths"),
    ):
        with pytest.raises(HyperVegError, match=message):
            mixed_scene.map(tmp_path, image=image, library=write_table(tmp_path / "a.csv", rows))
        assert not (tmp_path / "fractions.tif").exists()
