-- Rowcall's job tables, version 2. Names are unqualified: run it with the target schema first on the search path.
-- It rewrites no table, but enqueues and claims wait while it runs, and while it waits for their tables.

-- A job with a partition has 2147000000 in the column priority, and its own priority here.
alter table rowcall_job
    add partition_key      text collate "C" not null default '',
    add partition_priority integer,
    add expiry_ms          bigint,
    add result_json        text,
    -- For a workflow that has records: its stage, and that in which a retry goes on.
    add stage              varchar(16),
    add retry_stage        varchar(16),
    -- The name of the wait that it is parked at, and the earliest time to wake it while some of its children go on.
    add waits_for          text collate "C",
    add wake_after         timestamptz,
    add parent_id          bigint;

-- A schedule with an interval has its next tick in interval_at. Whichever of that and next_run_at is not in use is in the year 9999,
-- and a paused schedule has both there.
alter table rowcall_schedule
    add interval_at   timestamptz not null default '9999-01-01Z',
    add last_job      bigint,
    add partition_key text not null default '';

create index rowcall_schedule_interval on rowcall_schedule (interval_at, name);

-- Jobs with an UNSTARTED key that a claim had to pass over, because transactions that asked for them held them.
create table rowcall_passed_over (
    job_id bigint      primary key,
    -- A retry changes the job's run time, and so voids the row.
    run_at timestamptz not null
) with (vacuum_truncate = false);

-- A job of this order key or group has ended, or something has happened to this workflow or child. What follows has not been seen to yet.
create table rowcall_successor (
    id        bigint generated always as identity primary key,
    queue     varchar(64) not null,
    order_key text,
    group_id  bigint,
    job_id    bigint
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);

-- How far the sweep over all order keys, or all open groups, has come. Nodes take turns at it.
create table rowcall_sweep (
    name     varchar(16) primary key,
    last_id  bigint      not null default 0,
    swept_at timestamptz not null default '1970-01-01Z'
) with (fillfactor = 10, vacuum_truncate = false);

insert into rowcall_sweep (name) values ('ORDER_KEY'), ('GROUP'), ('WORKFLOW');

-- A run of a job that failed, snoozed or was recovered.
create table rowcall_attempt (
    id         bigint generated always as identity,
    job_id     bigint      not null,
    attempt    integer     not null,
    ending     varchar(16) not null,
    node       text        not null,
    claimed_at timestamptz not null,
    ended_at   timestamptz not null,
    error      text,
    primary key (job_id, id)
) with (vacuum_truncate = false);

-- What an operator has set for a partition, or for a whole queue if the partition is empty.
create table rowcall_override (
    partition_key text collate "C" not null,
    queue         varchar(64) not null,
    setting       varchar(32) not null,
    setting_value varchar(32) not null,
    primary key (partition_key, queue, setting)
);

-- One row per partition whose rate limit holds its next start back. next_start is in nanoseconds since 1970.
create table rowcall_partition_rate (
    partition_key text collate "C" not null,
    queue         varchar(64) not null,
    next_start    bigint      not null,
    primary key (partition_key, queue)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);

-- When to look whether a job has expired.
create table rowcall_expiry (
    id     bigint generated always as identity primary key,
    job_id bigint      not null,
    due_at timestamptz not null
) with (vacuum_truncate = false);

create index rowcall_expiry_due on rowcall_expiry (due_at);

-- A change of many jobs, with those conditions of its filter that a job can cease to meet.
create table rowcall_bulk (
    id             bigint generated always as identity primary key,
    kind           varchar(16) not null,
    description    text        not null,
    job_status     varchar(16),
    changed_since  timestamptz,
    changed_before timestamptz,
    error_text     text,
    asked_at       timestamptz not null,
    total          bigint      not null default 0,
    handled        bigint      not null default 0,
    changed        bigint      not null default 0,
    last_job       bigint      not null default 0,
    finished_at    timestamptz
) with (fillfactor = 50, vacuum_truncate = false);

-- The jobs that it has still to come to. One that the search met twice is here twice.
create table rowcall_bulk_job (
    id      bigint generated always as identity,
    bulk_id bigint not null,
    job_id  bigint not null,
    primary key (bulk_id, job_id, id)
);

