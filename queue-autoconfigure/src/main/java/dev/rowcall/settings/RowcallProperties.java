package dev.rowcall.settings;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * Rowcall's properties. One that is misspelled or out of range stops start-up.
 *
 * @param enabled Whether to use Rowcall at all.
 * @param schema Schema for Rowcall's tables, spelled as the database stores it. Defaults to the connection's.
 * @param initializeSchema Whether to create and upgrade Rowcall's tables at start-up. If not, they are only checked.
 * @param requireTransaction Whether an enqueue outside a transaction on the queue's DataSource is an error.
 * @param node Name under which this node is recorded on the rows that it handles. Defaults to process id and host.
 * @param lease How long a claim lasts without renewal before other nodes take its rows over. Shorter recovers sooner
 *     from a crash, but takes a long pause or network stall for one.
 * @param pollInterval How often to look for work that no notification announced.
 * @param statementTimeout How long one of the engine's statements may take before it is given up and tried again.
 * @param retention How long DONE and CANCELLED jobs stay. With 0, a job is deleted as it completes.
 * @param failedRetention How long FAILED jobs stay. Unless set, they stay until they are retried or purged.
 * @param databases Further databases by name, such as one for each tenant.
 * @param queues Settings by queue name, with the keys of rowcall.defaults. They override the listener's annotation.
 */
