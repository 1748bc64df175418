"""The coach's reasons, which a front end turns into sentences. docs/coach.md explains them."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, Field

from cuarenta_rules import AwardKind

Rank: TypeAlias = Annotated[str, Field(description="One of `A234567JQK`")]
Chance: TypeAlias = Annotated[float, Field(gt=0, le=1)]
Verdict: TypeAlias = Literal["slip", "unclear", "sound", "forced", "lost", "won"]
Until: TypeAlias = Annotated[
    Literal["deal", "deck"], Field(description="Counted to the end of this deal, or of this deck")
]


class AboutAPlay(BaseModel):
    about: Literal["played", "best"] = Field(description="The play made, or the coach's choice")


class OnlyPlay(AboutAPlay):
    """There was no other choice, suits aside."""

    kind: Literal["only_play"]


class Wins(AboutAPlay):
    """It wins the match at once."""

    kind: Literal["wins"]


class Scores(AboutAPlay):
    """It scores a caida, a caida de ronda or a limpia."""

    kind: Literal["scores"]
    award: AwardKind
    points: int


class Refused(AboutAPlay):
    """It makes an award that the rules refuse."""

    kind: Literal["refused"]
    award: AwardKind


class Reaches38(AboutAPlay):
    """It brings the score to 38, from where only a caida counts."""

    kind: Literal["reaches_38"]


class Reaches30(AboutAPlay):
    """It brings the score to 30, from where `quito` refuses ronda, carton and dos por dar."""

    kind: Literal["reaches_30"]


class Takes(AboutAPlay):
    """It adds `count` cards to the pile, the one played included."""

    kind: Literal["takes"]
    count: int


class SecuresCarton(AboutAPlay):
    """It brings the pile to `count` cards, enough for a carton."""

    kind: Literal["secures_carton"]
    count: int


class SafeFromCaida(AboutAPlay):
    """It lays a card whose `count` fellows were all played or in the hand."""

    kind: Literal["safe_from_caida"]
    rank: Rank
    count: int


class LastOfDeal(AboutAPlay):
    """It lays the deal's last card, on which no caida can fall."""

    kind: Literal["last_of_deal"]
    rank: Rank


class RisksCaida(AboutAPlay):
    """It lays a card with `count` fellows unseen, of which the next seat may hold one."""

    kind: Literal["risks_caida"]
    rank: Rank
    count: int
    chance: Chance


class DeclinedBefore(AboutAPlay):
    """It lays a rank that was laid before in this deal, with no caida on it."""

    kind: Literal["declined_before"]
    rank: Rank


class RisksRonda(AboutAPlay):
    """It lays a rank that may be the ronda that the other seat announced."""

    kind: Literal["risks_ronda"]
    rank: Rank
    chance: Chance


class RisksLimpia(AboutAPlay):
    """It leaves a table that the next seat may clear."""

    kind: Literal["risks_limpia"]
    chance: Chance


class KeepsPair(AboutAPlay):
    """It lays a card and keeps another of its rank."""

    kind: Literal["keeps_pair"]
    rank: Rank


class HandKnown(AboutAPlay):
    """It was the deck's last deal, so counting gave the other hand exactly."""

    kind: Literal["hand_known"]


class PassesUp(AboutAPlay):
    """In a match all but decided, it passes up an award that a card of `rank` would have scored."""

    kind: Literal["passes_up"]
    award: AwardKind
    rank: Rank


class Gains(AboutAPlay):
    """How much further ahead it leaves the side than the play made does, on average or exactly."""

    kind: Literal["gains"]
    points: float | None = Field(description="Below 0 for a price paid; null if too small to tell")
    cards: float | None = Field(description="As `points`; also null if no carton can count")
    until: Until
    exact: bool


class GainsAtCount(AboutAPlay):
    """What it gains when the piles are counted, where that is half of its gain or more."""

    kind: Literal["gains_at_count"]
    points: float


class Prospect(AboutAPlay):
    chance: float = Field(ge=0, le=1, description="After the coach's choice")
    instead: float = Field(ge=0, le=1, description="After the play made")
    until: Until


class WinsMore(Prospect):
    """The chance of winning the match by then is higher."""

    kind: Literal["wins_more"]


class LosesLess(Prospect):
    """The chance of losing the match by then is lower."""

    kind: Literal["loses_less"]


class SavesCarton(Prospect):
    """The chance that the side's score gets its carton refused is lower."""

    kind: Literal["saves_carton"]


class SpoilsCarton(Prospect):
    """The chance that the other side's score gets its carton refused is higher."""

    kind: Literal["spoils_carton"]


class SetsUpCaida(Prospect):
    """The chance that the side makes a caida later in the deal is higher."""

    kind: Literal["sets_up_caida"]


class EndsDeck(AboutAPlay):
    """With best play the deck ends on scores that win more often. The side's own comes first."""

    kind: Literal["ends_deck"]
    scores: list[int]
    instead: list[int]


Fact: TypeAlias = (
    OnlyPlay
    | Wins
    | Scores
    | Refused
    | Reaches38
    | Reaches30
    | Takes
    | SecuresCarton
    | SafeFromCaida
    | LastOfDeal
    | RisksCaida
    | DeclinedBefore
    | RisksRonda
    | RisksLimpia
    | KeepsPair
    | HandKnown
    | PassesUp
    | Gains
    | GainsAtCount
    | WinsMore
    | LosesLess
    | SavesCarton
    | SpoilsCarton
    | SetsUpCaida
    | EndsDeck
)
