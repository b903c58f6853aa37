-- Takes Rowcall's job tables for H2 and HSQLDB from version 2 to 3. It can be run again after it was cut short: so it first
-- adds again, empty, what it is going to read and drop.
-- To change a column, both databases copy the table, and lose what other sessions write meanwhile. So such a table goes by another
-- name, and a statement that names it fails instead.

-- Nodes of the older release must have stopped. One counts as gone 15 s after its last report, and once its leases have ended.
create table if not exists rowcall_guard (live integer, constraint stop_the_nodes_of_the_older_rowcall_first check (live = 0));
insert into rowcall_guard select count(*) from rowcall_node where seen_at > current_timestamp - interval '15' second;
insert into rowcall_guard select count(*) from rowcall_lease where expires_at > current_timestamp;
drop table rowcall_guard;

-- From here on an old node refuses to start.
update rowcall_schema_version set compatible_from = 3 where component = 'jobs';

alter table if exists rowcall_job rename to rowcall_job_upgrading;

-- A workflow that has waited, or has run its compensations.
create table if not exists rowcall_workflow (
    job_id      bigint primary key,
    -- The name of its latest wait. Null while a cancel waits for all of its children.
    waits_for   varchar(200),
    -- When the wait is over at the latest, and the earliest time to wake it while some of its children go on.
    wake_at     timestamp with time zone,
    wake_after  timestamp with time zone,
    -- Once it has ended: the stage in which a retry goes on, and whether there is nothing left to retry.
    retry_stage varchar(16),
    undone      boolean default false not null,
    -- If the latest wait is a race: the names of its signals or children, as a JSON array.
    awaited     varchar(8388608),
    takes       varchar(8388608),
    state_json  varchar(1048576),
    round_number bigint default 1 not null,
    -- Rises when records that had ended are changed or deleted, so that nodes read them anew.
    revision    bigint default 0 not null
);
create index if not exists rowcall_workflow_due on rowcall_workflow (wake_at);

-- A job with a unique key that was cancelled, and has not ended at once. The next holder of its key waits for its end.
create table if not exists rowcall_stopping (
    job_id     bigint primary key,
    unique_key varchar(200) not null,
    asked_at   timestamp with time zone not null
);
create index if not exists rowcall_stopping_of_key on rowcall_stopping (unique_key);

grant select, insert, update, delete on rowcall_workflow to public;
grant select, insert, update, delete on rowcall_stopping to public;

drop index if exists rowcall_job_ready;
drop index if exists rowcall_job_order;
drop index if exists rowcall_job_partition;
alter table rowcall_job_upgrading add column if not exists ready_partition varchar(200);
alter table rowcall_job_upgrading add column if not exists held_order_key varchar(200);
alter table rowcall_job_upgrading add column if not exists held_unique_key varchar(200);
alter table rowcall_job_upgrading add column if not exists cancel_requested boolean default false not null;
alter table rowcall_job_upgrading add column if not exists order_turn bigint;
alter table rowcall_job_upgrading add column if not exists partition_priority integer;
alter table rowcall_job_upgrading add column if not exists retry_stage varchar(16);
alter table rowcall_job_upgrading add column if not exists waits_for varchar(200);
alter table rowcall_job_upgrading add column if not exists wake_after timestamp with time zone;
alter table rowcall_job_upgrading add column if not exists stop_requested boolean default false not null;
alter table rowcall_job_upgrading add column if not exists key_released boolean default false not null;
alter table rowcall_job_upgrading add column if not exists turn bigint;
alter table rowcall_job_upgrading add column if not exists wait_reason varchar(16);
alter table rowcall_job_upgrading add constraint if not exists rowcall_job_unique unique (held_unique_key, queue);
alter table rowcall_job_upgrading drop constraint rowcall_job_unique;
alter table rowcall_job_upgrading drop column ready_partition;
alter table rowcall_job_upgrading drop column held_order_key;
alter table rowcall_job_upgrading drop column held_unique_key;
alter table rowcall_job_upgrading alter column payload set data type varchar(4194304);
alter table rowcall_job_upgrading alter column partition_key set null;
alter table rowcall_job_upgrading alter column partition_key drop default;
insert into rowcall_workflow (job_id, waits_for, wake_at, wake_after, retry_stage, undone)
select id, nullif(waits_for, ''), case when status = 'READY' and waits_for is not null and run_at < timestamp '9999-01-01 00:00:00+00:00' then run_at end,
       case when wake_after < timestamp '9999-01-01 00:00:00+00:00' then wake_after end, nullif(retry_stage, 'NEVER'), coalesce(retry_stage, '') = 'NEVER'
