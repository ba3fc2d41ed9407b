from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('chat', '0007_exchange_card'),
    ]

    operations = [
        migrations.AlterField(
            model_name='exchange',
            name='chart_key',
            field=models.TextField(blank=True, help_text='One for each chart that it was read from'),
        ),
    ]
