from typing import Any

from django.core.management.base import BaseCommand, CommandError

from chat.providers.keys import seal, unseal
from chat.providers.models import Connection


class Command(BaseCommand):
    help = "Encrypt users' API keys under SECRET_KEY, reading them with SECRET_KEY_FALLBACKS."

    def handle(self, *args: Any, **options: Any) -> None:
        rotated = unreadable = 0
        sealed = Connection.objects.exclude(sealed_key="").values_list("pk", "sealed_key")
        for pk, token in list(sealed):
            if (key := unseal(token)) is None:
                unreadable += 1
                continue
            # Matching on the old token leaves alone a key that its owner has just replaced.
            unchanged = Connection.objects.filter(pk=pk, sealed_key=token)
            rotated += unchanged.update(sealed_key=seal(key))
        self.stdout.write(f"Keys encrypted again: {rotated}.")
        if unreadable:
            raise CommandError(
                f"Keys that could not be read, and were left as they are: {unreadable}."
                " Put the old secret in SECRET_KEY_FALLBACKS and run this again."
            )
