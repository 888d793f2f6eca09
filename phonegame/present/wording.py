"""The shapes of a notice and of a game's wording, which serve texts, calls and screens alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from msgspec import Struct

from phonegame.core.ask import Item
from phonegame.core.cards import BLANK
from phonegame.core.language import message
from phonegame.core.scene import Outcome, Scene
from phonegame.core.view import View
from phonegame.present.fill import shown
from phonegame.present.phrases import about, named, scores, words

TO_VOTE = message("Text {letters} to vote.")
WINNER_STRUCK = message("The winning answer was struck out")


class Notice(NamedTuple):
    """What has happened, and what to text next.

    `what` is fit to be spoken. `next` is left out when a question follows to say it.
    """

    what: str
    next: str = ""


PACE_AWARDS = {"first": message("First to answer"), "last": message("Fashionably late")}
ALONE = message("Went their own way")
FAVORITE = message("Crowd favorite")
STREAK = message("On a roll")
TASTE = message("Backed the winners")


class Script(Struct, frozen=True):
    """One way to put a phase to one player. How to reply is added for their medium.

    `purpose` is a `message` to use as that instruction, such as "Text {letters} to vote." `aside`
    stands in for it when they have nothing to send. A script that is not `texted` is only spoken.
    """

    intro: str
    items: tuple[Item, ...] = ()
    purpose: str = ""
    aside: str = ""
    terse: bool = False
    texted: bool = True


def as_items(scene: Scene) -> tuple[Item, ...]:
    return tuple(Item(entry.key, entry.text) for entry in scene.entries)


class Wording(ABC):
    """The class's own strings are marked with `message`, and translated where they are used."""

    blurb: ClassVar[str]
    rules: ClassVar[str]
    how: ClassVar[tuple[str, ...]] = ()  # Three short lines, for a screen before the first round.
    # What a screen says as a result comes, and who is named for an entry that no player wrote.
    votes_in: ClassVar[str] = message("The votes are in")
    authors_in: ClassVar[str] = message("Who said what")
    suspense: ClassVar[str] = message("And the answer is...")
    unsigned: ClassVar[str] = ""
    # Titles by feat, best first. `table/awards.py` counts the feats.
    awards: ClassVar[Mapping[str, str]] = PACE_AWARDS
    lead: ClassVar[str] = ""  # What the seat that leads a round is called.
    lead_waits: ClassVar[str] = message("You lead this round, so wait for the others.")
    round_seconds: ClassVar[int] = 30
    round_segments: ClassVar[float] = 3.0  # For each player, in and out.

    @abstractmethod
    def caption(self, view: View, scene: Scene) -> str:
        """The screen's headline."""

    def news(self, view: View, scene: Scene) -> str:
        """What the scripts tell the room that the screen's caption, cards and scores do not."""
        if not scene.dropped:
            return ""
        return view.language.say("Out: {names}.", names=named(view, scene.dropped, most=3))

    @abstractmethod
    def scripts(self, view: View, scene: Scene) -> Iterator[Script]:
        """Fullest first. A caller hears the first; a text is the first that costs least."""

    def recap(self, view: View, scene: Scene) -> str:
        """What a result was about, for one who did not hear the round or has forgotten it."""
        if BLANK in scene.prompt and any(entry.won for entry in scene.entries):
            return ""  # The winning play fills it in.
        if not scene.prompt:
            return ""
        return view.language.say("The question was: {prompt}", prompt=shown(scene.prompt))

    def recorded(self, view: View, scene: Scene) -> str:
        """For a player's page: what they answered, where its cards do not show that."""
        return ""

    def verdict(self, view: View, outcome: Outcome) -> str:
        if not outcome.winners:
            return view.language.say("Nobody wins.")
        return about(view, outcome.winners, message("You win!"), "{names} wins!", "{names} win!")

    def game_over(self, view: View, outcome: Outcome) -> str:
        return words(view.language.say("Game over."), self.verdict(view, outcome))

    def finales(self, view: View, outcome: Outcome) -> Iterator[str]:
        """Fullest first, as for scripts."""
        verdict = self.game_over(view, outcome)
        yield words(verdict, scores(view) and f"{scores(view)}.")
        if len(view.standings) > 8:
            yield verdict

    def length(self, view: View) -> str:
        minutes = self.minutes(view)
        return view.language.plural("About {count} minute.", "About {count} minutes.", minutes)

    def who_leads(self, view: View, leads: tuple[int, ...]) -> str:
        return view.language.plural(
            "{names} leads this round.",
            "{names} lead this round.",
            len(leads),
            names=named(view, leads),
        )

    def minutes(self, view: View) -> int:
        minutes = view.expected_rounds * self.round_seconds / 60
        return max(1, round(minutes)) if minutes < 10 else 5 * round(minutes / 5)
