"""The top of a report: the map's rating, its unreliable classes, and how to improve them."""

from __future__ import annotations

from ..assessment.accuracy import AccuracyEstimate
from ..assessment.weak_classes import MIN_CLASS_ACCURACY, WeakClass, find_weak_classes, rate_map
from ..i18n import tr
from .elements import Headline, Table
from .formatting import Rows, format_percent

MIN_GROUP_COUNT = 5
MAX_LISTED_CLASSES = 8


def build_headline(accuracy: AccuracyEstimate | None, is_search_score: bool = False) -> Headline:
    if not accuracy:
        return Headline()
    rating, weak_classes = rate_map(accuracy, is_search_score), find_weak_classes(accuracy)
    verdict = {
        "good": tr("The map's accuracy is good in every class."),
        "fair": tr("The map's accuracy is moderate."),
        "poor": tr("The map's accuracy is poor."),
        "unknown": tr("These samples are not sufficient to confirm that every class is accurate."),
    }[rating]
    if not weak_classes:
        return Headline(rating, verdict)
    names = [accuracy.names[item.class_index] for item in weak_classes]
    if rating == "fair":
        verdict = tr("The map is accurate only in part.")
    verdict += " " + tr(
        "Do not rely on these classes: {names}.",
        names=", ".join(names[:MAX_LISTED_CLASSES]) + ", …" * (len(names) > MAX_LISTED_CLASSES),
    )
    rows: Rows = [
        [name, _format_errors(item, accuracy), _format_advice(item, accuracy)]
        for name, item in zip(names, weak_classes)
    ]
    note = tr(
        "A class is listed if its producer's or user's accuracy is under {limit:.0f} %.",
        limit=100 * MIN_CLASS_ACCURACY,
    )
    header = [tr("Class"), tr("Errors"), tr("What to do")]
    table = Table(tr("Unreliable classes"), header, rows, note, max_rows=MAX_LISTED_CLASSES)
    return Headline(rating, verdict, table)


def _format_errors(item: WeakClass, accuracy: AccuracyEstimate) -> str:
    sentences = []
    if item.omission:
        sentences.append(
            tr(
                "{correct} of it is mapped correctly, and {fraction} as {other}.",
                correct=format_percent(accuracy.metrics["producers_accuracy"][item.class_index]).text,
                fraction=format_percent(item.omission.fraction).text,
                other=item.omission.name,
            )
        )
    if item.commission:
        sentences.append(
            tr(
                "Where the map shows it, {correct} is correct, and {fraction} is {other}.",
                correct=format_percent(accuracy.metrics["users_accuracy"][item.class_index]).text,
                fraction=format_percent(item.commission.fraction).text,
                other=item.commission.name,
            )
        )
    return " ".join(sentences)


def _format_advice(item: WeakClass, accuracy: AccuracyEstimate) -> str:
    name, omission, commission = accuracy.names[item.class_index], item.omission, item.commission
    if not accuracy.matches[item.class_index].mapped:
        return tr(
            "The map has no pixel of {name}. Check its spelling, or add training samples of it.", name=name
        )
    if accuracy.group_counts[item.class_index] < MIN_GROUP_COUNT:
        return tr("Add samples of {name} at more sites, far apart.", name=name)
    if omission and commission and omission.name == commission.name:
        return tr(
            "Check the labels of {name} and {other}. If they are correct, merge the two classes, or add an "
            "image that separates them.",
            name=name,
            other=omission.name,
        )
    confusion = omission or commission
    other = confusion.name if confusion else ""
    actual, mapped = (name, other) if omission else (other, name)
    return tr("Add training samples of {actual} where the map shows {mapped}.", actual=actual, mapped=mapped)
