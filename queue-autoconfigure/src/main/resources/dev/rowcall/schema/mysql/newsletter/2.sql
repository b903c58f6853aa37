-- Rowcall's newsletter tables, version 2.

-- The report of a newsletter's latest import, as JSON.
create table if not exists rowcall_import (
    newsletter_id bigint primary key,
    report        longtext not null,
    foreign key (newsletter_id) references newsletter (newsletter_id) on delete cascade
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

insert into rowcall_schema_version (component, version, compatible_from) values ('newsletter', 2, 1);
