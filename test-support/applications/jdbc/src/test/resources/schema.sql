create table entry (id bigint generated always as identity primary key, text varchar(100));
