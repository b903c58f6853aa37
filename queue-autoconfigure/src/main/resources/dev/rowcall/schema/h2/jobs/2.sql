-- What H2 needs before standard/jobs/2.sql. It can be run again after it was cut short.

-- The same values as before. H2 2.4 ties a choice among constants to the session that defined it, and refuses every write
-- once that session has ended. Later versions are spared, since the change takes the table away from running nodes for a moment.
execute immediate case when h2version() not like '2.4.%' then 'commit' else
    'alter table rowcall_job alter column held_order_key varchar(200) generated always as (
        case when status <> ''DONE'' and status <> ''FAILED'' and status <> ''CANCELLED'' then order_key end)' end;
execute immediate case when h2version() not like '2.4.%' then 'commit' else
    'alter table rowcall_job alter column held_unique_key varchar(200) generated always as (
        case when status <> ''DONE'' and status <> ''FAILED'' and status <> ''CANCELLED''
              and (unique_scope = ''UNFINISHED'' or claimed_at is null) then unique_key end)' end;
