from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from accounts.models import User

# The admin's own login form has no rate limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Kitchen Table"
admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    list_display = ["name", "username", "email", "is_guest", "is_active", "last_login"]
    list_filter = ["is_guest", "is_active", "is_superuser"]
    search_fields = ["name", "username", "email"]
    readonly_fields = ["username", "email", "is_guest", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["name", "password", "is_active", "is_staff", "is_superuser", *readonly_fields]})
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """People sign themselves up."""
        return False
