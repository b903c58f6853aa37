package dev.rowcall.benchmarks;

import org.springframework.jdbc.core.JdbcTemplate;

/** What the benchmark says to each kind of server. */
enum Product {
    POSTGRESQL(
            1,
            "select 1 where current_setting('fsync') <> 'off' and current_setting('synchronous_commit') <> 'off'",
            "select 'PostgreSQL ' || current_setting('server_version') || ', shared_buffers ' || current_setting('shared_buffers')") {
        @Override
        void analyze(JdbcTemplate jdbc) {
            jdbc.execute("analyze");
        }

        @Override
        void settle(JdbcTemplate jdbc) {
            jdbc.execute("vacuum analyze");
            jdbc.execute("checkpoint");
        }
    },
    MYSQL(
            4,
            "select 1 from dual where @@innodb_flush_log_at_trx_commit = 1",
            "select concat(@@version_comment, ' ', version(), ', buffer pool ', @@innodb_buffer_pool_size div 1048576, ' MB, log_bin ', @@log_bin)") {
        /** In InnoDB's status, once it has purged the old versions of rows. */
        private static final String PURGED = "running but idle";

        @Override
        void analyze(JdbcTemplate jdbc) {
            jdbc.queryForList("show tables", String.class).forEach(table -> jdbc.execute("analyze table " + table));
        }

        @Override
        void settle(JdbcTemplate jdbc) {
            Trial.await(
                    () -> jdbc.queryForMap("show engine innodb status")
                            .toString()
                            .contains(PURGED),
                    100);
            analyze(jdbc);
        }
    };

    /** What the sizes of the workloads are divided by, so that they take about as long as on PostgreSQL. */
    final int divisor;

    /** A query that has a row if commits are durable. */
    final String durable;

    final String description;

    Product(int divisor, String durable, String description) {
        this.divisor = divisor;
        this.durable = durable;
        this.description = description;
    }

    static Product of(String url) {
        return url.startsWith("jdbc:postgresql:") ? POSTGRESQL : MYSQL;
    }

    abstract void analyze(JdbcTemplate jdbc);

    /** Leaves nothing of what came before for a measurement to pay. */
    abstract void settle(JdbcTemplate jdbc);
}
