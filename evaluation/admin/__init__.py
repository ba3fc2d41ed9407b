from evaluation.admin import review, runs

__all__ = ["review", "runs"]
