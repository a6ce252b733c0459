"""The forms that a report can take. To add one, write its module and name it here."""

from collections.abc import Callable

from letopis.formats import text
from letopis.messages import Catalogue
from letopis.output import Json, Output
from letopis.report import Report

FORMATS: dict[str, Callable[[Report, Catalogue], Output]] = {
    "text": text.render,
    "json": lambda report, _: Json(report),
}
