responses:
  utter_confirm_renewal:
    - text: Shall I renew {policy_number} with {cover} cover?
  utter_not_renewed:
    - text: All right, I have not renewed it.
  utter_renewed:
    - text: Your policy is renewed. The reference is {renewal_reference}.
