import pytest

from domain.cast import Cast, Character
from letopis.cast_file import RULEBOOKS
from letopis.examples import example
from letopis.messages import catalogue
from letopis.pipeline import read
from letopis.web import workers
from letopis.web.pages.casts import known_traits
from parser.dnd.cast.sheets import Build
from parser.dnd.reading import _vocabulary
from parser.reading import read as parse
from parser.text import Text
from parser.vocabulary import vocabulary
from tests.letopis.conftest import DUEL
from tests.letopis.web.served import problem, soup

RENAMED = DUEL.replace("Агата: /try колет", "Falcon: /try колет")
TWICE = DUEL + "Агата: /try рубит Тихона саблей по руке. Неудача\n"


def report(site, thread):
    return site.get(f"{thread}/report", params={"format": "json"}).json()


def hp(site, thread):
    return {one["name"]: (one["hp"], one["max_hp"]) for one in report(site, thread)["fights"][0]["combatants"]}


def button(site, thread, verb, of=None):
    form = f'form:has([name=name][value="{of}"]) ' if of else ""
    return site.page(f"{thread}/cast").select_one(f"{form}button[value={verb}]")


def press(site, thread, verb, of=None, **typed):
    return site.press(button(site, thread, verb, of), **typed)


def undo_buttons(site, thread):
    return site.page(f"{thread}/cast").select(".cast-changes button")


def news(answer):
    return soup(answer).select_one(".cast-news").text


def saved(site, thread):
    return site.get(f"{thread}/cast", params={"format": "toml"}).text.partition("\n")[2].strip()


def test_two_names_become_one_fighter_and_can_be_parted(site):
    thread = site.add(RENAMED)
    apart = hp(site, thread)
    assert "Falcon" in apart
    assert "Falcon is another name for Агата" in news(press(site, thread, "merge", into="агата", name="Falcon"))
    assert hp(site, thread) == {"Агата": (3, 3), "Тихон": (1, 3)}
    press(site, thread, "part", "Агата")
    assert (hp(site, thread), saved(site, thread)) == (apart, "")


def test_a_marked_gm_stops_fighting_and_their_word_counts(site):
    thread = site.add(DUEL.replace("Мастер", "Ольга") + "Ольга: /try бьёт Агату дубиной. Неудача\n")
    assert "Ольга" in hp(site, thread)
    press(site, thread, "gm", "Ольга")
    assert "Ольга" not in hp(site, thread)
    assert hp(site, thread)["Тихон"] == (1, 3)
    press(site, thread, "not-gm", "Ольга")
    assert "Ольга" in hp(site, thread)


def test_only_what_was_said_is_stored(site):
    thread = site.add(DUEL)
    assert "Тихон: maximum HP 7" in news(press(site, thread, "describe", "Тихон", hp="7"))
    assert hp(site, thread)["Тихон"] == (5, 7)
    assert saved(site, thread) == '[[character]]\nname = "Тихон"\nhp = 7'
    assert "Nothing changed" in news(press(site, thread, "describe", "Тихон"))


def test_hp_that_the_log_overrules_is_pointed_out(site):
    thread = site.add("Мастер: /do У Тихона 5/5 ХП.\n" + DUEL)
    assert soup(press(site, thread, "describe", "Тихон", hp="7")).select(".cast-overruled")


def test_the_rulebook_and_the_default_hp_are_set(site):
    thread = site.add(DUEL)
    press(site, thread, "govern", rules="try", default_hp="10")
    assert hp(site, thread) == {"Агата": (10, 10), "Тихон": (8, 10)}


def test_a_rule_is_switched_off_and_its_ruling_waits_for_it(site):
    thread = site.add(TWICE)
    (finding,) = report(site, thread)["fights"][0]["findings"]
    site.post(f"{thread}/rulings", data={"verb": "dismiss", "subject": finding["id"]})

    def status():
        return report(site, thread)["rulings"][0]["status"]

    press(site, thread, "describe", "Тихон", hp="7")
    assert status() == "stands"
    assert catalogue("en")("verdict.idle", count=1) in news(press(site, thread, "disable", rule=finding["rule"]))
    assert (report(site, thread)["fights"][0]["findings"], status()) == ([], "finding-gone")
    press(site, thread, "enable")
    assert status() == "stands"


