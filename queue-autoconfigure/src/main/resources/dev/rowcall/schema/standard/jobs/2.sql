-- Rowcall's job tables for HSQLDB, version 2. It can be run again after it was cut short.

-- Jobs with an UNSTARTED key that a claim had to pass over, because transactions that asked for them held them.
create table if not exists rowcall_passed_over (
    job_id bigint primary key,
    -- A retry changes the job's run time, and so voids the row.
    run_at timestamp with time zone not null
);

-- Whoever may enqueue has to read it, and whoever works on jobs has to write it. It holds nothing but ids.
grant select, insert, delete on rowcall_passed_over to public;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 2, 1);
