"""What is made for sharing leaves out whispers, hidden rolls and IP addresses, unless asked."""

import pytest

from ingest.chat.whispers import is_private
from letopis.formats import SHARED_FORMATS
from letopis.sharing import without_addresses
from tests import tabletops
from tests.letopis.conftest import DUEL

LOG = DUEL + (
    "Агата: /try колет Тихона саблей в плечо, заходи на 203.0.113.7:25565. Неудача\n"
    "Мастер: /w у Тихона 3 хп, яд в кубке\n"
)


@pytest.mark.parametrize("form", sorted(SHARED_FORMATS))
def test_secrets_are_left_out_unless_asked_for(command, saved, form):
    shared, whole = (command("audit", saved(LOG), "--format", form, *flag) for flag in ([], ["--with-secrets"]))
    assert (shared.status, whole.status) == (1, 1)
    assert "в плечо" in shared.out
    for secret in ("кубке", "203.0.113.7"):
        assert (secret in shared.out, secret in whole.out) == (False, True)


@pytest.mark.parametrize(
    "text", ["Mira[/198.51.100.23:5123]", "from 10.0.0.1.", "[2001:db8::8a2e:7334]:80", "ip=fe80::1"]
)
def test_an_address_is_masked_letter_for_letter(text):
    masked = without_addresses(text)
    assert (len(masked), "×" in masked, any(part in masked for part in ("198", "10", "db8", "fe80"))) == (
        len(text),
        True,
        False,
    )


@pytest.mark.parametrize(
    "text", ["at 18:22:01", "12.03.2024", "version 1.20.4.1.7", "999.1.1.1", "HP: 3: bad", "a :: b"]
)
def test_times_dates_and_versions_are_no_addresses(text):
    assert without_addresses(text) == text


@pytest.mark.parametrize(
    "line",
    [
        "Oswin whispers to you: hush",
        "You whisper to Oswin: hush",
        "Освин Грей шепчет: тише",
        "[Oswin -> me] hush",
        "(( PM from Oswin (12): hush ))",
        "[ЛС] Освин: тише",
        "<Oswin> /msg Mira hush",
        "SMS: тише",
    ],
)
def test_a_private_line_of_a_chat_is_known(line):
    assert is_private(line)


@pytest.mark.parametrize(
    "line",
    [
        "* Освин шепчет заклинание: огонь",
        "Освин: он шепчет мне: беги",
        "<Oswin> /me draws",
        "[GM] Order: Mira -> Oswin",
        "(( Мира -> Освин -> Тролль ))",
        "[3 -> 2] Освин ранен",
    ],
)
def test_an_open_line_is_not_private(line):
    assert not is_private(line)


@pytest.mark.parametrize("form", sorted(SHARED_FORMATS))
def test_a_gap_names_its_file_without_the_path(command, saved, tmp_path, form):
    cut = saved(tabletops.store(tabletops.roll(1, "Mira", "Initiative", "1d20", 9, 9)) + '{"_id": "m3', "cut.db")
    assert str(cut) in command("audit", cut, "--format", "json").out
    shared = command("audit", cut, "--format", form, "--with-secrets").out
    assert ("cut.db is cut short" in shared, tmp_path.parent.name in shared) == (True, False)


@pytest.mark.parametrize("address", ["203.0.113.7", "2001:db8::7", "2001:DB8:0:1:2:3:4:5"])
def test_an_address_is_found_in_a_log_that_has_no_other_secret(command, saved, address):
    log = saved(DUEL.replace("по плечу", f"по плечу {address}"))
    assert address in command("audit", log, "--format", "html", "--with-secrets").out
    assert address not in command("audit", log, "--format", "html").out
