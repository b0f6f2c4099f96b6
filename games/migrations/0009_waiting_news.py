from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0008_home")]

    operations = [migrations.RenameModel("Letter", "WaitingNews")]
