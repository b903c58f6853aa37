-- Rowcall's job tables, version 3. Names are unqualified: run it with the target schema first on the search path.

-- A FAILED job that holds up the later jobs of its order key.
create table rowcall_order_hold (
    job_id    bigint primary key,
    order_key text collate "C" not null,
    queue     varchar(64) collate "C" not null
) with (vacuum_truncate = false);
create index rowcall_order_hold_of_key on rowcall_order_hold (order_key, queue);

-- A job with a unique key that was cancelled, and has not ended at once. It has given its key up, and the next holder waits for its end.
create table rowcall_stopping (
    job_id     bigint primary key,
    unique_key text collate "C" not null,
    asked_at   timestamptz not null
) with (vacuum_truncate = false);
create index rowcall_stopping_of_key on rowcall_stopping (unique_key);

-- A role has the same rights on a new table as on the jobs. To change jobs, it must also add and delete such rows.
do $$
declare
    role    text;
    changes boolean;
begin
    for role, changes in
        select case grantee when 0 then 'public' else grantee::regrole::text end, bool_or(privilege_type = 'UPDATE')
        from pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
        where oid = 'rowcall_job'::regclass and privilege_type in ('SELECT', 'UPDATE') group by grantee
    loop
        execute format('grant %s on rowcall_order_hold, rowcall_stopping to %s',
                       case when changes then 'select, insert, delete' else 'select' end, role);
        execute 'grant select on rowcall_signal to ' || role;
    end loop;
end
$$;

-- Why the workflow could not read the signal.
alter table rowcall_signal add error text;

-- Internal. Stores a signal, and returns the place of the job if it has woken that.
create or replace function rowcall_insert_signal_in(
    home regnamespace, job bigint, signal text, body text, sent timestamptz,
    out stored boolean, out queue text, out priority integer, out run_at timestamptz
) language plpgsql set search_path = pg_catalog set enable_seqscan = off as $$
declare
    path text := set_config('search_path', home::text || ', pg_temp', true);
begin
    insert into rowcall_signal (job_id, name, payload, sent_at)
    select j.id, signal, body, sent from rowcall_job j
    where j.id = job and concat(j.status, '') in ('WAITING', 'READY', 'PROCESSING')
      and not j.cancel_requested and coalesce(j.stage, 'RUNNING') = 'RUNNING';
    stored := found;

    -- At a higher isolation, locking a row that a node has changed since the snapshot would fail the caller.
    if stored and current_setting('transaction_isolation') = 'read committed' then
        update rowcall_job j set run_at = least(j.run_at, sent), waits_for = null
        where j.id = (select p.id from rowcall_job p where p.id = job and concat(p.status, '') = 'READY' and p.waits_for = signal
                      for no key update skip locked)
        returning j.queue, j.priority, j.run_at into queue, priority, run_at;
    end if;
    if stored and queue is null then
        -- This lock gets in nobody's way. It tells a wait whose deadline has come that a signal is still to be committed.
        perform from rowcall_job j where j.id = job for key share skip locked;
        insert into rowcall_todo (kind, subject, due_at) values ('WORKFLOW', job, sent);
    end if;
end
$$;

-- ANNOTATION or CALL. Only the first kind ends by itself. Null if it is not known.
alter table rowcall_subscription add origin varchar(16);

-- How many jobs a cancel has only asked to stop, and whether the action itself was stopped.
alter table rowcall_bulk add asked_to_stop bigint not null default 0, add stopped boolean not null default false;

alter function rowcall_insert_job_in rename to rowcall_try_job_in;

-- Internal. Inserts a job, or returns the holder of its unique key. Above READ COMMITTED, the insert fails if a node has claimed the holder
-- since the snapshot. That shows that the key is held, and such a holder needs no lock.
create function rowcall_insert_job_in(
    home regnamespace, new_queue text, new_enqueued_by text, new_payload text, new_headers text, new_priority integer,
    new_run_at timestamptz, new_status text, new_unique_key text, new_unique_scope text, new_order_key text,
    new_order_turn bigint, new_group_id bigint, new_trace text, new_partition_key text, new_partition_priority integer, new_expiry_ms bigint,
    new_enqueued_at timestamptz,
    out id bigint, out priority integer, out run_at timestamptz, out inserted boolean
) language plpgsql set search_path = pg_catalog set enable_seqscan = off as $$
declare
    path text := set_config('search_path', home::text || ', pg_temp', true);
begin
    if new_unique_scope is distinct from 'UNFINISHED' or current_setting('transaction_isolation') <> 'repeatable read' then
        select * into id, priority, run_at, inserted from rowcall_try_job_in(
            home, new_queue, new_enqueued_by, new_payload, new_headers, new_priority, new_run_at, new_status, new_unique_key, new_unique_scope,
            new_order_key, new_order_turn, new_group_id, new_trace, new_partition_key, new_partition_priority, new_expiry_ms, new_enqueued_at);
        return;
    end if;
    begin
        select * into id, priority, run_at, inserted from rowcall_try_job_in(
            home, new_queue, new_enqueued_by, new_payload, new_headers, new_priority, new_run_at, new_status, new_unique_key, new_unique_scope,
            new_order_key, new_order_turn, new_group_id, new_trace, new_partition_key, new_partition_priority, new_expiry_ms, new_enqueued_at);
    exception when serialization_failure then
        select j.id, j.priority, j.run_at, false into id, priority, run_at, inserted from rowcall_job j
        where j.held_unique_key = new_unique_key and j.queue = new_queue and j.unique_scope = 'UNFINISHED';
        if not found then
            raise;
        end if;
    end;
end
$$;
grant execute on function rowcall_insert_job_in to public;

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
                     ('rowcall_limit', 'rowcall_pace')) tables (old_table, new_table)
        join pg_class on oid = old_table::regclass, aclexplode(coalesce(relacl, acldefault('r', relowner)))
        where privilege_type in ('SELECT', 'INSERT') group by new_table, grantee
    loop
        execute command;
    end loop;
end
$$;

drop table rowcall_pause, rowcall_override, rowcall_limit, rowcall_partition_rate;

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
insert into rowcall_todo (kind, subject, due_at) select 'WORKFLOW', id::text, timestamptz '2000-01-01Z' from rowcall_job where status = 'READY' and waits_for is not null;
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
        from (values ('rowcall_successor', 'rowcall_todo')) tables (old_table, new_table)
        join pg_class on oid = old_table::regclass, aclexplode(coalesce(relacl, acldefault('r', relowner)))
        where privilege_type in ('SELECT', 'INSERT') group by new_table, grantee
    loop
        execute command;
    end loop;
end
$$;

drop table rowcall_successor, rowcall_sweep, rowcall_expiry;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3);
