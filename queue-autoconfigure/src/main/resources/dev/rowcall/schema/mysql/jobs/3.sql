-- Takes Rowcall's job tables for MySQL and MariaDB from version 2 to 3. Names are unqualified: run it in the target database.
-- It can be run again after it was cut short. So a statement that cannot be repeated is prepared only if it is still to be done.

-- Nodes of the older release must have stopped. One counts as gone 15 s after its last report, and once its leases have ended.
select least(60, greatest(0, coalesce(max(timestampdiff(second, utc_timestamp(6), ends_at)) + 1, 0))) into @wait
from (select seen_at + interval 15 second as ends_at from rowcall_node union all select expires_at from rowcall_lease) nodes;
commit;
do sleep(@wait);
select group_concat(distinct name separator ', ') into @live
from (select name from rowcall_node where seen_at > utc_timestamp(6) - interval 15 second
      union all select node from rowcall_lease where expires_at > utc_timestamp(6)) nodes;
-- A script can raise no error of its own, so it asks for a column that has the message as its name.
set @step = if(@live is null, 'do 0', concat('do `Stop the nodes of the older Rowcall first: ', left(replace(@live, '`', ''), 100), '`'));
prepare step from @step;
execute step;

-- From here on an old node refuses to start.
update rowcall_schema_version set compatible_from = 3 where component = 'jobs';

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
    takes       mediumtext,
    state_json  mediumtext,
    round_number bigint default 1 not null,
    -- Rises when records that had ended are changed or deleted, so that nodes read them anew.
    revision    bigint default 0 not null,
    key due (wake_at)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- A job with a unique key that was cancelled, and has not ended at once. The next holder of its key waits for its end.
