from string import Formatter

import pytest
from qgis.PyQt.QtCore import QCoreApplication, QTranslator
from qgis_process_runner import QgisProcessRunner
from source_strings import find_source_strings, read_translations
from support import ROOT

CATALOG_PATH = ROOT / "i18n" / "hyperveg_zh_CN.ts"


def parse_format_fields(text):
    return sorted((name, format_spec) for _, name, format_spec, _ in Formatter().parse(text) if name)


def test_catalog_translates_every_string_with_same_fields():
    """If this fails, run scripts/translate."""
    chinese = read_translations(CATALOG_PATH)
    assert sorted(text for text in chinese if chinese[text]) == find_source_strings()
    assert [
        text
        for text in chinese
        if parse_format_fields(text) != parse_format_fields(chinese[text]) or text == chinese[text]
    ] == []


def test_compiled_catalog_matches_source_catalog(application):
    translator, chinese = QTranslator(), read_translations(CATALOG_PATH)
    assert translator.load(str(CATALOG_PATH.with_suffix(".qm")))
    application.installTranslator(translator)
    compiled = {text: QCoreApplication.translate("HyperVeg", text) for text in chinese}
    application.removeTranslator(translator)
    assert compiled == chinese


@pytest.mark.parametrize(
    ("locale", "expected"), [("zh-Hans", "生产者精度"), ("de", "Producer&#39;s accuracy")]
)
def test_errors_and_reports_use_qgis_locale(classify_parameters, tmp_path, locale, expected):
    runner = QgisProcessRunner(tmp_path)
    for settings in (tmp_path / "profile").rglob("QGIS*.ini"):
        settings.write_text(f"{settings.read_text()}\n[locale]\nuserLocale={locale}\noverrideFlag=true\n")
    runner.run_algorithm("classify", {**classify_parameters, "OUTPUT_HTML": tmp_path / "report.html"})
    assert expected in (tmp_path / "report.html").read_text(encoding="utf-8")
    process = runner.try_algorithm("classify", {**classify_parameters, "WINDOWS": "big"})
    assert ("WINDOWS 为“big”" in process.stdout + process.stderr) == (locale == "zh-Hans")
