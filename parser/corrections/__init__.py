"""A GM's corrections, laid over what the parser read. The same events and rulings always give the same result."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from domain.events import AnyEvent, HpRuled
from domain.posts import Post
from domain.rulings import ActionCorrected, Correction, HpCorrected, Status
from parser.corrections.actions import correct_deed
from parser.corrections.deeds import deed_meant, deeds_in
from parser.corrections.event_list import EventList, Gone
from parser.corrections.script import Script
from parser.corrections.stretches import stretches


class Corrected(NamedTuple):
    events: list[AnyEvent]
    idle: dict[int, Status]  # the corrections that found nothing to correct, by number


def corrected(
    events: Sequence[AnyEvent], posts: Sequence[Post], ids: Mapping[str, str], corrections: Mapping[int, Correction]
) -> Corrected:
    """`ids` gives each post's id by its key."""
    script, idle = Script(events, posts), {}
    posts_of = {number: ids.get(correction.post, "") for number, correction in corrections.items()}
    as_read = defaultdict(list)
    for event in events:
        as_read[event.post].append(event)
    done, end = list[AnyEvent](), 0
    for stretch in stretches(events, script, posts_of):
        script.events = EventList(events[stretch.start : stretch.end])
        # Figures come last, so that no other correction can move anything past them.
        for number in sorted(stretch.rulings, key=lambda one: (isinstance(corrections[one], HpCorrected), one)):
            try:
                _correct(script, as_read[posts_of[number]], posts_of[number], corrections[number], number)
            except Gone as gone:
                idle[number] = gone.status
        done += (*events[end : stretch.start], *script.events.all)
        end = stretch.end
    return Corrected([*done, *events[end:]], idle)


def _correct(script: Script, as_read: Sequence[AnyEvent], post: str, correction: Correction, number: int) -> None:
    """`as_read` are the post's own events, before any correction."""
    if post not in script.places:
        raise Gone(Status.POST_GONE)
    if isinstance(correction, ActionCorrected):
        correct_deed(script, post, deed_meant(deeds_in(as_read, post), correction), correction, number)
    else:
        _set_hp(script, post, correction, number)


def _set_hp(script: Script, post: str, correction: HpCorrected, number: int) -> None:
    fight, name = script.fight_of(correction.name, post)
    ruled = HpRuled(fight=fight, post=post, quote=script.post(post).text, subject=name, hp=correction.hp, ruling=number)
    script.events.insert(script.end_of(fight, post), ruled)
    script.bring_in(name, ruled)
    script.overrule(fight, post, name, fallen=correction.hp == 0)
