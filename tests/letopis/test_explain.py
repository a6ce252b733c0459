"""`letopis explain`, as a moderator uses it."""

import json
from pathlib import Path

import pytest

from domain.posts import Post
from letopis.explaining.subjects import post_meant
from letopis.rulebook.discord import export
from tests import avrae
from tests.letopis.conftest import DUEL
from tests.letopis.test_history import ANSWER, BITE, BLOW, DND, HIT, MISS, TRY, board, topic
from tests.letopis.test_rulings import GREEDY, SIGNED
from tests.openclose import ON_A_MAP

SHOTS = "Рысь: Открываю. Стреляю в Филина два раза."
REPLY = "Филин: Закрываю. Стреляю в Рысь два раза."


@pytest.fixture
def explain(command, saved):
    def run(log, *words):
        done = command("explain", saved(log), *words)
        assert (done.status, done.err) == (0, "")
        return json.loads(done.out) if "json" in words else " ".join(done.out.split())

    return run


@pytest.fixture
def answer(explain):
    return lambda log, *words: explain(log, *words, "--format", "json")


def hp(states):
    return {one["name"]: one["hp"] for one in states}


def test_a_blow_is_shown_with_its_roll_and_the_state_around_it(answer):
    whole = answer(DUEL, "3")
    case = whole["case"]
    assert (whole["schema"], case["verdict"], case["rules"]) == (1, "none-found", ["damage-on-miss"])
    assert [(one["success"], one["by"]) for one in case["rolls"]] == [(True, "unknown")]
    assert (hp(case["before"])["Тихон"], hp(case["after"])["Тихон"]) == (3, 2)
    assert [one["id"] for one in whole["posts"]] == ["3", "4"]


def test_a_violation_has_its_rule_and_status_0(explain):
    reply = explain(GREEDY, "8", "--format", "md")
    assert reply.startswith("## Line 8: a violation of the rules")
    assert "The rule: A turn holds one main action" in reply


def test_a_post_that_is_only_evidence_is_not_accused(answer):
    case = answer(GREEDY, "6")["case"]
    assert (case["verdict"], [one["rule"] for one in case["cited_in"]]) == ("none-found", ["extra-action"])


def test_what_went_unchecked_is_said_and_nothing_is_called_lawful(explain):
    said = explain(DUEL, "3")
    assert "Not checked: Moving too far" in said
    assert "lawful" not in said


@pytest.mark.parametrize("typed", [">>3", "#3", "№3", "№ 3", "No.3", ">>3 (OP)", "пост 3"])
def test_a_post_may_be_typed_as_it_is_copied(answer, typed):
    assert answer(DUEL, *typed.split())["case"]["post"] == "3"


@pytest.mark.parametrize(
    ("link", "typed", "found"),
    [
        ("https://a.example/rp/res/70.html#75", "https://mirror.example/rp/res/70.html#q75", True),
        ("https://a.example/viewtopic.php?p=75#p75", "https://a.example/viewtopic.php?t=7&p=75", True),
        ("https://a.example/posts/75/", "https://a.example/threads/duel.7/page-2#post-75", True),
        ("https://a.example/t/7/75", "https://a.example/t/duel-2/7/75?u=me", True),
        ("https://a.example/t/7/75", "https://a.example/t/other/8/75", False),
        ("", "https://discord.com/channels/1/2/75", True),
        ("", "https://[broken", False),
    ],
)
def test_a_post_is_found_by_its_address(link, typed, found):
    assert post_meant(typed, {"75": Post(id="75", author="", text="", link=link)}) == ("75" if found else None)


def test_an_unknown_post_or_name_is_refused_with_a_remedy(command, duel):
    assert "letopis posts" in command("explain", duel, "99").refusal
    assert "Агата, Тихон" in command("explain", duel, "Фома").refusal


def test_a_name_that_fits_two_is_refused_and_a_full_one_needs_no_quotes(command, saved, answer):
    log = topic(*DND, HIT, BITE)
    assert "Кобольд 1, Кобольд 2" in command("explain", saved(log), "кобольд").refusal
    assert answer(log, "кобольд", "1")["ledgers"][0]["combatant"]["name"] == "Кобольд 1"


