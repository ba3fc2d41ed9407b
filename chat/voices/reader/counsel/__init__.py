"""The replies that are built for the act, from the judgement of an area of life."""
