"""The result of generalizing a map."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GeneralizedMap:
    hectares: dict[int, float]  # by class code
    input_hectares: dict[int, float]  # by class code, before generalizing
    patch_count: int
    small_patch_count: int  # under the minimum area, since only nodata surrounds them
