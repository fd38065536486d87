schema:
  public:
    cover:
      type: categorical
      description: The cover that the caller wants.
      enum_values: [buildings, contents, combined]
      llm_settable: true
    renewal_reference:
      type: text
