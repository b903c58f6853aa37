package dev.rowcall.chaos;

import dev.rowcall.JobContext;
import dev.rowcall.JobQueue;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueDatabaseRegistry;
import dev.rowcall.QueueListener;
import dev.rowcall.Workflow;
import dev.rowcall.databases.Tenancy;
import dev.rowcall.harness.LeanApplication;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.JdbcTemplate;

/** A node with ten schemas on each of some servers. Its repositories are routed to a tenant's server, and Rowcall enters the schema. */
class TenantNode {

    static final int SCHEMAS_PER_SERVER = 10;

    record Entry(String tenant, long number) {}

    static class Wiring {

        private final Tenancy tenancy = new Tenancy();
        private final Map<String, DataSource> pools = new TreeMap<>();

        Wiring(@Value("${spring.datasource.url}") String main, @Value("${chaos.servers}") List<String> servers) {
            pools.put("main", Tenancy.pool(main));
            for (int server = 0; server < servers.size(); server++) {
                DataSource pool = Tenancy.pool(servers.get(server));
                tenantsOn(server).forEach(tenant -> pools.put(tenant, pool));
            }
        }

        @Bean
        Tenancy tenancy() {
            return tenancy;
        }

        @Bean
        @Primary
        DataSource routing() {
            return tenancy.routing(pools);
        }

        @Bean
        DataSource main() {
            return pools.get("main");
        }

        @Bean
        InitializingBean registration(QueueDatabaseRegistry registry) {
            return () -> pools.keySet().stream()
                    .filter(name -> !name.equals("main"))
                    .forEach(name -> registry.register(name, pools.get(name), name));
        }
    }

    private final JdbcTemplate jdbc;
    private final JobQueue jobs;

    TenantNode(JdbcTemplate jdbc, JobQueue jobs) {
        this.jdbc = jdbc;
        this.jobs = jobs;
    }

    public static void main(String[] arguments) {
        new SpringApplicationBuilder(LeanApplication.class, Wiring.class, TenantNode.class)
                .web(WebApplicationType.NONE)
                .run(arguments);
        System.out.println(LeanApplication.READY);
    }

    static List<String> tenantsOn(int server) {
        return IntStream.range(0, SCHEMAS_PER_SERVER)
                .mapToObj(schema -> "t" + server + schema)
                .toList();
    }

    @QueueListener(value = "ledger", transactional = true)
    void ledger(Entry entry, JobContext job) {
        write("ledger", entry);
        jobs.enqueue("plain", entry);
    }

    @QueueListener("plain")
    void plain(Entry entry, JobContext job) {
        if (!entry.tenant().equals(job.database())) {
            throw new NonRetryableException("It is another tenant's");
        }
    }

    @QueueListener(value = "ordered", transactional = true)
    void ordered(Entry entry) {
        write("ordered", entry);
    }

    @QueueListener("flow")
    void flow(Entry entry, Workflow flow) {
        flow.sleep("rest", Duration.ofMillis(100));
        flow.transactionalStep("write", () -> write("flow", entry));
    }

    private void write(String queue, Entry entry) {
        jdbc.update(
                "insert into ledger (queue, tenant, number) values (?, ?, ?)", queue, entry.tenant(), entry.number());
    }
}
