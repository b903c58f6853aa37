delete from NEWSLETTER;
insert into NEWSLETTER (NEWSLETTER_ID, NEWSLETTER_CONTENT, NEWSLETTER_STATUS, NEWSLETTER_STATUS_DATE, NEWSLETTER_SUBJECT, NEWSLETTER_FROM, NEWSLETTER_SEND_AT, NEWSLETTER_TEMPLATE, NEWSLETTER_STALL, NEWSLETTER_TOKEN) overriding system value values
(1, 'Hello', 'SENT', timestamp '2026-12-31 03:32:07.566119+00:00', 'Sent', null, timestamp '2026-12-31 03:32:07.172815+00:00', true, null, 'd73b9c4e-e8b5-48dd-8e7c-fbfd4db36226'),
(2, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:32:07.384421+00:00', 'Deferred', null, timestamp '2026-12-31 03:32:07.384421+00:00', true, null, '8244d9cd-382a-4123-9131-d4af7f6baa72'),
(3, 'Hello', 'DRAFT', timestamp '2026-12-31 03:32:07.451681+00:00', 'Draft', null, null, true, null, null),
(4, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:32:07.475561+00:00', 'Scheduled', null, timestamp '2026-12-31 04:32:07.475089+00:00', true, null, null),
(5, '{{name}} in {{town}}', 'NOT_SENT', timestamp '2026-12-31 03:32:07.559671+00:00', 'Sending', 'news@example.com', timestamp '2026-12-31 03:32:07.559671+00:00', true, null, 'fa1b2bbb-8dae-4512-b3a2-156aa653bf08'),
(6, 'Hello', 'PAUSED', timestamp '2026-12-31 03:32:13.627657+00:00', 'Paused', null, timestamp '2026-12-31 03:32:13.451663+00:00', true, null, null),
(7, 'Hello', 'CANCELLED', timestamp '2026-12-31 03:32:13.672686+00:00', 'Cancelled', null, timestamp '2026-12-31 03:32:13.648799+00:00', true, null, null);
alter table NEWSLETTER alter column NEWSLETTER_ID restart with 8;
delete from NEWSLETTER_RECIPIENT;
insert into NEWSLETTER_RECIPIENT (NEWSLETTER_ID, NEWSLETTER_RECIPIENT_EMAIL, NEWSLETTER_RECIPIENT_STATUS, NEWSLETTER_RECIPIENT_STATUS_DATE, NEWSLETTER_RECIPIENT_ID, NEWSLETTER_RECIPIENT_NAME, NEWSLETTER_RECIPIENT_FIELDS, RUN_AT, CLAIMED_AT, LEASE_ID, ATTEMPTS, RECOVERIES, CRASHES, START_MARKED, CANCEL_REQUESTED, PROCESSED_BY, LAST_ERROR) overriding system value values
(1, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:32:07.321515+00:00', 1, null, null, timestamp '2026-12-31 03:32:07.020706+00:00', timestamp '2026-12-31 03:32:07.273710+00:00', null, 1, 0, 0, false, false, 'released', null),
(1, 'skipped@example.com', 'SKIPPED', timestamp '2026-12-31 03:32:07.338332+00:00', 2, null, null, timestamp '2026-12-31 03:32:07.020706+00:00', timestamp '2026-12-31 03:32:07.326489+00:00', null, 1, 0, 0, false, false, 'released', null),
(2, 'deferred@example.com', 'NOT_SENT', timestamp '2026-12-31 03:32:07.437432+00:00', 4, null, null, timestamp '2026-12-31 04:31:10.702432+00:00', timestamp '2026-12-31 03:32:07.416255+00:00', null, 1, 0, 0, false, false, 'released', 'java.lang.IllegalStateException: Over quota
'),
(3, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:32:07.457877+00:00', 5, null, null, timestamp '2026-12-31 03:32:07.457877+00:00', null, null, 0, 0, 0, false, false, null, null),
(4, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:32:07.470278+00:00', 6, null, null, timestamp '2026-12-31 03:32:07.470278+00:00', null, null, 0, 0, 0, false, false, null, null),
(5, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:32:07.620745+00:00', 7, 'Ann', '{"town":"Zürich"}', timestamp '2026-12-31 03:32:07.545807+00:00', timestamp '2026-12-31 03:32:07.579398+00:00', null, 1, 0, 0, false, false, 'released', null),
(5, 'refused@example.com', 'FAILED', timestamp '2026-12-31 03:32:07.628459+00:00', 8, null, '{"town":"Bern"}', timestamp '2026-12-31 03:32:07.545807+00:00', timestamp '2026-12-31 03:32:07.579398+00:00', null, 1, 0, 0, false, false, 'released', 'dev.rowcall.NonRetryableException: No such mailbox
'),
(5, 'hangs@example.com', 'PROCESSING', timestamp '2026-12-31 03:32:07.579398+00:00', 9, 'Hal', '{"town":"Chur"}', timestamp '2026-12-31 03:32:07.545807+00:00', timestamp '2026-12-31 03:32:07.579398+00:00', 4590396776442714131, 1, 0, 0, false, false, 'released', null),
(5, 'complained@example.com', 'PROCESSING', timestamp '2026-12-31 03:32:07.579398+00:00', 10, null, '{"town":"Sion"}', timestamp '2026-12-31 03:32:07.545807+00:00', timestamp '2026-12-31 03:32:07.579398+00:00', 4590396776442714131, 1, 0, 0, false, false, 'released', null),
(5, 'bo@example.com', 'PROCESSING', timestamp '2026-12-31 03:32:07.579398+00:00', 11, 'Bo', '{"town":"Genève"}', timestamp '2026-12-31 03:32:07.545807+00:00', timestamp '2026-12-31 03:32:07.579398+00:00', 4590396776442714131, 1, 0, 0, false, false, 'released', null),
(6, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:32:12.816392+00:00', 12, null, null, timestamp '2026-12-31 03:32:12.816392+00:00', null, null, 0, 0, 0, false, false, null, null),
(7, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:32:13.643012+00:00', 13, null, null, timestamp '2026-12-31 03:32:13.643012+00:00', null, null, 0, 0, 0, false, false, null, null);
alter table NEWSLETTER_RECIPIENT alter column NEWSLETTER_RECIPIENT_ID restart with 14;
delete from ROWCALL_ACTIVITY;
delete from ROWCALL_EXCLUSION;
insert into ROWCALL_EXCLUSION (NEWSLETTER_ID, EMAIL_HASH) values
(5, '5c50c884430dcb6445ad06d2bea7cbaf10cda75ced21afbb746baebbad8e1d84');
delete from ROWCALL_GROUP;
insert into ROWCALL_GROUP (ID, TOTAL, FAILED, CANCELLED, FOLLOW_UP_ID, FINISHED_AT) overriding system value values
(1, 3, 0, 0, 19, null),
(2, 1, 0, 0, 23, timestamp '2026-12-31 03:32:06.918339+00:00');
alter table ROWCALL_GROUP alter column ID restart with 3;
delete from ROWCALL_JOB;
insert into ROWCALL_JOB (ID, RUN_AT, ENQUEUED_AT, STATUS_DATE, CLAIMED_AT, LEASE_ID, PRIORITY, ATTEMPTS, RECOVERIES, CRASHES, START_MARKED, CANCEL_REQUESTED, QUEUE, STATUS, ENQUEUED_BY, PROCESSED_BY, PAYLOAD, HEADERS, TRACE, LAST_ERROR, GROUP_ID, ORDER_TURN, ORDER_KEY, UNIQUE_KEY, UNIQUE_SCOPE) overriding system value values
(1, timestamp '2026-12-31 03:32:05.404712+00:00', timestamp '2026-12-31 03:32:05.404712+00:00', timestamp '2026-12-31 03:32:06.250733+00:00', timestamp '2026-12-31 03:32:06.158091+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, null, null),
(2, timestamp '2026-12-31 03:32:06.260904+00:00', timestamp '2026-12-31 03:32:06.260904+00:00', timestamp '2026-12-31 03:32:06.295386+00:00', timestamp '2026-12-31 03:32:06.267705+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null),
(3, timestamp '2026-12-31 04:29:50.515872+00:00', timestamp '2026-12-31 03:32:06.307664+00:00', timestamp '2026-12-31 03:32:06.339872+00:00', timestamp '2026-12-31 03:32:06.324341+00:00', null, 0, 1, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"retries"', null, null, 'java.lang.IllegalStateException: Planned
', null, null, null, null, null),
(4, timestamp '2026-12-31 04:32:06.380919+00:00', timestamp '2026-12-31 03:32:06.360960+00:00', timestamp '2026-12-31 03:32:06.380919+00:00', timestamp '2026-12-31 03:32:06.367439+00:00', null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"snoozes"', null, null, null, null, null, null, null, null),
(5, timestamp '2026-12-31 03:32:06.389960+00:00', timestamp '2026-12-31 03:32:06.389960+00:00', timestamp '2026-12-31 03:32:06.400469+00:00', timestamp '2026-12-31 03:32:06.400469+00:00', 4590396776442714110, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null),
(6, timestamp '2026-12-31 03:32:06.425895+00:00', timestamp '2026-12-31 03:32:06.425895+00:00', timestamp '2026-12-31 03:32:06.438029+00:00', timestamp '2026-12-31 03:32:06.438029+00:00', 4590396776442714111, 0, 1, 0, 0, false, true, 'work', 'PROCESSING', 'released', 'released', '"hangs until it is cancelled"', null, null, null, null, null, null, 'doomed', 'UNFINISHED'),
(7, timestamp '2026-12-31 04:32:06.618978+00:00', timestamp '2026-12-31 03:32:06.618978+00:00', timestamp '2026-12-31 03:32:06.623998+00:00', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled"', null, null, null, null, null, null, null, null),
(8, timestamp '2026-12-31 04:32:06.640762+00:00', timestamp '2026-12-31 03:32:06.640762+00:00', timestamp '2026-12-31 03:32:06.641668+00:00', null, null, -3, 0, 0, 0, false, false, 'orders', 'READY', 'released', null, '{"customer":"Köln 🎄 ''a'' \\","amount":19.90,"due":"2027-03-01T00:30:00Z"}', '{"tenant":"t1"}', null, null, null, null, null, null, null),
(9, timestamp '2026-12-31 03:32:06.645045+00:00', timestamp '2026-12-31 03:32:06.645045+00:00', timestamp '2026-12-31 03:32:06.681473+00:00', timestamp '2026-12-31 03:32:06.662419+00:00', null, 0, 1, 0, 0, false, false, 'rated', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null),
(10, timestamp '2026-12-31 03:32:06.645045+00:00', timestamp '2026-12-31 03:32:06.645045+00:00', timestamp '2026-12-31 03:32:06.645045+00:00', null, null, 0, 0, 0, 0, false, false, 'rated', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null),
(11, timestamp '2026-12-31 03:32:06.704130+00:00', timestamp '2026-12-31 03:32:06.704130+00:00', timestamp '2026-12-31 03:32:06.704130+00:00', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 1"', null, null, null, null, null, null, null, null),
(12, timestamp '2026-12-31 03:32:06.704130+00:00', timestamp '2026-12-31 03:32:06.704130+00:00', timestamp '2026-12-31 03:32:06.704130+00:00', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 2"', null, null, null, null, null, null, null, null),
(13, timestamp '2026-12-31 04:32:06.715955+00:00', timestamp '2026-12-31 03:32:06.715955+00:00', timestamp '2026-12-31 03:32:06.715955+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unstarted"', null, null, null, null, null, null, 'unstarted', 'UNSTARTED'),
(14, timestamp '2026-12-31 03:32:06.727651+00:00', timestamp '2026-12-31 03:32:06.727651+00:00', timestamp '2026-12-31 03:32:06.740737+00:00', timestamp '2026-12-31 03:32:06.740737+00:00', 4590396776442714115, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in line"', null, null, null, null, 1, 'a', null, null),
(15, timestamp '2026-12-31 03:32:06.727651+00:00', timestamp '2026-12-31 03:32:06.727651+00:00', timestamp '2026-12-31 03:32:06.727651+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"second"', null, null, null, null, 2, 'a', null, null),
(16, timestamp '2026-12-31 03:32:06.727651+00:00', timestamp '2026-12-31 03:32:06.727651+00:00', timestamp '2026-12-31 03:32:06.727651+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"third"', null, null, null, null, 3, 'a', null, null),
(17, timestamp '2026-12-31 03:32:06.823443+00:00', timestamp '2026-12-31 03:32:06.823443+00:00', timestamp '2026-12-31 03:32:06.850569+00:00', timestamp '2026-12-31 03:32:06.830490+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in line"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, 1, 'b', null, null),
(18, timestamp '2026-12-31 04:32:06.828409+00:00', timestamp '2026-12-31 03:32:06.828409+00:00', timestamp '2026-12-31 03:32:06.890421+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a failure"', null, null, null, null, 2, 'b', null, null),
(19, timestamp '2026-12-31 03:32:06.868344+00:00', timestamp '2026-12-31 03:32:06.868344+00:00', timestamp '2026-12-31 03:32:06.868344+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"follow-up"', null, null, null, null, null, null, null, null),
(20, timestamp '2026-12-31 03:32:06.868344+00:00', timestamp '2026-12-31 03:32:06.868344+00:00', timestamp '2026-12-31 03:32:06.907640+00:00', timestamp '2026-12-31 03:32:06.884297+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"member"', null, null, null, 1, null, null, null, null),
(21, timestamp '2026-12-31 03:32:06.868344+00:00', timestamp '2026-12-31 03:32:06.868344+00:00', timestamp '2026-12-31 03:32:06.907640+00:00', timestamp '2026-12-31 03:32:06.884297+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in a group"', null, null, 'dev.rowcall.NonRetryableException: Planned
', 1, null, null, null, null),
(22, timestamp '2026-12-31 03:32:06.868344+00:00', timestamp '2026-12-31 03:32:06.868344+00:00', timestamp '2026-12-31 03:32:06.884297+00:00', timestamp '2026-12-31 03:32:06.884297+00:00', 4590396776442714117, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in a group"', null, null, null, 1, null, null, null, null),
(23, timestamp '2026-12-31 03:32:06.918339+00:00', timestamp '2026-12-31 03:32:06.875905+00:00', timestamp '2026-12-31 03:32:06.964920+00:00', timestamp '2026-12-31 03:32:06.940764+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"early follow-up"', null, null, null, null, null, null, null, null),
(24, timestamp '2026-12-31 03:32:06.875905+00:00', timestamp '2026-12-31 03:32:06.875905+00:00', timestamp '2026-12-31 03:32:06.907640+00:00', timestamp '2026-12-31 03:32:06.884297+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"only member"', null, null, null, 2, null, null, null, null),
(25, timestamp '2026-12-31 03:32:12.691507+00:00', timestamp '2026-12-31 03:32:12.691507+00:00', timestamp '2026-12-31 03:32:12.695481+00:00', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled first"', null, null, null, null, 1, 'c', null, null),
(26, timestamp '2026-12-31 03:32:12.691507+00:00', timestamp '2026-12-31 03:32:12.691507+00:00', timestamp '2026-12-31 03:32:12.691507+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"after a cancel"', null, null, null, null, 2, 'c', null, null),
(27, timestamp '2026-12-31 03:32:12.700429+00:00', timestamp '2026-12-31 03:32:12.700429+00:00', timestamp '2026-12-31 03:32:12.701566+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unseen"', null, null, null, null, null, null, null, null);
alter table ROWCALL_JOB alter column ID restart with 28;
delete from ROWCALL_LEASE;
insert into ROWCALL_LEASE (ID, QUEUE, NODE, EXPIRES_AT) values
(4590396776442714110, 'work', 'released', timestamp '2026-12-31 03:33:06.400469+00:00'),
(4590396776442714111, 'work', 'released', timestamp '2026-12-31 03:33:06.438029+00:00'),
(4590396776442714115, 'work', 'released', timestamp '2026-12-31 03:33:06.740737+00:00'),
(4590396776442714117, 'work', 'released', timestamp '2026-12-31 03:33:06.884297+00:00'),
(4590396776442714122, 'newsletter', 'released', timestamp '2026-12-31 03:33:07.273710+00:00'),
(4590396776442714123, 'newsletter', 'released', timestamp '2026-12-31 03:33:07.326489+00:00'),
(4590396776442714125, 'newsletter', 'released', timestamp '2026-12-31 03:33:07.416255+00:00'),
(4590396776442714131, 'newsletter', 'released', timestamp '2026-12-31 03:33:07.579398+00:00');
delete from ROWCALL_LIMIT;
insert into ROWCALL_LIMIT (QUEUE, NEXT_START) values
('rated', 1798691526562419000);
delete from ROWCALL_NODE;
insert into ROWCALL_NODE (ID, NAME, STARTED_AT, SEEN_AT, REPORT) values
('4d94fd82-0ef5-4f93-85cb-e4e625d40415', 'released', timestamp '2026-12-31 03:32:05.483507+00:00', timestamp '2026-12-31 03:32:05.483507+00:00', '{"queues":{"batches":{"rateLimit":null,"globalConcurrency":null},"newsletter":{"rateLimit":null,"globalConcurrency":null},"nightly":{"rateLimit":null,"globalConcurrency":null},"orders":{"rateLimit":null,"globalConcurrency":2},"rated":{"rateLimit":"1/h","globalConcurrency":null},"work":{"rateLimit":null,"globalConcurrency":null}},"notificationsExpected":false,"whyPolling":"H2 has no notifications"}');
delete from ROWCALL_ORDER_KEY;
insert into ROWCALL_ORDER_KEY (ID, ORDER_KEY, QUEUE, LAST_TURN) overriding system value values
(1, 'a', 'work', 3),
(2, 'b', 'work', 2),
(3, 'c', 'work', 2);
alter table ROWCALL_ORDER_KEY alter column ID restart with 4;
delete from ROWCALL_PAUSE;
insert into ROWCALL_PAUSE (QUEUE, PAUSED_AT) values
('batches', timestamp '2026-12-31 03:32:06.698709+00:00');
delete from ROWCALL_PROGRESS;
insert into ROWCALL_PROGRESS (JOB_ID, CLAIMED_AT, PERCENT_DONE, MESSAGE) values
(5, timestamp '2026-12-31 03:32:06.400469+00:00', 40, 'Page 4'),
(6, timestamp '2026-12-31 03:32:06.438029+00:00', 40, 'Page 4'),
(14, timestamp '2026-12-31 03:32:06.740737+00:00', 40, 'Page 4'),
(22, timestamp '2026-12-31 03:32:06.884297+00:00', 40, 'Page 4');
delete from ROWCALL_SCHEDULE;
insert into ROWCALL_SCHEDULE (NAME, QUEUE, CRON, TIME_ZONE, NEXT_RUN_AT, ANNOTATED, PRIORITY, PAYLOAD, HEADERS) values
('@nightly', 'nightly', '0 0 3 * * *', 'Europe/Berlin', timestamp '2027-01-01 02:00:00.000000+00:00', true, 0, '', null),
('renewal', 'work', '0 0 4 * * *', 'Asia/Kathmandu', timestamp '2026-12-31 22:15:00.000000+00:00', false, 2, '"scheduled"', null);
delete from ROWCALL_SECRET;
insert into ROWCALL_SECRET (NAME, SECRET) values
('unsubscribe', '35a5c6636751d91cbea326ea17138d18a1834ade29f67c4869dd83193797cbe1');
delete from ROWCALL_SUBSCRIPTION;
insert into ROWCALL_SUBSCRIPTION (TOPIC, QUEUE) values
('order-placed', 'rated'),
('order-placed', 'work');
delete from ROWCALL_SUPPRESSION;
insert into ROWCALL_SUPPRESSION (EMAIL_HASH, EMAIL, REASON, SUPPRESSED_AT) values
('3438c5afb0cea186caa422172b646a12c00f488e93c70f7aadfa5e7402675f89', 'skipped@example.com', 'UNSUBSCRIBED', timestamp '2026-12-31 03:32:07.171533+00:00'),
('9eadb08e6b6f2014cf6d4d05e413db77f1b69b2afaa2ff7ecdef71f8d7ac1ddb', 'complained@example.com', 'COMPLAINED', timestamp '2026-12-31 03:32:12.707316+00:00'),
('edcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34', null, 'BOUNCED', timestamp '2026-12-31 03:32:07.354025+00:00');
