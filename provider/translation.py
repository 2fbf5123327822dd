"""Connects core's translation hook to Qt."""

from collections.abc import Callable
from pathlib import Path

from qgis.core import QgsSettings
from qgis.PyQt.QtCore import QCoreApplication, QLocale, QTranslator

from ..core.i18n import set_translator

TRANSLATION_CONTEXT = "HyperVeg"
TRANSLATION_DIRECTORY = Path(__file__).parents[1] / "i18n"


def install_translation() -> Callable[[], None]:
    """Install the translation for the QGIS locale, and return the function that removes it."""
    translator = QTranslator()
    locale = QLocale(QgsSettings().value("locale/userLocale") or QLocale().name())
    if translator.load(str(TRANSLATION_DIRECTORY / f"hyperveg_{locale.name()}.qm")):
        QCoreApplication.installTranslator(translator)
        set_translator(lambda text: QCoreApplication.translate(TRANSLATION_CONTEXT, text))

    def remove_translation() -> None:
        set_translator(str)
        QCoreApplication.removeTranslator(translator)

    return remove_translation
