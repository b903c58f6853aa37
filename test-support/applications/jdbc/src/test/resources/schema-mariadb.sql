create table entry (id bigint auto_increment primary key, text varchar(100));
