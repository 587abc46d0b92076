import pytest

from accounts import first_admin
from accounts.models import User
from tests.accounts.conftest import sign_up, who


def test_the_link_leads_through_signing_up_to_the_admin(client):
    link = first_admin.new_link()
    assert client.get(link).url == f"/accounts/signup/?next={link}"
    assert "Make Ann the admin" in client.get(sign_up(client, "Ann", next=link).url).text
    assert not who(client).is_superuser
    client.post(link)
    assert "Ann" in client.get("/admin/accounts/user/").text
    assert client.get(f"/admin/accounts/user/{who(client).pk}/change/").status_code == 200
    assert first_admin.new_link() is None


def test_the_link_works_once_even_if_its_admin_goes(client_for, ann, ben):
    link = first_admin.new_link()
    client_for(ann).post(link)
    ann.delete()
    assert client_for(ben).post(link).status_code == 404


@pytest.mark.parametrize("right_key", [True, False])
def test_neither_a_guest_nor_a_wrong_key_makes_an_admin(client_for, ann, mum, right_key):
    link = first_admin.new_link()
    client_for(mum if right_key else ann).post(link if right_key else "/accounts/setup/wrong/")
    assert not User.objects.filter(is_staff=True).exists()


def test_the_admin_can_give_someone_a_new_password(client_for, ann):
    admin = client_for(User.objects.create_superuser("Host"))
    new = {"password1": "nine of spades", "password2": "nine of spades", "usable_password": "true"}
    admin.post(f"/admin/accounts/user/{ann.pk}/password/", new)
    ann.refresh_from_db()
    assert ann.check_password("nine of spades")
