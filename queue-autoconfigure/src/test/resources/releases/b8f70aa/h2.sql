delete from NEWSLETTER;
insert into NEWSLETTER (NEWSLETTER_ID, NEWSLETTER_CONTENT, NEWSLETTER_STATUS, NEWSLETTER_STATUS_DATE, NEWSLETTER_SUBJECT, NEWSLETTER_FROM, NEWSLETTER_SEND_AT, NEWSLETTER_TEMPLATE, NEWSLETTER_STALL, NEWSLETTER_TOKEN) overriding system value values
(1, 'Hello', 'SENT', timestamp '2026-12-31 03:38:44.988022+00:00', 'Sent', null, timestamp '2026-12-31 03:38:44.706737+00:00', true, null, '1c52e4db-6756-4632-ab05-da6eec937114'),
(2, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:38:44.785767+00:00', 'Deferred', null, timestamp '2026-12-31 03:38:44.785767+00:00', true, null, '648d470e-e8b0-48be-8d42-153d9bce1a2a'),
(3, 'Hello', 'DRAFT', timestamp '2026-12-31 03:38:44.803410+00:00', 'Draft', null, null, true, null, null),
(4, 'Hello', 'NOT_SENT', timestamp '2026-12-31 03:38:44.809080+00:00', 'Scheduled', null, timestamp '2026-12-31 04:38:44.808865+00:00', true, null, null),
(5, '{{name}} in {{town}}', 'PROCESSING', timestamp '2026-12-31 03:38:44.988022+00:00', 'Sending', 'news@example.com', timestamp '2026-12-31 03:38:44.864640+00:00', true, null, 'b3b4b3c9-ca49-4ec0-9b41-6e809df050a9'),
(6, 'Hello', 'PAUSED', timestamp '2026-12-31 03:38:50.230635+00:00', 'Paused', null, timestamp '2026-12-31 03:38:50.227098+00:00', true, null, null),
(7, 'Hello', 'CANCELLED', timestamp '2026-12-31 03:38:50.241373+00:00', 'Cancelled', null, timestamp '2026-12-31 03:38:50.237244+00:00', true, null, null);
alter table NEWSLETTER alter column NEWSLETTER_ID restart with 8;
delete from NEWSLETTER_RECIPIENT;
insert into NEWSLETTER_RECIPIENT (NEWSLETTER_ID, NEWSLETTER_RECIPIENT_EMAIL, NEWSLETTER_RECIPIENT_STATUS, NEWSLETTER_RECIPIENT_STATUS_DATE, NEWSLETTER_RECIPIENT_ID, NEWSLETTER_RECIPIENT_NAME, NEWSLETTER_RECIPIENT_FIELDS, RUN_AT, CLAIMED_AT, LEASE_ID, ATTEMPTS, RECOVERIES, CRASHES, START_MARKED, CANCEL_REQUESTED, PROCESSED_BY, LAST_ERROR) overriding system value values
(1, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:38:44.747518+00:00', 1, null, null, timestamp '2026-12-31 03:38:44.701755+00:00', timestamp '2026-12-31 03:38:44.715848+00:00', null, 1, 0, 0, false, false, 'released', null),
(1, 'skipped@example.com', 'SKIPPED', timestamp '2026-12-31 03:38:44.757381+00:00', 2, null, null, timestamp '2026-12-31 03:38:44.701755+00:00', timestamp '2026-12-31 03:38:44.749558+00:00', null, 1, 0, 0, false, false, 'released', null),
(2, 'deferred@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:44.798671+00:00', 4, null, null, timestamp '2026-12-31 04:35:26.795671+00:00', timestamp '2026-12-31 03:38:44.787789+00:00', null, 1, 0, 0, false, false, 'released', 'java.lang.IllegalStateException: Over quota
'),
(3, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:44.805145+00:00', 5, null, null, timestamp '2026-12-31 03:38:44.805145+00:00', null, null, 0, 0, 0, false, false, null, null),
(4, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:44.808373+00:00', 6, null, null, timestamp '2026-12-31 03:38:44.808373+00:00', null, null, 0, 0, 0, false, false, null, null),
(5, 'ann@example.com', 'SENT', timestamp '2026-12-31 03:38:44.875303+00:00', 7, 'Ann', '{"town":"Zürich"}', timestamp '2026-12-31 03:38:44.861812+00:00', timestamp '2026-12-31 03:38:44.866097+00:00', null, 1, 0, 0, false, false, 'released', null),
(5, 'refused@example.com', 'FAILED', timestamp '2026-12-31 03:38:44.879440+00:00', 8, null, '{"town":"Bern"}', timestamp '2026-12-31 03:38:44.861812+00:00', timestamp '2026-12-31 03:38:44.866097+00:00', null, 1, 0, 0, false, false, 'released', 'dev.rowcall.NonRetryableException: No such mailbox
'),
(5, 'hangs@example.com', 'PROCESSING', timestamp '2026-12-31 03:38:44.866097+00:00', 9, 'Hal', '{"town":"Chur"}', timestamp '2026-12-31 03:38:44.861812+00:00', timestamp '2026-12-31 03:38:44.866097+00:00', 2111665001996987576, 1, 0, 0, false, false, 'released', null),
(5, 'complained@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:45.158150+00:00', 10, null, '{"town":"Sion"}', timestamp '2026-12-31 03:38:44.861812+00:00', timestamp '2026-12-31 03:38:44.866097+00:00', null, 0, 0, 0, false, false, 'released', null),
(5, 'bo@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:45.158150+00:00', 11, 'Bo', '{"town":"Genève"}', timestamp '2026-12-31 03:38:44.861812+00:00', timestamp '2026-12-31 03:38:44.866097+00:00', null, 0, 0, 0, false, false, 'released', null),
(6, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:50.222849+00:00', 12, null, null, timestamp '2026-12-31 03:38:50.222849+00:00', null, null, 0, 0, 0, false, false, null, null),
(7, 'ann@example.com', 'NOT_SENT', timestamp '2026-12-31 03:38:50.235162+00:00', 13, null, null, timestamp '2026-12-31 03:38:50.235162+00:00', null, null, 0, 0, 0, false, false, null, null);
alter table NEWSLETTER_RECIPIENT alter column NEWSLETTER_RECIPIENT_ID restart with 14;
delete from ROWCALL_ACTIVITY;
insert into ROWCALL_ACTIVITY (ID, SLOT, QUEUE, DONE, FAILED) overriding system value values
(1, 359737664, 'rated', 1, 0),
(2, 359737664, 'newsletter', 3, 2),
(3, 359737664, 'tenants', 0, 1),
(4, 359737664, 'mailbox', 1, 0),
(5, 359737664, 'work', 4, 4),
(6, 359737664, 'quotes', 1, 0);
alter table ROWCALL_ACTIVITY alter column ID restart with 7;
delete from ROWCALL_ATTEMPT;
insert into ROWCALL_ATTEMPT (ID, JOB_ID, ATTEMPT, ENDING, NODE, CLAIMED_AT, ENDED_AT, ERROR) overriding system value values
(1, 3, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:44.035774+00:00', timestamp '2026-12-31 03:38:44.053971+00:00', 'dev.rowcall.NonRetryableException: Planned
'),
(2, 4, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:44.064474+00:00', timestamp '2026-12-31 03:38:44.080477+00:00', 'java.lang.IllegalStateException: Planned
'),
(3, 5, 1, 'SNOOZED', 'released', timestamp '2026-12-31 03:38:44.093262+00:00', timestamp '2026-12-31 03:38:44.110962+00:00', null),
(4, 18, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:44.534724+00:00', timestamp '2026-12-31 03:38:44.545205+00:00', 'dev.rowcall.NonRetryableException: Planned
'),
(5, 22, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:44.573627+00:00', timestamp '2026-12-31 03:38:44.583424+00:00', 'dev.rowcall.NonRetryableException: Planned
'),
(6, 31, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:44.980970+00:00', timestamp '2026-12-31 03:38:44.990467+00:00', 'dev.rowcall.RetryAfterException: Retry after PT1H
'),
(7, 44, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:45.671039+00:00', timestamp '2026-12-31 03:38:45.689323+00:00', 'dev.rowcall.StepFailedException: The step ''charge'' failed: dev.rowcall.NonRetryableException: Declined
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
(8, 45, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:45.711905+00:00', timestamp '2026-12-31 03:38:45.724453+00:00', 'dev.rowcall.NonRetryableException: Planned
'),
(9, 45, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:45.728924+00:00', timestamp '2026-12-31 03:38:45.744358+00:00', 'dev.rowcall.NonRetryableException: Planned'),
(10, 46, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:45.763302+00:00', timestamp '2026-12-31 03:38:45.777421+00:00', 'dev.rowcall.NonRetryableException: Planned
'),
(11, 46, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:45.780951+00:00', timestamp '2026-12-31 03:38:45.795681+00:00', 'The compensation ''release'' failed for good, as one of 1: dev.rowcall.NonRetryableException: The shelf is gone
dev.rowcall.NonRetryableException: Planned'),
(12, 47, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:45.813539+00:00', timestamp '2026-12-31 03:38:45.828020+00:00', 'The step ''charge'' failed: dev.rowcall.RetryAfterException: Retry after PT1H
'),
(13, 59, 1, 'FAILED', 'released', timestamp '2026-12-31 03:38:46.119279+00:00', timestamp '2026-12-31 03:38:46.135122+00:00', 'dev.rowcall.NonRetryableException: Planned
');
alter table ROWCALL_ATTEMPT alter column ID restart with 14;
delete from ROWCALL_BULK;
insert into ROWCALL_BULK (ID, KIND, DESCRIPTION, JOB_STATUS, CHANGED_SINCE, CHANGED_BEFORE, ERROR_TEXT, ASKED_AT, TOTAL, HANDLED, CHANGED, LAST_JOB, FINISHED_AT) overriding system value values
(1, 'RUN_NOW', 'Run now: queue nothing', null, null, null, null, timestamp '2026-12-31 03:38:45.013405+00:00', 0, 0, 0, 0, timestamp '2026-12-31 03:38:45.026074+00:00'),
(2, 'CANCEL', 'Cancel: partition bulk', null, null, null, null, timestamp '2026-12-31 03:38:50.254050+00:00', 2, 0, 0, 0, null);
alter table ROWCALL_BULK alter column ID restart with 3;
delete from ROWCALL_BULK_JOB;
insert into ROWCALL_BULK_JOB (BULK_ID, JOB_ID) values
(2, 63),
(2, 64);
delete from ROWCALL_EXCLUSION;
insert into ROWCALL_EXCLUSION (NEWSLETTER_ID, EMAIL_HASH) values
(5, '5c50c884430dcb6445ad06d2bea7cbaf10cda75ced21afbb746baebbad8e1d84');
delete from ROWCALL_EXPIRY;
insert into ROWCALL_EXPIRY (ID, JOB_ID, DUE_AT) overriding system value values
(2, 30, timestamp '2026-12-31 04:38:44.975678+00:00');
alter table ROWCALL_EXPIRY alter column ID restart with 3;
delete from ROWCALL_GROUP;
insert into ROWCALL_GROUP (ID, TOTAL, FAILED, CANCELLED, FOLLOW_UP_ID, FINISHED_AT) overriding system value values
(1, 3, 0, 0, 20, null),
(2, 1, 0, 0, 24, timestamp '2026-12-31 03:38:44.605027+00:00');
alter table ROWCALL_GROUP alter column ID restart with 3;
delete from ROWCALL_JOB;
insert into ROWCALL_JOB (ID, RUN_AT, ENQUEUED_AT, STATUS_DATE, CLAIMED_AT, LEASE_ID, PRIORITY, ATTEMPTS, RECOVERIES, CRASHES, START_MARKED, CANCEL_REQUESTED, QUEUE, STATUS, ENQUEUED_BY, PROCESSED_BY, PAYLOAD, HEADERS, TRACE, LAST_ERROR, GROUP_ID, ORDER_TURN, ORDER_KEY, UNIQUE_KEY, UNIQUE_SCOPE, EXPIRY_MS, RESULT_JSON, PARENT_ID, STAGE, RETRY_STAGE, WAITS_FOR, WAKE_AFTER, PARTITION_KEY, PARTITION_PRIORITY) overriding system value values
(1, timestamp '2026-12-31 03:38:43.236527+00:00', timestamp '2026-12-31 03:38:43.236527+00:00', timestamp '2026-12-31 03:38:44.018427+00:00', timestamp '2026-12-31 03:38:43.968945+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(2, timestamp '2026-12-31 03:38:43.059880+00:00', timestamp '2026-12-31 03:38:43.254752+00:00', timestamp '2026-12-31 03:38:44.021690+00:00', timestamp '2026-12-31 03:38:43.965240+00:00', null, 0, 1, 0, 0, false, false, 'mailbox', 'DONE', 'released', 'released', '"2026-12-31T03:38:43.059880Z"', null, null, null, null, null, null, 'rowcall:schedule:@mailbox', 'UNFINISHED', null, null, null, null, null, null, null, '', null),
(3, timestamp '2026-12-31 03:38:44.027458+00:00', timestamp '2026-12-31 03:38:44.027458+00:00', timestamp '2026-12-31 03:38:44.053971+00:00', timestamp '2026-12-31 03:38:44.035774+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(4, timestamp '2026-12-31 04:36:45.103477+00:00', timestamp '2026-12-31 03:38:44.060403+00:00', timestamp '2026-12-31 03:38:44.080477+00:00', timestamp '2026-12-31 03:38:44.064474+00:00', null, 0, 1, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"retries"', null, null, 'java.lang.IllegalStateException: Planned
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(5, timestamp '2026-12-31 04:38:44.110962+00:00', timestamp '2026-12-31 03:38:44.088170+00:00', timestamp '2026-12-31 03:38:44.110962+00:00', timestamp '2026-12-31 03:38:44.093262+00:00', null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', 'released', '"snoozes"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(6, timestamp '2026-12-31 03:38:44.116692+00:00', timestamp '2026-12-31 03:38:44.116692+00:00', timestamp '2026-12-31 03:38:44.120053+00:00', timestamp '2026-12-31 03:38:44.120053+00:00', 2111665001996987556, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(7, timestamp '2026-12-31 03:38:44.134184+00:00', timestamp '2026-12-31 03:38:44.134184+00:00', timestamp '2026-12-31 03:38:44.141919+00:00', timestamp '2026-12-31 03:38:44.141919+00:00', 2111665001996987557, 0, 1, 0, 0, false, true, 'work', 'PROCESSING', 'released', 'released', '"hangs until it is cancelled"', null, null, null, null, null, null, 'doomed', 'UNFINISHED', null, null, null, null, null, null, null, '', null),
(8, timestamp '2026-12-31 04:38:44.331234+00:00', timestamp '2026-12-31 03:38:44.331234+00:00', timestamp '2026-12-31 03:38:44.334730+00:00', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(9, timestamp '2026-12-31 04:38:44.345516+00:00', timestamp '2026-12-31 03:38:44.345516+00:00', timestamp '2026-12-31 03:38:44.345516+00:00', null, null, -3, 0, 0, 0, false, false, 'orders', 'READY', 'released', null, '{"customer":"Köln 🎄 ''a'' \\","amount":19.90,"due":"2027-03-01T00:30:00Z"}', '{"tenant":"t1"}', null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(10, timestamp '2026-12-31 03:38:44.348427+00:00', timestamp '2026-12-31 03:38:44.348427+00:00', timestamp '2026-12-31 03:38:44.373880+00:00', timestamp '2026-12-31 03:38:44.355859+00:00', null, 0, 1, 0, 0, false, false, 'rated', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(11, timestamp '2026-12-31 03:38:44.348427+00:00', timestamp '2026-12-31 03:38:44.348427+00:00', timestamp '2026-12-31 03:38:44.348427+00:00', null, null, 0, 0, 0, 0, false, false, 'rated', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(12, timestamp '2026-12-31 03:38:44.381361+00:00', timestamp '2026-12-31 03:38:44.381361+00:00', timestamp '2026-12-31 03:38:44.381361+00:00', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(13, timestamp '2026-12-31 03:38:44.381361+00:00', timestamp '2026-12-31 03:38:44.381361+00:00', timestamp '2026-12-31 03:38:44.381361+00:00', null, null, 0, 0, 0, 0, false, false, 'batches', 'READY', 'released', null, '"paused 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(14, timestamp '2026-12-31 04:38:44.395096+00:00', timestamp '2026-12-31 03:38:44.395096+00:00', timestamp '2026-12-31 03:38:44.395096+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unstarted"', null, null, null, null, null, null, 'unstarted', 'UNSTARTED', null, null, null, null, null, null, null, '', null),
(15, timestamp '2026-12-31 03:38:44.403511+00:00', timestamp '2026-12-31 03:38:44.403511+00:00', timestamp '2026-12-31 03:38:44.410222+00:00', timestamp '2026-12-31 03:38:44.410222+00:00', 2111665001996987561, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in line"', null, null, null, null, 1, 'a', null, null, null, null, null, null, null, null, null, '', null),
(16, timestamp '2026-12-31 03:38:44.403511+00:00', timestamp '2026-12-31 03:38:44.403511+00:00', timestamp '2026-12-31 03:38:44.403511+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"second"', null, null, null, null, 2, 'a', null, null, null, null, null, null, null, null, null, '', null),
(17, timestamp '2026-12-31 03:38:44.403511+00:00', timestamp '2026-12-31 03:38:44.403511+00:00', timestamp '2026-12-31 03:38:44.403511+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"third"', null, null, null, null, 3, 'a', null, null, null, null, null, null, null, null, null, '', null),
(18, timestamp '2026-12-31 03:38:44.530763+00:00', timestamp '2026-12-31 03:38:44.530763+00:00', timestamp '2026-12-31 03:38:44.545205+00:00', timestamp '2026-12-31 03:38:44.534724+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in line"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, 1, 'b', null, null, null, null, null, null, null, null, null, '', null),
(19, timestamp '2026-12-31 04:38:44.533209+00:00', timestamp '2026-12-31 03:38:44.533209+00:00', timestamp '2026-12-31 03:38:44.545205+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a failure"', null, null, null, null, 2, 'b', null, null, null, null, null, null, null, null, null, '', null),
(20, timestamp '2026-12-31 03:38:44.566175+00:00', timestamp '2026-12-31 03:38:44.566175+00:00', timestamp '2026-12-31 03:38:44.566175+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'WAITING', 'released', null, '"follow-up"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(21, timestamp '2026-12-31 03:38:44.566175+00:00', timestamp '2026-12-31 03:38:44.566175+00:00', timestamp '2026-12-31 03:38:44.583424+00:00', timestamp '2026-12-31 03:38:44.573627+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"member"', null, null, null, 1, null, null, null, null, null, null, null, null, null, null, null, '', null),
(22, timestamp '2026-12-31 03:38:44.566175+00:00', timestamp '2026-12-31 03:38:44.566175+00:00', timestamp '2026-12-31 03:38:44.583424+00:00', timestamp '2026-12-31 03:38:44.573627+00:00', null, 0, 1, 0, 0, false, false, 'work', 'FAILED', 'released', 'released', '"fails in a group"', null, null, 'dev.rowcall.NonRetryableException: Planned
', 1, null, null, null, null, null, null, null, null, null, null, null, '', null),
(23, timestamp '2026-12-31 03:38:44.566175+00:00', timestamp '2026-12-31 03:38:44.566175+00:00', timestamp '2026-12-31 03:38:44.573627+00:00', timestamp '2026-12-31 03:38:44.573627+00:00', 2111665001996987563, 0, 1, 0, 0, false, false, 'work', 'PROCESSING', 'released', 'released', '"hangs in a group"', null, null, null, 1, null, null, null, null, null, null, null, null, null, null, null, '', null),
(24, timestamp '2026-12-31 03:38:44.605027+00:00', timestamp '2026-12-31 03:38:44.572515+00:00', timestamp '2026-12-31 03:38:44.627270+00:00', timestamp '2026-12-31 03:38:44.612272+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"early follow-up"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(25, timestamp '2026-12-31 03:38:44.572515+00:00', timestamp '2026-12-31 03:38:44.572515+00:00', timestamp '2026-12-31 03:38:44.600289+00:00', timestamp '2026-12-31 03:38:44.583217+00:00', null, 0, 1, 0, 0, false, false, 'work', 'DONE', 'released', 'released', '"only member"', null, null, null, 2, null, null, null, null, null, null, null, null, null, null, null, '', null),
(26, timestamp '2026-12-31 03:38:44.900193+00:00', timestamp '2026-12-31 03:38:44.900193+00:00', timestamp '2026-12-31 03:38:44.938243+00:00', timestamp '2026-12-31 03:38:44.904764+00:00', null, 0, 1, 0, 0, false, false, 'quotes', 'DONE', 'released', 'released', '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, null, null, null, null, '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, '', null),
(27, timestamp '2026-12-31 04:38:44.950914+00:00', timestamp '2026-12-31 03:38:44.950914+00:00', timestamp '2026-12-31 03:38:44.950914+00:00', null, null, 0, 0, 0, 0, false, false, 'quotes', 'READY', 'released', null, '{"price":19.90,"due":"2027-03-01T00:30:00+01:00[Europe/Berlin]"}', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(28, timestamp '2026-12-31 04:38:44.954378+00:00', timestamp '2026-12-31 03:38:44.954378+00:00', timestamp '2026-12-31 03:38:44.954378+00:00', null, null, 0, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"debounced 2"', null, null, null, null, null, null, 'rowcall:debounce:key', 'UNSTARTED', null, null, null, null, null, null, null, '', null),
(29, timestamp '2026-12-31 03:38:44.959084+00:00', timestamp '2026-12-31 03:38:44.959084+00:00', timestamp '2026-12-31 03:38:44.963432+00:00', null, null, 0, 0, 0, 0, false, false, 'unheard', 'CANCELLED', 'released', null, '"expired"', null, null, 'The job expired, because it had not started in time', null, null, null, null, null, 1, null, null, null, null, null, null, '', null),
(30, timestamp '2026-12-31 03:38:44.975678+00:00', timestamp '2026-12-31 03:38:44.975678+00:00', timestamp '2026-12-31 03:38:44.975678+00:00', null, null, 0, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"expires"', null, null, null, null, null, null, 'expires', 'UNFINISHED', 3600000, null, null, null, null, null, null, '', null),
(31, timestamp '2026-12-31 04:38:44.990467+00:00', timestamp '2026-12-31 03:38:44.977719+00:00', timestamp '2026-12-31 03:38:44.990467+00:00', timestamp '2026-12-31 03:38:44.980970+00:00', null, 0, 1, 0, 0, false, false, 'tenants', 'READY', 'released', 'released', '"busy"', null, null, 'dev.rowcall.RetryAfterException: Retry after PT1H
', null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(32, timestamp '2026-12-31 03:38:45.041317+00:00', timestamp '2026-12-31 03:38:45.041317+00:00', timestamp '2026-12-31 03:38:45.041317+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"waits"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'paused', 0),
(33, timestamp '2026-12-31 03:38:45.043752+00:00', timestamp '2026-12-31 03:38:45.043752+00:00', timestamp '2026-12-31 03:38:45.074861+00:00', timestamp '2026-12-31 03:38:45.045031+00:00', null, 2147000000, 1, 0, 0, false, false, 'tenants', 'DONE', 'released', 'released', '"rated 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'slow', 0),
(34, timestamp '2026-12-31 03:38:45.043752+00:00', timestamp '2026-12-31 03:38:45.043752+00:00', timestamp '2026-12-31 03:38:45.043752+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"rated 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'slow', 0),
(35, timestamp '2026-12-31 03:38:45.083233+00:00', timestamp '2026-12-31 03:38:45.083233+00:00', timestamp '2026-12-31 03:38:45.084657+00:00', timestamp '2026-12-31 03:38:45.084657+00:00', 2111665001996987582, 2147000000, 1, 0, 0, false, false, 'tenants', 'PROCESSING', 'released', 'released', '"hangs"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', 0),
(36, timestamp '2026-12-31 03:38:45.095885+00:00', timestamp '2026-12-31 03:38:45.095885+00:00', timestamp '2026-12-31 03:38:45.095885+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"low"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', -1),
(37, timestamp '2026-12-31 03:38:45.096845+00:00', timestamp '2026-12-31 03:38:45.096845+00:00', timestamp '2026-12-31 03:38:45.096845+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'tenants', 'READY', 'released', null, '"high"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'Ü', 7),
(38, timestamp '2026-12-31 03:38:45.097586+00:00', timestamp '2026-12-31 03:38:45.106431+00:00', timestamp '2026-12-31 03:38:45.127027+00:00', timestamp '2026-12-31 03:38:45.112416+00:00', null, 2147000000, 1, 0, 0, false, false, 'tenants', 'DONE', 'released', 'released', '"at a rate"', null, null, null, null, null, null, 'rowcall:schedule:rate', 'UNFINISHED', null, null, null, null, null, null, null, 'clock', 0),
(39, timestamp '2026-12-31 03:38:45.099004+00:00', timestamp '2026-12-31 03:38:45.106431+00:00', timestamp '2026-12-31 03:38:45.112416+00:00', timestamp '2026-12-31 03:38:45.112416+00:00', 2111665001996987585, 0, 1, 0, 0, false, false, 'tenants', 'PROCESSING', 'released', 'released', '"hangs after a delay"', null, null, null, null, null, null, 'rowcall:schedule:delay', 'UNFINISHED', null, null, null, null, null, null, null, '', null),
(40, timestamp '2026-12-31 03:38:45.143420+00:00', timestamp '2026-12-31 03:38:45.143420+00:00', timestamp '2026-12-31 03:38:45.143420+00:00', null, null, 0, 0, 0, 0, false, false, 'refreshes', 'READY', 'released', null, '"passed over"', null, null, null, null, null, null, 'key', 'UNSTARTED', null, null, null, null, null, null, null, '', null),
(41, timestamp '2026-12-31 03:38:45.566276+00:00', timestamp '2026-12-31 03:38:45.566276+00:00', timestamp '2026-12-31 03:38:45.566276+00:00', null, null, 0, 0, 0, 0, false, false, 'refreshes', 'READY', 'released', null, '"its next run"', null, null, null, null, null, null, 'rowcall:after:40', 'UNSTARTED', null, null, null, null, null, null, null, '', null),
(42, timestamp '2026-12-31 03:38:45.631021+00:00', timestamp '2026-12-31 03:38:45.572346+00:00', timestamp '2026-12-31 03:38:45.653645+00:00', timestamp '2026-12-31 03:38:45.639076+00:00', null, 0, 1, 0, 0, false, false, 'flows', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, 'succeeds', 'UNFINISHED', null, '"reserved, shipped"', null, 'RUNNING', null, null, timestamp '2026-12-31 03:38:45.606103+00:00', '', null),
(43, timestamp '2026-12-31 03:38:45.605174+00:00', timestamp '2026-12-31 03:38:45.605174+00:00', timestamp '2026-12-31 03:38:45.624876+00:00', timestamp '2026-12-31 03:38:45.612881+00:00', null, 0, 1, 0, 0, false, false, 'parcels', 'DONE', 'released', 'released', '"succeeds"', null, null, null, null, null, null, null, null, null, '"shipped"', 42, null, null, null, null, '', null),
(44, timestamp '2026-12-31 03:38:45.666237+00:00', timestamp '2026-12-31 03:38:45.666237+00:00', timestamp '2026-12-31 03:38:45.689323+00:00', timestamp '2026-12-31 03:38:45.671039+00:00', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"fails at a step"', null, null, 'dev.rowcall.StepFailedException: The step ''charge'' failed: dev.rowcall.NonRetryableException: Declined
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
(45, timestamp '2026-12-31 03:38:45.724453+00:00', timestamp '2026-12-31 03:38:45.707307+00:00', timestamp '2026-12-31 03:38:45.744358+00:00', timestamp '2026-12-31 03:38:45.728924+00:00', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"is undone"', null, null, 'dev.rowcall.NonRetryableException: Planned', null, null, null, 'is undone', 'UNFINISHED', null, null, null, 'FAILING', 'NEVER', null, null, '', null),
(46, timestamp '2026-12-31 03:38:45.777421+00:00', timestamp '2026-12-31 03:38:45.759304+00:00', timestamp '2026-12-31 03:38:45.795681+00:00', timestamp '2026-12-31 03:38:45.780951+00:00', null, 0, 1, 0, 0, false, false, 'flows', 'FAILED', 'released', 'released', '"fails in its undoing"', null, null, 'The compensation ''release'' failed for good, as one of 1: dev.rowcall.NonRetryableException: The shelf is gone
dev.rowcall.NonRetryableException: Planned', null, null, null, 'fails in its undoing', 'UNFINISHED', null, null, null, 'FAILING', 'FAILING', null, null, '', null),
(47, timestamp '2026-12-31 04:38:45.828020+00:00', timestamp '2026-12-31 03:38:45.808662+00:00', timestamp '2026-12-31 03:38:45.828020+00:00', timestamp '2026-12-31 03:38:45.813539+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"retries a step"', null, null, 'The step ''charge'' failed: dev.rowcall.RetryAfterException: Retry after PT1H
', null, null, null, 'retries a step', 'UNFINISHED', null, null, null, 'RUNNING', null, null, null, '', null),
(48, timestamp '2027-01-30 03:38:45.845731+00:00', timestamp '2026-12-31 03:38:45.838215+00:00', timestamp '2026-12-31 03:38:45.856639+00:00', timestamp '2026-12-31 03:38:45.841609+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"waits"', null, null, null, null, null, null, 'waits', 'UNFINISHED', null, null, null, 'RUNNING', null, 'paid', timestamp '2026-12-31 03:38:45.848661+00:00', '', null),
(49, timestamp '2027-01-30 03:38:45.874549+00:00', timestamp '2026-12-31 03:38:45.867444+00:00', timestamp '2026-12-31 03:38:45.885749+00:00', timestamp '2026-12-31 03:38:45.871037+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is signalled"', null, null, null, null, null, null, 'is signalled', 'UNFINISHED', null, null, null, 'RUNNING', null, 'paid', timestamp '2026-12-31 03:38:45.876558+00:00', '', null),
(50, timestamp '9999-01-01 00:00:00.000000+00:00', timestamp '2026-12-31 03:38:45.894730+00:00', timestamp '2026-12-31 03:38:50.306593+00:00', timestamp '2026-12-31 03:38:45.899202+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is cancelled"', null, null, null, null, null, null, 'is cancelled', 'UNFINISHED', null, null, null, 'CANCELLING', null, '', timestamp '9999-01-01 00:00:00.000000+00:00', '', null),
(51, timestamp '2026-12-31 04:38:45.931849+00:00', timestamp '2026-12-31 03:38:45.922032+00:00', timestamp '2026-12-31 03:38:45.941543+00:00', timestamp '2026-12-31 03:38:45.925396+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"sleeps"', null, null, null, null, null, null, 'sleeps', 'UNFINISHED', null, null, null, 'RUNNING', null, 'rest', timestamp '2026-12-31 03:38:45.933648+00:00', '', null),
(52, timestamp '9999-01-01 00:00:00.000000+00:00', timestamp '2026-12-31 03:38:45.948919+00:00', timestamp '2026-12-31 03:38:45.967325+00:00', timestamp '2026-12-31 03:38:45.953011+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"has a child"', null, null, null, null, null, null, 'has a child', 'UNFINISHED', null, null, null, 'RUNNING', null, 'ship', timestamp '2026-12-31 03:38:45.962767+00:00', '', null),
(53, timestamp '2026-12-31 04:38:45.959330+00:00', timestamp '2026-12-31 03:38:45.959330+00:00', timestamp '2026-12-31 03:38:45.959330+00:00', null, null, 0, 0, 0, 0, false, false, 'parcels', 'READY', 'released', null, '"has a child"', null, null, null, null, null, null, null, null, null, null, 52, null, null, null, null, '', null),
(54, timestamp '9999-01-01 00:00:00.000000+00:00', timestamp '2026-12-31 03:38:45.978100+00:00', timestamp '2026-12-31 03:38:50.315679+00:00', timestamp '2026-12-31 03:38:45.982050+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"is cancelled with its child"', null, null, null, null, null, null, 'is cancelled with its child', 'UNFINISHED', null, null, null, 'CANCELLING', null, '', timestamp '9999-01-01 00:00:00.000000+00:00', '', null),
(55, timestamp '2026-12-31 04:38:45.987848+00:00', timestamp '2026-12-31 03:38:45.987848+00:00', timestamp '2026-12-31 03:38:45.987848+00:00', null, null, 0, 0, 0, 0, false, false, 'parcels', 'READY', 'released', null, '"is cancelled with its child"', null, null, null, null, null, null, null, null, null, null, 54, null, null, null, null, '', null),
(56, timestamp '2026-12-31 04:38:46.011696+00:00', timestamp '2026-12-31 03:38:46.005311+00:00', timestamp '2026-12-31 03:38:46.022042+00:00', timestamp '2026-12-31 03:38:46.008727+00:00', null, 0, 0, 0, 0, false, false, 'flows', 'READY', 'released', 'released', '"has an early signal"', null, null, null, null, null, null, 'has an early signal', 'UNFINISHED', null, null, null, 'RUNNING', null, 'rest', timestamp '2026-12-31 03:38:46.013032+00:00', '', null),
(57, timestamp '2026-12-31 03:38:46.075902+00:00', timestamp '2026-12-31 03:38:46.037584+00:00', timestamp '2026-12-31 03:38:46.098183+00:00', timestamp '2026-12-31 03:38:46.079233+00:00', null, 0, 1, 0, 0, false, false, 'flows', 'CANCELLED', 'released', 'released', '"was cancelled"', null, null, null, null, null, null, 'was cancelled', 'UNFINISHED', null, null, null, 'CANCELLING', 'NEVER', null, timestamp '9999-01-01 00:00:00.000000+00:00', '', null),
(58, timestamp '2026-12-31 03:38:46.114233+00:00', timestamp '2026-12-31 03:38:46.114233+00:00', timestamp '2026-12-31 03:38:46.119279+00:00', timestamp '2026-12-31 03:38:46.119279+00:00', 2111665001996987624, 0, 1, 0, 0, false, false, 'flows', 'PROCESSING', 'released', 'released', '"hangs in a step"', null, null, null, null, null, null, 'hangs in a step', 'UNFINISHED', null, null, null, 'RUNNING', null, null, null, '', null),
(59, timestamp '2026-12-31 03:38:46.135122+00:00', timestamp '2026-12-31 03:38:46.116591+00:00', timestamp '2026-12-31 03:38:46.143741+00:00', timestamp '2026-12-31 03:38:46.143741+00:00', 2111665001996987626, 0, 1, 0, 0, false, false, 'flows', 'PROCESSING', 'released', 'released', '"hangs in its undoing"', null, null, 'dev.rowcall.NonRetryableException: Planned
', null, null, null, 'hangs in its undoing', 'UNFINISHED', null, null, null, 'FAILING', null, null, null, '', null),
(60, timestamp '2026-12-31 03:38:50.134344+00:00', timestamp '2026-12-31 03:38:50.134344+00:00', timestamp '2026-12-31 03:38:50.139254+00:00', null, null, 0, 0, 0, 0, false, true, 'work', 'CANCELLED', 'released', null, '"cancelled first"', null, null, null, null, 1, 'c', null, null, null, null, null, null, null, null, null, '', null),
(61, timestamp '2026-12-31 03:38:50.134344+00:00', timestamp '2026-12-31 03:38:50.134344+00:00', timestamp '2026-12-31 03:38:50.139254+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"after a cancel"', null, null, null, null, 2, 'c', null, null, null, null, null, null, null, null, null, '', null),
(62, timestamp '2026-12-31 03:38:50.147279+00:00', timestamp '2026-12-31 03:38:50.147279+00:00', timestamp '2026-12-31 03:38:50.147279+00:00', null, null, 0, 0, 0, 0, false, false, 'work', 'READY', 'released', null, '"unseen"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, '', null),
(63, timestamp '2026-12-31 03:38:50.243046+00:00', timestamp '2026-12-31 03:38:50.243046+00:00', timestamp '2026-12-31 03:38:50.243046+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"in bulk 1"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'bulk', 0),
(64, timestamp '2026-12-31 03:38:50.243046+00:00', timestamp '2026-12-31 03:38:50.243046+00:00', timestamp '2026-12-31 03:38:50.243046+00:00', null, null, 2147000000, 0, 0, 0, false, false, 'unheard', 'READY', 'released', null, '"in bulk 2"', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, 'bulk', 0);
alter table ROWCALL_JOB alter column ID restart with 65;
delete from ROWCALL_LEASE;
insert into ROWCALL_LEASE (ID, QUEUE, NODE, EXPIRES_AT) values
(2111665001996987556, 'work', 'released', timestamp '2026-12-31 03:39:44.120053+00:00'),
(2111665001996987557, 'work', 'released', timestamp '2026-12-31 03:39:44.141919+00:00'),
(2111665001996987561, 'work', 'released', timestamp '2026-12-31 03:39:44.410222+00:00'),
(2111665001996987563, 'work', 'released', timestamp '2026-12-31 03:39:44.573627+00:00'),
(2111665001996987576, 'newsletter', 'released', timestamp '2026-12-31 03:39:44.866097+00:00'),
(2111665001996987582, 'tenants', 'released', timestamp '2026-12-31 03:39:45.084657+00:00'),
(2111665001996987585, 'tenants', 'released', timestamp '2026-12-31 03:39:45.112416+00:00'),
(2111665001996987624, 'flows', 'released', timestamp '2026-12-31 03:39:46.119279+00:00'),
(2111665001996987626, 'flows', 'released', timestamp '2026-12-31 03:39:46.143741+00:00');
delete from ROWCALL_LIMIT;
insert into ROWCALL_LIMIT (QUEUE, NEXT_START) values
('rated', 1798691924255859000),
('tenants', 0);
delete from ROWCALL_NODE;
insert into ROWCALL_NODE (ID, NAME, STARTED_AT, SEEN_AT, REPORT) values
('a94e5454-ad55-402b-a476-555012515556', 'released', timestamp '2026-12-31 03:38:43.353749+00:00', timestamp '2026-12-31 03:38:45.006215+00:00', '{"queues":{"batches":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"flows":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"mailbox":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"newsletter":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"nightly":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"orders":{"rateLimit":null,"globalConcurrency":2,"partitionRateLimit":null,"partitionConcurrency":null},"parcels":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"quotes":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"rated":{"rateLimit":"1/h","globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"refreshes":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null},"tenants":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":1},"work":{"rateLimit":null,"globalConcurrency":null,"partitionRateLimit":null,"partitionConcurrency":null}},"notificationsExpected":false,"whyPolling":"H2 has no notifications","release":2}');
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
('slow', 'tenants', 1798691924945031000);
delete from ROWCALL_PASSED_OVER;
insert into ROWCALL_PASSED_OVER (JOB_ID, RUN_AT) values
(40, timestamp '2026-12-31 03:38:45.143420+00:00');
delete from ROWCALL_PAUSE;
insert into ROWCALL_PAUSE (QUEUE, PAUSED_AT) values
('batches', timestamp '2026-12-31 03:38:44.379903+00:00'),
('refreshes', timestamp '2026-12-31 03:38:45.565639+00:00');
delete from ROWCALL_PROGRESS;
insert into ROWCALL_PROGRESS (JOB_ID, CLAIMED_AT, PERCENT_DONE, MESSAGE) values
(6, timestamp '2026-12-31 03:38:44.120053+00:00', 40, 'Page 4'),
(7, timestamp '2026-12-31 03:38:44.141919+00:00', 40, 'Page 4'),
(15, timestamp '2026-12-31 03:38:44.410222+00:00', 40, 'Page 4'),
(23, timestamp '2026-12-31 03:38:44.573627+00:00', 40, 'Page 4');
delete from ROWCALL_SCHEDULE;
insert into ROWCALL_SCHEDULE (NAME, QUEUE, CRON, TIME_ZONE, NEXT_RUN_AT, ANNOTATED, PRIORITY, PAYLOAD, HEADERS, INTERVAL_AT, LAST_JOB, PARTITION_KEY) values
('@mailbox', 'mailbox', 'FIXED_DELAY PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000+00:00', true, 0, '', null, timestamp '2026-12-31 03:39:13.206805+00:00', 2, ''),
('@nightly', 'nightly', '0 0 3 * * *', 'Europe/Berlin', timestamp '2027-01-01 02:00:00.000000+00:00', true, 0, '', null, timestamp '9999-01-01 00:00:00.000000+00:00', null, ''),
('delay', 'tenants', 'FIXED_DELAY PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000+00:00', false, 0, '"hangs after a delay"', null, timestamp '2026-12-31 03:39:15.100656+00:00', 39, ''),
('paused', 'tenants', '0 0 5 * * *', 'Z', timestamp '9999-01-01 00:00:00.000000+00:00', false, 0, '"was paused"', null, timestamp '9999-01-01 00:00:00.000000+00:00', null, ''),
('rate', 'tenants', 'FIXED_RATE PT1H', 'Z', timestamp '9999-01-01 00:00:00.000000+00:00', false, 0, '"at a rate"', null, timestamp '2026-12-31 04:38:45.097586+00:00', 38, 'clock'),
('renewal', 'work', '0 0 4 * * *', 'Asia/Kathmandu', timestamp '2026-12-31 22:15:00.000000+00:00', false, 2, '"scheduled"', null, timestamp '9999-01-01 00:00:00.000000+00:00', null, '');
delete from ROWCALL_SECRET;
insert into ROWCALL_SECRET (NAME, SECRET) values
('unsubscribe', '6e2123fd266b2125362d8f0d2233290eb58fcad00c57ff556252bda600bd7e62');
delete from ROWCALL_SIGNAL;
insert into ROWCALL_SIGNAL (ID, JOB_ID, NAME, SENT_AT, PAYLOAD) overriding system value values
(1, 56, 'paid', timestamp '2026-12-31 03:38:46.035432+00:00', '"early"'),
(2, 49, 'paid', timestamp '2026-12-31 03:38:50.302721+00:00', '"unseen"');
alter table ROWCALL_SIGNAL alter column ID restart with 3;
delete from ROWCALL_STEP;
insert into ROWCALL_STEP (JOB_ID, NAME, OCCURRENCE, PLACE, KIND, STEP_STATE, ATTEMPTS, REDO, STARTED_AT, DUE_AT, ENDED_AT, CHILD_ID, VALUE_JSON, ERROR) values
(42, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:45.596389+00:00', null, null, null, null, null),
(42, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.586843+00:00', null, timestamp '2026-12-31 03:38:45.589962+00:00', null, '{"shelf":"reserved"}', null),
(42, 'ship', 1, 2, 'CHILD', 'DONE', 0, false, timestamp '2026-12-31 03:38:45.596725+00:00', null, timestamp '2026-12-31 03:38:45.631021+00:00', 43, '"shipped"', null),
(44, 'charge', 1, 1, 'STEP', 'FAILED', 1, true, timestamp '2026-12-31 03:38:45.674180+00:00', null, timestamp '2026-12-31 03:38:45.674865+00:00', null, null, 'dev.rowcall.NonRetryableException: Declined
'),
(44, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.671512+00:00', null, timestamp '2026-12-31 03:38:45.672052+00:00', null, '{"shelf":"reserved"}', null),
(45, 'release', 1, 1, 'COMPENSATION', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.714943+00:00', null, timestamp '2026-12-31 03:38:45.732291+00:00', null, null, null),
(45, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.712377+00:00', null, timestamp '2026-12-31 03:38:45.712996+00:00', null, '{"shelf":"reserved"}', null),
(46, 'release', 1, 1, 'COMPENSATION', 'FAILED', 1, true, timestamp '2026-12-31 03:38:45.766837+00:00', null, timestamp '2026-12-31 03:38:45.784146+00:00', null, null, 'dev.rowcall.NonRetryableException: The shelf is gone
'),
(46, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.763915+00:00', null, timestamp '2026-12-31 03:38:45.764519+00:00', null, '{"shelf":"reserved"}', null),
(47, 'charge', 1, 2, 'STEP', 'WAITING', 1, false, timestamp '2026-12-31 03:38:45.817327+00:00', timestamp '2026-12-31 04:38:45.818486+00:00', null, null, null, 'dev.rowcall.RetryAfterException: Retry after PT1H
'),
(47, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:45.817288+00:00', null, null, null, null, null),
(47, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.813940+00:00', null, timestamp '2026-12-31 03:38:45.815354+00:00', null, '{"shelf":"reserved"}', null),
(48, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:38:45.845731+00:00', timestamp '2027-01-30 03:38:45.845731+00:00', null, null, null, null),
(48, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:45.845665+00:00', null, null, null, null, null),
(48, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.842358+00:00', null, timestamp '2026-12-31 03:38:45.843149+00:00', null, '{"shelf":"reserved"}', null),
(49, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:38:45.874549+00:00', timestamp '2027-01-30 03:38:45.874549+00:00', null, null, null, null),
(49, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:45.874499+00:00', null, null, null, null, null),
(49, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.871481+00:00', null, timestamp '2026-12-31 03:38:45.872166+00:00', null, '{"shelf":"reserved"}', null),
(50, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:38:45.902619+00:00', timestamp '2027-01-30 03:38:45.902619+00:00', null, null, null, null),
(50, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:45.902574+00:00', null, null, null, null, null),
(50, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.899633+00:00', null, timestamp '2026-12-31 03:38:45.900308+00:00', null, '{"shelf":"reserved"}', null),
(51, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:45.931791+00:00', null, null, null, null, null),
(51, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.925867+00:00', null, timestamp '2026-12-31 03:38:45.927501+00:00', null, '{"shelf":"reserved"}', null),
(51, 'rest', 1, 2, 'SLEEP', 'WAITING', 0, false, timestamp '2026-12-31 03:38:45.931849+00:00', timestamp '2026-12-31 04:38:45.931849+00:00', null, null, null, null),
(52, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:45.955663+00:00', null, null, null, null, null),
(52, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.953396+00:00', null, timestamp '2026-12-31 03:38:45.954254+00:00', null, '{"shelf":"reserved"}', null),
(52, 'ship', 1, 2, 'CHILD', 'WAITING', 0, false, timestamp '2026-12-31 03:38:45.955715+00:00', null, null, 53, null, null),
(54, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:45.985320+00:00', null, null, null, null, null),
(54, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:45.982413+00:00', null, timestamp '2026-12-31 03:38:45.983020+00:00', null, '{"shelf":"reserved"}', null),
(54, 'ship', 1, 2, 'CHILD', 'WAITING', 0, false, timestamp '2026-12-31 03:38:45.985396+00:00', null, null, 55, null, null),
(56, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 0, false, timestamp '2026-12-31 03:38:46.011662+00:00', null, null, null, null, null),
(56, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:46.009132+00:00', null, timestamp '2026-12-31 03:38:46.009791+00:00', null, '{"shelf":"reserved"}', null),
(56, 'rest', 1, 2, 'SLEEP', 'WAITING', 0, false, timestamp '2026-12-31 03:38:46.011696+00:00', timestamp '2026-12-31 04:38:46.011696+00:00', null, null, null, null),
(57, 'paid', 1, 2, 'SIGNAL', 'WAITING', 0, false, timestamp '2026-12-31 03:38:46.045195+00:00', timestamp '2027-01-30 03:38:46.045195+00:00', null, null, null, null),
(57, 'release', 1, 1, 'COMPENSATION', 'DONE', 1, false, timestamp '2026-12-31 03:38:46.045164+00:00', null, timestamp '2026-12-31 03:38:46.084608+00:00', null, null, null),
(57, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:46.043487+00:00', null, timestamp '2026-12-31 03:38:46.044021+00:00', null, '{"shelf":"reserved"}', null),
(58, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:46.119640+00:00', null, timestamp '2026-12-31 03:38:46.121231+00:00', null, '{"shelf":"reserved"}', null),
(59, 'release', 1, 1, 'COMPENSATION', 'REGISTERED', 1, false, timestamp '2026-12-31 03:38:46.123784+00:00', null, null, null, null, 'It has not returned. It is running, or was cut short by its timeout or its node''s end'),
(59, 'reserve', 1, 0, 'STEP', 'DONE', 1, false, timestamp '2026-12-31 03:38:46.120023+00:00', null, timestamp '2026-12-31 03:38:46.122278+00:00', null, '{"shelf":"reserved"}', null);
delete from ROWCALL_SUBSCRIPTION;
insert into ROWCALL_SUBSCRIPTION (TOPIC, QUEUE) values
('order-placed', 'rated'),
('order-placed', 'work'),
('tenant.added', 'tenants');
delete from ROWCALL_SUCCESSOR;
insert into ROWCALL_SUCCESSOR (ID, QUEUE, ORDER_KEY, GROUP_ID, JOB_ID) overriding system value values
(23, '', null, null, 49),
(24, '', null, null, 50),
(25, '', null, null, 54);
alter table ROWCALL_SUCCESSOR alter column ID restart with 26;
delete from ROWCALL_SUPPRESSION;
insert into ROWCALL_SUPPRESSION (EMAIL_HASH, EMAIL, REASON, SUPPRESSED_AT) values
('3438c5afb0cea186caa422172b646a12c00f488e93c70f7aadfa5e7402675f89', 'skipped@example.com', 'UNSUBSCRIBED', timestamp '2026-12-31 03:38:44.705698+00:00'),
('9eadb08e6b6f2014cf6d4d05e413db77f1b69b2afaa2ff7ecdef71f8d7ac1ddb', 'complained@example.com', 'COMPLAINED', timestamp '2026-12-31 03:38:50.150531+00:00'),
('edcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34', null, 'BOUNCED', timestamp '2026-12-31 03:38:44.767945+00:00');
delete from ROWCALL_SWEEP;
insert into ROWCALL_SWEEP (NAME, LAST_ID, SWEPT_AT) values
('GROUP', 0, timestamp '2026-12-31 03:38:41.979786+00:00'),
('ORDER_KEY', 0, timestamp '2026-12-31 03:38:41.979786+00:00'),
('WORKFLOW', 0, timestamp '2026-12-31 03:38:41.979786+00:00');
