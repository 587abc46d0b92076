def test_an_admin_can_disable_an_account_but_not_delete_it(client_for, ann, ben):
    ann.is_staff = ann.is_superuser = True
    ann.save()
    admin, users = client_for(ann), "/admin/accounts/user/"
    assert admin.post(f"{users}{ben.pk}/delete/", {"post": "yes"}).status_code == 403
    admin.post(users, {"action": "delete_selected", "_selected_action": ben.pk, "post": "yes"})
    admin.post(f"{users}{ben.pk}/change/", {"name": "Ben"})
    ben.refresh_from_db()
    assert not ben.is_active
