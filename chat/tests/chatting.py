import secrets

from django.urls import reverse

from chat.models import Conversation


class Chat:
    """A conversation as a browser with no JavaScript sees it."""

    def __init__(self, client, conversation):
        self.client, self.conversation = client, conversation

    def post(self, name, /, *ids, **data):
        url = reverse(f"chat:{name}", args=[self.conversation.pk, *ids])
        return self.client.post(url, {"token": secrets.token_hex(8), **data}, follow=True).text

    def ask(self, text):
        return self.post("ask", text=text)

    def page(self, **query):
        return self.client.get(self.conversation.get_absolute_url(), query).text

    @property
    def stored(self):
        return Conversation.objects.get(pk=self.conversation.pk)

    @property
    def last(self):
        return self.conversation.exchanges.last()
