"""The rules of Cuarenta as a decider: `decide`, `evolve` and `view`, with no I/O or chance."""

from .captures import outcomes, rank_captures
from .cards import DECK, RANK_OF, RANKS, SUITS, Card, Cards, in_rank_order, parse_card
from .commands import Abandon, Command, DealDeck, DrawDealer, Play, Refusal
from .decider import decide
from .events import (
    AbandonReason,
    Award,
    AwardKind,
    CardPlayed,
    CardsDealt,
    DealerDrawn,
    DeckEnded,
    Event,
    MatchAbandoned,
    MatchFinished,
    MuerteSubita,
)
from .game import Game, IllegalPlayError
from .reading import parse_record, read_record
from .record import Record, RecordError
from .replaying import Replay, Step, replay
from .ruleset import QUITO, RULESETS, TEMPORADA, Claim, Ruleset
from .scoring import carton_points, judge
from .seasons import DEFAULT_ZONE, Season, SeasonLength, season_at
from .seats import playing_order, side_of
from .shuffle import Shuffle
from .standings import Outcome, Standing, outcome_for, ranks, season_points, winning_side
from .state import State, Status, evolve, fold
from .views import (
    LegalPlay,
    PrivateView,
    PublicView,
    View,
    legal_plays,
    private_view,
    public_view,
    view,
)
from .visibility import event_for

__all__ = [
    "DECK",
    "DEFAULT_ZONE",
    "QUITO",
    "RANKS",
    "RANK_OF",
    "RULESETS",
    "SUITS",
    "TEMPORADA",
    "Abandon",
    "AbandonReason",
    "Award",
    "AwardKind",
    "Card",
    "CardPlayed",
    "Cards",
    "CardsDealt",
    "Claim",
    "Command",
    "DealDeck",
    "DealerDrawn",
    "DeckEnded",
    "DrawDealer",
    "Event",
    "Game",
    "IllegalPlayError",
    "LegalPlay",
    "MatchAbandoned",
    "MatchFinished",
    "MuerteSubita",
    "Outcome",
    "Play",
    "PrivateView",
    "PublicView",
    "Record",
    "RecordError",
    "Refusal",
    "Replay",
    "Ruleset",
    "Season",
    "SeasonLength",
    "Shuffle",
    "Standing",
    "State",
    "Status",
    "Step",
    "View",
    "carton_points",
    "decide",
    "event_for",
    "evolve",
    "fold",
    "in_rank_order",
    "judge",
    "legal_plays",
    "outcome_for",
    "outcomes",
    "parse_card",
    "parse_record",
    "playing_order",
    "private_view",
    "public_view",
    "rank_captures",
    "ranks",
    "read_record",
    "replay",
    "season_at",
    "season_points",
    "side_of",
    "view",
    "winning_side",
]
