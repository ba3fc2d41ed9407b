from django.db import migrations, models


class Migration(migrations.Migration):
    """Apart from the last, since PostgreSQL will not alter a table with changes pending."""

    dependencies = [("chat", "0005_people")]

    operations = [
        migrations.RemoveField("conversation", "profile"),
        migrations.RemoveField("conversation", "partner_profile"),
        migrations.AlterField(
            "exchange",
            "chart_key",
            models.CharField(
                blank=True, max_length=40, help_text="One for each chart that it was read from"
            ),
        ),
    ]
