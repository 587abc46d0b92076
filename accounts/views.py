from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.mixins import LogoutFunctionalityMixin
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache

from accounts import first_admin, household, signup
from accounts.forms import LookForm, PreferencesForm, SignupForm
from accounts.guests import current_guest
from accounts.models import User

type View = Callable[..., HttpResponse]


def account_required(view: View) -> View:
    """Send guests to sign up, and visitors to log in."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return redirect("account_signup") if current_guest(request) else view(request, **kwargs)

    return guarded


def unless_logged_in(view: View) -> View:
    """Let visitors and guests through, and redirect those who are logged in to an account."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated and not current_guest(request):
            return HttpResponseRedirect(get_next_redirect_url(request) or "/")
        return view(request)

    return guarded


class SignupView(allauth.SignupView):
    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # The name was free when checked, but someone took it while the password was being hashed.
            form.add_error("username", _("Someone already has that username."))
            return self.form_invalid(form)


class KeepsGuest(LogoutFunctionalityMixin):
    """allauth logs out whoever opens another's mailed link, which would part a guest from their games."""

    def logout(self) -> None:
        if not current_guest(self.request):
            super().logout()


class ConfirmEmailView(KeepsGuest, allauth.ConfirmEmailView):
    pass


class NewPasswordView(KeepsGuest, allauth.PasswordResetFromKeyView):
    pass


@login_required
@never_cache
def preferences(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's header.
    user = User.objects.get(username=request.user.get_username())
    form = PreferencesForm(request.POST or None, instance=user)
    if form.is_valid():
        form.save(commit=False).save(update_fields=list(form.fields))
        messages.success(request, _("Your preferences are saved."))
        return redirect("preferences")
    return render(request, "accounts/preferences.html", {"form": form})


@login_required
@never_cache
def look(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(username=request.user.get_username())
    form = LookForm(request.POST or None, instance=user)
    if not form.is_valid():
        return render(request, "accounts/look.html", {"form": form})
    form.save(commit=False).save(update_fields=list(form.fields))
    return redirect("home" if user.is_child else "preferences")


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's view keeps the choice in this browser. The account carries it to the others."""
    if request.user.is_authenticated:
        request.user.choose_language(request.POST.get("language"))
    return i18n.set_language(request)


@never_cache
def guest_link(request: HttpRequest, key: str) -> HttpResponse:
    """Only a POST logs in: chat apps fetch links to preview them, and any site can make a browser GET."""
    guest = User.objects.filter(link_key=key, is_active=True).first()
    if guest is None:
        return render(request, "accounts/link_expired.html", status=404)
    if request.user == guest and not household.is_locked(request):
        return redirect("/")
    if request.method == "POST":
        get_adapter().logout(request)
        login(request, guest)
        return redirect("/")
    return render(request, "accounts/welcome_back.html", {"guest": guest})


@never_cache
def become_admin(request: HttpRequest, key: str) -> HttpResponse:
    if not first_admin.is_open(key):
        return render(request, "accounts/admin_link_expired.html", status=404)
    if not request.user.is_authenticated or request.user.is_guest:
        signup.invite(request)
        return redirect_to_login(request.path, "account_signup")
    if request.method == "POST" and first_admin.claim(key, request.user):
        messages.success(request, _("You are now the admin of this Kitchen Table."))
        return redirect("manage")
    return render(request, "accounts/become_admin.html")