def test_an_earlier_change_is_undone_alone_after_a_restart(serve, db):
    site = serve(db, language="en")
    thread = site.add(RENAMED)
    press(site, thread, "merge", into="Агата", name="Falcon")
    press(site, thread, "describe", "Агата", hp="9")
    site = serve(db, language="en")
    site.press(undo_buttons(site, thread)[-1])
    assert saved(site, thread) == '[[character]]\nname = "Агата"\nhp = 9'


def test_a_change_that_was_changed_again_is_not_undone(site):
    thread = site.add(DUEL)
    for figure in "78":
        press(site, thread, "describe", "Тихон", hp=figure)
    (latest,) = undo_buttons(site, thread)
    assert "later change" in problem(site.press(latest, number="1"))


def test_a_double_click_counts_once_and_a_stale_page_changes_nothing(site):
    thread = site.add(DUEL)
    stale = button(site, thread, "describe", "Агата")
    press(site, thread, "describe", "Тихон", hp="7")
    answer = site.press(stale, hp="11")
    assert "has changed since" in problem(answer)
    assert soup(answer).select_one("details[open] [name=hp]")["value"] == "11"
    (undo,) = undo_buttons(site, thread)
    assert site.press(undo).url == site.press(undo).url
    assert (saved(site, thread), len(site.page(f"{thread}/cast").select(".cast-changes li"))) == ("", 2)


@pytest.mark.parametrize(
    ("verb", "typed", "cause"),
    [
        ("describe", {"hp": "0"}, "from 1 to 100000"),
        ("describe", {"hp": "три"}, "not a whole number"),
        ("describe", {"hp": "3", "start_hp": "4"}, "more HP than the maximum"),
        ("describe", {"name": "Некто"}, "There is no"),
        ("merge", {"into": "Агата", "name": "агата"}, "one character already"),
        ("merge", {"into": "Агата"}, "both names"),
        ("disable", {"rule": "none"}, "no such choice"),
        ("govern", {"rules": "gurps"}, "no such choice"),
    ],
)
def test_a_bad_form_names_its_cause_and_stores_nothing(site, verb, typed, cause):
    thread = site.add(DUEL)
    assert cause in problem(press(site, thread, verb, **typed))
    assert saved(site, thread) == ""


def test_a_downloaded_cast_can_be_uploaded_and_names_stay_text(site):
    thread, hostile = site.add(DUEL), '<script>"a"/%#{x}</script>'
    assert hostile in news(answer := press(site, thread, "merge", into="Агата", name=hostile))
    assert hostile not in answer.text
    file = site.get(f"{thread}/cast", params={"format": "toml"}).content
    press(site, thread, "part")

    def upload(content):
        fields = {"verb": "upload", "seen": "2"}
        return site.waited(site.post(f"{thread}/cast", data=fields, files={"file": ("состав.toml", content)}))

    assert "line 1" in problem(upload(b"gm = ["))
    assert hostile in news(upload(file))


def test_a_long_thread_is_read_again_in_another_process(site, monkeypatch):
    thread = site.add(DUEL)
    monkeypatch.setattr(workers, "LONG", 10)
    press(site, thread, "bot", "Мастер")
    assert "dice_bots" in saved(site, thread)


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("rules", RULEBOOKS)
def test_every_suggested_trait_means_something_to_its_rulebook(rules, language):
    reading = read([example(rules, language)])
    name = next(event.actor for event in reading.events if hasattr(event, "sheet"))

    def understood(trait):
        if rules == "dnd5e":
            build, text = Build(), Text(trait, _vocabulary())
            build.note(text, range(len(text.words)))
            return build.named, "unsteady" in text
        events = parse(reading.thread, Cast(character=(Character(name=name, traits=(trait,)),)))
        return repr(events).replace(f"traits={(trait,)!r}", ""), "sudden" in Text(trait, vocabulary("openclose"))

    traits = known_traits(rules, catalogue(language))
    assert [trait for trait in traits if understood(trait) == understood("Blue eyes")] == []
