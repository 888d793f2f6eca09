"""SOLO's wording."""

from collections.abc import Iterator

from phonegame.core.language import message, messages
from phonegame.core.scene import Outcome, Scene
from phonegame.core.view import View
from phonegame.present.fill import shown
from phonegame.present.games.spot import DISCLAIMER, TYPES, reading, type_of
from phonegame.present.phrases import lines, words
from phonegame.present.wording import Script, Wording, as_items


class SoloWording(Wording):
    blurb = message("Just you. Pick your favorite answers and learn your dark side.")
    rules = message(
        "Pick the answer that you like best, in your own time. Each one hides a dark trait, "
        "and at the end you learn your mix."
    )
    how = messages(
        "You get a sentence and three cards.",
        "Pick the one that you like best.",
        "Your picks reveal your dark side.",
    )
    round_seconds = 15
    round_segments = 2.1

    def caption(self, view: View, scene: Scene) -> str:
        return view.language.say("Which one is most you?")

    def scripts(self, view: View, scene: Scene) -> Iterator[Script]:
        items, prompt = as_items(scene), shown(scene.prompt)
        place = view.language.say("{round} of {rounds}.", round=view.round, rounds=scene.rounds)
        yield Script(lines(place, prompt), items, message("Text {letters} for the best."))
        yield Script(f"{view.round}/{scene.rounds} {prompt}", items, terse=True)

    def verdict(self, view: View, outcome: Outcome) -> str:
        counts = next(iter(outcome.traits.values()), None)
        if not counts:
            return view.language.say("No picks, so you remain a mystery.")
        return view.language.say("You are a {type}!", type=type_of(counts, view.language))

    def finales(self, view: View, outcome: Outcome) -> Iterator[str]:
        counts = next(iter(outcome.traits.values()), None)
        say = view.language.say
        verdict = self.game_over(view, outcome)
        if counts is None:
            yield verdict
            return
        total = sum(counts.values())
        shares = (
            say("{percent}% {type}", percent=round(100 * counts[trait] / total), type=say(name))
            for trait, name in TYPES.items()
        )
        verdict = words(verdict, reading(counts, view.language))
        yield lines(verdict, f"{', '.join(shares)}.", say(DISCLAIMER))


WORDING = SoloWording()
