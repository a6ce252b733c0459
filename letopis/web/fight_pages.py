"""Where a post or a finding stands in a thread's report. A long report has a page for each fight."""

from functools import cached_property

from domain.errors import Refusal
from letopis.audited import Audit
from letopis.html.chart import post_anchor
from letopis.html.layout import places_of
from letopis.web.visit import link

MOST_POSTS, MOST_FIGHTS = 800, 20  # on one page


class Pager:
    def __init__(self, audit: Audit) -> None:
        self.fights, self._thread = audit.report.fights, audit.reading.stored.id
        self._places = places_of(audit.reading)
        self._spans = [(self._places[fight.first_post], self._places[fight.last_post]) for fight in self.fights]

    @cached_property
    def is_paged(self) -> bool:
        posts = sum(last - first + 1 for first, last in self._spans)
        return len(self.fights) > (1 if posts > MOST_POSTS else MOST_FIGHTS)

    def shown(self, asked: int | None) -> int | None:
        """The one fight to show: None for all of them, and 0 for only their list."""
        if asked is None:
            return 0 if self.is_paged else None
        if not 0 < asked <= len(self.fights):
            raise Refusal("web-no-page")
        return asked

    def of_fight(self, number: int | None, anchor: str = "", **query: str | int | None) -> str:
        return link("threads", self._thread, anchor=anchor, fight=number if self.is_paged else None, **query)

    def of_post(self, post: str, **query: str | int | None) -> str:
        place = self._places.get(post, -1)
        begun = [number for number, (first, _) in enumerate(self._spans, 1) if first <= place]
        number = next((one for one in begun if place <= self._spans[one - 1][1]), begun[-1] if begun else None)
        return self.of_fight(number, post_anchor(number, place) if number else "", **query)

    def of_finding(self, finding_id: str, **query: str | int | None) -> str:
        return self.of_fight(self._fight_by_finding.get(finding_id), f"finding-{finding_id}", **query)

    def pages_of_findings(self) -> dict[str, str]:
        return {finding: self.of_fight(number) for finding, number in self._fight_by_finding.items()}

    @cached_property
    def _fight_by_finding(self) -> dict[str, int]:
        return {finding.id: number for number, fight in enumerate(self.fights, 1) for finding in fight.findings}
