-- Rowcall's job tables for MySQL and MariaDB, version 2. It can be run again after it was cut short.

-- Jobs with an UNSTARTED key that a claim had to pass over, because transactions that asked for them held them.
create table if not exists rowcall_passed_over (
    job_id bigint primary key,
    -- A retry changes the job's run time, and so voids the row.
    run_at datetime(6) not null
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- A job of this order key or group has ended, or something has happened to this workflow or child. What follows has not been seen to yet.
create table if not exists rowcall_successor (
    id        bigint auto_increment primary key,
    queue     varchar(64) not null,
    order_key varchar(200),
    group_id  bigint,
    job_id    bigint
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- How far the sweep over all order keys, or all open groups, has come. Nodes take turns at it.
create table if not exists rowcall_sweep (
    name     varchar(16) primary key,
    last_id  bigint default 0 not null,
    swept_at datetime(6) not null default (utc_timestamp(6))
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

insert ignore into rowcall_sweep (name) values ('ORDER_KEY'), ('GROUP'), ('WORKFLOW');

-- A run of a job that failed, snoozed or was recovered.
create table if not exists rowcall_attempt (
    id         bigint auto_increment primary key,
    job_id     bigint        not null,
    attempt    integer       not null,
    ending     varchar(16)   not null,
    node       varchar(1000) not null,
    claimed_at datetime(6)   not null,
    ended_at   datetime(6)   not null,
    error      text,
    key of_job (job_id, id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- What an operator has set for a partition, or for a whole queue if the partition is empty.
create table if not exists rowcall_override (
    partition_key varchar(200) not null,
    queue         varchar(64)  not null,
    setting       varchar(32)  not null,
    setting_value varchar(32)  not null,
    primary key (partition_key, queue, setting)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- One row per partition whose rate limit holds its next start back. next_start is in nanoseconds since 1970.
create table if not exists rowcall_partition_rate (
    partition_key varchar(200) not null,
    queue         varchar(64)  not null,
    next_start    bigint       not null,
    primary key (partition_key, queue)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- When to look whether a job has expired.
create table if not exists rowcall_expiry (
    id     bigint auto_increment primary key,
    job_id bigint      not null,
    due_at datetime(6) not null,
    key due (due_at)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- A change of many jobs, with those conditions of its filter that a job can cease to meet.
create table if not exists rowcall_bulk (
    id             bigint auto_increment primary key,
    kind           varchar(16)   not null,
    description    varchar(2000) not null,
    job_status     varchar(16),
    changed_since  datetime(6),
    changed_before datetime(6),
    error_text     varchar(200),
    asked_at       datetime(6) not null,
    total          bigint default 0 not null,
    handled        bigint default 0 not null,
    changed        bigint default 0 not null,
    last_job       bigint default 0 not null,
    finished_at    datetime(6)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- The jobs that it has still to come to. The id is for servers that require a primary key.
create table if not exists rowcall_bulk_job (
    id      bigint auto_increment primary key,
    bulk_id bigint not null,
    job_id  bigint not null,
    key in_order (bulk_id, job_id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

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
    started_at datetime(6)  not null,
    due_at     datetime(6),
    ended_at   datetime(6),
    child_id   bigint,
    value_json mediumtext,
    error      text,
    primary key (job_id, name, occurrence),
    key of_child (child_id),
    key open_children (job_id, kind, step_state)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- A signal that its workflow has not taken yet.
create table if not exists rowcall_signal (
    id      bigint auto_increment primary key,
    job_id  bigint       not null,
    name    varchar(200) not null,
    sent_at datetime(6)  not null default (utc_timestamp(6)),
    payload mediumtext   not null,
    key of_job (job_id, name, id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 2, 1);
