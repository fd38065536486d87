export const tools = {
  identify: {
    execute({ name, pin }, { state }) {
      Object.assign(state, { name, pin, verified: pin === '739154' });
    },
  },
  pick_seat: { execute: ({ seat }, { state }) => void (state.seat = seat) },
  add_meal: { execute: ({ meal }, { state }) => void (state.meal = meal) },
  mark_urgent: { execute: (_, { state }) => void (state.urgent = true) },
  refund: { requires: ['receipt'], execute: () => 'Refunded.' },
  transfer: {
    execute(_, { state, send }) {
      send(`Thank you, ${state.name}.`);
      return { package: { name: state.name, ...(!state.urgent && { meal: state.meal }) } };
    },
  },
};
