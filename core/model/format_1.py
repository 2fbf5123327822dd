"""Conversion of model format 1, which HyperVeg 0.1.0 wrote. Only this module knows its keys."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..settings.scene import CUBE_INPUT, FINE_INPUT

Document = dict[str, Any]


def convert_format_1(document: Document) -> Document:
    """Return the equivalent document of format 2. Nothing is validated here."""
    features, smoothing = document["features"], document["smoothing"]
    inputs = {CUBE_INPUT: features["image"], FINE_INPUT: features["texture_image"]}
    return {
        "name": document["name"],
        "classes": [
            {"code": item["code"], "name": item["name"], "color": item["colour"]}
            for item in document["classes"]
        ],
        "inputs": [_convert_input(name, image) for name, image in inputs.items() if image],
        "finest": features["finest"],
        "features": _convert_features(features),
        "pipelines": [_convert_member(member, len(document["classes"])) for member in document["members"]],
        "smoothing": smoothing
        and {
            "sigma": smoothing["sigma"],
            "edge_scale": smoothing["edge_scale"],
            "guide_indices": smoothing["guide"],
        },
    }


def _convert_input(name: str, image: Document) -> Document:
    unchanged = {key: image[key] for key in ("pixel_size", "magnitude", "wavelengths", "textures")}
    return {"name": name, "band_numbers": image["bands"], **unchanged}


def _convert_features(features: Document) -> list[Document]:
    cube = {"input": CUBE_INPUT, "band_numbers": features["image"]["bands"]}
    specs = [{"kind": "bands", **cube}]
    if features["texture"]:
        band_numbers = features["texture_image"]["bands"]
        specs.append(
            {"kind": "texture", "input": FINE_INPUT, "band_numbers": band_numbers, **features["texture"]}
        )
    if features["mnf"]:
        specs.append({"kind": "mnf", **cube, **features["mnf"], "sigmas": features["sigmas"]})
    return specs


def _convert_member(member: Document, class_count: int) -> Document:
    arrays = {**member["classifier"], "class_count": np.array(class_count)}
    transformers, calibrator = [], None
    if member["discriminants"] is not None:
        keep_inputs = np.array(int(not member["only_discriminants"]))
        transformers.append(
            {"kind": "discriminants", "arrays": {"axes": member["discriminants"], "keep_inputs": keep_inputs}}
        )
    if member["kind"] == "svm":
        calibrator = {"kind": "temperature", "arrays": {"inverse_temperature": arrays["sharpness"]}}
    return {
        "feature_indices": member["columns"],
        "transformers": transformers,
        "estimator": {"kind": member["kind"], "arrays": arrays},
        "calibrator": calibrator,
    }
