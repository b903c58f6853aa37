package dev.rowcall.databases;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowcall.JobContext;
import dev.rowcall.JobInterceptor;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** An application's own idea of the thread's tenant, and the interceptor that sets it for a job. */
public final class Tenancy implements JobInterceptor {

    private final ThreadLocal<String> current = ThreadLocal.withInitial(() -> "main");

    public static HikariDataSource pool(String url) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMinimumIdle(0);
        pool.setConnectionTimeout(5_000);
        return pool;
    }

    public String current() {
        return current.get();
    }

    public <T> T as(String tenant, Supplier<T> work) {
        String before = current.get();
        current.set(tenant);
        try {
            return work.get();
        } finally {
            current.set(before);
        }
    }

    public DataSource routing(Map<String, ? extends DataSource> pools) {
        AbstractRoutingDataSource routing = new AbstractRoutingDataSource() {
            @Override
            protected Object determineCurrentLookupKey() {
                return current();
            }
        };
        routing.setTargetDataSources(new HashMap<>(pools));
        routing.afterPropertiesSet();
        return routing;
    }

    @Override
    public void aroundHandler(JobContext job, Invocation handler) throws Exception {
        current.set(job.database());
        try {
            handler.proceed();
        } finally {
            current.remove();
        }
    }
}
