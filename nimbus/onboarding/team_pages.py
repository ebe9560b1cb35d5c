"""The team, its invitations, and one person's roles."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from nimbus.onboarding import team
from nimbus.onboarding.forms import InviteForm, RolesForm
from nimbus.onboarding.responses import done, posted, show
from tenants.access import invitations
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, go_to
from tenants.errors import Conflict, RateLimited
from tenants.models import Invitation, Role, User


@console_view(Permission.MANAGE)
def index(request: ConsoleRequest) -> HttpResponse:
    form = InviteForm(posted(request))
    if form.is_valid():
        email = form.cleaned_data["email"]
        try:
            link = team.invite(request.staff, email, form.cleaned_data["roles"])
        except (Conflict, RateLimited) as refusal:
            form.add_error("email", refusal.message)
        else:
            return _team(request, InviteForm(), invited=email, link=link)
    return _team(request, form)


@console_view(Permission.MANAGE)
@require_POST
def invite_again(request: ConsoleRequest, invitation_id: str) -> HttpResponse:
    email, link = team.invite_again(request.staff, invitation_id)
    return _team(request, InviteForm(), invited=email, link=link)


@console_view(Permission.MANAGE)
@require_POST
def withdraw(request: ConsoleRequest, invitation_id: str) -> HttpResponse:
    invitation = team.withdraw(request.staff, invitation_id)
    return done(request, "team", f"The link for {invitation.email} no longer works.")


@console_view(Permission.MANAGE)
def member(request: ConsoleRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    form = RolesForm(posted(request), initial={"roles": list(team.roles_of(user))})
    is_leaving = "remove" in request.POST
    if is_leaving or form.is_valid():
        roles = [] if is_leaving else form.cleaned_data["roles"]
        try:
            team.set_roles(request.staff, user, roles)
        except Conflict as refusal:
            form.add_error("roles", refusal.message)
        else:
            message = f"The roles of {user.email} are saved." if roles else f"{user.email} is off the team."
            has_stepped_down = user == request.staff.user and Role.OWNER not in roles
            return go_to(request, reverse("home"), message) if has_stepped_down else done(request, "team", message)
    return show(request, "member", form, person=user, deactivated=invitations.DEACTIVATED)


def _team(request: ConsoleRequest, form: InviteForm, **just_invited: str) -> HttpResponse:
    accepted = Invitation.objects.filter(state=Invitation.State.ACCEPTED).order_by("created_at")
    inviters = dict(accepted.values_list("email", "inviter__email"))
    people = [(person, inviters.get(person.email)) for person in team.members()]
    context = {
        "people": people,
        "invitations": invitations.waiting(),
        "days": invitations.LIFE.days,
        "delivery": invitations.delivery_text(),
    }
    return show(request, "team", form, **context, **just_invited)
