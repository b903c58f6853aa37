-- Rowcall's job tables for H2 and HSQLDB, version 2. It can be run again after it was cut short.

-- To add a column, both databases copy the table, and lose what other sessions write meanwhile. So these two go by other names until
-- the end, and a statement that names them fails instead. The new tables come first, which lets statements that were under way finish.
alter table if exists rowcall_job rename to rowcall_job_upgrading;
alter table if exists rowcall_schedule rename to rowcall_schedule_upgrading;

-- Jobs with an UNSTARTED key that a claim had to pass over, because transactions that asked for them held them.
create table if not exists rowcall_passed_over (
    job_id bigint primary key,
    -- A retry changes the job's run time, and so voids the row.
    run_at timestamp with time zone not null
);

-- A job of this order key or group has ended, or something has happened to this workflow or child. What follows has not been seen to yet.
create table if not exists rowcall_successor (
    id        bigint generated always as identity (start with 1) primary key,
    queue     varchar(64) not null,
    order_key varchar(200),
    group_id  bigint,
    job_id    bigint
);

-- How far the sweep over all order keys, or all open groups, has come. Nodes take turns at it.
create table if not exists rowcall_sweep (
    name     varchar(16) primary key,
    last_id  bigint default 0 not null,
    swept_at timestamp with time zone default current_timestamp not null
);

delete from rowcall_sweep;
insert into rowcall_sweep (name) values ('ORDER_KEY'), ('GROUP'), ('WORKFLOW');

-- A run of a job that failed, snoozed or was recovered.
create table if not exists rowcall_attempt (
    id         bigint generated always as identity (start with 1) primary key,
    job_id     bigint        not null,
    attempt    integer       not null,
    ending     varchar(16)   not null,
    node       varchar(1000) not null,
    claimed_at timestamp with time zone not null,
    ended_at   timestamp with time zone not null,
    error      varchar(2000)
);

create index if not exists rowcall_attempt_of_job on rowcall_attempt (job_id, id);

-- What an operator has set for a partition, or for a whole queue if the partition is empty.
create table if not exists rowcall_override (
    partition_key varchar(200) not null,
    queue         varchar(64)  not null,
    setting       varchar(32)  not null,
    setting_value varchar(32)  not null,
    primary key (partition_key, queue, setting)
);

-- One row per partition whose rate limit holds its next start back. next_start is in nanoseconds since 1970.
create table if not exists rowcall_partition_rate (
    partition_key varchar(200) not null,
    queue         varchar(64)  not null,
    next_start    bigint       not null,
    primary key (partition_key, queue)
);

-- When to look whether a job has expired.
create table if not exists rowcall_expiry (
    id     bigint generated always as identity (start with 1) primary key,
    job_id bigint not null,
    due_at timestamp with time zone not null
);

create index if not exists rowcall_expiry_due on rowcall_expiry (due_at);

-- A change of many jobs, with those conditions of its filter that a job can cease to meet.
create table if not exists rowcall_bulk (
    id             bigint generated always as identity (start with 1) primary key,
    kind           varchar(16)   not null,
    description    varchar(2000) not null,
    job_status     varchar(16),
    changed_since  timestamp with time zone,
    changed_before timestamp with time zone,
    error_text     varchar(200),
    asked_at       timestamp with time zone not null,
    total          bigint default 0 not null,
    handled        bigint default 0 not null,
    changed        bigint default 0 not null,
    last_job       bigint default 0 not null,
    finished_at    timestamp with time zone
);

-- The jobs that it has still to come to.
create table if not exists rowcall_bulk_job (
    bulk_id bigint not null,
    job_id  bigint not null
);

create index if not exists rowcall_bulk_job_in_order on rowcall_bulk_job (bulk_id, job_id);

-- What a workflow has recorded of one call.
create table if not exists rowcall_step (
    job_id     bigint       not null,
    name       varchar(200) not null,
    occurrence integer      not null,
    place      integer      not null,
    kind       varchar(16)  not null,
    step_state varchar(16)  not null,
    attempts   integer      not null,
    redo       boolean      not null,
    started_at timestamp with time zone not null,
    due_at     timestamp with time zone,
    ended_at   timestamp with time zone,
    child_id   bigint,
    value_json varchar(1048576),
    error      varchar(2000),
    primary key (job_id, name, occurrence)
);

create index if not exists rowcall_step_of_child on rowcall_step (child_id);
create index if not exists rowcall_step_open_children on rowcall_step (job_id, kind, step_state);

-- A signal that its workflow has not taken yet.
create table if not exists rowcall_signal (
    id      bigint generated always as identity (start with 1) primary key,
    job_id  bigint       not null,
    name    varchar(200) not null,
    sent_at timestamp with time zone default current_timestamp not null,
    payload varchar(1048576) not null
);

create index if not exists rowcall_signal_of_job on rowcall_signal (job_id, name, id);

-- Whoever enqueues or works on jobs needs these, and a script cannot find out who that is.
grant select, insert, delete on rowcall_passed_over to public;
grant select, insert, update, delete on rowcall_successor to public;
grant select, update on rowcall_sweep to public;
grant select, insert, delete on rowcall_attempt to public;
grant select, insert, update, delete on rowcall_step to public;
grant select, insert, delete on rowcall_signal to public;
grant select, insert, update, delete on rowcall_bulk to public;
grant select, insert, delete on rowcall_bulk_job to public;
grant select, insert, update, delete on rowcall_expiry to public;
grant select, insert, update, delete on rowcall_override to public;
grant select, insert, update, delete on rowcall_partition_rate to public;

alter table rowcall_job_upgrading add column if not exists expiry_ms bigint;
alter table rowcall_job_upgrading add column if not exists result_json varchar(1048576);
alter table rowcall_job_upgrading add column if not exists parent_id bigint;

-- For a workflow that has records: its stage, and that in which a retry goes on.
alter table rowcall_job_upgrading add column if not exists stage varchar(16);
alter table rowcall_job_upgrading add column if not exists retry_stage varchar(16);

-- The name of the wait that it is parked at, and the earliest time to wake it while some of its children go on.
alter table rowcall_job_upgrading add column if not exists waits_for varchar(200);
alter table rowcall_job_upgrading add column if not exists wake_after timestamp with time zone;

-- A job with a partition has 2147000000 in the column priority, and its own priority here.
alter table rowcall_job_upgrading add column if not exists partition_key varchar(200) default '' not null;
alter table rowcall_job_upgrading add column if not exists partition_priority integer;
alter table rowcall_job_upgrading add column if not exists ready_partition varchar(200) generated always as (
    case when status = 'READY' and priority = 2147000000 then partition_key end);
create index if not exists rowcall_job_partition on rowcall_job_upgrading (queue, ready_partition, partition_priority desc, run_at, id);

-- A schedule with an interval has its next tick in interval_at. Whichever of that and next_run_at is not in use is in the year 9999,
-- and a paused schedule has both there.
alter table rowcall_schedule_upgrading add column if not exists interval_at timestamp with time zone
    default timestamp '9999-01-01 00:00:00+00:00' not null;
alter table rowcall_schedule_upgrading add column if not exists last_job bigint;
alter table rowcall_schedule_upgrading add column if not exists partition_key varchar(200) default '' not null;

alter table rowcall_schedule_upgrading rename to rowcall_schedule;
alter table rowcall_job_upgrading rename to rowcall_job;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 2, 1);
