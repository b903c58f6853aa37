-- Rowcall's job tables, for a schema that has none yet. Names are unqualified: run it with that schema first on the search path.

create table rowcall_schema_version (
    component       varchar(32) not null,
    version         integer not null,
    -- The oldest version that a node may be built for and still work with this one.
    compatible_from integer not null,
    applied_at      timestamptz default now() not null,
    primary key (component, version)
);

-- Jobs
-- ----

create table rowcall_job (
    id             bigint generated always as identity primary key with (fillfactor = 30),
    run_at         timestamptz default statement_timestamp() not null,
    enqueued_at    timestamptz default statement_timestamp() not null,
    status_date    timestamptz default statement_timestamp() not null,
    claimed_at     timestamptz,
    lease_id       bigint,
    priority       integer default 0 not null,
    attempts       integer default 0 not null,
    recoveries     integer default 0 not null,
    crashes        integer default 0 not null,
    -- Whether a job that was recovered before has begun to run.
    start_marked   boolean default false not null,
    stop_requested boolean default false not null,
    -- A job gives its unique key up when it is cancelled, though it may not have ended yet.
    key_released   boolean default false not null,
    queue          varchar(64) collate "C" not null,
    status         varchar(16) collate "C" default 'READY' not null,
    -- Why it is WAITING, or was when it was cancelled: ORDER_KEY, GROUP or WORKFLOW.
    wait_reason    varchar(16),
    enqueued_by    text default session_user not null,
    processed_by   text,
    -- Text, not jsonb, which would refuse \u0000 and reorder keys.
    payload        text not null,
    headers        text,
    trace          text,
    last_error     text,
    result_json    text,
    -- How long after its run time it may have its first start.
    expiry_ms      bigint,
    partition_key  text collate "C",
    unique_key     text collate "C",
    unique_scope   text,
    order_key      text collate "C",
    -- Its place in the line of its order key, for as long as it is in that line.
    turn           bigint,
    group_id       bigint,
    -- For a workflow that has records: RUNNING, FAILING or CANCELLING.
    stage          varchar(16),
    parent_id      bigint
) with (
    -- Room for each job's next version on its own page, and for its three entries in the primary key, makes its updates cheaper.
    fillfactor = 45,
    autovacuum_vacuum_scale_factor = 0.01,
    autovacuum_vacuum_threshold = 10000,
    autovacuum_analyze_scale_factor = 0.05,
    autovacuum_vacuum_cost_limit = 1000,
    vacuum_index_cleanup = on,
    -- Truncation takes a lock that stops every claim.
    vacuum_truncate = false
);

-- A large payload is read several times faster so. Not every server is built with it.
do $$
begin
    alter table rowcall_job alter payload set compression lz4;
exception when feature_not_supported then
    null;
end
$$;

-- A plain job is in one of the first three at a time, and in no other. So finished jobs never lie in a claim's way.
create index rowcall_job_processing on rowcall_job (lease_id) with (deduplicate_items = off) where status = 'PROCESSING';
create index rowcall_job_resting on rowcall_job (queue, status, status_date, id) where status in ('WAITING', 'DONE', 'FAILED', 'CANCELLED');
create index rowcall_job_ready on rowcall_job (queue, partition_key, priority desc, run_at, id) where status = 'READY';
-- By this the poll finds what has come due, however many priorities and partitions there are.
create index rowcall_job_timeline on rowcall_job (queue, run_at, id) where status = 'READY' and (priority <> 0 or partition_key is not null);
create unique index rowcall_job_unique on rowcall_job (unique_key, queue)
    where unique_key is not null and status in ('WAITING', 'READY', 'PROCESSING') and not key_released and (unique_scope = 'UNFINISHED' or claimed_at is null);
create index rowcall_job_in_line on rowcall_job (order_key, queue, turn) where turn is not null;
create index rowcall_job_group on rowcall_job (group_id, status) where group_id is not null;
create index rowcall_job_by_unique_key on rowcall_job (unique_key, id) where unique_key is not null;
create index rowcall_job_by_order_key on rowcall_job (order_key, id) where order_key is not null;

-- One row per claim, so that a renewal is one small write and never touches a job.
create table rowcall_lease (
    id         bigint primary key,
    queue      varchar(64) not null,
    node       text not null,
    expires_at timestamptz not null
) with (fillfactor = 50, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);

