// The SQL with which deskcheck watches a Postgres database, and puts it back between runs.

/** The codes of the notices that carry a change, and a write that was refused. */
export const [CHANGED, REFUSED] = ['DC001', 'DC002'];

/** Random values come from a sequence, which is put back with the rest. */
export const SUPPORT = `
create schema deskcheck;
create sequence deskcheck.draws;
create sequence deskcheck.writes;
create table deskcheck.kept (relation regclass primary key, refill text, rows json);
create table deskcheck.counters (relation regclass, value bigint, is_called boolean);
alter function pg_catalog.gen_random_uuid() rename to deskcheck_uuid;
alter function pg_catalog.uuidv4() rename to deskcheck_uuidv4;
alter function pg_catalog.uuidv7() rename to deskcheck_uuidv7;
alter function pg_catalog.random() rename to deskcheck_random;
alter function pg_catalog.pg_sleep(float8) rename to deskcheck_sleep;
-- The clock stands still while a statement runs, so a real sleep would never end.
create function pg_catalog.pg_sleep(float8) returns void language plpgsql as 'begin end';
create function deskcheck.draw() returns text language sql as $$ select md5(nextval('deskcheck.draws')::text) $$;
create function pg_catalog.gen_random_uuid() returns uuid language sql as
  $$ select overlay(overlay(deskcheck.draw() placing '4' from 13) placing '8' from 17)::uuid $$;
create function pg_catalog.uuidv4() returns uuid language sql as 'select gen_random_uuid()';
create function pg_catalog.uuidv7() returns uuid language sql as
  $$ select ('019bc1000000' || '7000' || '8' || lpad(to_hex(nextval('deskcheck.draws')), 15, '0'))::uuid $$;
create function pg_catalog.uuid_generate_v4() returns uuid language sql as 'select gen_random_uuid()';
create function pg_catalog.random() returns float8 language sql as
  $$ select ('x' || left(deskcheck.draw(), 12))::bit(48)::bigint / 2 ^ 48 $$;
create function pg_catalog.gen_random_bytes(n int) returns bytea language sql as
  $$ select substr(decode(string_agg(deskcheck.draw(), ''), 'hex'), 1, n) from generate_series(0, n / 16) $$;

-- The count is a setting because a rollback, to a savepoint too, takes a setting back.
create function deskcheck.note() returns trigger language plpgsql security definer as $$
declare
  taken int := coalesce(nullif(current_setting('deskcheck.taken', true), ''), '0')::int;
  change text := json_build_array(taken, tg_argv[0], to_json(old), to_json(new));
begin
  if current_setting('deskcheck.refused', true) = tg_argv[0] and tg_op <> 'DELETE' then
    if nextval('deskcheck.writes') > current_setting('deskcheck.spared')::int then
      raise info using errcode = '${REFUSED}', message = change;
      raise using errcode = 'disk_full', message = 'could not extend file: No space left on device';
    end if;
  end if;
  perform set_config('deskcheck.taken', (taken + 1)::text, false);
  raise info using errcode = '${CHANGED}', message = change;
  return null;
end $$;

-- A notification is a row of a table that is named as its channel, and is taken back as one is.
alter function pg_catalog.pg_notify(text, text) rename to deskcheck_notify;
create function pg_catalog.pg_notify(channel text, payload text) returns void language plpgsql as $$
declare
  taken int := coalesce(nullif(current_setting('deskcheck.taken', true), ''), '0')::int;
begin
  perform set_config('deskcheck.taken', (taken + 1)::text, false);
  raise info using errcode = '${CHANGED}', message = json_build_array(taken, channel, null, json_build_object('payload', payload));
end $$;

create view deskcheck.tables as
  select c.oid::regclass as relation, case when n.nspname = 'public' then '' else n.nspname || '.' end || c.relname as name
  from pg_class c join pg_namespace n on n.oid = c.relnamespace
  where c.relkind in ('r', 'p') and not c.relispartition and n.nspname !~ '^(pg_|information_schema$|deskcheck$)';

create function deskcheck.keep() returns void language plpgsql as $$
declare
  t record;
begin
  delete from deskcheck.kept;
  delete from deskcheck.counters;
  for t in select * from deskcheck.tables loop
    execute format('alter table %s disable row level security', t.relation);
    execute format('create or replace trigger " deskcheck" after insert or update or delete on %s for each row execute function deskcheck.note(%L)', t.relation, t.name);
    execute format('insert into deskcheck.kept select $1, $2, json_agg(r) from %s r', t.relation) using t.relation, (
      select format('insert into %1$s (%2$s) overriding system value select %2$s from json_populate_recordset(null::%1$s, $1)', t.relation, string_agg(quote_ident(attname), ','))
      from pg_attribute where attrelid = t.relation and attnum > 0 and not attisdropped and attgenerated = '');
  end loop;
  insert into deskcheck.counters
    select format('%I.%I', schemaname, sequencename)::regclass, coalesce(last_value, start_value), last_value is not null from pg_sequences;
end $$;

create function deskcheck.restore(touched regclass[]) returns void language plpgsql set session_replication_role = replica as $$
declare
  t record;
begin
  for t in select * from deskcheck.kept where relation = any (touched) loop
    execute format('delete from %s', t.relation);
    if t.rows is not null then execute t.refill using t.rows; end if;
  end loop;
  perform setval(relation, value, is_called) from deskcheck.counters;
end $$;
`;

/** What a Supabase project has before its first migration, as far as migrations usually refer to it. */
export const SUPABASE = `
create role anon; create role authenticated; create role service_role;
create schema auth; create schema extensions;
create table auth.users (id uuid primary key default gen_random_uuid(), email text, phone text,
  raw_user_meta_data jsonb default '{}', raw_app_meta_data jsonb default '{}', created_at timestamptz default now());
create function auth.uid() returns uuid language sql as 'select null::uuid';
create function auth.role() returns text language sql as $$ select 'service_role' $$;
create function auth.jwt() returns jsonb language sql as $$ select '{}'::jsonb $$;
create function extensions.uuid_generate_v4() returns uuid language sql as 'select gen_random_uuid()';
`;

export const CATALOG = `
select t.name, t.relation::text, (
  select json_agg(json_build_object(
    'name', a.attname,
    'type', format_type(a.atttypid, a.atttypmod),
    'isRequired', a.attnotnull and not a.atthasdef and a.attidentity = '',
    'isKey', exists (select from pg_index where indrelid = a.attrelid and indisprimary and a.attnum = any (indkey)),
    'isUnique', exists (select from pg_index where indrelid = a.attrelid and indisunique and indnatts = 1 and indkey[0] = a.attnum),
    'refers', (
      select json_build_object('table', p.name, 'column', k.attname)
      from pg_constraint c join deskcheck.tables p on p.relation = c.confrelid
        join pg_attribute k on k.attrelid = c.confrelid and k.attnum = c.confkey[1]
      where c.conrelid = a.attrelid and c.conkey = array[a.attnum] limit 1),
    'allowed', coalesce(
      (select enumlabel::text from pg_enum where enumtypid = a.atttypid order by enumsortorder limit 1),
      (select substring(pg_get_constraintdef(oid) from '= (?:ANY \\(+ARRAY\\[)?''([^'']+)''') from pg_constraint
        where conrelid = a.attrelid and contype = 'c' and conkey = array[a.attnum] limit 1))
  ) order by a.attnum)
  from pg_attribute a where a.attrelid = t.relation and a.attnum > 0 and not a.attisdropped) as columns
from deskcheck.tables t`;
