from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('chat', '0003_mend_stored_records'),
    ]

    operations = [
        migrations.AddField(
            model_name='exchange',
            name='about',
            field=models.JSONField(blank=True, help_text='The value that she tapped', null=True),
        ),
    ]
