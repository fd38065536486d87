create type urgency as enum ('low', 'high');
create table guests (
  id serial primary key,
  name text not null unique,
  balance numeric(8, 2) default 0,
  visits bigint default 0,
  tags text[] default '{}',
  facts jsonb default '{}',
  arrives date,
  seen timestamptz
);
create table tickets (id serial primary key, guest_id int not null references guests on delete cascade, level urgency default 'low');
