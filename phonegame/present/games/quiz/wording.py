"""Which words go with each of a quiz's phases."""

from collections.abc import Iterator

from phonegame.core.language import message, messages
from phonegame.core.scene import Outcome, Scene
from phonegame.core.view import View
from phonegame.present import quizmaster
from phonegame.present.games.quiz import questions, results
from phonegame.present.phrases import lines, own_place
from phonegame.present.wording import ALONE, PACE_AWARDS, Script, Wording


class QuizWording(Wording):
    blurb = message("You ask, and a whole room answers.")
    rules = message(
        "The quizmaster asks, and you answer: pick an option, give the answer in words, or guess "
        "a number, where the closest wins. A wrong answer costs nothing. The most points wins."
    )
    how = messages(
        "Each question comes to your phone.",
        "Answer before time runs out.",
        "Wrong costs nothing. Most points wins!",
    )
    votes_in = message("The answers are in")
    awards = PACE_AWARDS | {"alone": ALONE}  # No ruling can make these untrue.
    round_seconds = 45

    def caption(self, view: View, scene: Scene) -> str:
        say = view.language.say
        match scene.phase:
            case "question":
                return questions.how(view, scene) or questions.number(view, scene)
            case "held":
                return say("Answers come at the end of the round")
            case "checking":
                return say("The quizmaster is checking the answers")
            case "read_out":
                return say("The answers")
        return results.caption(view, scene)

    def news(self, view: View, scene: Scene) -> str:
        joker = view.language.say("Jokers can be played on this round now.")
        return joker if scene.joker and scene.phase == "question" else ""

    def scripts(self, view: View, scene: Scene) -> Iterator[Script]:
        if scene.phase == "question":
            yield from questions.scripts(view, scene)
        elif scene.phase in ("reveal", "read_out"):
            yield from results.scripts(view, scene)
        elif scene.phase == "checking" and view.is_owner:
            yield Script(quizmaster.to_check(view), aside=quizmaster.controls(view, scene))
        else:  # A text that says nothing new is not worth its cost.
            aside = quizmaster.controls(view, scene)
            yield Script(f"{self.caption(view, scene)}.", aside=aside, texted=bool(aside))

    def recap(self, view: View, scene: Scene) -> str:
        return super().recap(view, scene) if scene.phase == "reveal" else ""

    def recorded(self, view: View, scene: Scene) -> str:
        if scene.parts and view.seat:
            return lines(*(results.in_a_round(view, part, "") for part in scene.parts))
        plain = "order" not in scene.facts and not (
            "written" in scene.facts and view.me and view.me.team
        )
        return "" if scene.phase != "reveal" or plain else results.recorded(view, scene)

    def finales(self, view: View, outcome: Outcome) -> Iterator[str]:
        verdict = self.game_over(view, outcome)
        sheet = view.language.say("Text RESULTS for every answer, as a spreadsheet.")
        offered = sheet if quizmaster.runs_it_by_text(view) else ""
        yield lines(verdict, results.leaderboard(view), own_place(view), offered)

    def length(self, view: View) -> str:
        return view.language.plural(
            "{count} question, about {minutes} min.",
            "{count} questions, about {minutes} min.",
            view.expected_rounds,
            minutes=self.minutes(view),
        )
