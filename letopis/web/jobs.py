"""Work that may outlast a request. Each job has a page that shows its progress, and then its result or its failure."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from fastapi.responses import Response

from domain.errors import Refusal
from letopis.web.visit import Visit, link, see_other

MOST_RUNNING = 16
MOST_KEPT = 32
BRIEF = 1.5  # seconds. Work that is over so soon needs no page of progress.


@dataclass
class Job:
    """`work` returns the address to go to. `failed` gives the form again, as it was filled in, with the cause."""

    work: Callable[["Job"], str]
    failed: Callable[[Visit, Exception], Response]
    id: str = field(default_factory=secrets.token_urlsafe)
    began: float = field(default_factory=time.monotonic)
    pages: tuple[int, int] | None = None  # fetched, and in all; None while nothing is being fetched
    outcome: str | Exception | None = None
    over: threading.Event = field(default_factory=threading.Event)

    def fetching(self, done: int, total: int) -> None:
        self.pages = done, total

    def reading(self) -> None:
        self.pages = None

    @property
    def seconds(self) -> int:
        return int(time.monotonic() - self.began)

    def run(self) -> None:
        try:
            self.outcome = self.work(self)
        except Exception as error:
            self.outcome = error
        finally:
            del self.work  # it holds the upload
            self.over.set()


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def start(self, job: Job, visit: Visit) -> Response:
        """Leads to the result if it comes at once, and else to the job's page. A script is only told that page."""
        with self._lock:
            over = [one.id for one in self._jobs.values() if one.over.is_set()]
            if len(self._jobs) - len(over) >= MOST_RUNNING:
                return job.failed(visit, Refusal("web-busy"))
            for old in over[:-MOST_KEPT]:
                del self._jobs[old]
            self._jobs[job.id] = job
        threading.Thread(target=job.run, daemon=True).start()
        job.over.wait(BRIEF)
        if visit.request.headers.get("prefer") == "respond-async":
            return Response(status_code=202, headers={"Location": link("jobs", job.id)})
        return see_other(job.outcome if isinstance(job.outcome, str) else link("jobs", job.id))

    def find(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise Refusal("web-no-job")
