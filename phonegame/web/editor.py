"""/host/packs: the host's packs, and the editor. `host` guards every route here."""

from functools import partial
from pathlib import Path

import msgspec
from flask import Blueprint, Response, abort, request
from werkzeug.exceptions import RequestEntityTooLarge

from phonegame.core.cards import Media
from phonegame.core.language import Language
from phonegame.packs import editing, media, printing, shapes
from phonegame.packs.choices import Choices
from phonegame.packs.errors import CardError, DeckError, Remark
from phonegame.packs.limits import MAX_CLIP_SECONDS, MEGABYTE, USUAL_CLIP_SECONDS
from phonegame.packs.media_cells import Kind, clip_seconds
from phonegame.present import editor as names
from phonegame.present.fill import capitalised
from phonegame.present.media import SOUND
from phonegame.service import exhibits
from phonegame.service.editor import rehearsal, shelf
from phonegame.service.runtime import Runtime
from phonegame.web import pages, visitors
from phonegame.web.front import LARGEST_UPLOAD
from phonegame.web.media import served

TOO_LARGE = Remark("that is too large; the limit is {most} MB", most=LARGEST_UPLOAD // MEGABYTE)


def blueprint(runtime: Runtime) -> Blueprint:
    routes = Blueprint("editor", __name__, url_prefix="/host/packs")
    language, deck_dir = partial(pages.visitors_language, runtime), partial(shelf.deck_dir, runtime)

    def render(template: str, **values: object) -> Response:
        return pages.render(runtime, f"editor/{template}.html", language(), 200, **values)

    def path_of(game: str, name: str) -> Path:
        shipped = "shipped" in request.args
        return shelf.find(runtime, game, name, shipped=shipped) or abort(404)

    def own(game: str, name: str) -> Path:
        return shelf.find(runtime, game, name) or abort(404)

    @routes.before_request
    def take_uploads() -> None:
        request.max_content_length = LARGEST_UPLOAD

    @routes.app_context_processor
    def shared() -> dict[str, object]:
        return {"editor": _ForTemplates}

    @routes.errorhandler(RequestEntityTooLarge)
    def too_large(_: Exception) -> Response:
        return _refusal(TOO_LARGE, language(), 413)

    @routes.errorhandler(DeckError)
    @routes.errorhandler(CardError)
    def refused(error: DeckError | CardError) -> Response:
        return _refusal(error.remark, language(), 422)

    @routes.get("", strict_slashes=False)
    def packs() -> Response:
        return render("packs", packs=shelf.listed(runtime))

    @routes.post("/new")
    def new() -> Response:
        if (game := request.form.get("game", "quiz")) not in shapes.games():
            abort(400)
        return _to_editor(shelf.start(runtime, game, request.form.get("title", "").strip()), game)

    @routes.get("/<game>/<name>")
    def pack(game: str, name: str) -> Response:
        own(game, name)
        return render("pack", game=game, pack=name)

    @routes.post("/<game>/<name>")
    def save(game: str, name: str) -> Response:
        return _json(
            shelf.save(runtime, own(game, name), visitors.posted(editing.Edit), language())
        )

    @routes.post("/<game>/<name>/copy")
    def copy(game: str, name: str) -> Response:
        return _to_editor(shelf.copy(runtime, path_of(game, name), language()), game)

    @routes.post("/<game>/<name>/delete")
    def delete(game: str, name: str) -> Response:
        editing.delete(own(game, name), deck_dir())
        return Response(status=303, headers={"Location": "/host/packs"})

    @routes.get("/<game>/<name>/zip")
    def zipped(game: str, name: str) -> Response:
        content = editing.zipped(path_of(game, name), deck_dir())
        return pages.download(content, "application/zip", f"{name}.zip")

    @routes.get("/<any(quiz, trivia):game>/<name>/<any(script, sheets):paper>")
    def printed(game: str, name: str, paper: str) -> Response:
        draft = shelf.opened(runtime, path_of(game, name)).draft
        return render(
            paper, title=draft.heading.title or name, rounds=printing.rounds(draft.deck())
        )

    @routes.post("/preview")
    def preview() -> Response:
        if (wanted := visitors.posted(rehearsal.Wanted)).game not in shapes.games():
            abort(400)
        return _json(rehearsal.preview(wanted, runtime.installation, language(), deck_dir()))

    @routes.post("/import")
    def read_files() -> Response:
        """`then` says what to do with the cards: nothing yet, `save` them, or give their `rows`."""
        from phonegame.service.editor.uploads import Upload  # Slow to load, and seldom needed.

        files = [(each.filename or "", each.stream) for each in request.files.getlist("file")]
        columns = {
            name.removeprefix("columns "): tuple(roles)
            for name, roles in request.form.lists()
            if name.startswith("columns ")
        }
        upload = Upload(files or abort(400), _choices(), columns, deck_dir())
        then = request.form.get("then")
        if upload.error or not then:
            return _json(upload.found(language()))
        if then == "rows":
            return _json({"rows": upload.rows()})
        path = editing.create(deck_dir(), upload.heading, upload.rows())
        return _json({"url": _address(path, upload.heading.game)})

    @routes.post("/media/<any(image, audio):kind>")
    def add_media(kind: Kind) -> Response:
        return _json(media.store(request.files["file"].read(), kind, deck_dir())._asdict())

    @routes.get("/media")
    def show_media() -> Response:
        start, length = (clip_seconds(request.args.get(each, "")) for each in ("start", "length"))
        image, audio = (request.args.get(each, "") for each in ("image", "audio"))
        wanted = Media(image, audio, "", start, min(length or USUAL_CLIP_SECONDS, MAX_CLIP_SECONDS))
        return served(exhibits.prepared(wanted, SOUND if audio else "phone", deck_dir()))

    return routes


class _ForTemplates:
    """What the editor's templates know, on the host's page too."""

    kinds, largest, too_large = names.KINDS, LARGEST_UPLOAD, TOO_LARGE
    column, kind, games, fields = names.column, names.kind, shapes.games, shapes.fields
    question_games = shapes.QUESTION_GAMES


def _choices() -> Choices:
    form = request.form
    game, separator = form.get("game") or None, form.get("separator", "").replace("tab", "\t")
    if game not in (None, *shapes.games()) or separator[1:] or separator in ('"', "\n", "\r"):
        abort(400)
    return Choices(
        game,
        tuple(form.getlist("pack")),
        form.get("encoding") or None,
        separator or None,
        (),
        max(0, form.get("skip-rows", 0, int)),
        form.get("answer-is") or None,
        "trim-options" in form,
        "shuffle" in form,
    )


def _address(path: Path, game: str) -> str:
    return f"/host/packs/{game}/{path.stem}"


def _to_editor(path: Path, game: str) -> Response:
    return Response(status=303, headers={"Location": _address(path, game)})


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")


def _refusal(why: Remark, language: Language, status: int) -> Response:
    return Response(f"{capitalised(why.said(language))}.", status, mimetype="text/plain")
