"""A log and its options, whether they came as JSON, as a form with files, or as the bare body."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from domain.cast import Cast
from domain.errors import Refusal
from ingest.decode import storable
from ingest.load import from_bytes
from letopis.cast_file import cast_from
from letopis.sources import Capture, address_in
from letopis.web import intake
from letopis.web.api.shapes import Submission
from letopis.web.uploads import Body, upload_of
from letopis.web.visit import Visit

SHORT_LINE = 500  # bytes. A whole log may be one line of JSON or HTML, but not so short a one.

Shape = TypeVar("Shape", bound=msgspec.Struct)
Asked = TypeVar("Asked", bound=Submission)

_FORM = re.compile(rb"\w+=\S*")


@dataclass(frozen=True)
class Received(Generic[Asked]):
    asked: Asked
    files: intake.Files = ()
    body: bytes = b""

    def cast(self) -> Cast | None:
        attached, _ = intake.cast_among(self.files)
        if attached and self.asked.cast:
            raise Refusal("web-two-casts")
        return cast_from(self.asked.cast.encode(), "cast") if self.asked.cast else attached

    def captured(self, visit: Visit, cast: Cast | None) -> Capture:
        asked, (_, files) = self.asked, intake.cast_among(self.files)
        if sum(map(bool, (asked.text, asked.url, files, self.body))) != 1:
            raise Refusal("api-one-log")
        if files:
            return intake.of_files(files, asked.encoding)
        if asked.url:
            if not (address := address_in(asked.url)):
                raise Refusal("api-not-an-address")
            return intake.of_address(address, visit.settings, cast, asked.encoding)
        title = intake.as_name(asked.title or "") or visit.untitled
        if asked.text:
            return _more_than_a_name(intake.of_text(asked.text, title))
        return _more_than_a_name(Capture([from_bytes(self.body, title)], asked.encoding))


async def received(visit: Visit, shape: type[Asked]) -> Received[Asked]:
    kind = visit.request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind == "multipart/form-data":
        upload = await upload_of(visit)
        if upload.excess:
            raise upload.excess
        return Received(options(visit, shape, upload.fields), upload.files)
    body = Body(visit)
    data = b"".join([chunk async for chunk in body.chunks()])
    if body.excess:
        raise body.excess
    if kind == "application/json":
        return Received(options(visit, shape, _fields_in(data)))
    if _is_options(data, shape):
        raise Refusal("api-mislabelled")
    return Received(options(visit, shape, {}), body=data)


def options(visit: Visit, shape: type[Shape], fields: Mapping[str, object]) -> Shape:
    """Those of the body outrank those of the query string. A null is a field left out."""
    query = {name: value for name, value in visit.request.query_params.items() if name != "lang"}
    given = query | {storable(name): value for name, value in fields.items() if value is not None}
    if unknown := [name for name in given if name not in shape.__struct_fields__]:
        raise Refusal("api-unknown-field", field=unknown[0][:80], known=", ".join(shape.__struct_fields__))
    clean = {name: storable(value) if isinstance(value, str) else value for name, value in given.items()}
    try:
        return msgspec.convert(clean, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("web-malformed", cause=str(error)) from error


def _fields_in(data: bytes) -> dict[str, object]:
    # Unlike msgspec, it takes a byte order mark, and the half of an emoji that a bot cut in two.
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Refusal("web-malformed", cause=f"JSON: {error}") from error
    if not isinstance(fields, dict):
        raise Refusal("api-not-an-object")
    return fields


def _is_options(data: bytes, shape: type[Submission]) -> bool:
    """Fields sent under the wrong Content-Type would be read as a log, and pass for one without a fight."""
    try:
        msgspec.json.decode(data, type=shape)
    except (ValueError, RecursionError):
        return bool(_FORM.fullmatch(data))
    return True


def _more_than_a_name(captured: Capture) -> Capture:
    """So would a file's name, from a curl line that lacks its `@`."""
    data = captured.documents[0].data
    if len(data) < SHORT_LINE and len(data.strip().splitlines()) < 2:
        raise Refusal("api-one-line")
    return captured
