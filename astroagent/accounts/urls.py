from django.contrib.auth import views as auth_views
from django.urls import path, reverse_lazy

from astroagent.accounts import views
from astroagent.accounts.forms import LoginForm

urlpatterns = [
    path("", views.preferences, name="account"),
    path("signup/", views.signup, name="signup"),
    path("login/", views.Login.as_view(form_class=LoginForm), name="login"),
    path("logout/", views.logout, name="logout"),
    path("password/", views.change_password, name="password_change"),
    path("reset/", views.PasswordReset.as_view(), name="password_reset"),
    path(
        "reset/<uidb64>/<token>/",
        auth_views.PasswordResetConfirmView.as_view(
            template_name="accounts/password_reset_confirm.html",
            post_reset_login=True,
            success_url=reverse_lazy("front"),
        ),
        name="password_reset_confirm",
    ),
    path("delete/", views.delete, name="account_delete"),
]
