delete from newsletter;
insert into newsletter (newsletter_id, newsletter_content, newsletter_status, newsletter_status_date, newsletter_subject, newsletter_from, newsletter_send_at, newsletter_template, newsletter_stall, newsletter_token) overriding system value values
(1, 'Hello', 'SENT', timestamptz '2026-12-31 03:38:32.388904Z', 'Sent', null, timestamptz '2026-12-31 03:38:32.116239Z', true, null, '37ec0416-0626-42cf-8f74-cb536ef67a2f'),
(2, 'Hello', 'NOT_SENT', timestamptz '2026-12-31 03:38:32.173073Z', 'Deferred', null, timestamptz '2026-12-31 03:38:32.171991Z', true, null, '6d2f9d13-6b74-48a1-b7b0-9d14151cdb68'),
(3, 'Hello', 'DRAFT', timestamptz '2026-12-31 03:38:32.188721Z', 'Draft', null, null, true, null, '9107480c-1146-464d-a0bb-10a4810898ef'),
(4, 'Hello', 'NOT_SENT', timestamptz '2026-12-31 03:38:32.199894Z', 'Scheduled', null, timestamptz '2026-12-31 04:38:32.198646Z', true, null, '29e4127b-1fc2-4753-8fb3-9d111c0706c9'),
(5, '{{name}} in {{town}}', 'PROCESSING', timestamptz '2026-12-31 03:38:32.390689Z', 'Sending', 'news@example.com', timestamptz '2026-12-31 03:38:32.259895Z', true, null, 'd572bbe6-f08b-42cb-a9d5-9048aff41008'),
(6, 'Hello', 'PAUSED', timestamptz '2026-12-31 03:38:38.228605Z', 'Paused', null, timestamptz '2026-12-31 03:38:38.225201Z', true, null, '4c88b3b5-deea-44ce-960b-f946b088b4e2'),
(7, 'Hello', 'CANCELLED', timestamptz '2026-12-31 03:38:38.240435Z', 'Cancelled', null, timestamptz '2026-12-31 03:38:38.236630Z', true, null, '7aa7a461-a271-4757-9a25-c5bb38b1c337');
alter table newsletter alter column newsletter_id restart with 8;
delete from newsletter_recipient;
insert into newsletter_recipient (newsletter_id, newsletter_recipient_email, newsletter_recipient_status, newsletter_recipient_status_date, newsletter_recipient_id, newsletter_recipient_name, newsletter_recipient_fields, run_at, claimed_at, lease_id, attempts, recoveries, crashes, start_marked, cancel_requested, processed_by, last_error) overriding system value values
(1, 'ann@example.com', 'SENT', timestamptz '2026-12-31 03:38:32.140298Z', 1, null, null, timestamptz '2026-12-31 03:38:32.102367Z', timestamptz '2026-12-31 03:38:32.134399Z', null, 1, 0, 0, false, false, 'released', null),
(1, 'skipped@example.com', 'SKIPPED', timestamptz '2026-12-31 03:38:32.147851Z', 2, null, null, timestamptz '2026-12-31 03:38:32.102367Z', timestamptz '2026-12-31 03:38:32.145221Z', null, 1, 0, 0, false, false, 'released', null),
(2, 'deferred@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:38:32.180441Z', 4, null, null, timestamptz '2026-12-31 04:31:27.071441Z', timestamptz '2026-12-31 03:38:32.176780Z', null, 1, 0, 0, false, false, 'released', 'java.lang.IllegalStateException: Over quota
'),
(3, 'ann@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:38:32.189101Z', 5, null, null, timestamptz '2026-12-31 03:38:32.189101Z', null, null, 0, 0, 0, false, false, null, null),
(4, 'ann@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:38:32.195530Z', 6, null, null, timestamptz '2026-12-31 03:38:32.195530Z', null, null, 0, 0, 0, false, false, null, null),
(5, 'hangs@example.com', 'PROCESSING', timestamptz '2026-12-31 03:38:32.265505Z', 9, 'Hal', '{"town":"Chur"}', timestamptz '2026-12-31 03:38:32.206619Z', timestamptz '2026-12-31 03:38:32.265505Z', 510291539609837102, 1, 0, 0, false, false, 'released', null),
(5, 'ann@example.com', 'SENT', timestamptz '2026-12-31 03:38:32.269884Z', 7, 'Ann', '{"town":"Zürich"}', timestamptz '2026-12-31 03:38:32.206619Z', timestamptz '2026-12-31 03:38:32.265505Z', null, 1, 0, 0, false, false, 'released', null),
(5, 'refused@example.com', 'FAILED', timestamptz '2026-12-31 03:38:32.272727Z', 8, null, '{"town":"Bern"}', timestamptz '2026-12-31 03:38:32.206619Z', timestamptz '2026-12-31 03:38:32.265505Z', null, 1, 0, 0, false, false, 'released', 'dev.rowcall.NonRetryableException: No such mailbox
'),
(5, 'complained@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:38:32.531508Z', 10, null, '{"town":"Sion"}', timestamptz '2026-12-31 03:38:32.206619Z', timestamptz '2026-12-31 03:38:32.265505Z', null, 0, 0, 0, false, false, 'released', null),
(5, 'bo@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:38:32.531508Z', 11, 'Bo', '{"town":"Genève"}', timestamptz '2026-12-31 03:38:32.206619Z', timestamptz '2026-12-31 03:38:32.265505Z', null, 0, 0, 0, false, false, 'released', null),
(6, 'ann@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:38:38.209034Z', 12, null, null, timestamptz '2026-12-31 03:38:38.209034Z', null, null, 0, 0, 0, false, false, null, null),
(7, 'ann@example.com', 'NOT_SENT', timestamptz '2026-12-31 03:38:38.231072Z', 13, null, null, timestamptz '2026-12-31 03:38:38.231072Z', null, null, 0, 0, 0, false, false, null, null);
alter table newsletter_recipient alter column newsletter_recipient_id restart with 14;
delete from rowcall_activity;
delete from rowcall_attempt;
insert into rowcall_attempt (id, job_id, attempt, ending, node, claimed_at, ended_at, error) overriding system value values
(1, 3, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:31.442685Z', timestamptz '2026-12-31 03:38:31.461549Z', 'dev.rowcall.NonRetryableException: Planned
'),
(2, 4, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:31.476997Z', timestamptz '2026-12-31 03:38:31.487634Z', 'java.lang.IllegalStateException: Planned
'),
(3, 5, 1, 'SNOOZED', 'released', timestamptz '2026-12-31 03:38:31.503934Z', timestamptz '2026-12-31 03:38:31.515252Z', null),
(4, 18, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:31.958957Z', timestamptz '2026-12-31 03:38:31.967612Z', 'dev.rowcall.NonRetryableException: Planned
'),
(5, 22, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:31.999482Z', timestamptz '2026-12-31 03:38:32.008679Z', 'dev.rowcall.NonRetryableException: Planned
'),
(6, 31, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:32.365429Z', timestamptz '2026-12-31 03:38:32.374328Z', 'dev.rowcall.RetryAfterException: Retry after PT1H
'),
(7, 46, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:33.670242Z', timestamptz '2026-12-31 03:38:33.690743Z', 'dev.rowcall.StepFailedException: The step ''charge'' failed: dev.rowcall.NonRetryableException: Declined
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
(8, 47, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:33.712397Z', timestamptz '2026-12-31 03:38:33.724586Z', 'dev.rowcall.NonRetryableException: Planned
'),
(9, 47, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:33.730086Z', timestamptz '2026-12-31 03:38:33.746908Z', 'dev.rowcall.NonRetryableException: Planned'),
(10, 48, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:33.761774Z', timestamptz '2026-12-31 03:38:33.774071Z', 'dev.rowcall.NonRetryableException: Planned
'),
(11, 48, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:33.779056Z', timestamptz '2026-12-31 03:38:33.796391Z', 'The compensation ''release'' failed for good, as one of 1: dev.rowcall.NonRetryableException: The shelf is gone
dev.rowcall.NonRetryableException: Planned'),
(12, 49, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:33.817800Z', timestamptz '2026-12-31 03:38:33.831322Z', 'The step ''charge'' failed: dev.rowcall.RetryAfterException: Retry after PT1H
'),
(13, 61, 1, 'FAILED', 'released', timestamptz '2026-12-31 03:38:34.093597Z', timestamptz '2026-12-31 03:38:34.104404Z', 'dev.rowcall.NonRetryableException: Planned
');
alter table rowcall_attempt alter column id restart with 14;
delete from rowcall_bulk;
insert into rowcall_bulk (id, kind, description, job_status, changed_since, changed_before, error_text, asked_at, total, handled, changed, last_job, finished_at) overriding system value values
(1, 'RUN_NOW', 'Run now: queue nothing', null, null, null, null, timestamptz '2026-12-31 03:38:32.397238Z', 0, 0, 0, 0, timestamptz '2026-12-31 03:38:32.409303Z'),
(2, 'CANCEL', 'Cancel: partition bulk', null, null, null, null, timestamptz '2026-12-31 03:38:38.250789Z', 2, 0, 0, 0, null);
alter table rowcall_bulk alter column id restart with 3;
delete from rowcall_bulk_job;
insert into rowcall_bulk_job (id, bulk_id, job_id) overriding system value values
(1, 2, 66),
(2, 2, 67);
alter table rowcall_bulk_job alter column id restart with 3;
delete from rowcall_exclusion;
insert into rowcall_exclusion (newsletter_id, email_hash) values
(5, '5c50c884430dcb6445ad06d2bea7cbaf10cda75ced21afbb746baebbad8e1d84');
delete from rowcall_expiry;
insert into rowcall_expiry (id, job_id, due_at) overriding system value values
(2, 30, timestamptz '2026-12-31 04:38:32.359727Z');
alter table rowcall_expiry alter column id restart with 3;
delete from rowcall_group;
insert into rowcall_group (id, total, failed, cancelled, follow_up_id, finished_at) overriding system value values
(1, 3, 0, 0, 20, null),
(2, 1, 0, 0, 24, timestamptz '2026-12-31 03:38:32.020964Z');
alter table rowcall_group alter column id restart with 3;
delete from rowcall_job;
insert into rowcall_job (id, run_at, enqueued_at, status_date, claimed_at, lease_id, priority, attempts, recoveries, crashes, start_marked, cancel_requested, queue, status, enqueued_by, processed_by, payload, headers, trace, last_error, group_id, order_turn, order_key, unique_key, unique_scope, partition_key, partition_priority, expiry_ms, result_json, stage, retry_stage, waits_for, wake_after, parent_id) overriding system value values
(1, timestamptz '2026-12-31 03:38:30.666797Z', timestamptz '2026-12-31 03:38:30.666797Z', timestamptz '2026-12-31 03:38:31.430719Z', timestamptz '2026-12-31 03:38:31.395522Z', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(2, timestamptz '2026-12-31 03:38:30.452301Z', timestamptz '2026-12-31 03:38:30.667518Z', timestamptz '2026-12-31 03:38:31.431788Z', timestamptz '2026-12-31 03:38:31.397071Z', null, 0, 1, 0, 0, false, false, 'mailbox', 'DONE', 'released', 'released', '"2026-12-31T03:38:30.452301Z"', null, null, null, null, null, null, 'rowcall:schedule:@mailbox', 'UNFINISHED', '', null, null, null, null, null, null, null, null),
(3, timestamptz '2026-12-31 03:38:31.438256Z', timestamptz '2026-12-31 03:38:31.438256Z', timestamptz '2026-12-31 03:38:31.463536Z', timestamptz '2026-12-31 03:38:31.442685Z', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(4, timestamptz '2026-12-31 04:30:39.512514Z', timestamptz '2026-12-31 03:38:31.470139Z', timestamptz '2026-12-31 03:38:31.489514Z', timestamptz '2026-12-31 03:38:31.476997Z', null, 0, 1, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"retries"', null, null, 'java.lang.IllegalStateException: Planned
', null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(5, timestamptz '2026-12-31 04:38:31.520024Z', timestamptz '2026-12-31 03:38:31.499756Z', timestamptz '2026-12-31 03:38:31.520024Z', timestamptz '2026-12-31 03:38:31.503934Z', null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"snoozes"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(6, timestamptz '2026-12-31 03:38:31.534297Z', timestamptz '2026-12-31 03:38:31.534297Z', timestamptz '2026-12-31 03:38:31.540150Z', timestamptz '2026-12-31 03:38:31.540150Z', 510291539609837082, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(7, timestamptz '2026-12-31 03:38:31.567318Z', timestamptz '2026-12-31 03:38:31.567318Z', timestamptz '2026-12-31 03:38:31.575908Z', timestamptz '2026-12-31 03:38:31.575908Z', 510291539609837083, 0, 1, 0, 0, false, true, 'work', 'PROCESSING', 'released', 'released', '"hangs until it is cancelled"', null, null, null, null, null, null, 'doomed', 'UNFINISHED', '', null, null, null, null, null, null, null, null),
(8, timestamptz '2026-12-31 04:38:31.760453Z', timestamptz '2026-12-31 03:38:31.760453Z', timestamptz '2026-12-31 03:38:31.764027Z', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(9, timestamptz '2026-12-31 04:38:31.774329Z', timestamptz '2026-12-31 03:38:31.774329Z', timestamptz '2026-12-31 03:38:31.774329Z', null, null, -3, 0, 0, 0, false, false, 'orders', 'READY', 'released', null, '{"customer":"Köln 🎄 ''a'' \\","amount":19.90,"due":"2027-03-01T00:30:00Z"}', '{"tenant":"t1"}', null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(10, timestamptz '2026-12-31 03:38:31.777542Z', timestamptz '2026-12-31 03:38:31.777542Z', timestamptz '2026-12-31 03:38:31.799803Z', timestamptz '2026-12-31 03:38:31.790210Z', null, 0, 1, 0, 0, false, false, 'rated', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(11, timestamptz '2026-12-31 03:38:31.777542Z', timestamptz '2026-12-31 03:38:31.777542Z', timestamptz '2026-12-31 03:38:31.777542Z', null, null, 0, 0, 0, 0, false, false, 'rated', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(12, timestamptz '2026-12-31 03:38:31.808965Z', timestamptz '2026-12-31 03:38:31.808965Z', timestamptz '2026-12-31 03:38:31.808965Z', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 1"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(13, timestamptz '2026-12-31 03:38:31.808965Z', timestamptz '2026-12-31 03:38:31.808965Z', timestamptz '2026-12-31 03:38:31.808965Z', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 2"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(14, timestamptz '2026-12-31 04:38:31.819689Z', timestamptz '2026-12-31 03:38:31.819689Z', timestamptz '2026-12-31 03:38:31.819689Z', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unstarted"', null, null, null, null, null, null, 'unstarted', 'UNSTARTED', '', null, null, null, null, null, null, null, null),
(15, timestamptz '2026-12-31 03:38:31.825645Z', timestamptz '2026-12-31 03:38:31.825645Z', timestamptz '2026-12-31 03:38:31.830960Z', timestamptz '2026-12-31 03:38:31.830960Z', 510291539609837087, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in line"', null, null, null, null, 1, 'a', null, null, '', null, null, null, null, null, null, null, null),
(16, timestamptz '2026-12-31 03:38:31.825645Z', timestamptz '2026-12-31 03:38:31.825645Z', timestamptz '2026-12-31 03:38:31.825645Z', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"second"', null, null, null, null, 2, 'a', null, null, '', null, null, null, null, null, null, null, null),
(17, timestamptz '2026-12-31 03:38:31.825645Z', timestamptz '2026-12-31 03:38:31.825645Z', timestamptz '2026-12-31 03:38:31.825645Z', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"third"', null, null, null, null, 3, 'a', null, null, '', null, null, null, null, null, null, null, null),
(18, timestamptz '2026-12-31 03:38:31.954112Z', timestamptz '2026-12-31 03:38:31.954112Z', timestamptz '2026-12-31 03:38:31.968412Z', timestamptz '2026-12-31 03:38:31.958957Z', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in line"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, 1, 'b', null, null, '', null, null, null, null, null, null, null, null),
(19, timestamptz '2026-12-31 04:38:31.958177Z', timestamptz '2026-12-31 03:38:31.958177Z', timestamptz '2026-12-31 03:38:31.972607Z', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a failure"', null, null, null, null, 2, 'b', null, null, '', null, null, null, null, null, null, null, null),
(20, timestamptz '2026-12-31 03:38:31.987915Z', timestamptz '2026-12-31 03:38:31.987915Z', timestamptz '2026-12-31 03:38:31.987915Z', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"follow-up"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(21, timestamptz '2026-12-31 03:38:31.990275Z', timestamptz '2026-12-31 03:38:31.990275Z', timestamptz '2026-12-31 03:38:32.009877Z', timestamptz '2026-12-31 03:38:31.999482Z', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"member"', null, null, null, 1, null, null, null, null, '', null, null, null, null, null, null, null, null),
(22, timestamptz '2026-12-31 03:38:31.990275Z', timestamptz '2026-12-31 03:38:31.990275Z', timestamptz '2026-12-31 03:38:32.009355Z', timestamptz '2026-12-31 03:38:31.999482Z', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in a group"', null, null, 'dev.rowcall.NonRetryableException: Planned
', 1, null, null, null, null, '', null, null, null, null, null, null, null, null),
(23, timestamptz '2026-12-31 03:38:31.990275Z', timestamptz '2026-12-31 03:38:31.990275Z', timestamptz '2026-12-31 03:38:31.999482Z', timestamptz '2026-12-31 03:38:31.999482Z', 510291539609837089, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in a group"', null, null, null, 1, null, null, null, null, '', null, null, null, null, null, null, null, null),
(24, timestamptz '2026-12-31 03:38:32.021499Z', timestamptz '2026-12-31 03:38:31.993026Z', timestamptz '2026-12-31 03:38:32.037725Z', timestamptz '2026-12-31 03:38:32.028872Z', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"early follow-up"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(25, timestamptz '2026-12-31 03:38:31.995376Z', timestamptz '2026-12-31 03:38:31.995376Z', timestamptz '2026-12-31 03:38:32.014026Z', timestamptz '2026-12-31 03:38:32.006566Z', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"only member"', null, null, null, 2, null, null, null, null, '', null, null, null, null, null, null, null, null),
(26, timestamptz '2026-12-31 03:38:32.295789Z', timestamptz '2026-12-31 03:38:32.295789Z', timestamptz '2026-12-31 03:38:32.328157Z', timestamptz '2026-12-31 03:38:32.300090Z', null, 0, 1, 0, 0, false, false, 'quotes', 'DONE', 'released', 'released', '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, null, null, null, '', null, null, '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null),
(27, timestamptz '2026-12-31 04:38:32.332578Z', timestamptz '2026-12-31 03:38:32.332578Z', timestamptz '2026-12-31 03:38:32.332578Z', null, null, 0, 0, 0, 0, false, false, 'quotes', 'READY', 'released', null, '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(28, timestamptz '2026-12-31 04:38:32.339613Z', timestamptz '2026-12-31 03:38:32.338064Z', timestamptz '2026-12-31 03:38:32.338064Z', null, null, 0, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"debounced 2"', null, null, null, null, null, null, 'rowcall:debounce:key', 'UNSTARTED', '', null, null, null, null, null, null, null, null),
(29, timestamptz '2026-12-31 03:38:32.342824Z', timestamptz '2026-12-31 03:38:32.342824Z', timestamptz '2026-12-31 03:38:32.352025Z', null, null, 0, 0, 0, 0, false, false, 'unheard', 'CANCELLED', 'released', null, '"expired"', null, null, 'The job expired, because it had not started in time', null, null, null, null, null, '', null, 1, null, null, null, null, null, null),
(30, timestamptz '2026-12-31 03:38:32.358925Z', timestamptz '2026-12-31 03:38:32.358925Z', timestamptz '2026-12-31 03:38:32.358925Z', null, null, 0, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"expires"', null, null, null, null, null, null, 'expires', 'UNFINISHED', '', null, 3600000, null, null, null, null, null, null),
(31, timestamptz '2026-12-31 04:38:32.375228Z', timestamptz '2026-12-31 03:38:32.361775Z', timestamptz '2026-12-31 03:38:32.375228Z', timestamptz '2026-12-31 03:38:32.365429Z', null, 0, 1, 0, 0, false, false, 'tenants', 'READY', 'released', 'released', '"busy"', null, null, 'dev.rowcall.RetryAfterException: Retry after PT1H
', null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(32, timestamptz '2026-12-31 03:38:32.424507Z', timestamptz '2026-12-31 03:38:32.424507Z', timestamptz '2026-12-31 03:38:32.424507Z', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"waits"', null, null, null, null, null, null, null, null, 'paused', 0, null, null, null, null, null, null, null),
(33, timestamptz '2026-12-31 03:38:32.426886Z', timestamptz '2026-12-31 03:38:32.426886Z', timestamptz '2026-12-31 03:38:32.486832Z', timestamptz '2026-12-31 03:38:32.482329Z', null, 2147000000, 1, 0, 0, false, false, 'tenants', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null, 'slow', 0, null, null, null, null, null, null, null),
(34, timestamptz '2026-12-31 03:38:32.426886Z', timestamptz '2026-12-31 03:38:32.426886Z', timestamptz '2026-12-31 03:38:32.426886Z', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null, 'slow', 0, null, null, null, null, null, null, null),
(35, timestamptz '2026-12-31 03:38:32.498705Z', timestamptz '2026-12-31 03:38:32.498705Z', timestamptz '2026-12-31 03:38:32.510023Z', timestamptz '2026-12-31 03:38:32.510023Z', 510291539609837108, 2147000000, 1, 0, 0, false, false, 'tenants', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null, 'Ü', 0, null, null, null, null, null, null, null),
(36, timestamptz '2026-12-31 03:38:32.521449Z', timestamptz '2026-12-31 03:38:32.521449Z', timestamptz '2026-12-31 03:38:32.521449Z', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"low"', null, null, null, null, null, null, null, null, 'Ü', -1, null, null, null, null, null, null, null),
(37, timestamptz '2026-12-31 03:38:32.522842Z', timestamptz '2026-12-31 03:38:32.522842Z', timestamptz '2026-12-31 03:38:32.522842Z', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"high"', null, null, null, null, null, null, null, null, 'Ü', 7, null, null, null, null, null, null, null),
(38, timestamptz '2026-12-31 03:38:32.523765Z', timestamptz '2026-12-31 03:38:32.535856Z', timestamptz '2026-12-31 03:38:32.550776Z', timestamptz '2026-12-31 03:38:32.546241Z', null, 2147000000, 1, 0, 0, false, false, 'tenants', 'DONE', 'released', 'released', '"at a rate"', null, null, null, null, null, null, 'rowcall:schedule:rate', 'UNFINISHED', 'clock', 0, null, null, null, null, null, null, null),
(39, timestamptz '2026-12-31 03:38:32.526171Z', timestamptz '2026-12-31 03:38:32.543035Z', timestamptz '2026-12-31 03:38:32.555685Z', timestamptz '2026-12-31 03:38:32.555685Z', 510291539609837112, 0, 1, 0, 0, false, false, 'tenants', 'PROCESSING', 'released', 'released', '"hangs after a delay"', null, null, null, null, null, null, 'rowcall:schedule:delay', 'UNFINISHED', '', null, null, null, null, null, null, null, null),
(40, timestamptz '2026-12-31 03:38:32.576226Z', timestamptz '2026-12-31 03:38:32.576226Z', timestamptz '2026-12-31 03:38:32.576226Z', null, null, 0, 0, 0, 0, false, false, 'refreshes', 'READY', 'released', null, '"passed over"', null, null, null, null, null, null, 'key', 'UNSTARTED', '', null, null, null, null, null, null, null, null),
(43, timestamptz '2026-12-31 03:38:33.584940Z', timestamptz '2026-12-31 03:38:33.584940Z', timestamptz '2026-12-31 03:38:33.584940Z', null, null, 0, 0, 0, 0, false, false, 'refreshes', 'READY', 'released', null, '"its next run"', null, null, null, null, null, null, 'rowcall:after:40', 'UNSTARTED', '', null, null, null, null, null, null, null, null),
(44, timestamptz '2026-12-31 03:38:33.641900Z', timestamptz '2026-12-31 03:38:33.591728Z', timestamptz '2026-12-31 03:38:33.662105Z', timestamptz '2026-12-31 03:38:33.649779Z', null, 0, 1, 0, 0, false, false, 'flows', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, 'succeeds', 'UNFINISHED', '', null, null, '"reserved, shipped"', 'RUNNING', null, null, timestamptz '2026-12-31 03:38:33.625432Z', null),
(45, timestamptz '2026-12-31 03:38:33.617058Z', timestamptz '2026-12-31 03:38:33.617058Z', timestamptz '2026-12-31 03:38:33.629512Z', timestamptz '2026-12-31 03:38:33.622719Z', null, 0, 1, 0, 0, false, false, 'parcels', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, null, null, '', null, null, '"shipped"', null, null, null, null, 44),
(46, timestamptz '2026-12-31 03:38:33.666149Z', timestamptz '2026-12-31 03:38:33.666149Z', timestamptz '2026-12-31 03:38:33.691364Z', timestamptz '2026-12-31 03:38:33.670242Z', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"fails at a step"', null, null, 'dev.rowcall.StepFailedException: The step ''charge'' failed: dev.rowcall.NonRetryableException: Declined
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
', null, null, null, 'fails at a step', 'UNFINISHED', '', null, null, null, 'RUNNING', null, null, null, null),
(47, timestamptz '2026-12-31 03:38:33.725706Z', timestamptz '2026-12-31 03:38:33.708868Z', timestamptz '2026-12-31 03:38:33.747380Z', timestamptz '2026-12-31 03:38:33.730086Z', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"is undone"', null, null, 'dev.rowcall.NonRetryableException: Planned', null, null, null, 'is undone', 'UNFINISHED', '', null, null, null, 'FAILING', 'NEVER', null, null, null),
(48, timestamptz '2026-12-31 03:38:33.774806Z', timestamptz '2026-12-31 03:38:33.757549Z', timestamptz '2026-12-31 03:38:33.797103Z', timestamptz '2026-12-31 03:38:33.779056Z', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"fails in its undoing"', null, null, 'The compensation ''release'' failed for good, as one of 1: dev.rowcall.NonRetryableException: The shelf is gone
dev.rowcall.NonRetryableException: Planned', null, null, null, 'fails in its undoing', 'UNFINISHED', '', null, null, null, 'FAILING', 'FAILING', null, null, null),
(49, timestamptz '2026-12-31 04:38:33.832225Z', timestamptz '2026-12-31 03:38:33.809687Z', timestamptz '2026-12-31 03:38:33.832225Z', timestamptz '2026-12-31 03:38:33.817800Z', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"retries a step"', null, null, 'The step ''charge'' failed: dev.rowcall.RetryAfterException: Retry after PT1H
', null, null, null, 'retries a step', 'UNFINISHED', '', null, null, null, 'RUNNING', null, null, null, null),
(50, timestamptz '2027-01-30 03:38:33.844316Z', timestamptz '2026-12-31 03:38:33.837651Z', timestamptz '2026-12-31 03:38:33.853885Z', timestamptz '2026-12-31 03:38:33.840684Z', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"waits"', null, null, null, null, null, null, 'waits', 'UNFINISHED', '', null, null, null, 'RUNNING', null, 'paid', timestamptz '2026-12-31 03:38:33.847155Z', null),
(51, timestamptz '2026-12-31 03:38:38.302833Z', timestamptz '2026-12-31 03:38:33.865702Z', timestamptz '2026-12-31 03:38:33.880528Z', timestamptz '2026-12-31 03:38:33.869444Z', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is signalled"', null, null, null, null, null, null, 'is signalled', 'UNFINISHED', '', null, null, null, 'RUNNING', null, null, timestamptz '2026-12-31 03:38:33.873900Z', null),
(52, timestamptz '9999-01-01 00:00:00.000000Z', timestamptz '2026-12-31 03:38:33.889932Z', timestamptz '2026-12-31 03:38:38.309804Z', timestamptz '2026-12-31 03:38:33.892797Z', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is cancelled"', null, null, null, null, null, null, 'is cancelled', 'UNFINISHED', '', null, null, null, 'CANCELLING', null, '', timestamptz '9999-01-01 00:00:00.000000Z', null),
(53, timestamptz '2026-12-31 04:38:33.926569Z', timestamptz '2026-12-31 03:38:33.914023Z', timestamptz '2026-12-31 03:38:33.934645Z', timestamptz '2026-12-31 03:38:33.922303Z', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"sleeps"', null, null, null, null, null, null, 'sleeps', 'UNFINISHED', '', null, null, null, 'RUNNING', null, 'rest', timestamptz '2026-12-31 03:38:33.927929Z', null),
(54, timestamptz '9999-01-01 00:00:00.000000Z', timestamptz '2026-12-31 03:38:33.938436Z', timestamptz '2026-12-31 03:38:33.951371Z', timestamptz '2026-12-31 03:38:33.940861Z', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"has a child"', null, null, null, null, null, null, 'has a child', 'UNFINISHED', '', null, null, null, 'RUNNING', null, 'ship', timestamptz '2026-12-31 03:38:33.949953Z', null),
(55, timestamptz '2026-12-31 04:38:33.944268Z', timestamptz '2026-12-31 03:38:33.944268Z', timestamptz '2026-12-31 03:38:33.944268Z', null, null, 0, 0, 0, 0, false, false, 'parcels', 'READY', 'released', null, '"has a child"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, 54),
(56, timestamptz '9999-01-01 00:00:00.000000Z', timestamptz '2026-12-31 03:38:33.963905Z', timestamptz '2026-12-31 03:38:38.318764Z', timestamptz '2026-12-31 03:38:33.967581Z', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is cancelled with its child"', null, null, null, null, null, null, 'is cancelled with its child', 'UNFINISHED', '', null, null, null, 'CANCELLING', null, '', timestamptz '9999-01-01 00:00:00.000000Z', null),
(57, timestamptz '2026-12-31 04:38:33.971658Z', timestamptz '2026-12-31 03:38:33.971658Z', timestamptz '2026-12-31 03:38:33.971658Z', null, null, 0, 0, 0, 0, false, false, 'parcels', 'READY', 'released', null, '"is cancelled with its child"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, 56),
(58, timestamptz '2026-12-31 04:38:33.996139Z', timestamptz '2026-12-31 03:38:33.990426Z', timestamptz '2026-12-31 03:38:34.003697Z', timestamptz '2026-12-31 03:38:33.993575Z', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"has an early signal"', null, null, null, null, null, null, 'has an early signal', 'UNFINISHED', '', null, null, null, 'RUNNING', null, 'rest', timestamptz '2026-12-31 03:38:33.997014Z', null),
(59, timestamptz '2026-12-31 03:38:34.058417Z', timestamptz '2026-12-31 03:38:34.021462Z', timestamptz '2026-12-31 03:38:34.075411Z', timestamptz '2026-12-31 03:38:34.062178Z', null, 0, 1, 0, 0, false, false, 'flows', 'CANCELLED', 'released', 'released', '"was cancelled"', null, null, null, null, null, null, 'was cancelled', 'UNFINISHED', '', null, null, null, 'CANCELLING', 'NEVER', null, timestamptz '9999-01-01 00:00:00.000000Z', null),
(60, timestamptz '2026-12-31 03:38:34.086238Z', timestamptz '2026-12-31 03:38:34.086238Z', timestamptz '2026-12-31 03:38:34.090675Z', timestamptz '2026-12-31 03:38:34.090675Z', 510291539609837158, 0, 1, 0, 0, false, false, 'flows', 'PROCESSING', 'released', 'released', '"hangs in a step"', null, null, null, null, null, null, 'hangs in a step', 'UNFINISHED', '', null, null, null, 'RUNNING', null, null, null, null),
(61, timestamptz '2026-12-31 03:38:34.105182Z', timestamptz '2026-12-31 03:38:34.089065Z', timestamptz '2026-12-31 03:38:34.110747Z', timestamptz '2026-12-31 03:38:34.110747Z', 510291539609837160, 0, 1, 0, 0, false, false, 'flows', 'PROCESSING', 'released', 'released', '"hangs in its undoing"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, 'hangs in its undoing', 'UNFINISHED', '', null, null, null, 'FAILING', null, null, null, null),
(63, timestamptz '2026-12-31 03:38:38.121106Z', timestamptz '2026-12-31 03:38:38.121106Z', timestamptz '2026-12-31 03:38:38.124071Z', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled first"', null, null, null, null, 1, 'c', null, null, '', null, null, null, null, null, null, null, null),
(64, timestamptz '2026-12-31 03:38:38.121106Z', timestamptz '2026-12-31 03:38:38.121106Z', timestamptz '2026-12-31 03:38:38.130054Z', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a cancel"', null, null, null, null, 2, 'c', null, null, '', null, null, null, null, null, null, null, null),
(65, timestamptz '2026-12-31 03:38:38.133118Z', timestamptz '2026-12-31 03:38:38.133118Z', timestamptz '2026-12-31 03:38:38.133118Z', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unseen"', null, null, null, null, null, null, null, null, '', null, null, null, null, null, null, null, null),
(66, timestamptz '2026-12-31 03:38:38.242588Z', timestamptz '2026-12-31 03:38:38.242588Z', timestamptz '2026-12-31 03:38:38.242588Z', null, null, 2147000000, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"in bulk 1"', null, null, null, null, null, null, null, null, 'bulk', 0, null, null, null, null, null, null, null),
(67, timestamptz '2026-12-31 03:38:38.242588Z', timestamptz '2026-12-31 03:38:38.242588Z', timestamptz '2026-12-31 03:38:38.242588Z', null, null, 2147000000, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"in bulk 2"', null, null, null, null, null, null, null, null, 'bulk', 0, null, null, null, null, null, null, null);
alter table rowcall_job alter column id restart with 68;
delete from rowcall_lease;
insert into rowcall_lease (id, queue, node, expires_at) values
(510291539609837082, 'work', 'released', timestamptz '2026-12-31 03:39:31.540150Z'),
(510291539609837083, 'work', 'released', timestamptz '2026-12-31 03:39:31.575908Z'),
(510291539609837087, 'work', 'released', timestamptz '2026-12-31 03:39:31.830960Z'),
(510291539609837089, 'work', 'released', timestamptz '2026-12-31 03:39:31.999482Z'),
(510291539609837102, 'newsletter', 'released', timestamptz '2026-12-31 03:39:32.265505Z'),
(510291539609837108, 'tenants', 'released', timestamptz '2026-12-31 03:39:32.510023Z'),
(510291539609837112, 'tenants', 'released', timestamptz '2026-12-31 03:39:32.555685Z'),
(510291539609837133, 'flows', 'released', timestamptz '2026-12-31 03:39:33.595645Z'),
(510291539609837134, 'parcels', 'released', timestamptz '2026-12-31 03:39:33.622719Z'),
(510291539609837135, 'flows', 'released', timestamptz '2026-12-31 03:39:33.649779Z'),
(510291539609837136, 'flows', 'released', timestamptz '2026-12-31 03:39:33.670242Z'),
(510291539609837138, 'flows', 'released', timestamptz '2026-12-31 03:39:33.712397Z'),
(510291539609837139, 'flows', 'released', timestamptz '2026-12-31 03:39:33.730086Z'),
(510291539609837140, 'flows', 'released', timestamptz '2026-12-31 03:39:33.761774Z'),
(510291539609837142, 'flows', 'released', timestamptz '2026-12-31 03:39:33.779056Z'),
(510291539609837143, 'flows', 'released', timestamptz '2026-12-31 03:39:33.817800Z'),
(510291539609837145, 'flows', 'released', timestamptz '2026-12-31 03:39:33.840684Z'),
(510291539609837146, 'flows', 'released', timestamptz '2026-12-31 03:39:33.869444Z'),
(510291539609837148, 'flows', 'released', timestamptz '2026-12-31 03:39:33.892797Z'),
(510291539609837149, 'flows', 'released', timestamptz '2026-12-31 03:39:33.922303Z'),
(510291539609837150, 'flows', 'released', timestamptz '2026-12-31 03:39:33.940861Z'),
(510291539609837151, 'flows', 'released', timestamptz '2026-12-31 03:39:33.967581Z'),
(510291539609837153, 'flows', 'released', timestamptz '2026-12-31 03:39:33.993575Z'),
(510291539609837155, 'flows', 'released', timestamptz '2026-12-31 03:39:34.026502Z'),
(510291539609837156, 'flows', 'released', timestamptz '2026-12-31 03:39:34.062178Z'),
(510291539609837158, 'flows', 'released', timestamptz '2026-12-31 03:39:34.090675Z'),
(510291539609837159, 'flows', 'released', timestamptz '2026-12-31 03:39:34.093597Z'),
(510291539609837160, 'flows', 'released', timestamptz '2026-12-31 03:39:34.110747Z');
delete from rowcall_limit;
insert into rowcall_limit (queue, next_start) values
('rated', 1798691911684545000),
('tenants', 0);
delete from rowcall_node;
insert into rowcall_node (id, name, started_at, seen_at, report) values
('b51da308-1f80-494b-a6bb-a95a508a19c5', 'released', timestamptz '2026-12-31 03:38:30.636063Z', timestamptz '2026-12-31 03:38:30.636063Z', '{"queues":{"batches":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"flows":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"mailbox":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"newsletter":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"nightly":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"orders":{"rateLimit":null,"globalConcurrency":2,"partitionRateLimit":null,"partitionConcurrency":null},"parcels":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"quotes":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"rated":{"rateLimit":"1/h","globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"refreshes":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"tenants":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":1},"work":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null}},"notificationsExpected":true,"whyPolling":null,"release":2}');
delete from rowcall_order_key;
insert into rowcall_order_key (id, order_key, queue, last_turn) overriding system value values
(1, 'a', 'work', 3),
(2, 'b', 'work', 2),
(4, 'c', 'work', 2);
alter table rowcall_order_key alter column id restart with 5;
delete from rowcall_override;
insert into rowcall_override (partition_key, queue, setting, setting_value) values
('', 'quotes', 'rate-limit', '50/s'),
('', 'quotes', 'global-concurrency', '3'),
('paused', 'tenants', 'paused', ''),
('slow', 'tenants', 'partition-rate-limit', '1/h');
delete from rowcall_partition_rate;
insert into rowcall_partition_rate (partition_key, queue, next_start) values
('slow', 'tenants', 1798691912333440000);
delete from rowcall_passed_over;
insert into rowcall_passed_over (job_id, run_at) values
(40, timestamptz '2026-12-31 03:38:32.576226Z');
delete from rowcall_pause;
insert into rowcall_pause (queue, paused_at) values
('batches', timestamptz '2026-12-31 03:38:31.807547Z'),
('refreshes', timestamptz '2026-12-31 03:38:33.583027Z');
delete from rowcall_progress;
insert into rowcall_progress (job_id, claimed_at, percent_done, message) values
(6, timestamptz '2026-12-31 03:38:31.540150Z', 40, 'Page 4'),
(7, timestamptz '2026-12-31 03:38:31.575908Z', 40, 'Page 4'),
(15, timestamptz '2026-12-31 03:38:31.830960Z', 40, 'Page 4'),
(23, timestamptz '2026-12-31 03:38:31.999482Z', 40, 'Page 4');
delete from rowcall_schedule;
insert into rowcall_schedule (name, queue, cron, time_zone, next_run_at, annotated, priority, payload, headers, interval_at, last_job, partition_key) values
('@mailbox', 'mailbox', 'FIXED_DELAY PT1H', 'Z', timestamptz '9999-01-01 00:00:00.000000Z', true, 0, '', null, timestamptz '2026-12-31 03:39:00.602480Z', 2, ''),
('@nightly', 'nightly', '0 0 3 * * *', 'Europe/Berlin', timestamptz '2027-01-01 02:00:00.000000Z', true, 0, '', null, timestamptz '9999-01-01 00:00:00.000000Z', null, ''),
('delay', 'tenants', 'FIXED_DELAY PT1H', 'Z', timestamptz '9999-01-01 00:00:00.000000Z', false, 0, '"hangs after a delay"', null, timestamptz '2026-12-31 03:39:02.539440Z', 39, ''),
('paused', 'tenants', '0 0 5 * * *', 'Z', timestamptz '9999-01-01 00:00:00.000000Z', false, 0, '"was paused"', null, timestamptz '9999-01-01 00:00:00.000000Z', null, ''),
('rate', 'tenants', 'FIXED_RATE PT1H', 'Z', timestamptz '9999-01-01 00:00:00.000000Z', false, 0, '"at a rate"', null, timestamptz '2026-12-31 04:38:32.523765Z', 38, 'clock'),
('renewal', 'work', '0 0 4 * * *', 'Asia/Kathmandu', timestamptz '2026-12-31 22:15:00.000000Z', false, 2, '"scheduled"', null, timestamptz '9999-01-01 00:00:00.000000Z', null, '');
delete from rowcall_secret;
insert into rowcall_secret (name, secret) values
('unsubscribe', '3242b77d157da8a5d3935acffc56816044fd95d4fdcb7ad66e16b1989c1bc632');
delete from rowcall_signal;
insert into rowcall_signal (id, job_id, name, sent_at, payload) overriding system value values
(1, 58, 'paid', timestamptz '2026-12-31 03:38:34.018508Z', '"early"'),
(2, 51, 'paid', timestamptz '2026-12-31 03:38:38.302833Z', '"unseen"');
alter table rowcall_signal alter column id restart with 3;
delete from rowcall_step;
insert into rowcall_step (job_id, child_id, started_at, due_at, ended_at, occurrence, place, attempts, redo, name, kind, step_state, value_json, error) values
(44, null, timestamptz '2026-12-31 03:38:33.604426Z', null, timestamptz '2026-12-31 03:38:33.607459Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(44, null, timestamptz '2026-12-31 03:38:33.614234Z', null, null, 1, 1, 0, false, 'release', 'COMPENSATION', 'REGISTERED', null, null),
(44, 45, timestamptz '2026-12-31 03:38:33.614588Z', null, timestamptz '2026-12-31 03:38:33.639789Z', 1, 2, 0, false, 'ship', 'CHILD', 'DONE', '"shipped"', null),
(46, null, timestamptz '2026-12-31 03:38:33.670666Z', null, timestamptz '2026-12-31 03:38:33.671127Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(46, null, timestamptz '2026-12-31 03:38:33.673490Z', null, timestamptz '2026-12-31 03:38:33.674100Z', 1, 1, 1, true, 'charge', 'STEP', 'FAILED', null, 'dev.rowcall.NonRetryableException: Declined
'),
(47, null, timestamptz '2026-12-31 03:38:33.712867Z', null, timestamptz '2026-12-31 03:38:33.713323Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(47, null, timestamptz '2026-12-31 03:38:33.715851Z', null, timestamptz '2026-12-31 03:38:33.735145Z', 1, 1, 1, false, 'release', 'COMPENSATION', 'DONE', null, null),
(48, null, timestamptz '2026-12-31 03:38:33.762176Z', null, timestamptz '2026-12-31 03:38:33.762819Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(48, null, timestamptz '2026-12-31 03:38:33.765332Z', null, timestamptz '2026-12-31 03:38:33.783694Z', 1, 1, 1, true, 'release', 'COMPENSATION', 'FAILED', null, 'dev.rowcall.NonRetryableException: The shelf is gone
'),
(49, null, timestamptz '2026-12-31 03:38:33.818236Z', null, timestamptz '2026-12-31 03:38:33.818850Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(49, null, timestamptz '2026-12-31 03:38:33.821807Z', null, null, 1, 1, 0, false, 'release', 'COMPENSATION', 'REGISTERED', null, null),
(49, null, timestamptz '2026-12-31 03:38:33.821848Z', timestamptz '2026-12-31 04:38:33.822994Z', null, 1, 2, 1, false, 'charge', 'STEP', 'WAITING', null, 'dev.rowcall.RetryAfterException: Retry after PT1H
'),
(50, null, timestamptz '2026-12-31 03:38:33.841169Z', null, timestamptz '2026-12-31 03:38:33.841711Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(50, null, timestamptz '2026-12-31 03:38:33.844247Z', null, null, 1, 1, 0, false, 'release', 'COMPENSATION', 'REGISTERED', null, null),
(50, null, timestamptz '2026-12-31 03:38:33.844316Z', timestamptz '2027-01-30 03:38:33.844316Z', null, 1, 2, 0, false, 'paid', 'SIGNAL', 'WAITING', null, null),
(51, null, timestamptz '2026-12-31 03:38:33.869873Z', null, timestamptz '2026-12-31 03:38:33.870359Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(51, null, timestamptz '2026-12-31 03:38:33.872430Z', null, null, 1, 1, 0, false, 'release', 'COMPENSATION', 'REGISTERED', null, null),
(51, null, timestamptz '2026-12-31 03:38:33.872467Z', timestamptz '2027-01-30 03:38:33.872467Z', null, 1, 2, 0, false, 'paid', 'SIGNAL', 'WAITING', null, null),
(52, null, timestamptz '2026-12-31 03:38:33.893171Z', null, timestamptz '2026-12-31 03:38:33.894241Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(52, null, timestamptz '2026-12-31 03:38:33.896869Z', null, null, 1, 1, 0, false, 'release', 'COMPENSATION', 'REGISTERED', null, null),
(52, null, timestamptz '2026-12-31 03:38:33.896909Z', timestamptz '2027-01-30 03:38:33.896909Z', null, 1, 2, 0, false, 'paid', 'SIGNAL', 'WAITING', null, null),
(53, null, timestamptz '2026-12-31 03:38:33.922652Z', null, timestamptz '2026-12-31 03:38:33.923155Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(53, null, timestamptz '2026-12-31 03:38:33.926505Z', null, null, 1, 1, 0, false, 'release', 'COMPENSATION', 'REGISTERED', null, null),
(53, null, timestamptz '2026-12-31 03:38:33.926569Z', timestamptz '2026-12-31 04:38:33.926569Z', null, 1, 2, 0, false, 'rest', 'SLEEP', 'WAITING', null, null),
(54, null, timestamptz '2026-12-31 03:38:33.941256Z', null, timestamptz '2026-12-31 03:38:33.941681Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(54, null, timestamptz '2026-12-31 03:38:33.942963Z', null, null, 1, 1, 0, false, 'release', 'COMPENSATION', 'REGISTERED', null, null),
(54, 55, timestamptz '2026-12-31 03:38:33.943014Z', null, null, 1, 2, 0, false, 'ship', 'CHILD', 'WAITING', null, null),
(56, null, timestamptz '2026-12-31 03:38:33.967997Z', null, timestamptz '2026-12-31 03:38:33.968531Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(56, null, timestamptz '2026-12-31 03:38:33.970264Z', null, null, 1, 1, 0, false, 'release', 'COMPENSATION', 'REGISTERED', null, null),
(56, 57, timestamptz '2026-12-31 03:38:33.970312Z', null, null, 1, 2, 0, false, 'ship', 'CHILD', 'WAITING', null, null),
(58, null, timestamptz '2026-12-31 03:38:33.993880Z', null, timestamptz '2026-12-31 03:38:33.994340Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(58, null, timestamptz '2026-12-31 03:38:33.996110Z', null, null, 1, 1, 0, false, 'release', 'COMPENSATION', 'REGISTERED', null, null),
(58, null, timestamptz '2026-12-31 03:38:33.996139Z', timestamptz '2026-12-31 04:38:33.996139Z', null, 1, 2, 0, false, 'rest', 'SLEEP', 'WAITING', null, null),
(59, null, timestamptz '2026-12-31 03:38:34.027343Z', null, timestamptz '2026-12-31 03:38:34.027959Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(59, null, timestamptz '2026-12-31 03:38:34.032636Z', timestamptz '2027-01-30 03:38:34.032636Z', null, 1, 2, 0, false, 'paid', 'SIGNAL', 'WAITING', null, null),
(59, null, timestamptz '2026-12-31 03:38:34.032591Z', null, timestamptz '2026-12-31 03:38:34.066211Z', 1, 1, 1, false, 'release', 'COMPENSATION', 'DONE', null, null),
(60, null, timestamptz '2026-12-31 03:38:34.091258Z', null, timestamptz '2026-12-31 03:38:34.093086Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(61, null, timestamptz '2026-12-31 03:38:34.094241Z', null, timestamptz '2026-12-31 03:38:34.095071Z', 1, 0, 1, false, 'reserve', 'STEP', 'DONE', '{"shelf":"reserved"}', null),
(61, null, timestamptz '2026-12-31 03:38:34.096262Z', null, null, 1, 1, 1, false, 'release', 'COMPENSATION', 'REGISTERED', null, 'It has not returned. It is running, or was cut short by its timeout or its node''s end');
delete from rowcall_subscription;
insert into rowcall_subscription (topic, queue) values
('order-placed', 'work'),
('order-placed', 'rated'),
('tenant.added', 'tenants');
delete from rowcall_successor;
insert into rowcall_successor (id, queue, order_key, group_id, job_id) overriding system value values
(23, '', null, null, 52),
(24, '', null, null, 56);
alter table rowcall_successor alter column id restart with 25;
delete from rowcall_suppression;
insert into rowcall_suppression (email_hash, email, reason, suppressed_at) values
('3438c5afb0cea186caa422172b646a12c00f488e93c70f7aadfa5e7402675f89', 'skipped@example.com', 'UNSUBSCRIBED', timestamptz '2026-12-31 03:38:32.114647Z'),
('9eadb08e6b6f2014cf6d4d05e413db77f1b69b2afaa2ff7ecdef71f8d7ac1ddb', 'complained@example.com', 'COMPLAINED', timestamptz '2026-12-31 03:38:38.141575Z'),
('edcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34', null, 'BOUNCED', timestamptz '2026-12-31 03:38:32.154270Z');
delete from rowcall_sweep;
insert into rowcall_sweep (name, last_id, swept_at) values
('GROUP', 0, timestamptz '2026-12-31 03:38:30.603193Z'),
('ORDER_KEY', 0, timestamptz '2026-12-31 03:38:30.588530Z'),
('WORKFLOW', 0, timestamptz '2026-12-31 03:38:30.576709Z');
