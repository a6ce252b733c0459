"""Who a message is from. Many monsters share one name, and one character may have several."""

from collections import defaultdict
from collections.abc import Sequence

from ingest.decode import storable
from ingest.foundry.entries import Message, Speaker

GM_NAMES = frozenset({"gamemaster", "game master", "gm", "dm", "dungeon master", "мастер", "ведущий", "гм", "дм"})

_Token = tuple[str | None, str | None]  # its scene and its id


class Speakers:
    def __init__(self, messages: Sequence[Message]) -> None:
        self._accounts = {
            message.account: message.speaker.alias
            for message in messages
            if message.speaker.alias and not message.speaker.actor and message.stored_rolls
        }
        self.gms = {account for account, name in self._accounts.items() if name.casefold() in GM_NAMES}
        self._aliases: defaultdict[str | None, set[str]] = defaultdict(set)
        self._tokens: dict[_Token, str] = {}
        for message in messages:
            speaker = message.speaker
            if speaker.alias and speaker.token:
                self._tokens.setdefault((speaker.scene, speaker.token), speaker.alias)
            elif speaker.alias and speaker.actor:
                self._aliases[speaker.actor].add(speaker.alias)
        self._number_namesakes()

    def author(self, message: Message) -> str:
        """With no alias Foundry shows the account's name, which the store holds only where it once spoke as itself."""
        return storable(message.speaker.alias or self._accounts.get(message.account, ""))

    def roller(self, speaker: Speaker) -> str:
        name = self._tokens.get((speaker.scene, speaker.token)) or speaker.alias or ""
        # A note that players keep in brackets after the name, such as passive Perception, makes no new character.
        bare = name.partition("(")[0].strip()
        return storable(bare if bare in self._aliases[speaker.actor] else name)

    def _number_namesakes(self) -> None:
        namesakes = defaultdict(list)
        for token, alias in self._tokens.items():
            namesakes[token[0], alias].append(token)
        for (_, alias), tokens in namesakes.items():
            if len(tokens) > 1:
                self._tokens.update({token: f"{alias} #{number}" for number, token in enumerate(tokens, 1)})
