"""Method names in the interface language. Results and model files hold the English names."""

from __future__ import annotations

from ..i18n import tr
from ..model.selection_summary import CandidateScore, SelectionSummary
from ..results.classification import ClassificationResult


def format_method_label(result: ClassificationResult) -> str:
    if not result.selection:
        return result.model.name
    if diffusion := result.model.diffusion:
        return tr("Neural network (edge-aware smoothing, level {level})", level=diffusion.level)
    return tr("Neural network (not smoothed)")


def format_candidate_label(candidate: CandidateScore, selection: SelectionSummary) -> str:
    method = {
        "LDA on spectra": tr("LDA on spectra"),
        "LDA on spectral shape": tr("LDA on spectral shape"),
        "Kernel ridge on spectra": tr("Kernel ridge on spectra"),
        "Kernel ridge on MNF": tr("Kernel ridge on MNF"),
        "Kernel ridge on spectral shape": tr("Kernel ridge on spectral shape"),
        "Kernel ridge on smoothed MNF": tr("Kernel ridge on smoothed MNF"),
        "Kernel ridge on MNF and local variation": tr("Kernel ridge on MNF and local variation"),
    }[candidate.method]
    labels = {item.key: item.label for item in selection.inputs}
    return " + ".join([method, *(labels[key] for key in candidate.optional_groups)])
