-- Rowcall's job tables for MySQL and MariaDB, version 2, which is their first. Names are unqualified: run it in the target database.
-- Each statement commits on its own, so the script is written to be run again after it was cut short.
-- Times are in UTC. Each server reads its own of the two collations, which tell all texts apart, trailing spaces included.

create table if not exists rowcall_schema_version (
    component       varchar(32) not null,
    version         integer     not null,
    -- The oldest version that a node may be built for and still work with this one.
    compatible_from integer     not null,
    applied_at      datetime(6) not null default (utc_timestamp(6)),
    primary key (component, version)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

insert ignore into rowcall_schema_version (component, version, compatible_from) values ('jobs', 0, 0);

create table if not exists rowcall_lease (
    id         bigint        primary key,
    queue      varchar(64)   not null,
    node       varchar(1000) not null,
    expires_at datetime(6) not null
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_job (
    id               bigint auto_increment primary key,
    run_at           datetime(6) not null default (utc_timestamp(6)),
    enqueued_at      datetime(6) not null default (utc_timestamp(6)),
    status_date      datetime(6) not null default (utc_timestamp(6)),
    claimed_at       datetime(6),
    lease_id         bigint,
    priority         integer default 0 not null,
    attempts         integer default 0 not null,
    recoveries       integer default 0 not null,
    crashes          integer default 0 not null,
    start_marked     boolean default false not null,
    cancel_requested boolean default false not null,
    queue            varchar(64) not null,
    status           varchar(16) default 'READY' not null,
    enqueued_by      varchar(1000) default 'SQL' not null,
    processed_by     varchar(1000),
    payload          mediumtext not null,
    headers          text,
    trace            text,
    last_error       text,
    result_json      mediumtext,
    -- For a workflow that has records: its stage, and that in which a retry goes on.
    stage            varchar(16),
    retry_stage      varchar(16),
    -- The name of the wait that it is parked at, and the earliest time to wake it while some of its children go on.
    waits_for        varchar(200),
    wake_after       datetime(6),
    parent_id        bigint,
    group_id         bigint,
    order_turn       bigint,
    order_key        varchar(200),
    unique_key       varchar(200),
    unique_scope     varchar(16),
    expiry_ms        bigint,
    -- A job with a partition has 2147000000 in the column priority, and its own priority here.
    partition_key    varchar(200) default '' not null,
    partition_priority integer,
    ready_partition  varchar(200) generated always as (
        case when status = 'READY' and priority = 2147000000 then partition_key end) stored,
    -- Each key for as long as the job holds it.
    held_order_key   varchar(200) generated always as (
        case when status in ('WAITING', 'READY', 'PROCESSING') then order_key end) stored,
    held_unique_key  varchar(200) generated always as (
        case when status in ('WAITING', 'READY', 'PROCESSING')
              and (unique_scope = 'UNFINISHED' or claimed_at is null) then unique_key end) stored,
    key ready (status, queue, priority, run_at, id),
    key resting (queue, status, status_date, id),
    key of_partition (queue, ready_partition, partition_priority desc, run_at, id),
    key in_line (held_order_key, queue, order_turn),
    key by_unique_key (unique_key, id),
    key by_order_key (order_key, id),
    key in_group (group_id, status)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- The key is the primary key in these two, since InnoDB locks gaps to find a duplicate in any other index.
create table if not exists rowcall_order_key (
    id        bigint       not null auto_increment,
    order_key varchar(200) not null,
    queue     varchar(64)  not null,
    last_turn bigint       not null,
    primary key (order_key, queue),
    key by_id (id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- The latest job of each unique key.
create table if not exists rowcall_unique_key (
    id         bigint       not null auto_increment,
    unique_key varchar(200) not null,
    queue      varchar(64)  not null,
    job_id     bigint       not null,
    primary key (unique_key, queue),
    key by_id (id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_group (
    id           bigint auto_increment primary key,
    total        bigint not null,
    failed       bigint default 0 not null,
    cancelled    bigint default 0 not null,
    follow_up_id bigint unique,
    finished_at  datetime(6),
    key finished (finished_at, id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_progress (
    job_id       bigint primary key,
    claimed_at   datetime(6) not null,
    percent_done integer      not null,
    message      varchar(500) not null,
    key claimed (claimed_at)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_pause (
    queue     varchar(64) primary key,
    paused_at datetime(6) not null default (utc_timestamp(6))
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_limit (
    queue      varchar(64) primary key,
    next_start bigint      not null
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_schedule (
    name        varchar(65)   primary key,
    queue       varchar(64)   not null,
    cron        varchar(1000) not null,
    time_zone   varchar(100)  not null,
    next_run_at datetime(6) not null,
    annotated   boolean       not null,
    priority    integer       not null,
    payload     mediumtext not null,
    headers     text,
    -- A schedule with an interval has its next tick here. Whichever of this and next_run_at is not in use is in the year 9999,
    -- and a paused schedule has both there.
    interval_at datetime(6) not null default '9999-01-01',
    last_job    bigint,
    partition_key varchar(200) not null default '',
    key next_interval (interval_at, name),
    key next_run (next_run_at, name)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_subscription (
    topic varchar(64) not null,
    queue varchar(64) not null,
    primary key (topic, queue)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_node (
    id          varchar(36)   primary key,
    name        varchar(1000) not null,
    started_at  datetime(6) not null default (utc_timestamp(6)),
    seen_at     datetime(6) not null default (utc_timestamp(6)),
    report      mediumtext not null
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_activity (
    id     bigint auto_increment primary key,
    slot   bigint      not null,
    queue  varchar(64) not null,
    done   bigint      not null,
    failed bigint      not null,
    key by_slot (slot)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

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

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 2, 2);
