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
    queue        varchar(64) collate "C" not null,
    status       varchar(16) collate "C" not null default 'READY',
    enqueued_by  text        not null default session_user,
    processed_by text,
    -- Text, not jsonb, which would refuse \u0000 and reorder keys.
    payload      text        not null,
    headers      text,
    last_error   text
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
create index rowcall_job_resting on rowcall_job (queue, status, status_date)
    with (deduplicate_items = off) where status in ('WAITING', 'DONE', 'FAILED', 'CANCELLED');

create function rowcall_enqueue(
    queue    text,
    payload  text,
    delay    interval    default null,
    run_at   timestamptz default null,
    priority integer     default 0,
    headers  jsonb       default null,
    notify   boolean     default true
) returns bigint language plpgsql set search_path from current as $$
declare
    due    timestamptz := coalesce(run_at, statement_timestamp() + coalesce(delay, interval '0'));
    job_id bigint;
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
    end;
begin
    if fault is not null then
        raise invalid_parameter_value using message = 'rowcall_enqueue: ' || fault;
    end if;
    perform payload::json;

    insert into rowcall_job (queue, payload, run_at, priority, headers)
    values (queue, payload, due, coalesce(priority, 0), headers::text)
    returning id into job_id;

    if notify then
        -- Without the id, all jobs of one statement have the same payload, which PostgreSQL sends once.
        perform pg_notify('rowcall', format(E'sql\n%s %s %s 0 %s', queue, coalesce(priority, 0),
            (extract(epoch from due) * 1000000)::bigint,
            ceil(extract(epoch from due - statement_timestamp()) * 1000)::bigint));
    end if;
    return job_id;
end
$$;

create function rowcall_enqueue(
    queue    text,
    payload  jsonb,
    delay    interval    default null,
    run_at   timestamptz default null,
    priority integer     default 0,
    headers  jsonb       default null,
    notify   boolean     default true
) returns bigint language sql set search_path from current as $$
    select rowcall_enqueue(queue, payload::text, delay, run_at, priority, headers, notify)
$$;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 1, 1);