-- What must still be done because of a change that has been committed. The kind says what the subject is.
create table rowcall_todo (
    id      bigint generated always as identity primary key,
    kind    varchar(16) collate "C" not null,
    subject text collate "C" not null,
    due_at  timestamptz not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);
create index rowcall_todo_due on rowcall_todo (kind, due_at, id);

-- A run of a job that failed, snoozed or was recovered.
create table rowcall_attempt (
    id         bigint generated always as identity,
    job_id     bigint not null,
    attempt    integer not null,
    ending     varchar(16) not null,
    node       text not null,
    claimed_at timestamptz not null,
    ended_at   timestamptz not null,
    error      text,
    primary key (job_id, id)
) with (vacuum_truncate = false);

create table rowcall_progress (
    job_id       bigint primary key,
    claimed_at   timestamptz not null,
    percent_done integer not null,
    message      varchar(500) not null
) with (vacuum_truncate = false);

-- Where a job has got to. The time tells it from an earlier job with its id.
create table rowcall_checkpoint (
    job_id          bigint primary key,
    job_enqueued_at timestamptz not null,
    value_json      text not null
) with (vacuum_truncate = false);

-- An index of the tags that jobs have in their headers.
create table rowcall_tag (
    job_id bigint not null,
    tag    text collate "C" not null,
    primary key (job_id, tag)
) with (vacuum_truncate = false);
create index rowcall_tag_by_name on rowcall_tag (tag, job_id);

-- The same for schedules.
create table rowcall_schedule_tag (
    name varchar(65) not null,
    tag  text collate "C" not null,
    primary key (name, tag)
);
create index rowcall_schedule_tag_by_name on rowcall_schedule_tag (tag, name);

-- Keys
-- ----

-- One row per order key that has jobs in line.
create table rowcall_order_key (
    id        bigint generated always as identity primary key,
    order_key text collate "C" not null,
    queue     varchar(64) collate "C" not null,
    last_turn bigint not null,
    unique (order_key, queue)
) with (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = false);

-- Jobs with an UNSTARTED key that a claim had to pass over, because transactions that asked for them held them.
create table rowcall_passed_over (
    job_id bigint primary key,
    -- A retry changes the job's run time, and so voids the row.
    run_at timestamptz not null
) with (vacuum_truncate = false);

-- A job with a unique key that was cancelled, and has not ended at once. The next holder of its key waits for its end.
create table rowcall_stopping (
    job_id     bigint primary key,
    unique_key text collate "C" not null,
    asked_at   timestamptz not null
) with (vacuum_truncate = false);
create index rowcall_stopping_of_key on rowcall_stopping (unique_key);

-- Groups, limits, schedules and topics
-- ------------------------------------

create table rowcall_group (
    id           bigint generated always as identity primary key,
    total        bigint not null,
    failed       bigint default 0 not null,
    cancelled    bigint default 0 not null,
    follow_up_id bigint unique,
    finished_at  timestamptz
) with (vacuum_truncate = false);
create index rowcall_group_finished on rowcall_group (finished_at, id);

-- What an operator has set for a queue or for a partition. The name is that of the queue, and for a partition / and its name.
create table rowcall_gate (
    name                  text collate "C" primary key,
    queue                 varchar(64) collate "C" not null,
    partition_key         text collate "C",
    paused                boolean default false not null,
    rate_limit            varchar(32),
    global_concurrency    integer,
    partition_rate_limit  varchar(32),
    partition_concurrency integer
);
create index rowcall_gate_by_partition on rowcall_gate (partition_key);

-- When a rate limit allows the next start, in nanoseconds since 1970. The claims of a queue with any limit take turns on its row.
-- The names are those of rowcall_gate. This is a table of its own, since claims must not wait for an operator's transaction.
create table rowcall_pace (
    name         text collate "C" primary key,
    of_partition boolean not null,
    next_start   bigint
) with (fillfactor = 50, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);

-- A queue or a partition whose latest jobs have failed. The names are those of rowcall_gate, where that of a queue stands for its jobs with no partition.
create table rowcall_circuit (
    name          text collate "C" primary key,
    queue         varchar(64) collate "C" not null,
    partition_key text collate "C",
    failures      integer default 0 not null,
    failed_at     timestamptz not null,
    error         text,
    -- The rest is null or zero while it is closed.
    opened_at     timestamptz,
    probes        integer default 0 not null,
    probe_at      timestamptz,
    probe_lease   bigint
);

