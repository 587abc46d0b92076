"""Talk, at a table or in a group. `talk_patterns` gives these views their addresses and guards."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from games.correspondence import talk
from games.forms.correspondence import ReadForm, RemarkForm
from games.views.access import PlayerRequest, SeatContext, seat_required
from games.views.groups.access import MemberContext

type Conversation = SeatContext | MemberContext
type TalkView = Callable[[PlayerRequest, Conversation], HttpResponse]


def at_a_table(view: TalkView) -> Callable[..., HttpResponse]:
    @seat_required
    @wraps(view)
    def guarded(request: PlayerRequest, ctx: SeatContext) -> HttpResponse:
        if not talk.allowed(ctx.game, ctx.seats):
            raise Http404
        return view(request, ctx)

    return guarded


def remarks(request: PlayerRequest, ctx: Conversation) -> HttpResponse:
    if request.method != "POST":
        return _drawer(request, ctx)
    form = RemarkForm(request.POST)
    if not form.is_valid():
        return _drawer(request, ctx, str(form.errors["text"][0]))
    place, speakers, _ = ctx
    try:
        talk.say(place, speakers, request.user, form.cleaned_data["text"])
    except talk.TalkError as error:
        return _drawer(request, ctx, str(error))
    return _drawer(request, ctx)


def read(request: PlayerRequest, ctx: Conversation) -> HttpResponse:
    form = ReadForm(request.POST)
    if not form.is_valid():
        return HttpResponse(status=HTTPStatus.BAD_REQUEST)
    place, _, me = ctx
    talk.mark_read(place, me, form.cleaned_data["remark"])
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def mute(request: PlayerRequest, ctx: Conversation) -> HttpResponse:
    talk.set_muted(ctx.me, muted=request.POST.get("muted") == "yes")
    return _drawer(request, ctx)


def _drawer(request: PlayerRequest, ctx: Conversation, refusal: str = "") -> HttpResponse:
    place, speakers, me = ctx
    if request.htmx:
        context = {**ctx._asdict(), "lines": talk.lines(place, speakers, me), "talk_refusal": refusal}
        return render(request, "games/correspondence/talk.html#lines", context)
    if refusal:
        messages.error(request, refusal)
    return redirect(place)
