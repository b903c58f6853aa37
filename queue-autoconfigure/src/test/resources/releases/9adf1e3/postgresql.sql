delete from newsletter;
insert into newsletter (newsletter_id, newsletter_content, newsletter_status, newsletter_status_date, newsletter_subject, newsletter_from, newsletter_send_at, newsletter_template, newsletter_stall, newsletter_token) overriding system value values
(1, 'Hello', 'SENT', timestamptz '2026-12-31 03:31:54.492211Z', 'Sent', null, timestamptz '2026-12-31 03:31:54.121363Z', true, null, 'b85439d1-fbfd-45a6-b2c4-9cbba8f46b71'),
(2, 'Hello', 'NOT_SENT', timestamptz '2026-12-31 03:31:54.302976Z', 'Deferred', null, timestamptz '2026-12-31 03:31:54.303086Z', true, null, '20acad5b-a0df-4b50-8a1d-c366615a786a'),
(3, 'Hello', 'DRAFT', timestamptz '2026-12-31 03:31:54.325492Z', 'Draft', null, null, true, null, 'f2d7df7d-a7fc-450b-8fd1-980a8382ab1d'),
(4, 'Hello', 'NOT_SENT', timestamptz '2026-12-31 03:31:54.346818Z', 'Scheduled', null, timestamptz '2026-12-31 04:31:54.346377Z', true, null, '2da9699c-c690-4454-a38d-8e626bfb99ab'),
(5, '{{name}} in {{town}}', 'PROCESSING', timestamptz '2026-12-31 03:31:54.492211Z', 'Sending', 'news@example.com', timestamptz '2026-12-31 03:31:54.415467Z', true, null, 'cd8dcb32-30ee-4139-a015-cc7d159f204f'),
(6, 'Hello', 'PAUSED', timestamptz '2026-12-31 03:31:59.434649Z', 'Paused', null, timestamptz '2026-12-31 03:31:59.264831Z', true, null, 'e77ba2bb-e925-40ef-8adc-71fccd5bb766'),
(7, 'Hello', 'CANCELLED', timestamptz '2026-12-31 03:31:59.477423Z', 'Cancelled', null, timestamptz '2026-12-31 03:31:59.449511Z', true, null, '4412a55e-2a4c-4ef7-8d97-5d800c379b39');
alter table newsletter alter column newsletter_id restart with 8;
delete from newsletter_recipient;
insert into newsletter_recipient (newsletter_id, newsletter_recipient_email, newsletter_recipient_status, newsletter_recipient_status_date, newsletter_recipient_id, newsletter_recipient_name, newsletter_recipient_fields, run_at, claimed_at, lease_id, attempts, recoveries, crashes, start_marked, cancel_requested, processed_by, last_error) overriding system value values
(1, 'ann@example.com', 'SENT', timestamptz '2026-12-31 03:31:54.246638Z', 1, null, null, timestamptz '2026-12-31 03:31:53.984728Z', timestamptz '2026-12-31 03:31:54.210881Z', null, 1, 0, 0, false, false, 'released', null),
(1, 'skipped@example.com', 'SKIPPED', timestamptz '2026-12-31 03:31:54.259676Z', 2, null, null, timestamptz '2026-12-31 03:31:53.984728Z', timestamptz '2026-12-31 03:31:54.248622Z', null, 1, 0, 0, false, false, 'released', null),
(2, 'deferred@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:31:54.318264Z', 4, null, null, timestamptz '2026-12-31 04:20:15.943264Z', timestamptz '2026-12-31 03:31:54.309067Z', null, 1, 0, 0, false, false, 'released', 'java.lang.IllegalStateException: Over quota
'),
(3, 'ann@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:31:54.326779Z', 5, null, null, timestamptz '2026-12-31 03:31:54.326779Z', null, null, 0, 0, 0, false, false, null, null),
(4, 'ann@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:31:54.336445Z', 6, null, null, timestamptz '2026-12-31 03:31:54.336445Z', null, null, 0, 0, 0, false, false, null, null),
(5, 'hangs@example.com', 'PROCESSING', timestamptz '2026-12-31 03:31:54.419871Z', 9, 'Hal', '{"town":"Chur"}', timestamptz '2026-12-31 03:31:54.358769Z', timestamptz '2026-12-31 03:31:54.419871Z', 4449803996468858578, 1, 0, 0, false, false, 'released', null),
(5, 'complained@example.com', 'PROCESSING', timestamptz '2026-12-31 03:31:54.419871Z', 10, null, '{"town":"Sion"}', timestamptz '2026-12-31 03:31:54.358769Z', timestamptz '2026-12-31 03:31:54.419871Z', 4449803996468858578, 1, 0, 0, false, false, 'released', null),
(5, 'bo@example.com', 'PROCESSING', timestamptz '2026-12-31 03:31:54.419871Z', 11, 'Bo', '{"town":"Genève"}', timestamptz '2026-12-31 03:31:54.358769Z', timestamptz '2026-12-31 03:31:54.419871Z', 4449803996468858578, 1, 0, 0, false, false, 'released', null),
(5, 'ann@example.com', 'SENT', timestamptz '2026-12-31 03:31:54.440849Z', 7, 'Ann', '{"town":"Zürich"}', timestamptz '2026-12-31 03:31:54.358769Z', timestamptz '2026-12-31 03:31:54.419871Z', null, 1, 0, 0, false, false, 'released', null),
(5, 'refused@example.com', 'FAILED', timestamptz '2026-12-31 03:31:54.443358Z', 8, null, '{"town":"Bern"}', timestamptz '2026-12-31 03:31:54.358769Z', timestamptz '2026-12-31 03:31:54.419871Z', null, 1, 0, 0, false, false, 'released', 'dev.rowcall.NonRetryableException: No such mailbox
'),
(6, 'ann@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:31:58.713452Z', 12, null, null, timestamptz '2026-12-31 03:31:58.713452Z', null, null, 0, 0, 0, false, false, null, null),
(7, 'ann@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:31:59.439146Z', 13, null, null, timestamptz '2026-12-31 03:31:59.439146Z', null, null, 0, 0, 0, false, false, null, null);
alter table newsletter_recipient alter column newsletter_recipient_id restart with 14;
delete from rowcall_activity;
delete from rowcall_exclusion;
insert into rowcall_exclusion (newsletter_id, email_hash) values
(5, '5c50c884430dcb6445ad06d2bea7cbaf10cda75ced21afbb746baebbad8e1d84');
delete from rowcall_group;
insert into rowcall_group (id, total, failed, cancelled, follow_up_id, finished_at) overriding system value values
(1, 3, 0, 0, 19, null),
(2, 1, 0, 0, 23, timestamptz '2026-12-31 03:31:53.947715Z');
alter table rowcall_group alter column id restart with 3;
delete from rowcall_job;
insert into rowcall_job (id, run_at, enqueued_at, status_date, claimed_at, lease_id, priority, attempts, recoveries, crashes, start_marked, cancel_requested, queue, status, enqueued_by, processed_by, payload, headers, trace, last_error, group_id, order_turn, order_key, unique_key, unique_scope) overriding system value values
(1, timestamptz '2026-12-31 03:31:52.811839Z', timestamptz '2026-12-31 03:31:52.811839Z', timestamptz '2026-12-31 03:31:53.363650Z', timestamptz '2026-12-31 03:31:52.837482Z', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, null, null),
(2, timestamptz '2026-12-31 03:31:53.375891Z', timestamptz '2026-12-31 03:31:53.375891Z', timestamptz '2026-12-31 03:31:53.396677Z', timestamptz '2026-12-31 03:31:53.377473Z', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null),
(3, timestamptz '2026-12-31 04:28:32.224140Z', timestamptz '2026-12-31 03:31:53.410252Z', timestamptz '2026-12-31 03:31:53.429140Z', timestamptz '2026-12-31 03:31:53.411414Z', null, 0, 1, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"retries"', null, null, 'java.lang.IllegalStateException: Planned
', null, null, null, null, null),
(4, timestamptz '2026-12-31 04:31:53.457291Z', timestamptz '2026-12-31 03:31:53.439790Z', timestamptz '2026-12-31 03:31:53.457291Z', timestamptz '2026-12-31 03:31:53.442532Z', null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"snoozes"', null, null, null, null, null, null, null, null),
(5, timestamptz '2026-12-31 03:31:53.470487Z', timestamptz '2026-12-31 03:31:53.470487Z', timestamptz '2026-12-31 03:31:53.474246Z', timestamptz '2026-12-31 03:31:53.474246Z', 4449803996468858558, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null),
(6, timestamptz '2026-12-31 03:31:53.492968Z', timestamptz '2026-12-31 03:31:53.492968Z', timestamptz '2026-12-31 03:31:53.497618Z', timestamptz '2026-12-31 03:31:53.497618Z', 4449803996468858559, 0, 1, 0, 0, false, true, 'work', 'PROCESSING', 'released', 'released', '"hangs until it is cancelled"', null, null, null, null, null, null, 'doomed', 'UNFINISHED'),
(7, timestamptz '2026-12-31 04:31:53.693993Z', timestamptz '2026-12-31 03:31:53.693993Z', timestamptz '2026-12-31 03:31:53.695700Z', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled"', null, null, null, null, null, null, null, null),
(8, timestamptz '2026-12-31 04:31:53.704982Z', timestamptz '2026-12-31 03:31:53.704982Z', timestamptz '2026-12-31 03:31:53.704982Z', null, null, -3, 0, 0, 0, false, false, 'orders', 'READY', 'released', null, '{"customer":"Köln 🎄 ''a'' \\","amount":19.90,"due":"2027-03-01T00:30:00Z"}', '{"tenant":"t1"}', null, null, null, null, null, null, null),
(9, timestamptz '2026-12-31 03:31:53.707255Z', timestamptz '2026-12-31 03:31:53.707255Z', timestamptz '2026-12-31 03:31:53.727841Z', timestamptz '2026-12-31 03:31:53.708456Z', null, 0, 1, 0, 0, false, false, 'rated', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null),
(10, timestamptz '2026-12-31 03:31:53.707255Z', timestamptz '2026-12-31 03:31:53.707255Z', timestamptz '2026-12-31 03:31:53.707255Z', null, null, 0, 0, 0, 0, false, false, 'rated', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null),
(11, timestamptz '2026-12-31 03:31:53.737132Z', timestamptz '2026-12-31 03:31:53.737132Z', timestamptz '2026-12-31 03:31:53.737132Z', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 1"', null, null, null, null, null, null, null, null),
(12, timestamptz '2026-12-31 03:31:53.737132Z', timestamptz '2026-12-31 03:31:53.737132Z', timestamptz '2026-12-31 03:31:53.737132Z', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 2"', null, null, null, null, null, null, null, null),
(13, timestamptz '2026-12-31 04:31:53.745497Z', timestamptz '2026-12-31 03:31:53.745497Z', timestamptz '2026-12-31 03:31:53.745497Z', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unstarted"', null, null, null, null, null, null, 'unstarted', 'UNSTARTED'),
(14, timestamptz '2026-12-31 03:31:53.751299Z', timestamptz '2026-12-31 03:31:53.751299Z', timestamptz '2026-12-31 03:31:53.754528Z', timestamptz '2026-12-31 03:31:53.754528Z', 4449803996468858563, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in line"', null, null, null, null, 1, 'a', null, null),
(15, timestamptz '2026-12-31 03:31:53.751299Z', timestamptz '2026-12-31 03:31:53.751299Z', timestamptz '2026-12-31 03:31:53.751299Z', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"second"', null, null, null, null, 2, 'a', null, null),
(16, timestamptz '2026-12-31 03:31:53.751299Z', timestamptz '2026-12-31 03:31:53.751299Z', timestamptz '2026-12-31 03:31:53.751299Z', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"third"', null, null, null, null, 3, 'a', null, null),
(17, timestamptz '2026-12-31 03:31:53.890904Z', timestamptz '2026-12-31 03:31:53.890904Z', timestamptz '2026-12-31 03:31:53.904783Z', timestamptz '2026-12-31 03:31:53.893113Z', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in line"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, 1, 'b', null, null),
(18, timestamptz '2026-12-31 04:31:53.893865Z', timestamptz '2026-12-31 03:31:53.893865Z', timestamptz '2026-12-31 03:31:53.918554Z', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a failure"', null, null, null, null, 2, 'b', null, null),
(19, timestamptz '2026-12-31 03:31:53.917404Z', timestamptz '2026-12-31 03:31:53.917404Z', timestamptz '2026-12-31 03:31:53.917404Z', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"follow-up"', null, null, null, null, null, null, null, null),
(20, timestamptz '2026-12-31 03:31:53.920155Z', timestamptz '2026-12-31 03:31:53.920155Z', timestamptz '2026-12-31 03:31:53.936492Z', timestamptz '2026-12-31 03:31:53.923212Z', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"member"', null, null, null, 1, null, null, null, null),
(21, timestamptz '2026-12-31 03:31:53.920155Z', timestamptz '2026-12-31 03:31:53.920155Z', timestamptz '2026-12-31 03:31:53.936905Z', timestamptz '2026-12-31 03:31:53.923212Z', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in a group"', null, null, 'dev.rowcall.NonRetryableException: Planned
', 1, null, null, null, null),
(22, timestamptz '2026-12-31 03:31:53.920155Z', timestamptz '2026-12-31 03:31:53.920155Z', timestamptz '2026-12-31 03:31:53.923212Z', timestamptz '2026-12-31 03:31:53.923212Z', 4449803996468858565, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in a group"', null, null, null, 1, null, null, null, null),
(23, timestamptz '2026-12-31 03:31:53.948608Z', timestamptz '2026-12-31 03:31:53.924251Z', timestamptz '2026-12-31 03:31:53.964272Z', timestamptz '2026-12-31 03:31:53.951176Z', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"early follow-up"', null, null, null, null, null, null, null, null),
(24, timestamptz '2026-12-31 03:31:53.925411Z', timestamptz '2026-12-31 03:31:53.925411Z', timestamptz '2026-12-31 03:31:53.942637Z', timestamptz '2026-12-31 03:31:53.928360Z', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"only member"', null, null, null, 2, null, null, null, null),
(26, timestamptz '2026-12-31 03:31:58.627305Z', timestamptz '2026-12-31 03:31:58.627305Z', timestamptz '2026-12-31 03:31:58.630781Z', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled first"', null, null, null, null, 1, 'c', null, null),
(27, timestamptz '2026-12-31 03:31:58.627305Z', timestamptz '2026-12-31 03:31:58.627305Z', timestamptz '2026-12-31 03:31:58.627305Z', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"after a cancel"', null, null, null, null, 2, 'c', null, null),
(28, timestamptz '2026-12-31 03:31:58.634802Z', timestamptz '2026-12-31 03:31:58.634802Z', timestamptz '2026-12-31 03:31:58.634802Z', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unseen"', null, null, null, null, null, null, null, null);
alter table rowcall_job alter column id restart with 29;
delete from rowcall_lease;
insert into rowcall_lease (id, queue, node, expires_at) values
(4449803996468858558, 'work', 'released', timestamptz '2026-12-31 03:32:53.478231Z'),
(4449803996468858559, 'work', 'released', timestamptz '2026-12-31 03:32:53.500831Z'),
(4449803996468858563, 'work', 'released', timestamptz '2026-12-31 03:32:53.757880Z'),
(4449803996468858564, 'work', 'released', timestamptz '2026-12-31 03:32:53.896348Z'),
(4449803996468858565, 'work', 'released', timestamptz '2026-12-31 03:32:53.926576Z'),
(4449803996468858566, 'work', 'released', timestamptz '2026-12-31 03:32:53.935070Z'),
(4449803996468858567, 'work', 'released', timestamptz '2026-12-31 03:32:53.953616Z'),
(4449803996468858570, 'newsletter', 'released', timestamptz '2026-12-31 03:32:54.240432Z'),
(4449803996468858571, 'newsletter', 'released', timestamptz '2026-12-31 03:32:54.255880Z'),
(4449803996468858573, 'newsletter', 'released', timestamptz '2026-12-31 03:32:54.313538Z'),
(4449803996468858578, 'newsletter', 'released', timestamptz '2026-12-31 03:32:54.425259Z');
delete from rowcall_limit;
insert into rowcall_limit (queue, next_start) values
('rated', 1798691513612650000);
delete from rowcall_node;
insert into rowcall_node (id, name, started_at, seen_at, report) values
('7c5acd7e-3262-44d6-b9ad-5c8fc93f2731', 'released', timestamptz '2026-12-31 03:31:52.986551Z', timestamptz '2026-12-31 03:31:52.986551Z', '{"queues":{"batches":{"rateLimit":null,"globalConcurrency":null},"newsletter":{"rateLimit":null,"globalConcurrency":null},"nightly":{"rateLimit":null,"globalConcurrency":null},"orders":{"rateLimit":null,"globalConcurrency":2},"rated":{"rateLimit":"1/h","globalConcurrency":null},"work":{"rateLimit":null,"globalConcurrency":null}},"notificationsExpected":true,"whyPolling":"the LISTEN connection is being opened"}');
delete from rowcall_order_key;
insert into rowcall_order_key (id, order_key, queue, last_turn) overriding system value values
(1, 'a', 'work', 3),
(2, 'b', 'work', 2),
(4, 'c', 'work', 2);
alter table rowcall_order_key alter column id restart with 5;
delete from rowcall_pause;
insert into rowcall_pause (queue, paused_at) values
('batches', timestamptz '2026-12-31 03:31:53.735617Z');
delete from rowcall_progress;
insert into rowcall_progress (job_id, claimed_at, percent_done, message) values
(5, timestamptz '2026-12-31 03:31:53.474246Z', 40, 'Page 4'),
(6, timestamptz '2026-12-31 03:31:53.497618Z', 40, 'Page 4'),
(14, timestamptz '2026-12-31 03:31:53.754528Z', 40, 'Page 4'),
(22, timestamptz '2026-12-31 03:31:53.923212Z', 40, 'Page 4');
delete from rowcall_schedule;
insert into rowcall_schedule (name, queue, cron, time_zone, next_run_at, annotated, priority, payload, headers) values
('@nightly', 'nightly', '0 0 3 * * *', 'Europe/Berlin', timestamptz '2027-01-01 02:00:00.000000Z', true, 0, '', null),
('renewal', 'work', '0 0 4 * * *', 'Asia/Kathmandu', timestamptz '2026-12-31 22:15:00.000000Z', false, 2, '"scheduled"', null);
delete from rowcall_secret;
insert into rowcall_secret (name, secret) values
('unsubscribe', '0bc191e552c5a25b9ed63def4826c0c87f0dfee57036fad8ccc626f1dc171e2a');
delete from rowcall_subscription;
insert into rowcall_subscription (topic, queue) values
('order-placed', 'work'),
('order-placed', 'rated');
delete from rowcall_suppression;
insert into rowcall_suppression (email_hash, email, reason, suppressed_at) values
('3438c5afb0cea186caa422172b646a12c00f488e93c70f7aadfa5e7402675f89', 'skipped@example.com', 'UNSUBSCRIBED', timestamptz '2026-12-31 03:31:54.120093Z'),
('9eadb08e6b6f2014cf6d4d05e413db77f1b69b2afaa2ff7ecdef71f8d7ac1ddb', 'complained@example.com', 'COMPLAINED', timestamptz '2026-12-31 03:31:58.642007Z'),
('edcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34', null, 'BOUNCED', timestamptz '2026-12-31 03:31:54.277464Z');
