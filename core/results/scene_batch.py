"""The result of `apply_model_to_scenes`."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any

MAPPED, SKIPPED, FAILED = "mapped", "skipped", "failed"
AREA_COLUMNS = ("scene", "code", "name", "pixels", "hectares")


@dataclass(frozen=True)
class SceneResult:
    name: str
    input: str
    status: str  # MAPPED, SKIPPED or FAILED
    map: str | None = None  # None if the scene failed
    areas: list[dict[str, Any]] = field(default_factory=list)  # code, name, pixels and hectares of each class
    warnings: list[str] = field(default_factory=list)
    error: str = ""


@dataclass(frozen=True)
class SceneBatchResult:
    scenes: list[SceneResult]  # in the order given
    mosaic: str | None  # None if every scene failed
    area_table: str
    scene_table: str

    @property
    def failed(self) -> list[SceneResult]:
        return [scene for scene in self.scenes if scene.status == FAILED]

    def records(self) -> list[dict[str, Any]]:
        """Return the areas, one record for each scene and class."""
        return [{"scene": scene.name, **area} for scene in self.scenes for area in scene.areas]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)
