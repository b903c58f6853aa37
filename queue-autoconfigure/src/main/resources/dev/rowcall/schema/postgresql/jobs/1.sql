-- Rowcall's job tables, version 1. Names are unqualified: run it with the target schema first on the search path.

create table rowcall_schema_version (
    component       varchar(32) not null,
    version         integer     not null,
    -- The oldest version that a node may be built for and still work with this one.
    compatible_from integer     not null,
    applied_at      timestamptz not null default now(),
    primary key (component, version)
);

-- One row per claim, so that a renewal is one small write and never touches a job.
create table rowcall_lease (
    id         bigint      primary key,
    queue      varchar(64) not null,
    node       text        not null,
    expires_at timestamptz not null
) with (
    fillfactor = 50,
    autovacuum_vacuum_scale_factor = 0,
    autovacuum_vacuum_threshold = 1000,
    -- Truncation takes a lock that stops every claim.
    vacuum_truncate = false
);

create table rowcall_job (
    -- A job's three versions each get an entry. With room for them, the index neither splits nor cleans its pages.
    id           bigint generated always as identity primary key with (fillfactor = 30),
    run_at       timestamptz not null default statement_timestamp(),
    enqueued_at  timestamptz not null default statement_timestamp(),
    status_date  timestamptz not null default statement_timestamp(),
    claimed_at   timestamptz,
    lease_id     bigint,
    priority     integer     not null default 0,
    attempts     integer     not null default 0,
    recoveries   integer     not null default 0,
    crashes      integer     not null default 0,
    start_marked boolean     not null default false,
    cancel_requested boolean not null default false,
    queue        varchar(64) collate "C" not null,
    status       varchar(16) collate "C" not null default 'READY',
    enqueued_by  text        not null default session_user,
    processed_by text,
    -- Text, not jsonb, which would refuse \u0000 and reorder keys.
    payload      text        not null,
    headers      text,
    -- The trace context of the enqueue, as a JSON object of its propagation headers.
    trace        text,
    last_error   text,
    group_id     bigint,
    order_turn   bigint,
    order_key    text collate "C",
    unique_key   text collate "C",
    unique_scope text,
    -- Each key for as long as the job holds it.
    held_order_key text collate "C" generated always as (
        case when order_key is not null and status in ('WAITING', 'READY', 'PROCESSING') then order_key end) stored,
    held_unique_key text collate "C" generated always as (
        case when unique_key is not null and status in ('WAITING', 'READY', 'PROCESSING')
              and (unique_scope = 'UNFINISHED' or claimed_at is null) then unique_key end) stored
) with (
    -- Room for each job's next version on its own page, which makes both of its updates cheaper.
    fillfactor = 45,
    autovacuum_vacuum_scale_factor = 0.01,
    autovacuum_vacuum_threshold = 10000,
    autovacuum_analyze_scale_factor = 0.05,
    autovacuum_vacuum_cost_limit = 1000,
    vacuum_index_cleanup = on,
    vacuum_truncate = false
);

-- A job is in one of these at a time, so finished jobs never lie in a claim's way.
create index rowcall_job_ready on rowcall_job (queue, priority desc, run_at, id) where status = 'READY';
create index rowcall_job_processing on rowcall_job (lease_id)
    with (deduplicate_items = off) where status = 'PROCESSING';
create index rowcall_job_resting on rowcall_job (queue, status, status_date, id)
    where status in ('WAITING', 'DONE', 'FAILED', 'CANCELLED');

-- A job with no key and no group is in none of these.
create unique index rowcall_job_unique on rowcall_job (held_unique_key, queue) where held_unique_key is not null;
create index rowcall_job_order on rowcall_job (held_order_key, queue, order_turn) where held_order_key is not null;
create index rowcall_job_by_unique_key on rowcall_job (unique_key, id) where unique_key is not null;
create index rowcall_job_by_order_key on rowcall_job (order_key, id) where order_key is not null;
create index rowcall_job_group on rowcall_job (group_id, status) where group_id is not null and status <> 'DONE';

-- One row per order key that has unfinished jobs.
create table rowcall_order_key (
    id        bigint generated always as identity primary key,
    order_key text collate "C" not null,
    queue     varchar(64) collate "C" not null,
    last_turn bigint not null,
    unique (order_key, queue)
) with (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = false);

create table rowcall_group (
    id           bigint generated always as identity primary key,
    total        bigint not null,
    failed       bigint not null default 0,
    cancelled    bigint not null default 0,
    follow_up_id bigint unique,
    finished_at  timestamptz
) with (vacuum_truncate = false);