-- What a workflow has recorded of one call.
create table rowcall_step (
    job_id     bigint      not null,
    child_id   bigint,
    started_at timestamptz not null,
    due_at     timestamptz,
    ended_at   timestamptz,
    occurrence integer     not null,
    place      integer     not null,
    attempts   integer     not null,
    redo       boolean     not null,
    name       text collate "C" not null,
    kind       varchar(16) not null,
    step_state varchar(16) not null,
    value_json text,
    error      text,
    primary key (job_id, name, occurrence)
) with (autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = false);

create index rowcall_step_of_child on rowcall_step (child_id) where child_id is not null;
create index rowcall_step_open_children on rowcall_step (job_id) where kind = 'CHILD' and step_state = 'WAITING';

-- A signal that its workflow has not taken yet.
create table rowcall_signal (
    id      bigint generated always as identity,
    job_id  bigint      not null,
    name    text collate "C" not null,
    sent_at timestamptz not null,
    payload text        not null,
    primary key (job_id, name, id)
) with (vacuum_truncate = false);

-- A table that has never had a row gets its indexes at once. Any other gets them from 2-indexes.sql.
do $$
begin
    if pg_relation_size('rowcall_job') = 0 then
        create index rowcall_job_ranked on rowcall_job (queue, run_at) where status = 'READY' and priority::boolean;
        create index rowcall_job_result on rowcall_job (group_id) where group_id is not null and result_json is not null;
        create index rowcall_job_partition on rowcall_job (queue, partition_key, partition_priority desc, run_at, id)
            where status = 'READY' and priority = 2147000000;
    end if;
end
$$;

-- Whoever may read jobs, enqueue them or work on them gets the rights that this now takes.
grant select on rowcall_passed_over to public;
do $$
declare
    role text;
    reads boolean;
    enqueues boolean;
    works boolean;
begin
    for role, reads, enqueues, works in
        select case grantee when 0 then 'public' else grantee::regrole::text end, bool_or(privilege_type = 'SELECT'),
               bool_or(privilege_type = 'INSERT'), bool_or(privilege_type = 'UPDATE')
        from pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
        where oid = 'rowcall_job'::regclass group by grantee
    loop
        if reads then
            execute 'grant select on rowcall_attempt, rowcall_step to ' || role;
        end if;
        if enqueues or works then
            execute 'grant select, insert, update, delete on rowcall_successor, rowcall_expiry to ' || role;
        end if;
        if works then
            execute 'grant select, insert, delete on rowcall_attempt to ' || role;
            execute 'grant insert, delete on rowcall_passed_over to ' || role;
            execute 'grant select, update on rowcall_sweep to ' || role;
            execute 'grant select, insert, update, delete on rowcall_override, rowcall_partition_rate, rowcall_bulk, rowcall_bulk_job,
                rowcall_step, rowcall_signal to ' || role;
        end if;
    end loop;
end
$$;

-- Internal. Inserts a job in the given schema, or returns the one that holds its unique key.
create function rowcall_insert_job_in(
    home regnamespace, new_queue text, new_enqueued_by text, new_payload text, new_headers text, new_priority integer,
    new_run_at timestamptz, new_status text, new_unique_key text, new_unique_scope text, new_order_key text,
    new_order_turn bigint, new_group_id bigint, new_trace text, new_partition_key text, new_partition_priority integer, new_expiry_ms bigint,
    new_enqueued_at timestamptz,
    out id bigint, out priority integer, out run_at timestamptz, out inserted boolean
) language plpgsql set search_path = pg_catalog set enable_seqscan = off as $$
declare
    -- The function's own setting is what puts the caller's path back.
    path text := set_config('search_path', home::text || ', pg_temp', true);
    debounced boolean := new_unique_key like 'rowcall:debounce%';
