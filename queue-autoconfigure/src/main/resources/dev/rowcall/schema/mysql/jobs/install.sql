-- Rowcall's job tables for MySQL and MariaDB, for a database that has none yet. Names are unqualified: run it in that database.
-- Each statement commits on its own, so the script is written to be run again after it was cut short.
-- Times are in UTC. Each server reads its own of the two collations, which tell all texts apart, trailing spaces included.

create table if not exists rowcall_schema_version (
    component       varchar(32) not null,
    version         integer not null,
    -- The oldest version that a node may be built for and still work with this one.
    compatible_from integer not null,
    applied_at      datetime(6) default (utc_timestamp(6)) not null,
    primary key (component, version)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

insert ignore into rowcall_schema_version (component, version, compatible_from) values ('jobs', 0, 3);

-- Jobs
-- ----

create table if not exists rowcall_job (
    id              bigint auto_increment primary key,
    run_at          datetime(6) default (utc_timestamp(6)) not null,
    enqueued_at     datetime(6) default (utc_timestamp(6)) not null,
    status_date     datetime(6) default (utc_timestamp(6)) not null,
    claimed_at      datetime(6),
    lease_id        bigint,
    priority        integer default 0 not null,
    attempts        integer default 0 not null,
    recoveries      integer default 0 not null,
    crashes         integer default 0 not null,
    -- Whether a job that was recovered before has begun to run.
    start_marked    boolean default false not null,
    stop_requested  boolean default false not null,
    -- A job gives its unique key up when it is cancelled, though it may not have ended yet.
    key_released    boolean default false not null,
    queue           varchar(64) not null,
    status          varchar(16) default 'READY' not null,
    -- Why it is WAITING, or was when it was cancelled: ORDER_KEY, GROUP or WORKFLOW.
    wait_reason     varchar(16),
    enqueued_by     varchar(1000) default 'SQL' not null,
    processed_by    varchar(1000),
    payload         mediumtext not null,
    headers         text,
    trace           text,
    last_error      text,
    result_json     mediumtext,
    -- How long after its run time it may have its first start.
    expiry_ms       bigint,
    partition_key   varchar(200),
    unique_key      varchar(200),
    unique_scope    varchar(16),
    order_key       varchar(200),
    -- Its place in the line of its order key, for as long as it is in that line.
    turn            bigint,
    group_id        bigint,
    -- For a workflow that has records: RUNNING, FAILING or CANCELLING.
    stage           varchar(16),
    parent_id       bigint,
    -- These stand in for partial indexes: a job that is not in one leaves its entry alone.
    ready_status    varchar(16) generated always as (case when status = 'READY' then status end) stored,
    in_group_status varchar(16) generated always as (case when group_id is not null then status end) stored,
    -- MySQL first works this out with a zero in the place of run_at's default, which it would refuse.
    timeline_run_at datetime(6) generated always as (case when status = 'READY' and partition_key is not null and '1000-01-01' < run_at then run_at end) stored,
    key ready (ready_status, queue, partition_key, priority, run_at, id),
    key timeline (queue, timeline_run_at, id, partition_key, priority),
    key resting (status, queue, status_date, id),
    key in_line (order_key, queue, turn),
    key by_unique_key (unique_key, id),
    key by_order_key (order_key, id),
    key in_group (group_id, in_group_status)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- One row per claim, so that a renewal is one small write and never touches a job.
create table if not exists rowcall_lease (
    id         bigint primary key,
    queue      varchar(64) not null,
    node       varchar(1000) not null,
    expires_at datetime(6) not null
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- What must still be done because of a change that has been committed. The kind says what the subject is.
create table if not exists rowcall_todo (
    id      bigint auto_increment primary key,
    kind    varchar(16) not null,
    subject varchar(265) not null,
    due_at  datetime(6) not null,
    key due (kind, due_at, id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- A run of a job that failed, snoozed or was recovered.
create table if not exists rowcall_attempt (
    id         bigint auto_increment primary key,
    job_id     bigint not null,
    attempt    integer not null,
    ending     varchar(16) not null,
    node       varchar(1000) not null,
    claimed_at datetime(6) not null,
    ended_at   datetime(6) not null,
    error      text,
    key of_job (job_id, id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_progress (
    job_id       bigint primary key,
    claimed_at   datetime(6) not null,
    percent_done integer not null,
    message      varchar(500) not null
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- Where a job has got to. The time tells it from an earlier job with its id.
create table if not exists rowcall_checkpoint (
    job_id          bigint primary key,
    job_enqueued_at datetime(6) not null,
    value_json      mediumtext not null
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- An index of the tags that jobs have in their headers.
create table if not exists rowcall_tag (
    job_id bigint not null,
    tag    varchar(200) not null,
    primary key (job_id, tag),
    key by_name (tag, job_id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- The same for schedules.
create table if not exists rowcall_schedule_tag (
    name varchar(65) not null,
    tag  varchar(200) not null,
    primary key (name, tag),
    key by_name (tag, name)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- Keys
-- ----

-- One row per order key that has jobs in line.
create table if not exists rowcall_order_key (
    id        bigint not null auto_increment,
    order_key varchar(200) not null,
    queue     varchar(64) not null,
    last_turn bigint not null,
    -- The key is the primary key, since InnoDB locks gaps to find a duplicate in any other index.
    primary key (order_key, queue),
    key by_id (id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- The latest job of each unique key.
create table if not exists rowcall_unique_key (
    id         bigint not null auto_increment,
    unique_key varchar(200) not null,
    queue      varchar(64) not null,
    job_id     bigint not null,
    primary key (unique_key, queue),
    key by_id (id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- Jobs with an UNSTARTED key that a claim had to pass over, because transactions that asked for them held them.
create table if not exists rowcall_passed_over (
    job_id bigint primary key,
    -- A retry changes the job's run time, and so voids the row.
    run_at datetime(6) not null
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- A job with a unique key that was cancelled, and has not ended at once. The next holder of its key waits for its end.
create table if not exists rowcall_stopping (
    job_id     bigint primary key,
    unique_key varchar(200) not null,
    asked_at   datetime(6) not null,
    key of_key (unique_key)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- Groups, limits, schedules and topics
-- ------------------------------------

create table if not exists rowcall_group (
    id           bigint auto_increment primary key,
    total        bigint not null,
    failed       bigint default 0 not null,
    cancelled    bigint default 0 not null,
    follow_up_id bigint unique,
    finished_at  datetime(6),
    key finished (finished_at, id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- What an operator has set for a queue or for a partition. The name is that of the queue, and for a partition / and its name.
create table if not exists rowcall_gate (
    name                  varchar(265) primary key,
    queue                 varchar(64) not null,
    partition_key         varchar(200),
    paused                boolean default false not null,
    rate_limit            varchar(32),
    global_concurrency    integer,
    partition_rate_limit  varchar(32),
    partition_concurrency integer,
    key by_partition (partition_key)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- When a rate limit allows the next start, in nanoseconds since 1970. The claims of a queue with any limit take turns on its row.
-- The names are those of rowcall_gate. This is a table of its own, since claims must not wait for an operator's transaction.
create table if not exists rowcall_pace (
    name         varchar(265) primary key,
    of_partition boolean not null,
    next_start   bigint
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- A queue or a partition whose latest jobs have failed. The names are those of rowcall_gate, where that of a queue stands for its jobs with no partition.
create table if not exists rowcall_circuit (
    name          varchar(265) primary key,
    queue         varchar(64) not null,
    partition_key varchar(200),
    failures      integer default 0 not null,
    failed_at     datetime(6) not null,
    error         text,
    -- The rest is null or zero while it is closed.
    opened_at     datetime(6),
    probes        integer default 0 not null,
    probe_at      datetime(6),
    probe_lease   bigint
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- The name of an annotation's schedule is @ and its queue.
create table if not exists rowcall_schedule (
    name          varchar(65) primary key,
    queue         varchar(64) not null,
    -- A cron expression, or FIXED_DELAY or FIXED_RATE and a duration.
    recurrence    varchar(1000) not null,
    time_zone     varchar(100) not null,
    -- Null while it is paused.
    next_run_at   datetime(6),
    -- Only nodes that have its annotation fire it, with the tick's time as the payload.
    annotated     boolean not null,
    priority      integer not null,
    partition_key varchar(200),
    payload       mediumtext,
    headers       text,
    -- That of an interval, until its end has been seen.
    last_job      bigint,
    key next_run (next_run_at, name)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_subscription (
    topic  varchar(64) not null,
    queue  varchar(64) not null,
    -- ANNOTATION or CALL. Only the first kind ends by itself. Null if it is not known.
    origin varchar(16),
    primary key (topic, queue)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- Workflows
-- ---------

-- A workflow that has waited, or has run its compensations.
create table if not exists rowcall_workflow (
    job_id      bigint primary key,
    -- The name of its latest wait. Null while a cancel waits for all of its children.
    waits_for   varchar(200),
    -- When the wait is over at the latest, and the earliest time to wake it while some of its children go on.
    wake_at     datetime(6),
    wake_after  datetime(6),
    -- Once it has ended: the stage in which a retry goes on, and whether there is nothing left to retry.
    retry_stage varchar(16),
    undone      boolean default false not null,
    -- If the latest wait is a race: the names of its signals or children, as a JSON array.
    awaited     mediumtext,
    -- For the signals that it waits for: what payload each takes, where that is known, as a JSON object of texts.
    takes       mediumtext,
    state_json  mediumtext,
    round_number bigint default 1 not null,
    -- Rises when records that had ended are changed or deleted, so that nodes read them anew.
    revision    bigint default 0 not null,
    key due (wake_at)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- What a workflow has recorded of one call.
create table if not exists rowcall_step (
    job_id     bigint not null,
    child_id   bigint,
    started_at datetime(6) not null,
    due_at     datetime(6),
    ended_at   datetime(6),
    occurrence integer not null,
    place      integer not null,
    attempts   integer not null,
    redo       boolean not null,
    name       varchar(200) not null,
    kind       varchar(16) not null,
    step_state varchar(16) not null,
    value_json mediumtext,
    error      text,
    -- The classes of the exception that it failed with for good, and of its causes, with spaces between them.
    error_types text,
    -- The name of the signal or child that won a race.
    winner     varchar(200),
    primary key (job_id, name, occurrence),
    key in_order (job_id, place),
    key of_child (child_id),
    key open_children (job_id, kind, step_state)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- A signal that its workflow has not taken yet.
create table if not exists rowcall_signal (
    id              bigint auto_increment primary key,
    job_id          bigint not null,
    name            varchar(200) not null,
    sent_at         datetime(6) default (utc_timestamp(6)) not null,
    payload         mediumtext not null,
    -- Tells its job from a later one with the same id. After a plain insert it is null, until a node has seen the signal.
    job_enqueued_at datetime(6),
    -- Why the workflow could not read it.
    error           text,
    key of_job (job_id, name, id),
    key unseen (job_enqueued_at)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- The id that a sender gave a signal, which stays when the signal has been taken.
create table if not exists rowcall_signal_id (
    job_id          bigint not null,
    name            varchar(200) not null,
    signal_id       varchar(200) not null,
    job_enqueued_at datetime(6) not null,
    sent_at         datetime(6) not null,
    primary key (job_id, name, signal_id, job_enqueued_at),
    key by_time (job_id, sent_at)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- For operators
-- -------------

-- A change of many jobs, with those conditions of its filter that a job can cease to meet.
create table if not exists rowcall_bulk (
    id             bigint auto_increment primary key,
    kind           varchar(16) not null,
    description    varchar(2000) not null,
    job_status     varchar(16),
    changed_since  datetime(6),
    changed_before datetime(6),
    error_text     varchar(200),
    asked_at       datetime(6) not null,
    total          bigint default 0 not null,
    handled        bigint default 0 not null,
    changed        bigint default 0 not null,
    asked_to_stop  bigint default 0 not null,
    stopped        boolean default false not null,
    last_job       bigint default 0 not null,
    finished_at    datetime(6)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- The jobs that it has still to come to. One that the search met twice is here twice.
create table if not exists rowcall_bulk_job (
    id      bigint auto_increment primary key,
    bulk_id bigint not null,
    job_id  bigint not null,
    key in_order (bulk_id, job_id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- One row per working node, renewed every few seconds. Its report is a JSON object.
create table if not exists rowcall_node (
    id         varchar(36) primary key,
    name       varchar(1000) not null,
    started_at datetime(6) default (utc_timestamp(6)) not null,
    seen_at    datetime(6) default (utc_timestamp(6)) not null,
    report     mediumtext not null
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- What a node finished in one of the last minutes' slots of 5 s, which are counted from 1970.
create table if not exists rowcall_activity (
    id     bigint auto_increment primary key,
    slot   bigint not null,
    queue  varchar(64) not null,
    done   bigint not null,
    failed bigint not null,
    key by_slot (slot)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3);