def test_talk_and_posts_outside_a_fight_get_a_plain_answer(answer, explain):
    chatter = DUEL.replace("Тихон: /try", "Тихон: (( минуту, чайник ))\nТихон: /try")
    assert answer(chatter, "5")["case"]["verdict"] == "no-action"
    peace = "Агата: /me садится у огня.\nТихон: /me наливает чай.\nАгата: /me кивает.\n"
    assert answer(peace, "2")["case"]["verdict"] == "no-fight"
    assert explain(peace) == "No fight was found in this log."


def test_a_bots_answer_leads_to_its_attempt(answer):
    log = export(TRY + BLOW + ANSWER)
    case = answer(log, "8")["case"]
    assert [(one["actor"], one["post"]) for one in case["actions"]] == [("Тихон", "7")]
    assert [(one["post"], one["by"]) for one in case["rolls"]] == [("8", "bot")]


def test_every_roll_of_a_repeated_attempt_is_listed_in_order(answer):
    log = export(TRY + BLOW + BLOW.replace("Неудача", "Успех"))
    assert [one["success"] for one in answer(log, "7")["case"]["rolls"]] == [False, True]


def test_a_ledger_adds_up_and_tells_what_was_over(answer):
    blows = [f"{HIT}, урон 1к8+3 = {amount}" for amount in (9, 6)]
    (ledger,) = answer(topic(*DND, blows[0], BITE, "Мастер: Раунд 2.", blows[1]), "Кобольд 1")["ledgers"]
    assert ledger["sum"] == "14 − 9 − 6 → 0 (1 over)"


def test_a_ledger_shows_temporary_hp_and_resistance(answer, saved):
    cast = saved('[[character]]\nname = "Остап"\nresistances = ["piercing"]\n', "cast.toml")
    log = topic(
        *DND,
        MISS + "\nПолучаю 2 временных хита.",
        "Мастер: Кобольд 1 бьёт Остапа кинжалом: 1к20+4 = 19, урон 2к4+2 = 10 колющего.",
    )
    (change,) = answer(log, "Остап", "--cast", cast)["ledgers"][0]["changes"]
    assert change["sum"] == "12 − (5 − 2 temporary) → 9"
    assert {"10 rolled, 5 counted", "the target has resistance"} <= set(change["notes"])


def test_a_chat_fight_tells_whose_turn_it_is_until_it_is_called_over(answer):
    standing = answer(DUEL)["standing"]
    assert (standing["status"], standing["round"], standing["turn"]) == ("running", 2, ["Тихон"])
    assert answer(DUEL, "3")["standing"] == standing
    over = DUEL + "Мастер: (( Бой окончен. ))\n"
    assert (answer(over)["standing"]["status"], answer(over)["standing"]["turn"]) == ("ended", [])
    assert answer(over, "3")["standing"] is None


def test_the_dying_owe_a_death_save(answer):
    log = topic(*DND, MISS, "Мастер: Кобольд 1 бьёт Ганну кинжалом: 1к20+4 = 19, урон 2к4+2 = 10.")
    standing = answer(log)["standing"]
    assert (standing["turn"], standing["waiting"]) == (["Ганна"], ["Ганна", "Кобольд 2"])
    assert standing["owed"] == [{"name": "Ганна", "what": "death-save", "successes": 0, "failures": 0}]


def test_under_a_bot_the_announced_turn_is_due_and_unchecked_rules_take_one_line(explain):
    messages = [avrae.BEGIN, avrae.joins("Mira", 18), avrae.added("GO1", 9), avrae.turn(18, 1, "Mira")]
    log = avrae.exported([*messages, avrae.miss("Mira", "GO1"), avrae.turn(9, 1, "GO1")]).data.decode()
    assert "To act now: GO1" in explain(log)
    last = explain(log, "--format", "json")["standing"]["last_post"]
    assert "no means to check" in explain(log, str(int(last) - 1))


def test_a_fight_under_no_rulebook_gets_no_verdict_and_no_turn(command):
    log = next((Path(__file__).parents[2] / "fixtures/other/bridge-judicial-duel").glob("log.*"))
    assert json.loads(command("explain", log, "9413", "--format", "json").out)["case"]["verdict"] == "unjudged"
    assert json.loads(command("explain", log, "--format", "json").out)["standing"]["turn"] == []


