-- Takes Rowcall's job tables from version 2 to 3. Names are unqualified: run it with the target schema first on the search path.
-- Run it in one transaction. Enqueues wait until that ends.

-- Nodes of the older release must have stopped. One counts as gone 15 s after its last report, and once its leases have ended.
do $$
declare
    live text;
begin
    for second in 0..60 loop
        select string_agg(distinct name, ', ') into live
        from (select name from rowcall_node where seen_at > clock_timestamp() - interval '15 seconds'
              union all select node from rowcall_lease where expires_at > clock_timestamp()) nodes;
        exit when live is null or exists (select from rowcall_node where seen_at > statement_timestamp());
        perform pg_sleep(1);
    end loop;
    if live is not null then
        raise 'Stop the nodes of the older Rowcall first. These are still at work: %', live;
    end if;
end
$$;

lock table rowcall_job, rowcall_lease, rowcall_schedule, rowcall_pause, rowcall_override, rowcall_limit, rowcall_partition_rate,
    rowcall_successor, rowcall_sweep, rowcall_expiry, rowcall_signal, rowcall_subscription, rowcall_bulk, rowcall_progress;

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
    takes       text,
    state_json  text,
    round_number bigint default 1 not null,
    -- Rises when records that had ended are changed or deleted, so that nodes read them anew.
    revision    bigint default 0 not null
) with (autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = false);
create index rowcall_workflow_due on rowcall_workflow (wake_at) where wake_at is not null;

-- A job with a unique key that was cancelled, and has not ended at once. The next holder of its key waits for its end.
create table rowcall_stopping (
    job_id     bigint primary key,
    unique_key text collate "C" not null,
    asked_at   timestamptz not null
) with (vacuum_truncate = false);
create index rowcall_stopping_of_key on rowcall_stopping (unique_key);

-- A producer that could see who holds a unique key needs the columns that now say so.
select set_config('rowcall.producers', coalesce(string_agg(case grantee when 0 then 'public' else grantee::regrole::text end, ', '), ''), true)
from pg_attribute, aclexplode(attacl) where attrelid = 'rowcall_job'::regclass and attname = 'held_unique_key' and privilege_type = 'SELECT';

-- New columns, so that only rows which use a feature are rewritten. What an old node could still write names a column that goes.
drop index if exists rowcall_job_ready, rowcall_job_ranked, rowcall_job_partition, rowcall_job_group, rowcall_job_result;
alter table rowcall_job drop held_order_key, drop held_unique_key,
    add new_partition text collate "C", add turn bigint, add wait_reason varchar(16), add key_released boolean default false not null;
insert into rowcall_workflow (job_id, waits_for, wake_at, wake_after, retry_stage, undone)
select id, nullif(waits_for, ''), case when status = 'READY' and waits_for is not null and run_at < '9999-01-01Z' then run_at end,
       case when wake_after < '9999-01-01Z' then wake_after end, nullif(retry_stage, 'NEVER'), coalesce(retry_stage, '') = 'NEVER'
from rowcall_job j
where (waits_for is not null and status in ('WAITING', 'READY') or retry_stage is not null);
update rowcall_job set
    priority = case when partition_key <> '' then coalesce(partition_priority, nullif(priority, 2147000000), 0) else priority end,
    new_partition = nullif(partition_key, ''),
    turn = case when status in ('WAITING', 'READY', 'PROCESSING') then order_turn end,
    key_released = cancel_requested or coalesce(stage, '') = 'CANCELLING',
    -- An old node that was only frozen finds its claim gone, and a new one recovers the job.
    lease_id = -abs(lease_id),
    wait_reason = case
        when status = 'WAITING' and order_key is not null then 'ORDER_KEY'
        when status = 'READY' and waits_for is not null then 'WORKFLOW'
        when status = 'WAITING' or status = 'CANCELLED' and id in (select follow_up_id from rowcall_group where finished_at is null) then 'GROUP' end,
    run_at = case when waits_for is not null and run_at >= '9999-01-01Z' then status_date else run_at end,
    status = case when status = 'READY' and waits_for is not null then 'WAITING' else status end
where partition_key <> '' or status in ('WAITING', 'PROCESSING', 'CANCELLED')
    or status = 'READY' and (order_key is not null or stage is not null or waits_for is not null);