from rowcall_job_upgrading j
where (waits_for is not null and status in ('WAITING', 'READY') or retry_stage is not null)
    and not exists (select 1 from rowcall_workflow w where w.job_id = j.id);
update rowcall_job_upgrading set
    priority = case when partition_key <> '' then coalesce(partition_priority, nullif(priority, 2147000000), 0) else priority end,
    partition_key = nullif(partition_key, ''),
    turn = coalesce(turn, case when status in ('WAITING', 'READY', 'PROCESSING') then order_turn end),
    key_released = key_released or cancel_requested or coalesce(stage, '') = 'CANCELLING',
    stop_requested = stop_requested or cancel_requested,
    -- An old node that was only frozen finds its claim gone, and a new one recovers the job.
    lease_id = -abs(lease_id),
    wait_reason = coalesce(wait_reason, trim(case
        when status = 'WAITING' and order_key is not null then 'ORDER_KEY'
        when status = 'READY' and waits_for is not null then 'WORKFLOW'
        when status = 'WAITING' or status = 'CANCELLED' and id in (select follow_up_id from rowcall_group where finished_at is null) then 'GROUP' end)),
    run_at = case when waits_for is not null and run_at >= timestamp '9999-01-01 00:00:00+00:00' then status_date else run_at end,
    status = case when status = 'READY' and waits_for is not null then 'WAITING' else status end;
alter table rowcall_job_upgrading drop column cancel_requested;
alter table rowcall_job_upgrading drop column order_turn;
alter table rowcall_job_upgrading drop column partition_priority;
alter table rowcall_job_upgrading drop column retry_stage;
alter table rowcall_job_upgrading drop column waits_for;
alter table rowcall_job_upgrading drop column wake_after;
alter table rowcall_job_upgrading add column if not exists held_key varchar(200) generated always as (
    case when status <> 'DONE' and status <> 'FAILED' and status <> 'CANCELLED' and not key_released and (unique_scope = 'UNFINISHED' or claimed_at is null) then unique_key end);
create index if not exists rowcall_job_lanes on rowcall_job_upgrading (status, queue, partition_key, priority, run_at, id);
create index if not exists rowcall_job_in_line on rowcall_job_upgrading (order_key, queue, turn);
create unique index if not exists rowcall_job_held_key on rowcall_job_upgrading (held_key, queue);
alter table rowcall_job_upgrading rename to rowcall_job;

alter table if exists rowcall_step rename to rowcall_step_upgrading;
alter table rowcall_step_upgrading add column if not exists error_types varchar(8000);
alter table rowcall_step_upgrading add column if not exists winner varchar(200);
alter table rowcall_step_upgrading rename to rowcall_step;
create index if not exists rowcall_step_in_order on rowcall_step (job_id, place);
alter table if exists rowcall_signal rename to rowcall_signal_upgrading;
alter table rowcall_signal_upgrading add column if not exists job_enqueued_at timestamp with time zone;
alter table rowcall_signal_upgrading add column if not exists error varchar(2000);
alter table rowcall_signal_upgrading rename to rowcall_signal;
grant select, insert, update, delete on rowcall_signal to public;
alter table if exists rowcall_subscription rename to rowcall_subscription_upgrading;
alter table rowcall_subscription_upgrading add column if not exists origin varchar(16);
alter table rowcall_subscription_upgrading rename to rowcall_subscription;
alter table if exists rowcall_bulk rename to rowcall_bulk_upgrading;
alter table rowcall_bulk_upgrading add column if not exists asked_to_stop bigint default 0 not null;
alter table rowcall_bulk_upgrading add column if not exists stopped boolean default false not null;
alter table rowcall_bulk_upgrading rename to rowcall_bulk;

