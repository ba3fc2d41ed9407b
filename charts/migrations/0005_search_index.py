from django.db import migrations, models

from charts.jyotish.birth import Birth
from charts.jyotish.options import Ayanamsa, DashaYear, Node, Options
from charts.profiles import index


def fill(apps, schema_editor):
    profiles = apps.get_model("charts", "Profile").objects
    for it in profiles.iterator():
        birth = Birth(it.date, it.time, it.lat, it.lon, it.utc_offset, it.place, it.zone)
        options = Options(Ayanamsa(it.ayanamsa), Node(it.node), DashaYear(it.dasha_year))
        profiles.filter(pk=it.pk).update(**index.columns(it, birth, options))


class Migration(migrations.Migration):
    dependencies = [("charts", "0004_profile_source_key")]

    operations = [
        *(
            migrations.AddField("profile", name, models.TextField(default="", editable=False))
            for name in ("found_by", "found_by_notes", "features")
        ),
        *(
            migrations.AddField("profile", name, models.FloatField(default=0, editable=False))
            for name in ("dasha_least", "dasha_most")
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
