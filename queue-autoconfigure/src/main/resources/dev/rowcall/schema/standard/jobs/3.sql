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

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3);
