"""What one voice may spend in one turn."""

import json
from dataclasses import dataclass

PROMPT_SHARE = 0.85  # of the context window; the rest is kept for the reply
FACTS_SHARE = 0.4
RESULT_SHARE = 0.2  # for one tool's


@dataclass(frozen=True, slots=True)
class Budget:
    reply_tokens: int  # a request; generous, because reasoning counts against it
    tool_rounds: int = 8
    failed_calls: int = 3
    reply_chars: int = 20_000  # held by us, since some servers ignore the limit on tokens


MAIN = Budget(reply_tokens=4096)
SMALL = Budget(reply_tokens=2048, tool_rounds=3)


def tokens_in(value: object) -> int:
    """An estimate on the high side: a token is three Latin letters, a digit or a Hindi letter."""
    text = json.dumps(value, ensure_ascii=False)
    digits = sum(map(text.count, "0123456789"))
    return (len(text.encode(errors="replace")) + 2 * digits) // 3
