-- Rowcall's job tables for H2, version 2. It can be run again after it was cut short.

-- Jobs with an UNSTARTED key that a claim had to pass over, because transactions that asked for them held them.
create table if not exists rowcall_passed_over (
    job_id bigint primary key,
    -- A retry changes the job's run time, and so voids the row.
    run_at timestamp with time zone not null
);

-- Whoever may enqueue has to read it, and whoever works on jobs has to write it. It holds nothing but ids.
grant select, insert, delete on rowcall_passed_over to public;

-- The same values as before. H2 2.4 ties a choice among constants to the session that defined it, and refuses every write
-- once that session has ended.
alter table rowcall_job alter column held_order_key varchar(200) generated always as (
    case when status <> 'DONE' and status <> 'FAILED' and status <> 'CANCELLED' then order_key end);
alter table rowcall_job alter column held_unique_key varchar(200) generated always as (
    case when status <> 'DONE' and status <> 'FAILED' and status <> 'CANCELLED'
          and (unique_scope = 'UNFINISHED' or claimed_at is null) then unique_key end);

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 2, 1);
