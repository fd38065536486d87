responses:
  utter_confirm_transfer:
    - text: The adviser will have everything you told me, so you won't need to repeat it. Shall I put you through?