create table if not exists rowcall_stopping (
    job_id     bigint primary key,
    unique_key varchar(200) not null,
    asked_at   datetime(6) not null,
    key of_key (unique_key)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- The jobs go by another name until the end, so that an enqueue meanwhile fails, and is not stored in the old way.
set @step = if(exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_job' and column_name = 'cancel_requested'), '
    rename table rowcall_job to rowcall_job_upgrading', 'do 0');
prepare step from @step;
execute step;
-- Indexes are built much faster than they are kept up.
set @step = if(exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_job_upgrading' and column_name = 'cancel_requested') and not exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_job_upgrading' and column_name = 'turn'), '
    alter table rowcall_job_upgrading
        drop key ready, drop key resting, drop key of_partition, drop key in_line, drop key by_unique_key, drop key by_order_key, drop key in_group,
        add new_partition varchar(200), add turn bigint, add wait_reason varchar(16), add key_released boolean default false not null', 'do 0');
prepare step from @step;
execute step;
set @pending = exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_job_upgrading' and column_name = 'cancel_requested');
set @step = if(@pending, '
    insert into rowcall_workflow (job_id, waits_for, wake_at, wake_after, retry_stage, undone)
    select id, nullif(waits_for, ''''), case when status = ''READY'' and waits_for is not null and run_at < ''9999-01-01'' then run_at end,
           case when wake_after < ''9999-01-01'' then wake_after end, nullif(retry_stage, ''NEVER''), coalesce(retry_stage, '''') = ''NEVER''
    from rowcall_job_upgrading j
    where (waits_for is not null and status in (''WAITING'', ''READY'') or retry_stage is not null)
        and not exists (select 1 from rowcall_workflow w where w.job_id = j.id)', 'do 0');
prepare step from @step;
execute step;
-- With another lease, an old node that was only frozen finds its claim gone, and a new one recovers the job.
set @step = if(@pending, '
    update rowcall_job_upgrading set
        priority = case when partition_key <> '''' then coalesce(partition_priority, nullif(priority, 2147000000), 0) else priority end,
        new_partition = nullif(partition_key, ''''),
        turn = coalesce(turn, case when status in (''WAITING'', ''READY'', ''PROCESSING'') then order_turn end),
        key_released = key_released or cancel_requested or coalesce(stage, '''') = ''CANCELLING'',
        lease_id = -abs(lease_id),
        wait_reason = coalesce(wait_reason, case
            when status = ''WAITING'' and order_key is not null then ''ORDER_KEY''
            when status = ''READY'' and waits_for is not null then ''WORKFLOW''
            when status = ''WAITING'' or status = ''CANCELLED'' and id in (select follow_up_id from rowcall_group where finished_at is null) then ''GROUP'' end),
        run_at = case when waits_for is not null and run_at >= ''9999-01-01'' then status_date else run_at end,
        status = case when status = ''READY'' and waits_for is not null then ''WAITING'' else status end
    where partition_key <> '''' or status in (''WAITING'', ''PROCESSING'', ''CANCELLED'')
        or status = ''READY'' and (order_key is not null or stage is not null or waits_for is not null)', 'do 0');
prepare step from @step;
execute step;
set @step = if(@pending, '
    alter table rowcall_job_upgrading
        drop ready_partition, drop held_order_key, drop held_unique_key, drop partition_key, drop partition_priority, drop order_turn,
        drop retry_stage, drop waits_for, drop wake_after,
        change new_partition partition_key varchar(200), change cancel_requested stop_requested boolean default false not null,
        add ready_status varchar(16) generated always as (case when status = ''READY'' then status end) stored,
        add in_group_status varchar(16) generated always as (case when group_id is not null then status end) stored,
        add timeline_run_at datetime(6) generated always as (case when status = ''READY'' and partition_key is not null and ''1000-01-01'' < run_at then run_at end) stored', 'do 0');
prepare step from @step;
execute step;
set @step = if(exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_job_upgrading' and column_name = 'id'), '
    alter table rowcall_job_upgrading
        add key ready (ready_status, queue, partition_key, priority, run_at, id),
        add key timeline (queue, timeline_run_at, id, partition_key, priority),
        add key resting (status, queue, status_date, id),
        add key in_line (order_key, queue, turn),
        add key by_unique_key (unique_key, id),
        add key by_order_key (order_key, id),
        add key in_group (group_id, in_group_status),
        rename to rowcall_job', 'do 0');
prepare step from @step;
execute step;

set @step = if(not exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_signal' and column_name = 'error'), '
    alter table rowcall_signal add job_enqueued_at datetime(6), add error text, add key unseen (job_enqueued_at)', 'do 0');
prepare step from @step;
execute step;
set @step = if(not exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_step' and column_name = 'winner'), '
    alter table rowcall_step add error_types text, add winner varchar(200), add key in_order (job_id, place)', 'do 0');
prepare step from @step;
execute step;
set @step = if(not exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_subscription' and column_name = 'origin'), '
    alter table rowcall_subscription add origin varchar(16)', 'do 0');
prepare step from @step;
execute step;
set @step = if(not exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_bulk' and column_name = 'stopped'), '
    alter table rowcall_bulk add asked_to_stop bigint default 0 not null, add stopped boolean default false not null', 'do 0');
prepare step from @step;
execute step;
set @step = if(exists (select 1 from information_schema.statistics
        where table_schema = database() and table_name = 'rowcall_progress' and index_name = 'claimed'), '
    alter table rowcall_progress drop key claimed', 'do 0');
prepare step from @step;
execute step;

delete from rowcall_lease;
insert into rowcall_stopping (job_id, unique_key, asked_at)
select id, unique_key, status_date from rowcall_job j
where status in ('WAITING', 'READY', 'PROCESSING') and key_released and unique_scope = 'UNFINISHED'
    and not exists (select 1 from rowcall_stopping s where s.job_id = j.id);
-- A node finds the job of each signal that is left, as it does after a plain insert.
delete from rowcall_signal where not exists (select 1 from rowcall_job j where j.id = job_id);

-- A schedule has one next tick, and none while it is paused.
set @step = if(exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_schedule' and column_name = 'cron'), '
    alter table rowcall_schedule rename column cron to recurrence,
        modify next_run_at datetime(6), modify payload mediumtext, modify partition_key varchar(200)', 'do 0');
prepare step from @step;
execute step;
set @pending = exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_schedule' and column_name = 'interval_at');
set @step = if(@pending, '
    update rowcall_schedule set partition_key = nullif(partition_key, ''''), payload = case when not annotated then payload end,
        next_run_at = case when next_run_at < ''9999-01-01'' then next_run_at when interval_at < ''9999-01-01'' then interval_at end', 'do 0');
prepare step from @step;
execute step;
set @step = if(@pending, '
    alter table rowcall_schedule drop key next_interval, drop interval_at', 'do 0');
prepare step from @step;
execute step;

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
create table if not exists rowcall_signal_id (
    job_id          bigint not null,
    name            varchar(200) not null,
    signal_id       varchar(200) not null,
    job_enqueued_at datetime(6) not null,
    sent_at         datetime(6) not null,
    primary key (job_id, name, signal_id, job_enqueued_at),
    key by_time (job_id, sent_at)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_checkpoint (
    job_id          bigint primary key,
    job_enqueued_at datetime(6) not null,
    value_json      mediumtext not null
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_tag (
    job_id bigint not null,
    tag    varchar(200) not null,
    primary key (job_id, tag),
    key by_name (tag, job_id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_schedule_tag (
    name varchar(65) not null,
    tag  varchar(200) not null,
    primary key (name, tag),
    key by_name (tag, name)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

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

set @step = if(exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_pause' and column_name = 'queue'), '
    rename table rowcall_pause to rowcall_pause_upgrading, rowcall_override to rowcall_override_upgrading, rowcall_limit to rowcall_limit_upgrading', 'do 0');
prepare step from @step;
execute step;
set @pending = exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_pause_upgrading' and column_name = 'queue');
set @step = if(@pending, '
    insert into rowcall_gate (name, queue, partition_key, paused, rate_limit, global_concurrency, partition_rate_limit, partition_concurrency)
    select case when partition_key = '''' then queue else concat(queue, ''/'', partition_key) end, queue, nullif(partition_key, ''''),
           count(case when setting = ''paused'' then 1 end) > 0,
           max(case when setting = ''rate-limit'' then setting_value end), cast(max(case when setting = ''global-concurrency'' then setting_value end) as signed),
           max(case when setting = ''partition-rate-limit'' then setting_value end),
           cast(max(case when setting = ''partition-concurrency'' then setting_value end) as signed)
    from (select queue, partition_key, setting, setting_value from rowcall_override_upgrading
          union all select queue, '''', ''paused'', '''' from rowcall_pause_upgrading) settings
    where not exists (select 1 from rowcall_gate)
    group by queue, partition_key', 'do 0');
prepare step from @step;
execute step;
set @step = if(@pending, '
    insert into rowcall_pace (name, of_partition, next_start)
    select * from (select queue, false, nullif(next_start, 0) from rowcall_limit_upgrading
                   union all select concat(queue, ''/'', partition_key), true, next_start from rowcall_partition_rate) starts
    where not exists (select 1 from rowcall_pace)', 'do 0');
prepare step from @step;
execute step;
commit;
drop table if exists rowcall_pause_upgrading;
drop table if exists rowcall_override_upgrading, rowcall_limit_upgrading, rowcall_partition_rate;

-- What must still be done because of a change that has been committed. The kind says what the subject is.
create table if not exists rowcall_todo (
    id      bigint auto_increment primary key,
    kind    varchar(16) not null,
    subject varchar(265) not null,
    due_at  datetime(6) not null,
    key due (kind, due_at, id)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- All that waits is looked at once, in place of the notes that the old nodes have left or failed to leave.
insert into rowcall_todo (kind, subject, due_at) select 'ORDER_KEY', concat(queue, '/', order_key), timestamp '2000-01-01 00:00:00' from rowcall_order_key;
insert into rowcall_todo (kind, subject, due_at) select 'GROUP', concat(id), timestamp '2000-01-01 00:00:00' from rowcall_group where finished_at is null;
insert into rowcall_todo (kind, subject, due_at) select 'WORKFLOW', concat(id), timestamp '2000-01-01 00:00:00' from rowcall_job where wait_reason = 'WORKFLOW' and status = 'WAITING';
insert into rowcall_todo (kind, subject, due_at) 
select 'WORKFLOW', concat(child_id), timestamp '2000-01-01 00:00:00' from rowcall_step where kind = 'CHILD' and step_state = 'WAITING';
set @step = if(exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_expiry' and column_name = 'job_id'), '
    insert into rowcall_todo (kind, subject, due_at) select ''EXPIRY'', concat(job_id), due_at from rowcall_expiry', 'do 0');
prepare step from @step;
execute step;
drop table if exists rowcall_expiry, rowcall_successor, rowcall_sweep;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3);
