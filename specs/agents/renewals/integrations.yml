channels:
  rest:
    enabled: true