-- The name of an annotation's schedule is @ and its queue.
create table rowcall_schedule (
    name          varchar(65) primary key,
    queue         varchar(64) not null,
    -- A cron expression, or FIXED_DELAY or FIXED_RATE and a duration.
    recurrence    text not null,
    time_zone     text not null,
    -- Null while it is paused.
    next_run_at   timestamptz,
    -- Only nodes that have its annotation fire it, with the tick's time as the payload.
    annotated     boolean not null,
    priority      integer not null,
    partition_key text,
    payload       text,
    headers       text,
    -- That of an interval, until its end has been seen.
    last_job      bigint
);
create index rowcall_schedule_next on rowcall_schedule (next_run_at, name);

create table rowcall_subscription (
    topic  varchar(64) not null,
    queue  varchar(64) not null,
    -- ANNOTATION or CALL. Only the first kind ends by itself. Null if it is not known.
    origin varchar(16),
    primary key (topic, queue)
);

-- Workflows
-- ---------

-- A workflow that has waited, or has run its compensations.
create table rowcall_workflow (
    job_id      bigint primary key,
    -- The name of its latest wait. Null while a cancel waits for all of its children.
    waits_for   text collate "C",
    -- When the wait is over at the latest, and the earliest time to wake it while some of its children go on.
    wake_at     timestamptz,
    wake_after  timestamptz,
    -- Once it has ended: the stage in which a retry goes on, and whether there is nothing left to retry.
    retry_stage varchar(16),
    undone      boolean default false not null,
    -- If the latest wait is a race: the names of its signals or children, as a JSON array.
    awaited     text,
    -- For the signals that it waits for: what payload each takes, where that is known, as a JSON object of texts.
    takes       text,
    state_json  text,
    round_number bigint default 1 not null,
    -- Rises when records that had ended are changed or deleted, so that nodes read them anew.
    revision    bigint default 0 not null
) with (autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = false);
create index rowcall_workflow_due on rowcall_workflow (wake_at) where wake_at is not null;

-- What a workflow has recorded of one call.
create table rowcall_step (
    job_id     bigint not null,
    child_id   bigint,
    started_at timestamptz not null,
    due_at     timestamptz,
    ended_at   timestamptz,
    occurrence integer not null,
    place      integer not null,
    attempts   integer not null,
    redo       boolean not null,
    name       text collate "C" not null,
    kind       varchar(16) not null,
    step_state varchar(16) not null,
    value_json text,
    error      text,
    -- The classes of the exception that it failed with for good, and of its causes, with spaces between them.
    error_types text,
    -- The name of the signal or child that won a race.
    winner     text collate "C",
    primary key (job_id, name, occurrence)
) with (autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = false);
create index rowcall_step_in_order on rowcall_step (job_id, place);
create index rowcall_step_of_child on rowcall_step (child_id) where child_id is not null;
create index rowcall_step_open_children on rowcall_step (job_id) where kind = 'CHILD' and step_state = 'WAITING';

-- A signal that its workflow has not taken yet.
create table rowcall_signal (
    id              bigint generated always as identity,
    job_id          bigint not null,
    name            text collate "C" not null,
    sent_at         timestamptz default statement_timestamp() not null,
    payload         text not null,
    -- Tells its job from a later one with the same id. After a plain insert it is null, until a node has seen the signal.
    job_enqueued_at timestamptz,
    -- Why the workflow could not read it.
    error           text,
    primary key (job_id, name, id)
) with (vacuum_truncate = false);
create index rowcall_signal_unseen on rowcall_signal (id) where job_enqueued_at is null;

-- The id that a sender gave a signal, which stays when the signal has been taken.
create table rowcall_signal_id (
    job_id          bigint not null,
    name            text collate "C" not null,
    signal_id       text collate "C" not null,
    job_enqueued_at timestamptz not null,
    sent_at         timestamptz not null,
    primary key (job_id, name, signal_id, job_enqueued_at)
) with (vacuum_truncate = false);
create index rowcall_signal_id_by_time on rowcall_signal_id (job_id, sent_at);

-- For operators
-- -------------

