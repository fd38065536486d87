// Stands in for the bank's systems. Every person, card and shop is made up.

interface Charge {
  id: string;
  label: string;
}

interface Card {
  kind: 'debit' | 'credit';
  account: string;
  number: string;
  charges: Charge[];
}

interface Customer {
  number: string;
  name: string;
  born: string;
  pin: string;
  cards: Card[];
}

const CUSTOMERS: Customer[] = [
  {
    number: 'C-20417',
    name: 'Imogen Achterberg',
    born: '1984-03-19',
    pin: '730519',
    cards: [
      {
        kind: 'debit',
        account: 'Everyday account',
        number: '4000056655665556',
        charges: [
          { id: 'ch_501', label: '£214.90 at Larkfield Audio on 6 May' },
          { id: 'ch_502', label: '£38.25 at Quayside Cycles on 2 May' },
        ],
      },
      {
        kind: 'credit',
        account: 'Travel credit line',
        number: '5200828282828210',
        charges: [{ id: 'ch_611', label: '£460.00 at Hotel Marisol on 28 April' }],
      },
    ],
  },
  {
    number: 'C-58863',
    name: 'Tunde Okonedo',
    born: '1971-11-02',
    pin: '264870',
    cards: [
      {
        kind: 'debit',
        account: 'Joint account',
        number: '4012888888881881',
        charges: [{ id: 'ch_730', label: '£12.99 at Pennywhistle Games on 4 May' }],
      },
    ],
  },
];

export function customerByNumber(number?: string) {
  return CUSTOMERS.find((customer) => customer.number === number);
}

export function chargesOn(customerNumber?: string, account?: string) {
  return customerByNumber(customerNumber)?.cards.find((card) => card.account === account)?.charges ?? [];
}
