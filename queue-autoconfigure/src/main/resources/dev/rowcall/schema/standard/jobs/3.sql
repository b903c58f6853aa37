-- Rowcall's job tables for H2 and HSQLDB, version 3. It can be run again after it was cut short.

-- A FAILED job that holds up the later jobs of its order key.
create table if not exists rowcall_order_hold (
    job_id    bigint primary key,
    order_key varchar(200) not null,
    queue     varchar(64) not null
);
create index if not exists rowcall_order_hold_of_key on rowcall_order_hold (order_key, queue);
grant select, insert, delete on rowcall_order_hold to public;

-- A job with a unique key that was cancelled, and has not ended at once. It has given its key up, and the next holder waits for its end.
create table if not exists rowcall_stopping (
    job_id     bigint primary key,
    unique_key varchar(200) not null,
    asked_at   timestamp with time zone not null
);
create index if not exists rowcall_stopping_of_key on rowcall_stopping (unique_key);
grant select, insert, delete on rowcall_stopping to public;

-- Why the workflow could not read the signal.
alter table rowcall_signal add column if not exists error varchar(2000);
grant update on rowcall_signal to public;

-- ANNOTATION or CALL. Only the first kind ends by itself. Null if it is not known.
alter table rowcall_subscription add column if not exists origin varchar(16);
grant update on rowcall_subscription to public;

-- How many jobs a cancel has only asked to stop, and whether the action itself was stopped.
alter table rowcall_bulk add column if not exists asked_to_stop bigint default 0 not null;
alter table rowcall_bulk add column if not exists stopped boolean default false not null;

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
insert into rowcall_todo (kind, subject, due_at) select 'WORKFLOW', cast(id as varchar(20)), timestamp '2000-01-01 00:00:00+00:00' from rowcall_job where status = 'READY' and waits_for is not null;
insert into rowcall_todo (kind, subject, due_at) 
select 'WORKFLOW', cast(child_id as varchar(20)), timestamp '2000-01-01 00:00:00+00:00' from rowcall_step where kind = 'CHILD' and step_state = 'WAITING';
create table if not exists rowcall_expiry (job_id bigint, due_at timestamp with time zone);
insert into rowcall_todo (kind, subject, due_at) select 'EXPIRY', cast(job_id as varchar(20)), due_at from rowcall_expiry;
grant select, insert, update, delete on rowcall_todo to public;
drop table if exists rowcall_expiry;
drop table if exists rowcall_successor;
drop table if exists rowcall_sweep;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3);