-- A change of many jobs, with those conditions of its filter that a job can cease to meet.
create table rowcall_bulk (
    id             bigint generated always as identity primary key,
    kind           varchar(16) not null,
    description    text not null,
    job_status     varchar(16),
    changed_since  timestamptz,
    changed_before timestamptz,
    error_text     text,
    asked_at       timestamptz not null,
    total          bigint default 0 not null,
    handled        bigint default 0 not null,
    changed        bigint default 0 not null,
    asked_to_stop  bigint default 0 not null,
    stopped        boolean default false not null,
    last_job       bigint default 0 not null,
    finished_at    timestamptz
) with (fillfactor = 50, vacuum_truncate = false);

-- The jobs that it has still to come to. One that the search met twice is here twice.
create table rowcall_bulk_job (
    id      bigint generated always as identity,
    bulk_id bigint not null,
    job_id  bigint not null,
    primary key (bulk_id, job_id, id)
);

-- One row per working node, renewed every few seconds. Its report is a JSON object.
create table rowcall_node (
    id         varchar(36) primary key,
    name       text not null,
    started_at timestamptz default now() not null,
    seen_at    timestamptz default now() not null,
    report     text not null
) with (fillfactor = 30, vacuum_truncate = false);

-- What a node finished in one of the last minutes' slots of 5 s, which are counted from 1970.
create table rowcall_activity (
    id     bigint generated always as identity primary key,
    slot   bigint not null,
    queue  varchar(64) not null,
    done   bigint not null,
    failed bigint not null
) with (vacuum_truncate = false);
create index rowcall_activity_slot on rowcall_activity (slot);

-- Functions
-- ---------

-- Each function has a parameter whose type is a table. That ties it to its own schema, whatever the caller's search path is and
-- however the schema is renamed. Callers of rowcall_enqueue and rowcall_signal leave it out.

-- Internal. Inserts a job, or returns the one that holds its unique key.
create function rowcall_store_job(
    job rowcall_job, guarded boolean default false,
    out id bigint, out priority integer, out run_at timestamptz, out partition_key text, out inserted boolean
) language plpgsql set search_path = pg_catalog set enable_seqscan = off as $$
declare
    -- The function's own setting is what puts the caller's path back.
    path text := set_config('search_path', (select typnamespace::regnamespace || ', pg_temp' from pg_type where oid = pg_typeof(job)), true);
    debounced boolean := job.unique_key like 'rowcall:debounce%';
    until_started boolean;
    passed_over boolean;
begin
    -- At this level the insert fails if a node has claimed the holder since the snapshot. That shows that the key is held.
    if job.unique_scope = 'UNFINISHED' and not guarded and current_setting('transaction_isolation') = 'repeatable read' then
        begin
            select * into id, priority, run_at, partition_key, inserted from rowcall_store_job(job, true);
        exception when serialization_failure then
            select j.id, j.priority, j.run_at, j.partition_key, false into id, priority, run_at, partition_key, inserted from rowcall_job j
            where j.unique_key = job.unique_key and j.queue = job.queue and j.status in ('WAITING', 'READY', 'PROCESSING') and not j.key_released
                and j.unique_scope = 'UNFINISHED';
            if not found then
                raise;
            end if;
        end;
        return;
    end if;
    loop
        insert into rowcall_job as j (queue, enqueued_by, trace, enqueued_at, status_date, payload, headers, priority, run_at, status,
                                      wait_reason, unique_key, unique_scope, order_key, turn, group_id, partition_key, expiry_ms)
        values (job.queue, job.enqueued_by, job.trace, job.enqueued_at, job.enqueued_at, job.payload, job.headers, job.priority, job.run_at, job.status,
                job.wait_reason, job.unique_key, job.unique_scope, job.order_key, job.turn, job.group_id, job.partition_key, job.expiry_ms)
        on conflict do nothing
        returning j.id into id;
        inserted := found;
        priority := job.priority;
        run_at := job.run_at;
        partition_key := job.partition_key;
        exit when inserted;

        select j.id, j.priority, j.run_at, j.partition_key, j.unique_scope = 'UNSTARTED',
               exists (select from rowcall_passed_over p where p.job_id = j.id and (debounced or p.run_at = j.run_at))
        into id, priority, run_at, partition_key, until_started, passed_over
        from rowcall_job j
        where j.unique_key = job.unique_key and j.queue = job.queue and j.status in ('WAITING', 'READY', 'PROCESSING') and not j.key_released
            and (j.unique_scope = 'UNFINISHED' or j.claimed_at is null);
        continue when not found;
        exit when not until_started;

        if passed_over then
            -- Requests that overlap would hold it for ever. So those that come once its turn has passed share the next run.
            job.unique_key := case when debounced then 'rowcall:debounce>' else 'rowcall:after:' end || id;
            job.unique_scope := 'UNSTARTED';
            continue;
        end if;
        -- The lock keeps claims off it until the caller has committed what the job is to see. A debounced one is updated next.
        if debounced then
            perform from rowcall_job j
            where j.id = rowcall_store_job.id and concat(j.status, '') in ('WAITING', 'READY') and j.claimed_at is null and not j.key_released
            for no key update;
        else
            perform from rowcall_job j
            where j.id = rowcall_store_job.id and concat(j.status, '') in ('WAITING', 'READY', 'PROCESSING') and j.claimed_at is null and not j.key_released
            for share;
        end if;
        exit when found;
    end loop;
