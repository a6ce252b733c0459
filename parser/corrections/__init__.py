"""A GM's corrections, laid over what the parser read. The same events and rulings always give the same result."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from domain.events import AnyEvent, HpRuled
from domain.posts import Post
from domain.rulings import ActionCorrected, Correction, HpCorrected, Status
from parser.corrections.actions import correct_deed
from parser.corrections.deeds import deed_meant, deeds_in
from parser.corrections.script import Gone, Script


class Corrected(NamedTuple):
    events: list[AnyEvent]
    idle: dict[int, Status]  # the corrections that found nothing to correct, by number


def corrected(
    events: Sequence[AnyEvent], posts: Sequence[Post], ids: Mapping[str, str], corrections: Mapping[int, Correction]
) -> Corrected:
    """`ids` gives each post's id by its key."""
    script, idle = Script(events, posts), {}
    # Figures come last, so that no other correction can move anything past them.
    for number, correction in sorted(corrections.items(), key=lambda item: isinstance(item[1], HpCorrected)):
        try:
            if (post := ids.get(correction.post, "")) not in script.places:
                raise Gone(Status.POST_GONE)
            if isinstance(correction, ActionCorrected):
                correct_deed(script, post, deed_meant(deeds_in(events, post), correction), correction, number)
            else:
                _set_hp(script, post, correction, number)
        except Gone as gone:
            idle[number] = gone.status
    return Corrected(script.events, idle)


def _set_hp(script: Script, post: str, correction: HpCorrected, number: int) -> None:
    fight, name = script.fight_of(correction.name, post)
    ruled = HpRuled(fight=fight, post=post, quote=script.post(post).text, subject=name, hp=correction.hp, ruling=number)
    script.events.insert(script.end_of(fight, post), ruled)
    script.bring_in(name, ruled)
    script.overrule(fight, {post}, {name}, fallen=correction.hp == 0)