begin
    loop
        insert into rowcall_job as j (queue, enqueued_by, payload, headers, priority, run_at, status,
                                      unique_key, unique_scope, order_key, order_turn, group_id, trace, partition_key, partition_priority, expiry_ms,
                                      enqueued_at, status_date)
        values (new_queue, new_enqueued_by, new_payload, new_headers, new_priority, new_run_at, new_status,
                new_unique_key, new_unique_scope, new_order_key, new_order_turn, new_group_id, new_trace, new_partition_key, new_partition_priority, new_expiry_ms,
                new_enqueued_at, new_enqueued_at)
        on conflict (held_unique_key, queue) where held_unique_key is not null do nothing
        returning j.id, j.priority, j.run_at into id, priority, run_at;
        inserted := found;
        exit when found;

        select j.id, j.priority, j.run_at into id, priority, run_at from rowcall_job j
        where j.held_unique_key = new_unique_key and j.queue = new_queue and j.unique_scope = 'UNFINISHED';
        exit when found;

        -- Requests that overlap would hold it for ever. So those that come once its turn has passed share the next run.
        select j.id into id from rowcall_job j
        where j.held_unique_key = new_unique_key and j.queue = new_queue
          and (select debounced or p.run_at = j.run_at from rowcall_passed_over p where p.job_id = j.id);
        if found then
            new_unique_key := case when debounced then 'rowcall:debounce>' else 'rowcall:after:' end || id;
            new_unique_scope := 'UNSTARTED';
            continue;
        end if;

        -- The lock keeps claims off it until the caller has committed what the job is to see. A debounced one is updated next.
        if debounced then
            select j.id, j.priority, j.run_at into id, priority, run_at from rowcall_job j
            where j.held_unique_key = new_unique_key and j.queue = new_queue for no key update;
        else
            select j.id, j.priority, j.run_at into id, priority, run_at from rowcall_job j
            where j.held_unique_key = new_unique_key and j.queue = new_queue and j.unique_scope <> 'UNFINISHED' for share;
        end if;
        exit when found;
    end loop;
end
$$;

-- Internal. What rowcall_enqueue does, in the given schema.
create function rowcall_enqueue_in(
    home regnamespace, queue text, payload text, delay interval, run_at timestamptz, priority integer, headers jsonb,
    notify boolean, unique_key text, unique_scope text, order_key text, partition text
) returns bigint language plpgsql set search_path = pg_catalog as $$
declare
    path   text := set_config('search_path', home::text || ', pg_temp', true);
    due    timestamptz := coalesce(run_at, statement_timestamp() + coalesce(delay, interval '0'));
    turn   bigint;
    job    record;
    fault  text := case
        when queue is null or queue !~ '^[a-z0-9][a-z0-9-]{0,63}$' then
            format('the queue name %L is not 1 to 64 lower-case letters, digits and hyphens', left(queue, 80))
        when queue = 'newsletter' and exists (select from rowcall_schema_version where component = 'newsletter') then
            'the queue newsletter is fed by rows in newsletter_recipient'
        when payload is null then
            'the payload is null'
        when octet_length(payload) > 1048576 then
            format('the payload has %s bytes; the limit is 1048576', octet_length(payload))
        when delay is not null and run_at is not null then
            'give delay or run_at, not both'
        when due not between '1970-01-01Z' and '9999-01-01Z' then
            'the run time is outside the years 1970 to 9998'
        when jsonb_typeof(headers) <> 'object' or headers @? 'strict $.* ? (@.type() != "string")' then
            'the headers are not a JSON object of strings'
        when octet_length(headers::text) > 8192 then
            'the headers have more than 8192 bytes'
        when length(unique_key) > 200 or length(order_key) > 200 or '' in (trim(unique_key), trim(order_key)) then
            'a key must have 1 to 200 characters, and not be blank'
        when length(partition) > 200 or trim(partition) = '' then
            'a partition must have 1 to 200 characters, and not be blank'
        when unique_key like 'rowcall:%' then
            'a unique key cannot begin with rowcall:'
        when unique_scope is null or unique_scope not in ('UNFINISHED', 'UNSTARTED') then
            'the unique_scope is neither UNFINISHED nor UNSTARTED'
    end;
begin
    if fault is not null then
        raise invalid_parameter_value using message = 'rowcall_enqueue: ' || fault;
    end if;
    perform payload::json;

    if order_key is not null then
        insert into rowcall_order_key as k (order_key, queue, last_turn) values (order_key, queue, 1)
        on conflict on constraint rowcall_order_key_order_key_queue_key do update set last_turn = k.last_turn + 1
        returning k.last_turn into turn;
    end if;

    job := rowcall_insert_job_in(home, queue, session_user, payload, headers::text,
        case when partition is null then coalesce(priority, 0) else 2147000000 end, due,
        case when turn > 1 then 'WAITING' else 'READY' end,
        unique_key, case when unique_key is not null then unique_scope end, order_key, turn, null, null,
        coalesce(partition, ''), case when partition is not null then coalesce(priority, 0) end, null, statement_timestamp());

    if turn is not null and not job.inserted then
        update rowcall_order_key k set last_turn = turn - 1
        where k.order_key = rowcall_enqueue_in.order_key and k.queue = rowcall_enqueue_in.queue;
    end if;

    if notify then
        -- Without the id, all jobs of one statement have the same payload, which PostgreSQL sends once.
        perform pg_notify('rowcall', format(E'sql\n%s %s %s 0 %s', queue, job.priority,
            (extract(epoch from job.run_at) * 1000000)::bigint,
            ceil(extract(epoch from job.run_at - statement_timestamp()) * 1000)::bigint));
    end if;
    return job.id;
