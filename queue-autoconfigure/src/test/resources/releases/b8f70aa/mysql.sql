delete from newsletter;
insert into newsletter (newsletter_id, newsletter_content, newsletter_status, newsletter_status_date, newsletter_subject, newsletter_from, newsletter_send_at, newsletter_template, newsletter_stall, newsletter_token) values
(1, 'Hello', 'SENT', timestamp '2026-12-31 03:39:11.207819', 'Sent', null, timestamp '2026-12-31 03:39:10.924135', true, null, 'bdad3187-04cb-11f2-91d4-02fc00000001'),
(2, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:39:11.021710', 'Deferred', null, timestamp '2026-12-31 03:39:11.019974', true, null, 'bdbe5ec0-04cb-11f2-91d4-02fc00000001'),
(3, 'Hello', 'DRAFT', timestamp '2026-12-31 03:39:11.054713', 'Draft', null, null, true, null, 'bdc47767-04cb-11f2-91d4-02fc00000001'),
(4, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:39:11.065416', 'Scheduled', null, timestamp '2026-12-31 04:39:11.064507', true, null, 'bdc55174-04cb-11f2-91d4-02fc00000001'),
(5, '{{name}} in {{town}}', 'PROCESSING', timestamp '2026-12-31 03:39:11.212782', 'Sending', 'news@example.com', timestamp '2026-12-31 03:39:11.132628', true, null, 'bdc6f7d1-04cb-11f2-91d4-02fc00000001'),
(6, 'Hello', 'PAUSED', timestamp '2026-12-31 03:39:16.934810', 'Paused', null, timestamp '2026-12-31 03:39:16.928504', true, null, 'c1409736-04cb-11f2-91d4-02fc00000001'),
(7, 'Hello', 'CANCELLED', timestamp '2026-12-31 03:39:16.956541', 'Cancelled', null, timestamp '2026-12-31 03:39:16.949811', true, null, 'c1461663-04cb-11f2-91d4-02fc00000001');
delete from newsletter_recipient;
insert into newsletter_recipient (newsletter_id, newsletter_recipient_email, newsletter_recipient_status, newsletter_recipient_status_date, newsletter_recipient_id, newsletter_recipient_name, newsletter_recipient_fields, run_at, claimed_at, lease_id, attempts, recoveries, crashes, start_marked, cancel_requested, processed_by, last_error) values
(1, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:39:10.960867', 1, null, null, timestamp '2026-12-31 03:39:10.917642', timestamp '2026-12-31 03:39:10.948996', null, 1, 0, 0, false, false, 'released', null),
(1, 'skipped@example.com', 'SKIPPED', timestamp '2026-12-31 03:39:10.976582', 2, null, null, timestamp '2026-12-31 03:39:10.917642', timestamp '2026-12-31 03:39:10.969574', null, 1, 0, 0, false, false, 'released', null),
(2, 'deferred@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:11.040176', 4, null, null, timestamp '2026-12-31 04:33:16.471176', timestamp '2026-12-31 03:39:11.030905', null, 1, 0, 0, false, false, 'released', 'java.lang.IllegalStateException: Over quota
'),
(3, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:11.057828', 5, null, null, timestamp '2026-12-31 03:39:11.057828', null, null, 0, 0, 0, false, false, null, null),
(4, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:11.063163', 6, null, null, timestamp '2026-12-31 03:39:11.063163', null, null, 0, 0, 0, false, false, null, null),
(5, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:39:11.145891', 7, 'Ann', '{"town":"Zürich"}', timestamp '2026-12-31 03:39:11.129549', timestamp '2026-12-31 03:39:11.138886', null, 1, 0, 0, false, false, 'released', null),
(5, 'refused@example.com', 'FAILED', timestamp '2026-12-31 03:39:11.150353', 8, null, '{"town":"Bern"}', timestamp '2026-12-31 03:39:11.129549', timestamp '2026-12-31 03:39:11.138886', null, 1, 0, 0, false, false, 'released', 'dev.rowcall.NonRetryableException: No such mailbox
'),
(5, 'hangs@example.com', 'PROCESSING', timestamp '2026-12-31 03:39:11.138886', 9, 'Hal', '{"town":"Chur"}', timestamp '2026-12-31 03:39:11.129549', timestamp '2026-12-31 03:39:11.138886', 860057362499802818, 1, 0, 0, false, false, 'released', null),
(5, 'complained@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:11.400354', 10, null, '{"town":"Sion"}', timestamp '2026-12-31 03:39:11.129549', timestamp '2026-12-31 03:39:11.138886', null, 0, 0, 0, false, false, 'released', null),
(5, 'bo@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:11.400354', 11, 'Bo', '{"town":"Genève"}', timestamp '2026-12-31 03:39:11.129549', timestamp '2026-12-31 03:39:11.138886', null, 0, 0, 0, false, false, 'released', null),
(6, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:16.921094', 12, null, null, timestamp '2026-12-31 03:39:16.921094', null, null, 0, 0, 0, false, false, null, null),
(7, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:16.946345', 13, null, null, timestamp '2026-12-31 03:39:16.946345', null, null, 0, 0, 0, false, false, null, null);
delete from rowcall_activity;
delete from rowcall_attempt;
insert into rowcall_attempt (id, job_id, attempt, ending, node, claimed_at, ended_at, error) values
(1, 3, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:10.197575', timestamp '2026-12-31 03:39:10.223099', 'dev.rowcall.NonRetryableException: Planned
'),
(2, 4, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:10.243555', timestamp '2026-12-31 03:39:10.260097', 'java.lang.IllegalStateException: Planned
'),
(3, 5, 1, 'SNOOZED', 'released', timestamp '2026-12-31 03:39:10.277936', timestamp '2026-12-31 03:39:10.291461', null),
(4, 18, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:10.742496', timestamp '2026-12-31 03:39:10.755578', 'dev.rowcall.NonRetryableException: Planned
'),
(5, 22, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:10.789187', timestamp '2026-12-31 03:39:10.803216', 'dev.rowcall.NonRetryableException: Planned
'),
(6, 31, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:11.275988', timestamp '2026-12-31 03:39:11.288293', 'dev.rowcall.RetryAfterException: Retry after PT1H
'),
(7, 44, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:12.086870', timestamp '2026-12-31 03:39:12.112826', 'dev.rowcall.StepFailedException: The step ''charge'' failed: dev.rowcall.NonRetryableException: Declined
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
(8, 45, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:12.135471', timestamp '2026-12-31 03:39:12.151879', 'dev.rowcall.NonRetryableException: Planned
'),
(9, 45, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:12.158088', timestamp '2026-12-31 03:39:12.177425', 'dev.rowcall.NonRetryableException: Planned'),
(10, 46, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:12.191923', timestamp '2026-12-31 03:39:12.206786', 'dev.rowcall.NonRetryableException: Planned
'),
(11, 46, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:12.213918', timestamp '2026-12-31 03:39:12.236730', 'The compensation ''release'' failed for good, as one of 1: dev.rowcall.NonRetryableException: The shelf is gone
dev.rowcall.NonRetryableException: Planned'),
(12, 47, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:12.262483', timestamp '2026-12-31 03:39:12.277683', 'The step ''charge'' failed: dev.rowcall.RetryAfterException: Retry after PT1H
'),
(13, 59, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:12.650541', timestamp '2026-12-31 03:39:12.668847', 'dev.rowcall.NonRetryableException: Planned
');
delete from rowcall_bulk;
insert into rowcall_bulk (id, kind, description, job_status, changed_since, changed_before, error_text, asked_at, total, handled, changed, last_job, finished_at) values
(1, 'RUN_NOW', 'Run now: queue nothing', null, null, null, null, timestamp '2026-12-31 03:39:11.316424', 0, 0, 0, 0, timestamp '2026-12-31 03:39:11.332907'),
(2, 'CANCEL', 'Cancel: partition bulk', null, null, null, null, timestamp '2026-12-31 03:39:16.972607', 2, 0, 0, 0, null);
delete from rowcall_bulk_job;
insert into rowcall_bulk_job (id, bulk_id, job_id) values
(1, 2, 63),
(2, 2, 64);
delete from rowcall_exclusion;
insert into rowcall_exclusion (newsletter_id, email_hash) values
(5, '5c50c884430dcb6445ad06d2bea7cbaf10cda75ced21afbb746baebbad8e1d84');
delete from rowcall_expiry;
insert into rowcall_expiry (id, job_id, due_at) values
(2, 30, timestamp '2026-12-31 04:39:11.267084');
delete from rowcall_group;
insert into rowcall_group (id, total, failed, cancelled, follow_up_id, finished_at) values
(1, 3, 0, 0, 20, null),
(2, 1, 0, 0, 24, timestamp '2026-12-31 03:39:10.813890');
delete from rowcall_job;
insert into rowcall_job (id, run_at, enqueued_at, status_date, claimed_at, lease_id, priority, attempts, recoveries, crashes, start_marked, cancel_requested, queue, status, enqueued_by, processed_by, payload, headers, trace, last_error, result_json, stage, retry_stage, waits_for, wake_after, parent_id, group_id, order_turn, order_key, unique_key, unique_scope, expiry_ms, partition_key, partition_priority) values
(1, timestamp '2026-12-31 03:39:09.529525', timestamp '2026-12-31 03:39:09.529525', timestamp '2026-12-31 03:39:10.172877', timestamp '2026-12-31 03:39:10.125094', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(2, timestamp '2026-12-31 03:39:09.243934', timestamp '2026-12-31 03:39:09.560640', timestamp '2026-12-31 03:39:10.172860', timestamp '2026-12-31 03:39:10.124859', null, 0, 1, 0, 0, false, false, 'mailbox', 'DONE', 'released', 'released', '"2026-12-31T03:39:09.243934Z"', null, null, null, null, null, null, null, null, null, null, null, null, 'rowcall:schedule:@mailbox', 'UNFINISHED', null, '', null),
(3, timestamp '2026-12-31 03:39:10.186305', timestamp '2026-12-31 03:39:10.186305', timestamp '2026-12-31 03:39:10.226125', timestamp '2026-12-31 03:39:10.197575', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(4, timestamp '2026-12-31 04:38:26.717959', timestamp '2026-12-31 03:39:10.235231', timestamp '2026-12-31 03:39:10.262959', timestamp '2026-12-31 03:39:10.243555', null, 0, 1, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"retries"', null, null, 'java.lang.IllegalStateException: Planned
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(5, timestamp '2026-12-31 04:39:10.292663', timestamp '2026-12-31 03:39:10.269697', timestamp '2026-12-31 03:39:10.292663', timestamp '2026-12-31 03:39:10.277936', null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"snoozes"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(6, timestamp '2026-12-31 03:39:10.303207', timestamp '2026-12-31 03:39:10.303207', timestamp '2026-12-31 03:39:10.310102', timestamp '2026-12-31 03:39:10.310102', 860057362499802798, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(7, timestamp '2026-12-31 03:39:10.324012', timestamp '2026-12-31 03:39:10.324012', timestamp '2026-12-31 03:39:10.335047', timestamp '2026-12-31 03:39:10.335047', 860057362499802799, 0, 1, 0, 0, false, true, 'work', 'PROCESSING', 'released', 'released', '"hangs until it is cancelled"', null, null, null, null, null, null, null, null, null, null, null, null, 'doomed', 'UNFINISHED', null, '', null),
(8, timestamp '2026-12-31 04:39:10.530001', timestamp '2026-12-31 03:39:10.530001', timestamp '2026-12-31 03:39:10.534310', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(9, timestamp '2026-12-31 04:39:10.544703', timestamp '2026-12-31 03:39:10.544703', timestamp '2026-12-31 03:39:10.544703', null, null, -3, 0, 0, 0, false, false, 'orders', 'READY', 'released', null, '{"customer":"Köln 🎄 ''a'' \\\\","amount":19.90,"due":"2027-03-01T00:30:00Z"}', '{"tenant":"t1"}', null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(10, timestamp '2026-12-31 03:39:10.548011', timestamp '2026-12-31 03:39:10.548011', timestamp '2026-12-31 03:39:10.577284', timestamp '2026-12-31 03:39:10.561729', null, 0, 1, 0, 0, false, false, 'rated', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(11, timestamp '2026-12-31 03:39:10.548011', timestamp '2026-12-31 03:39:10.548011', timestamp '2026-12-31 03:39:10.548011', null, null, 0, 0, 0, 0, false, false, 'rated', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(12, timestamp '2026-12-31 03:39:10.586269', timestamp '2026-12-31 03:39:10.586269', timestamp '2026-12-31 03:39:10.586269', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(13, timestamp '2026-12-31 03:39:10.586269', timestamp '2026-12-31 03:39:10.586269', timestamp '2026-12-31 03:39:10.586269', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(14, timestamp '2026-12-31 04:39:10.600386', timestamp '2026-12-31 03:39:10.600386', timestamp '2026-12-31 03:39:10.600386', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unstarted"', null, null, null, null, null, null, null, null, null, null, null, null, 'unstarted', 'UNSTARTED', null, '', null),
(15, timestamp '2026-12-31 03:39:10.609996', timestamp '2026-12-31 03:39:10.609996', timestamp '2026-12-31 03:39:10.619253', timestamp '2026-12-31 03:39:10.619253', 860057362499802803, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in line"', null, null, null, null, null, null, null, null, null, null, 1, 'a', null, null, null, '', null),
(16, timestamp '2026-12-31 03:39:10.609996', timestamp '2026-12-31 03:39:10.609996', timestamp '2026-12-31 03:39:10.609996', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"second"', null, null, null, null, null, null, null, null, null, null, 2, 'a', null, null, null, '', null),
(17, timestamp '2026-12-31 03:39:10.609996', timestamp '2026-12-31 03:39:10.609996', timestamp '2026-12-31 03:39:10.609996', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"third"', null, null, null, null, null, null, null, null, null, null, 3, 'a', null, null, null, '', null),
(18, timestamp '2026-12-31 03:39:10.733818', timestamp '2026-12-31 03:39:10.733818', timestamp '2026-12-31 03:39:10.756533', timestamp '2026-12-31 03:39:10.742496', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in line"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null, null, null, 1, 'b', null, null, null, '', null),
(19, timestamp '2026-12-31 04:39:10.738038', timestamp '2026-12-31 03:39:10.738038', timestamp '2026-12-31 03:39:10.761870', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a failure"', null, null, null, null, null, null, null, null, null, null, 2, 'b', null, null, null, '', null),
(20, timestamp '2026-12-31 03:39:10.772414', timestamp '2026-12-31 03:39:10.772414', timestamp '2026-12-31 03:39:10.772414', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"follow-up"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(21, timestamp '2026-12-31 03:39:10.776037', timestamp '2026-12-31 03:39:10.776037', timestamp '2026-12-31 03:39:10.804135', timestamp '2026-12-31 03:39:10.789187', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"member"', null, null, null, null, null, null, null, null, null, 1, null, null, null, null, null, '', null),
(22, timestamp '2026-12-31 03:39:10.776037', timestamp '2026-12-31 03:39:10.776037', timestamp '2026-12-31 03:39:10.803758', timestamp '2026-12-31 03:39:10.789187', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in a group"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null, null, 1, null, null, null, null, null, '', null),
(23, timestamp '2026-12-31 03:39:10.776037', timestamp '2026-12-31 03:39:10.776037', timestamp '2026-12-31 03:39:10.789187', timestamp '2026-12-31 03:39:10.789187', 860057362499802805, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in a group"', null, null, null, null, null, null, null, null, null, 1, null, null, null, null, null, '', null),
(24, timestamp '2026-12-31 03:39:10.814470', timestamp '2026-12-31 03:39:10.779216', timestamp '2026-12-31 03:39:10.836667', timestamp '2026-12-31 03:39:10.823733', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"early follow-up"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(25, timestamp '2026-12-31 03:39:10.781749', timestamp '2026-12-31 03:39:10.781749', timestamp '2026-12-31 03:39:10.804135', timestamp '2026-12-31 03:39:10.789187', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"only member"', null, null, null, null, null, null, null, null, null, 2, null, null, null, null, null, '', null),
(26, timestamp '2026-12-31 03:39:11.179309', timestamp '2026-12-31 03:39:11.179309', timestamp '2026-12-31 03:39:11.219310', timestamp '2026-12-31 03:39:11.186318', null, 0, 1, 0, 0, false, false, 'quotes', 'DONE', 'released', 'released', '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, null, null, null, null, null, null, '', null),
(27, timestamp '2026-12-31 04:39:11.226019', timestamp '2026-12-31 03:39:11.226019', timestamp '2026-12-31 03:39:11.226019', null, null, 0, 0, 0, 0, false, false, 'quotes', 'READY', 'released', null, '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(28, timestamp '2026-12-31 04:39:11.236828', timestamp '2026-12-31 03:39:11.231623', timestamp '2026-12-31 03:39:11.231623', null, null, 0, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"debounced 2"', null, null, null, null, null, null, null, null, null, null, null, null, 'rowcall:debounce:key', 'UNSTARTED', null, '', null),
(29, timestamp '2026-12-31 03:39:11.239264', timestamp '2026-12-31 03:39:11.239264', timestamp '2026-12-31 03:39:11.250777', null, null, 0, 0, 0, 0, false, false, 'unheard', 'CANCELLED', 'released', null, '"expired"', null, null, 'The job expired, because it had not started in time', null, null, null, null, null, null, null, null, null, null, null, 1, '', null),
(30, timestamp '2026-12-31 03:39:11.262155', timestamp '2026-12-31 03:39:11.262155', timestamp '2026-12-31 03:39:11.262155', null, null, 0, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"expires"', null, null, null, null, null, null, null, null, null, null, null, null, 'expires', 'UNFINISHED', 3600000, '', null),
(31, timestamp '2026-12-31 04:39:11.289055', timestamp '2026-12-31 03:39:11.268831', timestamp '2026-12-31 03:39:11.289055', timestamp '2026-12-31 03:39:11.275988', null, 0, 1, 0, 0, false, false, 'tenants', 'READY', 'released', 'released', '"busy"', null, null, 'dev.rowcall.RetryAfterException: Retry after PT1H
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(32, timestamp '2026-12-31 03:39:11.355515', timestamp '2026-12-31 03:39:11.355515', timestamp '2026-12-31 03:39:11.355515', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"waits"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'paused', 0),
(33, timestamp '2026-12-31 03:39:11.361197', timestamp '2026-12-31 03:39:11.361197', timestamp '2026-12-31 03:39:11.413124', timestamp '2026-12-31 03:39:11.407846', null, 2147000000, 1, 0, 0, false, false, 'tenants', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'slow', 0),
(34, timestamp '2026-12-31 03:39:11.361197', timestamp '2026-12-31 03:39:11.361197', timestamp '2026-12-31 03:39:11.361197', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'slow', 0),
(35, timestamp '2026-12-31 03:39:11.419252', timestamp '2026-12-31 03:39:11.419252', timestamp '2026-12-31 03:39:11.431284', timestamp '2026-12-31 03:39:11.431284', 860057362499802825, 2147000000, 1, 0, 0, false, false, 'tenants', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', 0),
(36, timestamp '2026-12-31 03:39:11.442004', timestamp '2026-12-31 03:39:11.442004', timestamp '2026-12-31 03:39:11.442004', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"low"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', -1),
(37, timestamp '2026-12-31 03:39:11.444561', timestamp '2026-12-31 03:39:11.444561', timestamp '2026-12-31 03:39:11.444561', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"high"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', 7),
(38, timestamp '2026-12-31 03:39:11.450700', timestamp '2026-12-31 03:39:11.465573', timestamp '2026-12-31 03:39:11.498688', timestamp '2026-12-31 03:39:11.487825', null, 2147000000, 1, 0, 0, false, false, 'tenants', 'DONE', 'released', 'released', '"at a rate"', null, null, null, null, null, null, null, null, null, null, null, null, 'rowcall:schedule:rate', 'UNFINISHED', null, 'clock', 0),
(39, timestamp '2026-12-31 03:39:11.454707', timestamp '2026-12-31 03:39:11.465573', timestamp '2026-12-31 03:39:11.487825', timestamp '2026-12-31 03:39:11.487825', 860057362499802828, 0, 1, 0, 0, false, false, 'tenants', 'PROCESSING', 'released', 'released', '"hangs after a delay"', null, null, null, null, null, null, null, null, null, null, null, null, 'rowcall:schedule:delay', 'UNFINISHED', null, '', null),
(40, timestamp '2026-12-31 03:39:11.541090', timestamp '2026-12-31 03:39:11.541090', timestamp '2026-12-31 03:39:11.541090', null, null, 0, 0, 0, 0, false, false, 'refreshes', 'READY', 'released', null, '"passed over"', null, null, null, null, null, null, null, null, null, null, null, null, 'key', 'UNSTARTED', null, '', null),
(41, timestamp '2026-12-31 03:39:11.976194', timestamp '2026-12-31 03:39:11.976194', timestamp '2026-12-31 03:39:11.976194', null, null, 0, 0, 0, 0, false, false, 'refreshes', 'READY', 'released', null, '"its next run"', null, null, null, null, null, null, null, null, null, null, null, null, 'rowcall:after:40', 'UNSTARTED', null, '', null),
(42, timestamp '2026-12-31 03:39:12.043525', timestamp '2026-12-31 03:39:11.981742', timestamp '2026-12-31 03:39:12.063746', timestamp '2026-12-31 03:39:12.049193', null, 0, 1, 0, 0, false, false, 'flows', 'DONE', 'released', 'released', '"succeeds"', null, null, null, '"reserved, shipped"', 'RUNNING', null, null, timestamp '2026-12-31 03:39:12.021594', null, null, null, null, 'succeeds', 'UNFINISHED', null, '', null),
(43, timestamp '2026-12-31 03:39:12.013046', timestamp '2026-12-31 03:39:12.013046', timestamp '2026-12-31 03:39:12.030701', timestamp '2026-12-31 03:39:12.021488', null, 0, 1, 0, 0, false, false, 'parcels', 'DONE', 'released', 'released', '"succeeds"', null, null, null, '"shipped"', null, null, null, null, 42, null, null, null, null, null, null, '', null),
(44, timestamp '2026-12-31 03:39:12.078865', timestamp '2026-12-31 03:39:12.078865', timestamp '2026-12-31 03:39:12.113849', timestamp '2026-12-31 03:39:12.086870', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"fails at a step"', null, null, 'dev.rowcall.StepFailedException: The step ''charge'' failed: dev.rowcall.NonRetryableException: Declined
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
', null, 'RUNNING', null, null, null, null, null, null, null, 'fails at a step', 'UNFINISHED', null, '', null),
(45, timestamp '2026-12-31 03:39:12.152600', timestamp '2026-12-31 03:39:12.126638', timestamp '2026-12-31 03:39:12.177921', timestamp '2026-12-31 03:39:12.158088', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"is undone"', null, null, 'dev.rowcall.NonRetryableException: Planned', null, 'FAILING', 'NEVER', null, null, null, null, null, null, 'is undone', 'UNFINISHED', null, '', null),
(46, timestamp '2026-12-31 03:39:12.207498', timestamp '2026-12-31 03:39:12.185128', timestamp '2026-12-31 03:39:12.237406', timestamp '2026-12-31 03:39:12.213918', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"fails in its undoing"', null, null, 'The compensation ''release'' failed for good, as one of 1: dev.rowcall.NonRetryableException: The shelf is gone
dev.rowcall.NonRetryableException: Planned', null, 'FAILING', 'FAILING', null, null, null, null, null, null, 'fails in its undoing', 'UNFINISHED', null, '', null),
(47, timestamp '2026-12-31 04:39:12.278286', timestamp '2026-12-31 03:39:12.254567', timestamp '2026-12-31 03:39:12.278286', timestamp '2026-12-31 03:39:12.262483', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"retries a step"', null, null, 'The step ''charge'' failed: dev.rowcall.RetryAfterException: Retry after PT1H
', null, 'RUNNING', null, null, null, null, null, null, null, 'retries a step', 'UNFINISHED', null, '', null),
(48, timestamp '2027-01-30 03:39:12.298875', timestamp '2026-12-31 03:39:12.287892', timestamp '2026-12-31 03:39:12.312691', timestamp '2026-12-31 03:39:12.293860', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"waits"', null, null, null, null, 'RUNNING', null, 'paid', timestamp '2026-12-31 03:39:12.303760', null, null, null, null, 'waits', 'UNFINISHED', null, '', null),
(49, timestamp '2027-01-30 03:39:12.331540', timestamp '2026-12-31 03:39:12.319908', timestamp '2026-12-31 03:39:12.346053', timestamp '2026-12-31 03:39:12.327538', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is signalled"', null, null, null, null, 'RUNNING', null, 'paid', timestamp '2026-12-31 03:39:12.333320', null, null, null, null, 'is signalled', 'UNFINISHED', null, '', null),
(50, timestamp '9999-01-01 00:00:00.000000', timestamp '2026-12-31 03:39:12.356724', timestamp '2026-12-31 03:39:17.105028', timestamp '2026-12-31 03:39:12.364767', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is cancelled"', null, null, null, null, 'CANCELLING', null, '', timestamp '9999-01-01 00:00:00.000000', null, null, null, null, 'is cancelled', 'UNFINISHED', null, '', null),
(51, timestamp '2026-12-31 04:39:12.405305', timestamp '2026-12-31 03:39:12.393543', timestamp '2026-12-31 03:39:12.418173', timestamp '2026-12-31 03:39:12.400224', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"sleeps"', null, null, null, null, 'RUNNING', null, 'rest', timestamp '2026-12-31 03:39:12.408181', null, null, null, null, 'sleeps', 'UNFINISHED', null, '', null),
(52, timestamp '9999-01-01 00:00:00.000000', timestamp '2026-12-31 03:39:12.428279', timestamp '2026-12-31 03:39:12.455116', timestamp '2026-12-31 03:39:12.435033', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"has a child"', null, null, null, null, 'RUNNING', null, 'ship', timestamp '2026-12-31 03:39:12.451701', null, null, null, null, 'has a child', 'UNFINISHED', null, '', null),
(53, timestamp '2026-12-31 04:39:12.443518', timestamp '2026-12-31 03:39:12.443518', timestamp '2026-12-31 03:39:12.443518', null, null, 0, 0, 0, 0, false, false, 'parcels', 'READY', 'released', null, '"has a child"', null, null, null, null, null, null, null, null, 52, null, null, null, null, null, null, '', null),
(54, timestamp '9999-01-01 00:00:00.000000', timestamp '2026-12-31 03:39:12.461662', timestamp '2026-12-31 03:39:17.119515', timestamp '2026-12-31 03:39:12.471340', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is cancelled with its child"', null, null, null, null, 'CANCELLING', null, '', timestamp '9999-01-01 00:00:00.000000', null, null, null, null, 'is cancelled with its child', 'UNFINISHED', null, '', null),
(55, timestamp '2026-12-31 04:39:12.481644', timestamp '2026-12-31 03:39:12.481644', timestamp '2026-12-31 03:39:12.481644', null, null, 0, 0, 0, 0, false, false, 'parcels', 'READY', 'released', null, '"is cancelled with its child"', null, null, null, null, null, null, null, null, 54, null, null, null, null, null, null, '', null),
(56, timestamp '2026-12-31 04:39:12.523259', timestamp '2026-12-31 03:39:12.511162', timestamp '2026-12-31 03:39:12.533086', timestamp '2026-12-31 03:39:12.519135', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"has an early signal"', null, null, null, null, 'RUNNING', null, 'rest', timestamp '2026-12-31 03:39:12.524515', null, null, null, null, 'has an early signal', 'UNFINISHED', null, '', null),
(57, timestamp '2026-12-31 03:39:12.606502', timestamp '2026-12-31 03:39:12.548353', timestamp '2026-12-31 03:39:12.631015', timestamp '2026-12-31 03:39:12.613668', null, 0, 1, 0, 0, false, false, 'flows', 'CANCELLED', 'released', 'released', '"was cancelled"', null, null, null, null, 'CANCELLING', 'NEVER', null, timestamp '9999-01-01 00:00:00.000000', null, null, null, null, 'was cancelled', 'UNFINISHED', null, '', null),
(58, timestamp '2026-12-31 03:39:12.636200', timestamp '2026-12-31 03:39:12.636200', timestamp '2026-12-31 03:39:12.644878', timestamp '2026-12-31 03:39:12.644878', 860057362499802868, 0, 1, 0, 0, false, false, 'flows', 'PROCESSING', 'released', 'released', '"hangs in a step"', null, null, null, null, 'RUNNING', null, null, null, null, null, null, null, 'hangs in a step', 'UNFINISHED', null, '', null),
(59, timestamp '2026-12-31 03:39:12.669725', timestamp '2026-12-31 03:39:12.641974', timestamp '2026-12-31 03:39:12.678726', timestamp '2026-12-31 03:39:12.678726', 860057362499802870, 0, 1, 0, 0, false, false, 'flows', 'PROCESSING', 'released', 'released', '"hangs in its undoing"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, 'FAILING', null, null, null, null, null, null, null, 'hangs in its undoing', 'UNFINISHED', null, '', null),
(60, timestamp '2026-12-31 03:39:16.732876', timestamp '2026-12-31 03:39:16.732876', timestamp '2026-12-31 03:39:16.741560', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled first"', null, null, null, null, null, null, null, null, null, null, 1, 'c', null, null, null, '', null),
(61, timestamp '2026-12-31 03:39:16.732876', timestamp '2026-12-31 03:39:16.732876', timestamp '2026-12-31 03:39:16.749322', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a cancel"', null, null, null, null, null, null, null, null, null, null, 2, 'c', null, null, null, '', null),
(62, timestamp '2026-12-31 03:39:16.753197', timestamp '2026-12-31 03:39:16.753197', timestamp '2026-12-31 03:39:16.753197', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unseen"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(63, timestamp '2026-12-31 03:39:16.959083', timestamp '2026-12-31 03:39:16.959083', timestamp '2026-12-31 03:39:16.959083', null, null, 2147000000, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"in bulk 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'bulk', 0),
(64, timestamp '2026-12-31 03:39:16.959083', timestamp '2026-12-31 03:39:16.959083', timestamp '2026-12-31 03:39:16.959083', null, null, 2147000000, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"in bulk 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'bulk', 0);
delete from rowcall_lease;
insert into rowcall_lease (id, queue, node, expires_at) values
(860057362499802798, 'work', 'released', timestamp '2026-12-31 03:40:10.311357'),
(860057362499802799, 'work', 'released', timestamp '2026-12-31 03:40:10.337081'),
(860057362499802803, 'work', 'released', timestamp '2026-12-31 03:40:10.620856'),
(860057362499802805, 'work', 'released', timestamp '2026-12-31 03:40:10.791388'),
(860057362499802818, 'newsletter', 'released', timestamp '2026-12-31 03:40:11.140565'),
(860057362499802825, 'tenants', 'released', timestamp '2026-12-31 03:40:11.432204'),
(860057362499802828, 'tenants', 'released', timestamp '2026-12-31 03:40:11.489475'),
(860057362499802856, 'flows', 'released', timestamp '2026-12-31 03:40:12.365950'),
(860057362499802858, 'flows', 'released', timestamp '2026-12-31 03:40:12.401344'),
(860057362499802860, 'flows', 'released', timestamp '2026-12-31 03:40:12.436010'),
(860057362499802861, 'flows', 'released', timestamp '2026-12-31 03:40:12.472927'),
(860057362499802862, 'flows', 'released', timestamp '2026-12-31 03:40:12.520112'),
(860057362499802864, 'flows', 'released', timestamp '2026-12-31 03:40:12.559062'),
(860057362499802866, 'flows', 'released', timestamp '2026-12-31 03:40:12.614286'),
(860057362499802868, 'flows', 'released', timestamp '2026-12-31 03:40:12.645874'),
(860057362499802869, 'flows', 'released', timestamp '2026-12-31 03:40:12.651530'),
(860057362499802870, 'flows', 'released', timestamp '2026-12-31 03:40:12.679969');
delete from rowcall_limit;
insert into rowcall_limit (queue, next_start) values
('rated', 1798691950456640000),
('tenants', 0);
delete from rowcall_node;
insert into rowcall_node (id, name, started_at, seen_at, report) values
('2e44405d-3f1a-430b-97eb-dac36d9ba984', 'released', timestamp '2026-12-31 03:39:09.535164', timestamp '2026-12-31 03:39:10.014489', '{"queues":{"batches":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"flows":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"mailbox":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"newsletter":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"nightly":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"orders":{"rateLimit":null,"globalConcurrency":2,"partitionRateLimit":null,"partitionConcurrency":null},"parcels":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"quotes":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"rated":{"rateLimit":"1/h","globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"refreshes":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"tenants":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":1},"work":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null}},"notificationsExpected":false,"whyPolling":"MySQL has no notifications","release":2}');
delete from rowcall_order_key;
insert into rowcall_order_key (id, order_key, queue, last_turn) values
(1, 'a', 'work', 3),
(2, 'b', 'work', 2),
(4, 'c', 'work', 2);
delete from rowcall_override;
insert into rowcall_override (partition_key, queue, setting, setting_value) values
('', 'quotes', 'global-concurrency', '3'),
('', 'quotes', 'rate-limit', '50/s'),
('paused', 'tenants', 'paused', ''),
('slow', 'tenants', 'partition-rate-limit', '1/h');
delete from rowcall_partition_rate;
insert into rowcall_partition_rate (partition_key, queue, next_start) values
('slow', 'tenants', 1798691951273110000);
delete from rowcall_passed_over;
insert into rowcall_passed_over (job_id, run_at) values
(40, timestamp '2026-12-31 03:39:11.541090');
delete from rowcall_pause;
insert into rowcall_pause (queue, paused_at) values
('batches', timestamp '2026-12-31 03:39:10.584370'),
('refreshes', timestamp '2026-12-31 03:39:11.975146');
delete from rowcall_progress;
insert into rowcall_progress (job_id, claimed_at, percent_done, message) values
(6, timestamp '2026-12-31 03:39:10.310102', 40, 'Page 4'),
(7, timestamp '2026-12-31 03:39:10.335047', 40, 'Page 4'),
(15, timestamp '2026-12-31 03:39:10.619253', 40, 'Page 4'),
(23, timestamp '2026-12-31 03:39:10.789187', 40, 'Page 4');
delete from rowcall_schedule;
insert into rowcall_schedule (name, queue, cron, time_zone, next_run_at, annotated, priority, payload, headers, interval_at, last_job, partition_key) values
('@mailbox', 'mailbox', 'FIXED_DELAY PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000', true, 0, '', null, timestamp '2026-12-31 03:39:39.542551', 2, ''),
('@nightly', 'nightly', '0 0 3 * * *', 'Europe/Berlin', timestamp '2027-01-01 02:00:00.000000', true, 0, '', null, timestamp '9999-01-01 00:00:00.000000', null, ''),
('delay', 'tenants', 'FIXED_DELAY PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000', false, 0, '"hangs after a delay"', null, timestamp '2026-12-31 03:39:41.459324', 39, ''),
('paused', 'tenants', '0 0 5 * * *', 'Z', timestamp '9999-01-01 00:00:00.000000', false, 0, '"was paused"', null, timestamp '9999-01-01 00:00:00.000000', null, ''),
('rate', 'tenants', 'FIXED_RATE PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000', false, 0, '"at a rate"', null, timestamp '2026-12-31 04:39:11.450700', 38, 'clock'),
('renewal', 'work', '0 0 4 * * *', 'Asia/Kathmandu', timestamp '2026-12-31 22:15:00.000000', false, 2, '"scheduled"', null, timestamp '9999-01-01 00:00:00.000000', null, '');
delete from rowcall_secret;
insert into rowcall_secret (name, secret) values
('unsubscribe', '80e9d325a012a2a799907deb676b4e51c43dd6dd6db02127bdda59ac3ebd5fc3');
delete from rowcall_signal;
insert into rowcall_signal (id, job_id, name, sent_at, payload) values
(1, 56, 'paid', timestamp '2026-12-31 03:39:12.546249', '"early"'),
(2, 49, 'paid', timestamp '2026-12-31 03:39:17.097869', '"unseen"');
delete from rowcall_step;
insert into rowcall_step (job_id, name, occurrence, place, kind, step_state, attempts, redo, started_at, due_at, ended_at, child_id, value_json, error) values
(42, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:12.008280', null, null, null, null, null),
(42, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:11.996678', null, timestamp '2026-12-31 03:39:11.999816', null, '{"shelf":"reserved"}', null),
(42, 'ship', 1, 2, 'CHILD', 'DONE', 0, false, timestamp '2026-12-31 03:39:12.008615', null, timestamp '2026-12-31 03:39:12.040869', 43, '"shipped"', null),
(44, 'charge', 1, 1, 'STEP', 'FAILED', 1, true, timestamp '2026-12-31 03:39:12.091533', null, timestamp '2026-12-31 03:39:12.092100', null, null, 'dev.rowcall.NonRetryableException: Declined
'),
(44, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.087377', null, timestamp '2026-12-31 03:39:12.088327', null, '{"shelf":"reserved"}', null),
(45, 'release', 1, 1, 'COMPENSATION', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.138943', null, timestamp '2026-12-31 03:39:12.163015', null, null, null),
(45, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.135917', null, timestamp '2026-12-31 03:39:12.136593', null, '{"shelf":"reserved"}', null),
(46, 'release', 1, 1, 'COMPENSATION', 'FAILED', 1, true, timestamp '2026-12-31 03:39:12.196375', null, timestamp '2026-12-31 03:39:12.219845', null, null, 'dev.rowcall.NonRetryableException: The shelf is gone
'),
(46, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.192327', null, timestamp '2026-12-31 03:39:12.193001', null, '{"shelf":"reserved"}', null),
(47, 'charge', 1, 2, 'STEP', 'WAITING', 1, false, timestamp '2026-12-31 03:39:12.266353', timestamp '2026-12-31 04:39:12.267704', null, null, null, 'dev.rowcall.RetryAfterException: Retry after PT1H
'),
(47, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:12.266319', null, null, null, null, null),
(47, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.262953', null, timestamp '2026-12-31 03:39:12.264144', null, '{"shelf":"reserved"}', null),
(48, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:39:12.298875', timestamp '2027-01-30 03:39:12.298875', null, null, null, null),
(48, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:12.298776', null, null, null, null, null),
(48, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.294233', null, timestamp '2026-12-31 03:39:12.294867', null, '{"shelf":"reserved"}', null),
(49, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:39:12.331540', timestamp '2027-01-30 03:39:12.331540', null, null, null, null),
(49, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:12.331505', null, null, null, null, null),
(49, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.327970', null, timestamp '2026-12-31 03:39:12.328704', null, '{"shelf":"reserved"}', null),
(50, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:39:12.368472', timestamp '2027-01-30 03:39:12.368472', null, null, null, null),
(50, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:12.368437', null, null, null, null, null),
(50, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.365265', null, timestamp '2026-12-31 03:39:12.365920', null, '{"shelf":"reserved"}', null),
(51, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:12.405251', null, null, null, null, null),
(51, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.400611', null, timestamp '2026-12-31 03:39:12.401304', null, '{"shelf":"reserved"}', null),
(51, 'rest', 1, 2, 'SLEEP', 'WAITING', 0, false, timestamp '2026-12-31 03:39:12.405305', timestamp '2026-12-31 04:39:12.405305', null, null, null, null),
(52, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:12.440063', null, null, null, null, null),
(52, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.435431', null, timestamp '2026-12-31 03:39:12.436182', null, '{"shelf":"reserved"}', null),
(52, 'ship', 1, 2, 'CHILD', 'WAITING', 0, false, timestamp '2026-12-31 03:39:12.440117', null, null, 53, null, null),
(54, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:12.476951', null, null, null, null, null),
(54, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.471705', null, timestamp '2026-12-31 03:39:12.472943', null, '{"shelf":"reserved"}', null),
(54, 'ship', 1, 2, 'CHILD', 'WAITING', 0, false, timestamp '2026-12-31 03:39:12.476999', null, null, 55, null, null),
(56, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:12.523230', null, null, null, null, null),
(56, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.519554', null, timestamp '2026-12-31 03:39:12.520341', null, '{"shelf":"reserved"}', null),
(56, 'rest', 1, 2, 'SLEEP', 'WAITING', 0, false, timestamp '2026-12-31 03:39:12.523259', timestamp '2026-12-31 04:39:12.523259', null, null, null, null),
(57, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:39:12.564936', timestamp '2027-01-30 03:39:12.564936', null, null, null, null),
(57, 'release', 1, 1, 'COMPENSATION', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.564904', null, timestamp '2026-12-31 03:39:12.619095', null, null, null),
(57, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.560590', null, timestamp '2026-12-31 03:39:12.561886', null, '{"shelf":"reserved"}', null),
(58, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.645209', null, timestamp '2026-12-31 03:39:12.646230', null, '{"shelf":"reserved"}', null),
(59, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 1, false, timestamp '2026-12-31 03:39:12.657596', null, null, null, null, 'It has not returned. It is running, or was cut short by its timeout or its node''s end'),
(59, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:12.651412', null, timestamp '2026-12-31 03:39:12.653123', null, '{"shelf":"reserved"}', null);
delete from rowcall_subscription;
insert into rowcall_subscription (topic, queue) values
('order-placed', 'rated'),
('order-placed', 'work'),
('tenant.added', 'tenants');
delete from rowcall_successor;
insert into rowcall_successor (id, queue, order_key, group_id, job_id) values
(23, '', null, null, 49),
(24, '', null, null, 50),
(25, '', null, null, 54);
delete from rowcall_suppression;
insert into rowcall_suppression (email_hash, email, reason, suppressed_at) values
('3438c5afb0cea186caa422172b646a12c00f488e93c70f7aadfa5e7402675f89', 'skipped@example.com', 'UNSUBSCRIBED', timestamp '2026-12-31 03:39:10.922962'),
('9eadb08e6b6f2014cf6d4d05e413db77f1b69b2afaa2ff7ecdef71f8d7ac1ddb', 'complained@example.com', 'COMPLAINED', timestamp '2026-12-31 03:39:16.759455'),
('edcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34', null, 'BOUNCED', timestamp '2026-12-31 03:39:10.999063');
delete from rowcall_sweep;
insert into rowcall_sweep (name, last_id, swept_at) values
('GROUP', 0, timestamp '2026-12-31 03:39:08.246088'),
('ORDER_KEY', 0, timestamp '2026-12-31 03:39:08.246088'),
('WORKFLOW', 0, timestamp '2026-12-31 03:39:08.246088');
delete from rowcall_unique_key;
insert into rowcall_unique_key (id, unique_key, queue, job_id) values
(1, 'rowcall:schedule:@mailbox', 'mailbox', 2),
(3, 'doomed', 'work', 7),
(5, 'unstarted', 'work', 14),
(7, 'rowcall:debounce:key', 'tenants', 28),
(9, 'expires', 'unheard', 30),
(11, 'rowcall:schedule:delay', 'tenants', 39),
(12, 'rowcall:schedule:rate', 'tenants', 38),
(15, 'key', 'refreshes', 40),
(17, 'rowcall:after:40', 'refreshes', 41),
(19, 'succeeds', 'flows', 42),
(21, 'fails at a step', 'flows', 44),
(23, 'is undone', 'flows', 45),
(25, 'fails in its undoing', 'flows', 46),
(27, 'retries a step', 'flows', 47),
(29, 'waits', 'flows', 48),
(31, 'is signalled', 'flows', 49),
(33, 'is cancelled', 'flows', 50),
(35, 'sleeps', 'flows', 51),
(37, 'has a child', 'flows', 52),
(39, 'is cancelled with its child', 'flows', 54),
(41, 'has an early signal', 'flows', 56),
(43, 'was cancelled', 'flows', 57),
(45, 'hangs in a step', 'flows', 58),
(47, 'hangs in its undoing', 'flows', 59);