end
$$;

-- The payload is text, json or jsonb.
create function rowcall_enqueue(
    queue text, payload anycompatible, delay interval default null, run_at timestamptz default null, priority integer default 0,
    headers jsonb default null, notify boolean default true, unique_key text default null, unique_scope text default 'UNFINISHED',
    order_key text default null, partition text default null, job rowcall_job default null
) returns bigint language plpgsql set search_path = pg_catalog as $$
declare
    -- The function's own setting is what puts the caller's path back.
    path text := set_config('search_path', (select typnamespace::regnamespace || ', pg_temp' from pg_type where oid = pg_typeof(job)), true);
    body text := payload;
    due timestamptz := coalesce(run_at, statement_timestamp() + coalesce(delay, interval '0'));
    stored record;
    fault text := case
        when queue is null or queue !~ '^[a-z0-9][a-z0-9-]{0,63}$'
            then format('the queue name %L is not 1 to 64 lower-case letters, digits and hyphens', left(queue, 80))
        when queue = 'newsletter' and exists (select from rowcall_schema_version where component = 'newsletter')
            then 'the queue newsletter is fed by rows in newsletter_recipient'
        when body is null then 'the payload is null'
        when octet_length(body) > 1048576 then format('the payload has %s bytes; the limit is 1048576', octet_length(body))
        when delay is not null and run_at is not null then 'give delay or run_at, not both'
        when due not between '1970-01-01Z' and '9999-01-01Z' then 'the run time is outside the years 1970 to 9998'
        when jsonb_typeof(headers) <> 'object' or headers @? 'strict $.* ? (@.type() != "string")'
            then 'the headers are not a JSON object of strings'
        when octet_length(headers::text) > 8192 then 'the headers have more than 8192 bytes'
        when length(unique_key) > 200 or length(order_key) > 200 or '' in (trim(unique_key), trim(order_key))
            then 'a key must have 1 to 200 characters, and not be blank'
        when length(partition) > 200 or trim(partition) = '' then 'a partition must have 1 to 200 characters, and not be blank'
        when unique_key like 'rowcall:%' then 'a unique key cannot begin with rowcall:'
        when unique_scope is null or unique_scope not in ('UNFINISHED', 'UNSTARTED') then 'the unique_scope is neither UNFINISHED nor UNSTARTED'
    end;
begin
    if fault is not null then
        raise invalid_parameter_value using message = 'rowcall_enqueue: ' || fault;
    end if;
    perform body::json;
    job := null;
    job.queue := queue;
    job.enqueued_by := session_user;
    job.enqueued_at := statement_timestamp();
    job.payload := body;
    job.headers := headers;
    job.priority := coalesce(priority, 0);
    job.run_at := due;
    job.unique_key := unique_key;
    job.unique_scope := case when unique_key is not null then unique_scope end;
    job.order_key := order_key;
    job.partition_key := partition;
    if order_key is not null then
        insert into rowcall_order_key as k (order_key, queue, last_turn) values (order_key, queue, 1)
        on conflict on constraint rowcall_order_key_order_key_queue_key do update set last_turn = k.last_turn + 1
        returning k.last_turn into job.turn;
    end if;
    job.status := case when job.turn > 1 then 'WAITING' else 'READY' end;
    job.wait_reason := case when job.turn > 1 then 'ORDER_KEY' end;
    stored := rowcall_store_job(job);
    if order_key is not null and not stored.inserted then
        update rowcall_order_key k set last_turn = job.turn - 1 where k.order_key = job.order_key and k.queue = job.queue;
    end if;
    if notify then
        -- Without the id, all jobs of one statement have the same payload, which PostgreSQL sends once. A partition is found by the id.
        perform pg_notify('rowcall', format(E'sql %s\n%s %s %s %s %s%s', encode(convert_to(current_schema(), 'UTF8'), 'hex'),
            queue, stored.priority, (extract(epoch from stored.run_at) * 1000000)::bigint,
            case when stored.partition_key is null then 0 else stored.id end,
            ceil(extract(epoch from stored.run_at - statement_timestamp()) * 1000)::bigint, case when stored.partition_key is not null then ' p' end));
    end if;
    return stored.id;
