agent:
  id: renewals
  persona: You help customers renew their home insurance by phone.

tool_timeout: 10
