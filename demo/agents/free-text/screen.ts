export function renderScreen({ reason }: { reason: string }): string {
  return `Reason      ${reason}`;
}
