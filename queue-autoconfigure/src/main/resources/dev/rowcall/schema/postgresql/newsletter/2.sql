-- Rowcall's newsletter tables, version 2.

-- The report of a newsletter's latest import, as JSON.
create table rowcall_import (
    newsletter_id bigint primary key references newsletter on delete cascade,
    report        text not null
);

-- A role has the same rights on it as on the exclusions.
do $$
declare
    role text;
begin
    for role in
        select distinct case grantee when 0 then 'public' else grantee::regrole::text end
        from pg_class, aclexplode(relacl) where oid = 'rowcall_exclusion'::regclass and privilege_type = 'INSERT'
    loop
        execute 'grant select, insert, update, delete on rowcall_import to ' || role;
    end loop;
end
$$;

insert into rowcall_schema_version (component, version, compatible_from) values ('newsletter', 2, 1);
