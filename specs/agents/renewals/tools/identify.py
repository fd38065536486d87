from lib.policies import POLICIES
from rasa.mantle.tools.decorator import ToolContext, tool
from rasa.mantle.tools.result import ToolResult


@tool(description="Find the caller's policy, and check their passcode.")
async def find_policy(number: str, passcode: str, context: ToolContext) -> ToolResult:
    policy = POLICIES.get(number)
    if policy is None or policy.passcode != passcode:
        return ToolResult(llm_response={"error": "not_verified"})
    # A project field can be written only once.
    known = context.memory.get("policy_number")
    if known is None:
        context.memory.set("policy_number", policy.number)
        context.memory.set("customer_name", policy.holder)
    elif known != policy.number:
        return ToolResult(llm_response={"error": "one_policy_a_call"})
    return ToolResult(llm_response={"status": "verified"})
