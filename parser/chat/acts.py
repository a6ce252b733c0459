"""Lines that act: each becomes declared actions, with their rolls and results."""

from collections import defaultdict
from itertools import count

from domain.chat.fight import OWN_TURN_COSTS
from domain.events import ActionDeclared, AnyEvent, Cost, Doubt, Kind, Mark, PostWasEdited, RollMade, TurnHinted, Unread
from domain.posts import Mode
from parser.chat import danger, deeds, effects, results, targets
from parser.chat.costs import fit_to_turn
from parser.chat.deeds import Deed
from parser.chat.exchange import EDGES, Exchange, edges, gather, is_same_attempt, said_after
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.roster import Person
from parser.text import Text

HOSTILE = (Kind.ATTACK, Kind.GRAPPLE)
AIDING = (Kind.HEAL, Kind.FIRST_AID, Kind.HELP)


class Acts:
    """Reads the acting lines of one fight. It looks ahead, so it leaves events for lines still to come."""

    def __init__(self, scene: Scene, lines: list[Line]) -> None:
        self.scene = scene
        self.lines = lines
        self.last: Exchange | None = None
        self.pending: defaultdict[Line, list[AnyEvent]] = defaultdict(list)
        self.priced: set[Line] = set()  # their loss and gain figures are already counted
        self.preface: Line | None = None
        self._ids = count(1)

    def attempt(self, at: int, actor: Person) -> None:
        """A /try."""
        line, scene, last = self.lines[at], self.scene, self.last
        if last and line in last.further_rolls:
            return
        preface, self.preface = self.preface, None
        scene.join(actor, line)
        if not line.outcomes:
            scene.emit(Unread(**scene.source(line)))
            scene.emit(TurnHinted(**scene.source(line)))
            return
        if last and line is last.dodge:
            return self._dodge(line, actor, last)
        text, stance = line.text, scene.stance(actor)
        texts = [text, preface.text] if preface and preface.person is actor else [text]
        deed = self._rolled_deed(texts, actor)
        others = [one for one in deeds.unrolled(text, self._speed(actor)) if one.kind not in (deed.kind, Kind.READY)]
        others = [one for one in others if Doubt.KIND not in one.doubts or one.kind is Kind.DASH]
        if deed.kind is Kind.OTHER and (covering := [one for one in others if one.kind is not Kind.MOVE]):
            others.remove(deed := covering[-1])
        deeds.apply_labels(text, [*others, deed])
        self._inherit_labels(deed, preface, at)
        exchange = Exchange(line, actor, deed)
        self._aim(exchange, texts, at)
        gather(exchange, scene, self.lines, at)
        if (
            deed.kind is Kind.OTHER
            and not deed.labelled
            and any(one.kind is Kind.MOVE for one in others)
            and not stance.held
        ):
            deed.cost = Cost.FREE
        fit_to_turn(deed, actor, scene, texts, self.last)
        on_turn = deed.cost in OWN_TURN_COSTS and Mark.MAY_BE_OFF_TURN not in deed.marks
        held = stance.held is not None
        others = [
            one
            for one in others
            if one.kind is not Kind.MOVE or (on_turn or deed.kind is Kind.OTHER) and (one.distance or not held)
        ]
        for other in others:
            if other.at <= deed.at and deed.kind is not Kind.ESCAPE:
                self._simple(Exchange(line, actor, other), at)
        self._declare(exchange, texts)
        for other in others:
            if (other.at > deed.at or deed.kind is Kind.ESCAPE) and (
                deed.kind is not Kind.ESCAPE or exchange.succeeded
            ):
                self._simple(Exchange(line, actor, other), at)
        self.last = exchange

    def emote(self, at: int, actor: Person) -> None:
        """A /me, or prose: deeds that need no roll, and those that went without one."""
        line, scene = self.lines[at], self.scene
        text, last = line.text, self.last
        answers = bool(last and actor in last.aim.targets and actor is not last.actor and line in last.aftermath)
        answers = (
            answers
            and not any(
                one.person is actor
                for one in last.narrations[: last.aftermath.index(line)]
                if one is not line and one.mode is not Mode.DO
            )
            if last
            else False
        )
        retells = bool(last and actor is last.actor and line in last.aftermath)
        if "weapon" in text and deeds.blow_at(text) is None and not answers and "armour" not in text:
            scene.habits[actor].armed = "training" not in text
        leads_in = self._leads_into_roll(at, actor) and "ready" not in text
        found = self._emoted_deeds(line, actor, answers=answers, retells=retells, leads_in=leads_in)
        if leads_in and not (answers and "reaction" not in text):
            self.preface = line
        for deed in sorted(found, key=lambda deed: (deed.kind is Kind.MOVE, deed.at)):
            scene.join(actor, line)
            self._simple(Exchange(line, actor, deed), at)
        idle = (
            not found
            and not answers
            and not leads_in
            and line.mode is Mode.ME
            and not text.any("hurt", "dodge", "duck")
        )
        if idle and actor in scene.present and scene.owner not in (None, actor) and scene.is_up(actor):
            scene.emit(TurnHinted(**scene.source(line)))

    def _emoted_deeds(self, line: Line, actor: Person, *, answers: bool, retells: bool, leads_in: bool) -> list[Deed]:
        scene, text = self.scene, line.text
        found = deeds.unrolled(text, self._speed(actor))
        special = (
            None
            if leads_in or any(one.kind is Kind.READY for one in found)
            else self._unrolled_special(line, actor, answers, retells)
        )
        if special:
            found = [special, *(one for one in found if Doubt.KIND not in one.doubts and one.kind is not special.kind)]
        for place, cost in deeds.apply_labels(text, found):
            moving = next((one for one in found if one.kind is Kind.MOVE and one.distance), None)
            if moving and cost in (Cost.MAIN, Cost.BONUS) and moving.at in text.clause(place) and len(found) == 1:
                found.append(Deed(Kind.DASH, place, cost, labelled=True, doubts={Doubt.KIND}))
            elif not leads_in and not retells and (line.mode is Mode.ME or text.word(place - 1).text == "("):
                found.append(Deed(Kind.OTHER, place, cost, labelled=True))
        return [deed for deed in found if self._is_meant(deed, actor, line, answers=answers, leads_in=leads_in)]

    def _is_meant(self, deed: Deed, actor: Person, line: Line, *, answers: bool, leads_in: bool) -> bool:
        """Colour, such as a step back under a blow, is no deed."""
        scene, last = self.scene, self.last
        if actor not in scene.present:
            return deed.labelled or deed.kind in (Kind.DEFEND, Kind.READY) and not deed.doubts
        if deed.kind is Kind.MOVE:
            forced = answers and last is not None and (Mark.PUSHES in last.deed.marks or not scene.is_up(actor))
            if deed.distance:
                return not forced and (not answers or (deed.distance > 2 and scene.is_due(actor)))
            if answers or line.mode is not Mode.ME or "attempts" in line.text and not scene.is_up(actor):
                return False
            restrained = (
                scene.stance(actor).held and Mark.AWAY in deed.marks and not leads_in and "attempts" not in line.text
            )
            if not scene.is_up(actor):
                deed.doubts.add(Doubt.KIND) if Mark.AWAY not in deed.marks else None
                return True
            return bool(restrained) or (scene.owner is actor and not scene.stance(actor).held)
        if Doubt.KIND in deed.doubts and deed.kind in (Kind.DEFEND, Kind.DISENGAGE, Kind.DASH, Kind.READY):
            return not answers and not leads_in and scene.is_due(actor) and scene.is_up(actor)
        return True

    def _unrolled_special(self, line: Line, actor: Person, answers: bool, retells: bool) -> Deed | None:
        """A deed that a /me names by the state of the fight: an effect, an ability, or one that needed a roll."""
        scene, text, last = self.scene, line.text, self.last
        stance = scene.stance(actor)
        same = last.deed.kind if last and retells else None
        if stance.effect and "drop" in text and "cast" not in text:
            if "concentration" in text or effects.names_effect(text, stance.effect.ability):
                return Deed(Kind.DROP_EFFECT, text.places("drop")[0], Cost.FREE)
        ability = None if retells and last and last.deed.ability else effects.ability_named(text, actor)
        casts = (
            "concentration" in text
            and not text.any("check", "keep", "hurt", "lose")
            or ("concentration" in text and "cast" in text)
        )
        if (casts and same not in (Kind.EFFECT, Kind.CONCENTRATION_CHECK)) or (
            ability and ability.kind != "attack" and not text.any("still", "keep") and not answers
        ):
            deed = Deed(Kind.HEAL if "heal" in text else Kind.OTHER, len(text.words) // 2, Cost.EITHER)
            if ability:
                effects.use_ability(deed, ability)
            return deed
        if stance.ended_effects and "still" in text and "drop" not in text:
            if any(effects.names_effect(text, effect) for effect in stance.ended_effects):
                return Deed(Kind.EFFECT, 0, Cost.FREE)
        if line.mode is Mode.ME and "attempts" not in text and same is None:
            if stance.held and "escape" in text:
                return Deed(
                    Kind.ESCAPE,
                    text.places("escape")[0],
                    doubts=set() if scene.is_due(actor) and "too-late" not in text else {Doubt.OUTCOME},
                )
            if "release" in text and any(
                one.held and one.held.actor == actor.name for one in scene.fight.stances.values()
            ):
                return Deed(Kind.RELEASE, 0, Cost.FREE)
        if retells or answers and not deeds.strikes_in_person(text):
            return None
        return self._unrolled_on_another(line, actor)

    def _unrolled_on_another(self, line: Line, actor: Person) -> Deed | None:
        scene, text = self.scene, line.text
        near = [line, *said_after(self.lines, line.place)[:2]]
        roles = {figure.role for one in near for figure in results.figures(one.text)}
        names_other = any(actor not in mention.people for mention in scene.mentions(text))
        if "first-aid" in text and (results.Role.GAIN in roles or any("revived" in one.text for one in near)):
            return Deed(Kind.FIRST_AID, text.places("first-aid")[0])
        if "heal" in text and "potion" not in text and (results.Role.GAIN in roles or "cast" in text):
            return Deed(Kind.HEAL, text.places("heal")[0], Cost.EITHER)
        if deeds.strikes_in_person(text) and results.Role.LOSS in roles and line not in self.priced:
            return deeds.attempted(text, held=False, attacked=False)
        if (
            line.mode is Mode.ME
            and "grapple" in text
            and "attempts" not in text
            and not text.any("still", "keep", "check", "escape")
        ):
            holding = any(
                one.held and actor.name in (one.held.actor, *one.held.targets) for one in scene.fight.stances.values()
            )
            if not holding and (names_other or text.any("him", "her")) and "hurt" not in text:
                return Deed(
                    Kind.GRAPPLE, text.places("grapple")[0], doubts=set() if scene.is_due(actor) else {Doubt.KIND}
                )
        if "help" in text and (names_other or text.any("advantage", "main")) and scene.is_due(actor):
            return Deed(Kind.HELP, text.places("help")[0], doubts=set() if "advantage" in text else {Doubt.KIND})
        return None

    def _rolled_deed(self, texts: list[Text], actor: Person) -> Deed:
        scene, text = self.scene, texts[0]
        stance = scene.stance(actor)
        if effects.is_check(text, stance) and not (len(texts) > 1 and "cast" in texts[1]):
            return Deed(Kind.CONCENTRATION_CHECK, 0, Cost.FREE)
        held = stance.held is not None
        deed = deeds.attempted(text, held=held, attacked=False)
        if deed.kind is Kind.OTHER and len(texts) > 1 and "peaceful" not in text:
            deed = deeds.attempted(texts[1], held=held, attacked=False)
            deed.at = 0
        if ability := next(filter(None, (effects.ability_named(one, actor) for one in texts)), None):
            effects.use_ability(deed, ability)
        deed.marks.update(mark for sense, mark in EDGES.items() if len(texts) > 1 and sense in texts[1])
        return deed

    def _inherit_labels(self, deed: Deed, preface: Line | None, at: int) -> None:
        """A label may stand in the /me that leads in, or in a heading over the roll."""
        if deed.labelled:
            return
        if preface:
            own = deeds.unrolled(preface.text, 0)
            for _, cost in deeds.apply_labels(preface.text, own)[-1:]:
                deeds.label(deed, cost, preface.text)
            if "opportunity" in preface.text and deed.kind is Kind.ATTACK:
                deed.marks.add(Mark.OPPORTUNITY)
                deed.cost = Cost.REACTION
        before = self.lines[max(0, at - 1 - (preface is not None))]
        heads = before.mode is Mode.NOTICE or (
            before.out_of_character and (before.by_gm or before.author == self.lines[at].author)
        )
        if heads and not deed.labelled and before.quote and len(before.text.words) < 16 and "?" not in before.quote:
            for sense in ("legendary", "reaction", "opportunity"):
                if (
                    sense in before.text
                    and not before.text.any("hp", "left", "refuse", "sheet")
                    and self.scene.owner is not self.lines[at].person
                ):
                    deed.cost = Cost.LEGENDARY if sense == "legendary" else Cost.REACTION
                    deed.doubts.add(Doubt.COST)

    def _aim(self, exchange: Exchange, texts: list[Text], at: int) -> None:
        """Structure outranks vocabulary: a /try at an enemy, or one that draws blood, is an attack."""
        scene, deed, text = self.scene, exchange.deed, texts[0]
        if deed.kind in AIDING:
            for_another = deed.kind is not Kind.HEAL or "potion" not in text
            exchange.aim = targets.aim_aid(
                scene,
                exchange.actor,
                Text(" . ".join(one.raw for one in texts), text.vocabulary) if len(texts) > 1 else text,
                for_another=for_another,
            )
            return
        if deed.kind not in (*HOSTILE, Kind.OTHER) or (deed.kind is Kind.OTHER and "concentration" in text):
            return
        after = said_after(self.lines, at)
        aim = targets.aim_blow(scene, exchange.actor, deed, texts, after)
        exchange.aim = aim
        if deed.kind is Kind.GRAPPLE or (deed.kind is Kind.ATTACK and (aim.named or not _hits_a_thing(text, deed.at))):
            return
        told = [line.text for line in after[:3] if line.narrates]
        priced = any(figure.role is results.Role.LOSS for one in (text, *told) for figure in results.figures(one))
        at_enemy = (aim.named or text.any("him", "her", "foe", "again")) and not text.any(
            "peaceful", "move", "search", "dodge", "cast"
        )
        if (
            priced
            or at_enemy
            or (any("hurt" in one for one in told) and "peaceful" not in text and any(exchange.line.outcomes))
        ):
            deed.kind = Kind.ATTACK
            deed.doubts -= {Doubt.KIND} if priced or aim.named else set()
        else:
            deed.kind, exchange.aim = Kind.OTHER, targets.Aim()
            deed.doubts |= set() if deed.labelled else {Doubt.KIND}

    def _simple(self, exchange: Exchange, at: int) -> None:
        """Declare a deed that has no roll of its own."""
        deed, line = exchange.deed, exchange.line
        if deed.kind in (*HOSTILE, *AIDING):
            self._aim(exchange, [line.text], at)
            gather(exchange, self.scene, self.lines, at) if line.mode is not Mode.TRY else None
            exchange.further_rolls, exchange.dodge = [], None
        if deed.kind is Kind.ATTACK and not results.stated_losses(exchange, self.scene):
            return
        turn = self.scene.fight.turns.turn
        if (
            deed.kind in (Kind.DASH, Kind.DEFEND, Kind.DISENGAGE, Kind.READY)
            and turn
            and self.scene.owner is exchange.actor
        ):
            said_before = [
                act for act in turn.actions if act.kind is deed.kind and deed.cost in (act.cost, Cost.EITHER)
            ]
            if said_before and not turn.hinted and not line.text.any("again", "more", "ordinal-2"):
                return
        if deed.kind is Kind.ATTACK:
            fit_to_turn(deed, exchange.actor, self.scene, [line.text], self.last)
        self._declare(exchange, [line.text], rolled=False)
        if deed.kind in (*HOSTILE, *AIDING) and line.mode is not Mode.TRY:
            self.last = exchange

    def _dodge(self, line: Line, actor: Person, attack: Exchange) -> None:
        deed = self._dodge_deed(attack)
        action = ActionDeclared(
            **self.scene.source(line),
            id=next(self._ids),
            kind=Kind.DODGE,
            cost=deed.cost,
            marks=tuple(sorted(deed.marks)),
            doubts=() if attack.succeeded else (Doubt.KIND,),
            succeeded=line.outcomes[0],
            roll_count=len(line.outcomes),
            answers=attack.action,
        )
        self.scene.emit(action)
        self._rolls([line], action)

    def _dodge_deed(self, attack: Exchange) -> Deed:
        assert attack.dodge and attack.dodge.person
        person = attack.dodge.person
        texts = [
            attack.dodge.text,
            *(line.text for line in attack.aftermath if line.person is person and line.place < attack.dodge.place),
        ]
        deed = Deed(
            Kind.DODGE, 0, Cost.REACTION if any(text.any("reaction", "ability") for text in texts) else Cost.FREE
        )
        on_sheet = any(ability.cost == "reaction" or ability.kind == "defence" for ability in person.sheet.ability)
        claimed = any("ability" in text for text in texts) and not person.sheet_known
        if on_sheet or claimed or self.scene.habits[person].may_dodge:
            deed.cost, deed.marks = Cost.REACTION, {Mark.BY_ABILITY}
        return deed

    def _declare(self, exchange: Exchange, texts: list[Text], *, rolled: bool = True) -> None:
        scene, deed, actor, line = self.scene, exchange.deed, exchange.actor, exchange.line
        text, told = texts[0], [one.text for one in exchange.narrations]
        if deed.kind not in (Kind.MOVE, Kind.DASH, Kind.CONCENTRATION_CHECK, Kind.DROP_EFFECT):
            whole = texts[-1] if "concentration" in texts[-1] and "cast" not in text else text
            names = (place for mention in scene.mentions(whole) for place in range(mention.at, mention.end))
            effects.trace_effect(deed, whole, told, scene.stance(actor), names)
            if deed.kind is Kind.EFFECT:
                exchange.aim = targets.Aim()
        for target in exchange.aim.targets:
            scene.join(target, line)
        losses = results.stated_losses(exchange, scene) if deed.kind in HOSTILE else []
        outcomes = exchange.outcomes if rolled else []
        due = edges(exchange, scene) if outcomes else set()
        if outcomes:
            exchange.succeeded = results.succeeded(exchange, due, losses)
            deed.marks.update(
                mark for sense, mark in EDGES.items() for one in (line, *exchange.further_rolls) if sense in one.text
            )
        elif deed.kind in (*HOSTILE, Kind.ESCAPE, Kind.FIRST_AID):
            exchange.succeeded = True
        last = self.last
        repeats = rolled and last and last.actor is actor and last.succeeded is False and not deed.labelled
        repeats = (
            repeats
            and last
            and last.deed.kind in (deed.kind, deed.kind is Kind.OTHER and last.deed.kind)
            and is_same_attempt(last.line.text, text)
        )
        if repeats:
            deed.marks.add(Mark.REPEATS)
            deed.doubts.discard(Doubt.KIND)
        if (
            any(one.any("ability") for one in texts)
            and not actor.sheet_known
            and deed.labelled
            and deed.kind is not Kind.ATTACK
        ):
            deed.marks.add(Mark.BY_ABILITY)
        if deed.cost is Cost.BONUS and any(
            one.cost == "bonus" and one.kind in (None, deed.kind.value) for one in actor.sheet.ability
        ):
            deed.marks.add(Mark.BY_ABILITY)
        harm = self._harm(exchange, texts, told)
        exchange.action = next(self._ids)
        action = ActionDeclared(
            **scene.source(line, actor),
            id=exchange.action,
            kind=deed.kind,
            cost=deed.cost,
            targets=tuple(target.name for target in exchange.aim.targets),
            marks=tuple(sorted(deed.marks)),
            ability=deed.effect,
            distance=deed.distance,
            harm=harm,
            succeeded=exchange.succeeded,
            roll_count=len(outcomes),
            answers=last.action if repeats and last else None,
            inferred=not deed.labelled,
            doubts=tuple(sorted(deed.doubts | ({Doubt.TARGET} if exchange.aim.doubtful else set()))),
        )
        scene.emit(action)
        if rolled:
            self._rolls([line, *exchange.further_rolls], action)
            scene.habits[actor].hits.clear()
        self._results(exchange, action, losses)

    def _harm(self, exchange: Exchange, texts: list[Text], told: list[Text]) -> danger.Harm | None:
        deed, habits = exchange.deed, self.scene.habits[exchange.actor]
        if deed.kind not in HOSTILE:
            return None
        for target in exchange.aim.targets:
            self.scene.note_blow(exchange.actor, target)
        if deed.kind is Kind.GRAPPLE:
            return (0, 0, 2)
        if deed.ability and deed.ability.damage is not None:
            return (deed.ability.damage,) * 3
        text, at = texts[0], deed.at
        if len(texts) > 1 and deeds.blow_at(texts[1]) is not None and danger.is_armed(text, at) is None:
            text = Text(f"{texts[1].raw} . {text.raw}", text.vocabulary)
            at = deeds.blow_at(text) or 0
        if "body" not in text:
            deed.doubts.add(Doubt.AMOUNT)
        harm = danger.harm(
            text,
            at,
            told,
            usually_armed=habits.armed or deed.ability is not None or habits.armed,
            creature=exchange.actor.creature,
        )
        armed = danger.is_armed(text, at)
        if armed or (armed is False and (habits.armed is None or "training" in text)):
            habits.armed = armed
        return harm

    def _results(self, exchange: Exchange, action: ActionDeclared, losses: list[results.Loss]) -> None:
        scene = self.scene
        if action.kind in HOSTILE:
            dodge = exchange.dodge
            parried = bool(dodge and dodge.outcomes[:1] == [True] and self._dodge_deed(exchange).cost is Cost.REACTION)
            parried = parried and bool(
                dodge
                and dodge.person
                and (Mark.BY_ABILITY in self._dodge_deed(exchange).marks or not dodge.person.sheet_known)
            )
            placed = list(results.of_blow(exchange, scene, action, losses, parried=parried))
            self.priced.update(line for line, _ in losses)
        elif action.kind in (Kind.HEAL, Kind.FIRST_AID):
            placed = list(results.of_healing(exchange, scene, action))
            self.priced.update((exchange.line, *exchange.aftermath[:3]))
        else:
            return
        for line, event in placed:
            if line is exchange.line:
                scene.emit(event)
            else:
                self.pending[line].append(event)

    def _rolls(self, lines: list[Line], action: ActionDeclared) -> None:
        scene = self.scene
        for line in lines:
            for roll, post in line.throws:
                source = {**scene.source(line), "actor": action.actor}
                if post is not line.post:
                    source |= {"post": post.id, "quote": post.text, "asked_in": line.post.id}
                event = RollMade(**source, roll=roll, action=action.id)
                self.pending[line].append(event) if line is not lines[0] else scene.emit(event)
        line = lines[0]
        if line.post.edited:
            result, edit = line.throws[0].post.time, line.post.edited_at
            scene.emit(PostWasEdited(**scene.source(line), after_result=edit > result if edit and result else None))

    def _leads_into_roll(self, at: int, actor: Person) -> bool:
        for line in self.lines[at + 1 : at + 5]:
            if line.mode is Mode.TRY:
                casts_first = "concentration" in self.lines[at].text and deeds.blow_at(line.text) is not None
                return line.person is actor and not casts_first
            if line.mode is Mode.ME and line.person is not actor and line.person in self.scene.present:
                return False
            if line.mode is not Mode.SPEECH and any(
                one.role is results.Role.LOSS for one in results.figures(line.text)
            ):
                return False
        return False

    def _speed(self, actor: Person) -> int:
        fighter = self.scene.present.get(actor)
        return self.scene.fight.speed(fighter) if fighter else 0


def _hits_a_thing(text: Text, blow: int) -> bool:
    if text.any("him", "her", "you", "foe", "body", "armour", "opportunity"):
        return False
    start = blow + 1 + (text.word(blow + 1).text in ("по", "в", "на"))
    word = text.word(start)
    return not word.senses and word.is_likely("NOUN", "inan") and (word.may_be("accs") or word.may_be("datv"))
