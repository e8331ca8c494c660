"""Making a vault that has a past, for the demo."""

from memwall.api.samples.build import forget_vault, write_vault
from memwall.api.samples.conversations import SampleConversation
from memwall.api.samples.past import Sample
from memwall.vault.frontmatter import compose

__all__ = ["Sample", "SampleConversation", "compose", "forget_vault", "write_vault"]