def test_an_opening_post_takes_effect_when_its_round_closes(answer):
    whole = answer(board(*ON_A_MAP, SHOTS, REPLY, REPLY.replace("Закрываю", "Открываю")), "73", "--rules", "openclose")
    case = whole["case"]
    assert (hp(case["before"])["Филин"], hp(case["after"])["Филин"], case["after_post"]) == (18, 14, "74")
    assert (whole["standing"]["round"], whole["standing"]["waiting"]) == (2, ["Рысь"])


def test_an_open_round_has_no_effects_yet(answer):
    log = board(*ON_A_MAP, SHOTS, REPLY, REPLY.replace("Закрываю", "Открываю"))
    case = answer(log, "75", "--rules", "openclose")["case"]
    assert case["changes"] == []
    assert any("not closed" in caveat for caveat in case["caveats"])


def test_a_reply_has_nick_and_link_and_players_markup_stays_text(explain):
    log = topic(*DND, HIT + " [b]ха[/b] **ха** &lt;script&gt;", BITE)
    bbcode, markdown = (explain(log, "3", "--format", form) for form in ("bbcode", "md"))
    assert "[b]Остап[/b], [url=https://forum.example/viewtopic.php?p=3#p3]post 3[/url]" in bbcode
    assert "[b]ха" not in bbcode
    assert "**ха**" not in markdown
    assert "<script>" not in markdown


def test_a_reply_keeps_hp_that_only_the_cast_file_gives(explain, saved):
    cast = saved('[[character]]\nname = "Кобольд 1"\nhp = 37\n', "cast.toml")
    log = topic(DND[0].replace(", по 14 хп", ""), DND[1], f"{HIT}, урон 1к8+3 = 9", BITE)
    asked = (log, "Кобольд 1", "--cast", cast, "--format", "md")
    assert "? − 9 → ?" in explain(*asked)
    assert "37" not in explain(*asked)
    assert "37 − 9 → 28" in explain(*asked, "--with-secrets")


def test_a_reply_leaves_a_whisper_out(explain):
    said = {"type": 0, "speaker": {"alias": "Мастер"}, "timestamp": 1700000000000, "author": "gm"}
    messages = [
        {**said, "_id": "a1", "content": "Дверь скрипит.", "whisper": []},
        {**said, "_id": "a2", "content": "За дверью засада.", "whisper": ["gm"]},
    ]
    log = "\n".join(map(json.dumps, messages))
    assert "засада" in explain(log, "a2")
    assert "засада" not in explain(log, "a2", "--format", "bbcode")


class TestStored:
    @pytest.fixture
    def run(self, command, saved, tmp_path):
        def run(*words, copies=()):
            db = ("--db", tmp_path / "store.db")
            for copy in copies:
                assert command("import", saved(copy), "--thread", "t", *db).status == 0
            done = command(*words, *db)
            assert (done.status, done.err) == (0, "")
            return json.loads(done.out) if "json" in words else " ".join(done.out.split())

        return run

    def test_a_ruling_is_part_of_the_verdict(self, run):
        (finding,) = run("explain", "t", "8", "--format", "json", copies=[GREEDY])["case"]["findings"]
        run("ruling", "t", "dismiss", finding["id"], *SIGNED)
        said = run("explain", "t", "8")
        assert "Line 8: the finding was dismissed by a ruling" in said
        assert "так решено" in said

    def test_a_correction_is_in_the_ledger(self, run):
        run("ruling", "t", "correct", "7", "--hp", "Тихон=3", *SIGNED, copies=[DUEL])
        (ledger,) = run("explain", "t", "Тихон", "--format", "json")["ledgers"]
        assert (ledger["sum"], len(ledger["rulings"])) == ("3 − 1 − 1 → 1; 1 → 3 (by a ruling)", 1)

    def test_an_edit_shows_what_changed(self, run):
        copies = [topic(*DND, MISS, BITE), topic(*DND, HIT, BITE)]
        assert "[-8-] {+19+}" in run("explain", "t", "3", copies=copies)

    def test_a_vanished_post_is_explained_and_the_one_above_is_not_blamed(self, run):
        copies = [topic(*DND, MISS, BITE), topic(*DND, None, BITE)]
        whole = run("explain", "t", "3", "--format", "json", copies=copies)
        assert ([one["rule"] for one in whole["case"]["findings"]], whole["posts"][0]["vanished"]) == (
            ["deleted-roll"],
            True,
        )
        assert run("explain", "t", "2", "--format", "json")["case"]["findings"] == []
        assert "gone from the thread" in run("explain", "t", "3", "--format", "md")
