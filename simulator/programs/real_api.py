"""A stored run whose model is real. Each reply comes with its request, so a rebuild asks nobody."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from simulator.metering.chat import RealReply
from simulator.programs.dispatch import RunAPI
from simulator.programs.spec import BadSpec
from simulator.programs.transport import Request, Response
from simulator.providers.payload import Json

_REPLY = TypeAdapter(RealReply)


@dataclass(frozen=True)
class AnsweredRequest(Request):
    reply: str = ""
    """The real model's, as JSON."""


def with_reply(request: Request, reply: RealReply) -> AnsweredRequest:
    return AnsweredRequest(
        request.method, request.path, request.body, _REPLY.dump_json(reply).decode()
    )


def reply_in(request: Request) -> str:
    return request.reply if isinstance(request, AnsweredRequest) else ""


@dataclass
class _GivenReplies:
    model: str
    reply: str = ""

    def ask(self, request: Json) -> RealReply:
        if not self.reply:
            return RealReply(stopped=f"This server no longer offers {self.model}.")
        return _REPLY.validate_json(self.reply)


class RealRunAPI(RunAPI):
    def __init__(self, twin: RunAPI, model: str) -> None:
        """`twin` is the same run with the stand-in."""
        if not twin.live.setup.program:
            raise BadSpec("a real model needs a world with decisions")
        self._replies = _GivenReplies(model)
        setup = replace(twin.live.setup, responder=self._replies)
        super().__init__(twin.scenario, twin.run, setup, twin.live.own_agent)

    def apply(self, request: Request) -> Response:
        self._replies.reply = reply_in(request)
        return super().apply(request)
