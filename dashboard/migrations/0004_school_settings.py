from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dashboard", "0003_revoked_tokens"),
    ]

    operations = [
        migrations.AlterField(
            model_name="auditentry",
            name="act",
            field=models.CharField(
                choices=[
                    ("invite_teacher", "Invited a teacher"),
                    ("invite_admin", "Invited an admin"),
                    ("cancel_invitations", "Cancelled the open invitations"),
                    ("deactivate", "Deactivated"),
                    ("reactivate", "Reactivated"),
                    ("reset", "Made a password link for"),
                    ("revoke_token", "Revoked an API token of"),
                    ("hand_over", "Handed a class to"),
                    ("change_school", "Changed the school's settings"),
                    ("export", "Exported the data of"),
                    ("erase", "Erased"),
                    ("retry", "Retried failed jobs"),
                    ("back_up", "Asked for a backup"),
                    ("restore", "Restored a backup"),
                    ("adapt", "Started adapting"),
                    ("add_model", "Added a model for"),
                    ("activate_model", "Activated a model for"),
                    ("roll_back", "Rolled back the model for"),
                    ("remove_model", "Removed a model for"),
                    ("rescore", "Asked for rescoring of"),
                    ("export_ratings", "Exported the teachers' ratings"),
                ],
                max_length=20,
            ),
        ),
    ]
