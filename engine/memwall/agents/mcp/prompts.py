"""The prompt that a user can pick in their agent's menu."""

from typing import Annotated

from mcp import MCPError
from mcp.server.mcpserver.prompts import Prompt
from mcp.types import INVALID_PARAMS
from pydantic import Field

from memwall.api import Memory, MemwallError
from memwall.api.log import without_secrets
from memwall.api.promoting import drafting_task
from memwall.text.strings import printable

_GROUP = "A group's number, or a word of its subject; by default, the first three that have no proposal"


def draft_rules(memory: Memory) -> Prompt:
    def draft_rules(group: Annotated[str, Field(description=_GROUP)] = "") -> str:
        """Sum up groups of related pitfalls in rules, and propose those for the user's review."""
        try:
            return printable(drafting_task(memory, group))
        except MemwallError as error:
            raise MCPError(INVALID_PARAMS, printable(without_secrets(str(error)))) from error

    return Prompt.from_function(draft_rules, title="Draft rules")
