"""What a message asks. It is heard once, and both voices and the turn read this value."""

from dataclasses import dataclass, field

from chat.question.meaning import Meaning
from chat.question.query import Query
from guardrails.embedder import Vectors


@dataclass(frozen=True, slots=True)
class Question:
    queries: tuple[Query, ...] = (Query("overview"),)  # one for each thing asked
    feeling: str = ""  # low, worried, stuck, ill or glad, where she has said how she feels
    choices: tuple[Query, ...] = ()  # what she may have meant, where we cannot tell
    concern: str = ""  # the particular thing that she brings, where we are sure of it
    earlier: str = ""  # her words that are being answered, where these only point to them
    vector: Vectors | None = field(default=None, compare=False, repr=False)  # of the message
    meaning: Meaning | None = field(default=None, compare=False, repr=False)  # of its first part

    @property
    def act(self) -> str:
        """One of the twelve in data/acts.toml."""
        return self.queries[0].act

    @property
    def area(self) -> str | None:
        return self.queries[0].area

    @property
    def language(self) -> str:
        """The one that she asked to be answered in, if any."""
        return next((each for query in self.queries for each in query.cues.values("language")), "")

    @property
    def subjects(self) -> frozenset[str]:
        return frozenset(query.subject for query in self.queries) - {""}

    @property
    def has_known_subject(self) -> bool:
        return bool(self.subjects - {"unknown"})

    @property
    def simple(self) -> bool:
        """A greeting, thanks or small talk."""
        return not self.subjects

    @property
    def needs_chart(self) -> bool:
        return any(query.needs_chart for query in self.queries)

    @property
    def only_facts(self) -> bool:
        """Whether it asks for facts of the chart or the sky, and speaks of nothing else."""
        asks_more = ("stray", "topic", "feeling", "decide", "define", "future", "weigh")
        return not self.subjects & {"topic", "unknown"} and not any(
            query.kind == "timing" or query.cues.any(*asks_more) for query in self.queries
        )

    @property
    def needs_both(self) -> bool:
        return any(query.needs_both for query in self.queries)
