"""What a question needs: which size of model, and which tools."""

from chat.tools.registry import TOOLS
from chat.voices.interface import Brief


def is_simple(brief: Brief) -> bool:
    return False


def tools_for(brief: Brief) -> list[str]:
    return [name for name in TOOLS if brief.may_remember or name != "propose_memory"]
