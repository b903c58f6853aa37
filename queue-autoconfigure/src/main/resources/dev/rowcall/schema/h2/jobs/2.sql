-- What H2 needs before standard/jobs/2.sql. It can be run again after it was cut short.

-- That script says why, and gives the name back.
alter table if exists rowcall_job rename to rowcall_job_upgrading;

-- The same values as before. H2 2.4 ties a choice among constants to the session that defined it, and refuses every write
-- once that session has ended. Later versions need no change.
execute immediate case when h2version() not like '2.4.%' then 'commit' else
    'alter table rowcall_job_upgrading alter column held_order_key varchar(200) generated always as (
        case when status <> ''DONE'' and status <> ''FAILED'' and status <> ''CANCELLED'' then order_key end)' end;
execute immediate case when h2version() not like '2.4.%' then 'commit' else
    'alter table rowcall_job_upgrading alter column held_unique_key varchar(200) generated always as (
        case when status <> ''DONE'' and status <> ''FAILED'' and status <> ''CANCELLED''
              and (unique_scope = ''UNFINISHED'' or claimed_at is null) then unique_key end)' end;
