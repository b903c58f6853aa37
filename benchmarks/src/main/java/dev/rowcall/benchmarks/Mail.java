package dev.rowcall.benchmarks;

import java.util.List;

/** A newsletter on ten connections, beside ten threads that call {@code JavaMailSender.send} with no database. */
final class Mail {

    private static final int RECIPIENTS = 50_000;
    private static final int DIRECT = 1_500;
    private static final int CONNECTIONS = 10;

    private Mail() {}

    static void run(Bench bench) throws Exception {
        for (Entrant entrant : Entrant.rowcallAnd()) {
            bench.trial(entrant, trial -> {
                try (MailSink sink = new MailSink()) {
                    NodeProcess node = trial.addWorkers(1, Trial.THREADS, sink.settings());
                    newsletter(trial, node, sink, RECIPIENTS / 2);
                    bench.results().add("mail", entrant.title, newsletter(trial, node, sink, RECIPIENTS));
                    ExactlyOnce.check(List.of(sink.tally()), trial.number(0));
                }
            });
        }
        bench.trial(Entrant.ROWCALL, trial -> {
            try (MailSink sink = new MailSink()) {
                NodeProcess node = trial.addProducer(sink.settings());
                node.ask("plain-mail", trial.number(DIRECT), DIRECT, 5 * CONNECTIONS);
                long start = System.nanoTime();
                node.ask("plain-mail", trial.number(DIRECT), DIRECT, CONNECTIONS);
                bench.results().add("mail", "JavaMailSender", Trial.perSecond(DIRECT, System.nanoTime() - start));
                ExactlyOnce.check(List.of(sink.tally()), trial.number(0));
            }
        });
    }

    private static double newsletter(Trial trial, NodeProcess node, MailSink sink, int recipients) {
        node.ask("newsletter", trial.number(recipients), recipients, 0);
        trial.settleDatabase();
        long start = System.nanoTime();
        trial.start();
        Trial.await(() -> sink.count() >= trial.number(0), 10);
        String open = "select 1 from newsletter_recipient where newsletter_recipient_status = 'PROCESSING' limit 1";
        Trial.await(() -> trial.jdbc().queryForList(open).isEmpty(), 2);
        double rate = Trial.perSecond(recipients, System.nanoTime() - start);
        trial.stop();
        return rate;
    }
}
