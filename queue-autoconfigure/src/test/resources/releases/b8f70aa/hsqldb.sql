delete from NEWSLETTER;
insert into NEWSLETTER (NEWSLETTER_ID, NEWSLETTER_CONTENT, NEWSLETTER_STATUS, NEWSLETTER_STATUS_DATE, NEWSLETTER_SUBJECT, NEWSLETTER_FROM, NEWSLETTER_SEND_AT, NEWSLETTER_TEMPLATE, NEWSLETTER_STALL, NEWSLETTER_TOKEN) overriding system value values
(1, 'Hello', 'SENT', timestamp '2026-12-31 03:38:57.004852+00:00', 'Sent', null, timestamp '2026-12-31 03:38:56.731469+00:00', true, null, 'c2018777-6091-4c50-a1c2-ea4011fa5cfc'),
(2, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:38:56.793650+00:00', 'Deferred', null, timestamp '2026-12-31 03:38:56.792861+00:00', true, null, '03123f49-d949-47e4-8dbf-81d6ac8d6abd'),
(3, 'Hello', 'DRAFT', timestamp '2026-12-31 03:38:56.810081+00:00', 'Draft', null, null, true, null, null),
(4, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:38:56.817326+00:00', 'Scheduled', null, timestamp '2026-12-31 04:38:56.816180+00:00', true, null, null),
(5, '{{name}} in {{town}}', 'PROCESSING', timestamp '2026-12-31 03:38:57.006925+00:00', 'Sending', 'news@example.com', timestamp '2026-12-31 03:38:56.867105+00:00', true, null, '095853c8-54b9-462a-8a05-f8e81cc8938a'),
(6, 'Hello', 'PAUSED', timestamp '2026-12-31 03:39:01.552483+00:00', 'Paused', null, timestamp '2026-12-31 03:39:01.546062+00:00', true, null, null),
(7, 'Hello', 'CANCELLED', timestamp '2026-12-31 03:39:01.564141+00:00', 'Cancelled', null, timestamp '2026-12-31 03:39:01.561913+00:00', true, null, null);
alter table NEWSLETTER alter column NEWSLETTER_ID restart with 8;
delete from NEWSLETTER_RECIPIENT;
insert into NEWSLETTER_RECIPIENT (NEWSLETTER_ID, NEWSLETTER_RECIPIENT_EMAIL, NEWSLETTER_RECIPIENT_STATUS, NEWSLETTER_RECIPIENT_STATUS_DATE, NEWSLETTER_RECIPIENT_ID, NEWSLETTER_RECIPIENT_NAME, NEWSLETTER_RECIPIENT_FIELDS, RUN_AT, CLAIMED_AT, LEASE_ID, ATTEMPTS, RECOVERIES, CRASHES, START_MARKED, CANCEL_REQUESTED, PROCESSED_BY, LAST_ERROR) overriding system value values
(1, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:38:56.759697+00:00', 1, null, null, timestamp '2026-12-31 03:38:56.725765+00:00', timestamp '2026-12-31 03:38:56.749920+00:00', null, 1, 0, 0, false, false, 'released', null),
(1, 'skipped@example.com', 'SKIPPED', timestamp '2026-12-31 03:38:56.771335+00:00', 2, null, null, timestamp '2026-12-31 03:38:56.725765+00:00', timestamp '2026-12-31 03:38:56.763429+00:00', null, 1, 0, 0, false, false, 'released', null),
(2, 'deferred@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:56.803515+00:00', 4, null, null, timestamp '2026-12-31 04:25:10.533515+00:00', timestamp '2026-12-31 03:38:56.798325+00:00', null, 1, 0, 0, false, false, 'released', 'java.lang.IllegalStateException: Over quota
'),
(3, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:56.811644+00:00', 5, null, null, timestamp '2026-12-31 03:38:56.811644+00:00', null, null, 0, 0, 0, false, false, null, null),
(4, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:56.815490+00:00', 6, null, null, timestamp '2026-12-31 03:38:56.815490+00:00', null, null, 0, 0, 0, false, false, null, null),
(5, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:38:56.880287+00:00', 7, 'Ann', '{"town":"Zürich"}', timestamp '2026-12-31 03:38:56.865379+00:00', timestamp '2026-12-31 03:38:56.872526+00:00', null, 1, 0, 0, false, false, 'released', null),
(5, 'bo@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:57.164981+00:00', 11, 'Bo', '{"town":"Genève"}', timestamp '2026-12-31 03:38:56.865379+00:00', timestamp '2026-12-31 03:38:56.872526+00:00', null, 0, 0, 0, false, false, 'released', null),
(5, 'complained@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:57.164981+00:00', 10, null, '{"town":"Sion"}', timestamp '2026-12-31 03:38:56.865379+00:00', timestamp '2026-12-31 03:38:56.872526+00:00', null, 0, 0, 0, false, false, 'released', null),
(5, 'hangs@example.com', 'PROCESSING', timestamp '2026-12-31 03:38:56.872526+00:00', 9, 'Hal', '{"town":"Chur"}', timestamp '2026-12-31 03:38:56.865379+00:00', timestamp '2026-12-31 03:38:56.872526+00:00', 2806036827031944388, 1, 0, 0, false, false, 'released', null),
(5, 'refused@example.com', 'FAILED', timestamp '2026-12-31 03:38:56.884501+00:00', 8, null, '{"town":"Bern"}', timestamp '2026-12-31 03:38:56.865379+00:00', timestamp '2026-12-31 03:38:56.872526+00:00', null, 1, 0, 0, false, false, 'released', 'dev.rowcall.NonRetryableException: No such mailbox
'),
(6, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:01.540085+00:00', 12, null, null, timestamp '2026-12-31 03:39:01.540085+00:00', null, null, 0, 0, 0, false, false, null, null),
(7, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:01.560229+00:00', 13, null, null, timestamp '2026-12-31 03:39:01.560229+00:00', null, null, 0, 0, 0, false, false, null, null);
alter table NEWSLETTER_RECIPIENT alter column NEWSLETTER_RECIPIENT_ID restart with 14;
delete from ROWCALL_ACTIVITY;
delete from ROWCALL_ATTEMPT;
insert into ROWCALL_ATTEMPT (ID, JOB_ID, ATTEMPT, ENDING, NODE, CLAIMED_AT, ENDED_AT, ERROR) overriding system value values
(1, 3, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:56.025479+00:00', timestamp '2026-12-31 03:38:56.045603+00:00', 'dev.rowcall.NonRetryableException: Planned
'),
(2, 4, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:56.061147+00:00', timestamp '2026-12-31 03:38:56.077006+00:00', 'java.lang.IllegalStateException: Planned
'),
(3, 5, 1, 'SNOOZED', 'released', timestamp '2026-12-31 03:38:56.105373+00:00', timestamp '2026-12-31 03:38:56.120618+00:00', null),
(4, 18, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:56.562032+00:00', timestamp '2026-12-31 03:38:56.574266+00:00', 'dev.rowcall.NonRetryableException: Planned
'),
(5, 22, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:56.601482+00:00', timestamp '2026-12-31 03:38:56.612987+00:00', 'dev.rowcall.NonRetryableException: Planned
'),
(6, 31, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:56.985114+00:00', timestamp '2026-12-31 03:38:56.993917+00:00', 'dev.rowcall.RetryAfterException: Retry after PT1H
'),
(7, 43, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:57.263192+00:00', timestamp '2026-12-31 03:38:57.284848+00:00', 'dev.rowcall.StepFailedException: The step ''charge'' failed: dev.rowcall.NonRetryableException: Declined
	at dev.rowcall.workflow.WorkflowRun.lambda$step$13(WorkflowRun.java:203)
	at java.base/java.util.Optional.ifPresent(Optional.java:178)
	at dev.rowcall.workflow.WorkflowRun.step(WorkflowRun.java:201)
	at dev.rowcall.workflow.WorkflowRun.step(WorkflowRun.java:85)
	at dev.rowcall.release.WorkflowProgram.middle(WorkflowProgram.java:65)
	at dev.rowcall.release.WorkflowProgram.run(WorkflowProgram.java:23)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at dev.rowcall.listener.ListenerMethod.lambda$code$5(ListenerMethod.java:248)
	at dev.rowcall.listener.Call.run(Call.java:50)
	at dev.rowcall.workflow.WorkflowRun.goForward(WorkflowRun.java:155)
	at dev.rowcall.workflow.WorkflowRun.run(WorkflowRun.java:71)
	at dev.rowcall.workflow.Workflows.run(Workflows.java:39)
	at dev.rowcall.listener.Handlers.lambda$of$1(Handlers.java:49)
	at dev.rowcall.listener.InterceptedHandler$Chain.proceed(InterceptedHandler.java:58)
	at dev.rowcall.listener.InterceptedHandler.handle(InterceptedHandler.java:34)
	at dev.rowcall.engine.AttemptRunner.execute(AttemptRunner.java:184)
	at dev.rowcall.engine.AttemptRunner.run(AttemptRunner.java:50)
	at dev.rowcall.engine.QueueRunner.run(QueueRunner.java:105)
	at dev.rowcall.engine.Workers.work(Workers.java:117)
	at dev.rowcall.engine.Workers.lambda$startWorker$0(Workers.java:104)
	at java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)
	at java.base/java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:635)
	at java.base/java.lang.Thread.run(Thread.java:840)
'),
(8, 44, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:57.305120+00:00', timestamp '2026-12-31 03:38:57.320146+00:00', 'dev.rowcall.NonRetryableException: Planned
'),
(9, 44, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:57.324975+00:00', timestamp '2026-12-31 03:38:57.343340+00:00', 'dev.rowcall.NonRetryableException: Planned'),
(10, 45, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:57.356442+00:00', timestamp '2026-12-31 03:38:57.368482+00:00', 'dev.rowcall.NonRetryableException: Planned
'),
(11, 45, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:57.373173+00:00', timestamp '2026-12-31 03:38:57.388526+00:00', 'The compensation ''release'' failed for good, as one of 1: dev.rowcall.NonRetryableException: The shelf is gone
dev.rowcall.NonRetryableException: Planned'),
(12, 46, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:57.399011+00:00', timestamp '2026-12-31 03:38:57.413247+00:00', 'The step ''charge'' failed: dev.rowcall.RetryAfterException: Retry after PT1H
'),
(13, 58, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:57.725854+00:00', timestamp '2026-12-31 03:38:57.737940+00:00', 'dev.rowcall.NonRetryableException: Planned
');
alter table ROWCALL_ATTEMPT alter column ID restart with 14;
delete from ROWCALL_BULK;
insert into ROWCALL_BULK (ID, KIND, DESCRIPTION, JOB_STATUS, CHANGED_SINCE, CHANGED_BEFORE, ERROR_TEXT, ASKED_AT, TOTAL, HANDLED, CHANGED, LAST_JOB, FINISHED_AT) overriding system value values
(1, 'RUN_NOW', 'Run now: queue nothing', null, null, null, null, timestamp '2026-12-31 03:38:57.011965+00:00', 0, 0, 0, 0, timestamp '2026-12-31 03:38:57.026939+00:00'),
(2, 'CANCEL', 'Cancel: partition bulk', null, null, null, null, timestamp '2026-12-31 03:39:01.574101+00:00', 2, 0, 0, 0, null);
alter table ROWCALL_BULK alter column ID restart with 3;
delete from ROWCALL_BULK_JOB;
insert into ROWCALL_BULK_JOB (BULK_ID, JOB_ID) values
(2, 62),
(2, 63);
delete from ROWCALL_EXCLUSION;
insert into ROWCALL_EXCLUSION (NEWSLETTER_ID, EMAIL_HASH) values
(5, '5c50c884430dcb6445ad06d2bea7cbaf10cda75ced21afbb746baebbad8e1d84');
delete from ROWCALL_EXPIRY;
insert into ROWCALL_EXPIRY (ID, JOB_ID, DUE_AT) overriding system value values
(2, 30, timestamp '2026-12-31 04:38:56.980076+00:00');
alter table ROWCALL_EXPIRY alter column ID restart with 3;
delete from ROWCALL_GROUP;
insert into ROWCALL_GROUP (ID, TOTAL, FAILED, CANCELLED, FOLLOW_UP_ID, FINISHED_AT) overriding system value values
(1, 3, 0, 0, 20, null),
(2, 1, 0, 0, 24, timestamp '2026-12-31 03:38:56.626127+00:00');
alter table ROWCALL_GROUP alter column ID restart with 3;
delete from ROWCALL_JOB;
insert into ROWCALL_JOB (ID, RUN_AT, ENQUEUED_AT, STATUS_DATE, CLAIMED_AT, LEASE_ID, PRIORITY, ATTEMPTS, RECOVERIES, CRASHES, START_MARKED, CANCEL_REQUESTED, QUEUE, STATUS, ENQUEUED_BY, PROCESSED_BY, PAYLOAD, HEADERS, TRACE, LAST_ERROR, GROUP_ID, ORDER_TURN, ORDER_KEY, UNIQUE_KEY, UNIQUE_SCOPE, EXPIRY_MS, RESULT_JSON, PARENT_ID, STAGE, RETRY_STAGE, WAITS_FOR, WAKE_AFTER, PARTITION_KEY, PARTITION_PRIORITY) overriding system value values
(1, timestamp '2026-12-31 03:38:55.328214+00:00', timestamp '2026-12-31 03:38:55.328214+00:00', timestamp '2026-12-31 03:38:56.003415+00:00', timestamp '2026-12-31 03:38:55.961008+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(2, timestamp '2026-12-31 03:38:55.103607+00:00', timestamp '2026-12-31 03:38:55.332504+00:00', timestamp '2026-12-31 03:38:56.004312+00:00', timestamp '2026-12-31 03:38:55.960865+00:00', null, 0, 1, 0, 0, false, false, 'mailbox', 'DONE', 'released', 'released', '"2026-12-31T03:38:55.103607Z"', null, null, null, null, null, null, 'rowcall:schedule:@mailbox', 'UNFINISHED', null, null, null, null, null, null, null, '', null),
(3, timestamp '2026-12-31 03:38:56.016874+00:00', timestamp '2026-12-31 03:38:56.016874+00:00', timestamp '2026-12-31 03:38:56.047836+00:00', timestamp '2026-12-31 03:38:56.025479+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(4, timestamp '2026-12-31 04:26:55.870336+00:00', timestamp '2026-12-31 03:38:56.053165+00:00', timestamp '2026-12-31 03:38:56.083336+00:00', timestamp '2026-12-31 03:38:56.061147+00:00', null, 0, 1, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"retries"', null, null, 'java.lang.IllegalStateException: Planned
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(5, timestamp '2026-12-31 04:38:56.121964+00:00', timestamp '2026-12-31 03:38:56.098228+00:00', timestamp '2026-12-31 03:38:56.121964+00:00', timestamp '2026-12-31 03:38:56.105373+00:00', null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"snoozes"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(6, timestamp '2026-12-31 03:38:56.130187+00:00', timestamp '2026-12-31 03:38:56.130187+00:00', timestamp '2026-12-31 03:38:56.136063+00:00', timestamp '2026-12-31 03:38:56.136063+00:00', 2806036827031944369, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(7, timestamp '2026-12-31 03:38:56.149497+00:00', timestamp '2026-12-31 03:38:56.149497+00:00', timestamp '2026-12-31 03:38:56.159060+00:00', timestamp '2026-12-31 03:38:56.159060+00:00', 2806036827031944370, 0, 1, 0, 0, false, true, 'work', 'PROCESSING', 'released', 'released', '"hangs until it is cancelled"', null, null, null, null, null, null, 'doomed', 'UNFINISHED', null, null, null, null, null, null, null, '', null),
(8, timestamp '2026-12-31 04:38:56.356388+00:00', timestamp '2026-12-31 03:38:56.356388+00:00', timestamp '2026-12-31 03:38:56.361364+00:00', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(9, timestamp '2026-12-31 04:38:56.372367+00:00', timestamp '2026-12-31 03:38:56.372367+00:00', timestamp '2026-12-31 03:38:56.372367+00:00', null, null, -3, 0, 0, 0, false, false, 'orders', 'READY', 'released', null, '{"customer":"Köln 🎄 ''a'' \\","amount":19.90,"due":"2027-03-01T00:30:00Z"}', '{"tenant":"t1"}', null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(10, timestamp '2026-12-31 03:38:56.373785+00:00', timestamp '2026-12-31 03:38:56.373785+00:00', timestamp '2026-12-31 03:38:56.400188+00:00', timestamp '2026-12-31 03:38:56.386393+00:00', null, 0, 1, 0, 0, false, false, 'rated', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(11, timestamp '2026-12-31 03:38:56.373785+00:00', timestamp '2026-12-31 03:38:56.373785+00:00', timestamp '2026-12-31 03:38:56.373785+00:00', null, null, 0, 0, 0, 0, false, false, 'rated', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(12, timestamp '2026-12-31 03:38:56.406974+00:00', timestamp '2026-12-31 03:38:56.406974+00:00', timestamp '2026-12-31 03:38:56.406974+00:00', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(13, timestamp '2026-12-31 03:38:56.406974+00:00', timestamp '2026-12-31 03:38:56.406974+00:00', timestamp '2026-12-31 03:38:56.406974+00:00', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(14, timestamp '2026-12-31 04:38:56.417565+00:00', timestamp '2026-12-31 03:38:56.417565+00:00', timestamp '2026-12-31 03:38:56.417565+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unstarted"', null, null, null, null, null, null, 'unstarted', 'UNSTARTED', null, null, null, null, null, null, null, '', null),
(15, timestamp '2026-12-31 03:38:56.424433+00:00', timestamp '2026-12-31 03:38:56.424433+00:00', timestamp '2026-12-31 03:38:56.431143+00:00', timestamp '2026-12-31 03:38:56.431143+00:00', 2806036827031944374, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in line"', null, null, null, null, 1, 'a', null, null, null, null, null, null, null, null, null, '', null),
(16, timestamp '2026-12-31 03:38:56.424433+00:00', timestamp '2026-12-31 03:38:56.424433+00:00', timestamp '2026-12-31 03:38:56.424433+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"second"', null, null, null, null, 2, 'a', null, null, null, null, null, null, null, null, null, '', null),
(17, timestamp '2026-12-31 03:38:56.424433+00:00', timestamp '2026-12-31 03:38:56.424433+00:00', timestamp '2026-12-31 03:38:56.424433+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"third"', null, null, null, null, 3, 'a', null, null, null, null, null, null, null, null, null, '', null),
(18, timestamp '2026-12-31 03:38:56.553939+00:00', timestamp '2026-12-31 03:38:56.553939+00:00', timestamp '2026-12-31 03:38:56.575626+00:00', timestamp '2026-12-31 03:38:56.562032+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in line"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, 1, 'b', null, null, null, null, null, null, null, null, null, '', null),
(19, timestamp '2026-12-31 04:38:56.560532+00:00', timestamp '2026-12-31 03:38:56.560532+00:00', timestamp '2026-12-31 03:38:56.584517+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a failure"', null, null, null, null, 2, 'b', null, null, null, null, null, null, null, null, null, '', null),
(20, timestamp '2026-12-31 03:38:56.591257+00:00', timestamp '2026-12-31 03:38:56.591257+00:00', timestamp '2026-12-31 03:38:56.591257+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"follow-up"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(21, timestamp '2026-12-31 03:38:56.592764+00:00', timestamp '2026-12-31 03:38:56.592764+00:00', timestamp '2026-12-31 03:38:56.614762+00:00', timestamp '2026-12-31 03:38:56.601482+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"member"', null, null, null, 1, null, null, null, null, null, null, null, null, null, null, null, '', null),
(22, timestamp '2026-12-31 03:38:56.592764+00:00', timestamp '2026-12-31 03:38:56.592764+00:00', timestamp '2026-12-31 03:38:56.614342+00:00', timestamp '2026-12-31 03:38:56.601482+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in a group"', null, null, 'dev.rowcall.NonRetryableException: Planned
', 1, null, null, null, null, null, null, null, null, null, null, null, '', null),
(23, timestamp '2026-12-31 03:38:56.592764+00:00', timestamp '2026-12-31 03:38:56.592764+00:00', timestamp '2026-12-31 03:38:56.601482+00:00', timestamp '2026-12-31 03:38:56.601482+00:00', 2806036827031944376, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in a group"', null, null, null, 1, null, null, null, null, null, null, null, null, null, null, null, '', null),
(24, timestamp '2026-12-31 03:38:56.626480+00:00', timestamp '2026-12-31 03:38:56.595713+00:00', timestamp '2026-12-31 03:38:56.647935+00:00', timestamp '2026-12-31 03:38:56.635870+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"early follow-up"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(25, timestamp '2026-12-31 03:38:56.596964+00:00', timestamp '2026-12-31 03:38:56.596964+00:00', timestamp '2026-12-31 03:38:56.621047+00:00', timestamp '2026-12-31 03:38:56.611231+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"only member"', null, null, null, 2, null, null, null, null, null, null, null, null, null, null, null, '', null),
(26, timestamp '2026-12-31 03:38:56.912534+00:00', timestamp '2026-12-31 03:38:56.912534+00:00', timestamp '2026-12-31 03:38:56.944728+00:00', timestamp '2026-12-31 03:38:56.917059+00:00', null, 0, 1, 0, 0, false, false, 'quotes', 'DONE', 'released', 'released', '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, null, null, null, null, '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, '', null),
(27, timestamp '2026-12-31 04:38:56.952171+00:00', timestamp '2026-12-31 03:38:56.952171+00:00', timestamp '2026-12-31 03:38:56.952171+00:00', null, null, 0, 0, 0, 0, false, false, 'quotes', 'READY', 'released', null, '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(28, timestamp '2026-12-31 04:38:56.957189+00:00', timestamp '2026-12-31 03:38:56.954997+00:00', timestamp '2026-12-31 03:38:56.954997+00:00', null, null, 0, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"debounced 2"', null, null, null, null, null, null, 'rowcall:debounce:key', 'UNSTARTED', null, null, null, null, null, null, null, '', null),
(29, timestamp '2026-12-31 03:38:56.958736+00:00', timestamp '2026-12-31 03:38:56.958736+00:00', timestamp '2026-12-31 03:38:56.966890+00:00', null, null, 0, 0, 0, 0, false, false, 'unheard', 'CANCELLED', 'released', null, '"expired"', null, null, 'The job expired, because it had not started in time', null, null, null, null, null, 1, null, null, null, null, null, null, '', null),
(30, timestamp '2026-12-31 03:38:56.977528+00:00', timestamp '2026-12-31 03:38:56.977528+00:00', timestamp '2026-12-31 03:38:56.977528+00:00', null, null, 0, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"expires"', null, null, null, null, null, null, 'expires', 'UNFINISHED', 3600000, null, null, null, null, null, null, '', null),
(31, timestamp '2026-12-31 04:38:56.995187+00:00', timestamp '2026-12-31 03:38:56.982180+00:00', timestamp '2026-12-31 03:38:56.995187+00:00', timestamp '2026-12-31 03:38:56.985114+00:00', null, 0, 1, 0, 0, false, false, 'tenants', 'READY', 'released', 'released', '"busy"', null, null, 'dev.rowcall.RetryAfterException: Retry after PT1H
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(32, timestamp '2026-12-31 03:38:57.039172+00:00', timestamp '2026-12-31 03:38:57.039172+00:00', timestamp '2026-12-31 03:38:57.039172+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"waits"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'paused', 0),
(33, timestamp '2026-12-31 03:38:57.044119+00:00', timestamp '2026-12-31 03:38:57.044119+00:00', timestamp '2026-12-31 03:38:57.079938+00:00', timestamp '2026-12-31 03:38:57.071776+00:00', null, 2147000000, 1, 0, 0, false, false, 'tenants', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'slow', 0),
(34, timestamp '2026-12-31 03:38:57.044119+00:00', timestamp '2026-12-31 03:38:57.044119+00:00', timestamp '2026-12-31 03:38:57.044119+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'slow', 0),
(35, timestamp '2026-12-31 03:38:57.084083+00:00', timestamp '2026-12-31 03:38:57.084083+00:00', timestamp '2026-12-31 03:38:57.095149+00:00', timestamp '2026-12-31 03:38:57.095149+00:00', 2806036827031944396, 2147000000, 1, 0, 0, false, false, 'tenants', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', 0),
(36, timestamp '2026-12-31 03:38:57.106837+00:00', timestamp '2026-12-31 03:38:57.106837+00:00', timestamp '2026-12-31 03:38:57.106837+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"low"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', -1),
(37, timestamp '2026-12-31 03:38:57.108222+00:00', timestamp '2026-12-31 03:38:57.108222+00:00', timestamp '2026-12-31 03:38:57.108222+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"high"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', 7),
(38, timestamp '2026-12-31 03:38:57.109225+00:00', timestamp '2026-12-31 03:38:57.119727+00:00', timestamp '2026-12-31 03:38:57.144441+00:00', timestamp '2026-12-31 03:38:57.135410+00:00', null, 2147000000, 1, 0, 0, false, false, 'tenants', 'DONE', 'released', 'released', '"at a rate"', null, null, null, null, null, null, 'rowcall:schedule:rate', 'UNFINISHED', null, null, null, null, null, null, null, 'clock', 0),
(39, timestamp '2026-12-31 03:38:57.112915+00:00', timestamp '2026-12-31 03:38:57.128377+00:00', timestamp '2026-12-31 03:38:57.140796+00:00', timestamp '2026-12-31 03:38:57.140796+00:00', 2806036827031944401, 0, 1, 0, 0, false, false, 'tenants', 'PROCESSING', 'released', 'released', '"hangs after a delay"', null, null, null, null, null, null, 'rowcall:schedule:delay', 'UNFINISHED', null, null, null, null, null, null, null, '', null),
(40, timestamp '2026-12-31 03:38:57.173252+00:00', timestamp '2026-12-31 03:38:57.173252+00:00', timestamp '2026-12-31 03:38:57.173252+00:00', null, null, 0, 0, 0, 0, false, false, 'refreshes', 'READY', 'released', null, '"passed over"', null, null, null, null, null, null, 'key', 'UNSTARTED', null, null, null, null, null, null, null, '', null),
(41, timestamp '2026-12-31 03:38:57.236110+00:00', timestamp '2026-12-31 03:38:57.175340+00:00', timestamp '2026-12-31 03:38:57.250667+00:00', timestamp '2026-12-31 03:38:57.240569+00:00', null, 0, 1, 0, 0, false, false, 'flows', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, 'succeeds', 'UNFINISHED', null, '"reserved, shipped"', null, 'RUNNING', null, null, timestamp '2026-12-31 03:38:57.216164+00:00', '', null),
(42, timestamp '2026-12-31 03:38:57.210859+00:00', timestamp '2026-12-31 03:38:57.210859+00:00', timestamp '2026-12-31 03:38:57.226493+00:00', timestamp '2026-12-31 03:38:57.215228+00:00', null, 0, 1, 0, 0, false, false, 'parcels', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, null, null, null, '"shipped"', 41, null, null, null, null, '', null),
(43, timestamp '2026-12-31 03:38:57.259006+00:00', timestamp '2026-12-31 03:38:57.259006+00:00', timestamp '2026-12-31 03:38:57.285725+00:00', timestamp '2026-12-31 03:38:57.263192+00:00', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"fails at a step"', null, null, 'dev.rowcall.StepFailedException: The step ''charge'' failed: dev.rowcall.NonRetryableException: Declined
	at dev.rowcall.workflow.WorkflowRun.lambda$step$13(WorkflowRun.java:203)
	at java.base/java.util.Optional.ifPresent(Optional.java:178)
	at dev.rowcall.workflow.WorkflowRun.step(WorkflowRun.java:201)
	at dev.rowcall.workflow.WorkflowRun.step(WorkflowRun.java:85)
	at dev.rowcall.release.WorkflowProgram.middle(WorkflowProgram.java:65)
	at dev.rowcall.release.WorkflowProgram.run(WorkflowProgram.java:23)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at dev.rowcall.listener.ListenerMethod.lambda$code$5(ListenerMethod.java:248)
	at dev.rowcall.listener.Call.run(Call.java:50)
	at dev.rowcall.workflow.WorkflowRun.goForward(WorkflowRun.java:155)
	at dev.rowcall.workflow.WorkflowRun.run(WorkflowRun.java:71)
	at dev.rowcall.workflow.Workflows.run(Workflows.java:39)
	at dev.rowcall.listener.Handlers.lambda$of$1(Handlers.java:49)
	at dev.rowcall.listener.InterceptedHandler$Chain.proceed(InterceptedHandler.java:58)
	at dev.rowcall.listener.InterceptedHandler.handle(InterceptedHandler.java:34)
	at dev.rowcall.engine.AttemptRunner.execute(AttemptRunner.java:184)
	at dev.rowcall.engine.AttemptRunner.run(AttemptRunner.java:50)
	at dev.rowcall.engine.QueueRunner.run(QueueRunner.java:105)
	at dev.rowcall.engine.Workers.work(Workers.java:117)
	at dev.rowcall.engine.Workers.lambda$startWorker$0(Workers.java:104)
	at java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)
	at java.base/java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:635)
	at java.base/java.lang.Thread.run(Thread.java:840)
', null, null, null, 'fails at a step', 'UNFINISHED', null, null, null, 'RUNNING', null, null, null, '', null),
(44, timestamp '2026-12-31 03:38:57.321100+00:00', timestamp '2026-12-31 03:38:57.301077+00:00', timestamp '2026-12-31 03:38:57.343803+00:00', timestamp '2026-12-31 03:38:57.324975+00:00', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"is undone"', null, null, 'dev.rowcall.NonRetryableException: Planned', null, null, null, 'is undone', 'UNFINISHED', null, null, null, 'FAILING', 'NEVER', null, null, '', null),
(45, timestamp '2026-12-31 03:38:57.368993+00:00', timestamp '2026-12-31 03:38:57.351545+00:00', timestamp '2026-12-31 03:38:57.388880+00:00', timestamp '2026-12-31 03:38:57.373173+00:00', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"fails in its undoing"', null, null, 'The compensation ''release'' failed for good, as one of 1: dev.rowcall.NonRetryableException: The shelf is gone
dev.rowcall.NonRetryableException: Planned', null, null, null, 'fails in its undoing', 'UNFINISHED', null, null, null, 'FAILING', 'FAILING', null, null, '', null),
(46, timestamp '2026-12-31 04:38:57.415769+00:00', timestamp '2026-12-31 03:38:57.394523+00:00', timestamp '2026-12-31 03:38:57.415769+00:00', timestamp '2026-12-31 03:38:57.399011+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"retries a step"', null, null, 'The step ''charge'' failed: dev.rowcall.RetryAfterException: Retry after PT1H
', null, null, null, 'retries a step', 'UNFINISHED', null, null, null, 'RUNNING', null, null, null, '', null),
(47, timestamp '2027-01-30 03:38:57.432236+00:00', timestamp '2026-12-31 03:38:57.424596+00:00', timestamp '2026-12-31 03:38:57.443419+00:00', timestamp '2026-12-31 03:38:57.429490+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"waits"', null, null, null, null, null, null, 'waits', 'UNFINISHED', null, null, null, 'RUNNING', null, 'paid', timestamp '2026-12-31 03:38:57.434997+00:00', '', null),
(48, timestamp '2027-01-30 03:38:57.466220+00:00', timestamp '2026-12-31 03:38:57.458767+00:00', timestamp '2026-12-31 03:38:57.475327+00:00', timestamp '2026-12-31 03:38:57.463110+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is signalled"', null, null, null, null, null, null, 'is signalled', 'UNFINISHED', null, null, null, 'RUNNING', null, 'paid', timestamp '2026-12-31 03:38:57.467407+00:00', '', null),
(49, timestamp '9999-01-01 00:00:00.000000+00:00', timestamp '2026-12-31 03:38:57.486803+00:00', timestamp '2026-12-31 03:39:01.655597+00:00', timestamp '2026-12-31 03:38:57.493560+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is cancelled"', null, null, null, null, null, null, 'is cancelled', 'UNFINISHED', null, null, null, 'CANCELLING', null, '', timestamp '9999-01-01 00:00:00.000000+00:00', '', null),
(50, timestamp '2026-12-31 04:38:57.523742+00:00', timestamp '2026-12-31 03:38:57.516247+00:00', timestamp '2026-12-31 03:38:57.534920+00:00', timestamp '2026-12-31 03:38:57.520366+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"sleeps"', null, null, null, null, null, null, 'sleeps', 'UNFINISHED', null, null, null, 'RUNNING', null, 'rest', timestamp '2026-12-31 03:38:57.526416+00:00', '', null),
(51, timestamp '9999-01-01 00:00:00.000000+00:00', timestamp '2026-12-31 03:38:57.545733+00:00', timestamp '2026-12-31 03:38:57.564623+00:00', timestamp '2026-12-31 03:38:57.550733+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"has a child"', null, null, null, null, null, null, 'has a child', 'UNFINISHED', null, null, null, 'RUNNING', null, 'ship', timestamp '2026-12-31 03:38:57.562282+00:00', '', null),
(52, timestamp '2026-12-31 04:38:57.557420+00:00', timestamp '2026-12-31 03:38:57.557420+00:00', timestamp '2026-12-31 03:38:57.557420+00:00', null, null, 0, 0, 0, 0, false, false, 'parcels', 'READY', 'released', null, '"has a child"', null, null, null, null, null, null, null, null, null, null, 51, null, null, null, null, '', null),
(53, timestamp '9999-01-01 00:00:00.000000+00:00', timestamp '2026-12-31 03:38:57.575829+00:00', timestamp '2026-12-31 03:39:01.659389+00:00', timestamp '2026-12-31 03:38:57.579722+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is cancelled with its child"', null, null, null, null, null, null, 'is cancelled with its child', 'UNFINISHED', null, null, null, 'CANCELLING', null, '', timestamp '9999-01-01 00:00:00.000000+00:00', '', null),
(54, timestamp '2026-12-31 04:38:57.592154+00:00', timestamp '2026-12-31 03:38:57.592154+00:00', timestamp '2026-12-31 03:38:57.592154+00:00', null, null, 0, 0, 0, 0, false, false, 'parcels', 'READY', 'released', null, '"is cancelled with its child"', null, null, null, null, null, null, null, null, null, null, 53, null, null, null, null, '', null),
(55, timestamp '2026-12-31 04:38:57.621189+00:00', timestamp '2026-12-31 03:38:57.609257+00:00', timestamp '2026-12-31 03:38:57.634505+00:00', timestamp '2026-12-31 03:38:57.616320+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"has an early signal"', null, null, null, null, null, null, 'has an early signal', 'UNFINISHED', null, null, null, 'RUNNING', null, 'rest', timestamp '2026-12-31 03:38:57.622492+00:00', '', null),
(56, timestamp '2026-12-31 03:38:57.678880+00:00', timestamp '2026-12-31 03:38:57.647231+00:00', timestamp '2026-12-31 03:38:57.700585+00:00', timestamp '2026-12-31 03:38:57.684171+00:00', null, 0, 1, 0, 0, false, false, 'flows', 'CANCELLED', 'released', 'released', '"was cancelled"', null, null, null, null, null, null, 'was cancelled', 'UNFINISHED', null, null, null, 'CANCELLING', 'NEVER', null, timestamp '9999-01-01 00:00:00.000000+00:00', '', null),
(57, timestamp '2026-12-31 03:38:57.715817+00:00', timestamp '2026-12-31 03:38:57.715817+00:00', timestamp '2026-12-31 03:38:57.721345+00:00', timestamp '2026-12-31 03:38:57.721345+00:00', 2806036827031944431, 0, 1, 0, 0, false, false, 'flows', 'PROCESSING', 'released', 'released', '"hangs in a step"', null, null, null, null, null, null, 'hangs in a step', 'UNFINISHED', null, null, null, 'RUNNING', null, null, null, '', null),
(58, timestamp '2026-12-31 03:38:57.738410+00:00', timestamp '2026-12-31 03:38:57.719146+00:00', timestamp '2026-12-31 03:38:57.741364+00:00', timestamp '2026-12-31 03:38:57.741364+00:00', 2806036827031944433, 0, 1, 0, 0, false, false, 'flows', 'PROCESSING', 'released', 'released', '"hangs in its undoing"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, 'hangs in its undoing', 'UNFINISHED', null, null, null, 'FAILING', null, null, null, '', null),
(59, timestamp '2026-12-31 03:39:01.454245+00:00', timestamp '2026-12-31 03:39:01.454245+00:00', timestamp '2026-12-31 03:39:01.458878+00:00', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled first"', null, null, null, null, 1, 'c', null, null, null, null, null, null, null, null, null, '', null),
(60, timestamp '2026-12-31 03:39:01.454245+00:00', timestamp '2026-12-31 03:39:01.454245+00:00', timestamp '2026-12-31 03:39:01.454245+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"after a cancel"', null, null, null, null, 2, 'c', null, null, null, null, null, null, null, null, null, '', null),
(61, timestamp '2026-12-31 03:39:01.462589+00:00', timestamp '2026-12-31 03:39:01.462589+00:00', timestamp '2026-12-31 03:39:01.462589+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unseen"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(62, timestamp '2026-12-31 03:39:01.566170+00:00', timestamp '2026-12-31 03:39:01.566170+00:00', timestamp '2026-12-31 03:39:01.566170+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"in bulk 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'bulk', 0),
(63, timestamp '2026-12-31 03:39:01.566170+00:00', timestamp '2026-12-31 03:39:01.566170+00:00', timestamp '2026-12-31 03:39:01.566170+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"in bulk 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'bulk', 0);
alter table ROWCALL_JOB alter column ID restart with 64;
delete from ROWCALL_LEASE;
insert into ROWCALL_LEASE (ID, QUEUE, NODE, EXPIRES_AT) values
(2806036827031944369, 'work', 'released', timestamp '2026-12-31 03:39:56.137554+00:00'),
(2806036827031944370, 'work', 'released', timestamp '2026-12-31 03:39:56.161144+00:00'),
(2806036827031944374, 'work', 'released', timestamp '2026-12-31 03:39:56.432202+00:00'),
(2806036827031944376, 'work', 'released', timestamp '2026-12-31 03:39:56.603318+00:00'),
(2806036827031944388, 'newsletter', 'released', timestamp '2026-12-31 03:39:56.873872+00:00'),
(2806036827031944396, 'tenants', 'released', timestamp '2026-12-31 03:39:57.096195+00:00'),
(2806036827031944401, 'tenants', 'released', timestamp '2026-12-31 03:39:57.142516+00:00'),
(2806036827031944405, 'flows', 'released', timestamp '2026-12-31 03:39:57.183016+00:00'),
(2806036827031944406, 'parcels', 'released', timestamp '2026-12-31 03:39:57.215804+00:00'),
(2806036827031944408, 'flows', 'released', timestamp '2026-12-31 03:39:57.241129+00:00'),
(2806036827031944410, 'flows', 'released', timestamp '2026-12-31 03:39:57.264566+00:00'),
(2806036827031944411, 'flows', 'released', timestamp '2026-12-31 03:39:57.306638+00:00'),
(2806036827031944412, 'flows', 'released', timestamp '2026-12-31 03:39:57.325615+00:00'),
(2806036827031944414, 'flows', 'released', timestamp '2026-12-31 03:39:57.357915+00:00'),
(2806036827031944415, 'flows', 'released', timestamp '2026-12-31 03:39:57.373667+00:00'),
(2806036827031944416, 'flows', 'released', timestamp '2026-12-31 03:39:57.399656+00:00'),
(2806036827031944417, 'flows', 'released', timestamp '2026-12-31 03:39:57.430669+00:00'),
(2806036827031944419, 'flows', 'released', timestamp '2026-12-31 03:39:57.463582+00:00'),
(2806036827031944420, 'flows', 'released', timestamp '2026-12-31 03:39:57.494804+00:00'),
(2806036827031944421, 'flows', 'released', timestamp '2026-12-31 03:39:57.521184+00:00'),
(2806036827031944423, 'flows', 'released', timestamp '2026-12-31 03:39:57.551400+00:00'),
(2806036827031944424, 'flows', 'released', timestamp '2026-12-31 03:39:57.580394+00:00'),
(2806036827031944426, 'flows', 'released', timestamp '2026-12-31 03:39:57.619057+00:00'),
(2806036827031944429, 'flows', 'released', timestamp '2026-12-31 03:39:57.652307+00:00'),
(2806036827031944430, 'flows', 'released', timestamp '2026-12-31 03:39:57.687337+00:00'),
(2806036827031944431, 'flows', 'released', timestamp '2026-12-31 03:39:57.721888+00:00'),
(2806036827031944432, 'flows', 'released', timestamp '2026-12-31 03:39:57.726726+00:00'),
(2806036827031944433, 'flows', 'released', timestamp '2026-12-31 03:39:57.741830+00:00');
delete from ROWCALL_LIMIT;
insert into ROWCALL_LIMIT (QUEUE, NEXT_START) values
('rated', 1798691936281224000),
('tenants', 0);
delete from ROWCALL_NODE;
insert into ROWCALL_NODE (ID, NAME, STARTED_AT, SEEN_AT, REPORT) values
('5b1c0a7f-0cf7-4f6a-a9b9-edc236d4d3eb', 'released', timestamp '2026-12-31 03:38:55.242088+00:00', timestamp '2026-12-31 03:38:55.242088+00:00', '{"queues":{"batches":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"flows":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"mailbox":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"newsletter":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"nightly":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"orders":{"rateLimit":null,"globalConcurrency":2,"partitionRateLimit":null,"partitionConcurrency":null},"parcels":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"quotes":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"rated":{"rateLimit":"1/h","globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"refreshes":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"tenants":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":1},"work":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null}},"notificationsExpected":false,"whyPolling":"HSQLDB has no notifications","release":2}');
delete from ROWCALL_ORDER_KEY;
insert into ROWCALL_ORDER_KEY (ID, ORDER_KEY, QUEUE, LAST_TURN) overriding system value values
(1, 'a', 'work', 3),
(2, 'b', 'work', 2),
(3, 'c', 'work', 2);
alter table ROWCALL_ORDER_KEY alter column ID restart with 4;
delete from ROWCALL_OVERRIDE;
insert into ROWCALL_OVERRIDE (PARTITION_KEY, QUEUE, SETTING, SETTING_VALUE) values
('', 'quotes', 'global-concurrency', '3'),
('', 'quotes', 'rate-limit', '50/s'),
('paused', 'tenants', 'paused', ''),
('slow', 'tenants', 'partition-rate-limit', '1/h');
delete from ROWCALL_PARTITION_RATE;
insert into ROWCALL_PARTITION_RATE (PARTITION_KEY, QUEUE, NEXT_START) values
('slow', 'tenants', 1798691936950531000);
delete from ROWCALL_PASSED_OVER;
delete from ROWCALL_PAUSE;
insert into ROWCALL_PAUSE (QUEUE, PAUSED_AT) values
('batches', timestamp '2026-12-31 03:38:56.405896+00:00'),
('refreshes', timestamp '2026-12-31 03:38:57.172623+00:00');
delete from ROWCALL_PROGRESS;
insert into ROWCALL_PROGRESS (JOB_ID, CLAIMED_AT, PERCENT_DONE, MESSAGE) values
(6, timestamp '2026-12-31 03:38:56.136063+00:00', 40, 'Page 4'),
(7, timestamp '2026-12-31 03:38:56.159060+00:00', 40, 'Page 4'),
(15, timestamp '2026-12-31 03:38:56.431143+00:00', 40, 'Page 4'),
(23, timestamp '2026-12-31 03:38:56.601482+00:00', 40, 'Page 4');
delete from ROWCALL_SCHEDULE;
insert into ROWCALL_SCHEDULE (NAME, QUEUE, CRON, TIME_ZONE, NEXT_RUN_AT, ANNOTATED, PRIORITY, PAYLOAD, HEADERS, INTERVAL_AT, LAST_JOB, PARTITION_KEY) values
('@mailbox', 'mailbox', 'FIXED_DELAY PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000+00:00', true, 0, '', null, timestamp '2026-12-31 03:39:25.293508+00:00', 2, ''),
('@nightly', 'nightly', '0 0 3 * * *', 'Europe/Berlin', timestamp '2027-01-01 02:00:00.000000+00:00', true, 0, '', null, timestamp '9999-01-01 00:00:00.000000+00:00', null, ''),
('delay', 'tenants', 'FIXED_DELAY PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000+00:00', false, 0, '"hangs after a delay"', null, timestamp '2026-12-31 03:39:27.124811+00:00', 39, ''),
('paused', 'tenants', '0 0 5 * * *', 'Z', timestamp '9999-01-01 00:00:00.000000+00:00', false, 0, '"was paused"', null, timestamp '9999-01-01 00:00:00.000000+00:00', null, ''),
('rate', 'tenants', 'FIXED_RATE PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000+00:00', false, 0, '"at a rate"', null, timestamp '2026-12-31 04:38:57.109225+00:00', 38, 'clock'),
('renewal', 'work', '0 0 4 * * *', 'Asia/Kathmandu', timestamp '2026-12-31 22:15:00.000000+00:00', false, 2, '"scheduled"', null, timestamp '9999-01-01 00:00:00.000000+00:00', null, '');
delete from ROWCALL_SECRET;
insert into ROWCALL_SECRET (NAME, SECRET) values
('unsubscribe', 'c08cd5079031c5499ad2bdeb2b8a56761386aebc87f0a40a6e02097111e44227');
delete from ROWCALL_SIGNAL;
insert into ROWCALL_SIGNAL (ID, JOB_ID, NAME, SENT_AT, PAYLOAD) overriding system value values
(1, 55, 'paid', timestamp '2026-12-31 03:38:57.642826+00:00', '"early"'),
(2, 48, 'paid', timestamp '2026-12-31 03:39:01.650948+00:00', '"unseen"');
alter table ROWCALL_SIGNAL alter column ID restart with 3;
delete from ROWCALL_STEP;
insert into ROWCALL_STEP (JOB_ID, NAME, OCCURRENCE, PLACE, KIND, STEP_STATE, ATTEMPTS, REDO, STARTED_AT, DUE_AT, ENDED_AT, CHILD_ID, VALUE_JSON, ERROR) values
(41, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:57.206763+00:00', null, null, null, null, null),
(41, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.188706+00:00', null, timestamp '2026-12-31 03:38:57.199453+00:00', null, '{"shelf":"reserved"}', null),
(41, 'ship', 1, 2, 'CHILD', 'DONE', 0, false, timestamp '2026-12-31 03:38:57.207088+00:00', null, timestamp '2026-12-31 03:38:57.234382+00:00', 42, '"shipped"', null),
(43, 'charge', 1, 1, 'STEP', 'FAILED', 1, true, timestamp '2026-12-31 03:38:57.266776+00:00', null, timestamp '2026-12-31 03:38:57.267390+00:00', null, null, 'dev.rowcall.NonRetryableException: Declined
'),
(43, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.263626+00:00', null, timestamp '2026-12-31 03:38:57.264436+00:00', null, '{"shelf":"reserved"}', null),
(44, 'release', 1, 1, 'COMPENSATION', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.309260+00:00', null, timestamp '2026-12-31 03:38:57.328801+00:00', null, null, null),
(44, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.305638+00:00', null, timestamp '2026-12-31 03:38:57.306391+00:00', null, '{"shelf":"reserved"}', null),
(45, 'release', 1, 1, 'COMPENSATION', 'FAILED', 1, true, timestamp '2026-12-31 03:38:57.358783+00:00', null, timestamp '2026-12-31 03:38:57.376023+00:00', null, null, 'dev.rowcall.NonRetryableException: The shelf is gone
'),
(45, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.356884+00:00', null, timestamp '2026-12-31 03:38:57.357555+00:00', null, '{"shelf":"reserved"}', null),
(46, 'charge', 1, 2, 'STEP', 'WAITING', 1, false, timestamp '2026-12-31 03:38:57.403229+00:00', timestamp '2026-12-31 04:38:57.404328+00:00', null, null, null, 'dev.rowcall.RetryAfterException: Retry after PT1H
'),
(46, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:57.403180+00:00', null, null, null, null, null),
(46, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.399466+00:00', null, timestamp '2026-12-31 03:38:57.401446+00:00', null, '{"shelf":"reserved"}', null),
(47, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:38:57.432236+00:00', timestamp '2027-01-30 03:38:57.432236+00:00', null, null, null, null),
(47, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:57.432180+00:00', null, null, null, null, null),
(47, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.429922+00:00', null, timestamp '2026-12-31 03:38:57.430874+00:00', null, '{"shelf":"reserved"}', null),
(48, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:38:57.466220+00:00', timestamp '2027-01-30 03:38:57.466220+00:00', null, null, null, null),
(48, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:57.466189+00:00', null, null, null, null, null),
(48, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.463486+00:00', null, timestamp '2026-12-31 03:38:57.464122+00:00', null, '{"shelf":"reserved"}', null),
(49, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:38:57.497567+00:00', timestamp '2027-01-30 03:38:57.497567+00:00', null, null, null, null),
(49, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:57.497505+00:00', null, null, null, null, null),
(49, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.493937+00:00', null, timestamp '2026-12-31 03:38:57.494672+00:00', null, '{"shelf":"reserved"}', null),
(50, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:57.523679+00:00', null, null, null, null, null),
(50, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.520740+00:00', null, timestamp '2026-12-31 03:38:57.521547+00:00', null, '{"shelf":"reserved"}', null),
(50, 'rest', 1, 2, 'SLEEP', 'WAITING', 0, false, timestamp '2026-12-31 03:38:57.523742+00:00', timestamp '2026-12-31 04:38:57.523742+00:00', null, null, null, null),
(51, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:57.554006+00:00', null, null, null, null, null),
(51, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.551165+00:00', null, timestamp '2026-12-31 03:38:57.552029+00:00', null, '{"shelf":"reserved"}', null),
(51, 'ship', 1, 2, 'CHILD', 'WAITING', 0, false, timestamp '2026-12-31 03:38:57.554055+00:00', null, null, 52, null, null),
(53, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:57.588278+00:00', null, null, null, null, null),
(53, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.580258+00:00', null, timestamp '2026-12-31 03:38:57.581251+00:00', null, '{"shelf":"reserved"}', null),
(53, 'ship', 1, 2, 'CHILD', 'WAITING', 0, false, timestamp '2026-12-31 03:38:57.588339+00:00', null, null, 54, null, null),
(55, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:57.621156+00:00', null, null, null, null, null),
(55, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.616898+00:00', null, timestamp '2026-12-31 03:38:57.619323+00:00', null, '{"shelf":"reserved"}', null),
(55, 'rest', 1, 2, 'SLEEP', 'WAITING', 0, false, timestamp '2026-12-31 03:38:57.621189+00:00', timestamp '2026-12-31 04:38:57.621189+00:00', null, null, null, null),
(56, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:38:57.655538+00:00', timestamp '2027-01-30 03:38:57.655538+00:00', null, null, null, null),
(56, 'release', 1, 1, 'COMPENSATION', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.655503+00:00', null, timestamp '2026-12-31 03:38:57.688492+00:00', null, null, null),
(56, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.653209+00:00', null, timestamp '2026-12-31 03:38:57.654014+00:00', null, '{"shelf":"reserved"}', null),
(57, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.721678+00:00', null, timestamp '2026-12-31 03:38:57.723378+00:00', null, '{"shelf":"reserved"}', null),
(58, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 1, false, timestamp '2026-12-31 03:38:57.728055+00:00', null, null, null, null, 'It has not returned. It is running, or was cut short by its timeout or its node''s end'),
(58, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:57.726477+00:00', null, timestamp '2026-12-31 03:38:57.727054+00:00', null, '{"shelf":"reserved"}', null);
delete from ROWCALL_SUBSCRIPTION;
insert into ROWCALL_SUBSCRIPTION (TOPIC, QUEUE) values
('order-placed', 'rated'),
('order-placed', 'work'),
('tenant.added', 'tenants');
delete from ROWCALL_SUCCESSOR;
insert into ROWCALL_SUCCESSOR (ID, QUEUE, ORDER_KEY, GROUP_ID, JOB_ID) overriding system value values
(24, 'work', 'c', null, null),
(25, '', null, null, 48),
(26, '', null, null, 49),
(27, '', null, null, 53);
alter table ROWCALL_SUCCESSOR alter column ID restart with 28;
delete from ROWCALL_SUPPRESSION;
insert into ROWCALL_SUPPRESSION (EMAIL_HASH, EMAIL, REASON, SUPPRESSED_AT) values
('3438c5afb0cea186caa422172b646a12c00f488e93c70f7aadfa5e7402675f89', 'skipped@example.com', 'UNSUBSCRIBED', timestamp '2026-12-31 03:38:56.730436+00:00'),
('9eadb08e6b6f2014cf6d4d05e413db77f1b69b2afaa2ff7ecdef71f8d7ac1ddb', 'complained@example.com', 'COMPLAINED', timestamp '2026-12-31 03:39:01.465900+00:00'),
('edcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34', null, 'BOUNCED', timestamp '2026-12-31 03:38:56.776839+00:00');
delete from ROWCALL_SWEEP;
insert into ROWCALL_SWEEP (NAME, LAST_ID, SWEPT_AT) values
('GROUP', 0, timestamp '2026-12-31 03:38:54.060813+00:00'),
('ORDER_KEY', 0, timestamp '2026-12-31 03:38:54.060813+00:00'),
('WORKFLOW', 0, timestamp '2026-12-31 03:38:54.060813+00:00');
