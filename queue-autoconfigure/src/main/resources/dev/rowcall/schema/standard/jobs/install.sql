-- Rowcall's job tables for H2 and HSQLDB, for a schema that has none yet. Names are unqualified: run it in that schema.
-- Each statement commits on its own, so the script is written to be run again after it was cut short.

create table if not exists rowcall_schema_version (
    component       varchar(32) not null,
    version         integer not null,
    -- The oldest version that a node may be built for and still work with this one.
    compatible_from integer not null,
    applied_at      timestamp with time zone default current_timestamp not null,
    primary key (component, version)
);

insert into rowcall_schema_version (component, version, compatible_from)
select 'jobs', 0, 3 from (values (0)) where not exists (select 1 from rowcall_schema_version where component = 'jobs');

-- Jobs
-- ----

create table if not exists rowcall_job (
    id             bigint generated always as identity (start with 1) primary key,
    run_at         timestamp with time zone default current_timestamp not null,
    enqueued_at    timestamp with time zone default current_timestamp not null,
    status_date    timestamp with time zone default current_timestamp not null,
    claimed_at     timestamp with time zone,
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
    queue          varchar(64) not null,
    status         varchar(16) default 'READY' not null,
    -- Why it is WAITING, or was when it was cancelled: ORDER_KEY, GROUP or WORKFLOW.
    wait_reason    varchar(16),
    enqueued_by    varchar(1000) default current_user not null,
    processed_by   varchar(1000),
    payload        varchar(4194304) not null,
    headers        varchar(8192),
    trace          varchar(8192),
    last_error     varchar(8000),
    result_json    varchar(1048576),
    -- How long after its run time it may have its first start.
    expiry_ms      bigint,
    partition_key  varchar(200),
    unique_key     varchar(200),
    unique_scope   varchar(16),
    order_key      varchar(200),
    -- Its place in the line of its order key, for as long as it is in that line.
    turn           bigint,
    group_id       bigint,
    -- For a workflow that has records: RUNNING, FAILING or CANCELLING.
    stage          varchar(16),
    parent_id      bigint,
    -- The unique key for as long as the job holds it. HSQLDB and H2 2.4 get IN and OR wrong in a generated column.
    held_key       varchar(200) generated always as (
        case when status <> 'DONE' and status <> 'FAILED' and status <> 'CANCELLED' and not key_released and (unique_scope = 'UNFINISHED' or claimed_at is null) then unique_key end)
);
create index if not exists rowcall_job_lanes on rowcall_job (status, queue, partition_key, priority, run_at, id);
create index if not exists rowcall_job_in_line on rowcall_job (order_key, queue, turn);
create unique index if not exists rowcall_job_held_key on rowcall_job (held_key, queue);
create index if not exists rowcall_job_processing on rowcall_job (lease_id, status);
create index if not exists rowcall_job_by_unique_key on rowcall_job (unique_key, id);
create index if not exists rowcall_job_by_order_key on rowcall_job (order_key, id);
create index if not exists rowcall_job_group on rowcall_job (group_id, status);

-- One row per claim, so that a renewal is one small write and never touches a job.
create table if not exists rowcall_lease (
    id         bigint primary key,
    queue      varchar(64) not null,
    node       varchar(1000) not null,
    expires_at timestamp with time zone not null
);

-- What must still be done because of a change that has been committed. The kind says what the subject is.
create table if not exists rowcall_todo (
    id      bigint generated always as identity (start with 1) primary key,
    kind    varchar(16) not null,
    subject varchar(265) not null,
    due_at  timestamp with time zone not null
);
create index if not exists rowcall_todo_due on rowcall_todo (kind, due_at, id);

-- A run of a job that failed, snoozed or was recovered.
create table if not exists rowcall_attempt (
    id         bigint generated always as identity (start with 1) primary key,
    job_id     bigint not null,
    attempt    integer not null,
    ending     varchar(16) not null,
    node       varchar(1000) not null,
    claimed_at timestamp with time zone not null,
    ended_at   timestamp with time zone not null,
    error      varchar(2000)
);
create index if not exists rowcall_attempt_of_job on rowcall_attempt (job_id, id);

create table if not exists rowcall_progress (
    job_id       bigint primary key,
    claimed_at   timestamp with time zone not null,
    percent_done integer not null,
    message      varchar(500) not null
);

-- Where a job has got to. The time tells it from an earlier job with its id.
create table if not exists rowcall_checkpoint (
    job_id          bigint primary key,
    job_enqueued_at timestamp with time zone not null,
    value_json      varchar(1048576) not null
);

-- An index of the tags that jobs have in their headers.
create table if not exists rowcall_tag (
    job_id bigint not null,
    tag    varchar(200) not null,
    primary key (job_id, tag)
);
create index if not exists rowcall_tag_by_name on rowcall_tag (tag, job_id);

-- The same for schedules.
create table if not exists rowcall_schedule_tag (
    name varchar(65) not null,
    tag  varchar(200) not null,
    primary key (name, tag)
);
create index if not exists rowcall_schedule_tag_by_name on rowcall_schedule_tag (tag, name);

-- Keys
-- ----

-- One row per order key that has jobs in line.
create table if not exists rowcall_order_key (
    id        bigint generated always as identity (start with 1) primary key,
    order_key varchar(200) not null,
    queue     varchar(64) not null,
    last_turn bigint not null,
    unique (order_key, queue)
);

-- Jobs with an UNSTARTED key that a claim had to pass over, because transactions that asked for them held them.
create table if not exists rowcall_passed_over (
    job_id bigint primary key,
    -- A retry changes the job's run time, and so voids the row.
    run_at timestamp with time zone not null
);

