-- Rowcall's job tables for MySQL and MariaDB, version 3. Names are unqualified: run it in the target database.
-- It can be run again after it was cut short. MySQL cannot add a column only if it is missing, so such a statement is prepared.

-- A FAILED job that holds up the later jobs of its order key.
create table if not exists rowcall_order_hold (
    job_id    bigint primary key,
    order_key varchar(200) not null,
    queue     varchar(64) not null,
    key of_key (order_key, queue)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- A job with a unique key that was cancelled, and has not ended at once. It has given its key up, and the next holder waits for its end.
create table if not exists rowcall_stopping (
    job_id     bigint primary key,
    unique_key varchar(200) not null,
    asked_at   datetime(6) not null,
    key of_key (unique_key)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

-- Why the workflow could not read the signal.
set @rowcall_change = if(exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_signal' and column_name = 'error'),
    'do 0', 'alter table rowcall_signal add error text');
prepare rowcall_change from @rowcall_change;
execute rowcall_change;

-- ANNOTATION or CALL. Only the first kind ends by itself. Null if it is not known.
set @rowcall_change = if(exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_subscription' and column_name = 'origin'),
    'do 0', 'alter table rowcall_subscription add origin varchar(16)');
prepare rowcall_change from @rowcall_change;
execute rowcall_change;

-- How many jobs a cancel has only asked to stop, and whether the action itself was stopped.
set @rowcall_change = if(exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_bulk' and column_name = 'asked_to_stop'),
    'do 0', 'alter table rowcall_bulk add asked_to_stop bigint not null default 0');
prepare rowcall_change from @rowcall_change;
execute rowcall_change;
set @rowcall_change = if(exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_bulk' and column_name = 'stopped'),
    'do 0', 'alter table rowcall_bulk add stopped boolean not null default false');
prepare rowcall_change from @rowcall_change;
execute rowcall_change;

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
insert into rowcall_todo (kind, subject, due_at) select 'WORKFLOW', concat(id), timestamp '2000-01-01 00:00:00' from rowcall_job where status = 'READY' and waits_for is not null;
insert into rowcall_todo (kind, subject, due_at) 
select 'WORKFLOW', concat(child_id), timestamp '2000-01-01 00:00:00' from rowcall_step where kind = 'CHILD' and step_state = 'WAITING';
set @step = if(exists (select 1 from information_schema.columns
        where table_schema = database() and table_name = 'rowcall_expiry' and column_name = 'job_id'), '
    insert into rowcall_todo (kind, subject, due_at) select ''EXPIRY'', concat(job_id), due_at from rowcall_expiry', 'do 0');
prepare step from @step;
execute step;
drop table if exists rowcall_expiry, rowcall_successor, rowcall_sweep;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3);
