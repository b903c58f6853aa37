-- Rowcall's newsletter tables for MySQL and MariaDB, version 1. It needs the job tables' script first.
-- Other programs may insert rows that name only the first four columns of each table.

insert ignore into rowcall_schema_version (component, version, compatible_from) values ('newsletter', 0, 0);

create table if not exists newsletter (
    newsletter_id          bigint auto_increment primary key,
    newsletter_content     longtext not null,
    newsletter_status      varchar(16) default 'NOT_SENT' not null,
    newsletter_status_date datetime(6) default (utc_timestamp(6)),
    newsletter_subject     varchar(1000),
    newsletter_from        varchar(1000),
    newsletter_send_at     datetime(6),
    newsletter_template    boolean default false not null,
    newsletter_stall       varchar(1000),
    newsletter_token       char(36) default (uuid()),
    key by_status (newsletter_status)
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists newsletter_recipient (
    newsletter_id                    bigint not null,
    newsletter_recipient_email       varchar(700) not null,
    newsletter_recipient_status      varchar(16) default 'NOT_SENT' not null,
    newsletter_recipient_status_date datetime(6) default (utc_timestamp(6)),
    newsletter_recipient_id          bigint auto_increment primary key,
    newsletter_recipient_name        text,
    newsletter_recipient_fields      mediumtext,
    run_at                           datetime(6) not null default (utc_timestamp(6)),
    claimed_at                       datetime(6),
    lease_id                         bigint,
    attempts                         integer default 0 not null,
    recoveries                       integer default 0 not null,
    crashes                          integer default 0 not null,
    start_marked                     boolean default false not null,
    cancel_requested                 boolean default false not null,
    processed_by                     varchar(1000),
    last_error                       text,
    lower_case_email                 varchar(700) generated always as (lower(newsletter_recipient_email)) stored,
    unique key address (newsletter_id, lower_case_email),
    key ready (newsletter_recipient_status, newsletter_id, run_at, newsletter_recipient_id),
    key ended (newsletter_recipient_status, newsletter_id, newsletter_recipient_id),
    foreign key (newsletter_id) references newsletter (newsletter_id) on delete cascade
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_suppression (
    email_hash    varchar(64) primary key,
    email         varchar(1000),
    reason        varchar(16) not null,
    suppressed_at datetime(6) not null default (utc_timestamp(6))
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_exclusion (
    newsletter_id bigint not null,
    email_hash    varchar(64) not null,
    primary key (newsletter_id, email_hash),
    foreign key (newsletter_id) references newsletter (newsletter_id) on delete cascade
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

create table if not exists rowcall_secret (
    name   varchar(32)   primary key,
    secret varchar(1000) not null
) engine = InnoDB, character set utf8mb4 /*!80017 collate utf8mb4_0900_bin */ /*M! collate utf8mb4_nopad_bin */;

insert into rowcall_schema_version (component, version, compatible_from) values ('newsletter', 1, 1);
