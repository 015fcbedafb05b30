from importlib import import_module

from django.apps import apps
from django.urls import reverse

from accounts import links
from accounts.models import OneTimeLink, Role, User
from accounts.services import create_user
from dashboard import audit, staff
from tests.texts import PASSWORD


def second_admin():
    return create_user(Role.ADMIN, "Bea", "Test", PASSWORD)


def test_links_end_with_their_makers_access_and_stay_ended(school, client):
    leaver = second_admin()
    ended = [staff.invite(leaver, Role.ADMIN), staff.reset_link(leaver, school.teacher)]
    kept = [staff.invite(school.admin, Role.TEACHER), staff.reset_link(None, school.other_teacher)]
    for change in (staff.deactivate, staff.reactivate):
        change(school.admin, leaver)
        assert [client.get(link).status_code for link in ended + kept] == [404, 404, 200, 200]


def test_an_admin_sees_open_links_and_withdraws_one(school, client, client_for):
    admin = client_for(school.admin)
    invitation, reset = staff.invite(school.admin, Role.ADMIN), staff.reset_link(None, school.teacher)
    page = admin.get(reverse("teachers")).text
    for words in ("Invitation for an admin", "Made by Ada Test", "Password link for Tess Test"):
        assert words in page
    chosen = {"link": OneTimeLink.objects.get(user=school.teacher).pk}
    assert "no longer works" in admin.post(reverse("cancel_invitations"), chosen, follow=True).text
    assert "had ended already" in admin.post(reverse("cancel_invitations"), chosen, follow=True).text
    assert [client.get(link).status_code for link in (invitation, reset)] == [200, 404]


def test_links_from_before_makers_were_kept_find_theirs_in_the_log(school, client):
    gone, leaver = second_admin(), second_admin()
    unlogged = links.invite(Role.TEACHER)
    made = [staff.invite(gone, Role.ADMIN), staff.invite(leaver, Role.ADMIN)]
    made += [staff.reset_link(leaver, school.teacher), staff.invite(school.admin, Role.TEACHER), unlogged]
    OneTimeLink.objects.update(made_by=None)
    User.objects.filter(pk=gone.pk).update(is_active=False)
    audit.record(audit.Act.DEACTIVATE, school.admin, gone)

    import_module("accounts.migrations.0005_makers_of_earlier_links").name_makers(apps, None)
    assert [client.get(link).status_code for link in made] == [404, 200, 200, 200, 200]
    staff.deactivate(school.admin, leaver)
    assert [client.get(link).status_code for link in made] == [404, 404, 404, 200, 200]