end
$$;

-- Internal. Stores a signal, and returns the place of the job if it has woken that.
create function rowcall_insert_signal_in(
    home regnamespace, job bigint, signal text, body text, sent timestamptz,
    out stored boolean, out queue text, out priority integer, out run_at timestamptz
) language plpgsql set search_path = pg_catalog set enable_seqscan = off as $$
declare
    path text := set_config('search_path', home::text || ', pg_temp', true);
begin
    insert into rowcall_signal (job_id, name, payload, sent_at)
    select j.id, signal, body, sent from rowcall_job j
    where j.id = job and concat(j.status, '') in ('WAITING', 'READY', 'PROCESSING');
    stored := found;

    -- At a higher isolation, locking a row that a node has changed since the snapshot would fail the caller.
    if stored and current_setting('transaction_isolation') = 'read committed' then
        update rowcall_job j set run_at = least(j.run_at, sent), waits_for = null
        where j.id = (select p.id from rowcall_job p where p.id = job and concat(p.status, '') = 'READY' and p.waits_for = signal
                      for no key update skip locked)
        returning j.queue, j.priority, j.run_at into queue, priority, run_at;
    end if;
    if stored and queue is null then
        insert into rowcall_successor (queue, job_id) values ('', job);
    end if;
end
$$;

-- Internal. What rowcall_signal does, in the given schema.
create function rowcall_signal_in(home regnamespace, job_id bigint, name text, payload text)
returns boolean language plpgsql set search_path = pg_catalog as $$
declare
    path  text := set_config('search_path', home::text || ', pg_temp', true);
    sent  record;
    fault text := case
        when name is null or trim(name) = '' or length(name) > 200 then 'the name must have 1 to 200 characters, and not be blank'
        when payload is null or payload::json::text ~ '^\s*null\s*$' then 'the payload is null'
        when octet_length(payload) > 1048576 then format('the payload has %s bytes; the limit is 1048576', octet_length(payload))
    end;
begin
    if fault is not null then
        raise invalid_parameter_value using message = 'rowcall_signal: ' || fault;
    end if;
    sent := rowcall_insert_signal_in(home, job_id, name, payload, statement_timestamp());
    if sent.queue is not null then
        perform pg_notify('rowcall', format(E'sql\n%s %s %s 0 0', sent.queue, sent.priority,
            (extract(epoch from sent.run_at) * 1000000)::bigint));
    end if;
    return sent.stored;
end
$$;

create function rowcall_signal(job_id bigint, name text, payload text) returns boolean language sql
return rowcall_signal_in((select relnamespace from pg_catalog.pg_class where oid = 'rowcall_job'::regclass), job_id, name, payload);

create function rowcall_signal(job_id bigint, name text, payload jsonb) returns boolean language sql
return rowcall_signal(job_id, name, payload::text);

create function rowcall_signal(job_id bigint, name text, payload json) returns boolean language sql
return rowcall_signal(job_id, name, payload::text);

-- Replacing a function keeps its grants, but not a SECURITY DEFINER that its owner has given it.
select set_config('rowcall.definers', coalesce(string_agg(format('alter function %s security definer', oid::regprocedure), ';'), ''), false)
from pg_proc
where pronamespace = (select relnamespace from pg_catalog.pg_class where oid = 'rowcall_job'::regclass)
  and proname in ('rowcall_enqueue', 'rowcall_insert_job') and prosecdef;

-- These bodies are not quoted, so PostgreSQL binds their names now. They then stay with their own tables, whatever the
-- caller's search path is and however the schema is renamed.

-- Internal, for nodes that were built for version 1.
create or replace function rowcall_insert_job(
    new_queue text, new_enqueued_by text, new_payload text, new_headers text, new_priority integer,
    new_run_at timestamptz, new_status text, new_unique_key text, new_unique_scope text, new_order_key text,
    new_order_turn bigint, new_group_id bigint, new_trace text,
    out id bigint, out priority integer, out run_at timestamptz, out inserted boolean
) language sql
return rowcall_insert_job_in((select relnamespace from pg_catalog.pg_class where oid = 'rowcall_job'::regclass),
    new_queue, new_enqueued_by, new_payload, new_headers, new_priority, new_run_at, new_status, new_unique_key,
    new_unique_scope, new_order_key, new_order_turn, new_group_id, new_trace, '', null, null, statement_timestamp());