alter table rowcall_job drop partition_key, drop partition_priority, drop order_turn, drop retry_stage, drop waits_for, drop wake_after;
alter table rowcall_job rename new_partition to partition_key;
alter table rowcall_job rename cancel_requested to stop_requested;
create index rowcall_job_ready on rowcall_job (queue, partition_key, priority desc, run_at, id) where status = 'READY';
-- By this the poll finds what has come due, however many priorities and partitions there are.
create index rowcall_job_timeline on rowcall_job (queue, run_at, id) where status = 'READY' and (priority <> 0 or partition_key is not null);
create unique index rowcall_job_unique on rowcall_job (unique_key, queue)
    where unique_key is not null and status in ('WAITING', 'READY', 'PROCESSING') and not key_released and (unique_scope = 'UNFINISHED' or claimed_at is null);
create index rowcall_job_in_line on rowcall_job (order_key, queue, turn) where turn is not null;
create index rowcall_job_group on rowcall_job (group_id, status) where group_id is not null;
analyze rowcall_job;

-- A large payload is read several times faster so. Not every server is built with it.
do $$
begin
    alter table rowcall_job alter payload set compression lz4;
exception when feature_not_supported then
    null;
end
$$;

alter table rowcall_step add error_types text, add winner text collate "C";
create index rowcall_step_in_order on rowcall_step (job_id, place);
alter table rowcall_signal alter sent_at set default statement_timestamp(), add job_enqueued_at timestamptz, add error text;
create index rowcall_signal_unseen on rowcall_signal (id) where job_enqueued_at is null;
alter table rowcall_subscription add origin varchar(16);
alter table rowcall_bulk add asked_to_stop bigint default 0 not null, add stopped boolean default false not null;
drop index rowcall_progress_claimed;

delete from rowcall_lease;
insert into rowcall_stopping (job_id, unique_key, asked_at)
select id, unique_key, status_date from rowcall_job j
where status in ('WAITING', 'READY', 'PROCESSING') and key_released and unique_scope = 'UNFINISHED'
    and not exists (select 1 from rowcall_stopping s where s.job_id = j.id);
-- A node finds the job of each signal that is left, as it does after a plain insert.
delete from rowcall_signal where not exists (select 1 from rowcall_job j where j.id = job_id);

-- A schedule has one next tick, and none while it is paused.
alter table rowcall_schedule rename cron to recurrence;
alter table rowcall_schedule alter next_run_at drop not null, alter payload drop not null, alter partition_key drop not null, alter partition_key drop default;
update rowcall_schedule set partition_key = nullif(partition_key, ''), payload = case when not annotated then payload end,
    next_run_at = case when next_run_at < '9999-01-01Z' then next_run_at when interval_at < '9999-01-01Z' then interval_at end;
alter table rowcall_schedule drop interval_at;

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
create table rowcall_signal_id (
    job_id          bigint not null,
    name            text collate "C" not null,
    signal_id       text collate "C" not null,
    job_enqueued_at timestamptz not null,
    sent_at         timestamptz not null,
    primary key (job_id, name, signal_id, job_enqueued_at)
) with (vacuum_truncate = false);
create index rowcall_signal_id_by_time on rowcall_signal_id (job_id, sent_at);

create table rowcall_checkpoint (
    job_id          bigint primary key,
    job_enqueued_at timestamptz not null,
    value_json      text not null
) with (vacuum_truncate = false);

create table rowcall_tag (
    job_id bigint not null,
    tag    text collate "C" not null,
    primary key (job_id, tag)
) with (vacuum_truncate = false);
create index rowcall_tag_by_name on rowcall_tag (tag, job_id);

create table rowcall_schedule_tag (
    name varchar(65) not null,
    tag  text collate "C" not null,
    primary key (name, tag)
);
create index rowcall_schedule_tag_by_name on rowcall_schedule_tag (tag, name);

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

insert into rowcall_gate (name, queue, partition_key, paused, rate_limit, global_concurrency, partition_rate_limit, partition_concurrency)
select case when partition_key = '' then queue else queue || '/' || partition_key end, queue, nullif(partition_key, ''),
       count(case when setting = 'paused' then 1 end) > 0,
       max(case when setting = 'rate-limit' then setting_value end), cast(max(case when setting = 'global-concurrency' then setting_value end) as integer),
       max(case when setting = 'partition-rate-limit' then setting_value end),
       cast(max(case when setting = 'partition-concurrency' then setting_value end) as integer)
from (select queue, partition_key, setting, setting_value from rowcall_override
      union all select queue, '', 'paused', '' from rowcall_pause) settings
group by queue, partition_key;
insert into rowcall_pace (name, of_partition, next_start)
select * from (select queue, false, nullif(next_start, 0) from rowcall_limit
               union all select queue || '/' || partition_key, true, next_start from rowcall_partition_rate) starts;

