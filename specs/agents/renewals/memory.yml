customer_name:
  type: text
policy_number:
  type: text
