"""An algorithm's parameters as the rows of a Markdown table."""

from typing import Any

from qgis.core import QgsProcessingParameterDefinition

from ...core.i18n import tr

Flag = QgsProcessingParameterDefinition.Flag


def format_table(rows: list[str]) -> str:
    return "\n".join(
        [f"| {tr('Name')} | {tr('Meaning')} | {tr('Default')} |", "| --- | --- | --- |", *rows, ""]
    )


def format_parameter_rows(algorithm: Any) -> dict[str, str]:
    """Return the row of each visible parameter, by its key."""
    return {
        parameter.name(): _format_row(parameter)
        for parameter in algorithm.parameterDefinitions()
        if not parameter.flags() & Flag.FlagHidden
    }


def _format_row(parameter: Any) -> str:
    description, default = f"{parameter.description()}. {parameter.help()}", parameter.defaultValue()
    if parameter.type() == "enum":
        choices = "; ".join(f"{index} = {name}" for index, name in enumerate(parameter.options()))
        description += " " + tr("Choices: {choices}.", choices=choices)
    if not isinstance(default, (int, float, str, list)):
        default = tr("optional") if parameter.flags() & Flag.FlagOptional else tr("required")
    default_text = tr("all") if isinstance(default, list) else str(default).lower().removesuffix(".0")
    return "| `{}` | {} | {} |".format(parameter.name(), description.replace("|", "\\|"), default_text)