create or replace function rowcall_enqueue(
    queue    text,
    payload  text,
    delay    interval    default null,
    run_at   timestamptz default null,
    priority integer     default 0,
    headers  jsonb       default null,
    notify   boolean     default true,
    unique_key   text    default null,
    unique_scope text    default 'UNFINISHED',
    order_key    text    default null
) returns bigint language sql
return rowcall_enqueue_in((select relnamespace from pg_catalog.pg_class where oid = 'rowcall_job'::regclass),
    queue, payload, delay, run_at, priority, headers, notify, unique_key, unique_scope, order_key, null);

create or replace function rowcall_enqueue(
    queue    text,
    payload  jsonb,
    delay    interval    default null,
    run_at   timestamptz default null,
    priority integer     default 0,
    headers  jsonb       default null,
    notify   boolean     default true,
    unique_key   text    default null,
    unique_scope text    default 'UNFINISHED',
    order_key    text    default null
) returns bigint language sql
return rowcall_enqueue(queue, payload::text, delay, run_at, priority, headers, notify, unique_key, unique_scope, order_key);

create function rowcall_enqueue(
    queue    text,
    payload  json,
    delay    interval    default null,
    run_at   timestamptz default null,
    priority integer     default 0,
    headers  jsonb       default null,
    notify   boolean     default true,
    unique_key   text    default null,
    unique_scope text    default 'UNFINISHED',
    order_key    text    default null
) returns bigint language sql
return rowcall_enqueue(queue, payload::text, delay, run_at, priority, headers, notify, unique_key, unique_scope, order_key);

-- The same three with a partition. A call that names none fits both kinds, and goes to those above, because PostgreSQL prefers
-- text to bpchar. With the same type here, it would be refused as ambiguous.
create function rowcall_enqueue(
    queue bpchar, payload text, delay interval default null, run_at timestamptz default null, priority integer default 0,
    headers jsonb default null, notify boolean default true, unique_key text default null,
    unique_scope text default 'UNFINISHED', order_key text default null, partition text default null
) returns bigint language sql
return rowcall_enqueue_in((select relnamespace from pg_catalog.pg_class where oid = 'rowcall_job'::regclass),
    queue, payload, delay, run_at, priority, headers, notify, unique_key, unique_scope, order_key, partition);

create function rowcall_enqueue(
    queue bpchar, payload jsonb, delay interval default null, run_at timestamptz default null, priority integer default 0,
    headers jsonb default null, notify boolean default true, unique_key text default null,
    unique_scope text default 'UNFINISHED', order_key text default null, partition text default null
) returns bigint language sql
return rowcall_enqueue(queue, payload::text, delay, run_at, priority, headers, notify, unique_key, unique_scope, order_key, partition);

create function rowcall_enqueue(
    queue bpchar, payload json, delay interval default null, run_at timestamptz default null, priority integer default 0,
    headers jsonb default null, notify boolean default true, unique_key text default null,
    unique_scope text default 'UNFINISHED', order_key text default null, partition text default null
) returns bigint language sql
return rowcall_enqueue(queue, payload::text, delay, run_at, priority, headers, notify, unique_key, unique_scope, order_key, partition);

do $$ begin execute current_setting('rowcall.definers'); end $$;
reset rowcall.definers;

-- They give no right that their caller lacks, and the functions that were granted before now call them.
grant execute on function rowcall_insert_job_in, rowcall_enqueue_in, rowcall_insert_signal_in, rowcall_signal_in,
    rowcall_signal(bigint, text, text), rowcall_signal(bigint, text, jsonb), rowcall_signal(bigint, text, json),
    rowcall_enqueue(text, json, interval, timestamptz, integer, jsonb, boolean, text, text, text),
    rowcall_enqueue(bpchar, text, interval, timestamptz, integer, jsonb, boolean, text, text, text, text),
    rowcall_enqueue(bpchar, jsonb, interval, timestamptz, integer, jsonb, boolean, text, text, text, text),
    rowcall_enqueue(bpchar, json, interval, timestamptz, integer, jsonb, boolean, text, text, text, text) to public;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 2, 1);
