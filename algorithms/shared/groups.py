"""The titles and icons of the Toolbox groups."""

from pathlib import Path

from ...core.i18n import tr

ICON_DIRECTORY = Path(__file__).parents[2] / "icons"


def get_icon_path(group: str = "start") -> str:
    """Return the SVG path of `group`. The mapping group uses the plugin's icon."""
    return str(ICON_DIRECTORY / ("hyperveg.svg" if group == "start" else f"{group}.svg"))


def get_group_title(group: str) -> str:
    """Return the translated title, numbered in the order of work because the Toolbox sorts by title."""
    return {
        "import": tr("1. Import imagery"),
        "samples": tr("2. Prepare samples"),
        "start": tr("3. Map vegetation"),
        "improve": tr("4. Improve the map"),
        "assessment": tr("5. Deliver and assess"),
        "map": tr("6. The paper's method"),
        "features": tr("7. Features"),
    }[group]