@ConfigurationProperties(prefix = "rowcall", ignoreUnknownFields = false)
public record RowcallProperties(
        @DefaultValue("true") boolean enabled,
        @Nullable String schema,
        @DefaultValue("true") boolean initializeSchema,
        @DefaultValue("false") boolean requireTransaction,
        @Nullable String node,
        @DefaultValue("60s") Duration lease,
        @DefaultValue("1s") Duration pollInterval,
        @DefaultValue Notifications notifications,
        @DefaultValue("30s") Duration statementTimeout,
        @DefaultValue("24h") Duration retention,
        @Nullable Duration failedRetention,
        @DefaultValue Worker worker,
        @DefaultValue Datasource datasource,
        @DefaultValue Map<String, RegisteredDatabase> databases,
        @DefaultValue Newsletter newsletter,
        @DefaultValue Console console,
        @DefaultValue @NestedConfigurationProperty QueueProperties defaults,
        @DefaultValue Map<String, QueueProperties> queues) {

    public RowcallProperties {
        Ranges.checkNotBlank("rowcall.schema", schema);
        Ranges.checkNotBlank("rowcall.node", node);
        Ranges.check("rowcall.lease", lease, Duration.ofSeconds(1), Duration.ofDays(1));
        Ranges.check("rowcall.poll-interval", pollInterval, Duration.ofMillis(10), Duration.ofDays(1));
        Ranges.check("rowcall.statement-timeout", statementTimeout, Duration.ofSeconds(1), Duration.ofDays(1));
        Ranges.check("rowcall.retention", retention, Duration.ZERO, Ranges.CENTURY);
        Ranges.check("rowcall.failed-retention", failedRetention, Duration.ZERO, Ranges.CENTURY);
        defaults.check("rowcall.defaults.");
        Assert.isNull(
                defaults.forwardTo(),
                "rowcall.defaults.forward-to is set. Set it for each queue, as rowcall.queues.<name>.forward-to");
        queues.forEach((name, queue) -> queue.check("rowcall.queues." + QueueNames.check(name) + "."));
    }

    /**
     * This node's part in the work.
     *
     * @param enabled Whether this node runs jobs. If not, it only enqueues.
     * @param shutdownGrace How long running handlers may go on at shutdown before they are interrupted and their jobs
     *     released. Keep it some seconds below the time after which the process is killed.
     */
    public record Worker(
            @DefaultValue("true") boolean enabled,
            @DefaultValue("20s") Duration shutdownGrace) {

        public Worker {
            Ranges.check("rowcall.worker.shutdown-grace", shutdownGrace, Duration.ZERO, Duration.ofDays(1));
        }
    }

    /**
     * The database.
     *
     * @param name What JobContext.database() and in(name) call it, beside those that are registered.
     * @param bean Name of the DataSource bean to put the queue on. Defaults to the only or primary one.
     * @param url JDBC URL for the two connections outside the pool, which renew leases and LISTEN. It must lead to the
     *     same database. Defaults to the pool's.
     * @param username User for the connections outside the pool. Defaults to the pool's.
     * @param password Password for the connections outside the pool. Defaults to the pool's.
     * @param singleWriter Whether every connection of every node leads to one member of a Galera cluster or a multi-primary group.
     */
    public record Datasource(
            @DefaultValue("main") String name,
            @Nullable String bean,
            @Nullable String url,
            @Nullable String username,
            @Nullable String password,
            @DefaultValue("false") boolean singleWriter) {

        public Datasource {
            QueueNames.checkDatabase(name);
        }
    }

    /**
     * A further database.
     *
     * @param bean Name of its DataSource bean. Defaults to the queue's own DataSource.
     * @param schema Its schema, if it shares the DataSource with others.
     */
    public record RegisteredDatabase(
            @Nullable String bean, @Nullable String schema) {}

    /**
     * Newsletters.
     *
     * @param enabled Whether to have the newsletter tables and API.
     * @param from Sender of newsletters that name none: an address, bare or in angle brackets after a name.
     * @param subject Subject of newsletters that name none.
     * @param baseUrl Public address of this application, with its context path. Unsubscribe links begin with it, and
     *     mails have none without it.
     * @param messagesPerConnection How many mails the built-in sender puts on one SMTP connection before it opens another.
     * @param staleAfter When a recipient that another program marked PROCESSING is taken over.
     * @param retention How long SENT and CANCELLED newsletters stay, with their recipients. Unless set, they stay until
     *     they are purged.
     */
    public record Newsletter(
            @DefaultValue("true") boolean enabled,
            @Nullable String from,
            @DefaultValue("Newsletter") String subject,
            @Nullable String baseUrl,
            @DefaultValue("1000") int messagesPerConnection,
            @DefaultValue("1h") Duration staleAfter,
            @Nullable Duration retention) {

        public Newsletter {
            Ranges.checkNotBlank("rowcall.newsletter.subject", subject);
            Ranges.checkUrl("rowcall.newsletter.base-url", baseUrl);
            Ranges.check("rowcall.newsletter.messages-per-connection", messagesPerConnection, 1, Integer.MAX_VALUE);
            Ranges.check("rowcall.newsletter.stale-after", staleAfter, Duration.ofSeconds(1), Ranges.CENTURY);
            Ranges.check("rowcall.newsletter.retention", retention, Duration.ZERO, Ranges.CENTURY);
        }
    }

    /**
     * The web console.
     *
     * @param enabled Whether to serve the console at /rowcall. It needs Spring MVC.
     * @param role Role that a user needs for the console.
     * @param viewerRole Role that lets a user look at the console, but not act, and not see payloads, results or addresses.
     * @param allowAnonymous Whether to ask for no user and no role. The console shows payloads and can cancel jobs.
     * @param oldTransaction Age from which the console warns of an open transaction.
     */
    public record Console(
            @DefaultValue("false") boolean enabled,
            @DefaultValue("ROWCALL_ADMIN") String role,
            @DefaultValue("ROWCALL_VIEWER") String viewerRole,
            @DefaultValue("false") boolean allowAnonymous,
            @DefaultValue("5m") Duration oldTransaction) {
        public Console {
            Ranges.checkNotBlank("rowcall.console.role", role);
            Ranges.checkNotBlank("rowcall.console.viewer-role", viewerRole);
            Ranges.check("rowcall.console.old-transaction", oldTransaction, Duration.ofSeconds(1), Ranges.CENTURY);
        }
    }

    /**
     * LISTEN and NOTIFY.
     *
     * @param enabled Whether nodes wake each other through the database. If not, they rely on polling.
     */
    public record Notifications(@DefaultValue("true") boolean enabled) {}

    /** Pages and links lie under it, since a container runs no filter for a path that no servlet has. */
    public static String servletPath(Environment environment) {
        return StringUtils.trimTrailingCharacter(environment.getProperty("spring.mvc.servlet.path", ""), '/');
    }
}
