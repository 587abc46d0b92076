"""A group's people and link, and what its members and organisers can do about them."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import household
from accounts.limits import limit
from accounts.models import User
from games.forms.groups import GroupForm, PersonForm
from games.groups import membership
from games.models import names_at
from games.views.access import PlayerRequest
from games.views.groups.access import MemberContext, member_required

type Step = Callable[[PlayerRequest, MemberContext], HttpResponse | None]


@require_safe
@never_cache
@member_required
def people(request: PlayerRequest, ctx: MemberContext) -> HttpResponse:
    context = {
        **ctx._asdict(),
        "locked": household.is_locked(request),
        "faces": zip(ctx.members, names_at(ctx.members), strict=True),
        "children_to_add": children_to_add(ctx),
        "last_adult": all(member == ctx.me or member.user.is_child for member in ctx.members),
        "name_form": GroupForm(initial={"name": ctx.group.name}),
    }
    return render(request, "games/groups/people.html", context)


@require_safe
@never_cache
@member_required
def person(request: PlayerRequest, ctx: MemberContext, member_id: int) -> HttpResponse:
    for member, name in zip(ctx.members, names_at(ctx.members), strict=True):
        if member.pk == member_id:
            joined_on = timezone.localdate(member.joined_at, request.user.zone)
            context = {**ctx._asdict(), "member": member, "name": name, "joined_on": joined_on}
            return render(request, "games/groups/person.html", context)
    raise Http404


def children_to_add(ctx: MemberContext) -> list[User]:
    present = {member.user_id for member in ctx.members}
    return [child for child in ctx.me.user.children.order_by("pk") if child.pk not in present]


def _step(change: Step) -> Callable[..., HttpResponse]:
    """A POST that changes the group and leads back to its people, with the reason if it could not."""

    @require_POST
    @member_required
    @wraps(change)
    def view(request: PlayerRequest, ctx: MemberContext) -> HttpResponse:
        limit(request, "change_group")
        try:
            response = change(request, ctx)
        except membership.GroupError as error:
            messages.error(request, str(error))
            response = None
        return response or redirect("group_people", ctx.group.code)

    return view


@_step
def add_child(request: PlayerRequest, ctx: MemberContext) -> HttpResponse:
    membership.add_child(ctx.me, _person(request))
    return redirect(ctx.group)


@_step
def remove(request: PlayerRequest, ctx: MemberContext) -> None:
    membership.remove(ctx.me, _person(request))


@_step
def appoint(request: PlayerRequest, ctx: MemberContext) -> None:
    membership.appoint(ctx.me, _person(request), stepping_down="hand_over" in request.POST)


@_step
def change_link(request: PlayerRequest, ctx: MemberContext) -> None:
    membership.change_link(ctx.me)
    messages.success(request, _("The group has a new link. The old one no longer works."))


@_step
def rename(request: PlayerRequest, ctx: MemberContext) -> None:
    form = GroupForm(request.POST)
    if not form.is_valid():
        raise membership.GroupError(form.errors["name"][0])
    membership.rename(ctx.me, form.cleaned_data["name"])


@_step
def leave(request: PlayerRequest, ctx: MemberContext) -> HttpResponse:
    membership.leave(ctx.me)
    messages.success(request, _("You have left %(group)s.") % {"group": ctx.group.name})
    return redirect("home")


def _person(request: PlayerRequest) -> int:
    form = PersonForm(request.POST)
    if not form.is_valid():
        raise membership.GroupError(_("That request could not be read, so nothing was changed."))
    return int(form.cleaned_data["person"])