-- What must still be done because of a change that has been committed. The kind says what the subject is.
create table rowcall_todo (
    id      bigint generated always as identity primary key,
    kind    varchar(16) collate "C" not null,
    subject text collate "C" not null,
    due_at  timestamptz not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);
create index rowcall_todo_due on rowcall_todo (kind, due_at, id);

-- All that waits is looked at once, in place of the notes that the old nodes have left or failed to leave.
insert into rowcall_todo (kind, subject, due_at) select 'ORDER_KEY', queue || '/' || order_key, timestamptz '2000-01-01Z' from rowcall_order_key;
insert into rowcall_todo (kind, subject, due_at) select 'GROUP', id::text, timestamptz '2000-01-01Z' from rowcall_group where finished_at is null;
insert into rowcall_todo (kind, subject, due_at) select 'WORKFLOW', id::text, timestamptz '2000-01-01Z' from rowcall_job where wait_reason = 'WORKFLOW' and status = 'WAITING';
insert into rowcall_todo (kind, subject, due_at) 
select 'WORKFLOW', child_id::text, timestamptz '2000-01-01Z' from rowcall_step where kind = 'CHILD' and step_state = 'WAITING';
insert into rowcall_todo (kind, subject, due_at) select 'EXPIRY', job_id::text, due_at from rowcall_expiry;

-- Whoever could read or change one of the old tables can do so with what takes its place.
do $$
declare
    command text;
begin
    for command in
        select format('grant %s on %s to %s', case when bool_or(privilege_type = 'INSERT') then 'select, insert, update, delete' else 'select' end,
                      new_table, case grantee when 0 then 'public' else grantee::regrole::text end)
        from (values ('rowcall_pause', 'rowcall_gate'),
                     ('rowcall_override', 'rowcall_gate'),
                     ('rowcall_limit', 'rowcall_pace'),
                     ('rowcall_limit', 'rowcall_circuit'),
                     ('rowcall_schedule', 'rowcall_schedule_tag'),
                     ('rowcall_attempt', 'rowcall_tag'),
                     ('rowcall_progress', 'rowcall_checkpoint'),
                     ('rowcall_successor', 'rowcall_todo'),
                     ('rowcall_step', 'rowcall_workflow'),
                     ('rowcall_signal', 'rowcall_workflow'),
                     ('rowcall_step', 'rowcall_stopping'),
                     ('rowcall_signal', 'rowcall_signal_id'),
                     ('rowcall_step', 'rowcall_signal')) tables (old_table, new_table)
        join pg_class on oid = old_table::regclass, aclexplode(coalesce(relacl, acldefault('r', relowner)))
        where privilege_type in ('SELECT', 'INSERT') group by new_table, grantee
    loop
        execute command;
    end loop;
end
$$;

drop table rowcall_pause, rowcall_override, rowcall_limit, rowcall_partition_rate, rowcall_successor, rowcall_sweep, rowcall_expiry;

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

-- One function takes the place of all overloads of its name, with their grants. If some were SECURITY DEFINER, it is like those.
do $$
declare
    here oid := (select relnamespace from pg_class where oid = 'rowcall_job'::regclass);
    successor record;
    model record;
    role text;
begin
    for successor in select oid, proname from pg_proc where pronamespace = here and 'anycompatible'::regtype = any (proargtypes) and proname ~ '^rowcall_(enqueue|signal)$' loop
        execute format('revoke all on function %s from public', successor.oid::regprocedure);
        for model in
            select * from (select *, bool_or(prosecdef) over () as any_definer from pg_proc
                           where pronamespace = here and proname = successor.proname and oid <> successor.oid) overloads
            where prosecdef = any_definer
        loop
            for role in select case grantee when 0 then 'public' else grantee::regrole::text end
                        from aclexplode(coalesce(model.proacl, acldefault('f', model.proowner))) loop
                execute format('grant execute on function %s to %s', successor.oid::regprocedure, role);
            end loop;
            if model.prosecdef then
                execute format('alter function %1$s security definer; alter function %1$s owner to %2$s', successor.oid::regprocedure, model.proowner::regrole);
            end if;
        end loop;
    end loop;
    execute (select 'drop function ' || string_agg(oid::regprocedure::text, ', ') from pg_proc
             where pronamespace = here and proname ~ '^rowcall_(enqueue|signal|insert_job|insert_signal)(_in)?$' and 'anycompatible'::regtype <> all (proargtypes));
    if current_setting('rowcall.producers') <> '' then
        execute 'grant select (unique_key, status, claimed_at, key_released, partition_key) on rowcall_job to ' || current_setting('rowcall.producers');
    end if;
end
$$;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3);
