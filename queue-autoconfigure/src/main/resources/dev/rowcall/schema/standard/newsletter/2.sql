-- Rowcall's newsletter tables, version 2.

-- The report of a newsletter's latest import, as JSON.
create table if not exists rowcall_import (
    newsletter_id bigint primary key references newsletter (newsletter_id) on delete cascade,
    report        varchar(16000000) not null
);

insert into rowcall_schema_version (component, version, compatible_from) values ('newsletter', 2, 1);
