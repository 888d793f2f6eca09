"""The console of whoever runs a quiz: the answer, who is in, marking, and the scores."""

from collections.abc import Iterator

from phonegame.core.actions import Action
from phonegame.core.language import message
from phonegame.core.scene import MarkedAnswer, MarkedAnswers, Marking
from phonegame.core.view import View, Waiting
from phonegame.games.quiz.options import SPEED
from phonegame.present import queries, quizmaster
from phonegame.present.controller.model import (
    Block,
    Button,
    Controller,
    Field,
    Form,
    Panel,
    Paragraph,
    Row,
    Rows,
    Status,
)
from phonegame.present.controller.shared import SMALL_TABLE
from phonegame.present.phrases import lines, named, words
from phonegame.present.screen.frame import Countdown
from phonegame.table.names import LONGEST

AWAITED_NAMED = 12
SPELLINGS_SHOWN = 4

_STEPS = (
    ("−", -1, message("A point from {name}")),
    ("+", 1, message("A point to {name}")),
    ("+½", 0.5, message("Half a point to {name}")),
)
_SPEED_STEPS = (
    ("−100", -100, message("100 points from {name}")),
    ("+100", 100, message("100 points to {name}")),
)
_VERDICTS = {
    "right": message("counts"),
    "wrong": message("doesn't count"),
    "unsure": message("unsure"),
}


def fill_in(page: Controller, view: View, marking: Marking, waiting: Waiting) -> None:
    """Add the console to a page that already shows the question or its result."""
    say = view.language.say
    if waiting.kind == "rest":
        return
    if page.options and marking.keys and waiting.instruction != "order":
        page.options.tags |= dict.fromkeys(marking.keys, say("The right answer"))
    else:
        page.note = lines(page.note, quizmaster.solution(view, marking))
    if view.is_host:
        page.status = Status(_who_is_in(view, waiting))
    if view.is_host and waiting.seconds and waiting.closes:
        page.countdown = Countdown(waiting.seconds, waiting.closes)


def sections(view: View) -> Iterator[Panel]:
    """What needs a ruling comes first. They are all there after the game too."""
    say, marking = view.language.say, view.me.marking if view.me else None
    if marking:
        yield from _checking(view, marking)
        yield from _marking(view, marking)
    if Action.ADD_TEAM in view.actions:
        name = Field("name", say("Team name"), limit=LONGEST)
        form = Form((name,), "ADD TEAM {name}", say("Add the team"))
        yield Panel("paper", say("A team that plays on paper"), (form,), folded=True)


def scores(view: View, rows: tuple[Row, ...]) -> tuple[Block, ...]:
    """`rows` with buttons, in an order that no tap changes; and a form for any other award."""
    say, timed = view.language.say, view.chosen[SPEED]
    for row in rows:
        row.buttons = tuple(
            Button(sign, f"AWARD {row.name} {points}", name=say(name, name=row.name))
            for sign, points, name in (_SPEED_STEPS if timed else _STEPS)
        )
    listed = Rows(tuple(sorted(rows, key=lambda row: row.name.casefold())))
    if not timed and len(view.ranking) <= min(len(rows), SMALL_TABLE):
        return (listed,)
    points = Field("points", say("Points to add, or with a minus sign to take away"), limit=7)
    return (listed, Form((_who(view), points), "AWARD {who} {points}", say("Correct the score")))


def _who_is_in(view: View, waiting: Waiting) -> str:
    awaited = set(waiting.awaited)
    names = [person.name for person in view.people if person.id in awaited]
    missing = view.language.all_of(names, AWAITED_NAMED)
    return words(
        queries.progress(view), missing and view.language.say("Waiting for {names}.", names=missing)
    )


def _checking(view: View, marking: Marking) -> Iterator[Panel]:
    say = view.language.say
    blocks: list[Block] = []
    for question in (each for each in marking.questions if not each.shown):
        if unsure := question.marked("unsure"):
            blocks += (Paragraph(_heading(view, question)), _rows(view, question, unsure))
        if question.owed:
            values = {"number": question.number, "names": named(view, question.owed)}
            blocks.append(Paragraph(say("Still to enter, from Q{number}: {names}.", **values)))
    if blocks:
        yield Panel("unsure", say("For you to rule on"), tuple(blocks))


