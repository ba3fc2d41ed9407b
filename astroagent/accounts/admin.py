from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.admin import UserAdmin

from astroagent.accounts.forms import LoginForm
from astroagent.accounts.models import User


class AdminLoginForm(LoginForm, AdminAuthenticationForm):
    """The admin's door has the same limit on attempts as the front one."""


admin.site.login_form = AdminLoginForm
admin.site.register(User, UserAdmin)
