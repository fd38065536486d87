from uuid import uuid4

from rasa.mantle.tools.decorator import ToolContext, tool
from rasa.mantle.tools.result import ToolResult


@tool(description="Renew the caller's policy with the cover that they chose.")
async def renew(context: ToolContext) -> ToolResult:
    reference = f"REN-{uuid4().int % 900_000 + 100_000}"
    # A response can show only what is in memory.
    context.memory.set("renewal_reference", reference)
    return ToolResult(llm_response={"status": "renewed", "reference": reference})
