"""A request's body, as far as the stated limit."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass, field

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.formparsers import FormParser, MultiPartException, MultiPartParser

from domain.errors import Refusal
from ingest.decode import storable
from letopis.web.visit import MOST_FIELDS, Visit

MOST_FILES = 1000


class Body:
    def __init__(self, visit: Visit) -> None:
        self._request, self._megabytes = visit.request, visit.settings.upload_megabytes
        self.limit = self._megabytes << 20
        self.excess: Refusal | None = None

    async def chunks(self) -> AsyncGenerator[bytes, None]:
        """What is past the limit is read and dropped: a browser shows no answer until it has sent everything."""
        room = self.limit
        async for chunk in self._request.stream():
            if room >= 0:
                yield chunk[:room]
            room -= len(chunk)
        if room < 0:
            self.excess = Refusal("web-too-large", megabytes=self._megabytes)


@dataclass(frozen=True, slots=True)
class Upload:
    """A form with files. One that was cut at the limit has the fields that came before the cut."""

    fields: dict[str, str]
    files: list[tuple[str, bytes]] = field(default_factory=list)  # a name is only a name, never a path
    excess: Refusal | None = None


async def upload_of(visit: Visit) -> Upload:
    body, headers = Body(visit), visit.request.headers
    parser: FormParser | MultiPartParser
    if headers.get("content-type", "").lower().startswith("multipart/form-data"):
        parser = MultiPartParser(
            headers, body.chunks(), max_files=MOST_FILES, max_fields=MOST_FIELDS, max_part_size=body.limit
        )
    else:
        parser = FormParser(headers, body.chunks(), max_fields=MOST_FIELDS, max_part_size=body.limit)
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise HTTPException(400, error.message) from error
    try:
        fields = {name: storable(value) for name, value in form.items() if isinstance(value, str)}
        if body.excess:
            return Upload(fields, excess=body.excess)
        files = [value for _, value in form.multi_items() if isinstance(value, UploadFile) and value.filename]
        return Upload(fields, [(storable(file.filename or ""), await file.read()) for file in files])
    finally:
        await form.close()
