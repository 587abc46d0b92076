from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            label=_("Your name"),
            max_length=names.MAX_LENGTH,
            validators=[names.validate_name],
            widget=forms.TextInput({"autocomplete": "nickname"}),
            **kwargs,
        )

    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")


class GuestForm(forms.Form):
    name = NameField()


class PreferencesForm(forms.ModelForm[User]):
    name = NameField(help_text=_("What the others at the table call you."))

    class Meta:
        model = User
        fields = ["name", "four_colour"]
        help_texts = {"four_colour": _("Each suit gets a colour of its own.")}
