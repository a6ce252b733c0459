"""Who an imageboard says wrote a post."""

from msgspec import Struct

from domain.patterns import lazy

_TRIP = lazy(r"!!?[\w./+%]{6,16}(?:!![\w./+]{0,16})?(?!\S)|## ?(?:Mod|Abu|Admin)\b(?: ?##)?")
_OP_MARK = lazy(r"# ?(?:OP|ОП)\b")
_POSTER_ID = lazy(r"\(?\bID: ?([^()]{1,60})\)?")
_NOBODY = "Heaven"  # the id of everyone who posts without bumping


class Poster(Struct, frozen=True):
    name: str
    account: str = ""  # the tripcode, or else the poster id
    opener: bool = False


def poster(shown: str, *, trip: str = "", poster_id: str = "", opener: bool = False) -> Poster:
    """From a source that keeps the tripcode and the OP mark apart from the name, so that neither can be typed."""
    shown = " ".join(shown.split())
    if found := _POSTER_ID.search(shown):
        shown, poster_id = shown[: found.start()].strip(), found[1].strip()
    trip = trip.strip()
    return Poster(shown or trip, trip or ("" if poster_id == _NOBODY else poster_id), opener)


def poster_in_line(line: str) -> Poster:
    """From copied text, where they all run together."""
    line, marks = _OP_MARK.subn(" ", line)
    trip = _TRIP.search(line)
    return poster(_TRIP.sub(" ", line), trip=trip[0] if trip else "", opener=marks > 0)
