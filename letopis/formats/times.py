"""Times, as reports and listings write them. A page's own dates follow `html.time` of the catalogue."""

from datetime import UTC, datetime


def moment(at: datetime) -> str:
    """When a copy was captured."""
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def minute(at: datetime) -> str:
    """On the clock of whoever gave the time."""
    return f"{at:%Y-%m-%d %H:%M}"


def minute_in_utc(at: datetime) -> str:
    """When something was written to the store."""
    return f"{minute(at.astimezone(UTC))} UTC"
