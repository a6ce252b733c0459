"""What a GM says about a post, made into corrections. A doubt about what is meant is refused, with the choices."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from domain.cast import Character
from domain.errors import Refusal
from domain.events import Kind, Unread
from domain.rulings import ActionCorrected, Correction, HpCorrected, in_force
from letopis.pipeline import Reading
from letopis.rulings.applying import keys_by_id
from letopis.rulings.making import Signature, bare, some
from parser.corrections import deeds
from parser.corrections.deeds import Deed, Effect
from parser.corrections.naming import meant_by, namesakes
from parser.corrections.script import Script

NO_ACTION = "none"
LARGEST = 100_000
QUOTED = 60
AIMED = (Kind.ATTACK, Kind.GRAPPLE, Kind.SHIELD)
MEASURED = (*deeds.HARMING, *deeds.HEALING, *deeds.MOVING)


@dataclass(frozen=True, slots=True, kw_only=True)
class Wish:
    """Names are as they were typed."""

    post: str
    actor: str | None = None
    nth: int | None = None
    action: str | None = None  # a `Kind`, or `NO_ACTION`
    target: str | None = None
    amount: int | None = None
    hp: Sequence[tuple[str, int]] = ()


def corrections(reading: Reading, wish: Wish, signature: Signature) -> list[Correction]:
    """One for the action, if it is to change, and one for each figure of HP."""
    about_action = (wish.action, wish.target, wish.amount) != (None, None, None)
    if not about_action and not wish.hp:
        raise Refusal("ruling-corrects-nothing")
    for figure in (wish.amount or 0, *(hp for _, hp in wish.hp)):
        if not 0 <= figure <= LARGEST:
            raise Refusal("ruling-figure", figure=figure, most=LARGEST)
    post = _Post(reading, wish.post)
    action = [post.action(wish, signature)] if about_action else []
    return [*action, *(HpCorrected(post=post.key, name=post.named(name), hp=hp, **signature) for name, hp in wish.hp)]


class _Post:
    def __init__(self, reading: Reading, typed: str) -> None:
        posts, events = reading.thread.posts, reading.stored.events
        self.script = script = Script(events, posts)
        self.id = typed if typed in script.places else bare(typed)
        if not script.spans:
            raise Refusal("ruling-no-fight")
        spans = some([f"{posts[first].id}–{posts[last].id}" for first, last in script.spans.values()])
        if self.id not in script.places:
            raise Refusal("ruling-unknown-post", post=typed, known=spans)
        self.key = keys_by_id(reading.stored)[self.id]
        self.deeds = deeds.deeds_in(events, self.id)
        self.fights = script.fights_at(self.id)
        self.fighters: list[Character] = [one for fight in self.fights for one in script.fighters[fight]]
        self.outside = Refusal("ruling-outside-fights", post=self.id, known=spans)
        standing = in_force(reading.stored.rulings).values()
        self.earlier = [one for one in standing if isinstance(one, ActionCorrected) and one.post == self.key]

    def named(self, typed: str, among: Sequence[Character] = ()) -> str:
        if not (among := among or self.fighters):
            raise self.outside
        found = meant_by(typed, among)
        if len(found) != 1:
            raise Refusal("ruling-unknown-name", name=typed, known=some(found or [one.name for one in among]))
        return found[0]

    def action(self, wish: Wish, signature: Signature) -> ActionCorrected:
        if not self.fights and (wish.action != NO_ACTION or not self.deeds):
            raise self.outside
        speakers = [Character(name=deed.actor) for deed in self.deeds if deed.actor]
        actor = None if wish.actor is None else self.named(wish.actor, [*self.fighters, *speakers])
        nth = self._nth(wish, actor)
        deed = self.deeds[nth - 1] if nth else None
        blank = ActionCorrected(
            post=self.key,
            actor=actor or (deed.actor if deed else self._author()),
            nth=nth,
            quote=deed.quote if deed else "",
            **signature,
        )
        earlier = next((one for one in self.earlier if one.subject == blank.subject), None)
        if wish.action != NO_ACTION:
            # A second correction adds to the first, so it is stored with all that the first one said.
            kept = replace(earlier, actor=actor or earlier.actor, void=False, **signature) if earlier else blank
            return self._changed(kept, deed, wish)
        if wish.target is not None or wish.amount is not None:
            raise Refusal("ruling-void-with-more")
        if not deed and not earlier:
            raise Refusal("ruling-nothing-read", post=self.id)
        return replace(blank, void=True)

    def _nth(self, wish: Wish, actor: str | None) -> int:
        numbered = [(nth, deed) for nth, deed in enumerate(self.deeds, 1) if wish.nth in (None, nth)]
        own = [nth for nth, deed in numbered if actor in (None, deed.actor)]
        found = own or [nth for nth, deed in numbered if isinstance(deed, Unread)]
        if len(found) == 1:
            return found[0]
        adds = wish.action is not None or any(not one.nth and one.actor == actor for one in self.earlier)
        if not found and wish.nth is None and (adds or not self.deeds):
            return 0
        if not self.deeds:
            raise Refusal("ruling-nothing-read", post=self.id)
        known = some([_described(nth, deed) for nth, deed in enumerate(self.deeds, 1)])
        raise Refusal("ruling-which-deed", post=self.id, known=known)

    def _author(self) -> str:
        """Whose action an unnoticed one is, unless the ruling says."""
        added = [one.actor for one in self.earlier if not one.nth]
        author = self.script.post(self.id).author
        found = added or namesakes(author, self.fighters) or [one.name for one in self.fighters if one.player == author]
        return found[0] if len(found) == 1 else ""

    def _changed(self, kept: ActionCorrected, deed: Deed | None, wish: Wish) -> ActionCorrected:
        if wish.action is None and not (kept.kind or deeds.kind_of(deed)):
            raise Refusal("ruling-nothing-read", post=self.id)
        fight = deed.fight if deed and deed.fight is not None else self._fight_of(kept.actor)
        fighters = self.script.fighters[fight]
        names = [one.name for one in fighters]
        if not isinstance(deed, Effect) and kept.actor not in names:
            raise Refusal("ruling-needs-actor", post=self.id, known=some(names))
        if wish.action is not None:
            new = self._kind(wish.action, deed, self.script.rules[fight] == "openclose")
            kept = kept if kept.kind in (None, new) else replace(kept, target=None, amount=None)
            kept = replace(kept, kind=new)
        kind = kept.kind or deeds.kind_of(deed)
        amount = kept.amount if wish.amount is None else wish.amount
        if wish.amount is not None and kind not in MEASURED:
            raise Refusal("ruling-no-amount", known=", ".join(MEASURED))
        target = kept.target if wish.target is None else self.named(wish.target, fighters)
        heals = kind in deeds.HEALING
        aimed = (
            deeds.targets_of(deed)
            if isinstance(deed, Effect) or heals == (deeds.kind_of(deed) in deeds.HEALING)
            else ()
        )
        if not target and not aimed and (kind in (*AIMED, Kind.HEAL) or (amount and kind not in deeds.MOVING)):
            others = [kept.actor] if heals else [name for name in names if name != kept.actor]
            if len(others) != 1:
                raise Refusal("ruling-needs-target", known=some(names))
            target = others[0]
        return replace(kept, target=target, amount=amount)

    def _fight_of(self, actor: str) -> int | None:
        own = (fight for fight in self.fights if namesakes(actor, self.script.fighters[fight]))
        return next(own, self.fights[0])

    def _kind(self, typed: str, deed: Deed | None, openclose: bool) -> Kind:
        possible = deeds.possible_kinds(deed, openclose)
        if typed not in possible:
            raise Refusal("ruling-unknown-kind", kind=typed, known=", ".join((*possible, NO_ACTION)))
        return Kind(typed)


def _described(nth: int, deed: Deed) -> str:
    reading = " ".join(
        filter(None, (deed.actor, deeds.kind_of(deed) or "?", *(f"→ {t}" for t in deeds.targets_of(deed))))
    )
    words = " ".join(deed.quote.split())
    return f"{nth} = {reading} ({words[:QUOTED]}{'…' if len(words) > QUOTED else ''})"
