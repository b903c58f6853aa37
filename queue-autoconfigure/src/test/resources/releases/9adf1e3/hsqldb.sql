delete from NEWSLETTER;
insert into NEWSLETTER (NEWSLETTER_ID, NEWSLETTER_CONTENT, NEWSLETTER_STATUS, NEWSLETTER_STATUS_DATE, NEWSLETTER_SUBJECT, NEWSLETTER_FROM, NEWSLETTER_SEND_AT, NEWSLETTER_TEMPLATE, NEWSLETTER_STALL, NEWSLETTER_TOKEN) overriding system value values
(1, 'Hello', 'SENT', timestamp '2026-12-31 03:32:21.740953+00:00', 'Sent', null, timestamp '2026-12-31 03:32:21.275802+00:00', true, null, '2d246070-7950-4304-934a-7a75e043b0d1'),
(2, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:32:21.537895+00:00', 'Deferred', null, timestamp '2026-12-31 03:32:21.529922+00:00', true, null, 'e71485e3-9649-4f4d-8fa2-0f6f171f2171'),
(3, 'Hello', 'DRAFT', timestamp '2026-12-31 03:32:21.608987+00:00', 'Draft', null, null, true, null, null),
(4, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:32:21.644144+00:00', 'Scheduled', null, timestamp '2026-12-31 04:32:21.638117+00:00', true, null, null),
(5, '{{name}} in {{town}}', 'NOT_SENT', timestamp '2026-12-31 03:32:21.730801+00:00', 'Sending', 'news@example.com', timestamp '2026-12-31 03:32:21.719892+00:00', true, null, 'dd64b615-8154-4b89-ac06-b1044e1f1f79'),
(6, 'Hello', 'PAUSED', timestamp '2026-12-31 03:32:28.162148+00:00', 'Paused', null, timestamp '2026-12-31 03:32:27.953040+00:00', true, null, null),
(7, 'Hello', 'CANCELLED', timestamp '2026-12-31 03:32:28.220788+00:00', 'Cancelled', null, timestamp '2026-12-31 03:32:28.183007+00:00', true, null, null);
alter table NEWSLETTER alter column NEWSLETTER_ID restart with 8;
delete from NEWSLETTER_RECIPIENT;
insert into NEWSLETTER_RECIPIENT (NEWSLETTER_ID, NEWSLETTER_RECIPIENT_EMAIL, NEWSLETTER_RECIPIENT_STATUS, NEWSLETTER_RECIPIENT_STATUS_DATE, NEWSLETTER_RECIPIENT_ID, NEWSLETTER_RECIPIENT_NAME, NEWSLETTER_RECIPIENT_FIELDS, RUN_AT, CLAIMED_AT, LEASE_ID, ATTEMPTS, RECOVERIES, CRASHES, START_MARKED, CANCEL_REQUESTED, PROCESSED_BY, LAST_ERROR) overriding system value values
(1, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:32:21.449939+00:00', 1, null, null, timestamp '2026-12-31 03:32:21.127593+00:00', timestamp '2026-12-31 03:32:21.428478+00:00', null, 1, 0, 0, false, false, 'released', null),
(1, 'skipped@example.com', 'SKIPPED', timestamp '2026-12-31 03:32:21.480330+00:00', 2, null, null, timestamp '2026-12-31 03:32:21.127937+00:00', timestamp '2026-12-31 03:32:21.461976+00:00', null, 1, 0, 0, false, false, 'released', null),
(2, 'deferred@example.com', 'NOT_SENT', timestamp '2026-12-31 03:32:21.591234+00:00', 4, null, null, timestamp '2026-12-31 04:23:36.356234+00:00', timestamp '2026-12-31 03:32:21.577757+00:00', null, 1, 0, 0, false, false, 'released', 'java.lang.IllegalStateException: Over quota
'),
(3, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:32:21.620613+00:00', 5, null, null, timestamp '2026-12-31 03:32:21.620613+00:00', null, null, 0, 0, 0, false, false, null, null),
(4, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:32:21.632183+00:00', 6, null, null, timestamp '2026-12-31 03:32:21.632183+00:00', null, null, 0, 0, 0, false, false, null, null),
(5, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:32:21.768793+00:00', 7, 'Ann', '{"town":"Zürich"}', timestamp '2026-12-31 03:32:21.708735+00:00', timestamp '2026-12-31 03:32:21.746247+00:00', null, 1, 0, 0, false, false, 'released', null),
(5, 'bo@example.com', 'PROCESSING', timestamp '2026-12-31 03:32:21.746247+00:00', 11, 'Bo', '{"town":"Genève"}', timestamp '2026-12-31 03:32:21.709524+00:00', timestamp '2026-12-31 03:32:21.746247+00:00', 901257504780270865, 1, 0, 0, false, false, 'released', null),
(5, 'complained@example.com', 'PROCESSING', timestamp '2026-12-31 03:32:21.746247+00:00', 10, null, '{"town":"Sion"}', timestamp '2026-12-31 03:32:21.709336+00:00', timestamp '2026-12-31 03:32:21.746247+00:00', 901257504780270865, 1, 0, 0, false, false, 'released', null),
(5, 'hangs@example.com', 'PROCESSING', timestamp '2026-12-31 03:32:21.746247+00:00', 9, 'Hal', '{"town":"Chur"}', timestamp '2026-12-31 03:32:21.709132+00:00', timestamp '2026-12-31 03:32:21.746247+00:00', 901257504780270865, 1, 0, 0, false, false, 'released', null),
(5, 'refused@example.com', 'FAILED', timestamp '2026-12-31 03:32:21.775200+00:00', 8, null, '{"town":"Bern"}', timestamp '2026-12-31 03:32:21.708968+00:00', timestamp '2026-12-31 03:32:21.746247+00:00', null, 1, 0, 0, false, false, 'released', 'dev.rowcall.NonRetryableException: No such mailbox
'),
(6, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:32:27.305714+00:00', 12, null, null, timestamp '2026-12-31 03:32:27.305714+00:00', null, null, 0, 0, 0, false, false, null, null),
(7, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:32:28.175998+00:00', 13, null, null, timestamp '2026-12-31 03:32:28.175998+00:00', null, null, 0, 0, 0, false, false, null, null);
alter table NEWSLETTER_RECIPIENT alter column NEWSLETTER_RECIPIENT_ID restart with 14;
delete from ROWCALL_ACTIVITY;
delete from ROWCALL_EXCLUSION;
insert into ROWCALL_EXCLUSION (NEWSLETTER_ID, EMAIL_HASH) values
(5, '5c50c884430dcb6445ad06d2bea7cbaf10cda75ced21afbb746baebbad8e1d84');
delete from ROWCALL_GROUP;
insert into ROWCALL_GROUP (ID, TOTAL, FAILED, CANCELLED, FOLLOW_UP_ID, FINISHED_AT) overriding system value values
(1, 3, 0, 0, 19, null),
(2, 1, 0, 0, 23, timestamp '2026-12-31 03:32:21.066245+00:00');
alter table ROWCALL_GROUP alter column ID restart with 3;
delete from ROWCALL_JOB;
insert into ROWCALL_JOB (ID, RUN_AT, ENQUEUED_AT, STATUS_DATE, CLAIMED_AT, LEASE_ID, PRIORITY, ATTEMPTS, RECOVERIES, CRASHES, START_MARKED, CANCEL_REQUESTED, QUEUE, STATUS, ENQUEUED_BY, PROCESSED_BY, PAYLOAD, HEADERS, TRACE, LAST_ERROR, GROUP_ID, ORDER_TURN, ORDER_KEY, UNIQUE_KEY, UNIQUE_SCOPE) overriding system value values
(1, timestamp '2026-12-31 03:32:19.763473+00:00', timestamp '2026-12-31 03:32:19.763473+00:00', timestamp '2026-12-31 03:32:20.371005+00:00', timestamp '2026-12-31 03:32:20.314228+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, null, null),
(2, timestamp '2026-12-31 03:32:20.383969+00:00', timestamp '2026-12-31 03:32:20.383969+00:00', timestamp '2026-12-31 03:32:20.421707+00:00', timestamp '2026-12-31 03:32:20.394270+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null),
(3, timestamp '2026-12-31 04:26:34.592647+00:00', timestamp '2026-12-31 03:32:20.430643+00:00', timestamp '2026-12-31 03:32:20.457647+00:00', timestamp '2026-12-31 03:32:20.439983+00:00', null, 0, 1, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"retries"', null, null, 'java.lang.IllegalStateException: Planned
', null, null, null, null, null),
(4, timestamp '2026-12-31 04:32:20.493849+00:00', timestamp '2026-12-31 03:32:20.467156+00:00', timestamp '2026-12-31 03:32:20.493849+00:00', timestamp '2026-12-31 03:32:20.476298+00:00', null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"snoozes"', null, null, null, null, null, null, null, null),
(5, timestamp '2026-12-31 03:32:20.513799+00:00', timestamp '2026-12-31 03:32:20.513799+00:00', timestamp '2026-12-31 03:32:20.525491+00:00', timestamp '2026-12-31 03:32:20.525491+00:00', 901257504780270843, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null),
(6, timestamp '2026-12-31 03:32:20.567135+00:00', timestamp '2026-12-31 03:32:20.567135+00:00', timestamp '2026-12-31 03:32:20.582005+00:00', timestamp '2026-12-31 03:32:20.582005+00:00', 901257504780270844, 0, 1, 0, 0, false, true, 'work', 'PROCESSING', 'released', 'released', '"hangs until it is cancelled"', null, null, null, null, null, null, 'doomed', 'UNFINISHED'),
(7, timestamp '2026-12-31 04:32:20.744453+00:00', timestamp '2026-12-31 03:32:20.744453+00:00', timestamp '2026-12-31 03:32:20.750172+00:00', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled"', null, null, null, null, null, null, null, null),
(8, timestamp '2026-12-31 04:32:20.769187+00:00', timestamp '2026-12-31 03:32:20.769187+00:00', timestamp '2026-12-31 03:32:20.770305+00:00', null, null, -3, 0, 0, 0, false, false, 'orders', 'READY', 'released', null, '{"customer":"Köln 🎄 ''a'' \\","amount":19.90,"due":"2027-03-01T00:30:00Z"}', '{"tenant":"t1"}', null, null, null, null, null, null, null),
(9, timestamp '2026-12-31 03:32:20.771911+00:00', timestamp '2026-12-31 03:32:20.771911+00:00', timestamp '2026-12-31 03:32:20.806202+00:00', timestamp '2026-12-31 03:32:20.790006+00:00', null, 0, 1, 0, 0, false, false, 'rated', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null),
(10, timestamp '2026-12-31 03:32:20.771911+00:00', timestamp '2026-12-31 03:32:20.771911+00:00', timestamp '2026-12-31 03:32:20.773018+00:00', null, null, 0, 0, 0, 0, false, false, 'rated', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null),
(11, timestamp '2026-12-31 03:32:20.830691+00:00', timestamp '2026-12-31 03:32:20.830691+00:00', timestamp '2026-12-31 03:32:20.832226+00:00', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 1"', null, null, null, null, null, null, null, null),
(12, timestamp '2026-12-31 03:32:20.830691+00:00', timestamp '2026-12-31 03:32:20.830691+00:00', timestamp '2026-12-31 03:32:20.833860+00:00', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 2"', null, null, null, null, null, null, null, null),
(13, timestamp '2026-12-31 04:32:20.845186+00:00', timestamp '2026-12-31 03:32:20.845186+00:00', timestamp '2026-12-31 03:32:20.848343+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unstarted"', null, null, null, null, null, null, 'unstarted', 'UNSTARTED'),
(14, timestamp '2026-12-31 03:32:20.859779+00:00', timestamp '2026-12-31 03:32:20.859779+00:00', timestamp '2026-12-31 03:32:20.871848+00:00', timestamp '2026-12-31 03:32:20.871848+00:00', 901257504780270848, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in line"', null, null, null, null, 1, 'a', null, null),
(15, timestamp '2026-12-31 03:32:20.859779+00:00', timestamp '2026-12-31 03:32:20.859779+00:00', timestamp '2026-12-31 03:32:20.862167+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"second"', null, null, null, null, 2, 'a', null, null),
(16, timestamp '2026-12-31 03:32:20.859779+00:00', timestamp '2026-12-31 03:32:20.859779+00:00', timestamp '2026-12-31 03:32:20.862725+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"third"', null, null, null, null, 3, 'a', null, null),
(17, timestamp '2026-12-31 03:32:20.952220+00:00', timestamp '2026-12-31 03:32:20.952220+00:00', timestamp '2026-12-31 03:32:20.976319+00:00', timestamp '2026-12-31 03:32:20.960846+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in line"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, 1, 'b', null, null),
(18, timestamp '2026-12-31 04:32:20.957318+00:00', timestamp '2026-12-31 03:32:20.957318+00:00', timestamp '2026-12-31 03:32:20.997000+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a failure"', null, null, null, null, 2, 'b', null, null),
(19, timestamp '2026-12-31 03:32:21.006997+00:00', timestamp '2026-12-31 03:32:21.006997+00:00', timestamp '2026-12-31 03:32:21.008367+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"follow-up"', null, null, null, null, null, null, null, null),
(20, timestamp '2026-12-31 03:32:21.011450+00:00', timestamp '2026-12-31 03:32:21.011450+00:00', timestamp '2026-12-31 03:32:21.043422+00:00', timestamp '2026-12-31 03:32:21.023628+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"member"', null, null, null, 1, null, null, null, null),
(21, timestamp '2026-12-31 03:32:21.011450+00:00', timestamp '2026-12-31 03:32:21.011450+00:00', timestamp '2026-12-31 03:32:21.039854+00:00', timestamp '2026-12-31 03:32:21.023628+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in a group"', null, null, 'dev.rowcall.NonRetryableException: Planned
', 1, null, null, null, null),
(22, timestamp '2026-12-31 03:32:21.011450+00:00', timestamp '2026-12-31 03:32:21.011450+00:00', timestamp '2026-12-31 03:32:21.023628+00:00', timestamp '2026-12-31 03:32:21.023628+00:00', 901257504780270850, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in a group"', null, null, null, 1, null, null, null, null),
(23, timestamp '2026-12-31 03:32:21.067174+00:00', timestamp '2026-12-31 03:32:21.024063+00:00', timestamp '2026-12-31 03:32:21.098087+00:00', timestamp '2026-12-31 03:32:21.078637+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"early follow-up"', null, null, null, null, null, null, null, null),
(24, timestamp '2026-12-31 03:32:21.027661+00:00', timestamp '2026-12-31 03:32:21.027661+00:00', timestamp '2026-12-31 03:32:21.061231+00:00', timestamp '2026-12-31 03:32:21.037691+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"only member"', null, null, null, 2, null, null, null, null),
(25, timestamp '2026-12-31 03:32:27.157005+00:00', timestamp '2026-12-31 03:32:27.157005+00:00', timestamp '2026-12-31 03:32:27.164986+00:00', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled first"', null, null, null, null, 1, 'c', null, null),
(26, timestamp '2026-12-31 03:32:27.157005+00:00', timestamp '2026-12-31 03:32:27.157005+00:00', timestamp '2026-12-31 03:32:27.159045+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"after a cancel"', null, null, null, null, 2, 'c', null, null),
(27, timestamp '2026-12-31 03:32:27.171034+00:00', timestamp '2026-12-31 03:32:27.171034+00:00', timestamp '2026-12-31 03:32:27.174022+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unseen"', null, null, null, null, null, null, null, null);
alter table ROWCALL_JOB alter column ID restart with 28;
delete from ROWCALL_LEASE;
insert into ROWCALL_LEASE (ID, QUEUE, NODE, EXPIRES_AT) values
(901257504780270843, 'work', 'released', timestamp '2026-12-31 03:33:20.528858+00:00'),
(901257504780270844, 'work', 'released', timestamp '2026-12-31 03:33:20.584446+00:00'),
(901257504780270848, 'work', 'released', timestamp '2026-12-31 03:33:20.876142+00:00'),
(901257504780270850, 'work', 'released', timestamp '2026-12-31 03:33:21.027539+00:00'),
(901257504780270859, 'newsletter', 'released', timestamp '2026-12-31 03:33:21.580362+00:00'),
(901257504780270865, 'newsletter', 'released', timestamp '2026-12-31 03:33:21.750421+00:00');
delete from ROWCALL_LIMIT;
insert into ROWCALL_LIMIT (QUEUE, NEXT_START) values
('rated', 1798691540682724000);
delete from ROWCALL_NODE;
insert into ROWCALL_NODE (ID, NAME, STARTED_AT, SEEN_AT, REPORT) values
('6a64529f-d295-4a3a-8381-7f5e2c8401e6', 'released', timestamp '2026-12-31 03:32:19.735477+00:00', timestamp '2026-12-31 03:32:20.173544+00:00', '{"queues":{"batches":{"rateLimit":null,"globalConcurrency":null},"newsletter":{"rateLimit":null,"globalConcurrency":null},"nightly":{"rateLimit":null,"globalConcurrency":null},"orders":{"rateLimit":null,"globalConcurrency":2},"rated":{"rateLimit":"1/h","globalConcurrency":null},"work":{"rateLimit":null,"globalConcurrency":null}},"notificationsExpected":false,"whyPolling":"HSQLDB has no notifications"}');
delete from ROWCALL_ORDER_KEY;
insert into ROWCALL_ORDER_KEY (ID, ORDER_KEY, QUEUE, LAST_TURN) overriding system value values
(1, 'a', 'work', 3),
(2, 'b', 'work', 2),
(3, 'c', 'work', 2);
alter table ROWCALL_ORDER_KEY alter column ID restart with 4;
delete from ROWCALL_PAUSE;
insert into ROWCALL_PAUSE (QUEUE, PAUSED_AT) values
('batches', timestamp '2026-12-31 03:32:20.828637+00:00');
delete from ROWCALL_PROGRESS;
insert into ROWCALL_PROGRESS (JOB_ID, CLAIMED_AT, PERCENT_DONE, MESSAGE) values
(5, timestamp '2026-12-31 03:32:20.525491+00:00', 40, 'Page 4'),
(6, timestamp '2026-12-31 03:32:20.582005+00:00', 40, 'Page 4'),
(14, timestamp '2026-12-31 03:32:20.871848+00:00', 40, 'Page 4'),
(22, timestamp '2026-12-31 03:32:21.023628+00:00', 40, 'Page 4');
delete from ROWCALL_SCHEDULE;
insert into ROWCALL_SCHEDULE (NAME, QUEUE, CRON, TIME_ZONE, NEXT_RUN_AT, ANNOTATED, PRIORITY, PAYLOAD, HEADERS) values
('@nightly', 'nightly', '0 0 3 * * *', 'Europe/Berlin', timestamp '2027-01-01 02:00:00.000000+00:00', true, 0, '', null),
('renewal', 'work', '0 0 4 * * *', 'Asia/Kathmandu', timestamp '2026-12-31 22:15:00.000000+00:00', false, 2, '"scheduled"', null);
delete from ROWCALL_SECRET;
insert into ROWCALL_SECRET (NAME, SECRET) values
('unsubscribe', '0781c2802edd9bae58eca91323cddb64e60dd5842559efcd481cfb7d466c6562');
delete from ROWCALL_SUBSCRIPTION;
insert into ROWCALL_SUBSCRIPTION (TOPIC, QUEUE) values
('order-placed', 'rated'),
('order-placed', 'work');
delete from ROWCALL_SUPPRESSION;
insert into ROWCALL_SUPPRESSION (EMAIL_HASH, EMAIL, REASON, SUPPRESSED_AT) values
('3438c5afb0cea186caa422172b646a12c00f488e93c70f7aadfa5e7402675f89', 'skipped@example.com', 'UNSUBSCRIBED', timestamp '2026-12-31 03:32:21.272993+00:00'),
('9eadb08e6b6f2014cf6d4d05e413db77f1b69b2afaa2ff7ecdef71f8d7ac1ddb', 'complained@example.com', 'COMPLAINED', timestamp '2026-12-31 03:32:27.179531+00:00'),
('edcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34', null, 'BOUNCED', timestamp '2026-12-31 03:32:21.494860+00:00');
