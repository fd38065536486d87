/** One agent, in each dialect. */
export const TEXT = `SUPERVISOR: Garage
GOAL: "Send drivers to the right bay"
GATHER:
  plate:
    prompt: "Registration plate?"
  contact:
    type: phone
    required: false
MEMORY:
  session:
    - name: visits
      initial_value: 0
    - bay
HANDOFF:
  - TO: Tyres
    WHEN: intent.category == "tyres" AND plate IS SET
    ENABLED_WHEN: env.OPEN
    PRIORITY: 1
    CONTEXT:
      pass: [plate, contact]
      summary: "Tyres for {{plate}}"
      history:
        mode: last_n
        count: 4
    RETURN: true
    ON_RETURN:
      MAP:
        fee: tyre_fee
  - TO: Paint
    WHEN: "The driver wants a new colour"
    HISTORY: summary_only
DELEGATE:
  - AGENT: Pricing
    INPUT:
      car: plate
    RETURNS:
      total: price
`;

export const YAML = `# The same agent
supervisor: Garage
goal: Send drivers to the right bay
gather:
  plate: { prompt: Registration plate? }
  contact: { type: phone, required: false }
memory:
  session:
    - { name: visits, initial_value: 0 }
    - bay
handoff:
  - to: Tyres
    when: 'intent.category == "tyres" AND plate IS SET'
    enabled_when: "env.OPEN"
    priority: 1
    context:
      pass:
        - plate
        - contact
      summary: "Tyres for {{plate}}"
      history: { mode: last_n, count: 4 }
    return: True
    on_return:
      map: { fee: tyre_fee }
  - to: Paint
    when: The driver wants a new colour
    history: summary_only
delegate:
  - agent: Pricing
    input: { car: plate }
    returns: { total: price }
`;
