export const offer = "Shall I put you through to a specialist? They'll have everything, so nothing needs repeating.";

export const closing = "You're through, and you won't need to repeat yourself.";
