from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('evaluation', '0002_correct_the_question'),
    ]

    operations = [
        migrations.AlterField(
            model_name='run',
            name='suite',
            field=models.CharField(max_length=40),
        ),
    ]
