"""The annotation page, served to this machine alone."""

import io
import socket
from collections.abc import Awaitable, Callable
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints

from ...errors import FramekitError, needs_extra
from ...files import write
from .project import Project, Question, StaleDecisionError
from .store import Action
from .views import agreement_html, clusters_html, question_html, shell_html

with needs_extra("annotate"):
    import uvicorn
    from fastapi import FastAPI, Request, Response
    from fastapi.responses import HTMLResponse, JSONResponse

_HOSTS = ("127.0.0.1", "localhost")
_LARGEST_BODY = 2**20
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Look(BaseModel):
    """A request for one view. `topic` defaults to the one being annotated."""

    annotator: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
    view: Literal["decide", "clusters", "agreement"] = "decide"
    topic: int | None = None


class Decision(Look):
    """An answer to the view that carried this `revision`."""

    revision: int
    action: Action | Literal["undo"]
    members: tuple[int, ...] = ()


class Reply(BaseModel):
    """A view, and the annotator's progress."""

    revision: int
    done: int
    total: int
    topic: int
    html: str
    notice: str = ""


def application(project: Project) -> FastAPI:
    """Build the web application. Its handlers are coroutines, so they run one at a time."""
    app = FastAPI(openapi_url=None)
    shell = shell_html()

    def reply(look: Look, question: Question, notice: str = "") -> Reply:
        topic = question.topic if look.topic is None else look.topic % len(project.store.topics)
        if look.view == "clusters":
            html = clusters_html(project.store, look.annotator, topic)
        elif look.view == "agreement":
            html = agreement_html(project.store)
        else:
            html = question_html(question)
        return Reply(
            revision=question.revision,
            done=question.done,
            total=question.total,
            topic=topic,
            html=str(html),
            notice=notice,
        )

    @app.middleware("http")
    async def guard(request: Request, then: Callable[[Request], Awaitable[Response]]) -> Response:
        if refusal := _refusal(request):
            return JSONResponse({"detail": refusal}, 403)
        response = await then(request)
        response.headers.update(_HEADERS)
        return response

    @app.exception_handler(FramekitError)
    async def explain(_: Request, error: FramekitError) -> Response:
        return JSONResponse({"detail": str(error)}, 400)

    @app.get("/")
    async def home() -> Response:
        return HTMLResponse(shell)

    @app.post("/look")
    async def look(look: Look) -> Reply:
        return reply(look, project.question(look.annotator))

    @app.post("/decide")
    async def decide(said: Decision, response: Response) -> Reply:
        details = said.revision, said.action, said.topic or 0, said.members
        try:
            return reply(said, project.decide(said.annotator, *details))
        except StaleDecisionError as error:
            response.status_code = 409
            return reply(said, project.question(said.annotator), str(error))

    @app.get("/export")
    async def export(annotator: str, format: Literal["jsonl", "conll12"] = "jsonl") -> Response:
        stream = io.BytesIO()
        write(project.store.export(annotator.strip()), stream, format)
        headers = {"Content-Disposition": f'attachment; filename="clusters.{format}"'}
        return Response(stream.getvalue(), headers=headers, media_type="text/plain")

    return app


def _refusal(request: Request) -> str | None:
    """Turn away other sites, also those whose name has been pointed at this machine."""
    headers = request.headers
    host = headers.get("host", "")
    if host.partition(":")[0] not in _HOSTS:
        return "the page is served only as localhost"
    if request.method in ("GET", "HEAD"):
        return None
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return "other sites cannot post here"
    # A form cannot send this type, and another site's script would need permission to.
    if headers.get("content-type", "").partition(";")[0] != "application/json":
        return "only JSON is accepted"
    length = headers.get("content-length", "")
    if not length.isdecimal() or int(length) > _LARGEST_BODY:
        return f"a request must state its length, which is {_LARGEST_BODY} bytes at most"
    return None


def serve(project: Project, port: int = 8000, ready: Callable[[str], object] = print) -> None:
    """Serve until interrupted. Port 0 takes any free one, and `ready` is given the address."""
    try:
        listener = socket.create_server((_HOSTS[0], port))
    except OSError as error:
        raise FramekitError(f"cannot listen on port {port}: {error.strerror}") from error
    with listener:
        # Otherwise a reply's body waits 40 ms for the browser to acknowledge its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(application(project), log_level="warning")
        ready(f"http://{_HOSTS[0]}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])
