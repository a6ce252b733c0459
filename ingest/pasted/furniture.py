"""What a copied page or chat has around a post's own words. Only known wording is dropped, never a repeated line."""

import re
from collections.abc import Iterator, Sequence

from domain.patterns import lazy
from ingest.pasted.stamps import DATE

Line = tuple[int, str]  # its index in the text, and its words

PROFILE_FIELD = lazy(
    r"(?:сообщени[йя]|зарегистрирована?|регистрация|приглашений|уважение|позитив|репутация|реакции|симпатии|баллы|откуда"
    r"|провел на форуме|последний визит|благодарил \(а\)|поблагодарили|контактная информация|posts|messages|joined"
    r"|registered|reaction score|reputation|join date|likes|location)(?::| [+-]?\d| [A-Z][a-z]{2} \d|\Z)"
    r"|(?:пол|возраст):",
    re.IGNORECASE,
)
RANK = lazy(
    r"(?:(?:активный|новый|постоянный|старший|active|new|senior|junior|registered|well-known|staff|site) )?"
    r"(?:участник|пользователь|новичок|модератор|администратор|member|moderator|admin(?:istrator)?)"
    r"|команда форума|banned|(?:не )?в сети|online|offline|аватара? пользователя|user avatar"
    r"|(?-i:[A-ZА-Я])",  # the initial shown for want of an avatar
    re.IGNORECASE,
)
EDIT_NOTE = lazy(r"Отредактировано\b.*\d|Последн(?:ий раз редактировалось|ее редактирование)|Last edited\b")
QUOTE_OPENING = lazy(
    r"[^:]{1,48} (?:(?:на)?писал|сказал)\(а\):|[^:]{1,48} wrote:|[^:]{1,48} said:(?: ↑)?\Z|Originally Posted by "
)
_QUOTE_END = lazy(r"Нажмите(?: для раскрытия|, чтобы раскрыть)|Click to expand")
_CLOCK = lazy(r"\d:\d\d")
_EDIT_TAIL = lazy(r" ?\((?:ред\.|изменено|edited)\)\Z")
_FORWARDED = lazy(r"\[(?:Forwarded from|Переслано от) |Пересланн(?:ое|ые) сообщени[ея]\Z")
_POST_END = lazy(r"Вернуться к началу|Top|Подпись автора|_{17}|Быстрый ответ|Post Reply|Post Cancel|Offline")
_BUTTON = lazy(
    r"(?:(?:Ответить|Цитата|Цитировать|Нравится|Поделиться|Пожаловаться|Reply|Quote|Like|Report|Share|Tweet) ?)+"
    r"|#\d{1,6}|="
    r"|\[(?:In reply to|В ответ на) .*\]|\[ ?(?:Photo|Sticker|Video|Album|Фото(?:графия)?|Стикер|Видео) ?\]"
    rf"|Re: .*|Rollback Post to Revision.*|Сегодня|Вчера|Today|Yesterday|(?i:{DATE})"
)
_POST_COUNT = lazy(r"(?:Сообщени[йя]|Posts|Messages)(?::? ?\d|:?\Z)")
_PROFILE_REACH = 20


def without_subject(lines: Sequence[str]) -> list[str]:
    """A forum heads the first post with the topic's subject, and the rest with `Re:` and that subject."""
    subjects = {line.removeprefix("Re: ") for line in lines if line.startswith("Re: ")}
    return ["" if line in subjects else line for line in lines]


def is_furniture(line: str) -> bool:
    return not line or bool(_BUTTON.fullmatch(line) or _POST_END.fullmatch(line))


def is_profile_line(above: str, line: str) -> bool:
    """A field, or the value of one whose label has a line to itself."""
    return bool(PROFILE_FIELD.match(line) or PROFILE_FIELD.fullmatch(above))


def is_edited(body: Sequence[Line]) -> bool:
    return any(EDIT_NOTE.match(line) or _EDIT_TAIL.search(line) for _, line in body)


def own_lines(body: Sequence[Line], earlier: Sequence[str]) -> list[Line]:
    """`earlier` holds the texts of the posts before, by which a quote's end is found."""
    kept = []
    for index, line in _unquoted(_after_profile(body), earlier):
        if _POST_END.fullmatch(line) or EDIT_NOTE.match(line) or _FORWARDED.match(line):
            break
        if not _BUTTON.fullmatch(line):
            kept.append((index, _EDIT_TAIL.sub("", line)))
    return kept


def _after_profile(body: Sequence[Line]) -> Sequence[Line]:
    """A sheet has an age and a sex too, so a profile is known by its count of posts."""
    lines = [line for _, line in body]
    end = next((place for place, line in enumerate(lines[:_PROFILE_REACH]) if _POST_COUNT.match(line)), None)
    if end is None or any(len(line) > 60 or _POST_END.fullmatch(line) for line in lines[:end]):
        return body
    while end < len(lines) and (
        not lines[end] or RANK.fullmatch(lines[end]) or is_profile_line(lines[end - 1], lines[end])
    ):
        end += 1
    return body[end:]


def _unquoted(body: Sequence[Line], earlier: Sequence[str]) -> Iterator[Line]:
    place = 0
    while place < len(body):
        if opening := QUOTE_OPENING.match(body[place][1]):
            rest = body[place][1][opening.end() :].strip()
            below = body[place + 1][1] if place + 1 < len(body) else ""
            place += 2 if rest == "↑" and _CLOCK.search(below) else 1  # the quoted post's time
            place = _past_quote(body, place, earlier, begun=rest.strip("↑") != "" and not _CLOCK.search(rest))
        else:
            yield body[place]
            place += 1


def _past_quote(body: Sequence[Line], start: int, earlier: Sequence[str], begun: bool) -> int:
    """Copied text loses a quote's box. Its first line is quoted, and so are the next ones found in the same post."""
    lines = [(place, line) for place, (_, line) in enumerate(body[start : start + 200], start) if line]
    for place, line in lines:
        if QUOTE_OPENING.match(line):
            break
        if _QUOTE_END.match(line):
            return place + 1
    end, sources = start, earlier
    for place, line in lines:
        sources = [text for text in sources if line.strip(".…") in text]
        if not sources and (begun or end > start):
            break
        end = place + 1
    return end
