"""Libraries' strings that our pages show, listed so that `makemessages` puts them in our catalogues.

Ours take precedence over a library's own, so each must be spelt exactly as the library spells it.
"""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

# allauth has no Afrikaans or Malay.
ALLAUTH = [
    _("Username"),
    _("Email"),
    _("Email (optional)"),
    _("Password"),
    _("Password (again)"),
    _("Current Password"),
    _("New Password"),
    _("New Password (again)"),
    _("You must type the same password each time."),
    _("Please type your current password."),
    _("Incorrect password."),
    _("Invalid login."),
    _("This account is currently inactive."),
    _("This email address is already associated with this account."),
    _("The password reset token was invalid."),
    _("Be patient, you are sending too many requests."),
    _("You cannot remove your primary email address (%(email)s)."),
    _("Unable to confirm %(email)s because it is already confirmed by a different account."),
    _("You have confirmed %(email)s."),
    _("Removed email address %(email)s."),
    _("Primary email address set."),
    _("Your primary email address must be verified."),
    _("Password successfully changed."),
    _("Password successfully set."),
]

# Django's Malay lacks the first, calls a common password short, drops the word "hours", runs the parts
# of a time together, and shortens March in English. The last three differ from our pages in their wording.
DJANGO = [
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    _("This password is too common."),
    ngettext_lazy("an hour ago", "%(count)s hours ago"),
    # Translators: between the parts of a time, as in "2 days, 3 hours ago".
    _(", "),
    # Translators: March, shortened.
    _("mar"),
    _("This field is required."),
    _("Enter a valid email address."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    ),
]