-- A job with a unique key that was cancelled, and has not ended at once. The next holder of its key waits for its end.
create table if not exists rowcall_stopping (
    job_id     bigint primary key,
    unique_key varchar(200) not null,
    asked_at   timestamp with time zone not null
);
create index if not exists rowcall_stopping_of_key on rowcall_stopping (unique_key);

-- Groups, limits, schedules and topics
-- ------------------------------------

create table if not exists rowcall_group (
    id           bigint generated always as identity (start with 1) primary key,
    total        bigint not null,
    failed       bigint default 0 not null,
    cancelled    bigint default 0 not null,
    follow_up_id bigint unique,
    finished_at  timestamp with time zone
);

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

-- The name of an annotation's schedule is @ and its queue.
create table if not exists rowcall_schedule (
    name          varchar(65) primary key,
    queue         varchar(64) not null,
    -- A cron expression, or FIXED_DELAY or FIXED_RATE and a duration.
    recurrence    varchar(1000) not null,
    time_zone     varchar(100) not null,
    -- Null while it is paused.
    next_run_at   timestamp with time zone,
    -- Only nodes that have its annotation fire it, with the tick's time as the payload.
    annotated     boolean not null,
    priority      integer not null,
    partition_key varchar(200),
    payload       varchar(1048576),
    headers       varchar(8192),
    -- That of an interval, until its end has been seen.
    last_job      bigint
);

create table if not exists rowcall_subscription (
    topic  varchar(64) not null,
    queue  varchar(64) not null,
    -- ANNOTATION or CALL. Only the first kind ends by itself. Null if it is not known.
    origin varchar(16),
    primary key (topic, queue)
);

-- Workflows
-- ---------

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
    -- For the signals that it waits for: what payload each takes, where that is known, as a JSON object of texts.
    takes       varchar(8388608),
    state_json  varchar(1048576),
    round_number bigint default 1 not null,
    -- Rises when records that had ended are changed or deleted, so that nodes read them anew.
    revision    bigint default 0 not null
);
create index if not exists rowcall_workflow_due on rowcall_workflow (wake_at);

-- What a workflow has recorded of one call.
create table if not exists rowcall_step (
    job_id     bigint not null,
    child_id   bigint,
    started_at timestamp with time zone not null,
    due_at     timestamp with time zone,
    ended_at   timestamp with time zone,
    occurrence integer not null,
    place      integer not null,
    attempts   integer not null,
    redo       boolean not null,
    name       varchar(200) not null,
    kind       varchar(16) not null,
    step_state varchar(16) not null,
    value_json varchar(1048576),
    error      varchar(2000),
    -- The classes of the exception that it failed with for good, and of its causes, with spaces between them.
    error_types varchar(8000),
    -- The name of the signal or child that won a race.
    winner     varchar(200),
    primary key (job_id, name, occurrence)
);
create index if not exists rowcall_step_in_order on rowcall_step (job_id, place);
create index if not exists rowcall_step_of_child on rowcall_step (child_id);
create index if not exists rowcall_step_open_children on rowcall_step (job_id, kind, step_state);

-- A signal that its workflow has not taken yet.
create table if not exists rowcall_signal (
    id              bigint generated always as identity (start with 1) primary key,
    job_id          bigint not null,
    name            varchar(200) not null,
    sent_at         timestamp with time zone default current_timestamp not null,
    payload         varchar(1048576) not null,
    -- Tells its job from a later one with the same id. After a plain insert it is null, until a node has seen the signal.
    job_enqueued_at timestamp with time zone,
    -- Why the workflow could not read it.
    error           varchar(2000)
);
create index if not exists rowcall_signal_of_job on rowcall_signal (job_id, name, id);

-- The id that a sender gave a signal, which stays when the signal has been taken.
create table if not exists rowcall_signal_id (
    job_id          bigint not null,
    name            varchar(200) not null,
    signal_id       varchar(200) not null,
    job_enqueued_at timestamp with time zone not null,
    sent_at         timestamp with time zone not null,
    primary key (job_id, name, signal_id, job_enqueued_at)
);
create index if not exists rowcall_signal_id_by_time on rowcall_signal_id (job_id, sent_at);

-- For operators
-- -------------

-- A change of many jobs, with those conditions of its filter that a job can cease to meet.
create table if not exists rowcall_bulk (
    id             bigint generated always as identity (start with 1) primary key,
    kind           varchar(16) not null,
    description    varchar(2000) not null,
    job_status     varchar(16),
    changed_since  timestamp with time zone,
    changed_before timestamp with time zone,
    error_text     varchar(200),
    asked_at       timestamp with time zone not null,
    total          bigint default 0 not null,
    handled        bigint default 0 not null,
    changed        bigint default 0 not null,
    asked_to_stop  bigint default 0 not null,
    stopped        boolean default false not null,
    last_job       bigint default 0 not null,
    finished_at    timestamp with time zone
);

-- The jobs that it has still to come to. One that the search met twice is here twice.
create table if not exists rowcall_bulk_job (
    bulk_id bigint not null,
    job_id  bigint not null
);
create index if not exists rowcall_bulk_job_in_order on rowcall_bulk_job (bulk_id, job_id);

-- One row per working node, renewed every few seconds. Its report is a JSON object.
create table if not exists rowcall_node (
    id         varchar(36) primary key,
    name       varchar(1000) not null,
    started_at timestamp with time zone default current_timestamp not null,
    seen_at    timestamp with time zone default current_timestamp not null,
    report     varchar(1048576) not null
);

-- What a node finished in one of the last minutes' slots of 5 s, which are counted from 1970.
create table if not exists rowcall_activity (
    id     bigint generated always as identity (start with 1) primary key,
    slot   bigint not null,
    queue  varchar(64) not null,
    done   bigint not null,
    failed bigint not null
);

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3);
