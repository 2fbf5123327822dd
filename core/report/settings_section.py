"""The report section with the settings and versions that reproduce a run."""

from collections.abc import Mapping

from ..i18n import tr
from .elements import Section, Table


def build_settings_section(settings: Mapping[str, object], versions: Mapping[str, str]) -> Section:
    """List the settings by their untranslated parameter keys, and the library versions."""
    rows = [
        [name.upper(), ", ".join(map(str, value)) if isinstance(value, (tuple, list)) else str(value)]
        for name, value in settings.items()
    ]
    return Section(
        tr("Settings and versions"),
        [
            Table(tr("Settings"), [tr("Setting"), tr("Value")], rows),
            Table(tr("Versions"), [tr("Library"), tr("Version")], list(versions.items())),
        ],
    )