end
$$;

-- Internal. Stores a signal, and returns the place of the job if it has woken that.
create function rowcall_store_signal(
    job bigint, signal text, body text, sent timestamptz, home rowcall_signal default null,
    out stored boolean, out queue text, out priority integer, out partition_key text
) language plpgsql set search_path = pg_catalog set enable_seqscan = off as $$
declare
    -- The function's own setting is what puts the caller's path back.
    path text := set_config('search_path', (select typnamespace::regnamespace || ', pg_temp' from pg_type where oid = pg_typeof(home)), true);
begin
    insert into rowcall_signal (job_id, name, payload, sent_at, job_enqueued_at)
    select j.id, signal, body, sent, j.enqueued_at from rowcall_job j
    where j.id = job and concat(j.status, '') in ('WAITING', 'READY', 'PROCESSING') and not j.stop_requested and coalesce(j.stage, 'RUNNING') = 'RUNNING';
    stored := found;
    -- At a higher isolation, locking a row that a node has changed since the snapshot would fail the caller.
    if stored and current_setting('transaction_isolation') = 'read committed' then
        perform from rowcall_job j
        where j.id = job and concat(j.status, '') = 'WAITING' and j.wait_reason = 'WORKFLOW'
            and exists (select from rowcall_workflow w where w.job_id = job and coalesce(w.awaited::jsonb @> to_jsonb(signal), w.waits_for = signal))
        for no key update skip locked;
        if found then
            update rowcall_job j set status = 'READY', wait_reason = null, status_date = sent, run_at = sent where j.id = job
            returning j.queue, j.priority, j.partition_key into queue, priority, partition_key;
        end if;
    end if;
    if stored and queue is null then
        -- This lock gets in nobody's way. It tells a wait whose deadline has come that a signal is still to be committed.
        perform from rowcall_job j where j.id = job for key share skip locked;
        insert into rowcall_todo (kind, subject, due_at) values ('WORKFLOW', job, sent);
    end if;
end
$$;

-- The payload is text, json or jsonb.
create function rowcall_signal(job_id bigint, name text, payload anycompatible, home rowcall_signal default null)
returns boolean language plpgsql set search_path = pg_catalog as $$
declare
    -- The function's own setting is what puts the caller's path back.
    path text := set_config('search_path', (select typnamespace::regnamespace || ', pg_temp' from pg_type where oid = pg_typeof(home)), true);
    body text := payload;
    sent record;
    fault text := case
        when name is null or trim(name) = '' or length(name) > 200 then 'the name must have 1 to 200 characters, and not be blank'
        when body is null or body::json::text ~ '^\s*null\s*$' then 'the payload is null'
        when octet_length(body) > 1048576 then format('the payload has %s bytes; the limit is 1048576', octet_length(body))
    end;
begin
    if fault is not null then
        raise invalid_parameter_value using message = 'rowcall_signal: ' || fault;
    end if;
    sent := rowcall_store_signal(job_id, name, body, statement_timestamp());
    if sent.queue is not null then
        perform pg_notify('rowcall', format(E'sql %s\n%s %s %s %s 0%s', encode(convert_to(current_schema(), 'UTF8'), 'hex'),
            sent.queue, sent.priority, (extract(epoch from statement_timestamp()) * 1000000)::bigint,
            job_id, case when sent.partition_key is not null then ' p' end));
    end if;
    return sent.stored;
end
$$;

-- These give no right that their caller lacks.
grant execute on function rowcall_store_job, rowcall_store_signal to public;
grant select on rowcall_passed_over to public;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3);
