"""What a source holds, before any rules: posts, and the rolls in them."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct


class Mode(StrEnum):
    """How a post was written."""

    PROSE = "prose"  # a forum or messenger post, which may mix all the other modes
    ME = "me"
    DO = "do"
    TRY = "try"
    SPEECH = "speech"
    OOC = "ooc"
    ROLL = "roll"  # dice, or the outcome of a /try on a line of its own
    NOTICE = "notice"  # the server's own words, and lines that nobody can be found to have said


class Roll(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """Dice with their result, or the outcome of a /try."""

    expression: str  # as `1d20+5`; `try` for a /try; empty where the source shows only a total
    total: int | None = None
    success: bool | None = None  # a /try's outcome
    faces: tuple[int, ...] = ()  # every die shown, dropped ones included, in the expression's order
    label: str = ""
    roller: str = ""  # who a bot or the server says it rolled for
    verified: bool | None = None  # true: marked as real; false: unmarked where real ones are; null: cannot tell
    span: tuple[int, int] | None = None  # where it stands in the post's text, if it does


class Post(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    id: str
    author: str
    text: str
    mode: Mode = Mode.PROSE
    rolls: tuple[Roll, ...] = ()
    time: datetime | None = None
    clock: int | None = None  # in a log without dates: seconds since the midnight before its first line
    account: str = ""  # the source's own id for the author
    replies_to: tuple[str, ...] = ()
    link: str = ""
    by_bot: bool = False
    by_gm: bool = False  # the source tags the author as a GM
    opener: bool = False  # the source marks the author as the one who opened the thread
    edited: bool = False
    edited_at: datetime | None = None
    secret: bool = False  # a whisper, or a roll that not everyone at the table was shown

    def edited_after(self, other: "Post") -> bool | None:
        """None where either time is unknown, or only one has a zone."""
        if not self.edited_at or not other.time or (self.edited_at.tzinfo is None) != (other.time.tzinfo is None):
            return None
        return self.edited_at > other.time


class Gap(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A stretch of the thread that is missing or unreadable. `reason` is a message key."""

    after: str | None
    reason: str
    values: dict[str, str | int] = {}


class Thread(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: str  # site and number; for a log with neither, a digest of its opening entries
    reader: str
    title: str = ""
    posts: tuple[Post, ...] = ()
    gaps: tuple[Gap, ...] = ()
    marks_rolls: bool = False  # the source tells real rolls from typed ones
    system: str = ""  # the game that the source says is played, such as `dnd5e` or `pf2e`