delete from rowcall_lease;
insert into rowcall_stopping (job_id, unique_key, asked_at)
select id, unique_key, status_date from rowcall_job j
where status in ('WAITING', 'READY', 'PROCESSING') and key_released and unique_scope = 'UNFINISHED'
    and not exists (select 1 from rowcall_stopping s where s.job_id = j.id);
-- A node finds the job of each signal that is left, as it does after a plain insert.
delete from rowcall_signal where not exists (select 1 from rowcall_job j where j.id = job_id);

-- A schedule has one next tick, and none while it is paused.
alter table if exists rowcall_schedule rename to rowcall_schedule_upgrading;
alter table rowcall_schedule_upgrading add column if not exists cron varchar(1000);
alter table rowcall_schedule_upgrading add column if not exists interval_at timestamp with time zone;
alter table rowcall_schedule_upgrading add column if not exists recurrence varchar(1000);
alter table rowcall_schedule_upgrading alter column next_run_at set null;
alter table rowcall_schedule_upgrading alter column payload set null;
alter table rowcall_schedule_upgrading alter column partition_key set null;
alter table rowcall_schedule_upgrading alter column partition_key drop default;
update rowcall_schedule_upgrading set recurrence = coalesce(recurrence, cron),
    partition_key = nullif(partition_key, ''), payload = case when not annotated then payload end,
    next_run_at = case when next_run_at < timestamp '9999-01-01 00:00:00+00:00' then next_run_at when interval_at < timestamp '9999-01-01 00:00:00+00:00' then interval_at end;
alter table rowcall_schedule_upgrading alter column recurrence set not null;
alter table rowcall_schedule_upgrading drop column cron;
alter table rowcall_schedule_upgrading drop column interval_at;
alter table rowcall_schedule_upgrading rename to rowcall_schedule;

-- What an operator has set for a queue or for a partition. The name is that of the queue, and for a partition / and its name.
create table if not exists rowcall_gate (
    name                  varchar(265) primary key,
    queue                 varchar(64) not null,
    partition_key         varchar(200),
    paused                boolean default false not null,
    rate_limit            varchar(32),
    global_concurrency    integer,
    partition_rate_limit  varchar(32),
    partition_concurrency integer
);
create index if not exists rowcall_gate_by_partition on rowcall_gate (partition_key);

-- When a rate limit allows the next start, in nanoseconds since 1970. The claims of a queue with any limit take turns on its row.
-- The names are those of rowcall_gate. This is a table of its own, since claims must not wait for an operator's transaction.
create table if not exists rowcall_pace (
    name         varchar(265) primary key,
    of_partition boolean not null,
    next_start   bigint
);

-- A queue or a partition whose latest jobs have failed. The names are those of rowcall_gate, where that of a queue stands for its jobs with no partition.
create table if not exists rowcall_signal_id (
    job_id          bigint not null,
    name            varchar(200) not null,
    signal_id       varchar(200) not null,
    job_enqueued_at timestamp with time zone not null,
    sent_at         timestamp with time zone not null,
    primary key (job_id, name, signal_id, job_enqueued_at)
);
create index if not exists rowcall_signal_id_by_time on rowcall_signal_id (job_id, sent_at);

create table if not exists rowcall_checkpoint (
    job_id          bigint primary key,
    job_enqueued_at timestamp with time zone not null,
    value_json      varchar(1048576) not null
);

create table if not exists rowcall_tag (
    job_id bigint not null,
    tag    varchar(200) not null,
    primary key (job_id, tag)
);
create index if not exists rowcall_tag_by_name on rowcall_tag (tag, job_id);

create table if not exists rowcall_schedule_tag (
    name varchar(65) not null,
    tag  varchar(200) not null,
    primary key (name, tag)
);
create index if not exists rowcall_schedule_tag_by_name on rowcall_schedule_tag (tag, name);

create table if not exists rowcall_circuit (
    name          varchar(265) primary key,
    queue         varchar(64) not null,
    partition_key varchar(200),
    failures      integer default 0 not null,
    failed_at     timestamp with time zone not null,
    error         varchar(2000),
    -- The rest is null or zero while it is closed.
    opened_at     timestamp with time zone,
    probes        integer default 0 not null,
    probe_at      timestamp with time zone,
    probe_lease   bigint
);

