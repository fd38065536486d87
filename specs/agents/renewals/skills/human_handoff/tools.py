from rasa.mantle.tools.decorator import ToolContext, tool
from rasa.mantle.tools.result import ToolResult

# Another skill's field is reached only by its full name.
FIELDS = {
    "name": "customer_name",
    "policy": "policy_number",
    "cover": "renew_policy.cover",
    "renewal": "renew_policy.renewal_reference",
}


@tool(description="Transfer the caller to a human adviser.")
async def transfer_to_adviser(context: ToolContext) -> ToolResult:
    package = {field: context.memory.get(key) for field, key in FIELDS.items()}
    return ToolResult(llm_response={"package": package})
