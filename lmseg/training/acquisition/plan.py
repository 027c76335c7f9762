"""The settings of an acquisition run. All of them can change the model that it makes."""

from dataclasses import dataclass

FIRST_PARTITION = 100_000
LARGEST_PARTITION = 5_000_000
LEAST_MEMORY = 600


@dataclass(frozen=True)
class Plan:
    scorer: str = "full"
    partition_words: int | None = None  # by default each is three times the last, up to a limit
    per_million: float = 0.8  # the paper's 10 occurrences in 10 to 15 million words
    least_count: int = 3
    affix_likelihood: float | None = None  # by default from the seed's size, as in the paper
    most_ngrams: int = 500_000  # from raw text, in the model
    memory: int = 2000  # megabytes, for the process that adds up the counts
    update_evidence: bool = True
    field: str = "text"  # of JSON Lines
    encoding: str = "utf-8"
    scheme: str | None = None  # of the dev corpus; told from it, if not named

    def partition_size(self, iteration: int) -> int:
        """Small partitions come first, while the segmenter still has most to learn."""
        growing: int = min(FIRST_PARTITION * 3 ** min(iteration - 1, 9), LARGEST_PARTITION)
        return self.partition_words or growing

    def threshold(self, words: int) -> int:
        """How often a new stem must occur in so many words."""
        return max(self.least_count, int(self.per_million * words / 1e6) + 1)

    @property
    def most_held(self) -> int:
        """How many n-grams the running totals may hold. Adding to them takes many times their size."""
        return (self.memory - 450) * 3000