alter table if exists rowcall_pause rename to rowcall_pause_upgrading;
alter table if exists rowcall_override rename to rowcall_override_upgrading;
alter table if exists rowcall_limit rename to rowcall_limit_upgrading;
create table if not exists rowcall_pause_upgrading (queue varchar(64));
create table if not exists rowcall_override_upgrading (queue varchar(64), partition_key varchar(200), setting varchar(32), setting_value varchar(32));
create table if not exists rowcall_limit_upgrading (queue varchar(64), next_start bigint);
create table if not exists rowcall_partition_rate (queue varchar(64), partition_key varchar(200), next_start bigint);
insert into rowcall_gate (name, queue, partition_key, paused, rate_limit, global_concurrency, partition_rate_limit, partition_concurrency)
select case when partition_key = '' then queue else queue || '/' || partition_key end, queue, nullif(partition_key, ''),
       count(case when setting = 'paused' then 1 end) > 0,
       max(case when setting = 'rate-limit' then setting_value end), cast(max(case when setting = 'global-concurrency' then setting_value end) as integer),
       max(case when setting = 'partition-rate-limit' then setting_value end),
       cast(max(case when setting = 'partition-concurrency' then setting_value end) as integer)
from (select queue, partition_key, setting, setting_value from rowcall_override_upgrading
      union all select queue, '', 'paused', '' from rowcall_pause_upgrading) settings
where not exists (select 1 from rowcall_gate)
group by queue, partition_key;
insert into rowcall_pace (name, of_partition, next_start)
select * from (select queue, false, nullif(next_start, 0) from rowcall_limit_upgrading
               union all select queue || '/' || partition_key, true, next_start from rowcall_partition_rate) starts
where not exists (select 1 from rowcall_pace);
grant select, insert, update, delete on rowcall_gate to public;
grant select, insert, update, delete on rowcall_pace to public;
grant select, insert, update, delete on rowcall_circuit to public;
grant select, insert, update, delete on rowcall_schedule_tag to public;
grant select, insert, update, delete on rowcall_tag to public;
grant select, insert, update, delete on rowcall_checkpoint to public;
grant select, insert, update, delete on rowcall_signal_id to public;
drop table rowcall_pause_upgrading;
drop table rowcall_override_upgrading;
drop table rowcall_limit_upgrading;
drop table rowcall_partition_rate;

-- What must still be done because of a change that has been committed. The kind says what the subject is.
create table if not exists rowcall_todo (
    id      bigint generated always as identity (start with 1) primary key,
    kind    varchar(16) not null,
    subject varchar(265) not null,
    due_at  timestamp with time zone not null
);
create index if not exists rowcall_todo_due on rowcall_todo (kind, due_at, id);

-- All that waits is looked at once, in place of the notes that the old nodes have left or failed to leave.
insert into rowcall_todo (kind, subject, due_at) select 'ORDER_KEY', queue || '/' || order_key, timestamp '2000-01-01 00:00:00+00:00' from rowcall_order_key;
insert into rowcall_todo (kind, subject, due_at) select 'GROUP', cast(id as varchar(20)), timestamp '2000-01-01 00:00:00+00:00' from rowcall_group where finished_at is null;
insert into rowcall_todo (kind, subject, due_at) select 'WORKFLOW', cast(id as varchar(20)), timestamp '2000-01-01 00:00:00+00:00' from rowcall_job where wait_reason = 'WORKFLOW' and status = 'WAITING';
insert into rowcall_todo (kind, subject, due_at) 
select 'WORKFLOW', cast(child_id as varchar(20)), timestamp '2000-01-01 00:00:00+00:00' from rowcall_step where kind = 'CHILD' and step_state = 'WAITING';
create table if not exists rowcall_expiry (job_id bigint, due_at timestamp with time zone);
insert into rowcall_todo (kind, subject, due_at) select 'EXPIRY', cast(job_id as varchar(20)), due_at from rowcall_expiry;
grant select, insert, update, delete on rowcall_todo to public;
drop table if exists rowcall_expiry;
drop table if exists rowcall_successor;
drop table if exists rowcall_sweep;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3);
