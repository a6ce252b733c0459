"""Pages that stand in a thread's place: a check for robots, or a demand to log in. They are named, never passed."""

import re

from httpx import URL

from ingest.fetch.failure import Failure

# Only for a page that holds no thread: ordinary pages also load these services' scripts, and have a login box.
_ROBOT_CHECK = re.compile(
    r"_cf_chl|cf-browser-verification|cf-error-details|ddos-guard|anubis_challenge|_incapsula_|captcha-delivery"
    r"|just a moment\.\.\.|checking your browser|(?:are|re) (?:a )?human|not a (?:ro)?bot"
    r"|проверка (?:вашего )?браузера|вы не робот",
    re.IGNORECASE,
)
_CAPTCHA = re.compile(r"captcha|cf-turnstile", re.IGNORECASE)
_LOGIN = re.compile(
    r"""type=["']?password|not_logged_in|login_required|must be logged.in|requires you to be registered"""
    r"|(?:do not|don't) have permission|not authori[sz]ed to|(?:нет|недостаточно) прав|должны (?:войти|быть авториз)",
    re.IGNORECASE,
)
_LOGIN_ADDRESS = re.compile(r"\b(?:log-?in|sign-?in|sso|oauth2?)\b", re.IGNORECASE)


def robot_check(url: URL, text: str) -> Failure | None:
    return Failure("page-anti-bot", url) if _ROBOT_CHECK.search(text) else None


def wall(url: URL, text: str) -> Failure | None:
    """What stands at `url`, to judge by a page in which no thread was found."""
    if check := robot_check(url, text):
        return check
    if _LOGIN.search(text):
        return Failure("page-login", url)
    return Failure("page-anti-bot", url) if _CAPTCHA.search(text) else None


def is_login(url: URL) -> bool:
    return bool(_LOGIN_ADDRESS.search(str(url)))
