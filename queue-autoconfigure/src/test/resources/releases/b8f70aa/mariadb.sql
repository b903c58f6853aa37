delete from newsletter;
insert into newsletter (newsletter_id, newsletter_content, newsletter_status, newsletter_status_date, newsletter_subject, newsletter_from, newsletter_send_at, newsletter_template, newsletter_stall, newsletter_token) values
(1, 'Hello', 'SENT', timestamp '2026-12-31 03:39:25.429321', 'Sent', null, timestamp '2026-12-31 03:39:25.145390', true, null, 'c6269f48-04cb-11f2-b6ee-02fc00000001'),
(2, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:39:25.236472', 'Deferred', null, timestamp '2026-12-31 03:39:25.235671', true, null, 'c6376c93-04cb-11f2-b6ee-02fc00000001'),
(3, 'Hello', 'DRAFT', timestamp '2026-12-31 03:39:25.257096', 'Draft', null, null, true, null, 'c63b9450-04cb-11f2-b6ee-02fc00000001'),
(4, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:39:25.271106', 'Scheduled', null, timestamp '2026-12-31 04:39:25.269440', true, null, 'c63c935a-04cb-11f2-b6ee-02fc00000001'),
(5, '{{name}} in {{town}}', 'PROCESSING', timestamp '2026-12-31 03:39:25.437221', 'Sending', 'news@example.com', timestamp '2026-12-31 03:39:25.335256', true, null, 'c63e62bd-04cb-11f2-b6ee-02fc00000001'),
(6, 'Hello', 'PAUSED', timestamp '2026-12-31 03:39:30.727977', 'Paused', null, timestamp '2026-12-31 03:39:30.721511', true, null, 'c979fd45-04cb-11f2-b6ee-02fc00000001'),
(7, 'Hello', 'CANCELLED', timestamp '2026-12-31 03:39:30.745113', 'Cancelled', null, timestamp '2026-12-31 03:39:30.739668', true, null, 'c97eeebd-04cb-11f2-b6ee-02fc00000001');
delete from newsletter_recipient;
insert into newsletter_recipient (newsletter_id, newsletter_recipient_email, newsletter_recipient_status, newsletter_recipient_status_date, newsletter_recipient_id, newsletter_recipient_name, newsletter_recipient_fields, run_at, claimed_at, lease_id, attempts, recoveries, crashes, start_marked, cancel_requested, processed_by, last_error) values
(1, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:39:25.181337', 1, null, null, timestamp '2026-12-31 03:39:25.134558', timestamp '2026-12-31 03:39:25.165427', null, 1, 0, 0, false, false, 'released', null),
(1, 'skipped@example.com', 'SKIPPED', timestamp '2026-12-31 03:39:25.194591', 2, null, null, timestamp '2026-12-31 03:39:25.134558', timestamp '2026-12-31 03:39:25.188142', null, 1, 0, 0, false, false, 'released', null),
(2, 'deferred@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:25.252597', 4, null, null, timestamp '2026-12-31 04:35:54.919597', timestamp '2026-12-31 03:39:25.242634', null, 1, 0, 0, false, false, 'released', 'java.lang.IllegalStateException: Over quota
'),
(3, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:25.260017', 5, null, null, timestamp '2026-12-31 03:39:25.260017', null, null, 0, 0, 0, false, false, null, null),
(4, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:25.267969', 6, null, null, timestamp '2026-12-31 03:39:25.267969', null, null, 0, 0, 0, false, false, null, null),
(5, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:39:25.352599', 7, 'Ann', '{"town":"Zürich"}', timestamp '2026-12-31 03:39:25.331090', timestamp '2026-12-31 03:39:25.341817', null, 1, 0, 0, false, false, 'released', null),
(5, 'refused@example.com', 'FAILED', timestamp '2026-12-31 03:39:25.359124', 8, null, '{"town":"Bern"}', timestamp '2026-12-31 03:39:25.331090', timestamp '2026-12-31 03:39:25.341817', null, 1, 0, 0, false, false, 'released', 'dev.rowcall.NonRetryableException: No such mailbox
'),
(5, 'hangs@example.com', 'PROCESSING', timestamp '2026-12-31 03:39:25.341817', 9, 'Hal', '{"town":"Chur"}', timestamp '2026-12-31 03:39:25.331090', timestamp '2026-12-31 03:39:25.341817', 3131395666177305884, 1, 0, 0, false, false, 'released', null),
(5, 'complained@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:25.625739', 10, null, '{"town":"Sion"}', timestamp '2026-12-31 03:39:25.331090', timestamp '2026-12-31 03:39:25.341817', null, 0, 0, 0, false, false, 'released', null),
(5, 'bo@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:25.625739', 11, 'Bo', '{"town":"Genève"}', timestamp '2026-12-31 03:39:25.331090', timestamp '2026-12-31 03:39:25.341817', null, 0, 0, 0, false, false, 'released', null),
(6, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:30.714651', 12, null, null, timestamp '2026-12-31 03:39:30.714651', null, null, 0, 0, 0, false, false, null, null),
(7, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:39:30.736978', 13, null, null, timestamp '2026-12-31 03:39:30.736978', null, null, 0, 0, 0, false, false, null, null);
delete from rowcall_activity;
insert into rowcall_activity (id, slot, queue, done, failed) values
(1, 359737672, 'rated', 1, 0),
(2, 359737672, 'mailbox', 1, 0),
(3, 359737672, 'work', 1, 3);
delete from rowcall_attempt;
insert into rowcall_attempt (id, job_id, attempt, ending, node, claimed_at, ended_at, error) values
(1, 3, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:24.409252', timestamp '2026-12-31 03:39:24.428639', 'dev.rowcall.NonRetryableException: Planned
'),
(2, 4, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:24.444629', timestamp '2026-12-31 03:39:24.458939', 'java.lang.IllegalStateException: Planned
'),
(3, 5, 1, 'SNOOZED', 'released', timestamp '2026-12-31 03:39:24.482833', timestamp '2026-12-31 03:39:24.497561', null),
(4, 18, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:24.945376', timestamp '2026-12-31 03:39:24.956301', 'dev.rowcall.NonRetryableException: Planned
'),
(5, 22, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:24.989747', timestamp '2026-12-31 03:39:25.007380', 'dev.rowcall.NonRetryableException: Planned
'),
(6, 31, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:25.527732', timestamp '2026-12-31 03:39:25.539929', 'dev.rowcall.RetryAfterException: Retry after PT1H
'),
(7, 44, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:26.497790', timestamp '2026-12-31 03:39:26.521638', 'dev.rowcall.StepFailedException: The step ''charge'' failed: dev.rowcall.NonRetryableException: Declined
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
(8, 45, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:26.552038', timestamp '2026-12-31 03:39:26.569845', 'dev.rowcall.NonRetryableException: Planned
'),
(9, 45, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:26.576263', timestamp '2026-12-31 03:39:26.596611', 'dev.rowcall.NonRetryableException: Planned'),
(10, 46, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:26.609808', timestamp '2026-12-31 03:39:26.629567', 'dev.rowcall.NonRetryableException: Planned
'),
(11, 46, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:26.638552', timestamp '2026-12-31 03:39:26.662910', 'The compensation ''release'' failed for good, as one of 1: dev.rowcall.NonRetryableException: The shelf is gone
dev.rowcall.NonRetryableException: Planned'),
(12, 47, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:26.684808', timestamp '2026-12-31 03:39:26.702404', 'The step ''charge'' failed: dev.rowcall.RetryAfterException: Retry after PT1H
'),
(13, 59, 1, 'FAILED', 'released', timestamp '2026-12-31 03:39:27.040677', timestamp '2026-12-31 03:39:27.054991', 'dev.rowcall.NonRetryableException: Planned
');
delete from rowcall_bulk;
insert into rowcall_bulk (id, kind, description, job_status, changed_since, changed_before, error_text, asked_at, total, handled, changed, last_job, finished_at) values
(1, 'RUN_NOW', 'Run now: queue nothing', null, null, null, null, timestamp '2026-12-31 03:39:25.571558', 0, 0, 0, 0, timestamp '2026-12-31 03:39:25.590751'),
(2, 'CANCEL', 'Cancel: partition bulk', null, null, null, null, timestamp '2026-12-31 03:39:30.756872', 2, 0, 0, 0, null);
delete from rowcall_bulk_job;
insert into rowcall_bulk_job (id, bulk_id, job_id) values
(1, 2, 63),
(2, 2, 64);
delete from rowcall_exclusion;
insert into rowcall_exclusion (newsletter_id, email_hash) values
(5, '5c50c884430dcb6445ad06d2bea7cbaf10cda75ced21afbb746baebbad8e1d84');
delete from rowcall_expiry;
insert into rowcall_expiry (id, job_id, due_at) values
(2, 30, timestamp '2026-12-31 04:39:25.516575');
delete from rowcall_group;
insert into rowcall_group (id, total, failed, cancelled, follow_up_id, finished_at) values
(1, 3, 0, 0, 20, null),
(2, 1, 0, 0, 24, timestamp '2026-12-31 03:39:25.020380');
delete from rowcall_job;
insert into rowcall_job (id, run_at, enqueued_at, status_date, claimed_at, lease_id, priority, attempts, recoveries, crashes, start_marked, cancel_requested, queue, status, enqueued_by, processed_by, payload, headers, trace, last_error, result_json, stage, retry_stage, waits_for, wake_after, parent_id, group_id, order_turn, order_key, unique_key, unique_scope, expiry_ms, partition_key, partition_priority) values
(1, timestamp '2026-12-31 03:39:23.054942', timestamp '2026-12-31 03:39:23.054942', timestamp '2026-12-31 03:39:24.382486', timestamp '2026-12-31 03:39:24.359559', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(2, timestamp '2026-12-31 03:39:22.801050', timestamp '2026-12-31 03:39:23.081997', timestamp '2026-12-31 03:39:23.751913', timestamp '2026-12-31 03:39:23.709575', null, 0, 1, 0, 0, false, false, 'mailbox', 'DONE', 'released', 'released', '"2026-12-31T03:39:22.801050Z"', null, null, null, null, null, null, null, null, null, null, null, null, 'rowcall:schedule:@mailbox', 'UNFINISHED', null, '', null),
(3, timestamp '2026-12-31 03:39:24.400993', timestamp '2026-12-31 03:39:24.400993', timestamp '2026-12-31 03:39:24.429723', timestamp '2026-12-31 03:39:24.409252', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(4, timestamp '2026-12-31 04:36:56.343520', timestamp '2026-12-31 03:39:24.437654', timestamp '2026-12-31 03:39:24.460520', timestamp '2026-12-31 03:39:24.444629', null, 0, 1, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"retries"', null, null, 'java.lang.IllegalStateException: Planned
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(5, timestamp '2026-12-31 04:39:24.498477', timestamp '2026-12-31 03:39:24.474154', timestamp '2026-12-31 03:39:24.498477', timestamp '2026-12-31 03:39:24.482833', null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"snoozes"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(6, timestamp '2026-12-31 03:39:24.514203', timestamp '2026-12-31 03:39:24.514203', timestamp '2026-12-31 03:39:24.522243', timestamp '2026-12-31 03:39:24.522243', 3131395666177305864, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(7, timestamp '2026-12-31 03:39:24.538939', timestamp '2026-12-31 03:39:24.538939', timestamp '2026-12-31 03:39:24.551474', timestamp '2026-12-31 03:39:24.551474', 3131395666177305865, 0, 1, 0, 0, false, true, 'work', 'PROCESSING', 'released', 'released', '"hangs until it is cancelled"', null, null, null, null, null, null, null, null, null, null, null, null, 'doomed', 'UNFINISHED', null, '', null),
(8, timestamp '2026-12-31 04:39:24.744924', timestamp '2026-12-31 03:39:24.744924', timestamp '2026-12-31 03:39:24.749373', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(9, timestamp '2026-12-31 04:39:24.764834', timestamp '2026-12-31 03:39:24.764834', timestamp '2026-12-31 03:39:24.764834', null, null, -3, 0, 0, 0, false, false, 'orders', 'READY', 'released', null, '{"customer":"Köln 🎄 ''a'' \\\\","amount":19.90,"due":"2027-03-01T00:30:00Z"}', '{"tenant":"t1"}', null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(10, timestamp '2026-12-31 03:39:24.768569', timestamp '2026-12-31 03:39:24.768569', timestamp '2026-12-31 03:39:24.796794', timestamp '2026-12-31 03:39:24.782026', null, 0, 1, 0, 0, false, false, 'rated', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(11, timestamp '2026-12-31 03:39:24.768569', timestamp '2026-12-31 03:39:24.768569', timestamp '2026-12-31 03:39:24.768569', null, null, 0, 0, 0, 0, false, false, 'rated', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(12, timestamp '2026-12-31 03:39:24.806713', timestamp '2026-12-31 03:39:24.806713', timestamp '2026-12-31 03:39:24.806713', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(13, timestamp '2026-12-31 03:39:24.806713', timestamp '2026-12-31 03:39:24.806713', timestamp '2026-12-31 03:39:24.806713', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(14, timestamp '2026-12-31 04:39:24.815868', timestamp '2026-12-31 03:39:24.815868', timestamp '2026-12-31 03:39:24.815868', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unstarted"', null, null, null, null, null, null, null, null, null, null, null, null, 'unstarted', 'UNSTARTED', null, '', null),
(15, timestamp '2026-12-31 03:39:24.821742', timestamp '2026-12-31 03:39:24.821742', timestamp '2026-12-31 03:39:24.827321', timestamp '2026-12-31 03:39:24.827321', 3131395666177305869, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in line"', null, null, null, null, null, null, null, null, null, null, 1, 'a', null, null, null, '', null),
(16, timestamp '2026-12-31 03:39:24.821742', timestamp '2026-12-31 03:39:24.821742', timestamp '2026-12-31 03:39:24.821742', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"second"', null, null, null, null, null, null, null, null, null, null, 2, 'a', null, null, null, '', null),
(17, timestamp '2026-12-31 03:39:24.821742', timestamp '2026-12-31 03:39:24.821742', timestamp '2026-12-31 03:39:24.821742', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"third"', null, null, null, null, null, null, null, null, null, null, 3, 'a', null, null, null, '', null),
(18, timestamp '2026-12-31 03:39:24.937453', timestamp '2026-12-31 03:39:24.937453', timestamp '2026-12-31 03:39:24.956915', timestamp '2026-12-31 03:39:24.945376', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in line"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null, null, null, 1, 'b', null, null, null, '', null),
(19, timestamp '2026-12-31 04:39:24.941664', timestamp '2026-12-31 03:39:24.941664', timestamp '2026-12-31 03:39:24.961198', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a failure"', null, null, null, null, null, null, null, null, null, null, 2, 'b', null, null, null, '', null),
(20, timestamp '2026-12-31 03:39:24.974728', timestamp '2026-12-31 03:39:24.974728', timestamp '2026-12-31 03:39:24.974728', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"follow-up"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(21, timestamp '2026-12-31 03:39:24.980156', timestamp '2026-12-31 03:39:24.980156', timestamp '2026-12-31 03:39:25.008659', timestamp '2026-12-31 03:39:24.989747', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"member"', null, null, null, null, null, null, null, null, null, 1, null, null, null, null, null, '', null),
(22, timestamp '2026-12-31 03:39:24.980156', timestamp '2026-12-31 03:39:24.980156', timestamp '2026-12-31 03:39:25.008385', timestamp '2026-12-31 03:39:24.989747', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in a group"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null, null, 1, null, null, null, null, null, '', null),
(23, timestamp '2026-12-31 03:39:24.980156', timestamp '2026-12-31 03:39:24.980156', timestamp '2026-12-31 03:39:24.989747', timestamp '2026-12-31 03:39:24.989747', 3131395666177305871, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in a group"', null, null, null, null, null, null, null, null, null, 1, null, null, null, null, null, '', null),
(24, timestamp '2026-12-31 03:39:25.020665', timestamp '2026-12-31 03:39:24.983954', timestamp '2026-12-31 03:39:25.041123', timestamp '2026-12-31 03:39:25.028202', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"early follow-up"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(25, timestamp '2026-12-31 03:39:24.985467', timestamp '2026-12-31 03:39:24.985467', timestamp '2026-12-31 03:39:25.008659', timestamp '2026-12-31 03:39:24.989747', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"only member"', null, null, null, null, null, null, null, null, null, 2, null, null, null, null, null, '', null),
(26, timestamp '2026-12-31 03:39:25.392372', timestamp '2026-12-31 03:39:25.392372', timestamp '2026-12-31 03:39:25.461990', timestamp '2026-12-31 03:39:25.413543', null, 0, 1, 0, 0, false, false, 'quotes', 'DONE', 'released', 'released', '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, null, null, null, null, null, null, '', null),
(27, timestamp '2026-12-31 04:39:25.475742', timestamp '2026-12-31 03:39:25.475742', timestamp '2026-12-31 03:39:25.475742', null, null, 0, 0, 0, 0, false, false, 'quotes', 'READY', 'released', null, '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(28, timestamp '2026-12-31 04:39:25.485435', timestamp '2026-12-31 03:39:25.481578', timestamp '2026-12-31 03:39:25.481578', null, null, 0, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"debounced 2"', null, null, null, null, null, null, null, null, null, null, null, null, 'rowcall:debounce:key', 'UNSTARTED', null, '', null),
(29, timestamp '2026-12-31 03:39:25.488752', timestamp '2026-12-31 03:39:25.488752', timestamp '2026-12-31 03:39:25.500833', null, null, 0, 0, 0, 0, false, false, 'unheard', 'CANCELLED', 'released', null, '"expired"', null, null, 'The job expired, because it had not started in time', null, null, null, null, null, null, null, null, null, null, null, 1, '', null),
(30, timestamp '2026-12-31 03:39:25.513069', timestamp '2026-12-31 03:39:25.513069', timestamp '2026-12-31 03:39:25.513069', null, null, 0, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"expires"', null, null, null, null, null, null, null, null, null, null, null, null, 'expires', 'UNFINISHED', 3600000, '', null),
(31, timestamp '2026-12-31 04:39:25.540798', timestamp '2026-12-31 03:39:25.519299', timestamp '2026-12-31 03:39:25.540798', timestamp '2026-12-31 03:39:25.527732', null, 0, 1, 0, 0, false, false, 'tenants', 'READY', 'released', 'released', '"busy"', null, null, 'dev.rowcall.RetryAfterException: Retry after PT1H
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(32, timestamp '2026-12-31 03:39:25.611653', timestamp '2026-12-31 03:39:25.611653', timestamp '2026-12-31 03:39:25.611653', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"waits"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'paused', 0),
(33, timestamp '2026-12-31 03:39:25.615610', timestamp '2026-12-31 03:39:25.615610', timestamp '2026-12-31 03:39:25.670284', timestamp '2026-12-31 03:39:25.664037', null, 2147000000, 1, 0, 0, false, false, 'tenants', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'slow', 0),
(34, timestamp '2026-12-31 03:39:25.615610', timestamp '2026-12-31 03:39:25.615610', timestamp '2026-12-31 03:39:25.615610', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'slow', 0),
(35, timestamp '2026-12-31 03:39:25.683082', timestamp '2026-12-31 03:39:25.683082', timestamp '2026-12-31 03:39:25.696524', timestamp '2026-12-31 03:39:25.696524', 3131395666177305891, 2147000000, 1, 0, 0, false, false, 'tenants', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', 0),
(36, timestamp '2026-12-31 03:39:25.706890', timestamp '2026-12-31 03:39:25.706890', timestamp '2026-12-31 03:39:25.706890', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"low"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', -1),
(37, timestamp '2026-12-31 03:39:25.710288', timestamp '2026-12-31 03:39:25.710288', timestamp '2026-12-31 03:39:25.710288', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"high"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', 7),
(38, timestamp '2026-12-31 03:39:25.713895', timestamp '2026-12-31 03:39:25.723838', timestamp '2026-12-31 03:39:25.754628', timestamp '2026-12-31 03:39:25.743997', null, 2147000000, 1, 0, 0, false, false, 'tenants', 'DONE', 'released', 'released', '"at a rate"', null, null, null, null, null, null, null, null, null, null, null, null, 'rowcall:schedule:rate', 'UNFINISHED', null, 'clock', 0),
(39, timestamp '2026-12-31 03:39:25.717165', timestamp '2026-12-31 03:39:25.723838', timestamp '2026-12-31 03:39:25.743997', timestamp '2026-12-31 03:39:25.743997', 3131395666177305894, 0, 1, 0, 0, false, false, 'tenants', 'PROCESSING', 'released', 'released', '"hangs after a delay"', null, null, null, null, null, null, null, null, null, null, null, null, 'rowcall:schedule:delay', 'UNFINISHED', null, '', null),
(40, timestamp '2026-12-31 03:39:25.780645', timestamp '2026-12-31 03:39:25.780645', timestamp '2026-12-31 03:39:25.780645', null, null, 0, 0, 0, 0, false, false, 'refreshes', 'READY', 'released', null, '"passed over"', null, null, null, null, null, null, null, null, null, null, null, null, 'key', 'UNSTARTED', null, '', null),
(41, timestamp '2026-12-31 03:39:26.397749', timestamp '2026-12-31 03:39:26.397749', timestamp '2026-12-31 03:39:26.397749', null, null, 0, 0, 0, 0, false, false, 'refreshes', 'READY', 'released', null, '"its next run"', null, null, null, null, null, null, null, null, null, null, null, null, 'rowcall:after:40', 'UNSTARTED', null, '', null),
(42, timestamp '2026-12-31 03:39:26.470842', timestamp '2026-12-31 03:39:26.406623', timestamp '2026-12-31 03:39:26.488614', timestamp '2026-12-31 03:39:26.476794', null, 0, 1, 0, 0, false, false, 'flows', 'DONE', 'released', 'released', '"succeeds"', null, null, null, '"reserved, shipped"', 'RUNNING', null, null, timestamp '2026-12-31 03:39:26.452715', null, null, null, null, 'succeeds', 'UNFINISHED', null, '', null),
(43, timestamp '2026-12-31 03:39:26.444674', timestamp '2026-12-31 03:39:26.444674', timestamp '2026-12-31 03:39:26.461579', timestamp '2026-12-31 03:39:26.451889', null, 0, 1, 0, 0, false, false, 'parcels', 'DONE', 'released', 'released', '"succeeds"', null, null, null, '"shipped"', null, null, null, null, 42, null, null, null, null, null, null, '', null),
(44, timestamp '2026-12-31 03:39:26.492602', timestamp '2026-12-31 03:39:26.492602', timestamp '2026-12-31 03:39:26.522751', timestamp '2026-12-31 03:39:26.497790', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"fails at a step"', null, null, 'dev.rowcall.StepFailedException: The step ''charge'' failed: dev.rowcall.NonRetryableException: Declined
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
(45, timestamp '2026-12-31 03:39:26.570526', timestamp '2026-12-31 03:39:26.540420', timestamp '2026-12-31 03:39:26.596927', timestamp '2026-12-31 03:39:26.576263', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"is undone"', null, null, 'dev.rowcall.NonRetryableException: Planned', null, 'FAILING', 'NEVER', null, null, null, null, null, null, 'is undone', 'UNFINISHED', null, '', null),
(46, timestamp '2026-12-31 03:39:26.630334', timestamp '2026-12-31 03:39:26.603743', timestamp '2026-12-31 03:39:26.663242', timestamp '2026-12-31 03:39:26.638552', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"fails in its undoing"', null, null, 'The compensation ''release'' failed for good, as one of 1: dev.rowcall.NonRetryableException: The shelf is gone
dev.rowcall.NonRetryableException: Planned', null, 'FAILING', 'FAILING', null, null, null, null, null, null, 'fails in its undoing', 'UNFINISHED', null, '', null),
(47, timestamp '2026-12-31 04:39:26.703135', timestamp '2026-12-31 03:39:26.679066', timestamp '2026-12-31 03:39:26.703135', timestamp '2026-12-31 03:39:26.684808', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"retries a step"', null, null, 'The step ''charge'' failed: dev.rowcall.RetryAfterException: Retry after PT1H
', null, 'RUNNING', null, null, null, null, null, null, null, 'retries a step', 'UNFINISHED', null, '', null),
(48, timestamp '2027-01-30 03:39:26.723415', timestamp '2026-12-31 03:39:26.713226', timestamp '2026-12-31 03:39:26.736214', timestamp '2026-12-31 03:39:26.718949', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"waits"', null, null, null, null, 'RUNNING', null, 'paid', timestamp '2026-12-31 03:39:26.727887', null, null, null, null, 'waits', 'UNFINISHED', null, '', null),
(49, timestamp '2027-01-30 03:39:26.758545', timestamp '2026-12-31 03:39:26.746425', timestamp '2026-12-31 03:39:26.773903', timestamp '2026-12-31 03:39:26.753331', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is signalled"', null, null, null, null, 'RUNNING', null, 'paid', timestamp '2026-12-31 03:39:26.764447', null, null, null, null, 'is signalled', 'UNFINISHED', null, '', null),
(50, timestamp '9999-01-01 00:00:00.000000', timestamp '2026-12-31 03:39:26.780089', timestamp '2026-12-31 03:39:30.839596', timestamp '2026-12-31 03:39:26.785549', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is cancelled"', null, null, null, null, 'CANCELLING', null, '', timestamp '9999-01-01 00:00:00.000000', null, null, null, null, 'is cancelled', 'UNFINISHED', null, '', null),
(51, timestamp '2026-12-31 04:39:26.823679', timestamp '2026-12-31 03:39:26.812021', timestamp '2026-12-31 03:39:26.836883', timestamp '2026-12-31 03:39:26.818840', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"sleeps"', null, null, null, null, 'RUNNING', null, 'rest', timestamp '2026-12-31 03:39:26.827591', null, null, null, null, 'sleeps', 'UNFINISHED', null, '', null),
(52, timestamp '9999-01-01 00:00:00.000000', timestamp '2026-12-31 03:39:26.841817', timestamp '2026-12-31 03:39:26.865829', timestamp '2026-12-31 03:39:26.847390', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"has a child"', null, null, null, null, 'RUNNING', null, 'ship', timestamp '2026-12-31 03:39:26.861641', null, null, null, null, 'has a child', 'UNFINISHED', null, '', null),
(53, timestamp '2026-12-31 04:39:26.855725', timestamp '2026-12-31 03:39:26.855725', timestamp '2026-12-31 03:39:26.855725', null, null, 0, 0, 0, 0, false, false, 'parcels', 'READY', 'released', null, '"has a child"', null, null, null, null, null, null, null, null, 52, null, null, null, null, null, null, '', null),
(54, timestamp '9999-01-01 00:00:00.000000', timestamp '2026-12-31 03:39:26.873049', timestamp '2026-12-31 03:39:30.849390', timestamp '2026-12-31 03:39:26.884147', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is cancelled with its child"', null, null, null, null, 'CANCELLING', null, '', timestamp '9999-01-01 00:00:00.000000', null, null, null, null, 'is cancelled with its child', 'UNFINISHED', null, '', null),
(55, timestamp '2026-12-31 04:39:26.891212', timestamp '2026-12-31 03:39:26.891212', timestamp '2026-12-31 03:39:26.891212', null, null, 0, 0, 0, 0, false, false, 'parcels', 'READY', 'released', null, '"is cancelled with its child"', null, null, null, null, null, null, null, null, 54, null, null, null, null, null, null, '', null),
(56, timestamp '2026-12-31 04:39:26.918144', timestamp '2026-12-31 03:39:26.910000', timestamp '2026-12-31 03:39:26.928985', timestamp '2026-12-31 03:39:26.914004', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"has an early signal"', null, null, null, null, 'RUNNING', null, 'rest', timestamp '2026-12-31 03:39:26.920932', null, null, null, null, 'has an early signal', 'UNFINISHED', null, '', null),
(57, timestamp '2026-12-31 03:39:26.988864', timestamp '2026-12-31 03:39:26.946521', timestamp '2026-12-31 03:39:27.012529', timestamp '2026-12-31 03:39:26.993847', null, 0, 1, 0, 0, false, false, 'flows', 'CANCELLED', 'released', 'released', '"was cancelled"', null, null, null, null, 'CANCELLING', 'NEVER', null, timestamp '9999-01-01 00:00:00.000000', null, null, null, null, 'was cancelled', 'UNFINISHED', null, '', null),
(58, timestamp '2026-12-31 03:39:27.026763', timestamp '2026-12-31 03:39:27.026763', timestamp '2026-12-31 03:39:27.034242', timestamp '2026-12-31 03:39:27.034242', 3131395666177305936, 0, 1, 0, 0, false, false, 'flows', 'PROCESSING', 'released', 'released', '"hangs in a step"', null, null, null, null, 'RUNNING', null, null, null, null, null, null, null, 'hangs in a step', 'UNFINISHED', null, '', null),
(59, timestamp '2026-12-31 03:39:27.055733', timestamp '2026-12-31 03:39:27.031399', timestamp '2026-12-31 03:39:27.061350', timestamp '2026-12-31 03:39:27.061350', 3131395666177305938, 0, 1, 0, 0, false, false, 'flows', 'PROCESSING', 'released', 'released', '"hangs in its undoing"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, 'FAILING', null, null, null, null, null, null, null, 'hangs in its undoing', 'UNFINISHED', null, '', null),
(60, timestamp '2026-12-31 03:39:30.627219', timestamp '2026-12-31 03:39:30.627219', timestamp '2026-12-31 03:39:30.631910', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled first"', null, null, null, null, null, null, null, null, null, null, 1, 'c', null, null, null, '', null),
(61, timestamp '2026-12-31 03:39:30.627219', timestamp '2026-12-31 03:39:30.627219', timestamp '2026-12-31 03:39:30.635802', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a cancel"', null, null, null, null, null, null, null, null, null, null, 2, 'c', null, null, null, '', null),
(62, timestamp '2026-12-31 03:39:30.637977', timestamp '2026-12-31 03:39:30.637977', timestamp '2026-12-31 03:39:30.637977', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unseen"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(63, timestamp '2026-12-31 03:39:30.747736', timestamp '2026-12-31 03:39:30.747736', timestamp '2026-12-31 03:39:30.747736', null, null, 2147000000, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"in bulk 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'bulk', 0),
(64, timestamp '2026-12-31 03:39:30.747736', timestamp '2026-12-31 03:39:30.747736', timestamp '2026-12-31 03:39:30.747736', null, null, 2147000000, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"in bulk 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'bulk', 0);
delete from rowcall_lease;
insert into rowcall_lease (id, queue, node, expires_at) values
(3131395666177305864, 'work', 'released', timestamp '2026-12-31 03:40:24.523323'),
(3131395666177305865, 'work', 'released', timestamp '2026-12-31 03:40:24.552085'),
(3131395666177305869, 'work', 'released', timestamp '2026-12-31 03:40:24.828500'),
(3131395666177305871, 'work', 'released', timestamp '2026-12-31 03:40:24.990407'),
(3131395666177305884, 'newsletter', 'released', timestamp '2026-12-31 03:40:25.343913'),
(3131395666177305891, 'tenants', 'released', timestamp '2026-12-31 03:40:25.697421'),
(3131395666177305894, 'tenants', 'released', timestamp '2026-12-31 03:40:25.744952'),
(3131395666177305933, 'flows', 'released', timestamp '2026-12-31 03:40:26.953314'),
(3131395666177305934, 'flows', 'released', timestamp '2026-12-31 03:40:26.994255'),
(3131395666177305936, 'flows', 'released', timestamp '2026-12-31 03:40:27.035111'),
(3131395666177305937, 'flows', 'released', timestamp '2026-12-31 03:40:27.041203'),
(3131395666177305938, 'flows', 'released', timestamp '2026-12-31 03:40:27.061723');
delete from rowcall_limit;
insert into rowcall_limit (queue, next_start) values
('rated', 1798691964676915000),
('tenants', 0);
delete from rowcall_node;
insert into rowcall_node (id, name, started_at, seen_at, report) values
('efbbfe84-53c5-4f0f-add0-e39830a64616', 'released', timestamp '2026-12-31 03:39:23.044462', timestamp '2026-12-31 03:39:25.006499', '{"queues":{"batches":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"flows":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"mailbox":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"newsletter":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"nightly":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"orders":{"rateLimit":null,"globalConcurrency":2,"partitionRateLimit":null,"partitionConcurrency":null},"parcels":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"quotes":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"rated":{"rateLimit":"1/h","globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"refreshes":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"tenants":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":1},"work":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null}},"notificationsExpected":false,"whyPolling":"MariaDB has no notifications","release":2}');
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
('slow', 'tenants', 1798691965527480000);
delete from rowcall_passed_over;
insert into rowcall_passed_over (job_id, run_at) values
(40, timestamp '2026-12-31 03:39:25.780645');
delete from rowcall_pause;
insert into rowcall_pause (queue, paused_at) values
('batches', timestamp '2026-12-31 03:39:24.804887'),
('refreshes', timestamp '2026-12-31 03:39:26.395094');
delete from rowcall_progress;
insert into rowcall_progress (job_id, claimed_at, percent_done, message) values
(6, timestamp '2026-12-31 03:39:24.522243', 40, 'Page 4'),
(7, timestamp '2026-12-31 03:39:24.551474', 40, 'Page 4'),
(15, timestamp '2026-12-31 03:39:24.827321', 40, 'Page 4'),
(23, timestamp '2026-12-31 03:39:24.989747', 40, 'Page 4');
delete from rowcall_schedule;
insert into rowcall_schedule (name, queue, cron, time_zone, next_run_at, annotated, priority, payload, headers, interval_at, last_job, partition_key) values
('@mailbox', 'mailbox', 'FIXED_DELAY PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000', true, 0, '', null, timestamp '2026-12-31 03:39:53.062072', 2, ''),
('@nightly', 'nightly', '0 0 3 * * *', 'Europe/Berlin', timestamp '2027-01-01 02:00:00.000000', true, 0, '', null, timestamp '9999-01-01 00:00:00.000000', null, ''),
('delay', 'tenants', 'FIXED_DELAY PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000', false, 0, '"hangs after a delay"', null, timestamp '2026-12-31 03:39:55.718945', 39, ''),
('paused', 'tenants', '0 0 5 * * *', 'Z', timestamp '9999-01-01 00:00:00.000000', false, 0, '"was paused"', null, timestamp '9999-01-01 00:00:00.000000', null, ''),
('rate', 'tenants', 'FIXED_RATE PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000', false, 0, '"at a rate"', null, timestamp '2026-12-31 04:39:25.713895', 38, 'clock'),
('renewal', 'work', '0 0 4 * * *', 'Asia/Kathmandu', timestamp '2026-12-31 22:15:00.000000', false, 2, '"scheduled"', null, timestamp '9999-01-01 00:00:00.000000', null, '');
delete from rowcall_secret;
insert into rowcall_secret (name, secret) values
('unsubscribe', '2ebc49bb8baf2a38aa5c7475eb1c924dbb2dabb50141f58ad310adee4ee9b7f4');
delete from rowcall_signal;
insert into rowcall_signal (id, job_id, name, sent_at, payload) values
(1, 56, 'paid', timestamp '2026-12-31 03:39:26.943003', '"early"'),
(2, 49, 'paid', timestamp '2026-12-31 03:39:30.832491', '"unseen"');
delete from rowcall_step;
insert into rowcall_step (job_id, name, occurrence, place, kind, step_state, attempts, redo, started_at, due_at, ended_at, child_id, value_json, error) values
(42, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:26.439003', null, null, null, null, null),
(42, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.424111', null, timestamp '2026-12-31 03:39:26.427024', null, '{"shelf":"reserved"}', null),
(42, 'ship', 1, 2, 'CHILD', 'DONE', 0, false, timestamp '2026-12-31 03:39:26.439325', null, timestamp '2026-12-31 03:39:26.468870', 43, '"shipped"', null),
(44, 'charge', 1, 1, 'STEP', 'FAILED', 1, true, timestamp '2026-12-31 03:39:26.502394', null, timestamp '2026-12-31 03:39:26.502975', null, null, 'dev.rowcall.NonRetryableException: Declined
'),
(44, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.498142', null, timestamp '2026-12-31 03:39:26.499073', null, '{"shelf":"reserved"}', null),
(45, 'release', 1, 1, 'COMPENSATION', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.556531', null, timestamp '2026-12-31 03:39:26.582366', null, null, null),
(45, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.552860', null, timestamp '2026-12-31 03:39:26.553604', null, '{"shelf":"reserved"}', null),
(46, 'release', 1, 1, 'COMPENSATION', 'FAILED', 1, true, timestamp '2026-12-31 03:39:26.616970', null, timestamp '2026-12-31 03:39:26.645061', null, null, 'dev.rowcall.NonRetryableException: The shelf is gone
'),
(46, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.610296', null, timestamp '2026-12-31 03:39:26.610985', null, '{"shelf":"reserved"}', null),
(47, 'charge', 1, 2, 'STEP', 'WAITING', 1, false, timestamp '2026-12-31 03:39:26.689518', timestamp '2026-12-31 04:39:26.691021', null, null, null, 'dev.rowcall.RetryAfterException: Retry after PT1H
'),
(47, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:26.689458', null, null, null, null, null),
(47, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.685151', null, timestamp '2026-12-31 03:39:26.685795', null, '{"shelf":"reserved"}', null),
(48, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:39:26.723415', timestamp '2027-01-30 03:39:26.723415', null, null, null, null),
(48, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:26.723334', null, null, null, null, null),
(48, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.719337', null, timestamp '2026-12-31 03:39:26.719983', null, '{"shelf":"reserved"}', null),
(49, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:39:26.758545', timestamp '2027-01-30 03:39:26.758545', null, null, null, null),
(49, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:26.758504', null, null, null, null, null),
(49, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.753759', null, timestamp '2026-12-31 03:39:26.754445', null, '{"shelf":"reserved"}', null),
(50, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:39:26.788957', timestamp '2027-01-30 03:39:26.788957', null, null, null, null),
(50, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:26.788923', null, null, null, null, null),
(50, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.785892', null, timestamp '2026-12-31 03:39:26.786533', null, '{"shelf":"reserved"}', null),
(51, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:26.823595', null, null, null, null, null),
(51, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.819266', null, timestamp '2026-12-31 03:39:26.819911', null, '{"shelf":"reserved"}', null),
(51, 'rest', 1, 2, 'SLEEP', 'WAITING', 0, false, timestamp '2026-12-31 03:39:26.823679', timestamp '2026-12-31 04:39:26.823679', null, null, null, null),
(52, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:26.852351', null, null, null, null, null),
(52, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.847808', null, timestamp '2026-12-31 03:39:26.848920', null, '{"shelf":"reserved"}', null),
(52, 'ship', 1, 2, 'CHILD', 'WAITING', 0, false, timestamp '2026-12-31 03:39:26.852407', null, null, 53, null, null),
(54, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:26.888411', null, null, null, null, null),
(54, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.884577', null, timestamp '2026-12-31 03:39:26.885190', null, '{"shelf":"reserved"}', null),
(54, 'ship', 1, 2, 'CHILD', 'WAITING', 0, false, timestamp '2026-12-31 03:39:26.888480', null, null, 55, null, null),
(56, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:39:26.918105', null, null, null, null, null),
(56, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.914354', null, timestamp '2026-12-31 03:39:26.915014', null, '{"shelf":"reserved"}', null),
(56, 'rest', 1, 2, 'SLEEP', 'WAITING', 0, false, timestamp '2026-12-31 03:39:26.918144', timestamp '2026-12-31 04:39:26.918144', null, null, null, null),
(57, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:39:26.959999', timestamp '2027-01-30 03:39:26.959999', null, null, null, null),
(57, 'release', 1, 1, 'COMPENSATION', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.959960', null, timestamp '2026-12-31 03:39:26.999227', null, null, null),
(57, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:26.954409', null, timestamp '2026-12-31 03:39:26.955115', null, '{"shelf":"reserved"}', null),
(58, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:27.035615', null, timestamp '2026-12-31 03:39:27.036266', null, '{"shelf":"reserved"}', null),
(59, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 1, false, timestamp '2026-12-31 03:39:27.044538', null, null, null, null, 'It has not returned. It is running, or was cut short by its timeout or its node''s end'),
(59, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:39:27.041302', null, timestamp '2026-12-31 03:39:27.042193', null, '{"shelf":"reserved"}', null);
delete from rowcall_subscription;
insert into rowcall_subscription (topic, queue) values
('order-placed', 'rated'),
('order-placed', 'work'),
('tenant.added', 'tenants');
delete from rowcall_successor;
insert into rowcall_successor (id, queue, order_key, group_id, job_id) values
(24, '', null, null, 49),
(25, '', null, null, 50),
(26, '', null, null, 54);
delete from rowcall_suppression;
insert into rowcall_suppression (email_hash, email, reason, suppressed_at) values
('3438c5afb0cea186caa422172b646a12c00f488e93c70f7aadfa5e7402675f89', 'skipped@example.com', 'UNSUBSCRIBED', timestamp '2026-12-31 03:39:25.141570'),
('9eadb08e6b6f2014cf6d4d05e413db77f1b69b2afaa2ff7ecdef71f8d7ac1ddb', 'complained@example.com', 'COMPLAINED', timestamp '2026-12-31 03:39:30.644070'),
('edcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34', null, 'BOUNCED', timestamp '2026-12-31 03:39:25.210597');
delete from rowcall_sweep;
insert into rowcall_sweep (name, last_id, swept_at) values
('GROUP', 0, timestamp '2026-12-31 03:39:21.656636'),
('ORDER_KEY', 0, timestamp '2026-12-31 03:39:21.656636'),
('WORKFLOW', 0, timestamp '2026-12-31 03:39:21.656636');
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
