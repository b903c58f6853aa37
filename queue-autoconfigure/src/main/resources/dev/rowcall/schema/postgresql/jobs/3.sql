-- Rowcall's job tables, version 3. Names are unqualified: run it with the target schema first on the search path.

-- A FAILED job that holds up the later jobs of its order key.
create table rowcall_order_hold (
    job_id    bigint primary key,
    order_key text collate "C" not null,
    queue     varchar(64) collate "C" not null
) with (vacuum_truncate = false);
create index rowcall_order_hold_of_key on rowcall_order_hold (order_key, queue);

-- A job with a unique key that was cancelled, and has not ended at once. It has given its key up, and the next holder waits for its end.
create table rowcall_stopping (
    job_id     bigint primary key,
    unique_key text collate "C" not null,
    asked_at   timestamptz not null
) with (vacuum_truncate = false);
create index rowcall_stopping_of_key on rowcall_stopping (unique_key);

-- A role has the same rights on a new table as on the jobs. To change jobs, it must also add and delete such rows.
do $$
declare
    role    text;
    changes boolean;
begin
    for role, changes in
        select case grantee when 0 then 'public' else grantee::regrole::text end, bool_or(privilege_type = 'UPDATE')
        from pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
        where oid = 'rowcall_job'::regclass and privilege_type in ('SELECT', 'UPDATE') group by grantee
    loop
        execute format('grant %s on rowcall_order_hold, rowcall_stopping to %s',
                       case when changes then 'select, insert, delete' else 'select' end, role);
    end loop;
end
$$;

insert into rowcall_schema_version (component, version, compatible_from) values ('jobs', 3, 3);
