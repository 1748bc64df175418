"""What clients send."""

import re
import unicodedata
from typing import Annotated, Final, Literal, TypeAlias

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from cuarenta_contracts.tournaments import Format
from cuarenta_rules import RULESETS, TEMPORADA, parse_card
from cuarenta_rules.record import RecordJson

from ..accounts import passwords
from ..accounts.usernames import clean_username

LARGEST_SEQ: Final = 2**31 - 1
LONGEST_TITLE: Final = 80
MOST_ROUNDS: Final = 20
_HOUR: Final = 3600
# With those that turn the direction of writing, which would spill into the text around.
_CONTROLS: Final = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _is_text(text: str) -> str:
    if "\0" in text:
        raise ValueError("holds a NUL character")
    return text


def _cleaned(text: str) -> str:
    return text.strip().lower()


def _cleaned_if_text(value: object) -> object:
    return _cleaned(value) if isinstance(value, str) else value


def _is_title(text: str) -> str:
    title = " ".join(unicodedata.normalize("NFC", text.removeprefix("\ufeff")).split())
    if len(title) > LONGEST_TITLE or not any(unicodedata.category(c)[0] in "LNPS" for c in title):
        raise ValueError(f"expected 1 to {LONGEST_TITLE} characters")
    if _CONTROLS.search(title):
        raise ValueError("holds a control character")
    return title


def _is_ruleset(name: str) -> str:
    if name not in RULESETS:
        raise ValueError(f"expected {' or '.join(RULESETS)}, not {name!a:.40}")
    return name


# With a length set, pydantic also refuses half of a surrogate pair.
Text: TypeAlias = Annotated[str, Field(max_length=256), AfterValidator(_is_text)]
Name: TypeAlias = Annotated[Text, AfterValidator(_cleaned)]
RulesetId: TypeAlias = Annotated[Name, Field(examples=[*RULESETS]), AfterValidator(_is_ruleset)]
Seat: TypeAlias = Annotated[int, Field(ge=0, le=3)]
Card: TypeAlias = Annotated[str, Field(examples=["7H"]), AfterValidator(parse_card)]
Seq: TypeAlias = Annotated[int, Field(ge=0, le=LARGEST_SEQ)]
NewPassword: TypeAlias = Annotated[
    str, Field(min_length=passwords.SHORTEST, max_length=passwords.LONGEST)
]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", hide_input_in_errors=True)


class NewAccount(Body):
    username: Annotated[Text, AfterValidator(clean_username)]
    password: NewPassword


class Credentials(Body):
    username: str
    password: str


class Recovery(Body):
    username: Text
    code: Text
    password: NewPassword


class Confirmation(Body):
    password: str


class PasswordChange(Confirmation):
    new_password: NewPassword


class NewMatch(Body):
    """Give a rival's id, `friend`, `others` or `anyone`. With `cut`, all cut before the deal."""

    rival: Name | None = None
    friend: bool = False
    invitee: Text | None = Field(
        None, description="With `friend`, a username: the only account that may take the invite"
    )
    anyone: bool = Field(False, description="Play with strangers who wait for the same game")
    others: list[Name] | None = Field(
        None, description='For seats 1 and up, each "friend" or a rival\'s id: one entry or three'
    )
    ruleset: RulesetId = TEMPORADA.id
    seats: int | None = Field(
        None, description="With 4, `rival` or `friend` stands for each of the three other seats"
    )
    cut: bool = False


class Joining(Body):
    """`ruleset` must be the table's. With no `seat`, the lowest free one is taken."""

    ruleset: RulesetId = TEMPORADA.id
    seat: Seat | None = None


class Switch(Body):
    enabled: bool


class RivalToSeat(Body):
    """With no `seat`, it gets the lowest free one."""

    rival: Name
    seat: Seat | None = None


class SeatChoice(Body):
    seat: Seat


class NewTournament(Body):
    """`seats` are those at a table: 4 makes it one of fixed pairs."""

    name: Annotated[Text, AfterValidator(_is_title)]
    format: Annotated[Format, BeforeValidator(_cleaned_if_text)]
    ruleset: RulesetId = TEMPORADA.id
    seats: int = 2
    best_of: Literal[1, 3] = Field(1, description="The chicas in a round")
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = Field(
        None, description="Of a Swiss. By default, as many as a knockout would have."
    )
    cut: bool = False
    manual: bool = Field(False, description="Each round after the first waits for the organiser")
    listed: bool = Field(False, description="Whether it may be shown to those who lack its link")
    turn_seconds: Annotated[float, Field(ge=1, le=_HOUR)] | None = None
    reserve_seconds: Annotated[float, Field(ge=0, le=_HOUR)] | None = None
    arrival_seconds: Annotated[float, Field(ge=1, le=24 * _HOUR)] | None = None


class Entry(Body):
    """In pairs, each of the two names the other."""

    partner: Text | None = None


class Settlement(Body):
    match: Name
    winner: Annotated[int, Field(ge=0, le=1, description="A side, or null for nobody")] | None
    correct: bool = Field(False, description="Change the result that the match has already")


class Tables(Body):
    """The table at which `match` is played, or with none, all of them."""

    match: Name | None = None


class NewSubstitution(Body):
    """Both are usernames."""

    out: Text
    newcomer: Text = Field(alias="in")


class Cut(Body):
    text: Text


class CardPlay(Body):
    """`take` may be in any order, and left out where the card has one outcome."""

    card: Card
    take: Annotated[list[Card], Field(max_length=40)] | None = None


class NewPlay(CardPlay):
    """`take` may be left out where the card has one outcome. `seq` is the view's."""

    seq: Seq


class FirstFrame(Body):
    """Takes the seat. The answer has the events after `after`, and the view."""

    token: str
    after: Seq = 0
    presence: bool = False


class WatchFrame(Body):
    """A spectator's first. The answer has the events after `after`, and the view."""

    after: Seq = 0


class PlayFrame(Body):
    """An update answers it, or an error."""

    play: NewPlay


class PingFrame(Body):
    """For a browser, which can't see the protocol's own pings."""

    ping: Literal[True]


class Frame(Body):
    """Either of those, read in one pass."""

    play: NewPlay | None = None
    ping: Literal[True] | None = None


class PartialRecord(RecordJson):
    """A record, whole or partial. It is the rules library that reads it: see docs/records.md."""