create index rowcall_group_finished on rowcall_group (finished_at, id);

create table rowcall_progress (
    job_id       bigint       primary key,
    claimed_at   timestamptz  not null,
    percent_done integer      not null,
    message      varchar(500) not null
) with (vacuum_truncate = false);

create index rowcall_progress_claimed on rowcall_progress (claimed_at);

create table rowcall_pause (
    queue     varchar(64) primary key,
    paused_at timestamptz not null default now()
);

-- One row per queue with a limit. next_start is in nanoseconds since 1970.
create table rowcall_limit (
    queue      varchar(64) primary key,
    next_start bigint      not null
) with (fillfactor = 10, vacuum_truncate = false);

-- The name of an annotation's schedule is @ and its queue.
create table rowcall_schedule (
    name        varchar(65) primary key,
    queue       varchar(64) not null,
    cron        text        not null,
    time_zone   text        not null,
    next_run_at timestamptz not null,
    -- Only nodes that have its annotation fire it, with the tick's time as the payload.
    annotated   boolean     not null,
    priority    integer     not null,
    payload     text        not null,
    headers     text
);

create index rowcall_schedule_next on rowcall_schedule (next_run_at, name);

create table rowcall_subscription (
    topic varchar(64) not null,
    queue varchar(64) not null,
    primary key (topic, queue)
);

-- One row per working node, renewed every few seconds.
create table rowcall_node (
    id          varchar(36) primary key,
    name        text        not null,
    started_at  timestamptz not null default now(),
    seen_at     timestamptz not null default now(),
    -- A JSON object: the queues that it listens to, their limits, and whether notifications reach it.
    report      text        not null
) with (fillfactor = 30, vacuum_truncate = false);

-- What a node finished in one of the last minutes' slots of 5 s, which are counted from 1970.
create table rowcall_activity (
    id     bigint generated always as identity primary key,
    slot   bigint      not null,
    queue  varchar(64) not null,
    done   bigint      not null,
    failed bigint      not null
) with (vacuum_truncate = false);

create index rowcall_activity_slot on rowcall_activity (slot);

-- Internal. Inserts a job, or returns the one that holds its unique key.
create function rowcall_insert_job(
    new_queue text, new_enqueued_by text, new_payload text, new_headers text, new_priority integer,
    new_run_at timestamptz, new_status text, new_unique_key text, new_unique_scope text, new_order_key text,
    new_order_turn bigint, new_group_id bigint, new_trace text,
    out id bigint, out priority integer, out run_at timestamptz, out inserted boolean
) language plpgsql set search_path from current set enable_seqscan = off as $$
begin
    loop
        insert into rowcall_job as j (queue, enqueued_by, payload, headers, priority, run_at, status,
                                      unique_key, unique_scope, order_key, order_turn, group_id, trace)
        values (new_queue, new_enqueued_by, new_payload, new_headers, new_priority, new_run_at, new_status,
                new_unique_key, new_unique_scope, new_order_key, new_order_turn, new_group_id, new_trace)
        on conflict (held_unique_key, queue) where held_unique_key is not null do nothing
        returning j.id, j.priority, j.run_at into id, priority, run_at;
        inserted := found;
        exit when found;

        select j.id, j.priority, j.run_at into id, priority, run_at from rowcall_job j
        where j.held_unique_key = new_unique_key and j.queue = new_queue and j.unique_scope = 'UNFINISHED';
        exit when found;

        -- The lock keeps claims off it until the caller has committed what the job is to see.
        select j.id, j.priority, j.run_at into id, priority, run_at from rowcall_job j
        where j.held_unique_key = new_unique_key and j.queue = new_queue and j.unique_scope <> 'UNFINISHED' for share;
        exit when found;
    end loop;
end
$$;

create function rowcall_enqueue(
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
) returns bigint language plpgsql set search_path from current as $$
declare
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

    job := rowcall_insert_job(queue, session_user, payload, headers::text, coalesce(priority, 0), due,
        case when turn > 1 then 'WAITING' else 'READY' end,
        unique_key, case when unique_key is not null then unique_scope end, order_key, turn, null, null);

    if turn is not null and not job.inserted then
        update rowcall_order_key k set last_turn = turn - 1
        where k.order_key = rowcall_enqueue.order_key and k.queue = rowcall_enqueue.queue;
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

create function rowcall_enqueue(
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
) returns bigint language sql set search_path from current as $$
    select rowcall_enqueue(queue, payload::text, delay, run_at, priority, headers, notify,
                           unique_key, unique_scope, order_key)
$$;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 1, 1);
