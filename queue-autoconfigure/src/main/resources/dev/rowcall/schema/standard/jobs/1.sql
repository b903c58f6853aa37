-- Rowcall's job tables for H2 and HSQLDB, version 1. Names are unqualified: run it in the target schema.
-- Each statement commits on its own, so the script is written to be run again after it was cut short.

create table if not exists rowcall_schema_version (
    component       varchar(32) not null,
    version         integer     not null,
    -- The oldest version that a node may be built for and still work with this one.
    compatible_from integer     not null,
    applied_at      timestamp with time zone default current_timestamp not null,
    primary key (component, version)
);

insert into rowcall_schema_version (component, version, compatible_from)
select 'jobs', 0, 0 from (values (0)) where not exists (select 1 from rowcall_schema_version where component = 'jobs');

create table if not exists rowcall_lease (
    id         bigint        primary key,
    queue      varchar(64)   not null,
    node       varchar(1000) not null,
    expires_at timestamp with time zone not null
);

create table if not exists rowcall_job (
    id               bigint generated always as identity (start with 1) primary key,
    run_at           timestamp with time zone default current_timestamp not null,
    enqueued_at      timestamp with time zone default current_timestamp not null,
    status_date      timestamp with time zone default current_timestamp not null,
    claimed_at       timestamp with time zone,
    lease_id         bigint,
    priority         integer default 0 not null,
    attempts         integer default 0 not null,
    recoveries       integer default 0 not null,
    crashes          integer default 0 not null,
    start_marked     boolean default false not null,
    cancel_requested boolean default false not null,
    queue            varchar(64) not null,
    status           varchar(16) default 'READY' not null,
    enqueued_by      varchar(1000) default current_user not null,
    processed_by     varchar(1000),
    payload          varchar(1048576) not null,
    headers          varchar(8192),
    trace            varchar(8192),
    last_error       varchar(8000),
    group_id         bigint,
    order_turn       bigint,
    order_key        varchar(200),
    unique_key       varchar(200),
    unique_scope     varchar(16),
    -- Each key for as long as the job holds it. HSQLDB gets IN wrong in a generated column.
    held_order_key   varchar(200) generated always as (
        case when status = 'WAITING' or status = 'READY' or status = 'PROCESSING' then order_key end),
    held_unique_key  varchar(200) generated always as (
        case when (status = 'WAITING' or status = 'READY' or status = 'PROCESSING')
              and (unique_scope = 'UNFINISHED' or claimed_at is null) then unique_key end),
    constraint rowcall_job_unique unique (held_unique_key, queue)
);

create index if not exists rowcall_job_ready on rowcall_job (status, queue, priority, run_at, id);
create index if not exists rowcall_job_processing on rowcall_job (lease_id, status);
create index if not exists rowcall_job_order on rowcall_job (held_order_key, queue, order_turn);
create index if not exists rowcall_job_by_unique_key on rowcall_job (unique_key, id);
create index if not exists rowcall_job_by_order_key on rowcall_job (order_key, id);
create index if not exists rowcall_job_group on rowcall_job (group_id, status);

create table if not exists rowcall_order_key (
    id        bigint generated always as identity (start with 1) primary key,
    order_key varchar(200) not null,
    queue     varchar(64)  not null,
    last_turn bigint       not null,
    unique (order_key, queue)
);

create table if not exists rowcall_group (
    id           bigint generated always as identity (start with 1) primary key,
    total        bigint not null,
    failed       bigint default 0 not null,
    cancelled    bigint default 0 not null,
    follow_up_id bigint unique,
    finished_at  timestamp with time zone
);

create table if not exists rowcall_progress (
    job_id       bigint primary key,
    claimed_at   timestamp with time zone not null,
    percent_done integer      not null,
    message      varchar(500) not null
);

create table if not exists rowcall_pause (
    queue     varchar(64) primary key,
    paused_at timestamp with time zone default current_timestamp not null
);

create table if not exists rowcall_limit (
    queue      varchar(64) primary key,
    next_start bigint      not null
);

create table if not exists rowcall_schedule (
    name        varchar(65)   primary key,
    queue       varchar(64)   not null,
    cron        varchar(1000) not null,
    time_zone   varchar(100)  not null,
    next_run_at timestamp with time zone not null,
    annotated   boolean       not null,
    priority    integer       not null,
    payload     varchar(1048576) not null,
    headers     varchar(8192)
);

create table if not exists rowcall_subscription (
    topic varchar(64) not null,
    queue varchar(64) not null,
    primary key (topic, queue)
);

create table if not exists rowcall_node (
    id          varchar(36)   primary key,
    name        varchar(1000) not null,
    started_at  timestamp with time zone default current_timestamp not null,
    seen_at     timestamp with time zone default current_timestamp not null,
    report      varchar(1048576) not null
);

create table if not exists rowcall_activity (
    id     bigint generated always as identity (start with 1) primary key,
    slot   bigint      not null,
    queue  varchar(64) not null,
    done   bigint      not null,
    failed bigint      not null
);

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 1, 1);
