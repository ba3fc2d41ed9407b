"""A scripted model as the server's default. Load it through `pytest_plugins`."""

import pytest

from chat.providers import client
from evaluation.scripted import MODEL, ScriptedProvider


@pytest.fixture
async def closed_clients():
    """Closes the connections that a test made on its own event loop."""
    yield
    await client.close()


@pytest.fixture
def scripted(settings, request):
    if request.node.get_closest_marker("asyncio"):
        request.getfixturevalue("closed_clients")
    with ScriptedProvider() as provider:
        settings.CUSTOM_BASE_URL = provider.url
        settings.MODEL_ROLES = settings.MODEL_ROLES | {"default": ("custom", MODEL)}
        yield provider