def _marking(view: View, marking: Marking) -> Iterator[Panel]:
    say, questions = view.language.say, marking.questions
    if Action.ENTER in view.actions:
        paper = any(person.paper for person in view.people)
        yield Panel("enter", say("Enter an answer for someone"), _entry(view, marking), not paper)
    yield from (_marked(view, each, len(questions)) for each in questions if each.answers)
    if marking.earlier:
        yield Panel("earlier", say("Change an earlier ruling"), (_earlier(view, marking),), True)
    if marking.next_prompt:
        answer = marking.next_solution and say("Answer: {answer}", answer=marking.next_solution)
        coming = tuple(Paragraph(text) for text in (marking.next_prompt, answer) if text)
        yield Panel("next", say("Coming next"), coming)


def _marked(view: View, question: MarkedAnswers, among: int) -> Panel:
    answers = question.marked("wrong", "right", *(("unsure",) if question.shown else ()))
    title = view.language.say("Answers to question {number}", number=question.number)
    blocks = (Paragraph(_heading(view, question)), _rows(view, question, answers))
    return Panel(f"marked{question.number}", title, blocks, folded=among > 1 or not question.typed)


def _heading(view: View, question: MarkedAnswers) -> str:
    say = view.language.say
    answer = question.solution and say("Answer: {answer}", answer=question.solution)
    return words(say("Q{number}.", number=question.number), question.prompt, answer)


def _rows(view: View, question: MarkedAnswers, answers: list[MarkedAnswer]) -> Rows:
    language = view.language

    def row(answer: MarkedAnswer) -> Row:
        say, which = language.say, f"Q{question.number} #{answer.number}"
        accept = Button(
            say("Accept"), f"ACCEPT {which}", name=say("Accept {answer}", answer=answer.text)
        )
        reject = Button(
            say("Reject"), f"REJECT {which}", name=say("Reject {answer}", answer=answer.text)
        )
        given = language.plural("{count} gave it", "{count} gave it", answer.count)
        return Row(
            answer.number,
            " / ".join(answer.spellings[:SPELLINGS_SHOWN]),
            note=f"{given}, {say(_VERDICTS[answer.verdict])}",
            buttons={"right": (reject,), "wrong": (accept,), "unsure": (accept, reject)}[
                answer.verdict
            ],
        )

    return Rows(tuple(map(row, answers)))


def _entry(view: View, marking: Marking) -> tuple[Block, ...]:
    say = view.language.say
    closed = (*marking.earlier, *(each.number for each in marking.questions))
    which = _question(view, closed, ("", say("The one in hand")))
    answer = Field("words", say("Their answer, or its letters"), limit=300)
    form = Form((_who(view), which, answer), "ANSWER {question} {who}: {words}", say("Enter it"))
    if not (view.scene and view.scene.joker):
        return (form,)
    return form, Form((_who(view),), "JOKER {who}", say("Play their joker"))


def _earlier(view: View, marking: Marking) -> Form:
    say = view.language.say
    verdicts = (("ACCEPT", say("Accept")), ("REJECT", say("Reject")))
    fields = (
        _question(view, marking.earlier[::-1]),
        Field("words", say("The answer that was given"), limit=300),
        Field("ruling", say("Your ruling"), choices=verdicts),
    )
    return Form(fields, "{ruling} {question} {words}", say("Rule"))


def _who(view: View) -> Field:
    """Teams on paper come first, as they are chosen most."""
    paper = {person.seat for person in view.people if person.paper}
    seats = sorted(view.ranking, key=lambda each: (each.seat not in paper, each.name.casefold()))
    choices = (("", ""), *((each.name, each.name) for each in seats))
    return Field("who", view.language.say("Player or team"), choices=choices)


def _question(view: View, numbers: tuple[int, ...], *first: tuple[str, str]) -> Field:
    choices = (*first, *((f"Q{number}", str(number)) for number in numbers))
    return Field("question", view.language.say("Question"), choices=choices)
